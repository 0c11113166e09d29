//! Points against play: whose points flatter them, and what such sides did next.

mod next;
mod promoted;
mod season;

use std::collections::HashMap;

use analysis::style_map::Placed;
use model::{
    Block, Choice, Fact, Field, Figure, Form, Measure, Page, Problem, Season, Table,
    settings::{LitSettings, ResultsSettings},
    words,
};

use crate::{
    Request,
    fitted::Fitted,
    lookup::{self, Asked},
    scope::Scope,
};

const LISTED: usize = 10;

/// "17 more points", "1 fewer point".
fn gap_in_words(placed: &Placed) -> String {
    let points = placed.points_over_play.abs().round() as usize;
    let noun = if points == 1 { "point" } else { "points" };
    format!("{points} {} {noun}", words::comparative(true, placed.points_over_play > 0.0))
}

pub fn page(request: &Request, settings: &ResultsSettings) -> Result<Page, Problem> {
    let (data, address, fitted) = (request.data(), request.address, &Fitted::asked(request, &settings.map)?);
    let mut years: Vec<Season> = fitted.map.pools.iter().map(|pool| pool.season).collect();
    years.sort();
    years.dedup_by_key(|season| season.start);
    let whose = format!("The clubs of {}", fitted.spec.scope.name(data));
    let year =
        lookup::season(&years, &whose, Asked::new(&settings.season, ResultsSettings::season(), address))?;
    let mut sides: Vec<&Placed> =
        fitted.map.seasons.iter().filter(|placed| placed.row.season.start == year.start).collect();
    sides.sort_by(|a, b| b.points_over_play.total_cmp(&a.points_over_play));
    settings.lit.checked()?;
    let lit = lookup::clubs(data, Scope::All, LitSettings::club(), address)?;

    let (first, last) = (sides[0], sides[sides.len() - 1]);
    let name = |placed: &Placed| fitted.club_name(placed.row.club);
    let headline = match first.points_over_play {
        0.5.. if first.provisional => {
            let matches = words::count(first.row.record.played() as usize, "match");
            format!(
                "In {matches}, {} took {} than their play usually brings",
                name(first),
                gap_in_words(first)
            )
        }
        0.5.. => format!("{} took {} than their play usually brings", name(first), gap_in_words(first)),
        _ => "Every side took about the points that its play usually brings".to_owned(),
    };
    let below = (last.points_over_play <= -0.5)
        .then(|| format!("{} took {} than their own play usually brings. ", name(last), gap_in_words(last)));
    let lead = format!(
        "{}Play here is dominance: shots and corners won less those conceded. The gap holds luck, and also finishing and goalkeeping.{}",
        below.unwrap_or_default(),
        if first.provisional { " These are from only a part of a season." } else { "" }
    );
    let mut page = fitted.page(headline, lead);
    page.kicker = format!("{}, {year}", fitted.spec.scope.name(data));
    page.method = "Points over play are a season’s points above its league’s least-squares line through dominance, at three \
                   points for a win and before deductions. The line passes through that season’s average."
        .to_owned();
    let league = Form::new(&address.without(ResultsSettings::season()), vec![fitted.fields().swap_remove(0)]);
    let seasons = Field::menu(
        ResultsSettings::season(),
        year.slug(),
        years.iter().rev().map(|&season| Choice::season(season)),
    );
    page.top.splice(..0, [league, Form::new(address, vec![seasons])].map(Block::Form));
    let scatter =
        Figure { export_title: Some(page.headline.clone()), ..season::scatter(fitted, &sides, &lit) };
    page.blocks =
        vec![Block::Cards(vec![vec![scatter.into()], vec![season::ranking(fitted, &sides, &lit).into()]])];
    page.blocks.extend([next::section(fitted), furthest(fitted), promoted::section(fitted)].concat());
    page.facts = vec![
        ("league", Fact::Text(fitted.spec.scope.code(data).to_owned())),
        ("season", Fact::Text(year.to_string())),
    ];
    Ok(page)
}

/// The full seasons furthest above and below the line, with the change in the season after.
fn furthest(fitted: &Fitted) -> Vec<Block> {
    let key = |placed: &Placed| (placed.pool, placed.row.club);
    let next: HashMap<_, _> =
        fitted.map.back_to_back().into_iter().map(|[season, next]| (key(season), next)).collect();
    let change = |placed: &Placed| {
        let per_game = next.get(&key(placed))?.points_per_game() - placed.points_per_game();
        Some(per_game * f64::from(placed.row.record.played()))
    };
    let table = |(id, title, is_above): (&str, &str, bool)| {
        let ranking = fitted.map.ranking(Measure::PointsOverPlay, is_above).into_iter();
        let table =
            Table::of(ranking.filter(|placed| (placed.points_over_play > 0.0) == is_above).take(LISTED))
                .text("season", "Season", |placed| fitted.season_cell(placed))
                .count("points", "Points", |placed| placed.row.record.points(3))
                .signed(Measure::PointsOverPlay.key(), "Over play", 0, |placed| placed.points_over_play)
                .signed("next_change", "Next season", 0, change)
                .titled(id, title);
        (table.row_count() > 0).then(|| vec![table.into()])
    };
    let cards: Vec<_> = [("above", "Furthest above", true), ("below", "Furthest below", false)]
        .into_iter()
        .filter_map(table)
        .collect();
    let note = "“Next season” is the change in points over as many matches. It is blank where the club left the division, or has no full season after.";
    match cards.is_empty() {
        true => Vec::new(),
        false => vec![
            Block::heading("furthest", "The widest gaps of all"),
            Block::Cards(cards),
            Block::Note(note.to_owned()),
        ],
    }
}
