/// Whether a cell says that there is no value.
pub fn is_blank(cell: &str) -> bool {
    const MARKERS: [&str; 10] = ["-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "?"];
    cell.is_empty() || MARKERS.iter().any(|marker| cell.eq_ignore_ascii_case(marker))
}

/// A number that is too small to have a thousands mark, so that a comma in it is a decimal one.
pub fn small(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

/// A count in one match: `12`, `12.0` or `12,0`.
#[inline]
pub fn count(cell: &str) -> Option<u8> {
    cell.parse().ok().or_else(|| {
        let number = small(cell)?;
        (number.fract() == 0.0 && (0.0..=255.0).contains(&number)).then_some(number as u8)
    })
}

/// A number as a report shows it. A blank is empty.
pub fn shown(number: f64) -> String {
    if number.is_nan() { String::new() } else { ((number * 1e4).round() / 1e4).to_string() }
}

/// An age in years, also from FBref's years and days: `24-123`.
pub fn age(cell: &str) -> Option<f64> {
    small(cell.split(['-', ' ']).next()?).filter(|years| years.is_finite())
}

/// A sum of money: `€1.2m`, `£500K`, or the middle of `£1M - £3M`.
pub fn money(cell: &str, decimal: Decimal) -> Option<f64> {
    let amount = |text: &str| {
        let digits = text.trim().trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let scale = match text.trim()[digits.len()..].trim().chars().next() {
            Some('k' | 'K' | 't' | 'T') => 1e3,
            Some('m' | 'M') => 1e6,
            Some('b' | 'B') => 1e9,
            _ => 1.0,
        };
        Some(scale * decimal.read(digits).or_else(|| Decimal::Point.read(digits))?)
    };
    let (low, high) = cell.split_once(" - ").unwrap_or((cell, cell));
    Some(f64::midpoint(amount(low)?, amount(high)?))
}

/// The character before a number's fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    /// The only mark that a cell can be using, if there is one: `1.234` could be either.
    fn shown_by(cell: &str) -> Option<Self> {
        cell.contains(['.', ',']).then_some(())?;
        match (Self::Point.read(cell), Self::Comma.read(cell)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }

    /// The mark that most of the telling cells use.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let votes =
            cells.filter_map(Self::shown_by).take(1000).map(|mark| if mark == Self::Point { 1 } else { -1 });
        votes.reduce(|a: i32, b| a + b).map(|lead| if lead < 0 { Self::Comma } else { Self::Point })
    }

    /// A finite number, with any thousands marks, currency or percent sign, or accountant's brackets.
    pub fn read(self, cell: &str) -> Option<f64> {
        let quick = (self == Self::Point || !cell.contains('.')).then(|| cell.parse().ok()).flatten();
        quick.or_else(|| self.read_dressed(cell)).filter(|number: &f64| number.abs() < 1e30)
    }

    fn read_dressed(self, cell: &str) -> Option<f64> {
        let (mark, thousands) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let dressing = |c: char| c.is_whitespace() || "%$£€+".contains(c);
        // Minutes are written 72'.
        let bare = cell.trim_matches(dressing).trim_end_matches(['\'', '’', '′']);
        let negative = (bare.strip_prefix(['-', '−']))
            .or_else(|| bare.strip_suffix('-'))
            .or_else(|| bare.strip_prefix('(')?.strip_suffix(')'));
        let bare = negative.unwrap_or(bare).trim_matches(dressing);
        let (whole, fraction) = bare.split_once(mark).unwrap_or((bare, ""));
        let groups: Vec<&str> = whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
        let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
        let grouped = groups.len() == 1 || (leads && groups[1..].iter().all(|group| group.len() == 3));
        let digits = groups.iter().all(|group| group.bytes().all(|digit| digit.is_ascii_digit()));
        let number: f64 =
            format!("{}.{fraction}", groups.concat()).parse().ok().filter(|_| grouped && digits)?;
        Some(if negative.is_some() { -number } else { number })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{Decimal::*, *};

    #[test]
    fn reads_the_ways_people_write_a_number() {
        for (mark, text) in
            [(Point, "-1,234.5"), (Comma, "−1.234,5"), (Comma, "-1 234,5 €"), (Point, "($1,234.50)")]
        {
            assert_eq!(mark.read(text), Some(-1234.5), "{text}");
        }
        for text in ["", "-", "inf", "NaN", "1,5", "4-3-3", "1e400", "12 34", "."] {
            assert_eq!(Point.read(text), None, "{text}");
        }
        assert_eq!(
            ["12", "12.0", "12,00", "12.5", "-1", ""].map(count),
            [Some(12), Some(12), Some(12), None, None, None]
        );
    }

    #[test]
    fn reads_ages_minutes_and_sums_of_money() {
        assert_eq!(["24-123", "24", "x"].map(age), [Some(24.0), Some(24.0), None]);
        assert_eq!(Point.read("72'"), Some(72.0));
        assert_eq!(
            ["€1.2m", "£500K", "£1M - £3M", "375,000", "Not for sale"].map(|cell| money(cell, Point)),
            [Some(1.2e6), Some(5e5), Some(2e6), Some(375e3), None]
        );
    }

    #[test]
    fn only_telling_cells_decide_the_decimal_mark() {
        assert_eq!(Decimal::of(["1.234", "12"].into_iter()), None);
        assert_eq!(Decimal::of(["1.234", "0,125"].into_iter()), Some(Comma));
        assert_eq!(Decimal::of(["1,234", "1,234,567"].into_iter()), Some(Point));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn either_mark_gives_the_same_number(number in -1e9..1e9f64) {
            prop_assert_eq!(Comma.read(&number.to_string().replace('.', ",")), Some(number));
            prop_assert_eq!(Point.read(&number.to_string()), Some(number));
        }
    }
}
