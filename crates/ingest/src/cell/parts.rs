//! Two figures in one cell: `16/20 (80%)` and `6 (3)`.

use super::number::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    /// Successes out of attempts.
    OutOf,
    Bracketed,
}

fn whole(text: &str) -> Option<f64> {
    text.trim().parse::<u32>().ok().map(f64::from)
}

impl Parts {
    pub fn of_cell(cell: &str) -> Option<Self> {
        [Self::OutOf, Self::Bracketed].into_iter().find(|parts| parts.both(cell).is_some())
    }

    /// The kind that a column has, if its other cells are plain counts. Seasons such as 23/24 are not one.
    pub fn of_column<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let filled = || cells.clone().filter(|cell| !is_blank(cell));
        let parts = filled().find_map(Self::of_cell)?;
        let is_season =
            |cell: &str| !cell.contains('(') && parts.both(cell).is_some_and(|[a, b]| b == a + 1.0);
        let paired = filled().filter(|cell| parts.both(cell).is_some()).count();
        let unread = filled().filter(|cell| parts.read(cell).is_none()).count();
        (paired > unread && !filled().all(is_season)).then_some(parts)
    }

    fn both(self, cell: &str) -> Option<[f64; 2]> {
        let (outside, inside) = match cell.strip_suffix(')') {
            Some(open) => open.split_once('(')?,
            None => (cell, ""),
        };
        match self {
            Self::OutOf => {
                let (made, tried) = outside.split_once('/').or_else(|| inside.split_once('/'))?;
                Some([whole(made)?, whole(tried)?]).filter(|[made, tried]| made <= tried)
            }
            Self::Bracketed => Some([whole(outside)?, whole(inside)?]),
        }
    }

    /// Sites leave out brackets that would hold a zero, and write 0 for none out of none.
    pub fn read(self, cell: &str) -> Option<[f64; 2]> {
        self.both(cell).or_else(|| match (self, whole(cell)?) {
            (Self::OutOf, made) if made > 0.0 => Some([made, f64::NAN]),
            (_, first) => Some([first, 0.0]),
        })
    }

    /// A heading for each figure: "Duels (won)" gives "Duels" and "Duels won".
    pub fn headings(self, heading: &str) -> [String; 2] {
        let bracketed = heading.strip_suffix(')').and_then(|open| open.rsplit_once('('));
        match (self, bracketed) {
            (Self::OutOf, _) => [heading.to_owned(), format!("{heading} attempted")],
            (Self::Bracketed, Some((all, part))) => [all.trim().to_owned(), format!("{} {part}", all.trim())],
            (Self::Bracketed, None) => [heading.to_owned(), format!("{heading} in brackets")],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn both_figures_come_back(made in 0..500u32, missed in 0..500u32, space in " ?") {
            let (tried, both) = (made + missed, Some([f64::from(made), f64::from(made + missed)]));
            for cell in [format!("{made}/{tried}{space}(80%)"), format!("{made}{space}/{space}{tried}"), format!("80% ({made}/{tried})")] {
                prop_assert_eq!(Parts::OutOf.read(&cell), both);
            }
            prop_assert_eq!(Parts::Bracketed.read(&format!("{made}{space}({tried})")), both);
        }
    }

    #[test]
    fn seasons_dates_and_negative_amounts_are_not_parts() {
        for cells in [["22/23", "23/24"], ["2022/23", "2023/24"], ["1/2/2024", "3/4/2024"], ["(5)", "7"]] {
            assert_eq!(Parts::of_column(cells.into_iter()), None, "{cells:?}");
        }
        assert_eq!(Parts::of_column(["32", "21 (2)", "-"].into_iter()), Some(Parts::Bracketed));
    }
}
