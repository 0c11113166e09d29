//! The settings of a map that change no fit, and that the browser therefore answers by itself.

use super::{Definition, UNLABELLED, Value, labelled};
use crate::{MapAxis, Measure, Problem, Zoom};

pub const NOBODY: &str = "none";
/// The most clubs that can be told apart by colour.
pub const MOST_LIT: usize = 6;

crate::settings! {
    /// The clubs that are lit. A page that lights none still carries them to the next.
    pub struct LitSettings {
        club: Vec<String> = labelled("Club").travels().flag("Light up a club, in a chart"),
    }

    pub struct AxisSettings {
        x: Option<MapAxis> = labelled("Across")
            .travels()
            .flag("Another measure across the chart: a key such as shots_faced (per game) or shots_faced_score"),
        y: Option<MapAxis> = labelled("Up").travels().flag("Another measure up the chart"),
    }

    /// Which dots are in sight.
    pub struct WindowSettings {
        from: Option<u16> = labelled("From").year(),
        to: Option<u16> = labelled("To").year(),
        zoom: Zoom = UNLABELLED,
        /// The one group that is in colour, from 1.
        role: Option<usize> = UNLABELLED.within(1, super::MOST_ROLES),
    }

    pub struct StrengthSettings {
        ignore_strength: bool = labelled("Ignore strength")
            .travels()
            .flag("Take dominance out of the scores that neighbours are found on"),
    }

    /// Which dots may be offered as neighbours.
    pub struct NeighbourSettings {
        ..strength: StrengthSettings,
        near: Option<String> = labelled("In").flag("Offer only seasons from this league"),
        near_from: Option<u16> = labelled("From").year(),
        near_to: Option<u16> = labelled("To").year(),
        other_clubs: bool = labelled("Other clubs only").flag("Leave out the club's own seasons"),
        provisional: bool = labelled("Include hollow dots").flag("Offer provisional seasons too"),
    }

    /// The map's table. Pages count from 1.
    pub struct RowSettings {
        /// A column's key, or its place from 1.
        sort: Option<String> = UNLABELLED,
        descending: bool = UNLABELLED,
        page: usize = UNLABELLED.within(1, 1_000_000).or("1"),
    }

    pub struct ViewSettings {
        ..window: WindowSettings,
        ..neighbours: NeighbourSettings,
        ..rows: RowSettings,
        ..lit: LitSettings,
        pick: Option<String> = UNLABELLED,
        trail: bool = UNLABELLED,
        /// The id of the dot that is laid over the pick's profile, in place of its nearest, or [`NOBODY`].
        over: Option<String> = labelled("Lay over"),
    }

    /// What was typed in a map's search box with scripts off.
    pub struct SearchSettings {
        q: Option<String> = labelled("Search"),
    }
}

impl LitSettings {
    pub fn checked(&self) -> Result<&[String], Problem> {
        let too_many = || {
            Problem::invalid(format!("At most {MOST_LIT} clubs can be lit at once.")).about(Self::club().0)
        };
        Some(&self.club[..]).filter(|clubs| clubs.len() <= MOST_LIT).ok_or_else(too_many)
    }
}

impl Value for MapAxis {
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        let all = Self::all();
        let keys: Vec<String> = all.iter().map(|axis| axis.key()).collect();
        Ok(all[definition.place_among(&keys.iter().map(String::as_str).collect::<Vec<_>>(), text)?])
    }

    fn write(&self) -> String {
        self.key()
    }
}

/// Any measure that a single match has.
impl Value for Measure {
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        let keys: Vec<&str> = Self::of_a_match().map(Self::key).collect();
        let by_name = Self::of_a_match().position(|measure| measure.name().eq_ignore_ascii_case(text));
        let place = by_name.map_or_else(|| definition.place_among(&keys, text), Ok)?;
        Ok(Self::of_a_match().nth(place).expect("one for each key"))
    }

    fn write(&self) -> String {
        self.key().to_owned()
    }
}

/// The whole map is written as nothing, and so leaves the address.
impl Value for Zoom {
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        let refusal = || {
            definition.refusal(
                &format!("a scale from 1 to {} and a middle, like 2_0.5_0.5", Self::MOST as u8),
                text,
            )
        };
        Self::parse(text).or(text.is_empty().then(Self::default)).ok_or_else(refusal)
    }

    fn write(&self) -> String {
        if self.is_whole() { String::new() } else { self.to_string() }
    }
}
