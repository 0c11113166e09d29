//! Names and colours for each study's groups, by rule from their centres.

pub mod careers;
pub mod football;
pub mod playing_styles;
pub mod roles;
pub mod style_map;

use analysis::engine::stats::least;

/// Two groups can earn one name. This adds to each a trait in which it goes beyond all its namesakes.
///
/// `profiles` has comparable scores for each group, and `describe` puts one into words, given its
/// column and whether it is the highest or the lowest.
pub fn tell_apart(
    names: &[String],
    profiles: &[Vec<f64>],
    describe: impl Fn(usize, bool) -> String,
) -> Vec<String> {
    let distinct = |(group, name): (usize, &String)| {
        let namesakes = || (0..names.len()).filter(move |&other| other != group && names[other] == *name);
        if namesakes().next().is_none() {
            return name.clone();
        }
        let traits: Vec<(usize, bool)> =
            (0..profiles[group].len()).flat_map(|column| [(column, true), (column, false)]).collect();
        let lead = |&(column, highest): &(usize, bool)| {
            let gaps = namesakes().map(|other| profiles[group][column] - profiles[other][column]);
            gaps.map(|gap| if highest { gap } else { -gap }).fold(f64::INFINITY, f64::min)
        };
        let best = traits[least(traits.iter().map(|candidate| -lead(candidate)))];
        match lead(&best) > 0.0 {
            true => format!("{name} ({})", describe(best.0, best.1)),
            false => match namesakes().filter(|&other| other < group).count() {
                0 => format!("{name} (in between)"),
                earlier => format!("{name} (in between, {})", earlier + 1),
            },
        }
    };
    names.iter().enumerate().map(distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_are_told_apart_by_what_is_true_of_each() {
        let names = ["Low", "Low", "High", "Low"].map(String::from);
        let profiles = [vec![-1.0], vec![-3.0], vec![2.0], vec![-2.0]];
        let named =
            tell_apart(&names, &profiles, |_, highest| if highest { "higher" } else { "lower" }.to_owned());
        assert_eq!(named, ["Low (higher)", "Low (lower)", "High", "Low (in between, 3)"]);
    }
}
