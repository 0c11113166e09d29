use analysis::standings::{LeagueTable, tables};
use model::{Day, Match, Record, Rule, RuleKind, Season, Split, SplitGroup, TeamSeason, TieBreak, Verdict};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

const SEASON: Season = Season { start: 2025, calendar: false };

/// Every pair of `clubs` meets `times` times, at each ground in turn.
fn rounds(clubs: &[usize], times: usize, random: &mut impl Rng) -> Vec<Match> {
    let pairs =
        clubs.iter().enumerate().flat_map(|(n, &a)| clubs[..n].iter().map(move |&b| [a as u32, b as u32]));
    let game = |([a, b], time): ([u32; 2], usize)| Match {
        xg: None,
        league: 0,
        season: SEASON,
        day: Day { year: 2025, month: 9, day: 1 },
        clubs: if time.is_multiple_of(2) { [a, b] } else { [b, a] },
        goals: [random.gen_range(0..3), random.gen_range(0..3)],
        counts: None,
        verdict: Verdict::ByGoals,
    };
    let mut matches: Vec<Match> =
        pairs.flat_map(|pair| (0..times).map(move |time| (pair, time))).map(game).collect();
    matches.shuffle(random);
    matches
}

fn rows(clubs: usize, matches: &[Match]) -> Vec<TeamSeason> {
    let mut records = vec![Record::default(); clubs];
    for (game, side) in matches.iter().flat_map(|game| [(game, 0), (game, 1)]) {
        records[game.clubs[side] as usize].add_match(game, side);
    }
    let row = |(club, record)| TeamSeason {
        xg: None,
        league: 0,
        season: SEASON,
        club,
        record,
        settled: Default::default(),
        moments: Default::default(),
    };
    records.into_iter().enumerate().map(row).collect()
}

fn table(rows: &[TeamSeason], matches: &[Match], kinds: &[RuleKind]) -> LeagueTable {
    let rule = |kind: &RuleKind| Rule {
        league: 0,
        years: 0..=9999,
        kind: kind.clone(),
        club: None,
        opponent: None,
        source: String::new(),
    };
    tables(rows, &kinds.iter().map(rule).collect::<Vec<_>>(), |_| matches).remove(0)
}

fn order(table: &LeagueTable) -> Vec<usize> {
    table.standings.iter().map(|standing| standing.club).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_split_is_found_despite_postponed_matches(seed: u64, half in 3..8usize, meetings in 2..4usize, postponed in 0..12usize, is_described: bool) {
        let (mut random, clubs) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::from_iter(0..2 * half));
        let mut matches = rounds(&clubs, meetings, &mut random);
        // The halves are drawn before the postponed matches are played, so the full table need not show them.
        let late = matches.split_off(matches.len() - postponed);
        let at_the_split = order(&table(&rows(clubs.len(), &matches), &matches, &[]));
        let mut closing: Vec<Match> = at_the_split.chunks(half).flat_map(|group| rounds(group, 1, &mut random)).chain(late).collect();
        closing.shuffle(&mut random);
        matches.extend(closing);

        let groups = vec![SplitGroup { clubs: half, halved: false }; 2];
        let split = if is_described { Split::InGroups { after: (meetings * (2 * half - 1)) as u16, groups } } else { Split::InHalves };
        let found = table(&rows(clubs.len(), &matches), &matches, &[RuleKind::Split(Some(split))]);
        prop_assert!(order(&found)[..half].iter().all(|club| at_the_split[..half].contains(club)));
        prop_assert!(found.standings.chunks(half).all(|group| group.is_sorted_by_key(|standing| -standing.points)));
    }

    #[test]
    fn halved_points_are_rounded_up_and_the_rest_keep_their_places(seed: u64, group in 2..7usize) {
        let (mut random, clubs) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::from_iter(0..10));
        let regular = rounds(&clubs, 2, &mut random);
        let before = table(&rows(10, &regular), &regular, &[]);
        let play_offs = rounds(&order(&before)[..group], 2, &mut random);
        let matches = [regular, play_offs.clone()].concat();
        let split = Split::InGroups { after: 18, groups: vec![SplitGroup { clubs: group, halved: true }] };
        let after = table(&rows(10, &matches), &matches, &[RuleKind::Split(Some(split))]);
        for earlier in &before.standings[..group] {
            let won = rows(10, &play_offs)[earlier.club].record.points(3);
            prop_assert_eq!(after.standings[after.position(earlier.club).unwrap() - 1].points, (earlier.points + 1) / 2 + won);
        }
        prop_assert_eq!(&order(&after)[group..], &order(&before)[group..]);
    }

    #[test]
    fn what_a_table_settles_ranks_it_again_without_its_matches(seed: u64, steps in prop::collection::vec(prop::sample::select(TieBreak::NAMED.map(|named| named.1).to_vec()), 1..6)) {
        let matches = rounds(&Vec::from_iter(0..14), 2, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let (mut rows, rules) = (rows(14, &matches), [RuleKind::TieBreaks(steps)]);
        let from_matches = table(&rows, &matches, &rules);
        from_matches.standings.iter().for_each(|standing| rows[standing.club].settled = standing.settled);
        prop_assert_eq!(table(&rows, &[], &rules), from_matches);
    }
}
