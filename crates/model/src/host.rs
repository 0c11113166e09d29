//! What answers an address, which decides how its links are written and which of them can be offered.

use std::{borrow::Cow, fmt::Write};

use serde::{Deserialize, Serialize};

use crate::{
    Address, Route,
    settings::{ALL_LEAGUES, LeagueSettings, LitSettings, ViewSettings},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Host {
    #[default]
    Server,
    /// A static site: one folder, with a file for each fit. The browser reads a map's view from the query.
    Folder,
    /// One chart in one file, which leads nowhere else.
    OneFile,
}

impl Route {
    /// The settings that have a file for each value in a static site. `None` for a page that needs a server.
    pub fn settings_with_files(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Map | Self::Findings | Self::Records | Self::Results | Self::Trajectories => {
                Some(&["league"])
            }
            Self::Club => Some(&["club"]),
            Self::Styles => Some(&[]),
            Self::Players => Some(&["table", "preset"]),
            Self::Cluster => Some(&["table"]),
            Self::Walk | Self::Compare | Self::Form | Self::Report => None,
        }
    }

    pub fn has_map(self) -> bool {
        matches!(self, Self::Map | Self::Styles | Self::Players | Self::Cluster)
    }
}

impl Address {
    /// Whether its host can answer it.
    pub fn is_offered(&self) -> bool {
        let in_a_folder = || {
            let route = self.route()?;
            let (with_files, definitions) = (route.settings_with_files()?, route.definitions());
            // These two are only handed on by the pages that have no file for them.
            let is_carried = |name: &str| {
                ["club", "league"].contains(&name)
                    && definitions.iter().any(|own| own.name == name && own.travels)
            };
            let fit = if route.has_map() { self.without_view() } else { self.clone() };
            Some(fit.params().iter().all(|(name, _)| with_files.contains(&&**name) || is_carried(name)))
        };
        match self.host {
            Host::Server => true,
            Host::Folder => in_a_folder() == Some(true),
            Host::OneFile => false,
        }
    }

    /// The settings that its file in a static site is written from. No server is there to find a club's
    /// league, so without one it is shown on the map of them all.
    pub fn of_its_file(&self) -> Self {
        let names = self.route().and_then(Route::settings_with_files).unwrap_or_default();
        let file = names
            .iter()
            .fold(self.keeping(&|_| false), |file, name| file.add(name, self.get(name).unwrap_or("")));
        let has_a_choice = self.text(LitSettings::club()).or(self.text(ViewSettings::pick())).is_some();
        match self.route() {
            Some(Route::Map) if has_a_choice => file.or(LeagueSettings::league(), ALL_LEAGUES.to_owned()),
            _ => file,
        }
    }

    /// That file's name, without its extension. It is safe on any file system, and needs no escaping in a link.
    pub fn file_stem(&self) -> String {
        let (file, route) = (self.of_its_file(), self.route().unwrap_or(Route::Map));
        let mut stem =
            if route == Route::Map && file.params().is_empty() { "index" } else { route.name() }.to_owned();
        for (_, value) in file.params() {
            stem.push('-');
            for byte in value.to_ascii_lowercase().bytes() {
                let _ = match byte {
                    b'a'..=b'z' | b'0'..=b'9' | b'-' => write!(stem, "{}", char::from(byte)),
                    _ => write!(stem, "_{byte:02x}"),
                };
            }
        }
        stem
    }

    /// A link to it, up to the query.
    pub fn location(&self) -> String {
        match self.host {
            Host::Server => self.path.clone(),
            Host::Folder => self.file_stem() + ".html",
            Host::OneFile => String::new(),
        }
    }

    /// The settings that its location does not stand for.
    pub(crate) fn query(&self) -> Cow<'_, Self> {
        match self.host {
            Host::Server => Cow::Borrowed(self),
            _ if self.route().is_some_and(Route::has_map) => Cow::Owned(self.view_alone()),
            _ => Cow::Owned(self.keeping(&|_| false)),
        }
    }

    /// Where a link on this page leads.
    pub fn follow(&self, href: &str) -> Self {
        let link = Self::parse(href);
        if self.host == Host::Server || link.path != self.location() {
            return link;
        }
        link.view_alone()
            .params()
            .iter()
            .fold(self.without_view(), |address, (name, value)| address.add(name, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_a_folder(text: &str) -> Address {
        Address::parse(text).on(Host::Folder)
    }

    #[test]
    fn a_static_site_has_a_file_for_each_fit_and_the_view_in_the_query() {
        let links =
            ["/", "/?league=E0&pick=a", "/?club=b", "/club?club=a&league=E0", "/records?league=../É&club=a"];
        let files = [
            "index.html",
            "map-e0.html?pick=a",
            "map-all.html?club=b",
            "club-a.html",
            "records-_2e_2e_2f_c3_89.html",
        ];
        assert_eq!(links.map(|link| in_a_folder(link).to_string()), files);
        assert!(links.iter().all(|link| in_a_folder(link).is_offered()));
        for link in [
            "/?groups=5",
            "/compare",
            "/data",
            "/players?league=E0",
            "/records?count=3",
            "/club?club=a&era=b",
        ] {
            assert!(!in_a_folder(link).is_offered(), "{link}");
        }
        let here = in_a_folder("/?league=E0&club=c");
        assert_eq!(here.follow("map-e0.html?pick=a&groups=3#map"), in_a_folder("/?league=E0&pick=a"));
        assert_ne!(here.follow("map-e1.html?pick=a").without_view(), here.without_view());
    }
}
