//! Which season a day belongs to, told from all the matches of its league.

mod breaks;

use model::{Day, Season};

use crate::cell::date::days_between;

/// In days. No break between seasons is shorter.
const SHORTEST_BREAK: i32 = 21;
/// The last match of a resumed 2019/20. Scotland had begun 2020/21 six days before.
const RESUMED_UNTIL: Day = Day { year: 2020, month: 8, day: 7 };

#[derive(Clone, Copy)]
pub struct Fixture {
    pub day: Day,
    pub clubs: [u32; 2],
}

/// The season of each day on which a league played, in order.
pub struct Calendar(Vec<(Day, Season)>);

/// The first and last day of a season's matches.
#[derive(Clone, Copy)]
struct Span {
    first: Day,
    last: Day,
}

impl Span {
    /// With no break to part them, its seasons go by the year.
    fn is_endless(self) -> bool {
        days_between(self.first, self.last) > 400
    }

    /// Above zero where it suggests calendar years, and below for autumn to spring.
    fn vote(self) -> i32 {
        let Self { first, last } = self;
        let spans_new_year = first.year < last.year;
        let spans_july = match spans_new_year {
            true => first.month < 6 || self.is_endless(),
            false => first.month < 7 && last.month >= if first.year == 2020 { 9 } else { 7 },
        };
        // In 2020 many leagues played at the wrong time of year.
        let weight = if (first.year..=last.year).contains(&2020) { 1 } else { 2 };
        weight * if spans_july { 1 } else { -i32::from(spans_new_year) }
    }

    fn season(self, day: Day, by_calendar: bool) -> Season {
        let Self { first, last } = self;
        let starts_early = first.month == 6 && days_between(first, last) > 90;
        let is_resumed = first.year == 2020 && first.month == 7 && last <= RESUMED_UNTIL;
        match by_calendar {
            true if self.is_endless() => Season { start: day.year, calendar: true },
            true => Season { start: if first.month == 12 { last.year } else { first.year }, calendar: true },
            false if self.is_endless() => Season::starting(day.year - u16::from(day.month < 7)),
            false => {
                Season::starting(first.year - u16::from((first.month < 7 && !starts_early) || is_resumed))
            }
        }
    }
}

impl Calendar {
    /// For a league that may play at any time of year. `fixtures` are in order of date.
    pub fn of(fixtures: &[Fixture]) -> Self {
        let seasons: Vec<&[Fixture]> =
            breaks::seasons(fixtures).into_iter().map(|places| &fixtures[places]).collect();
        let span = |season: &[Fixture]| Span { first: season[0].day, last: season[season.len() - 1].day };
        let by_calendar = seasons.iter().map(|season| span(season).vote()).sum::<i32>() > 0;
        let mut days = Vec::new();
        for season in seasons {
            let rounds = season.chunk_by(|a, b| a.day == b.day);
            days.extend(rounds.map(|round| (round[0].day, span(season).season(round[0].day, by_calendar))));
        }
        Self(days)
    }

    /// The same where the clubs are not known.
    pub fn of_days(days: impl Iterator<Item = Day>) -> Self {
        let mut fixtures: Vec<Fixture> = days.map(|day| Fixture { day, clubs: [0, 0] }).collect();
        fixtures.sort_unstable_by_key(|fixture| fixture.day);
        fixtures.dedup_by_key(|fixture| fixture.day);
        Self::of(&fixtures)
    }

    /// For a league that is known to run from autumn to spring. `fixtures` are in order of date.
    pub fn in_winter(fixtures: &[Fixture]) -> Self {
        let mut days: Vec<Day> = fixtures.iter().map(|fixture| fixture.day).collect();
        days.dedup();
        let resumed = days.iter().any(|day| day.year == 2020 && matches!(day.month, 5..=7));
        let mut seasons = Vec::with_capacity(days.len());
        for run in days.chunk_by(|&a, &b| days_between(a, b) < SHORTEST_BREAK) {
            let last = run[run.len() - 1];
            let runs_late = run[0] < Day { month: 7, day: 1, ..last } && last.month < 9 && last.year != 2020;
            let is_late = |day: Day| match day.year {
                2020 => resumed && day <= RESUMED_UNTIL,
                year => runs_late && year == last.year,
            };
            let season = |day: Day| Season::starting(day.year - u16::from(day.month < 7 || is_late(day)));
            seasons.extend(run.iter().map(|&day| (day, season(day))));
        }
        Self(seasons)
    }

    /// `day` is one that the calendar was made from.
    pub fn season(&self, day: Day) -> Season {
        self.0[self.0.partition_point(|&(earlier, _)| earlier < day)].1
    }
}

#[cfg(test)]
mod tests {
    use jiff::{ToSpan, civil::date};
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn seasons(days: &[&str], calendar: fn(&[Fixture]) -> Calendar) -> Vec<String> {
        let fixtures: Vec<_> =
            days.iter().map(|text| Fixture { day: crate::day(text).unwrap(), clubs: [0, 0] }).collect();
        fixtures.iter().map(|fixture| calendar(&fixtures).season(fixture.day).to_string()).collect()
    }

    #[test]
    fn august_2020_belongs_to_whichever_season_the_league_was_playing() {
        let resumed = ["2020-07-20", "2020-08-07", "2020-09-12"];
        assert_eq!(seasons(&resumed, Calendar::in_winter), ["2019/20", "2019/20", "2020/21"]);
        for calendar in [Calendar::of, Calendar::in_winter] {
            assert_eq!(seasons(&["2020-03-08", "2020-08-01"], calendar), ["2019/20", "2020/21"]);
        }
    }

    #[test]
    fn a_league_that_plays_through_the_summer_keeps_calendar_years() {
        assert_eq!(seasons(&["2023-04-10", "2023-06-25", "2023-07-02"], Calendar::of), ["2023"; 3]);
        assert_eq!(seasons(&["2023-06-04", "2023-07-21"], Calendar::of), ["2022/23", "2023/24"]);
    }

    #[test]
    fn a_known_league_may_finish_in_july() {
        let days = ["2027-06-20", "2027-07-04", "2027-08-14"];
        assert_eq!(seasons(&days, Calendar::in_winter), ["2026/27", "2026/27", "2027/28"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// Six clubs play 30 weekly rounds, with a rest half way that may outlast the close season.
        #[test]
        fn each_season_is_found_whole(month in prop::sample::select(vec![2, 3, 4, 7, 8, 9]), rest in 0..14i64, years in 1..5u32) {
            let mut fixtures = Vec::new();
            for (year, round, pair) in (0..years).flat_map(|y| (0..30).flat_map(move |r| (0..3).map(move |p| (y, r, p)))) {
                let weeks = round + if round < 15 { 0 } else { rest };
                let day = date(2010 + year as i16, month, 10) + weeks.weeks();
                let day = Day { year: day.year() as u16, month: day.month() as u8, day: day.day() as u8 };
                fixtures.push((year, Fixture { day, clubs: [year + pair, year + 5 - pair] }));
            }
            let calendar = Calendar::of(&fixtures.iter().map(|&(_, fixture)| fixture).collect::<Vec<_>>());
            for (year, fixture) in fixtures {
                let expected = Season { start: 2010 + year as u16, calendar: month < 7 };
                prop_assert_eq!(calendar.season(fixture.day), expected);
            }
        }
    }
}
