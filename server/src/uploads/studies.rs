//! An upload's studies. The address of each is a link to that study alone, whoever is looking.

use axum::response::Response;
use model::{
    Address, Block, League, Link, Problem,
    settings::{CommonSettings, LeagueSettings, TableSettings},
};
use pages::{Leagues, Library, Progress, Study};

use super::{
    Upload,
    access::{self, Access},
};
use crate::{
    jobs::Lane,
    reply::Reply,
    visit::{Visit, Wanted},
};

/// A name for each of an upload's tables that outlasts changes to its other files: the start of its
/// file's id, and its place among that file's sheets.
fn table_names(upload: &Upload, library: &Library) -> Vec<String> {
    let files = library.data.report.chunk_by(|a, b| a.source == b.source);
    let tables = files
        .flat_map(|sheets| sheets.iter().enumerate())
        .filter(|(_, sheet)| sheet.is_usable(Some(&ingest::formats::TABLE)));
    tables
        .map(|(n, sheet)| format!("{}-{n}", &upload.manifest.files[sheet.source].id.as_str()[..12]))
        .collect()
}

/// A league's code can pass to another when files come and go, so a link goes by its name.
fn league_alias(upload: &Upload, library: &Library, league: usize) -> String {
    let built_in = ingest::built_in_leagues().get(league);
    built_in
        .map_or_else(|| upload.key.alias(&library.data.leagues[league].name), |league| league.code.clone())
}

/// A study as a link spells it. People keep links, so these spellings must not change.
fn spell(study: &Study, upload: &Upload, library: &Library) -> String {
    let aliases = |leagues: &Leagues| match leagues {
        Leagues::All => vec!["all".to_owned()],
        Leagues::Only(some) => some.iter().map(|&league| league_alias(upload, library, league)).collect(),
    };
    let (kind, subjects): (&str, Vec<String>) = match study {
        Study::StyleMap(leagues) => ("map", aliases(leagues)),
        Study::Club(leagues) => ("club", aliases(leagues)),
        Study::Form(leagues) => ("form", aliases(leagues)),
        Study::Trajectories(leagues) => ("trajectories", aliases(leagues)),
        Study::PlayingStyles => ("styles", Vec::new()),
        Study::PlayerRoles => ("players", Vec::new()),
        Study::Table(table) => ("table", vec![table_names(upload, library).swap_remove(*table)]),
        Study::PlayerTable(table) => ("squad", vec![table_names(upload, library).swap_remove(*table)]),
    };
    [vec![kind.to_owned()], subjects].concat().join(".")
}

fn read(spelling: &str, upload: &Upload, library: &Library) -> Option<Study> {
    let words: Vec<&str> = spelling.split('.').collect();
    let (&kind, subjects) = words.split_first()?;
    let is_named = |&league: &usize| subjects.contains(&&*league_alias(upload, library, league));
    let leagues = || match subjects {
        ["all"] => Leagues::All,
        _ => Leagues::Only((0..library.data.leagues.len()).filter(is_named).collect()),
    };
    let table = || table_names(upload, library).iter().position(|name| subjects == [name]);
    Some(match kind {
        "map" => Study::StyleMap(leagues()),
        "club" => Study::Club(leagues()),
        "form" => Study::Form(leagues()),
        "trajectories" => Study::Trajectories(leagues()),
        "styles" => Study::PlayingStyles,
        "players" => Study::PlayerRoles,
        "table" => Study::Table(table()?),
        "squad" => Study::PlayerTable(table()?),
        _ => return None,
    })
}

/// The owner sees everything, but is first sent to the address that is safe to pass on.
fn for_the_owner(visit: &Visit, upload: &Upload, progress: &Progress) -> Result<Reply, Problem> {
    let library = upload.library(visit)?;
    let asked = &visit.address;
    let visit = &visit.at(pages::with_current_ids(&library.data, &visit.address));
    let study = || Study::of(&visit.page_request(library, progress));
    match &visit.wanted {
        Wanted::Page => {
            let safe = safe_address(visit, upload, library, study()?);
            if safe != *asked {
                return Ok(Reply::redirect(&safe));
            }
        }
        // A picture is made to be passed on, so it has no file's name either.
        Wanted::Export { kind, .. } if kind.is_chart() => {
            if let Some(study) = study()? {
                return from_its_part(visit, library, &study, progress);
            }
        }
        _ => {}
    }
    visit.answer(library, progress)
}

fn safe_address(visit: &Visit, upload: &Upload, library: &Library, study: Option<Study>) -> Address {
    let Some(study) = study else {
        return visit.address.with(CommonSettings::data(), upload.key.id().to_string());
    };
    let spelling = spell(&study, upload, library);
    let address = visit.address.with(
        CommonSettings::data(),
        upload.key.link(upload.manifest.link_salt.as_ref(), &spelling).to_string(),
    );
    // A league may have been asked for by the name of its file.
    let is_typed = |league: &&League| {
        address.text(LeagueSettings::league()).map(ingest::key) == Some(ingest::key(&league.name))
    };
    let hidden = library.data.leagues.iter().filter(|league| league.name_is_private).find(is_typed);
    hidden.map_or(address.clone(), |league| address.with(LeagueSettings::league(), &league.code))
}

fn from_its_part(
    visit: &Visit,
    library: &Library,
    study: &Study,
    progress: &Progress,
) -> Result<Reply, Problem> {
    // The owner's number for a table means nothing where there is only one.
    visit
        .at(visit.address.without(TableSettings::table()))
        .answer(&library.only(&study.part(&library.data)), progress)
}

/// A reader is answered from a library that holds nothing else of the upload.
fn for_a_reader(
    visit: &Visit,
    upload: &Upload,
    spelling: &str,
    progress: &Progress,
) -> Result<Reply, Problem> {
    let library = upload.library(visit)?;
    let study = read(spelling, upload, library)
        .ok_or_else(|| Problem::missing("The table that this link showed has been deleted."))?;
    let noting =
        |text: &str, link| Visit { notice: Some(Block::Notice(text.to_owned(), link)), ..visit.clone() };
    if visit.address.route().is_some_and(|route| study.routes().contains(&route)) {
        let visit = noting("This link shares one study of someone’s own files with you.", None);
        return from_its_part(&visit, library, &study, progress);
    }
    // Other pages show the site's own figures, and keep the link so that there is a way back.
    let (public, plain) = (visit.app.library(), visit.address.same_data_at(&visit.address.path));
    let back = Link::new("Back to the shared study", plain.to(study.routes()[0]));
    let back = (!matches!(study, Study::Form(_))).then_some(back);
    match Study::of(&visit.page_request(&public, progress)) {
        Ok(Some(other)) if visit.wanted != Wanted::Api && !matches!(other, Study::Form(_)) => {
            noting("These are the site’s own figures.", back).answer(&public, progress)
        }
        // The navigation carries the league along, and the site may not have it.
        Err(_) if visit.wanted == Wanted::Page && plain != visit.address => Ok(Reply::redirect(&plain)),
        _ => Ok(noting("The link that you followed shares one study.", back)
            .problem(Problem::forbidden("This page is not part of the shared study."))),
    }
}

pub async fn show(visit: Visit) -> Response {
    let (upload, access) = match tokio::task::block_in_place(|| access::granted(&visit)) {
        Ok(granted) => granted,
        Err(problem) => return visit.at(visit.address.without(CommonSettings::data())).fail(problem).await,
    };
    let lane = if visit.is_heavy() { Lane::Heavy } else { upload.light_lane() };
    let kept = (upload.opened.replies.clone(), format!("{} {access:?}", upload.manifest.revision));
    let work = move |visit: &Visit, progress: &Progress| match access {
        Access::Owner => for_the_owner(visit, &upload, progress),
        Access::EveryStudy => visit.answer(upload.library(visit)?, progress),
        Access::OneStudy(spelling) => for_a_reader(visit, &upload, &spelling, progress),
    };
    visit.run(Some(kept), lane, work).await
}
