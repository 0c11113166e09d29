use std::cmp::Ordering;

use crate::{COUNTED, Counts, Day, ExpectedGoals, Measure, PerMeasure, Season, measure::Source};

/// One match. Leagues and clubs are positions in the data set's lists; pairs are home, then away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub league: u32,
    pub season: Season,
    pub day: Day,
    pub clubs: [u32; 2],
    pub goals: [u8; 2],
    /// `None` unless all were soundly recorded.
    pub counts: Option<Counts>,
    /// Expected goals, in hundredths.
    pub xg: Option<[u16; 2]>,
    pub verdict: Verdict,
}

/// How a match counts in the table. Its stats count whatever this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    ByGoals,
    /// Given to side 0 (home) or 1 (away), whatever the goals.
    WonBy(u8),
    Expunged,
}

/// Each counted measure's place in [`Counts`], and whether it is the opponents'.
const TALLIES: PerMeasure<(usize, bool)> = {
    let (mut tallies, mut n) = ([(0, false); COUNTED], 0);
    while n < COUNTED {
        tallies[n] = match Measure::COUNTED[n].source() {
            Source::Own(tally) => (tally as usize, false),
            Source::Opponents(tally) => (tally as usize, true),
            _ => panic!("counts come first in the catalogue"),
        };
        n += 1;
    }
    tallies
};

impl Match {
    /// 0 if the club was at home, and 1 if it was away.
    pub fn side_of(&self, club: usize) -> Option<usize> {
        self.clubs.iter().position(|&playing| playing as usize == club)
    }

    /// The counted measures as side 0 (home) or 1 (away) saw them.
    #[inline]
    pub fn stats(&self, side: usize) -> Option<PerMeasure<u8>> {
        let counts = self.counts?;
        Some(std::array::from_fn(|n| {
            let (tally, is_opponents) = TALLIES[n];
            counts[tally][side ^ usize::from(is_opponents)]
        }))
    }
}

const PAIRS: usize = COUNTED * (COUNTED + 1) / 2;

/// Sums and sums of products of the counted measures: enough for their means and covariances.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moments {
    pub matches: u32,
    pub sums: PerMeasure<u32>,
    /// The lower triangle, row by row.
    pub products: [u32; PAIRS],
}

impl Default for Moments {
    fn default() -> Self {
        Self { matches: 0, sums: [0; COUNTED], products: [0; PAIRS] }
    }
}

impl Moments {
    #[inline]
    pub fn add(&mut self, stats: PerMeasure<u8>) {
        let stats = stats.map(u32::from);
        self.matches += 1;
        for i in 0..COUNTED {
            self.sums[i] += stats[i];
            for j in 0..=i {
                self.products[i * (i + 1) / 2 + j] += stats[i] * stats[j];
            }
        }
    }

    pub fn per_game(&self) -> PerMeasure<f64> {
        self.sums.map(|sum| f64::from(sum) / f64::from(self.matches))
    }

    /// Sample covariance between two stats from match to match.
    #[inline]
    pub fn covariance(&self, a: usize, b: usize) -> f64 {
        let (i, j, n) = (a.max(b), a.min(b), f64::from(self.matches));
        let product = f64::from(self.products[i * (i + 1) / 2 + j]);
        (product - f64::from(self.sums[i]) * f64::from(self.sums[j]) / n) / (n - 1.0)
    }
}

impl FromIterator<PerMeasure<u8>> for Moments {
    fn from_iter<I: IntoIterator<Item = PerMeasure<u8>>>(matches: I) -> Self {
        let mut moments = Self::default();
        matches.into_iter().for_each(|stats| moments.add(stats));
        moments
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub scored: u32,
    pub conceded: u32,
}

impl Record {
    pub fn add(&mut self, scored: u32, conceded: u32) {
        self.add_result(scored.cmp(&conceded), scored, conceded);
    }

    /// Adds a match as it counts for side 0 (home) or 1 (away).
    pub fn add_match(&mut self, game: &Match, side: usize) {
        let (scored, conceded) = (game.goals[side].into(), game.goals[1 - side].into());
        match game.verdict {
            Verdict::ByGoals => self.add(scored, conceded),
            Verdict::WonBy(winner) if usize::from(winner) == side => {
                self.add_result(Ordering::Greater, scored, conceded)
            }
            Verdict::WonBy(_) => self.add_result(Ordering::Less, scored, conceded),
            Verdict::Expunged => {}
        }
    }

    fn add_result(&mut self, result: Ordering, scored: u32, conceded: u32) {
        self.won += u32::from(result.is_gt());
        self.drawn += u32::from(result.is_eq());
        self.lost += u32::from(result.is_lt());
        self.scored += scored;
        self.conceded += conceded;
    }

    pub fn points(&self, for_a_win: u16) -> i64 {
        i64::from(for_a_win) * i64::from(self.won) + i64::from(self.drawn)
    }

    pub fn played(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// At three points for a win in every era, so that seasons compare.
    pub fn points_per_game(&self) -> f64 {
        f64::from(3 * self.won + self.drawn) / f64::from(self.played())
    }

    pub fn goal_difference(&self) -> i64 {
        i64::from(self.scored) - i64::from(self.conceded)
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), |sum, record| Self {
            won: sum.won + record.won,
            drawn: sum.drawn + record.drawn,
            lost: sum.lost + record.lost,
            scored: sum.scored + record.scored,
            conceded: sum.conceded + record.conceded,
        })
    }
}

/// What a table takes from a season's single matches. No match can be worked out from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    /// The club's group after a split, from 0 at the top.
    pub section: u32,
    /// Points that it won and that do not count, as when they are halved.
    pub set_aside: u32,
    /// Its place among the clubs level with it on points, from 1; 0 if there are none.
    pub tie_rank: u32,
}

/// All that is kept of one club's season in one league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamSeason {
    pub league: usize,
    pub season: Season,
    pub club: usize,
    pub record: Record,
    /// Only for a season that has no matches to work it out from.
    pub settled: Settled,
    pub moments: Moments,
    pub xg: Option<ExpectedGoals>,
}

/// The matches that the clubs of one league-season have played in all.
pub fn matches_in(clubs: &[TeamSeason]) -> usize {
    clubs.iter().map(|row| row.record.played() as usize).sum::<usize>() / 2
}
