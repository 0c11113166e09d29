//! The style map's page.

mod atlas;
mod headline;
pub mod nearest;
mod tables;

use model::{
    Block, Fact, Link, Page, Problem, Route,
    settings::{MapSettings, ViewSettings},
    words,
};

use crate::{Request, fitted::Fitted, lookup};

pub fn page(request: &Request, settings: &MapSettings) -> Result<Page, Problem> {
    let (axes, fitted) = (lookup::axes(request.address)?, Fitted::asked(request, settings)?);
    let full = fitted.map.fitted().count();
    let provisional = Some(fitted.map.seasons.len() - full).filter(|&count| count > 0);
    let lead = format!(
        "Each dot is a club’s season ({} full{}), grouped by shots, corners, fouls and cards against its own league.",
        words::thousands(full),
        provisional.map_or(String::new(), |count| format!(", {} provisional", words::thousands(count)))
    );
    let mut page = Page { map_fields: fitted.fields(), ..fitted.page(headline::headline(&fitted), lead) };
    page.top.extend(fitted.map.spread.is_none().then(|| Block::Notice(fitted.why_ungrouped(), None)));
    page.top.extend(atlas::waiting_notice(&fitted).map(|text| Block::Notice(text, None)));
    page.facts = vec![
        ("league", Fact::Text(fitted.spec.scope.code(request.data()).to_owned())),
        ("spread", Fact::Number(fitted.map.spread.unwrap_or(f64::NAN))),
    ];
    let atlas = || request.library.remember(&fitted.spec, || Ok(atlas::build(&fitted)));
    if request.tables_only {
        page.downloads.push(tables::team_seasons(&fitted, &axes));
        if request.address.text(ViewSettings::pick()).is_some() {
            page.downloads.push(nearest::table(&*atlas()?, request.address)?);
        }
        page.downloads.push(tables::centres(&fitted));
    } else {
        page.atlas = Some(atlas()?);
    }
    page.blocks = how_to_read(&fitted);
    Ok(page)
}

fn how_to_read(fitted: &Fitted) -> Vec<Block> {
    let card = |heading: &str, text: &str| {
        vec![Block::Subheading(heading.to_owned(), None), Block::Text(text.to_owned())]
    };
    let link =
        |(text, route): (&str, Route)| Link::new(text, fitted.request.in_scope(route, fitted.spec.scope));
    let groups = format!(
        "k-means sorts the seasons on all {}, without being told the results. {} groups is a choice, not a fact of nature.",
        fitted.stats(),
        fitted.spec.groups
    );
    let links = [
        ("What the groups show", Route::Findings),
        ("Records", Route::Records),
        ("Watch k-means work", Route::Walk),
    ];
    vec![
        Block::heading("reading", "How to read the map"),
        Block::Cards(vec![
            card(
                "Dominance",
                "Shots, shots on target and corners won, less those conceded. It mostly measures strength, not possession or pressing.",
            ),
            card(
                "Physical play",
                "Fouls and yellow cards. Zero is the league’s average that season, so referees and eras do not distort it.",
            ),
            card(
                "Other axes",
                "The menu on each axis offers any stat per game, or as a score: standard deviations from its league’s average that season.",
            ),
            card("Colour and shape: the group", &groups),
        ]),
        Block::Links(links.map(link).into()),
    ]
}
