//! Every claim about luck, tried on halves of real seasons, where nothing but luck is at work.

use std::sync::LazyLock;

use analysis::{
    engine::{
        estimate::Estimate,
        stats::{least, mean, weighted_mean},
    },
    levels::{LUCK_LEVEL, MOVE_LEVEL, TIE_LEVEL},
    neighbours::{Metric, nearest, tied_with_first},
    style_map::{
        Lens, Placed, Pool, StyleMap,
        era::{Era, Part},
        findings::StuckIn,
        form::{Form, others_home_and_away},
        gap::{Gap, JointTest},
        place,
        strength::Slopes,
        uncertainty::Measured,
    },
};
use ingest::Dataset;
use model::settings::{NeighbourSettings, StrengthSettings};
use model::{Atlas, Feature, Measure, Point, Record, Stint, Strength, Uncertainty};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

const AXES: [Measure; 2] = Measure::USUAL_AXES;

struct FullSeasons {
    data: Dataset,
    pools: Vec<Pool>,
    seasons: Vec<Placed>,
}

fn full_seasons() -> Option<&'static FullSeasons> {
    static SEASONS: LazyLock<Option<FullSeasons>> = LazyLock::new(|| {
        let sources = ingest::gather(&[crate::source("matches")?.into()], &Default::default()).unwrap();
        let data = ingest::load(&sources, Default::default()).unwrap();
        let (pools, mut seasons) = place(&data.team_seasons, &data.rules);
        seasons.retain(|placed| !placed.provisional);
        Some(FullSeasons { data, pools, seasons })
    });
    SEASONS.as_ref()
}

impl FullSeasons {
    fn matches(&self, placed: &Placed) -> &[model::Match] {
        self.data.matches_of(placed.row.league, placed.row.season)
    }

    fn form(&self, placed: &Placed) -> Form<'_> {
        Form::new(self.matches(placed), placed.row.club, &self.pools[placed.pool])
    }

    fn leagues(&self) -> impl Iterator<Item = &[Placed]> {
        self.seasons.chunk_by(|a, b| a.row.league == b.row.league)
    }

    /// Each half takes every other home match and every other away match, in a random order.
    fn halves(&self, placed: &Placed, random: &mut Xoshiro256PlusPlus) -> [Measured; 2] {
        let form = self.form(placed);
        let mut order: Vec<usize> = (0..form.matches.len()).collect();
        order.shuffle(random);
        let (home, away): (Vec<usize>, Vec<usize>) = order.iter().partition(|&&n| form.matches[n].at_home);
        let first: Vec<usize> = home.into_iter().step_by(2).chain(away.into_iter().step_by(2)).collect();
        form.split(|n| first.contains(&n)).unwrap()
    }

    /// The share of `rounds` random halvings of every season for which `alarm` goes off.
    fn rate(&self, rounds: usize, alarm: impl Fn(&Gap) -> bool) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        mean((0..rounds).flat_map(|_| &self.seasons).map(|placed| {
            let [a, b] = self.halves(placed, &mut random);
            f64::from(alarm(&Gap::between(&a, &b)))
        }))
    }
}

#[track_caller]
fn assert_within_a_third(claim: &str, false_alarms: f64, level: f64) {
    let stated = 1.0 - level;
    println!("{claim}: {:.2}% false alarms, for a stated {:.0}%", 100.0 * false_alarms, 100.0 * stated);
    assert!((false_alarms - stated).abs() <= stated / 3.0, "{claim}: {false_alarms} is far from {stated}");
}

/// A region from one half, widened for the noise of a second sample, should hold the other half's place.
#[test]
fn regions_cover_about_eighty_percent_in_each_league() {
    [AXES, [Measure::Openness, Measure::Physical]].into_iter().for_each(assert_regions_cover);
}

fn assert_regions_cover(axes: [Measure; 2]) {
    let Some(all) = full_seasons() else { return };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for league in all.leagues() {
        let coverage = mean((0..20).flat_map(|_| league).map(|placed| {
            let [odd, even] = all.halves(placed, &mut random);
            let (region, [x, y]) =
                (odd.region(axes), axes.map(|axis| axis.score(&even.scores) - axis.score(&odd.scores)));
            let across = x / f64::from(region.xx);
            let up = (y - f64::from(region.yx) * across) / f64::from(region.yy);
            f64::from(across * across + up * up <= 1.0 + f64::from(odd.matches) / f64::from(even.matches))
        }));
        let code = &all.data.leagues[league[0].row.league].code;
        println!("{code}: regions on {axes:?} cover {:.1}%", 100.0 * coverage);
        assert!((0.75..=0.85).contains(&coverage), "{code}: {coverage}");
    }
}

#[test]
fn compare_seldom_finds_that_a_club_differs_from_itself() {
    let Some(all) = full_seasons() else { return };
    let test = JointTest::new(Measure::STYLE);
    assert_within_a_third("Compare", all.rate(2, |gap| !test.differences(gap).is_empty()), LUCK_LEVEL);
}

#[test]
fn splits_moves_and_leads_raise_false_alarms_as_often_as_stated() {
    let Some(all) = full_seasons() else { return };
    assert_within_a_third(
        "Before and after",
        all.rate(5, |gap| gap.is_beyond_luck(AXES, LUCK_LEVEL)),
        LUCK_LEVEL,
    );
    assert_within_a_third("Movers", all.rate(30, |gap| gap.is_beyond_luck(AXES, MOVE_LEVEL)), MOVE_LEVEL);
    for axis in [Measure::Dominance, Measure::Physical, Measure::Openness] {
        assert_within_a_third(
            &format!("A lead in {}", axis.name()),
            all.rate(5, |gap| gap.in_measure(axis).is_beyond_luck()),
            LUCK_LEVEL,
        );
    }
}

/// Here the halves are the home and the away matches, so any real differences between clubs count as alarms too.
#[test]
fn few_clubs_have_an_unusual_gap_between_home_and_away() {
    let Some(all) = full_seasons() else { return };
    let unusual = all.seasons.iter().map(|placed| {
        let [home, away] = all.form(placed).home_and_away().unwrap();
        let others =
            others_home_and_away(all.matches(placed), placed.row.club, &all.pools[placed.pool]).unwrap();
        f64::from(
            Gap::between(&home, &away)
                .beyond(&Gap::between(&others[0], &others[1]))
                .is_beyond_luck(AXES, LUCK_LEVEL),
        )
    });
    assert_within_a_third("Home against away", mean(unusual), LUCK_LEVEL);
}

/// Two eras share some seasons of one club, each with a random part of every season's matches.
#[test]
fn the_margins_of_eras_cover_as_they_claim() {
    let Some(all) = full_seasons() else { return };
    let map = StyleMap::ungrouped(&all.data.team_seasons, &all.data.rules, Lens::new(Measure::STYLE, AXES));
    let (test, mut random) = (JointTest::new(Measure::STYLE), Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut outside, mut differing) = (Vec::new(), Vec::new());
    let clubs = map.by_club(1);
    for seasons in [1, 2, 3, 6]
        .into_iter()
        .flat_map(|length| clubs.iter().flat_map(move |club| club.1.chunks_exact(length)))
    {
        let mut parts = [Vec::new(), Vec::new()];
        for &season in seasons {
            let (matches, club) = (all.matches(season), season.row.club);
            let mut days: Vec<_> = all.form(season).matches.iter().map(|game| game.day).collect();
            days.shuffle(&mut random);
            days.truncate(random.gen_range(5..=days.len() - 5));
            for (parts, is_first) in parts.iter_mut().zip([true, false]) {
                let stint = Stint::among(matches, club, |game| days.contains(&game.day) == is_first).unwrap();
                parts.push(Part { map: &map, season, stint });
            }
        }
        // The parts differ in size, so each era is set against the same seasons in the same proportions.
        let [first, second] = parts.map(|parts| Era::new(parts).unwrap());
        let [a, b] = [&first, &second].map(Era::measured);
        let drift = |era: &Era, axis: Measure| {
            weighted_mean(era.parts.iter().map(|part| (part.stint.recorded.into(), part.season.score(axis))))
        };
        for axis in [Measure::Dominance, Measure::Physical, Measure::Openness] {
            let gap = (axis.score(&a.scores) - drift(&first, axis))
                - (axis.score(&b.scores) - drift(&second, axis));
            outside.push(f64::from(gap.abs() > a.margin(axis).hypot(b.margin(axis))));
        }
        differing.extend(
            (seasons.len() == 1).then(|| f64::from(!test.differences(&Gap::between(&a, &b)).is_empty())),
        );
    }
    assert_within_a_third("An era's margin", mean(outside), LUCK_LEVEL);
    assert_within_a_third("Two managers in one season", mean(differing), LUCK_LEVEL);
}

/// Two halves of one season are equally far from a half of the season that is most like it.
#[test]
fn equal_neighbours_are_called_tied_four_times_in_five() {
    [false, true].into_iter().for_each(assert_ties_are_called);
}

fn assert_ties_are_called(ignore_strength: bool) {
    let Some(all) = full_seasons() else { return };
    let point = |half: Measured| Point {
        at: (Measure::Dominance.score(&half.scores) as f32, 0.0),
        scores: Measure::STYLE.iter().map(|measure| measure.score(&half.scores) as f32).collect(),
        uncertainty: Some(Uncertainty { noise: half.noise(Measure::STYLE) as f32, ..Uncertainty::default() }),
        ..Point::default()
    };
    let pool = model::Pool {
        league: String::new(),
        league_name: String::new(),
        season: None,
        means: vec![],
        deviations: vec![],
    };
    let features = vec![
        Feature { name: String::new(), counted: true, weight: 1.0, ..Feature::default() };
        Measure::STYLE.len()
    ];
    let lens = Lens::new(Measure::STYLE, Measure::USUAL_AXES);
    let slopes = Slopes::learn(all.seasons.iter().map(|placed| placed.scores));
    let measured =
        all.seasons.iter().map(|placed| Measured::new(&placed.row.moments, &all.pools[placed.pool]));
    let noise_left = slopes.noise_left(&lens, measured) as f32;
    let strength = Some(Strength { slopes: slopes.0.map(|slope| slope as f32).into(), noise_left });
    let filter = NeighbourSettings { strength: StrengthSettings { ignore_strength }, ..Default::default() };
    let compared =
        |placed: &Placed| if ignore_strength { slopes.take_out(&placed.scores) } else { placed.scores };
    let mut atlas = Atlas { strength, features, pools: vec![pool], ..Atlas::default() };
    let (mut told_apart, mut random) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    for league in all.leagues() {
        for placed in league {
            let distance = |other: &Placed| {
                if other.row == placed.row {
                    f64::MAX
                } else {
                    lens.distance(&compared(placed), &compared(other))
                }
            };
            let ([chosen, _], [a, b]) = (
                all.halves(&league[least(league.iter().map(distance))], &mut random),
                all.halves(placed, &mut random),
            );
            atlas.points = [chosen, a, b].map(point).into();
            told_apart.push(f64::from(
                tied_with_first(Metric::new(&atlas, &filter), 0, &nearest(&atlas, 0, &filter, 2)) == 1,
            ));
        }
    }
    assert_within_a_third(
        if ignore_strength { "Ties, strength aside" } else { "Ties" },
        mean(told_apart),
        TIE_LEVEL,
    );
}

/// Style comes from one half of each season and points from the other. Turning a random half of the
/// clubs' scores upside down removes any real link, and keeps each club's seasons as alike as they are.
#[test]
fn findings_seldom_see_a_link_with_points_where_there_is_none() {
    let Some(all) = full_seasons() else { return };
    let from_halves = |placed: &Placed| {
        let club = placed.row.club as u32;
        let own = all
            .matches(placed)
            .iter()
            .filter_map(|game| Some((game, game.clubs.iter().position(|&side| side == club)?)));
        let (mut half, mut record, mut moments) =
            (placed.clone(), Record::default(), model::Moments::default());
        let mut turns = [0, 0];
        for (game, side) in own {
            turns[side] += 1;
            match game.stats(side).filter(|_| turns[side] % 2 == 0) {
                Some(stats) => moments.add(stats),
                None => record.add(game.goals[side].into(), game.goals[1 - side].into()),
            }
        }
        (half.scores, half.row.record) = (all.pools[placed.pool].scores(&moments), record);
        half
    };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut findings = |stats: std::ops::Range<usize>| {
        let mut found = Vec::new();
        for league in all.leagues() {
            let halves: Vec<Placed> = league.iter().map(from_halves).collect();
            for _ in 0..300 {
                let turned: Vec<bool> = all.data.clubs.iter().map(|_| random.r#gen()).collect();
                let mut seasons = halves.clone();
                for placed in seasons.iter_mut().filter(|placed| turned[placed.row.club]) {
                    placed.scores[stats.clone()].iter_mut().for_each(|score| *score = -*score);
                }
                found.push(StuckIn::of(seasons.iter()));
            }
        }
        found
    };
    let check = |claim: &str, found: &[StuckIn], estimate: fn(&StuckIn) -> Option<Estimate>| {
        let alarms = found.iter().filter_map(estimate).map(|estimate| f64::from(estimate.is_beyond_luck()));
        assert_within_a_third(claim, mean(alarms), LUCK_LEVEL);
    };
    let (physical, dominance) = (findings(6..8), findings(0..6));
    check("Physical play and points", &physical, |found| found.overall);
    check("The same among outshot sides", &physical, |found| found.among_outshot);
    check("The same with dominance fixed", &physical, |found| found.dominance_fixed);
    check("Clean less physical", &physical, |found| found.clean_less_physical);
    check("Dominance and points", &dominance, |found| found.dominance_and_points);
}
