//! Parts of one club's season, which need its matches.

use model::{Day, Match, Moments, PerMeasure};

use super::{FEWEST_MATCHES, Pool, uncertainty::Measured};

/// Matches in each step of the form trail.
pub const WINDOW: usize = 10;

/// Other clubs' matches that it takes to say what playing at home is usually worth.
const FEWEST_FOR_HOME_ADVANTAGE: u32 = 20;

/// The home and the away sides of a season's matches, leaving out `club`'s own.
pub fn others_home_and_away(season: &[Match], club: usize, pool: &Pool) -> Option<[Measured; 2]> {
    let others = || season.iter().filter(|game| !game.clubs.contains(&(club as u32)));
    let sides: [Moments; 2] = [0, 1].map(|side| others().filter_map(|game| game.stats(side)).collect());
    (sides[0].matches >= FEWEST_FOR_HOME_ADVANTAGE).then(|| sides.map(|side| Measured::new(&side, pool)))
}

pub struct Recorded {
    pub day: Day,
    pub at_home: bool,
    stats: PerMeasure<u8>,
}

/// One club's recorded matches, in order of date.
pub struct Form<'a> {
    pool: &'a Pool,
    pub matches: Vec<Recorded>,
}

impl<'a> Form<'a> {
    pub fn new(season: &[Match], club: usize, pool: &'a Pool) -> Self {
        let own_side = |game: &Match| {
            let side = game.side_of(club)?;
            Some(Recorded { day: game.day, at_home: side == 0, stats: game.stats(side)? })
        };
        Self { pool, matches: season.iter().filter_map(own_side).collect() }
    }

    /// Where the matches that `keep` chooses, by place in the season, put the club. `None` if too few.
    pub fn part(&self, keep: impl Fn(usize) -> bool) -> Option<Measured> {
        let moments: Moments =
            (0..self.matches.len()).filter(|&n| keep(n)).map(|n| self.matches[n].stats).collect();
        (moments.matches >= FEWEST_MATCHES).then(|| Measured::new(&moments, self.pool))
    }

    pub fn home_and_away(&self) -> Option<[Measured; 2]> {
        self.split(|n| self.matches[n].at_home)
    }

    /// Before `day`, and from it on.
    pub fn around(&self, day: Day) -> Option<[Measured; 2]> {
        self.split(|n| self.matches[n].day < day)
    }

    pub fn split(&self, first: impl Fn(usize) -> bool) -> Option<[Measured; 2]> {
        Some([self.part(&first)?, self.part(|n| !first(n))?])
    }

    /// Each run of [`WINDOW`] matches, with the day of its last.
    pub fn rolling(&self) -> Vec<(Day, Measured)> {
        let run =
            |end: usize| Some((self.matches[end - 1].day, self.part(|n| (end - WINDOW..end).contains(&n))?));
        (WINDOW..=self.matches.len()).filter_map(run).collect()
    }
}
