use crate::settings::*;

/// The pages that an address can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Map,
    Findings,
    Walk,
    Club,
    Compare,
    Records,
    Results,
    Form,
    Trajectories,
    Styles,
    Players,
    Cluster,
    Report,
}

const NAMED: [(Route, &str); 13] = [
    (Route::Map, "map"),
    (Route::Findings, "findings"),
    (Route::Walk, "walk"),
    (Route::Club, "club"),
    (Route::Compare, "compare"),
    (Route::Records, "records"),
    (Route::Results, "results"),
    (Route::Form, "form"),
    (Route::Trajectories, "trajectories"),
    (Route::Styles, "styles"),
    (Route::Players, "players"),
    (Route::Cluster, "cluster"),
    (Route::Report, "report"),
];

impl Route {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMED.iter().map(|&(route, _)| route)
    }

    /// What exports and the API call it.
    pub fn name(self) -> &'static str {
        NAMED[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|route| route.name() == name)
    }

    pub fn path(self) -> String {
        format!("/{}", if self == Self::Map { "" } else { self.name() })
    }

    /// Every setting that the page takes.
    pub fn definitions(self) -> Vec<&'static Definition> {
        let with_map = |own| [own, ViewSettings::definitions(), SearchSettings::definitions()].concat();
        // These pages make no use of the clubs or the league, but hand them on to those that do.
        let carrying_clubs = |own| [own, LitSettings::definitions()].concat();
        let carrying_league = |own| [own, LeagueSettings::definitions()].concat();
        let own = match self {
            Self::Map => with_map(
                [MapSettings::definitions(), AxisSettings::definitions(), NearestSettings::definitions()]
                    .concat(),
            ),
            Self::Findings => carrying_clubs(FindingsSettings::definitions()),
            Self::Walk => carrying_clubs(WalkSettings::definitions()),
            Self::Club => carrying_league(ClubPageSettings::definitions()),
            Self::Compare => carrying_league(carrying_clubs(CompareSettings::definitions())),
            Self::Records => RecordSettings::definitions(),
            Self::Results => ResultsSettings::definitions(),
            Self::Form => carrying_league(FormSettings::definitions()),
            Self::Trajectories => TrajectorySettings::definitions(),
            Self::Styles => with_map(StylesSettings::definitions()),
            Self::Players => with_map(PlayerSettings::definitions()),
            Self::Cluster => with_map(ClusterSettings::definitions()),
            Self::Report => Vec::new(),
        };
        [own, LookSettings::definitions(), CommonSettings::definitions()].concat()
    }
}
