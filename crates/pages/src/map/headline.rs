use analysis::style_map::character::{Level, Temper};
use model::words;

use crate::{fitted::Fitted, names::style_map::characters, scope::Scope};

pub fn headline(fitted: &Fitted) -> String {
    let (map, regulars) = (&fitted.map, fitted.regulars(0));
    let (size, characters) = (map.members(0).count(), characters(&map.centres));
    let has_provisional = map.seasons.iter().any(|placed| placed.provisional && placed.group == 0);
    let seasons = if has_provisional { "full seasons" } else { "seasons" };
    let kind = match characters[..] {
        [first @ (Level::Dominant, Temper::Even), ref rest @ ..] if !rest.contains(&first) => {
            format!("dominant {seasons}")
        }
        _ => format!("{seasons} in the “{}” group", fitted.groups[0].name),
    };
    let leaders: Vec<&str> =
        regulars.iter().take_while(|club| club.1 == regulars[0].1).map(|club| club.0).collect();
    match regulars[..] {
        _ if fitted.map.spread.is_none() => "How the sides compare so far".to_owned(),
        // The leagues' files start in different years, so counts of seasons do not compare between them.
        _ if fitted.spec.scope == Scope::All => pooled(fitted),
        [(first, a), (second, b), ref rest @ ..]
            if 2 * (a + b) > size && size > 3 && rest.first().is_none_or(|third| third.1 < b) =>
        {
            format!("{first} and {second} account for {} of the {size} {kind}", a + b)
        }
        [(_, most), ..] if most > 1 && leaders.len() <= 3 => {
            let each = if leaders.len() > 1 { " each" } else { "" };
            format!("{} lead the way with {most} {kind}{each}", words::list(&leaders, "and"))
        }
        _ => plain(fitted),
    }
}

fn plain(fitted: &Fitted) -> String {
    format!(
        "{} fall into {} ways of playing",
        words::count(fitted.map.fitted().count(), "season"),
        fitted.spec.groups
    )
}

fn pooled(fitted: &Fitted) -> String {
    const LONG_RECORD: usize = 10;
    let clubs = fitted.map.by_club(LONG_RECORD);
    match clubs.iter().filter(|(_, seasons)| seasons.iter().all(|placed| placed.group == 0)).count() {
        0 => plain(fitted),
        always => format!(
            "Of {} clubs with ten or more full seasons, {always} never left the “{}” group",
            clubs.len(),
            fitted.groups[0].name
        ),
    }
}
