//! Clubs' own colours, made legible on either paper and kept apart from each other.

use model::{Colour, Style};

use crate::theme::{DARK, LIGHT, Theme, mix};

/// What WCAG asks of a graphic.
const LEAST_CONTRAST: f32 = 3.0;
/// Two colours that are nearer than this in Oklab clash.
const LEAST_DISTANCE: f32 = 0.15;

fn linear(colour: u32) -> [f32; 3] {
    let [_, channels @ ..] = colour.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
    channels.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}

fn weighted(values: [f32; 3], weights: [f32; 3]) -> f32 {
    values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2]
}

/// WCAG's ratio, from 1 to 21.
pub fn contrast(a: u32, b: u32) -> f32 {
    let [a, b] = [a, b].map(|colour| weighted(linear(colour), [0.2126, 0.7152, 0.0722]) + 0.05);
    a.max(b) / a.min(b)
}

fn oklab(colour: u32) -> [f32; 3] {
    let to_cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
    let cones = to_cones.map(|row| weighted(linear(colour), row).powf(1.0 / 3.0));
    [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
        .map(|row| weighted(cones, row))
}

/// How far apart two colours are, on the paper where they are nearer.
fn distance(a: Colour, b: Colour) -> f32 {
    let on = |theme: &Theme| {
        let [a, b] = [a, b].map(|colour| oklab(theme.colour(crate::look::Ink::Own, colour)));
        (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
    };
    on(&LIGHT).min(on(&DARK))
}

fn legible(colour: u32) -> Colour {
    let on = |theme: &Theme, least: f32, towards: u32| {
        let mut shades = (0..=25).rev().map(|step| mix(colour, 4 * step, towards));
        shades.find(|&shade| contrast(shade, theme.paper) >= least).unwrap_or(theme.text)
    };
    let [_, green_red, blue_yellow] = oklab(colour);
    // Black and white would both end as the grey of the faded dots, so they take the colour of text.
    if green_red.hypot(blue_yellow) < 0.02 {
        return Colour::Club { light: LIGHT.text, dark: DARK.text };
    }
    Colour::Club {
        light: on(&LIGHT, LEAST_CONTRAST, 0x000000),
        dark: on(&DARK, LEAST_CONTRAST + 1.0, 0xffffff),
    }
}

/// A style for each club, given its colours. As in a match, the later club changes where two clash: to its
/// next colour, then to black, and then to the colour of the palette that is least like those in use.
pub fn styles(clubs: &[&[u32]]) -> Vec<Style> {
    let mut worn: Vec<Style> = Vec::new();
    for colours in clubs {
        let apart =
            |colour: Colour| worn.iter().map(|other| distance(colour, other.colour)).fold(1.0, f32::min);
        let own = colours.iter().chain(&[0x000000]).map(|&colour| legible(colour));
        let palette = (0..Style::COLOURS as u8).rev().map(Colour::Palette);
        let colour = own
            .filter(|_| !colours.is_empty())
            .find(|&colour| apart(colour) >= LEAST_DISTANCE)
            .or_else(|| palette.max_by(|&a, &b| apart(a).total_cmp(&apart(b))));
        worn.extend(colour.map(|colour| Style { colour, shape: 0 }));
    }
    worn
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::look::Ink;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_colour_is_legible_as_a_mark_and_as_text_on_either_paper(colour in 0..1u32 << 24) {
            for theme in [&LIGHT, &DARK] {
                let against_paper = |ink| contrast(theme.colour(ink, legible(colour)), theme.paper);
                prop_assert!(against_paper(Ink::Own) >= 3.0 && against_paper(Ink::OwnText) >= 4.5);
            }
        }

        #[test]
        fn two_clubs_never_clash_and_a_later_club_changes_no_earlier_one(
            clubs in prop::collection::vec(prop::collection::vec(0..1u32 << 24, 0..3), 2..7),
        ) {
            let clubs: Vec<&[u32]> = clubs.iter().map(Vec::as_slice).collect();
            let worn = styles(&clubs);
            prop_assert!(distance(worn[0].colour, worn[1].colour) >= LEAST_DISTANCE);
            prop_assert!(worn.iter().enumerate().all(|(n, style)| !worn[..n].contains(style)));
            prop_assert_eq!(&styles(&clubs[..2]), &worn[..2]);
        }
    }

    #[test]
    fn the_second_club_in_red_changes_to_its_own_next_colour() {
        let worn = styles(&[&[0xef0107, 0xb8952e], &[0xda291c, 0x111111]]);
        assert!(matches!(worn[0].colour, Colour::Club { light: 0xef0107, .. }));
        assert_eq!(worn[1].colour, Colour::Club { light: LIGHT.text, dark: DARK.text });
    }
}
