use analysis::{
    engine::rows,
    roles::{Roles, Stat},
};
use model::{Group, Style, words};

use super::tell_apart;

/// "more passes in the box".
pub fn describe(stat: &Stat, higher: bool) -> String {
    // Column headings leave out the small words.
    const IN_FULL: [(&str, &str); 3] = [
        ("es final third", "es in the final third"),
        ("es opposition box", "es in the box"),
        ("into box", "into the box"),
    ];
    let name = IN_FULL.iter().fold(stat.name.clone(), |name, (short, full)| name.replace(short, full));
    format!("{} {name}", words::comparative(stat.counted, higher))
}

pub fn groups(fit: &Roles) -> Vec<Group> {
    let describe = |stat: usize, higher| describe(&fit.stats[stat], higher);
    let names: Vec<String> = fit
        .roles
        .iter()
        .map(|role| words::capitalised(&describe(role.hallmark.0, role.hallmark.1)))
        .collect();
    let profiles: Vec<Vec<f64>> = rows(&fit.grouping.centres).map(<[f64]>::to_vec).collect();
    tell_apart(&names, &profiles, describe)
        .into_iter()
        .enumerate()
        .map(|(n, name)| Group::new(name, Style::nth(n)))
        .collect()
}
