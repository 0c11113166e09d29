//! What the explorer says about a dot, from its numbers.

use analysis::{
    levels::{FIRM_PERCENT, REGION_LEVEL},
    neighbours::{Metric, Neighbour, tied_with_first},
};
use model::{Atlas, Claim, Outlook, Plane, Point, Subject, words};

/// A score this far from zero is worth a mention.
const NOTABLE: f32 = 0.6;

pub fn position(atlas: &Atlas, plane: &Plane, n: usize) -> String {
    let (point, (x, y)) = (&atlas.points[n], plane.places[n]);
    match plane.measures.is_none() && !point.note.is_empty() {
        true => point.note.clone(),
        false => format!("{} · {}", plane.x.reading(x), plane.y.reading(y)),
    }
}

/// A dot's features that have values, the most unusual first.
fn by_strength(point: &Point) -> Vec<usize> {
    let mut features =
        model::order_by(point.scores.len(), &|a, b| point.scores[b].abs().total_cmp(&point.scores[a].abs()));
    features.retain(|&n| !point.blanks.contains(&(n as u16)));
    features
}

fn direction(atlas: &Atlas, feature: usize, more: bool) -> &'static str {
    words::comparative(atlas.features[feature].counted, more)
}

/// What a player does most of for his position.
fn strengths(atlas: &Atlas, point: &Point) -> String {
    let known: Vec<(usize, usize)> = atlas
        .main_features()
        .into_iter()
        .filter_map(|n| Some((n, atlas.rank(point, n)?.percentile())))
        .collect();
    let reading = |place: usize| {
        let (n, percentile) = known[place];
        let figure = atlas.figure(point, n, atlas.value(point, n));
        format!("{} ({figure}, {} percentile)", atlas.features[n].name, words::ordinal(percentile))
    };
    let highest = model::order_by(known.len(), &|a, b| known[b].1.cmp(&known[a].1)).into_iter().take(2);
    format!(
        "Highest {}: {}.",
        atlas.peers_in_words(point),
        words::list(&highest.map(reading).collect::<Vec<_>>(), "and")
    )
}

/// A dot's two most unusual figures, with their ranks.
pub fn summary(atlas: &Atlas, point: &Point) -> String {
    if point.player.is_some() {
        return strengths(atlas, point);
    }
    let name = |n: usize| atlas.features[n].name.as_str();
    let mut notable = by_strength(point)
        .into_iter()
        .filter(|&n| atlas.features[n].weight > 0.0 && point.scores[n].abs() >= NOTABLE);
    let Some(first) = notable.next() else {
        return format!("Close to {} on every measure.", atlas.yardstick);
    };
    // Shots on target say little once shots have been mentioned.
    let is_other =
        |&n: &usize| atlas.measures.is_none() || atlas.features[n].family != atlas.features[first].family;
    let reading = |n: usize| {
        let (figure, rank) =
            (atlas.figure(point, n, atlas.value(point, n)), atlas.rank(point, n)?.in_words());
        let amount = if atlas.features[n].counted {
            format!("{figure} {} {}", name(n), atlas.unit)
        } else {
            format!("{} {figure}", name(n))
        };
        Some(format!("{}, the {rank}", amount.trim_end()))
    };
    let peers = if point.era.is_some() { "in their league on average" } else { &atlas.peers };
    let second = notable.find(is_other).and_then(reading).map_or(String::new(), |text| format!("; {text}"));
    words::capitalised(&format!("{} {peers}{second}.", reading(first).unwrap_or_default()))
}

/// What the name of a dot's group means, and the dot's own figures for it beside the average.
pub fn meaning(atlas: &Atlas, point: &Point) -> Option<String> {
    let meaning = atlas.meanings.get(usize::from(point.group))?;
    let evidence = |claim: &Claim| {
        let Subject::Feature(n) = claim.subject else { return None };
        let ([own, average], feature) =
            (words::apart(atlas.value(point, n), atlas.pool(point).means[n]), &atlas.features[n]);
        Some(format!("{0} {own}{1} to {average}{1}", feature.name, feature.suffix))
    };
    let evidence: Vec<String> = atlas.claims[usize::from(point.group)].iter().filter_map(evidence).collect();
    Some(match evidence.is_empty() {
        true => meaning.clone(),
        false => format!("{meaning} This side against the average: {}.", evidence.join("; ")),
    })
}

pub fn rival(atlas: &Atlas, point: &Point) -> Option<String> {
    let rival = point.player.as_ref()?.rival?;
    Some(format!(
        "On the edge of this role, and nearly one of the “{}”.",
        atlas.groups[usize::from(rival)].name
    ))
}

/// Says so where the name of a dot's group is not true of the dot itself.
pub fn misnomer(atlas: &Atlas, point: &Point) -> Option<String> {
    let own =
        |(measure, score): &(String, f32)| format!("{} for {measure}", words::signed((*score).into(), 2));
    let scores: Vec<String> = atlas.against_name(point).iter().map(own).collect();
    (!scores.is_empty()).then(|| {
        format!(
            "That name fits the group, but not this {}, which scores {} where 0 is average. It is nearest to this group over all {} measures.",
            atlas.noun,
            words::list(&scores, "and"),
            atlas.compared()
        )
    })
}

/// A season's points against those that its dominance usually brings.
pub fn results(point: &Point) -> Option<String> {
    let over = point.points_over_play?;
    let gap = match over.abs().round() as usize {
        0 => "About as many points as".to_owned(),
        points => format!("{} {} than", words::count(points, "point"), words::comparative(true, over > 0.0)),
    };
    let period = if point.era.is_some() { ", per season" } else { "" };
    Some(format!("{gap} such dominance usually brings{period}."))
}

pub fn expected_goals(atlas: &Atlas, point: &Point) -> Option<String> {
    let [scored, conceded] = point.xg?.per_game;
    let seasons = if point.era.is_some() { ", in its whole seasons that have them" } else { "" };
    Some(format!(
        "Expected goals a game{seasons}: {scored:.2} for and {conceded:.2} against, from {}.",
        atlas.xg_source
    ))
}

pub fn outlook(point: &Point) -> Option<String> {
    let Outlook { at, error } = point.outlook?;
    let [dominance, physical] = [at.0, at.1].map(|score| words::signed(score.into(), 1));
    Some(format!(
        "Going by this start and last season, it is heading for dominance {dominance} and physical play {physical}. \
         Such estimates typically miss by {:.1} and {:.1}.",
        error.0, error.1
    ))
}

pub fn facts(atlas: &Atlas, point: &Point) -> String {
    let facts = [
        (atlas.leagues().len() > 1).then(|| atlas.pool(point).league_name.clone()),
        Some(point.note.clone()).filter(|note| !note.is_empty()),
        point.points_per_game.map(|points| format!("{points:.2} points a game")),
        (point.provisional && point.player.is_some())
            .then(|| format!("{}, so placed roughly", atlas.hollow_name)),
        point
            .matches
            .filter(|_| point.player.is_none() && (point.provisional || point.points_per_game.is_none()))
            .map(|matches| words::count(matches as usize, "match")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub fn firmness(atlas: &Atlas, plane: &Plane, point: &Point) -> Option<String> {
    let luck = point.uncertainty.as_ref().filter(|_| atlas.groups.len() > 1)?;
    let share = if luck.stays > 99 { "over 99".to_owned() } else { luck.stays.to_string() };
    let verdict = match luck.stays < FIRM_PERCENT {
        true => format!(
            "Borderline: “{}” or “{}”",
            atlas.group(point).name,
            atlas.groups[usize::from(luck.rival)].name
        ),
        false => "A firm member".to_owned(),
    };
    let region = plane
        .region(atlas, point)
        .map(|_| format!(", and in the shaded area {}", words::percent(REGION_LEVEL)));
    Some(format!(
        "{verdict}. Allowing for luck, it stays in its group {share}% of the time{}.",
        region.unwrap_or_default()
    ))
}

/// What a neighbour shares with the chosen dot, and where it differs most.
pub fn likeness(atlas: &Atlas, metric: Metric, point: &Point, other: &Point) -> String {
    if point.player.is_some() {
        return atlas.reason(point, other);
    }
    let gaps: Vec<f32> = metric.gaps(point, other).collect();
    let best = |merit: &dyn Fn(usize) -> f32, except: usize| {
        let known =
            |&n: &usize| n != except && ![point, other].iter().any(|dot| dot.blanks.contains(&(n as u16)));
        (0..gaps.len())
            .filter(|&n| atlas.features[n].weight > 0.0)
            .filter(known)
            .max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
    };
    // Scores go by each league's own average, so a gap is named first where the real figures show it too.
    let shows_in_figures = |n: usize| (atlas.value(other, n) - atlas.value(point, n)) * gaps[n] > 0.0;
    let Some(differs) = best(&|n| gaps[n].abs() * if shows_in_figures(n) { 1.0 } else { 0.01 }, usize::MAX)
        .filter(|&n| gaps[n].abs() > 0.0)
    else {
        return "The same on every measure.".to_owned();
    };
    // Close together, and best of all when both are unusual in the same way.
    let alike = best(
        &|n| {
            let (own, theirs) = (metric.score(point, n), metric.score(other, n));
            0.25 * (own + theirs).abs() - 2.0 * (own - theirs).abs()
        },
        differs,
    );
    let alike = alike.map_or(String::new(), |n| format!("alike in {}, but ", atlas.features[n].name));
    let yardstick = match () {
        () if metric.ignores_strength() => "for its strength, ",
        () if atlas.measures.is_some() && point.pool != other.pool => "for its league, ",
        () => "",
    };
    words::capitalised(&format!(
        "{yardstick}{alike}{} {}.",
        direction(atlas, differs, gaps[differs] > 0.0),
        atlas.features[differs].name
    ))
}

/// Why the lines often pass closer dots, and how far to trust the order.
pub fn caveats(
    atlas: &Atlas,
    metric: Metric,
    plane: &Plane,
    pick: usize,
    neighbours: &[Neighbour],
) -> String {
    let ties = words::ties(tied_with_first(metric, pick, neighbours), neighbours.len());
    let luck = atlas.players.as_ref().map_or("", |players| &players.luck);
    let order = format!(" {}", format!("{ties} {luck}").trim());
    let closest = match plane.is_usual && !metric.ignores_strength() {
        true => format!(
            "on average only {:.1} of the five are among the five closest dots",
            atlas.closest_overlap
        ),
        false => "they need not be the closest dots".to_owned(),
    };
    let aside = if metric.ignores_strength() { ", with dominance taken out," } else { "" };
    format!(
        "Nearness counts all {} measures{aside} and the chart shows two, so {closest}.{order}",
        atlas.compared()
    )
    .trim_end()
    .to_owned()
}
