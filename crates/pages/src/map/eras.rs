//! Eras as dots: a range of seasons or a manager's matches, picked in place of a season.

use std::sync::Arc;

use analysis::style_map::era::Era;
use ingest::search_keys;
use model::{
    Atlas, Entry, EraOfPoint, Measure, Point, Pool, Problem, XgOfPoint, settings::ViewSettings, words,
};

use crate::{
    atlas::singles,
    fitted::Fitted,
    lookup::club_entry,
    periods::{self, Period, Timeline},
};

/// An era that the address picks, or lays over the pick.
pub struct Asked<'a> {
    pub id: &'a str,
    pub period: Period,
    pub era: Era<'a>,
    pub group: usize,
}

pub fn asked<'a>(fitted: &'a Fitted) -> Result<Vec<Asked<'a>>, Problem> {
    let (data, address, mut eras) = (fitted.request.data(), fitted.request.address, Vec::<Asked>::new());
    for setting in [ViewSettings::pick(), ViewSettings::over()] {
        let Some(id) = address.text(setting).filter(|&id| eras.iter().all(|other| other.id != id)) else {
            continue;
        };
        let Some(period) = periods::of_dot(data, id, setting, address).transpose()? else { continue };
        let Some(era) = period.on([&*fitted.map].into_iter()) else { continue };
        eras.push(Asked { id, period, group: fitted.map.nearest_groups([era.scores()])[0], era });
    }
    Ok(eras)
}

/// Adds a dot, and the pool that it is measured against.
fn add(atlas: &mut Atlas, fitted: &Fitted, Asked { id, period, era, group }: &Asked) {
    let (data, measured) = (fitted.request.data(), era.measured());
    let of_each = |of: &dyn Fn(Measure) -> f64| {
        Measure::COUNTED.iter().map(|&measure| of(measure)).collect::<Vec<f64>>()
    };
    let (seasons, rivals) = (era.parts.iter().map(|part| part.stint.season), era.rivals().round() as usize);
    let league = &data.leagues[era.parts[era.parts.len() - 1].stint.league];
    let is_one_league = era.parts.iter().all(|part| part.stint.league == era.parts[0].stint.league);
    let is_whole = era.parts.len() == period.stints.len();
    let facts = [
        Some(
            words::count(measured.matches as usize, "match") + if is_whole { "" } else { " in this league" },
        ),
        (period.kind == periods::Kind::Manager || !is_whole).then(|| words::span(seasons.clone())),
    ];
    let xg = era.total.xg.filter(|xg| xg.model.name() == atlas.xg_source && !era.xg_scores()[0].is_nan());
    atlas.points.push(Point {
        id: (*id).to_owned(),
        name: period.name(data),
        club: atlas.clubs.iter().position(|club| club.page == data.clubs[period.club].id).map(|n| n as u32),
        pool: atlas.pools.len() as u32,
        group: *group as u8,
        at: fitted.place(&measured.scores),
        scores: singles(&measured.scores),
        matches: Some(measured.matches),
        points_per_game: Some(era.record().points_per_game() as f32),
        note: facts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        uncertainty: Some(fitted.map.uncertainty()(&measured, *group)),
        points_over_play: Some(era.points_over_play() as f32),
        xg: xg.map(|xg| XgOfPoint::new(xg.per_game(), era.xg_scores())),
        era: Some(Box::new(EraOfPoint {
            period: period.key.clone(),
            years: seasons.map(|season| season.start).collect(),
            figures: singles(&of_each(&|measure| era.figure(measure))),
            above: of_each(&|measure| era.rivals_above(measure))
                .iter()
                .map(|above| rivals.min(above.round() as usize))
                .collect(),
            of: rivals + 1,
        })),
        ..Point::default()
    });
    atlas.pools.push(Pool {
        league: league.code.clone(),
        league_name: if is_one_league { league.name.clone() } else { "several divisions".to_owned() },
        season: None,
        means: singles(&of_each(&|measure| era.average(measure))),
        deviations: singles(&era.deviations()),
    });
}

/// A map's atlas, with the eras that its address asks for.
pub fn onto(atlas: Arc<Atlas>, fitted: &Fitted, eras: &[Asked]) -> Arc<Atlas> {
    if eras.is_empty() {
        return atlas;
    }
    let mut atlas = Arc::unwrap_or_clone(atlas);
    eras.iter().for_each(|era| add(&mut atlas, fitted, era));
    Arc::new(atlas)
}

/// An atlas of one era and nothing else, for its profile. It may span the divisions of several maps.
pub fn alone(like: &Atlas, fitted: &Fitted, period: &Period, era: &Era) -> Atlas {
    let data = fitted.request.data();
    let mut atlas = Atlas {
        unit: like.unit.clone(),
        peers: like.peers.clone(),
        measures: like.measures,
        features: like.features.clone(),
        clubs: vec![Entry { page: data.clubs[period.club].id.clone(), ..club_entry(data, period.club) }],
        ..Atlas::default()
    };
    add(&mut atlas, fitted, &Asked { id: "", period: period.clone(), era: era.clone(), group: 0 });
    atlas
}

/// What the search box finds for each manager. One with no matches on this map leads to their own league's.
pub fn managers(fitted: &Fitted) -> Vec<Entry> {
    let data = fitted.request.data();
    let entry = |period: Period| {
        let (club, is_here) =
            (&data.clubs[period.club].name, period.on([&*fitted.map].into_iter()).is_some());
        Entry {
            id: period.id(data),
            detail: club.clone(),
            keys: search_keys(&period.label, [&*format!("{} {club}", period.short)]),
            league: if is_here { String::new() } else { data.leagues[period.main_league()].code.clone() },
            is_era: true,
            name: period.label,
            ..Entry::default()
        }
    };
    let clubs = data.spells.chunk_by(|a, b| a.club == b.club).map(|spells| spells[0].club);
    clubs.flat_map(|club| Timeline::new(data, club).managers()).map(entry).collect()
}
