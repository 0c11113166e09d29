//! A reader's own words and look for a chart that leaves its page.

use super::{Definition, UNLABELLED, Value, definition::choices, labelled};
use crate::Problem;

choices! {
    pub enum Theme {
        Light = ("light", "Light"),
        Dark = ("dark", "Dark"),
    }
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureSize {
    pub width: u16,
    pub height: u16,
}

impl PictureSize {
    /// What sites show for a shared link.
    pub const CARD: Self = Self { width: 1200, height: 630 };
    pub const PRESETS: [(&str, Self); 3] = [
        ("article", Self { width: 1600, height: 1200 }),
        ("square", Self { width: 1080, height: 1080 }),
        ("card", Self::CARD),
    ];
    const SIDES: std::ops::RangeInclusive<u16> = 320..=4000;
}

impl Value for PictureSize {
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        let preset =
            Self::PRESETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, size)| size);
        let side = |text: &str| text.trim().parse().ok().filter(|side| Self::SIDES.contains(side));
        let given = || {
            let (width, height) = text.split_once(['x', 'X', '×'])?;
            Some(Self { width: side(width)?, height: side(height)? })
        };
        let expected = "article, square, card, or a width and a height from 320 to 4000, like 900x600";
        preset.or_else(given).ok_or_else(|| definition.refusal(expected, text))
    }

    fn write(&self) -> String {
        let preset = Self::PRESETS.iter().find(|(_, size)| size == self);
        preset.map_or_else(|| format!("{}x{}", self.width, self.height), |(name, _)| (*name).to_owned())
    }
}

crate::settings! {
    pub struct LookSettings {
        title: Option<String> = labelled("Title").flag("A chart's title, in your own words"),
        subtitle: Option<String> = labelled("Subtitle").flag("The line under it"),
        size: Option<PictureSize> = labelled("Size").flag("A chart's size: article, square, card, or WIDTHxHEIGHT in pixels"),
        theme: Option<Theme> = labelled("Colours").flag("A chart's colours [default: light, or the reader's in HTML]"),
        label: Vec<String> = labelled("Dots to name").flag("Name this dot and not the usual ones, like 'Arsenal 2003/04', or none"),
        note: Vec<String> = labelled("Notes").flag("Pin a note to a dot, like 'Arsenal 2003/04: Unbeaten'"),
        /// The id of the one chart that these are for, where they are not for whichever is asked for.
        chart: Option<String> = UNLABELLED,
    }
}
