//! Each kind of career, with a sparkline for every club in it.

use analysis::trajectories::{Careers, Stay};
use model::{Block, Dot, Figure, Line, Mark, Size, Style, Table, Weight, words};

use super::league::{League, MOST_DRAWN, undrawn_note};
use crate::{
    draw::{row_axis, season_axis},
    names::careers::{self, FEATURES},
};

/// A club's kind of career, as a place among the kinds.
pub fn kind_of(fitted: &Careers, club: usize) -> Option<usize> {
    fitted.clubs.iter().position(|career| career.club == club).map(|n| fitted.grouping.labels[n])
}

pub fn headline(league: &League, fitted: &Careers, club: usize) -> Option<String> {
    let n = fitted.clubs.iter().position(|career| career.club == club)?;
    let (kinds, stay) = (careers::groups(fitted), fitted.clubs[n].finishes().count());
    let nearly =
        fitted.rival(n).map_or(String::new(), |rival| format!(", but close to the “{}”", kinds[rival].name));
    Some(format!(
        "With {stay} of {}, {} are among the “{}”{nearly}",
        words::count(league.tables.len(), "season"),
        league.name(club),
        kinds[fitted.grouping.labels[n]].name
    ))
}

/// The kind of the last of the `lit` clubs comes first.
pub fn section(league: &League, fitted: &Careers, lit: &[usize]) -> Vec<Block> {
    let (seasons, kinds) = (league.seasons(), careers::groups(fitted));
    let season_at = |place: f64| seasons[(place.round() as usize).min(seasons.len() - 1)];
    let card = |group: usize| {
        let (kind, mut members) = (&kinds[group], fitted.grouping.members(group).collect::<Vec<_>>());
        members.sort_by_cached_key(|&n| {
            (std::cmp::Reverse(fitted.clubs[n].finishes().count()), league.name(fitted.clubs[n].club))
        });
        let Stay { seasons: length, first, present, stints, .. } = fitted.averages[group];
        let note = format!(
            "{}, averaging {length:.1} seasons in {stints:.1} stints from about {}; {} are in it now.{}",
            words::count(members.len(), "club"),
            season_at(first),
            words::percent(present),
            undrawn_note(members.len())
        );
        members.truncate(MOST_DRAWN);
        let names = members.iter().map(|&n| league.name(fitted.clubs[n].club).to_owned());
        let mut figure =
            Figure::new(&format!("kind-{}", group + 1), &kind.name, season_axis(&seasons), row_axis(names));
        (figure.note, figure.size) = (note, Size::Rows(members.len() as u16 * 8 / 5 + 1));
        for (row, career) in (0u16..).zip(members.iter().map(|&n| &fitted.clubs[n])) {
            if lit.contains(&career.club) {
                let (left, right) = figure.x.range;
                let band = Line::rectangle((left, f32::from(row) + 0.5), (right, f32::from(row) - 0.5));
                figure.marks.push(Mark::Area(Line::new(band, kind.style, Weight::Normal)));
            }
            let runs = league.runs(career, |position| {
                f32::from(row) - 0.4 + 0.8 * (position - 1) as f32 / (league.most_clubs() - 1) as f32
            });
            let lone = runs
                .iter()
                .filter(|run| run.len() == 1)
                .map(|run| Dot::new(run[0], Style { shape: 0, ..kind.style }, Weight::Faint));
            let last = runs.iter().flatten().last().map(|&at| Dot::new(at, kind.style, Weight::Strong));
            figure.marks.extend(lone.chain(last).map(Mark::Dot));
            let (tip, href) = (league.summary(career), league.highlighting(career.club).to_string());
            figure.marks.push(Mark::Line(Line {
                runs,
                style: kind.style,
                weight: Weight::Normal,
                tip,
                href,
            }));
        }
        let borderline = |&n: &usize| {
            Some(format!(
                "{} (close to “{}”)",
                league.name(fitted.clubs[n].club),
                kinds[fitted.rival(n)?].name
            ))
        };
        let borderline: Vec<String> = members.iter().filter_map(borderline).collect();
        let borderline = if borderline.is_empty() { "none".to_owned() } else { borderline.join(", ") };
        vec![figure.into(), Block::Note(format!("Borderline: {borderline}."))]
    };

    let mut text = "Clubs are grouped by when and how long they stayed. In each line first place is at the top, a gap is an absence, and the large dot is the last season.".to_owned();
    if !fitted.constant.is_empty() {
        let constant: Vec<&str> = fitted.constant.iter().map(|&feature| FEATURES[feature].0).collect();
        text += &format!(" The same for every club, and so of no help: {}.", words::list(&constant, "and"));
    }
    let (mut groups, sizes) = ((0..kinds.len()).collect::<Vec<_>>(), fitted.grouping.sizes());
    groups.sort_by_key(|&group| Some(group) != lit.last().and_then(|&club| kind_of(fitted, club)));
    let averages = Table::of(fitted.averages.iter().enumerate())
        .text("group", "Group", |(n, _)| &kinds[n])
        .count("clubs", "Clubs", |(n, _)| sizes[n])
        .number("seasons", "Seasons", 1, |(_, stay)| stay.seasons)
        .text("first_season", "First season", |(_, stay)| season_at(stay.first))
        .text("last_season", "Last season", |(_, stay)| season_at(stay.last))
        .count("in_it_now_pct", "In it now, %", |(_, stay)| 100.0 * stay.present)
        .number("stints", "Stints", 1, |(_, stay)| stay.stints)
        .number("longest_run", "Longest run", 1, |(_, stay)| stay.longest_run)
        .number("average_position", "Average position", 1, |(_, stay)| stay.position);
    let mut blocks =
        vec![Block::heading("kinds", format!("{} kinds of career", groups.len())), Block::Text(text)];
    blocks.push(averages.titled("groups", "Each group’s averages").into());
    blocks.extend(groups.chunks(2).map(|pair| Block::Cards(pair.iter().copied().map(card).collect())));
    blocks
}
