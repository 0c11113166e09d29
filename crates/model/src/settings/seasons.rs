//! The settings of the pages about team-seasons.

use super::{Definition, LitSettings, StrengthSettings, UNLABELLED, definition::choices, labelled};
use crate::{Measure, Season};

/// The league that stands for all of them, pooled.
pub const ALL_LEAGUES: &str = "all";
/// The value of `hold_out` that trains on every season.
pub const HOLD_OUT_NOTHING: &str = "none";
pub const MOST_WALK_STEPS: usize = 600;
pub const MOST_WALK_STARTS: u64 = 1_000_000;
/// Of a style map, and of kinds of career.
pub const MOST_GROUPS: usize = 7;
const GROUPS: Definition = labelled("Groups").within(2, MOST_GROUPS as u64).or("4");
const MOST_RESAMPLES: u64 = 1000;
const RESAMPLES_HELP: &str = "Bootstrap resamples for each number of groups";

choices! {
    /// What the findings' era chart measures each season against.
    pub enum Yardstick {
        Pooled = ("pooled", "all seasons together"),
        Season = ("season", "each season"),
    }

    /// The seasons over which clubs are compared.
    pub enum Lookback {
        Recent = ("recent", "Recent seasons"),
        All = ("all", "All seasons"),
    }
}

crate::settings! {
    pub struct LeagueSettings {
        league: Option<String> = labelled("League")
            .travels()
            .flag("A code such as SC0 or E0, a name, or \"all\" [default: the club's league, your files' league, or SC0]"),
    }

    /// How a style map is grouped, on every page that names its groups.
    pub struct GroupSettings {
        groups: usize = GROUPS.travels().flag("How many groups"),
        refit: bool = labelled("Fit the groups on my seasons too")
            .travels()
            .flag("Fit a built-in league's groups again with your seasons, rather than placing yours on them"),
    }

    /// What it takes to fit a style map.
    pub struct MapSettings {
        ..scope: LeagueSettings,
        ..grouping: GroupSettings,
    }

    pub struct NearestSettings {
        count: Option<usize> = UNLABELLED.within(1, 10_000).flag("How many to list, in place of those that the map shows"),
    }

    pub struct FindingsSettings {
        ..map: MapSettings,
        resamples: usize = UNLABELLED.within(0, MOST_RESAMPLES).or("100").flag(RESAMPLES_HELP),
        scale: Yardstick = UNLABELLED,
    }

    pub struct RecordSettings {
        ..map: MapSettings,
        ..lit: LitSettings,
        count: usize = labelled("Show").within(2, 100).or("10"),
        without: Vec<String> = labelled("Leave out"),
    }

    pub struct ResultsSettings {
        ..map: MapSettings,
        ..lit: LitSettings,
        season: Option<Season> = labelled("Season").flag("The season to chart [default: the latest]"),
    }

    pub struct WalkSettings {
        ..map: MapSettings,
        /// Seeds the first centres.
        start: u64 = UNLABELLED.within(1, MOST_WALK_STARTS).or("1"),
        step: usize = UNLABELLED.within(0, MOST_WALK_STEPS as u64).or("0"),
    }

    pub struct ClubSettings {
        ..grouping: GroupSettings,
        club: Option<String> = labelled("Club").travels(),
    }

    pub struct ClubPageSettings {
        ..of: ClubSettings,
        ..strength: StrengthSettings,
        /// What is charted over time.
        measure: Vec<Measure> = labelled("Measures"),
        /// A manager, or a range of seasons or days, perhaps after a name and a colon.
        era: Vec<String> = labelled("Add an era"),
        /// These two make one more era.
        from: Option<Season> = labelled("From"),
        to: Option<Season> = labelled("To"),
        alike: Lookback = labelled("Compare over"),
    }

    /// Each side's season may also be a range of seasons, or a manager.
    pub struct CompareSettings {
        ..grouping: GroupSettings,
        a: Option<String> = labelled("First club"),
        a_season: Option<String> = labelled("Season or era"),
        b: Option<String> = labelled("Second club"),
        b_season: Option<String> = labelled("Season or era"),
    }

    pub struct FormSettings {
        ..of: ClubSettings,
        season: Option<Season> = labelled("Season"),
        /// The visitors, in a brief for a fixture.
        opponent: Option<String> = labelled("At home to"),
        date: Option<String> = labelled("Split at (a new manager’s first match)"),
    }

    pub struct TrajectorySettings {
        ..scope: LeagueSettings,
        ..lit: LitSettings,
        groups: usize = GROUPS.flag("How many kinds of career"),
        position: bool = labelled("Count average position too").flag("Count average position as a seventh feature"),
        /// The season whose table is shown.
        season: Option<Season> = labelled("Season"),
    }

    pub struct StylesSettings {
        competition: Option<String> = labelled("Competition")
            .flag("One competition, or \"all\" [default: the largest in your files]"),
        hold_out: Vec<String> = labelled("Hold out")
            .flag("A season to place without training on it, or \"none\" [default: part-played seasons]"),
        resamples: usize = UNLABELLED.within(0, MOST_RESAMPLES).or("200").flag(RESAMPLES_HELP),
    }
}
