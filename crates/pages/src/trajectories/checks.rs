//! Whether the kinds of career hold up: other numbers of groups, another method, and each half alone.

use analysis::{
    engine::{
        Effort, Search,
        quality::{adjusted_rand, by_groups},
    },
    standings::LeagueTable,
    trajectories::Careers,
};
use model::{Block, Column, Table, settings::MOST_GROUPS, words};

use super::league::League;
use crate::{draw::evidence_by_groups, names::careers};

pub fn section(league: &League, fitted: &Careers, with_position: bool, search: Search) -> Vec<Block> {
    let (k, (kinds, branches)) = (fitted.averages.len(), fitted.against_tree());
    let agreement = adjusted_rand(&kinds, &branches);
    let sampled = match kinds.len() < fitted.clubs.len() {
        true => format!(" of a sample of {}", words::count(kinds.len(), "club")),
        false => String::new(),
    };
    let verdict = match agreement {
        0.999.. => "exactly the same groups",
        0.7.. => "much the same groups",
        0.4.. => "groups that are alike in part",
        _ => "rather different groups",
    };
    let text = format!(
        "{k} groups is a choice. As a cross-check, a hierarchical tree (Ward’s linkage){sampled} cut into {k} branches gives {verdict}: agreement {}, \
         where 1 is identical and 0 is chance.",
        words::fixed(agreement, 2)
    );
    let in_both = |kind: usize, branch: usize| {
        kinds.iter().zip(&branches).filter(|&pair| pair == (&kind, &branch)).count()
    };
    let crossed = Table::of(0..k)
        .text("tree", "Tree", |branch| format!("Branch {}", branch + 1))
        .each(careers::groups(fitted).into_iter().enumerate(), |table, (kind, group)| {
            table.count(&Column::key_for(&group.name), &group.name, |branch| in_both(kind, branch))
        })
        .titled("tree", format!("Clubs in each branch of the tree{sampled}, by k-means group"));

    let half = |(id, tables): (&str, &[LeagueTable])| {
        let span = words::span([tables.first()?.season, tables.last()?.season]);
        let refit = Careers::fit(tables, k, with_position, search).ok()?;
        let (groups, sizes) = (careers::groups(&refit), refit.grouping.sizes());
        let table = Table::of(0..k)
            .text("group", "Group", |n| &groups[n])
            .count("clubs", "Clubs", |n| sizes[n])
            .number("seasons", "Seasons", 1, |n| refit.averages[n].seasons)
            .number("stints", "Stints", 1, |n| refit.averages[n].stints);
        Some(vec![table.titled(id, format!("Fitted on {span} alone")).into()])
    };
    let (earlier, later) = league.tables.split_at(league.tables.len() / 2);
    let halves: Option<Vec<_>> = [("earlier", earlier), ("later", later)].into_iter().map(half).collect();

    let choices =
        by_groups(&fitted.scores, 1..=MOST_GROUPS, 0, Search { effort: Effort::Exhaustive, ..search });
    let mut blocks =
        vec![Block::heading("checks", "Do the kinds hold up?"), Block::Text(text), crossed.into()];
    blocks.extend(evidence_by_groups("", &choices, k));
    blocks.push(halves.map_or(
        Block::Note("There are too few seasons to fit an earlier and a later half apart.".to_owned()),
        Block::Cards,
    ));
    blocks
}
