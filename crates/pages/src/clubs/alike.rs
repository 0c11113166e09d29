//! The clubs whose average style is nearest to one club's.

use analysis::style_map::{
    Placed, StyleMap,
    findings::{RECENT_SEASONS, RECENT_SEASONS_FOR_A_STYLE, SEASONS_FOR_A_STYLE},
};
use model::{
    Block, Cell, Field, Form, Problem, Season, Table,
    settings::{ClubPageSettings, Lookback, StrengthSettings},
    words,
};

use super::seasons::OnMap;
use crate::Request;

/// At home and abroad. `seasons` are the club's, oldest first.
pub fn section(
    request: &Request,
    settings: &ClubPageSettings,
    seasons: &[OnMap],
) -> Result<Vec<Block>, Problem> {
    let data = request.data();
    let everywhere = request.library.remember(&"ungrouped", || {
        let map = StyleMap::ungrouped(&data.team_seasons, &data.rules, seasons[0].fitted.map.lens.clone());
        let bytes = map.seasons.len() * size_of::<Placed>();
        Ok((map, bytes))
    })?;
    let own: Vec<_> = seasons.iter().map(|season| season.placed).collect();
    let latest = own.iter().rfind(|placed| !placed.provisional).unwrap_or(&own[own.len() - 1]);
    let (club, last) = (latest.row.club, latest.row.season);
    let first = Season { start: last.start + 1 - RECENT_SEASONS, ..last };
    let years = (settings.alike == Lookback::Recent).then_some(first.start..=last.start);
    let ignore_strength = settings.strength.ignore_strength;
    let (alike, country) =
        (everywhere.most_alike(&own, years.as_ref(), ignore_strength), &data.clubs[club].country);
    let table = |(id, title, at_home): (&str, String, bool)| {
        let others = alike
            .iter()
            .filter(|other| other.club != club && (data.clubs[other.club].country == *country) == at_home);
        let table = Table::of(others.take(5))
            .text("club", "Club", |other| {
                Cell::link(&data.clubs[other.club].name, request.club_page(other.club))
            })
            .count("seasons", "Seasons", |other| other.seasons)
            .number("distance", "Distance", 2, |other| other.distance)
            .text("league", "Latest in", |other| &data.leagues[other.league].name)
            .titled(id, title);
        (table.row_count() > 0).then(|| vec![table.into()])
    };
    let tables = [
        ("alike", format!("Most alike in {country}"), true),
        ("alike_abroad", "Most alike abroad".to_owned(), false),
    ];
    let (period, fewest) = match years {
        Some(_) => (format!("from {}", words::span([first, last])), RECENT_SEASONS_FOR_A_STYLE),
        None => ("over all seasons".to_owned(), SEASONS_FOR_A_STYLE),
    };
    let strength =
        if ignore_strength { "Dominance is taken out" } else { "Much of the distance is strength" };
    let text = format!(
        "By average style {period}, among clubs with {} or more full seasons. Each is measured against its own division. {strength}.",
        words::spelt(fewest)
    );
    let fields = vec![
        Field::of(ClubPageSettings::alike(), settings.alike),
        Field::of(StrengthSettings::ignore_strength(), ignore_strength),
    ];
    Ok(vec![
        Block::heading("alike", format!("Who plays like {}", data.clubs[club].name)),
        Block::Text(text),
        Block::Form(Form { anchor: "alike", ..Form::new(request.address, fields) }),
        Block::Cards(tables.into_iter().filter_map(table).collect()),
    ])
}
