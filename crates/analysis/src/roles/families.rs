//! Sorts stats into families, and pairs them into rates, by the words in their names.

#[derive(Debug, PartialEq)]
pub struct Family {
    pub id: &'static str,
    pub name: &'static str,
    /// Set pieces and footedness say who takes them, not how someone plays.
    pub on_by_default: bool,
    words: &'static [&'static str],
}

const fn family(
    id: &'static str,
    name: &'static str,
    on_by_default: bool,
    words: &'static [&'static str],
) -> Family {
    Family { id, name, on_by_default, words }
}

/// A stat belongs to the first family with one of its words.
pub const FAMILIES: [Family; 15] = [
    family(
        "goalkeeping",
        "Goalkeeping",
        false,
        &[
            "save",
            "goals conceded",
            "on conceded",
            "catches",
            "punches",
            "drops",
            "not claimed",
            "gk ",
            "clean sheet",
            "goal kick",
            "faced",
            "conceded goals",
            "prevented goals",
            "shots against",
            "xg against",
            "exits",
        ],
    ),
    family("penalties", "Penalties", false, &["penalt"]),
    family("corners", "Corners", false, &["corner"]),
    family("free-kicks", "Free kicks", false, &["free kick", "set play", "set piece"]),
    family("throw-ins", "Throw-ins", false, &["throw"]),
    family("foot", "Left or right foot", false, &["left foot", "right foot"]),
    family("crossing", "Crossing", true, &["cross"]),
    family("creating", "Creating", true, &["assist", "key ", "through ball", "smart pass"]),
    family(
        "defending",
        "Defending",
        true,
        &["tackle", "clearance", "blocks", "intercept", "recover", "challenge", "error"],
    ),
    family("shooting", "Shooting", true, &["goal", "shot", "attempt", "big chance"]),
    family("passing", "Passing", true, &["pass", "long ball", "lay off", "flick", "launch"]),
    family(
        "carrying",
        "On the ball",
        true,
        &["dribble", "take on", "touch", "dispossess", "turnover", "accelerat", "loss"],
    ),
    family("duels", "Duels", true, &["duel"]),
    family("discipline", "Fouls and offsides", true, &["foul", "card", "handball", "offside"]),
    family("other", "Other", true, &[""]),
];

pub const GOALKEEPING: usize = 0;

/// Whether a stat is one that goalkeepers are grouped on.
pub fn is_a_goalkeepers(stat: &str) -> bool {
    family_of(stat) == GOALKEEPING
        || super::skills::meaning(stat).is_some_and(|own| own.skill.is_a_goalkeepers())
}

/// A stat's place in [`FAMILIES`].
pub fn family_of(stat: &str) -> usize {
    let plain = model::search::plain(stat).replace("penalty area", "box").replace("penalty box", "box");
    // What a stat excludes is not what it counts.
    let counted = plain.split(" exc").next().unwrap_or_default();
    FAMILIES
        .iter()
        .position(|family| family.words.iter().any(|word| counted.contains(word)))
        .unwrap_or(FAMILIES.len() - 1)
}

/// For each pair of stats that count successes and failures: the rate's name, and their places.
pub fn rates(stats: &[String]) -> Vec<(String, usize, usize)> {
    let lower: Vec<String> = stats.iter().map(|stat| stat.to_lowercase()).collect();
    let rate = |(won, stat): (usize, &String)| {
        let (failure, subject) = match stat.strip_suffix(" won") {
            Some(subject) => (format!("{subject} lost"), subject.to_owned()),
            None => (stat.replacen("successful", "unsuccessful", 1), stat.replacen("successful ", "", 1)),
        };
        let lost = lower.iter().position(|other| *other == failure).filter(|&lost| lost != won)?;
        Some((format!("success rate of {}", subject.trim_start_matches("total ")), won, lost))
    };
    lower.iter().enumerate().filter_map(rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stats_fall_into_the_family_of_what_they_count() {
        let cases = [
            ("Total Successful Passes Excl Crosses Corners", "passing"),
            ("Blocked Direct Free-kick", "free-kicks"),
            ("Blocked Shots", "shooting"),
            ("Touches in penalty area", "carrying"),
            ("Error leading to Goal", "defending"),
            ("Goals Conceded Inside Box", "goalkeeping"),
            ("Sprints", "other"),
        ];
        for (stat, family) in cases {
            assert_eq!(FAMILIES[family_of(stat)].id, family, "{stat}");
        }
    }

    #[test]
    fn rates_pair_successes_with_failures() {
        let stats = ["Duels lost", "Successful Passes", "Goals", "Duels Won", "Unsuccessful Passes"]
            .map(String::from);
        assert_eq!(
            rates(&stats),
            [("success rate of passes".to_owned(), 1, 4), ("success rate of duels".to_owned(), 3, 0)]
        );
    }
}
