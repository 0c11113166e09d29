//! The settings of the player roles and of any table.

use super::{Definition, UNLABELLED, Value, definition::choices, labelled};
use crate::{Position, Problem};

pub const MOST_ROLES: u64 = 20;

choices! {
    pub enum Preset {
        Everyone = ("everyone", "Outfield players"),
        Goalkeepers = ("goalkeepers", "Goalkeepers"),
        Outfield = ("outfield", "Full matches only"),
        Strikers = ("strikers", "Strikers"),
        Midfielders = ("midfielders", "Top-six midfielders"),
        Teams = ("teams", "Teams"),
    }

    pub enum GroupBy {
        Player = ("player", "Players"),
        Team = ("team", "Teams"),
    }

    pub enum Positions {
        Any = ("any", "Any"),
        Outfield = ("outfield", "Outfield"),
        Goalkeeper = ("goalkeeper", "Goalkeeper"),
        Defender = ("defender", "Defender"),
        Midfielder = ("midfielder", "Midfielder"),
        Forward = ("forward", "Forward"),
    }

    pub enum SlotGroup {
        Any = ("any", "Any"),
        Strikers = ("strikers", "Strikers"),
        CentralMidfielders = ("central-midfielders", "Central midfielders"),
        FullBacks = ("full-backs", "Full backs"),
    }

    pub enum Venue {
        Any = ("any", "Any"),
        Home = ("home", "Home"),
        Away = ("away", "Away"),
    }

    pub enum Played {
        Any = ("any", "Any"),
        Starts = ("starts", "Starts"),
        Full = ("full", "Full matches"),
        Substitute = ("substitute", "As a substitute"),
    }

    pub enum Per {
        Game = ("game", "Per game"),
        Ninety = ("90", "Per 90 minutes"),
    }

    pub enum Counts {
        Usual = ("usual", "As suits the table"),
        Ninety = ("per-90", "Per 90 minutes"),
        Match = ("per-match", "Per match"),
        AsGiven = ("as-given", "As they are"),
    }

    pub enum Scaling {
        Standard = ("standard", "Standard deviations"),
        Unit = ("unit", "From 0 to 1"),
        None = ("none", "As they are"),
        Roles = ("roles", "As suits player roles"),
    }
}

impl Positions {
    /// The one position that it stands for, if it is one.
    pub fn only(self) -> Option<Position> {
        Position::ALL.into_iter().find(|position| position.name() == self.label())
    }
}

/// Places in Opta's formations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slots {
    Group(SlotGroup),
    Number(u8),
}

impl Slots {
    pub const ANY: Self = Self::Group(SlotGroup::Any);
}

impl Value for Slots {
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        if !text.starts_with(|letter: char| letter.is_ascii_digit()) {
            return SlotGroup::parse(text, definition).map(Self::Group);
        }
        let number = text.parse().ok().filter(|number| (1..=23).contains(number));
        number.map(Self::Number).ok_or_else(|| definition.refusal("a number from 1 to 23", text))
    }

    fn write(&self) -> String {
        match self {
            Self::Group(group) => group.write(),
            Self::Number(number) => number.to_string(),
        }
    }
}

crate::settings! {
    pub struct TickSettings {
        /// It comes from a form with tick boxes, where no ticks mean none and not the usual ones.
        ticked: bool = UNLABELLED,
    }

    /// With `like`, the filters on position, team, league and minutes choose who may be listed, and change no fit.
    pub struct ShortlistSettings {
        like: Option<String> = labelled("Player").flag("List the players most like this one; --position, --league, --team and --min-minutes then say who may be listed"),
        count: usize = labelled("How many").within(1, 100).or("10").flag("How many players --like lists"),
        max_age: Option<usize> = labelled("Oldest").within(10, 60).flag("With --like, only players of this age or under"),
    }

    /// A preset fills in those that are not given.
    pub struct PlayerSettings {
        ..form: TickSettings,
        ..of_table: TableSettings,
        ..shortlist: ShortlistSettings,
        preset: Preset = UNLABELLED.or("everyone").flag("Settings to start from; other flags override them"),
        groups: Option<usize> = labelled("Groups").within(2, MOST_ROLES).flag("How many groups [default: as suits the players]"),
        by: GroupBy = labelled("Group").flag("Group players, or sum them into teams"),
        position: Positions = labelled("Position").flag("Listed position"),
        slot: Slots = labelled("Formation slot")
            .flag("Formation slot: a number, or a group such as strikers; a wrong one lists them"),
        team: Vec<String> = labelled("Team").flag("Only this team"),
        league: Vec<String> = labelled("League").flag("Only this league"),
        top: usize = labelled("Top clubs only (0: all)").within(0, 100).flag("Only each league's best N teams (0: all)"),
        venue: Venue = labelled("Venue").flag("Where the matches were played"),
        played: Played = labelled("Appearances").flag("Which appearances count"),
        min_games: Option<usize> = labelled("Fewest games").within(1, 1000).flag("The fewest such appearances"),
        min_minutes: Option<usize> = labelled("Fewest minutes")
            .within(0, 100_000)
            .flag("The fewest minutes that shape the groups [default: a third of a regular's, up to 900]"),
        per: Per = labelled("Average").flag("Average per game or per 90 minutes"),
        family: Vec<String> = labelled("Families of stats").flag("Use only this family of stats, such as passing"),
        weights: Vec<String> = labelled("Weights, like passing=0.5, goals=3")
            .alias("weight")
            .flag("A weight for a stat or a family, like passing=0.5 or corners=1"),
        rates: bool = labelled("Add success rates").flag("Add success rates, such as pass completion"),
        balance: bool = labelled("Balance the families").flag("Give every family of stats the same say"),
        /// Adds a table of the scaled features.
        features: bool = UNLABELLED,
    }

    pub struct ClusterSettings {
        ..form: TickSettings,
        ..of_table: TableSettings,
        groups: Option<usize> = labelled("Groups").within(2, MOST_ROLES).flag("How many groups [default: 4, or fewer in a tiny table]"),
    }

    pub struct TableSettings {
        table: usize = labelled("Table").within(1, u32::MAX as u64).or("1").flag("Which of a workbook's tables"),
        column: Vec<String> = labelled("Columns").flag("A table's column to group by [default: all but ids, ranks, ages and playing time]"),
        name: Option<String> = labelled("Names from").flag("A table's column of names [default: its players, its teams, or the text that tells most rows apart]"),
        scaling: Option<Scaling> = labelled("Scaling").flag("How to put a table's columns on one scale [default: standard, or roles for players]"),
        counts: Counts = labelled("Totals").or("usual").flag("What a table's totals become: usually rates per 90 minutes for players, and per match for teams"),
        total: Vec<String> = labelled("Totals, to divide by playing time").flag("A table's column that is a total, though it was not taken for one"),
        as_is: Vec<String> = UNLABELLED.flag("A table's column that is no total, though it was taken for one"),
        min_played: Option<usize> = labelled("Least played").within(0, u32::MAX as u64).flag("The fewest minutes in a table, or matches where it goes by those [default: five matches' worth, or less early in a season]"),
        filter: Vec<String> = labelled("Only, like Age<=23").flag("Only a table's rows with this, like 'Age<=23' or Position=Defender"),
        each_match: bool = labelled("Keep each match as a row").flag("Keep a log's matches as rows, and do not average them"),
        figures: bool = UNLABELLED.flag("List the figures that a table's rows were grouped on"),
    }
}
