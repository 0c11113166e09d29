//! Within one season: a club's matches and its form against time, or a brief for its next fixture.

mod brief;
mod halves;
mod matches;

use analysis::style_map::FEWEST_MATCHES;
use ingest::Dataset;
use matches::{LAST_FEW, Played};
use model::{
    Block, Choice, Field, FileWanted, Form, Input, Link, Page, Problem, Season, TeamSeason,
    settings::{ClubSettings, FormSettings},
    words,
};

use super::{search::search_box, seasons::ClubMaps};
use crate::{
    Request,
    lookup::{self, Asked},
    scope::Scope,
    this_season,
};

const MOST_UNFOLDED: usize = 10;

/// A club's seasons that have its matches or its stats, oldest first. Another club's own file has only a
/// match or two of it, and does not count.
fn seasons_of(data: &Dataset, club: usize) -> Vec<&TeamSeason> {
    let is_usable =
        |row: &&TeamSeason| row.moments.matches >= FEWEST_MATCHES || !Played::all(data, row).is_empty();
    let mut rows: Vec<_> =
        data.team_seasons.iter().filter(|row| row.club == club).filter(is_usable).collect();
    rows.sort_by_key(|row| row.season);
    rows
}

/// Asks for the matches that the built-in figures lack.
fn file_wanted(data: &Dataset, row: &TeamSeason, why: &str) -> Option<Block> {
    let league = &data.leagues[row.league].name;
    let is_latest = data.rows_of(row.league).last().is_some_and(|last| last.season == row.season);
    let next = Season { start: row.season.start + 1, ..row.season };
    let seasons =
        [Some(next).filter(|_| is_latest && !data.own.contains(&(row.league, row.season))), Some(row.season)];
    let wanted = FileWanted {
        summary: None,
        text: format!("The built-in figures are season totals. {why} the {league} match file."),
        downloads: seasons
            .into_iter()
            .flatten()
            .filter_map(|season| this_season::download(data, Scope::One(row.league), season))
            .collect(),
        form: None,
    };
    (!data.is_part).then(|| Block::FileWanted(Box::new(wanted)))
}

pub fn page(request: &Request, settings: &FormSettings) -> Result<Page, Problem> {
    let (data, address) = (request.data(), request.address);
    let find = |typed, setting| lookup::club(data, Scope::All, Asked::new(typed, setting, address));
    let club = find(&settings.of.club, ClubSettings::club())?
        .ok_or_else(|| Problem::invalid("Choose a club on the map first."))?;
    let opponent = find(&settings.opponent, FormSettings::opponent())?;
    let rows = seasons_of(data, club);
    let seasons: Vec<Season> = rows.iter().map(|row| row.season).collect();
    let latest_with_matches =
        rows.iter().rfind(|row| !Played::all(data, row).is_empty()).map(|row| row.season);
    let wanted = settings.season.or(latest_with_matches);
    let season = lookup::season(
        &seasons,
        &data.clubs[club].name,
        Asked::new(&wanted, FormSettings::season(), address),
    )?;
    let row = rows[seasons.partition_point(|&other| other <= season) - 1];

    let season_menu = Field::menu(
        FormSettings::season(),
        season.slug(),
        seasons.iter().rev().map(|&season| Choice::season(season)),
    );
    let rival =
        search_box(request, &address.without(FormSettings::date()), FormSettings::opponent(), opponent);
    let mut page = match opponent {
        Some(opponent) => brief::page(request, row, opponent)?,
        None => one_club(request, settings, row)?,
    };
    page.top.splice(..0, [Block::Form(Form::new(address, vec![season_menu])), rival.into()]);
    page.onward = Some(request.onward_with(&[club]));
    Ok(page)
}

fn one_club(request: &Request, settings: &FormSettings, row: &TeamSeason) -> Result<Page, Problem> {
    let (data, address, name) = (request.data(), request.address, request.season_name(row));
    let bad_date = |text| {
        Problem::invalid(format!("“{text}” is not a date. Write it like 2025-12-31."))
            .about(FormSettings::date().0)
    };
    let day =
        settings.date.as_ref().map(|text| ingest::day(text).ok_or_else(|| bad_date(text))).transpose()?;
    let (maps, played) = (ClubMaps::of(request, row.club, &settings.of.grouping)?, Played::all(data, row));
    let on_map = maps
        .seasons()
        .into_iter()
        .find(|season| (season.placed.row.league, season.placed.row.season) == (row.league, row.season));
    let lead = "Name an opponent for a brief on their fixture.";
    let mut page = Page {
        source: request.source(std::slice::from_ref(row)),
        method: on_map.map_or(String::new(), |season| season.fitted.method()),
        main_table: Some("rolling_scores"),
        ..Page::new(
            format!("{name} · {}", data.leagues[row.league].name),
            format!("{name}, match by match"),
            lead,
        )
    };
    let back = [
        on_map.map(|_| ("On the map", request.on_map(row))),
        Some(("Club page", request.club_page(row.club))),
    ];
    let back: Vec<Link> =
        back.into_iter().flatten().filter_map(|(text, to)| request.to_another_study(text, to)).collect();
    page.top.push(Block::Links(back));
    if played.is_empty() {
        page.top.extend(file_wanted(data, row, "Form needs"));
        return Ok(page);
    }
    let (latest, style) =
        (&played[played.len().saturating_sub(LAST_FEW)..], request.club_styles(&[row.club])[0]);
    page.headline = format!("{} {}", data.clubs[row.club].name, matches::form_in_words(latest));
    page.lead = format!(
        "Over {} to {}, they {}. {lead}",
        words::count(played.len(), "match"),
        latest[latest.len() - 1].game.day.in_words(),
        matches::record_in_words(&played)
    );
    let season = data.matches_of(row.league, row.season);
    page.blocks.extend(
        on_map.and_then(|on_map| matches::rolling(on_map, season, &played, &name, style)).map(Block::from),
    );
    page.blocks.extend(matches::shots(data, &played, &name, style).map(Block::from));
    let every_match =
        matches::table(data, &played, "matches", format!("{name}: every match, the latest first")).into();
    page.blocks.extend(match played.len() {
        ..=MOST_UNFOLDED => vec![every_match],
        all => vec![
            matches::table(
                data,
                &played[all - MOST_UNFOLDED..],
                "last_matches",
                format!("The last {MOST_UNFOLDED} matches"),
            )
            .into(),
            Block::Folded(format!("All {all} matches"), vec![every_match]),
        ],
    });
    if let Some(on_map) = on_map {
        let date = Field {
            input: Input::Date,
            ..Field::of(FormSettings::date(), day.map_or(String::new(), |day| day.to_string()))
        };
        let form = Block::Form(Form { anchor: "halves", ..Form::new(address, vec![date]) });
        page.top.push(if day.is_some() {
            form
        } else {
            Block::Folded("Split the season at a date".to_owned(), vec![form])
        });
        page.blocks.extend([
            Block::heading("halves", "The season in two parts"),
            halves::cards(on_map, season, day),
        ]);
    }
    Ok(page)
}
