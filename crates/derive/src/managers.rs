//! Managers' spells, and their parts of the seasons that they shared.

use analysis::style_map::FEWEST_MATCHES;
use anyhow::Result;
use ingest::Dataset;
use model::{Record, Spell, Stint, TeamSeason};

use crate::{spaced, write};

fn with_stats(data: &Dataset) -> impl Iterator<Item = &TeamSeason> {
    data.team_seasons.iter().filter(|row| row.moments.matches > 0)
}

/// Those that reach a season with match stats, or come after them all.
pub fn spells(data: &Dataset) -> Result<String> {
    let first_day = |club: usize| {
        with_stats(data)
            .filter(|row| row.club == club)
            .map(|row| data.days[&(row.league, row.season)].start())
            .min()
    };
    let wanted = data
        .spells
        .iter()
        .filter(|spell| spell.is_own && first_day(spell.club).is_some_and(|day| day <= spell.days.end()));
    let rows = wanted.map(|Spell { club, manager, days, .. }| {
        let club = &data.clubs[*club];
        [
            club.country.clone(),
            club.name.clone(),
            manager.clone(),
            days.start().to_string(),
            days.end().to_string(),
        ]
    });
    write(["country", "club", "manager", "from", "to"], rows)
}

/// A season's parts, if its dates alone do not give them. None is given unless every part has five recorded
/// matches, also the part that no listed manager had: a smaller one would follow from the others, and
/// with it single matches. For the same reason a part has sums and no products.
fn parts<'a>(data: &'a Dataset, row: &TeamSeason) -> Vec<(&'a Spell, Stint)> {
    let (spells, matches) = (data.spells_at(row.club), data.matches_of(row.league, row.season));
    let part =
        |spell: Option<&Spell>| Stint::among(matches, row.club, |game| Spell::on(spells, game.day) == spell);
    let parts: Vec<_> = spells.iter().filter_map(|spell| Some((spell, part(Some(spell))?))).collect();
    let is_known =
        spells.iter().any(|spell| data.had_whole_season(spell, &data.days[&(row.league, row.season)]));
    let is_enough = |stint: &Stint| stint.recorded >= FEWEST_MATCHES;
    let may_ship =
        parts.iter().all(|(_, stint)| is_enough(stint)) && part(None).is_none_or(|rest| is_enough(&rest));
    if may_ship && !is_known { parts } else { Vec::new() }
}

pub fn stints(data: &Dataset) -> Result<String> {
    let rows = with_stats(data).flat_map(|row| parts(data, row)).map(|(spell, stint)| {
        let Record { won, drawn, lost, scored, conceded } = stint.record;
        [
            data.leagues[stint.league].code.clone(),
            stint.season.to_string(),
            data.clubs[spell.club].name.clone(),
            spell.days.start().to_string(),
            spell.days.end().to_string(),
            stint.before.to_string(),
            spaced(&[won, drawn, lost, scored, conceded]),
            stint.recorded.to_string(),
            spaced(&stint.sums),
        ]
    });
    write(["league", "season", "club", "from", "to", "before", "record", "recorded", "sums"], rows)
}
