use analysis::style_map::{
    Lens,
    character::{DOMINANT_FROM, Level, ON_TOP_FROM, Temper},
};
use model::{Claim, Group, Scores, Style, Subject, words};

use super::tell_apart;

/// What a group's name says of it.
pub type Character = (Level, Temper);

/// Dominant sides are nearly always clean, so that is said only to tell two such groups apart.
pub fn characters(centres: &[Scores]) -> Vec<Character> {
    let one_dominant = centres.iter().filter(|centre| Level::of(centre) == Level::Dominant).count() == 1;
    let character = |centre: &Scores| match Level::of(centre) {
        Level::Dominant if one_dominant => (Level::Dominant, Temper::Even),
        level => (level, Temper::of(centre)),
    };
    centres.iter().map(character).collect()
}

fn name(&(level, temper): &Character) -> String {
    let level = ["Dominant", "On top", "Middle", "Outshot"][level as usize];
    format!("{level}{}", [", clean", "", ", physical"][temper as usize])
}

/// What a name says of a member. That is looser than the rule for a centre, because members scatter around it.
pub fn claims((level, temper): Character) -> Vec<Claim> {
    let (low, high) = match level {
        Level::Dominant => (ON_TOP_FROM, f64::INFINITY),
        Level::OnTop => (0.0, f64::INFINITY),
        Level::Middle => (-DOMINANT_FROM, DOMINANT_FROM),
        Level::Outshot => (f64::NEG_INFINITY, 0.0),
    };
    let temper =
        (temper != Temper::Even).then(|| Claim::side_of_average(Subject::Y, temper == Temper::Physical));
    [Claim { subject: Subject::X, low: low as f32, high: high as f32 }].into_iter().chain(temper).collect()
}

/// The look that a name has on every map. The clean and physical middle groups, which the pooled
/// map has, borrow the clearest colours wherever their owners are absent.
fn usual_look(character: Character, on_this_map: &[Character]) -> usize {
    use {Level::*, Temper::*};
    match character {
        (Dominant, _) => 0,
        (Middle, Even) => 1,
        (Middle, Physical) if !on_this_map.contains(&(Middle, Even)) => 1,
        (Outshot, Clean) => 2,
        (Middle, Clean) if !on_this_map.contains(&(Outshot, Clean)) => 2,
        (Outshot, Physical) => 3,
        (Outshot, Even) => 4,
        (OnTop, Clean) => 5,
        (Middle, Physical) => 6,
        (OnTop, Even) => 7,
        (Middle, Clean) => 8,
        (OnTop, Physical) => 9,
    }
}

pub fn groups(lens: &Lens, centres: &[Scores]) -> Vec<Group> {
    let characters = characters(centres);
    let profiles: Vec<Vec<f64>> = centres.iter().map(|centre| lens.features(centre)).collect();
    let names =
        tell_apart(&characters.iter().map(name).collect::<Vec<_>>(), &profiles, |feature, highest| {
            format!("{} {}", words::comparative(true, highest), lens.measures[feature].name())
        });
    let usual: Vec<usize> = characters.iter().map(|&character| usual_look(character, &characters)).collect();
    let mut spare = (0..Style::COLOURS).rev().filter(|look| !usual.contains(look));
    let look = |n: usize| if usual[..n].contains(&usual[n]) { spare.next().unwrap_or(n) } else { usual[n] };
    let mut styles: Vec<Style> = (0..usual.len()).map(look).map(Style::nth).collect();
    // There are more colours than shapes, and no two groups on a map may share either.
    for n in 1..styles.len() {
        let is_free = |&shape: &u8| styles.iter().all(|style| style.shape != shape);
        if styles[..n].iter().any(|style| style.shape == styles[n].shape) {
            styles[n].shape = (0..Style::SHAPES as u8).find(is_free).unwrap_or(0);
        }
    }
    names.into_iter().zip(styles).map(|(name, style)| Group { name, style }).collect()
}
