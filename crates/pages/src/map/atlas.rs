//! A fitted style map, as the browser explores it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use analysis::style_map::{FEWEST_MATCHES, Placed};
use model::{
    Atlas, Entry, Feature, MapAxis, Measure, Outlook, Point, Pool, Problem, Strength, TeamSeason, XgOfPoint,
    words,
};
use rayon::prelude::*;

use super::{eras, headline::headline, outlooks};
use crate::{
    atlas::{finish, singles},
    clubs::mapped::MappedClubs,
    fitted::Fitted,
    lookup::{club_entry, season_id},
    names::style_map::{characters, claims},
    positions::Finishes,
};

/// What the search box finds.
struct Clubs {
    /// The most seasons first.
    local: Vec<Entry>,
    /// Each of those clubs' place among them.
    places: HashMap<usize, u32>,
    elsewhere: Vec<Entry>,
}

fn clubs(fitted: &Fitted) -> Clubs {
    let (map, data) = (&*fitted.map, fitted.request.data());
    let rows = fitted.spec.scope.rows(data);
    let mut seasons_of: BTreeMap<usize, Vec<&TeamSeason>> = BTreeMap::new();
    rows.iter().for_each(|row| seasons_of.entry(row.club).or_default().push(row));
    let mut clubs: Vec<usize> = seasons_of.keys().copied().collect();
    let key = |row: &TeamSeason| (row.league, row.season, row.club);
    let placed: HashMap<_, _> = map.seasons.iter().map(|placed| (key(&placed.row), placed)).collect();
    let is_placed = |row: &&TeamSeason| placed.contains_key(&key(row));
    let mapped = MappedClubs::of(data);
    // A club with nothing on this map belongs to the map where it has something.
    clubs.retain(|club| seasons_of[club].iter().any(is_placed) || mapped.years(*club).is_empty());
    clubs.sort_by_key(|&club| {
        (
            std::cmp::Reverse(seasons_of[&club].iter().copied().filter(is_placed).count()),
            &data.clubs[club].name,
        )
    });
    let places: HashMap<usize, u32> = clubs.iter().copied().zip(0..).collect();
    let local = |&club: &usize| {
        let (on, off): (Vec<&TeamSeason>, Vec<&TeamSeason>) =
            seasons_of[&club].iter().copied().partition(is_placed);
        Entry {
            detail: words::count(on.len(), "season"),
            note: why_absent(&off),
            page: data.clubs[club].id.clone(),
            years: mapped.years(club),
            ..club_entry(data, club)
        }
    };
    let elsewhere = mapped.entries(|club| !places.contains_key(&club));
    Clubs { local: clubs.iter().map(local).collect(), elsewhere, places }
}

/// The fit's atlas, made once.
pub fn of(fitted: &Fitted) -> Result<Arc<Atlas>, Problem> {
    fitted.request.library.remember(&fitted.spec, || Ok(build(fitted)))
}

fn build(fitted: &Fitted) -> (Atlas, usize) {
    let (map, data) = (&*fitted.map, fitted.request.data());
    let rows = fitted.spec.scope.rows(data);
    let (clubs, finishes) = (clubs(fitted), Finishes::of(data, rows));
    let (uncertainty, slopes) = (map.uncertainty(), map.slopes());
    let xg_model = map.seasons.iter().filter_map(|placed| placed.row.xg).map(|xg| xg.model).max();
    let point = |(placed, outlook): (&Placed, Option<Outlook>)| Point {
        player: None,
        id: season_id(&data.clubs[placed.row.club].id, placed.row.season),
        name: String::new(),
        club: Some(clubs.places[&placed.row.club]),
        pool: placed.pool as u32,
        group: placed.group as u8,
        at: fitted.place(&placed.scores),
        scores: singles(&placed.scores),
        blanks: Vec::new(),
        provisional: placed.provisional,
        matches: Some(placed.row.moments.matches),
        points_per_game: Some(placed.points_per_game() as f32),
        note: finishes.in_words(&placed.row),
        uncertainty: Some(uncertainty(&map.measured(placed), placed.group)),
        points_over_play: Some(placed.points_over_play as f32),
        xg: placed
            .row
            .xg
            .filter(|xg| Some(xg.model) == xg_model)
            .map(|xg| XgOfPoint::new(xg.per_game(), placed.xg_scores)),
        outlook,
        era: None,
    };
    let feature = |measure: &Measure| Feature {
        name: measure.name().to_owned(),
        counted: true,
        weight: map.lens.measures.contains(measure).into(),
        ranks_lowest_first: measure.is_conceded(),
        // Attack, defence and discipline.
        family: match Measure::Dominance.weights().map_or(0.0, |weights| weights[*measure as usize]) {
            0.0 => 2,
            weight => u8::from(weight < 0.0),
        },
        ..Feature::default()
    };
    let pool = |pool: &analysis::style_map::Pool| Pool {
        league: data.leagues[pool.league].code.clone(),
        league_name: data.leagues[pool.league].name.clone(),
        season: Some(pool.season),
        means: singles(&pool.scaler.offsets),
        deviations: singles(&pool.scaler.spans),
    };
    let [x, y] = map.lens.axes.map(MapAxis::Score);
    let claims = |character| if map.spread.is_some() { claims(character) } else { Vec::new() };
    finish(Atlas {
        players: None,
        scope: fitted.spec.scope.name(data).to_owned(),
        title: headline(fitted),
        source: fitted.request.source(rows),
        noun: "season".to_owned(),
        yardstick: "their league’s average that season".to_owned(),
        unit: "a game".to_owned(),
        peers: "in their league that season".to_owned(),
        hollow_name: "provisional".to_owned(),
        hollow_reason: "from too short a season to shape the groups".to_owned(),
        table: "team_seasons".to_owned(),
        x: x.around([]),
        y: y.around([]),
        measures: Some([x, y]),
        features: Measure::COUNTED.iter().map(feature).collect(),
        groups: fitted.groups.clone(),
        legend: fitted.groups.clone(),
        labelled: fitted.groups.clone(),
        claims: characters(&map.centres).into_iter().map(claims).collect(),
        pools: map.pools.iter().map(pool).collect(),
        points: map.seasons.par_iter().zip(outlooks::of(fitted, &finishes)).map(point).collect(),
        clubs: clubs.local,
        others: [clubs.elsewhere, eras::managers(fitted)].concat(),
        strength: Some(Strength { slopes: singles(&slopes.0), noise_left: map.noise_left(&slopes) as f32 }),
        xg_source: xg_model.map_or("", |model| model.name()).to_owned(),
        meanings: Vec::new(),
        closest_overlap: 0.0,
        has_form: !data.is_part,
    })
}

/// Why a club's seasons in this league are not on the map.
pub fn why_absent(seasons: &[&TeamSeason]) -> String {
    let (bare, brief): (Vec<&TeamSeason>, Vec<&TeamSeason>) =
        seasons.iter().partition(|row| row.moments.matches == 0);
    let bare = (!bare.is_empty()).then(|| {
        format!(
            "The files have no full match stats for {} ({}).",
            words::count(bare.len(), "season"),
            words::span(bare.iter().map(|row| row.season))
        )
    });
    let brief = brief.iter().map(|row| match row.moments.matches as usize {
        few if few < FEWEST_MATCHES as usize => {
            format!(
                "{} is not on the map: it has {}, and needs {FEWEST_MATCHES}.",
                row.season,
                words::count(few, "recorded match")
            )
        }
        _ => format!(
            "{} is not on the map: too few other clubs have recorded matches to measure it against.",
            row.season
        ),
    });
    bare.into_iter().chain(brief).collect::<Vec<_>>().join(" ")
}

/// Says which of the user's own team-seasons are not on the map, and why.
pub fn waiting_notice(fitted: &Fitted) -> Option<String> {
    let data = fitted.request.data();
    let latest = fitted.map.pools.iter().map(|pool| pool.season).max();
    // Old seasons without stats are usual in a whole history; a new one is a surprise.
    let is_waiting = |row: &&TeamSeason| match row.moments.matches {
        0 => Some(row.season) > latest || data.own.len() < 3,
        matches => matches < FEWEST_MATCHES,
    };
    let waiting: Vec<&TeamSeason> = fitted
        .spec
        .scope
        .rows(data)
        .iter()
        .filter(is_waiting)
        .filter(|row| data.own.contains(&(row.league, row.season)))
        .collect();

    let most = waiting.iter().map(|row| row.moments.matches).max()?;
    Some(format!(
        "Not on the map yet: {} of {}. A season needs {FEWEST_MATCHES} matches with shots, corners, fouls and cards; here the most is {most}.",
        words::count(waiting.len(), "team-season"),
        words::span(waiting.iter().map(|row| row.season))
    ))
}
