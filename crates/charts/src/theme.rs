//! The colours, and the part of the style sheet that follows from them and from the looks.

use model::Style;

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

const DARK: Theme = Theme {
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

impl Theme {
    /// An ink as `0xRRGGBB`, for a mark of this [`Style::colour`].
    pub fn colour(&self, ink: Ink, own: u8) -> u32 {
        match ink {
            Ink::Own if own == Style::INK.colour => self.text,
            Ink::Own => self.groups.get(usize::from(own)).copied().unwrap_or(self.muted),
            Ink::OwnText => {
                let [own, text] = [self.colour(Ink::Own, own), self.text].map(u32::to_be_bytes);
                let mix = |n: usize| {
                    u32::from(own[n]) * OWN_PERCENT_IN_TEXT + u32::from(text[n]) * (100 - OWN_PERCENT_IN_TEXT)
                };
                u32::from_be_bytes(std::array::from_fn(|n| (mix(n) / 100) as u8))
            }
            Ink::Paper => self.paper,
            Ink::Text => self.text,
            Ink::Soft => self.soft,
            Ink::Rule => self.rule,
            Ink::Edge => self.edge,
        }
    }

    fn rules(&self) -> String {
        let named = NAMED.map(|(ink, name)| format!("--{name}:#{:06x};", self.colour(ink, 0))).concat();
        let own = |n: u8| {
            format!(
                ".c{n}{{--own:#{:06x};--own-text:#{:06x}}}",
                self.colour(Ink::Own, n),
                self.colour(Ink::OwnText, n)
            )
        };
        format!(":root{{{named}}}{}", (0..=Style::MUTED.colour).map(own).collect::<String>())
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
    format!(
        "{light}\n@media screen and (prefers-color-scheme:dark){{{dark}}}\n.dimmed .backdrop{{opacity:{faded}}}\n{looks}"
    )
}
