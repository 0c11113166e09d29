use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

/// A season: `2025/26`, or `2025` in a league that plays within one calendar year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Season {
    pub start: u16,
    pub calendar: bool,
}

impl Season {
    pub const YEARS: RangeInclusive<u16> = 1850..=2200;

    pub fn starting(start: u16) -> Self {
        Self { start, calendar: false }
    }

    /// `25/26`, for labels on charts.
    pub fn short(self) -> String {
        if self.calendar { self.to_string() } else { self.to_string().split_off(2) }
    }

    pub fn slug(self) -> String {
        self.to_string().replace('/', "-")
    }

    /// Whether someone who typed `self` means `other`: `2025` finds 2025/26 too.
    pub fn names(self, other: Self) -> bool {
        self.start == other.start && (self.calendar || !other.calendar)
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.calendar {
            true => write!(f, "{}", self.start),
            false => write!(f, "{}/{:02}", self.start, (self.start + 1) % 100),
        }
    }
}

impl FromStr for Season {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Option<Vec<u16>> =
            text.split(['/', '-', '–', '_']).map(|part| part.trim().parse().ok()).collect();
        let in_century = |year: u16| if year < 70 { 2000 + year } else { 1900 + year };
        let spanning = |start: u16, end: u16| {
            (end == start.wrapping_add(1) || end == start.wrapping_add(1) % 100)
                .then_some(Self::starting(start))
        };
        match numbers.as_deref() {
            Some(&[start, end]) => spanning(if start < 100 { in_century(start) } else { start }, end),
            Some(&[start]) if Self::YEARS.contains(&start) => Some(Self { start, calendar: true }),
            Some(&[code]) if text.trim().len() == 4 => spanning(in_century(code / 100), code % 100),
            _ => None,
        }
        .filter(|season| Self::YEARS.contains(&season.start))
        .ok_or_else(|| format!("“{text}” is not a season. Write it like 2025/26."))
    }
}

/// A date. It orders by time and prints as `2025-08-02`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Day {
    /// The end of a spell that has not ended.
    pub const LAST: Self = Self { year: 9999, month: 12, day: 31 };

    pub fn month_name(self) -> &'static str {
        const MONTHS: [&str; 12] = [
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December",
        ];
        MONTHS[usize::from(self.month) - 1]
    }

    /// "2 August 2025".
    pub fn in_words(self) -> String {
        format!("{} {} {}", self.day, self.month_name(), self.year)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_ways_people_write_a_season() {
        for text in ["2025/26", "2025-26", "2025/2026", "25/26", "2526", " 2025 / 26 "] {
            assert_eq!(text.parse(), Ok(Season::starting(2025)), "{text}");
        }
        assert_eq!("99/00".parse::<Season>().unwrap().to_string(), "1999/00");
        assert_eq!("2012".parse(), Ok(Season { start: 2012, calendar: true }));
        for text in ["", "2025/27", "soon", "65535/0", "7"] {
            assert!(text.parse::<Season>().is_err(), "{text}");
        }
    }
}
