//! The style map's page.

pub mod atlas;
pub mod eras;
mod headline;
pub mod nearest;
mod outlooks;
mod tables;

use model::{
    Block, Fact, Link, Page, Problem, Route,
    settings::{MapSettings, ViewSettings},
};

use crate::{Request, fitted::Fitted, lookup, this_season};

pub fn page(request: &Request, settings: &MapSettings) -> Result<Page, Problem> {
    let (axes, fitted) = (lookup::axes(request.address)?, Fitted::asked(request, settings)?);
    let lead = "Each dot is one club’s season, grouped by its shots, corners, fouls and cards against its own league.".to_owned();
    let mut page = Page { map_fields: fitted.fields(), ..fitted.page(headline::headline(&fitted), lead) };
    page.top.extend(fitted.map.spread.is_none().then(|| Block::Notice(fitted.why_ungrouped(), None)));
    page.top.extend(atlas::waiting_notice(&fitted).map(|text| Block::Notice(text, None)));
    page.facts = vec![
        ("league", Fact::Text(fitted.spec.scope.code(request.data()).to_owned())),
        ("spread", Fact::Number(fitted.map.spread.unwrap_or(f64::NAN))),
    ];
    let eras = eras::asked(&fitted)?;
    page.source.extend(eras.iter().find_map(|era| era.period.credit(request.data())));
    let atlas = || atlas::of(&fitted).map(|atlas| eras::onto(atlas, &fitted, &eras));
    if request.tables_only {
        page.downloads.push(tables::team_seasons(&fitted, &axes, &eras));
        if request.address.text(ViewSettings::pick()).is_some() {
            page.downloads.push(nearest::table(&*atlas()?, request.address)?);
        }
        page.downloads.push(tables::centres(&fitted));
    } else {
        page.atlas = Some(atlas()?);
        page.top.extend(this_season::next_file(request, fitted.spec.scope));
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
        ("Points against play", Route::Results),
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
                "Each axis offers any stat per game, or as a score against its league that season. Openness is shots at both ends, and has little to do with strength.",
            ),
            card("Colour and shape: the group", &groups),
        ]),
        Block::Links(links.map(link).into()),
    ]
}
