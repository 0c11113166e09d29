//! A chart as one file of HTML, with the dashboard's own style sheet and bundle inside it.

use std::{io::Write, sync::Arc};

use app::{
    island::Fetched,
    one_file::{Content, Inlined},
};
use base64::{Engine, prelude::BASE64_STANDARD as BASE64};
use model::{
    Address, Atlas, Entry, Host, Look, Measure, Page, Plane, Point, Problem, View,
    settings::{LookSettings, Setting},
};
use pages::{
    Request,
    output::{self, File},
};

use crate::{
    assets::{Bundle, LATIN_FONTS, STYLE},
    relink,
};

fn packed(bytes: &[u8]) -> String {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    BASE64.encode(gzip.write_all(bytes).and_then(|()| gzip.finish()).expect("writing to memory cannot fail"))
}

/// With the Latin fonts inside it. Other letters are drawn in the reader's own fonts.
fn style_sheet() -> String {
    let is_wanted =
        |line: &&str| !(line.contains(".otf)") || (line.starts_with("/*") && line.ends_with("*/")));
    let sheet = STYLE.lines().filter(is_wanted).map(str::trim).collect::<Vec<_>>().join("\n");
    let inline = |sheet: String, (name, bytes): (&str, &[u8])| {
        sheet.replace(name, &format!("data:font/woff2;base64,{}", BASE64.encode(bytes)))
    };
    LATIN_FONTS.into_iter().fold(sheet, inline)
}

/// The map without the figures that one file does not show, or anything that leads to another map.
fn shown_alone(atlas: &Atlas, view: &View) -> Atlas {
    let (plane, main) = (Plane::new(atlas, &view.axes), atlas.main_features());
    let is_shown = |feature: usize| atlas.measures.is_some() || main.contains(&feature);
    let point = |point: &Point| Point {
        scores: point
            .scores
            .iter()
            .enumerate()
            .map(|(n, &score)| if is_shown(n) { score } else { 0.0 })
            .collect(),
        uncertainty: None,
        xg: point.xg.filter(|_| Measure::EXPECTED.iter().any(|&measure| plane.shows(measure))),
        points_over_play: point.points_over_play.filter(|_| plane.shows(Measure::PointsOverPlay)),
        ..point.clone()
    };
    let entry = |entry: &Entry| Entry { page: String::new(), years: Vec::new(), ..entry.clone() };
    let is_here = |entry: &&Entry| entry.league.is_empty() && entry.preset.is_empty() && !entry.is_era;
    Atlas {
        points: atlas.points.iter().map(point).collect(),
        clubs: atlas.clubs.iter().map(entry).collect(),
        others: atlas.others.iter().filter(is_here).map(entry).collect(),
        has_form: false,
        ..atlas.clone()
    }
}

/// The view alone, so that neither an upload's link nor a club of another map goes into the file.
fn address_inside(address: &Address, atlas: &Atlas, look: &Look) -> Address {
    let view = address.view_alone().on(Host::OneFile);
    let view = if *look == Look::default() { view.without_all::<LookSettings>() } else { view };
    // The words as they are shown, and not as they were typed.
    let notes = look.notes.iter().map(|(dot, text)| (LookSettings::note(), Some(format!("{dot}: {text}"))));
    let words =
        [(LookSettings::title(), look.title.clone()), (LookSettings::subtitle(), look.subtitle.clone())];
    let bare =
        view.without(LookSettings::title()).without(LookSettings::subtitle()).without(LookSettings::note());
    let add = |view: Address, (setting, text): (Setting<String>, Option<String>)| {
        view.add(setting.0.name, text.unwrap_or_default())
    };
    words.into_iter().chain(notes).fold(bare, add).as_far_as_it_applies(atlas)
}

pub fn write(
    request: &Request,
    page: &Page,
    part: Option<&str>,
    bundle: Option<Bundle>,
) -> Result<File, Problem> {
    let mut figure = output::figure(request, page, part)?;
    let look = Look::of(request.address, Some(&figure.id))?;
    let mut payloads = Vec::new();
    let content = match page.atlas.as_ref().filter(|_| figure.id == "map") {
        Some(atlas) => {
            pages::check_sendable(atlas)?;
            let atlas = Arc::new(shown_alone(atlas, &View::read(atlas, request.address)?));
            let address = address_inside(request.address, &atlas, &look);
            payloads.push(("atlas", packed(&Fetched { atlas: atlas.clone(), clubs: Vec::new() }.to_bytes())));
            Content::Map { atlas, address, subtitle: look.subtitle }
        }
        None => {
            relink::figure(&mut figure, &|_| None);
            Content::Chart
        }
    };
    match bundle {
        Some(bundle) => {
            payloads.extend([("script", packed(bundle.script)), ("wasm", BASE64.encode(bundle.wasm_gzip))])
        }
        None => payloads.clear(),
    }
    let inlined =
        Inlined { style: style_sheet(), script: include_str!("../../../public/one-file.js"), payloads };
    let title = figure.title.clone();
    let html = app::to_html(|| app::one_file::document(figure, content, page, inlined));
    Ok(File::named(page, &title, html.into_bytes()))
}
