use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Atlas, Host, Problem, Route, View,
    settings::{
        AxisSettings, CommonSettings, Definition, LitSettings, LookSettings, PlayerSettings, Setting,
        Settings, TableSettings, Value, ViewSettings,
    },
};

/// A page and its settings. The whole view lives here, for the browser and the command line alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Address {
    pub path: String,
    /// Sorted by name, with no empty values, so that one view has one address.
    params: Vec<(String, String)>,
    pub host: Host,
}

impl Address {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), params: Vec::new(), host: Host::Server }
    }

    pub fn of(route: Route) -> Self {
        Self::new(&route.path())
    }

    pub fn parse(path_and_query: &str) -> Self {
        let without_fragment = path_and_query.split('#').next().unwrap_or_default();
        let (path, query) = without_fragment.split_once('?').unwrap_or((without_fragment, ""));
        form_urlencoded::parse(query.as_bytes())
            .fold(Self::new(path), |address, (name, value)| address.add(&name, value))
    }

    pub fn route(&self) -> Option<Route> {
        match self.path.strip_prefix('/')? {
            "" => Some(Route::Map),
            name => Route::named(name).filter(|&route| route != Route::Map),
        }
    }

    pub fn read<S: Settings>(&self) -> Result<S, Problem> {
        S::read(self)
    }

    /// A setting as it was typed.
    pub fn text<T>(&self, setting: Setting<T>) -> Option<&str> {
        self.get(setting.0.name)
    }

    pub fn params(&self) -> &[(String, String)] {
        &self.params
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).pop()
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        self.params.iter().filter(|(key, _)| key == name).map(|(_, value)| value.as_str()).collect()
    }

    /// Adds a value beside any that `name` has.
    pub fn add(mut self, name: &str, value: impl fmt::Display) -> Self {
        let value = value.to_string().trim().to_owned();
        if !value.is_empty() {
            let at = self.params.partition_point(|(key, _)| key.as_str() <= name);
            self.params.insert(at, (name.to_owned(), value));
        }
        self
    }

    pub fn with<T: Value>(&self, setting: Setting<T>, value: impl Into<T>) -> Self {
        self.without(setting).add(setting.0.name, value.into().write())
    }

    /// With one more value of a setting that repeats. Past `most` values, the oldest make way.
    pub fn with_another(&self, setting: Setting<String>, value: &str, most: usize) -> Self {
        let mut values = self.all(setting.0.name);
        if !values.contains(&value) && !value.is_empty() {
            values.push(value);
        }
        let kept = &values[values.len().saturating_sub(most)..];
        kept.iter().fold(self.without(setting), |address, value| address.add(setting.0.name, value))
    }

    /// Without one value of a setting that repeats.
    pub fn without_one(&self, setting: Setting<String>, value: &str) -> Self {
        let others = self.all(setting.0.name).into_iter().filter(|&other| other != value);
        others.fold(self.without(setting), |address, other| address.add(setting.0.name, other))
    }

    /// With the setting at `value`, unless it is given.
    pub fn or<T: Value>(self, setting: Setting<T>, value: T) -> Self {
        if self.text(setting).is_some() { self } else { self.with(setting, value) }
    }

    pub fn without<T>(&self, setting: Setting<T>) -> Self {
        self.keeping(&|name| name != setting.0.name)
    }

    pub fn without_all<S: Settings>(&self) -> Self {
        let dropped = S::definitions();
        self.keeping(&|name| dropped.iter().all(|definition| definition.name != name))
    }

    /// The same fit, with nothing chosen on its map.
    pub fn without_view(&self) -> Self {
        self.without_all::<ViewSettings>().without_all::<AxisSettings>().without_all::<LookSettings>()
    }

    /// What [`Self::without_view`] takes away.
    pub fn view_alone(&self) -> Self {
        let fit = self.without_view();
        self.keeping(&|name| fit.get(name).is_none())
    }

    /// Without the parts of its view that a map does not have.
    pub fn as_far_as_it_applies(&self, atlas: &Atlas) -> Self {
        let with = |address: Self, (name, value): &(String, String)| {
            Some(address.clone().add(name, value))
                .filter(|next| View::read(atlas, next).is_ok())
                .unwrap_or(address)
        };
        self.view_alone().params.iter().fold(self.without_view(), with)
    }

    pub fn on(&self, host: Host) -> Self {
        Self { host, ..self.clone() }
    }

    /// For a form that makes another fit, which may lack the pick but can light the same clubs.
    pub fn without_view_but_clubs(&self) -> Self {
        let club = LitSettings::club().0.name;
        self.all(club).into_iter().fold(self.without_view(), |address, id| address.add(club, id))
    }

    pub fn keeping(&self, keep: &dyn Fn(&str) -> bool) -> Self {
        let params = self.params.iter().filter(|(name, _)| keep(name)).cloned().collect();
        Self { path: self.path.clone(), params, host: self.host }
    }

    /// A page, with each of these settings that travels on both it and this one.
    pub fn to(&self, route: Route) -> Self {
        let here = self.route().map_or_else(CommonSettings::definitions, Route::definitions);
        let there = route.definitions();
        let travels = |on: &[&Definition], name: &str| on.iter().any(|own| own.travels && own.name == name);
        self.keeping(&|name| travels(&here, name) && travels(&there, name)).at(&route.path())
    }

    /// The player study of the same file, with none of its filters. The default preset is left unsaid.
    pub fn with_preset_alone(&self, preset: &str) -> Self {
        let (setting, table) = (PlayerSettings::preset().0, TableSettings::table().0.name);
        let address = self.to(Route::Players).add(table, self.get(table).unwrap_or(""));
        address.add(setting.name, if preset == setting.default { "" } else { preset })
    }

    /// Another path, on the same data and with no other setting.
    pub fn same_data_at(&self, path: &str) -> Self {
        self.keeping(&|name| name == CommonSettings::data().0.name).at(path)
    }

    /// The same settings on another path.
    pub fn at(&self, path: &str) -> Self {
        Self { path: path.to_owned(), ..self.clone() }
    }

    /// The address of this page's own data, for the browser. An era is only in an atlas that is asked for it.
    pub fn atlas(&self, atlas: &Atlas, version: &str) -> Self {
        let eras = [ViewSettings::pick(), ViewSettings::over()]
            .into_iter()
            .zip(atlas.eras().collect::<Vec<_>>().into_iter().rev());
        eras.fold(self.without_view(), |address, (setting, era)| address.with(setting, &era.id))
            .at(&format!("/atlas/{}/{version}", self.page_name()))
    }

    fn page_name(&self) -> &str {
        self.route().map_or("", Route::name)
    }

    /// Where a chart or table of this page downloads from.
    pub fn export(&self, part: &str, extension: &str) -> Self {
        self.at(&format!("/export/{}/{part}.{extension}", self.page_name()))
    }

    /// Where a chart is given a reader's own words.
    pub fn editor(&self, part: &str) -> Self {
        self.at(&format!("/edit/{}/{part}", self.page_name()))
    }

    pub fn embed(&self, part: &str) -> Self {
        self.at(&format!("/embed/{}/{part}", self.page_name()))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let query = self.query();
        f.write_str(&self.location())?;
        if !query.params.is_empty() || self.host == Host::OneFile {
            write!(
                f,
                "?{}",
                form_urlencoded::Serializer::new(String::new()).extend_pairs(&query.params).finish()
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_settings_survive_a_link(params in prop::collection::vec((".{1,6}", ".{0,9}"), 0..6)) {
            let address = params.iter().fold(Address::new("/club"), |address, (name, value)| address.add(name, value));
            prop_assert_eq!(Address::parse(&address.to_string()), address);
        }
    }

    #[test]
    fn one_view_has_one_address() {
        assert_eq!(Address::parse("/?k=3&club=&league=E0#top"), Address::parse("/?league=E0&k=3"));
    }
}
