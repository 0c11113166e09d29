//! What a league's groups show. Every sentence comes from the numbers.

mod eras;
mod groups;
mod measures;
mod stability;
mod stuck_in;
mod tree;
pub mod walk;

use analysis::{
    engine::{
        Effort,
        quality::{Choice, by_groups},
        stats::least,
    },
    style_map::findings::StuckIn,
};
use model::{
    Block, Fact, Link, Page, Problem, Route,
    settings::{FindingsSettings, GroupSettings, MOST_GROUPS},
    words,
};

use crate::{
    Request,
    draw::evidence_by_groups,
    fitted::{Fitted, MapSpec},
};

pub fn page(request: &Request, settings: &FindingsSettings) -> Result<Page, Problem> {
    let fitted = Fitted::asked(request, &settings.map)?.grouped()?;
    let (map, search, resamples) = (&*fitted.map, request.search(Effort::Exhaustive)?, settings.resamples);
    // The evidence is for every number of groups, whichever the map has.
    let spec = (MapSpec { groups: 0, ..fitted.spec }, resamples);
    let choices = request
        .library
        .remember(&spec, || Ok((by_groups(&map.features(), 1..=MOST_GROUPS, resamples, search), 0)))?;
    let (stuck_in, (clubs, tree)) = (StuckIn::of(map.fitted()), map.family_tree());
    let (eras, stability) = rayon::join(
        || eras::section(&fitted, settings.scale, search),
        || stability::section(&fitted, search),
    );

    let lead = format!(
        "What {} show when they are sorted into {} groups, and how far to trust it.",
        words::count(map.fitted().count(), "full team-season"),
        fitted.spec.groups
    );
    let mut page = fitted.page_with_form(stuck_in::headline(&stuck_in), lead);
    let sections = [
        groups::section(&fitted),
        stuck_in::section(&fitted, &stuck_in),
        eras,
        how_many(&fitted, &choices, resamples),
        stability,
        measures::repeatability(&fitted),
        measures::expected_goals(&fitted),
        tree::section(&fitted, &clubs, &tree),
    ];
    let contents = sections.iter().filter_map(|section| match section.first() {
        Some(Block::Heading(anchor, text)) => Some(Link::new(text, format!("#{anchor}"))),
        _ => None,
    });
    let walk = Link::new("Watch k-means work", request.in_scope(Route::Walk, fitted.spec.scope));
    page.top.push(Block::Links(contents.chain([walk]).collect()));
    page.blocks = sections.concat();
    // The headline is about the first chart, so that comes before everything else.
    let first_chart = page.blocks.iter().position(|block| matches!(block, Block::Figure(_))).unwrap_or(0);
    page.blocks[..=first_chart].rotate_right(1);
    page.facts = vec![
        ("league", Fact::Text(fitted.spec.scope.code(request.data()).to_owned())),
        ("spread_by_k", Fact::Numbers(choices.iter().map(|choice| choice.spread).collect())),
        ("tree_heights", Fact::Numbers(tree.joins.iter().map(|join| join.height).collect())),
        (
            "physical_points_correlation",
            Fact::Number(stuck_in.overall.map_or(f64::NAN, |overall| overall.value)),
        ),
    ];
    Ok(page)
}

fn how_many(fitted: &Fitted, choices: &[Choice], resamples: usize) -> Vec<Block> {
    let best = &choices[least(choices.iter().map(|choice| -choice.silhouette.unwrap_or(-1.0)))];
    let mut text =
        format!("k-means has to be told how many groups to find, so {} is a choice.", fitted.spec.groups);
    if let Some(chosen) = choices.iter().find(|choice| choice.groups == fitted.spec.groups) {
        text += &format!(
            " They account for {} of the differences between seasons.",
            words::percent(1.0 - chosen.spread / choices[0].spread)
        );
        text += &format!(
            " The groups stand furthest apart at {} (silhouette {:.2}).",
            best.groups,
            best.silhouette.unwrap_or(0.0)
        );
        if let Some(agreement) = chosen.agreement {
            let verdict = if agreement >= 0.8 {
                "hold up well"
            } else if agreement >= 0.6 {
                "hold up in outline"
            } else {
                "shift a good deal"
            };
            text += &format!(
                " Over {resamples} resamples the {} groups {verdict}: agreement {agreement:.2}, where 1 is identical.",
                fitted.spec.groups
            );
        }
    }
    let redraw = |k: usize| {
        Link::new(
            format!("Map with {k}"),
            fitted.request.in_scope(Route::Map, fitted.spec.scope).with(GroupSettings::groups(), k),
        )
    };
    let links = Block::Links(choices.iter().skip(1).map(|choice| redraw(choice.groups)).collect());
    [
        vec![Block::heading("how-many", "How many groups?"), Block::Text(text), links],
        evidence_by_groups("", choices, fitted.spec.groups),
    ]
    .concat()
}
