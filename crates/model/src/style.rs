use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colour {
    /// A place in the palette.
    Palette(u8),
    /// A club's own, as `0xRRGGBB` for light paper and for dark.
    Club { light: u32, dark: u32 },
}

/// A colour, and a place in the list of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub colour: Colour,
    pub shape: u8,
}

impl Default for Style {
    fn default() -> Self {
        Self::nth(0)
    }
}

impl Style {
    pub const COLOURS: usize = 10;
    pub const SHAPES: usize = 7;
    pub const INK: Self = Self::new(10, 0);
    pub const MUTED: Self = Self::new(11, 0);

    pub const fn new(colour: u8, shape: u8) -> Self {
        Self { colour: Colour::Palette(colour), shape }
    }

    /// A different pair of colour and shape for each of the first 70 groups.
    pub fn nth(n: usize) -> Self {
        Self::new((n % Self::COLOURS) as u8, (n % Self::SHAPES) as u8)
    }
}
