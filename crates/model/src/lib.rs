//! Plain types that the readers, the engine, the server and the browser share.
//!
//! What was read: [`Match`], [`TeamSeason`], [`Spell`], [`TeamMatch`], [`PlayerMatches`], [`NumberTable`].
//! What is asked for: [`Address`], [`settings`], [`Measure`], [`View`].
//! What is shown: [`Page`], [`Atlas`], [`Plane`], [`Figure`], [`Table`].

mod address;
mod atlas;
mod caption;
mod claim;
mod expected_goals;
mod figure;
mod form;
mod host;
mod league;
mod likeness;
mod look;
mod map_axis;
mod matches;
pub mod measure;
mod number_table;
mod outlook;
mod page;
mod plane;
mod players;
mod point;
mod problem;
mod rank;
mod route;
mod rule;
pub mod search;
mod season;
pub mod settings;
mod spell;
mod stint;
mod style;
mod table;
mod team_match;
mod uncertainty;
mod view;
pub mod words;
mod zoom;

pub use address::Address;
pub use atlas::{Atlas, Entry, Feature, Group, OfPlayers, Pool, Strength};
pub use claim::{Claim, Subject};
pub use expected_goals::{ExpectedGoals, XgModel};
pub use figure::{
    Align, Axis, Dot, Figure, Highlights, Label, Line, Mark, Placement, Size, Ticks, Weight, Xy,
};
pub use form::{Choice, ClubSearch, Field, Form, Input};
pub use host::Host;
pub use league::{Club, League};
pub use look::{Look, Paper};
pub use map_axis::MapAxis;
pub use matches::{Match, Moments, Record, Settled, TeamSeason, Verdict, matches_in};
pub use measure::{COUNTED, Counts, Measure, PerMeasure, Scores};
pub use number_table::{Holds, NumberTable, TableColumn, Trait};
pub use outlook::{Blend, BlendTerms, Outlook};
pub use page::{Block, Fact, FileWanted, Link, Page};
pub use plane::Plane;
pub use players::{Appearance, Player, PlayerMatches, Position};
pub use point::{EraOfPoint, PlayerOfPoint, Point, XgOfPoint};
pub use problem::{Fault, Problem};
pub use rank::Rank;
pub use route::Route;
pub use rule::{Rule, RuleKind, Split, SplitGroup, TieBreak};
pub use season::{Day, Season};
pub use spell::Spell;
pub use stint::Stint;
pub use style::{Colour, Style};
pub use table::{Cell, Column, Table, TableOf};
pub use team_match::{Count, TeamMatch};
pub use uncertainty::{Ellipsoid, Region, Uncertainty};
pub use view::{Over, View};
pub use zoom::Zoom;

/// The places `0..count` in order, ties keeping theirs. The browser's code sorts only through this,
/// because each sort of another type would add its own copy of the algorithm to the bundle.
pub fn order_by(count: usize, compare: &dyn Fn(usize, usize) -> std::cmp::Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    places
}
