use analysis::{
    engine::rows,
    trajectories::{Careers, Stay},
};
use model::{Group, Style};

use super::tell_apart;

/// Each feature of a [`Stay`], and how the groups with the least and the most of it are described.
pub const FEATURES: [(&str, [&str; 2]); Stay::FEATURES] = [
    ("seasons", ["fewer seasons", "more seasons"]),
    ("first season", ["arrived earlier", "arrived later"]),
    ("last season", ["left earlier", "seen more recently"]),
    ("in it now", ["fewer still there", "more still there"]),
    ("stints", ["fewer stints", "more stints"]),
    ("longest run", ["shorter runs", "longer runs"]),
    ("average position", ["placed higher", "placed lower"]),
];

/// A name that is true of a group with these averages, over `span` seasons.
fn name(&Stay { seasons, first, present, stints, .. }: &Stay, span: f64) -> &'static str {
    let share = seasons / span;
    match () {
        () if share >= 0.75 && present >= 0.75 => "Permanent fixtures",
        () if stints >= 2.5 && share >= 0.25 => "Yo-yo regulars",
        () if first >= (span - 1.0) / 2.0 && first > 0.0 => "Modern entrants",
        () if share < 1.0 / 3.0 && present <= 0.25 => "Tourists",
        () if share < 1.0 / 3.0 => "Occasional visitors",
        () if present < 0.5 => "Former regulars",
        () => "Regulars",
    }
}

pub fn groups(fitted: &Careers) -> Vec<Group> {
    let span = fitted.clubs[0].positions.len() as f64;
    let names: Vec<String> = fitted.averages.iter().map(|averages| name(averages, span).to_owned()).collect();
    let profiles: Vec<Vec<f64>> = rows(&fitted.grouping.centres).map(<[f64]>::to_vec).collect();
    let names = tell_apart(&names, &profiles, |feature, highest| {
        FEATURES[feature].1[usize::from(highest)].to_owned()
    });
    names.into_iter().enumerate().map(|(n, name)| Group::new(name, Style::nth(n))).collect()
}
