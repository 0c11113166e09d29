//! The colours, and the part of the style sheet that follows from them and from the looks.

use model::{Colour, Style};

use crate::look::{self, Ink, Look};

pub struct Theme {
    pub paper: u32,
    pub text: u32,
    pub soft: u32,
    pub rule: u32,
    pub edge: u32,
    /// Colour-blind readers can tell the first few apart, and shapes do the rest.
    pub groups: [u32; Style::COLOURS],
    pub muted: u32,
}

pub const LIGHT: Theme = Theme {
    paper: 0xfcfbf8,
    text: 0x1c1e21,
    soft: 0x5a5f68,
    rule: 0xdcd9d0,
    edge: 0x86898f,
    groups: [
        0x1764ab, 0xc99700, 0x00876c, 0xc2410c, 0x9a4f9e, 0x3fa0d8, 0x7c5a3c, 0x332288, 0x7f8f1f, 0xd9679a,
    ],
    muted: 0x8d929a,
};

pub const DARK: Theme = Theme {
    paper: 0x16181c,
    text: 0xebe9e4,
    soft: 0xa9aeb7,
    rule: 0x33373e,
    edge: 0x747a84,
    groups: [
        0x5aa7f0, 0xe8bd3a, 0x2fbf9d, 0xf4753c, 0xc786cc, 0x97d8f7, 0xbd9670, 0x9187f2, 0xb3c448, 0xf59ac2,
    ],
    muted: 0x7d838d,
};

/// Coloured text is this much its own colour, and the rest that of plain text.
const OWN_PERCENT_IN_TEXT: u32 = 72;

/// The inks that are the same for every mark, as the style sheet calls them.
const NAMED: [(Ink, &str); 5] = [
    (Ink::Paper, "paper"),
    (Ink::Text, "ink"),
    (Ink::Soft, "soft"),
    (Ink::Rule, "rule"),
    (Ink::Edge, "edge"),
];

/// This much of `colour`, and the rest of `other`.
pub(crate) fn mix(colour: u32, percent: u32, other: u32) -> u32 {
    let [colour, other] = [colour, other].map(u32::to_be_bytes);
    let channel = |n: usize| (u32::from(colour[n]) * percent + u32::from(other[n]) * (100 - percent)) / 100;
    u32::from_be_bytes(std::array::from_fn(|n| channel(n) as u8))
}

impl Theme {
    /// An ink as `0xRRGGBB`, for a mark whose colour is `own`.
    pub fn colour(&self, ink: Ink, own: Colour) -> u32 {
        match ink {
            Ink::Own => match own {
                Colour::Club { light, dark } => {
                    if self.paper == DARK.paper {
                        dark
                    } else {
                        light
                    }
                }
                _ if own == Style::INK.colour => self.text,
                Colour::Palette(n) => self.groups.get(usize::from(n)).copied().unwrap_or(self.muted),
            },
            Ink::OwnText if own == Style::MUTED.colour => self.soft,
            Ink::OwnText => mix(self.colour(Ink::Own, own), OWN_PERCENT_IN_TEXT, self.text),
            Ink::Paper => self.paper,
            Ink::Text => self.text,
            Ink::Soft => self.soft,
            Ink::Rule => self.rule,
            Ink::Edge => self.edge,
        }
    }

    fn rules(&self) -> String {
        let named = NAMED
            .map(|(ink, name)| format!("--{name}:#{:06x};", self.colour(ink, Style::INK.colour)))
            .concat();
        let own = |n: u8| {
            format!(
                ".c{n}{{--own:#{:06x};--own-text:#{:06x}}}",
                self.colour(Ink::Own, Colour::Palette(n)),
                self.colour(Ink::OwnText, Colour::Palette(n))
            )
        };
        // A mark in a club's colours carries both of them in its own style.
        let club = format!(
            ".club{{--own:var(--{});--own-text:color-mix(in srgb,var(--own) {OWN_PERCENT_IN_TEXT}%,var(--ink))}}",
            if self.paper == DARK.paper { "dark" } else { "light" }
        );
        let with_ink_and_muted = 0..Style::COLOURS as u8 + 2;
        format!("{named}{club}{}", with_ink_and_muted.map(own).collect::<String>())
    }
}

fn variable(ink: Ink) -> String {
    let own = if ink == Ink::Own { "own" } else { "own-text" };
    format!("var(--{})", NAMED.iter().find(|named| named.0 == ink).map_or(own, |named| named.1))
}

fn rule(look: &Look) -> String {
    let fill = look
        .fill
        .map_or("none".to_owned(), |(ink, opacity)| format!("{};fill-opacity:{opacity}", variable(ink)));
    let stroke = look.stroke.map_or("none".to_owned(), |(ink, opacity, width)| {
        format!("{};stroke-opacity:{opacity};stroke-width:{width}px", variable(ink))
    });
    let weight = if look.bold { 700 } else { 400 };
    format!("svg .{}{{--size:{};font-weight:{weight};fill:{fill};stroke:{stroke}}}\n", look.name, look.size)
}

pub fn style_sheet() -> String {
    let (light, dark, faded) = (LIGHT.rules(), DARK.rules(), look::FADED);
    let looks: String = look::on_the_page().map(rule).collect();
    // A chart that has left the dashboard may have a theme of its own, whatever the reader's is.
    format!(
        ":root{{{light}}}\n:root[data-theme=dark]{{{dark}}}\n\
         @media screen and (prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}}}}}\n\
         .dimmed .backdrop{{opacity:{faded}}}\n{looks}"
    )
}
