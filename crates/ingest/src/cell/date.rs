use jiff::{ToSpan, civil::Date};
use model::{Day, Season};

use crate::FileReport;

/// A date as it was written: what it means if the day comes first, and if the month does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written([Option<Day>; 2]);

/// How each month starts in English, and in the languages of the other big leagues.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar maa mrz",
    "apr abr avr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug ago aou",
    "sep set",
    "oct okt out ott",
    "nov",
    "dec dic dez",
];

/// The month that a date names. A weekday comes first, and "mar." is also a Tuesday, so the last word counts.
fn month_named(text: &str) -> Option<u32> {
    let is_all_numbers = |word: &str| {
        ['/', '.', '-']
            .iter()
            .any(|&mark| word.split(mark).filter(|part| part.parse::<u16>().is_ok()).count() == 3)
    };
    let month = |word: &str| {
        let word = crate::key(word);
        MONTHS.iter().position(|starts| starts.split(' ').any(|start| word.starts_with(start)))
    };
    let named =
        text.rsplit(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() >= 3).find_map(month)?;
    (!text.split([' ', ',']).any(is_all_numbers)).then_some(named as u32 + 1)
}

fn valid(year: u32, month: u32, day: u32) -> Option<Day> {
    let year = match year {
        0..70 => 2000 + year,
        70..100 => 1900 + year,
        _ => year,
    };
    let day = Day { year: year.try_into().ok()?, month: month.try_into().ok()?, day: day.try_into().ok()? };
    (Season::YEARS.contains(&day.year.saturating_sub(1)) && calendar(day).is_some()).then_some(day)
}

fn calendar(day: Day) -> Option<Date> {
    Date::new(day.year.try_into().ok()?, day.month.try_into().ok()?, day.day.try_into().ok()?).ok()
}

pub fn days_between(from: Day, to: Day) -> i32 {
    if (from.year, from.month) == (to.year, to.month) {
        return i32::from(to.day) - i32::from(from.day);
    }
    calendar(from).zip(calendar(to)).map_or(0, |(from, to)| (to - from).get_days())
}

/// A spreadsheet's count of days.
fn serial(days: u32) -> Option<Day> {
    let date = Date::constant(1899, 12, 30).checked_add(i64::from(days).days()).ok()?;
    valid(date.year() as u32, date.month() as u32, date.day() as u32)
}

/// A date that can be read only one way, such as `2025-08-02`.
pub fn day(text: &str) -> Option<Day> {
    match Written::read(text).ok()?.0 {
        [Some(a), Some(b)] if a != b => None,
        [a, b] => a.or(b),
    }
}

impl Written {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let mut next = || numbers.next().and_then(|digits| Some((digits.parse::<u32>().ok()?, digits.len())));
        let month = month_named(text);
        let readings = match (next(), next(), next(), month) {
            (Some((year, 4)), Some((day, _)), _, Some(month))
            | (Some((day, _)), Some((year, _)), _, Some(month)) => [valid(year, month, day); 2],
            (Some((days, 5)), _, None, _) => [serial(days); 2],
            (Some((packed, 8)), ..) => [valid(packed / 10_000, packed / 100 % 100, packed % 100); 2],
            (Some((year, 4)), Some((month, _)), Some((day, _)), _) => [valid(year, month, day); 2],
            (Some((a, _)), Some((b, _)), Some((year, 2 | 4)), _) => [valid(year, b, a), valid(year, a, b)],
            _ => [None; 2],
        };
        match readings {
            [None, None] if text.is_empty() => Err("no date".to_owned()),
            [None, None] => Err(format!("“{}” is not a date", crate::clean(text))),
            _ => Ok(Self(readings)),
        }
    }
}

/// Gives each row its day, in the order that its file writes dates, or else leaves it out.
pub fn settle<T>(
    rows: Vec<(u32, Written, T)>,
    report: &mut FileReport,
) -> impl Iterator<Item = (u32, Day, T)> {
    let order = Order::of(rows.iter().map(|row| row.1), report);
    rows.into_iter().filter_map(move |(line, date, rest)| {
        Some((line, order.day(date).inspect_err(|&reason| report.leave_out(line, reason)).ok()?, rest))
    })
}

/// Whether a file writes the day or the month first.
#[derive(Clone, Copy)]
struct Order(usize);

impl Order {
    /// The order in which more of the dates exist. Where all could be either, the one that keeps the
    /// matches closer together, and the report says so.
    fn of(dates: impl Iterator<Item = Written> + Clone, report: &mut FileReport) -> Self {
        let readings = |order: usize| dates.clone().filter_map(move |date| date.0[order]);
        let [day_first, month_first] = [0, 1].map(|order| readings(order).count());
        if day_first != month_first || dates.clone().all(|date| date.0[0] == date.0[1]) {
            return Self(usize::from(month_first > day_first));
        }
        let span = |order| {
            readings(order).min().zip(readings(order).max()).map(|(first, last)| days_between(first, last))
        };
        let order = usize::from(span(1) < span(0));
        report.notes.push(format!(
            "Its dates could be day or month first, and were read as {}. Write them like 2025-08-02 to be sure.",
            ["day/month/year", "month/day/year"][order]
        ));
        Self(order)
    }

    fn day(self, date: Written) -> Result<Day, &'static str> {
        date.0[self.0].ok_or("its day and month are the other way round from the rest of the file")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_ways_people_write_a_date() {
        let spellings = [
            "23/08/25",
            "23/08/2025",
            "8/23/2025",
            "23.8.2025",
            "2025-08-23",
            "2025/08/23 15:00",
            "2025-08-23T15:00:00Z",
            "20250823",
            "45892",
            "45892.0",
            "23-Aug-25",
            "Sat 23rd August 2025",
            "Aug 23, 2025",
            "Aug 23 2025 - 3:00pm",
            "mar. 23/08/2025",
            "mar. 23 août 2025",
            "(Sat) 23 Aug 2025 (W34)",
            "23 de agosto de 2025",
        ];
        for text in spellings {
            assert_eq!(day(text), Some(Day { year: 2025, month: 8, day: 23 }), "{text}");
        }
        for text in ["", "#REF!", "31/02/2025", "12", "01/02/2025", "1/1/99999999999"] {
            assert_eq!(day(text), None, "{text}");
        }
    }

    #[test]
    fn an_ambiguous_round_is_read_as_one_weekend_and_said_to_be() {
        let dates = ["08/01/2025", "08/02/2025"].map(|text| Written::read(text).unwrap());
        let mut report = FileReport::default();
        let order = Order::of(dates.into_iter(), &mut report);
        assert_eq!(order.day(dates[1]).unwrap().to_string(), "2025-08-02");
        assert!(report.notes[0].contains("month/day/year"));
    }
}
