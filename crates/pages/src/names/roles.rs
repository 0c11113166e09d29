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

/// With one stat to go by, groups on the same side of the average differ only in degree.
fn by_degree(fit: &Roles, group: usize) -> String {
    let (centres, is_high) = (fit.grouping.centres.column(0), fit.roles[group].hallmark.1);
    let beyond = centres
        .iter()
        .filter(|&&other| if is_high { other > centres[group] } else { other < centres[group] })
        .count();
    let superlative =
        [["lowest", "highest"], ["fewest", "most"]][usize::from(fit.stats[0].counted)][usize::from(is_high)];
    let place = if beyond == 0 { String::new() } else { format!("{} ", words::ordinal(beyond + 1)) };
    words::capitalised(&format!("{place}{superlative} {}", fit.stats[0].name))
}

pub fn groups(fit: &Roles) -> Vec<Group> {
    let describe = |stat: usize, higher| describe(&fit.stats[stat], higher);
    let names: Vec<String> = fit
        .roles
        .iter()
        .map(|role| words::capitalised(&describe(role.hallmark.0, role.hallmark.1)))
        .collect();
    // Namesakes share their hallmark, and telling them apart by it would contradict the name.
    let mut profiles: Vec<Vec<f64>> = rows(&fit.grouping.centres).map(<[f64]>::to_vec).collect();
    profiles.iter_mut().zip(&fit.roles).for_each(|(profile, role)| profile[role.hallmark.0] = 0.0);
    let names = match fit.stats.len() == 1 && names.len() > 2 {
        true => (0..names.len()).map(|group| by_degree(fit, group)).collect(),
        false => tell_apart(&names, &profiles, describe),
    };
    names.into_iter().enumerate().map(|(n, name)| Group::new(name, Style::nth(n))).collect()
}
