//! The router, with the built-in figures and no socket.

use std::sync::{Arc, LazyLock};

use axum::{
    Router,
    body::Body,
    http::{HeaderMap, Request, StatusCode, header},
};
use model::{Address, Route};
use pages::Library;
use tower::ServiceExt;

use crate::{App, Config};

static ROUTER: LazyLock<Router> = LazyLock::new(|| {
    let _ = any_spawner::Executor::init_tokio();
    let config = Config {
        choices: Default::default(),
        host: String::new(),
        port: 0,
        public_url: None,
        data: Vec::new(),
        built_in: true,
        uploads: Some(false),
        store: None,
        store_limit: 0,
        bundle: None,
    };
    let library = Library::load(&[], ingest::Options { built_in: true, as_tables: false }).unwrap();
    super::router(Arc::new(App::new(&config, library, true).unwrap()))
});

async fn send(request: axum::http::request::Builder) -> (StatusCode, HeaderMap, String) {
    let request = request.header(header::HOST, "localhost").body(Body::empty()).unwrap();
    let (head, body) = ROUTER.clone().oneshot(request).await.unwrap().into_parts();
    let bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap();
    (head.status, head.headers, String::from_utf8_lossy(&bytes).into_owned())
}

async fn html(address: &str) -> String {
    let (status, _, body) = send(Request::get(address)).await;
    assert_eq!(status, StatusCode::OK, "{address}");
    body
}

/// Each piece of `html` from a `start` to the next `end`.
fn pieces<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap())
}

fn links(html: &str) -> impl Iterator<Item = Address> {
    pieces(html, " href=\"", "\"").map(|href| Address::parse(&href.replace("&amp;", "&")))
}

#[tokio::test(flavor = "multi_thread")]
async fn each_form_of_a_page_has_its_route_and_its_kind_of_refusal() {
    for (address, status, content_type) in [
        ("/records", 200, "text/html"),
        ("/api/map?x=fouls", 200, "application/json"),
        ("/export/map/centres.csv", 200, "text/csv"),
        ("/export/club/path.svg?club=hearts", 200, "image/svg+xml"),
        ("/embed/map/map?y=points_per_game", 200, "text/html"),
        ("/templates/matches.csv", 200, "text/csv"),
        ("/map", 404, "text/html"),
        ("/api/nowhere", 404, "application/json"),
        ("/export/map/map.gif", 404, "text/html"),
        ("/assets/0/main.css", 404, "text/html"),
        ("/?x=possession", 400, "text/html"),
        ("/api/map?y=possession", 400, "application/json"),
        ("/?pick=hearts-2025-26&over=celtik-2025-26", 404, "text/html"),
        ("/api/styles?x=fouls", 400, "application/json"),
    ] {
        let (found, headers, _) = send(Request::get(address)).await;
        assert_eq!(found, status, "{address}");
        assert!(headers[header::CONTENT_TYPE].to_str().unwrap().starts_with(content_type), "{address}");
    }
    assert_eq!(send(Request::post("/records")).await.0, StatusCode::METHOD_NOT_ALLOWED);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_season_that_another_study_lacks_is_found_on_the_style_map() {
    let (_, headers, _) = send(Request::get("/styles?q=Napoli+2010/11")).await;
    assert_eq!(headers[header::LOCATION], "/?club=napoli&pick=napoli-2010-11");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_that_the_browser_holds_is_not_sent_again() {
    let (_, headers, _) = send(Request::get("/records")).await;
    let again = |tag| send(Request::get("/records").header(header::IF_NONE_MATCH, tag));
    assert_eq!(again(headers[header::ETAG].to_str().unwrap()).await.0, StatusCode::NOT_MODIFIED);
    assert_eq!(again("W/\"other\"").await.0, StatusCode::OK);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dot_on_the_records_of_six_groups_opens_the_map_of_six_groups() {
    let dot = links(&html("/records?groups=6").await).find(|link| link.get("pick").is_some()).unwrap();
    let map = html(&dot.to_string()).await;
    assert_eq!(pieces(&map, "class=\"legend\"", "</ul>").next().unwrap().matches("<li").count(), 6);
}

/// Follows one link of each kind from the records, and checks every link and form on the way.
#[tokio::test(flavor = "multi_thread")]
async fn no_link_or_form_drops_a_setting() {
    let about_the_groups = ["map", "findings", "walk", "records", "results", "club", "compare", "form"];
    // An export or an embed is about the page that it names.
    let page_of =
        |link: &Address| link.route().or_else(|| Route::named(link.path.split('/').nth(2)?)).map(Route::name);
    let kind = |link: &Address| {
        (link.path.clone(), link.params().iter().map(|(name, _)| name.clone()).collect::<Vec<_>>())
    };
    let mut pages = vec![
        Address::parse("/records?groups=6&league=SC1&seed=3"),
        Address::parse("/?groups=6&seed=3&x=fouls"),
    ];
    let mut visited = 0;
    while let Some(page) = pages.get(visited).cloned() {
        let (text, is_about_groups) =
            (html(&page.to_string()).await, about_the_groups.contains(&page_of(&page).unwrap()));
        for (link, target) in links(&text).filter_map(|link| page_of(&link).map(|target| (link, target))) {
            assert_eq!(link.get("seed"), Some("3"), "{link} on {page}");
            if is_about_groups && about_the_groups.contains(&target) {
                // The findings offer the map with each number of groups.
                let offers_another =
                    page.path == "/findings" && link.path == "/" && link.get("pick").is_none();
                assert!(link.get("groups") == Some("6") || offers_another, "{link} on {page}");
            }
            let keeps_the_league = |name| {
                about_the_groups.contains(&name)
                    || (name == "trajectories" && page.get("league") != Some("all"))
            };
            if page.get("league").is_some()
                && keeps_the_league(page_of(&page).unwrap())
                && keeps_the_league(target)
            {
                assert!(link.get("league").is_some(), "{link} on {page}");
            }
            // The ready view, and the way back from it, are there to change the axes.
            let is_ready_view = link.get("x") == Some("openness") && link.get("ignore_strength").is_some();
            let is_way_back = page.get("x") == Some("openness") && link.get("ignore_strength").is_none();
            if page.path == "/" && link.path == "/" && !is_ready_view && !is_way_back {
                assert_eq!(link.get("x"), page.get("x"), "{link} on {page}");
            }
            let is_new = link.route().is_some() && pages.iter().all(|known| kind(known) != kind(&link));
            if is_new && link.get("groups") == Some("6") && link.params().len() <= 5 {
                pages.push(link);
            }
        }
        for (form, name) in pieces(&text, "<form", "</form>")
            .flat_map(|form| ["groups", "seed", "x"].map(|name| (form, name)))
        {
            assert!(
                page.get(name).is_none() || form.contains(&format!("name=\"{name}\"")),
                "{name} on {page}: {form}"
            );
        }
        visited += 1;
    }
    for name in about_the_groups {
        assert!(pages.iter().any(|page| page_of(page) == Some(name)), "{name} was not reached");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_error_page_does_not_link_back_to_the_error() {
    let (status, _, text) = send(Request::get("/records?groups=99")).await;
    assert_eq!(status, StatusCode::BAD_REQUEST);
    assert!(
        links(&text).any(|link| link.path == "/") && links(&text).all(|link| link.get("groups").is_none())
    );
}
