use crate::{Atlas, Point, Position, words};

/// Where a dot stands for one feature, among those of its own league and season, or a player of his position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rank {
    /// How many have more of it, and how many have less.
    pub above: usize,
    pub below: usize,
    /// How many have a figure, the dot itself among them.
    pub of: usize,
    counted: bool,
    lowest_first: bool,
}

impl Atlas {
    /// The dots that one is ranked among, itself included. A player's are those in the position of `model`.
    fn peers_of<'a>(&'a self, point: &'a Point, model: &'a Point) -> impl Iterator<Item = &'a Point> {
        self.points.iter().filter(move |peer| match point.player {
            Some(_) => {
                (peer.position() == model.position() && !peer.provisional) || std::ptr::eq(*peer, point)
            }
            None => peer.pool == point.pool,
        })
    }

    /// The same in words: "in their league that season", "among midfielders with 900 minutes".
    pub fn peers_in_words(&self, point: &Point) -> String {
        match point.player {
            Some(_) => format!("among {}s {}", Position::noun(point.position()), self.peers),
            None => self.peers.clone(),
        }
    }

    /// What a dot's figure is set beside.
    pub fn average(&self, point: &Point, feature: usize) -> f32 {
        let counts = |peer: &&Point| !peer.provisional && !peer.blanks.contains(&(feature as u16));
        let values = self.peers_of(point, point).filter(counts).map(|peer| self.value(peer, feature));
        let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
        if point.player.is_some() { sum / count } else { self.pool(point).means[feature] }
    }

    /// `None` where the dot has no figure.
    pub fn rank(&self, point: &Point, feature: usize) -> Option<Rank> {
        self.rank_beside(point, point, feature)
    }

    /// The same for a dot that is set beside `model`. Two players are put on one scale: that of the model's position.
    pub fn rank_beside(&self, model: &Point, point: &Point, feature: usize) -> Option<Rank> {
        let has_figure = |point: &&Point| !point.blanks.contains(&(feature as u16));
        let (own, kind) = (Some(point).filter(has_figure)?.scores[feature], &self.features[feature]);
        let mut rank =
            Rank { above: 0, below: 0, of: 0, counted: kind.counted, lowest_first: kind.ranks_lowest_first };
        if let Some(era) = &point.era {
            let above = era.above[feature];
            return Some(Rank { above, below: era.of - 1 - above, of: era.of, ..rank });
        }
        for peer in self.peers_of(point, model).filter(has_figure) {
            rank.of += 1;
            rank.above += usize::from(peer.scores[feature] > own);
            rank.below += usize::from(peer.scores[feature] < own);
        }
        Some(rank)
    }
}

impl Rank {
    /// From 1. Dots that tie share the higher place.
    pub fn place(self) -> usize {
        1 + if self.lowest_first { self.below } else { self.above }
    }

    /// The length of its bar: 1 for the first, and one step for the last.
    pub fn share(self) -> f32 {
        (self.of + 1 - self.place()) as f32 / self.of as f32
    }

    /// The percentage of the others who have less of it. Someone with none is at 0, however many tie.
    pub fn percentile(self) -> usize {
        (100 * self.below).checked_div(self.of - 1).unwrap_or(50)
    }

    /// From the nearer end: "most", "joint 2nd fewest".
    pub fn in_words(self) -> String {
        let is_high = self.above <= self.below;
        let end =
            [["lowest", "highest"], ["fewest", "most"]][usize::from(self.counted)][usize::from(is_high)];
        let joint = if self.above + self.below + 1 < self.of { "joint " } else { "" };
        match self.above.min(self.below) {
            0 => format!("{joint}{end}"),
            ahead => format!("{joint}{} {end}", words::ordinal(ahead + 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Feature;

    #[test]
    fn a_rank_is_within_the_pool_shares_ties_and_skips_blanks() {
        let dot = |(pool, score)| Point { pool, scores: vec![score], ..Point::default() };
        let mut points = [(0, 2.0), (0, 1.0), (0, 1.0), (0, 0.0), (0, -1.0), (1, 9.0), (0, 0.0)].map(dot);
        points[6].blanks = vec![0];
        let faced = Feature { counted: true, ranks_lowest_first: true, ..Feature::default() };
        let atlas = Atlas { features: vec![faced], points: points.into(), ..Atlas::default() };
        let ranks: Vec<Rank> = atlas.points.iter().filter_map(|point| atlas.rank(point, 0)).collect();
        let read: Vec<_> = ranks.iter().map(|rank| (rank.place(), rank.of, rank.in_words())).collect();
        let joint = (3, 5, "joint 2nd most");
        let expected = [(5, 5, "most"), joint, joint, (2, 5, "2nd fewest"), (1, 5, "fewest"), (1, 1, "most")];
        assert_eq!(read, expected.map(|(place, of, words)| (place, of, words.to_owned())));
        assert_eq!([ranks[4].share(), ranks[0].share()], [1.0, 0.2]);
    }
}
