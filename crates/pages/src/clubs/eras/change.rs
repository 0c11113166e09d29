//! What changed from one era to another, in no more than the figures can bear.

use std::collections::BTreeSet;

use analysis::style_map::gap::{Gap, JointTest};
use model::{Measure, words};

use crate::{
    Request,
    clubs::{
        over_time::{reading, recount_in_words},
        seasons::Chosen,
    },
};

/// A sentence for each change in the source's counting of `measures` that has some of these matches on each side.
pub fn recount_warnings(request: &Request, sides: &[&Chosen], measures: &[Measure]) -> Vec<String> {
    let parts = || sides.iter().flat_map(|side| &side.era.parts);
    let mut recounts = Vec::new();
    for recount in parts().flat_map(|part| part.map.recounts()) {
        let in_league = || parts().filter(|part| part.stint.league == recount.league);
        let is_crossed = [true, false]
            .iter()
            .all(|&is_before| in_league().any(|part| (part.stint.season < recount.from) == is_before));
        if is_crossed
            && measures.iter().any(|&measure| recount.affects(measure))
            && !recounts.contains(&recount)
        {
            recounts.push(recount);
        }
    }
    recounts.iter().map(|recount| recount_in_words(request, recount)).collect()
}

/// The stats whose scores differ beyond luck. It takes thousands of random draws.
pub fn real_differences(from: &Chosen, to: &Chosen) -> Vec<Measure> {
    JointTest::new(Measure::STYLE).differences(&Gap::between(&from.era.measured(), &to.era.measured()))
}

pub struct Change<'a> {
    request: &'a Request<'a>,
    from: &'a Chosen<'a>,
    to: &'a Chosen<'a>,
    real: &'a [Measure],
}

/// The matches that an era's figure for a measure is from.
pub fn matches_behind(chosen: &Chosen, measure: Measure) -> usize {
    let total = &chosen.era.total;
    (if Measure::EXPECTED.contains(&measure) { total.xg.map_or(0, |xg| xg.matches) } else { total.recorded })
        as usize
}

/// "8.9 shots faced a game", "dominance +1.58".
pub fn amount(chosen: &Chosen, measure: Measure) -> String {
    let figure = reading(measure, chosen.era.figure(measure));
    if measure.has_figure_per_game() {
        format!("{figure} {} a game", measure.name())
    } else {
        format!("{} {figure}", measure.name())
    }
}

impl<'a> Change<'a> {
    pub fn new(request: &'a Request, from: &'a Chosen, to: &'a Chosen, real: &'a [Measure]) -> Self {
        Self { request, from, to, real }
    }

    /// Against the league of the time. NaN for points and expected goals.
    fn in_scores(&self, measure: Measure) -> f64 {
        measure.score(&self.to.era.scores()) - measure.score(&self.from.era.scores())
    }

    fn is_recounted(&self, measure: Measure) -> bool {
        !recount_warnings(self.request, &[self.from, self.to], &[measure]).is_empty()
    }

    /// The figure that a headline gives: a share of the league's average where the counting changed.
    fn figure(&self, chosen: &Chosen, measure: Measure) -> (f64, String) {
        let value = chosen.era.figure(measure);
        match self.is_recounted(measure) {
            true => {
                (value / chosen.era.average(measure), words::percent(value / chosen.era.average(measure)))
            }
            false => (value, reading(measure, value)),
        }
    }

    /// Whether those figures, as they are written, move as the scores do.
    fn shows_in_figures(&self, measure: Measure) -> bool {
        let [(before, old), (after, new)] = [self.from, self.to].map(|chosen| self.figure(chosen, measure));
        old != new && (after - before) * self.in_scores(measure) > 0.0
    }

    /// The stats that changed beyond luck, and plainly.
    pub fn clear(&self) -> impl Iterator<Item = Measure> {
        self.real.iter().copied().filter(|&measure| self.shows_in_figures(measure))
    }

    /// Of those of `measures` that both eras have, the one that changed most.
    pub fn greatest(&self, measures: impl DoubleEndedIterator<Item = Measure>) -> Option<Measure> {
        let is_comparable = |&measure: &Measure| {
            let [old, new] = [self.from, self.to].map(|chosen| chosen.era.total.xg.map(|xg| xg.model));
            (old == new || !Measure::EXPECTED.contains(&measure))
                && !(self.from.era.figure(measure) + self.to.era.figure(measure)).is_nan()
        };
        let size = |measure: &Measure| {
            (self.shows_in_figures(*measure), (1e6 * self.in_scores(*measure).abs()) as u64)
        };
        measures.rev().filter(is_comparable).max_by_key(size)
    }

    /// "8.9 shots faced a game, against 11.2 under Rodgers".
    pub fn headline(&self, measure: Measure) -> String {
        let ([(_, old), (_, new)], phrase) =
            ([self.from, self.to].map(|chosen| self.figure(chosen, measure)), &self.from.period.phrase);
        let amount = match self.is_recounted(measure) {
            true => format!("{} at {new} of the league’s average", measure.name()),
            false => amount(self.to, measure),
        };
        if old == new {
            format!("{amount}, the same as {phrase}")
        } else {
            format!("{amount}, against {old} {phrase}")
        }
    }

    fn verdict(&self, measure: Measure) -> String {
        let is_real = match measure.weights() {
            None => return format!("Luck is not tested for {}.", measure.name()),
            Some(_) if Measure::STYLE.contains(&measure) => self.real.contains(&measure),
            Some(_) => Gap::between(&self.from.era.measured(), &self.to.era.measured())
                .in_measure(measure)
                .is_beyond_luck(),
        };
        let verdict = match is_real {
            false => "luck could explain any gap".to_owned(),
            true if self.shows_in_figures(measure) => "that gap is beyond luck".to_owned(),
            true => format!(
                "though, the figure is {}, and beyond luck",
                words::comparative(false, self.in_scores(measure) > 0.0)
            ),
        };
        format!("Against the league of the time, {verdict}.")
    }

    /// How far to trust the headline about `measure`, and what else changed.
    pub fn lead(&self, measure: Measure) -> String {
        let moved = |is_up: bool| {
            let others =
                self.clear().filter(|&other| other != measure && (self.in_scores(other) > 0.0) == is_up);
            let names: Vec<&str> = others.map(Measure::name).collect();
            (!names.is_empty())
                .then(|| format!("{} {}", words::comparative(true, is_up), words::list(&names, "and")))
        };
        let others: Vec<String> = [false, true].into_iter().filter_map(moved).collect();
        let parts = [self.from, self.to].into_iter().flat_map(|chosen| &chosen.era.parts);
        let counted = parts.filter(|part| !part.pool().figure(&part.stint, measure).is_nan());
        let is_one_division = counted.map(|part| part.stint.league).collect::<BTreeSet<_>>().len() == 1;
        let [before, after] = [self.from, self.to].map(|chosen| matches_behind(chosen, measure));
        let sentences = [
            Some(format!(
                "From {}, against {}{}.",
                words::count(after, "match"),
                words::thousands(before),
                if is_one_division { "" } else { ", and not all in one division" }
            )),
            Some(self.verdict(measure)),
            (!others.is_empty()).then(|| format!("Beyond luck in other stats: {}.", others.join("; "))),
            Some("None of this shows cause.".to_owned()),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
