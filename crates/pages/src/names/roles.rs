//! What the groups of any table are called: after a stat in which each goes furthest.

use analysis::{
    engine::stats::least,
    roles::{Roles, skills::Skills},
};
use model::words;

/// A group's name, and the figures that bear it out.
#[derive(Clone, Debug)]
pub struct Naming {
    pub name: String,
    /// What such a group is, with no figures. It may be empty.
    pub gloss: String,
    /// Stats in which it is above its peers, or below them.
    pub claims: Vec<(usize, bool)>,
    /// What one of its peers is called, where they are not simply all the rows.
    pub peer: Option<&'static str>,
    /// Their average of each stat.
    pub peer_averages: Vec<f64>,
}

/// Each stat as it reads within a sentence. A known one loses its site's abbreviation, and keeps its unit.
pub fn labels(roles: &Roles, skills: &Skills) -> Vec<String> {
    // Column headings leave out the small words.
    const IN_FULL: [(&str, &str); 3] = [
        ("es final third", "es in the final third"),
        ("es opposition box", "es in the box"),
        ("into box", "into the box"),
    ];
    let label = |n: usize| {
        let heading = &roles.stats[n].name;
        match skills.of_stat(n) {
            Some(meaning) if heading.contains("90") => format!("{} per 90", meaning.name),
            Some(meaning) if heading.ends_with(" per match") => format!("{} per match", meaning.name),
            Some(meaning) => meaning.name.to_owned(),
            None => IN_FULL.iter().fold(heading.clone(), |name, (short, full)| name.replace(short, full)),
        }
    };
    (0..roles.stats.len()).map(label).collect()
}

/// How many groups go further than `group` in a stat. Of two that tie, the earlier does.
fn groups_beyond(roles: &Roles, group: usize, stat: usize, is_high: bool) -> usize {
    let reach = |n: usize| if is_high { roles.averages[(n, stat)] } else { -roles.averages[(n, stat)] };
    (0..roles.groups()).filter(|&other| (reach(other), group) > (reach(group), other)).count()
}

/// "More passes" for the group with the most, and "2nd most passes" where it leads in nothing that matters.
pub fn by_hallmark(roles: &Roles, labels: &[String], group: usize) -> Naming {
    let is_high = |stat: usize| roles.averages[(group, stat)] > roles.standard.offsets[stat];
    let beyond = |stat: usize| groups_beyond(roles, group, stat, is_high(stat));
    // What a group does says more than what it does not, and a success more than a failure.
    let merit = |stat: usize| {
        let is_failure =
            ["unsuccessful", " lost"].iter().any(|word| labels[stat].to_lowercase().contains(word));
        let drawbacks = [(!is_high(stat), 0.55), (is_failure, 0.6), (beyond(stat) > 0, 0.25)];
        let kept: f64 = drawbacks.iter().filter(|(applies, _)| *applies).map(|(_, share)| share).product();
        let gap = roles.gap(group, stat);
        kept * if is_high(stat) { gap } else { -gap }
    };
    let stat = least((0..labels.len()).map(|stat| -merit(stat)));
    let (counted, is_high) = (roles.stats[stat].counted, is_high(stat));
    let superlative = [["lowest", "highest"], ["fewest", "most"]][usize::from(counted)][usize::from(is_high)];
    let degree = match beyond(stat) {
        0 if labels.len() > 1 || roles.groups() == 2 => words::comparative(counted, is_high).to_owned(),
        0 => superlative.to_owned(),
        ahead => format!("{} {superlative}", words::ordinal(ahead + 1)),
    };
    Naming {
        name: words::capitalised(&format!("{degree} {}", labels[stat])),
        gloss: String::new(),
        claims: vec![(stat, is_high)],
        peer: None,
        peer_averages: roles.standard.offsets.clone(),
    }
}
