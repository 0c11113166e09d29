//! The document around every page: head, navigation and footer.

use analysis::neighbours;
use leptos::prelude::*;
use model::{
    Address, Figure, Host, Look, Page, Route, View,
    settings::{LitSettings, LookSettings, PictureSize, Theme, Value},
};

use crate::{
    blocks::{blocks, chart, links},
    chart::paint::shapes,
    credits::credits,
    island::{Fetched, Island},
    navigation::navigation,
};

/// What the server knows that the page does not.
#[derive(Clone)]
pub struct Site {
    pub address: Address,
    /// Like `http://127.0.0.1:3000`, for links that leave the site.
    pub origin: String,
    /// The folder of the style sheet and scripts.
    pub assets: String,
    /// Whether this build has the wasm.
    pub has_bundle: bool,
    /// Where the browser fetches the page's map from, if it is to hydrate it.
    pub atlas: Option<String>,
    /// The sections that a static site has no data for.
    pub absent: Vec<Route>,
}

const ICON: &str = include_str!("../../public/icon.svg");

fn html(title: &str, site: &Site, theme: Option<Theme>, head: AnyView, body: AnyView) -> AnyView {
    // The bundle is not preloaded as the fonts are: it would hold up the first frame.
    let font = |file: &str| view! { <link rel="preload" href=format!("{}/{file}", site.assets) r#as="font" crossorigin="" /> };
    view! {
        <!DOCTYPE html>
        <html lang="en" data-theme=theme.map(|theme| theme.write())>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <meta name="color-scheme" content="light dark" />
                <title>{format!("{title} · Team Style Map")}</title>
                <link rel="stylesheet" href=format!("{}/main.css", site.assets) />
                {["inter-regular.woff2", "inter-bold.woff2"].map(font)}
                // Inline, because Chromium fetches a linked icon again whenever the address changes.
                <link rel="icon" href=format!("data:image/svg+xml,{}", ICON.trim().replace('#', "%23")) />
                <script type="module" src=format!("{}/site.js", site.assets)></script>
                {head}
            </head>
            <body data-bundle=site.has_bundle.then_some("")>{shapes()}{body}</body>
        </html>
    }
    .into_any()
}

/// What a link to this view shows when it is shared: its title, and its first chart.
fn preview(page: &Page, title: &str, site: &Site) -> AnyView {
    let chart = page.atlas.as_ref().map(|_| "map").or(page.figures().next().map(|figure| figure.id.as_str()));
    // A card stands for this site, so it has none of a sharer's words. A static site does not know where it is.
    let address =
        Some(site.address.without_all::<LookSettings>()).filter(|address| address.host == Host::Server);
    let card = address.as_ref().map(|address| address.with(LookSettings::size(), PictureSize::CARD));
    let image = card.zip(chart).map(|(card, id)| format!("{}{}", site.origin, card.export(id, "png")));
    let side = |pixels: u16| image.as_ref().map(|_| pixels.to_string());
    let tags = [
        ("og:type", Some("website".to_owned())),
        ("og:url", address.map(|_| format!("{}{}", site.origin, site.address))),
        ("og:title", Some(title.to_owned())),
        ("og:description", Some(page.lead.clone())),
        ("og:image", image.clone()),
        ("og:image:width", side(PictureSize::CARD.width)),
        ("og:image:height", side(PictureSize::CARD.height)),
    ];
    let tag = |(property, content): (&'static str, Option<String>)| {
        Some(leptos::html::meta().attr("property", property).attr("content", content?))
    };
    view! {
        <meta name="description" content=page.lead.clone() />
        <meta name="twitter:card" content=if image.is_some() { "summary_large_image" } else { "summary" } />
        {tags.into_iter().filter_map(tag).collect::<Vec<_>>()}
    }
    .into_any()
}

/// Anyone can write a title into an address, so it stands apart from the page's own.
fn shared_words(address: &Address) -> Option<AnyView> {
    let Look { title, subtitle, notes, .. } = Look::of(address, None).ok().filter(Look::has_words)?;
    let what = match (title.is_some() || subtitle.is_some(), notes.is_empty()) {
        (true, true) => "These words are",
        (true, false) => "These words, and the notes on dots, are",
        (false, _) => "The notes on dots are",
    };
    let by = format!("{what} from whoever shared this link, not from Team Style Map.");
    Some(
        view! { <p class="shared-words"><small>{by}</small><b>{title}</b><span>{subtitle}</span></p> }
            .into_any(),
    )
}

pub fn document(page: Page, site: Site) -> AnyView {
    let address = &site.address;
    let (mut kicker, mut title, mut onward) =
        (page.kicker.clone(), page.headline.clone(), page.onward.clone());
    if let Some((atlas, view)) =
        page.atlas.as_ref().and_then(|atlas| Some((atlas, View::read(atlas, address).ok()?)))
    {
        (kicker, title) = (view.kicker(atlas), view.title(atlas, neighbours::of_pick(atlas, &view).len()));
        onward = Some(view.onward(atlas, address));
    }
    let (head, has_map) = (preview(&page, &title, &site), page.atlas.is_some());
    let explorer = Island::Explorer { address: address.clone(), fields: page.map_fields };
    let map =
        page.atlas.map(|atlas| explorer.render(Fetched { atlas, clubs: Vec::new() }, site.atlas.clone()));
    let method = Some(page.method).filter(|method| !method.is_empty()).map(|method| {
        view! {
            <p><b>"Method. "</b><span id="method">{format!("{method} {}", page.source)}</span></p>
            <p class="copy"><button type="button" data-copy="method">"Copy the method note"</button></p>
        }
    });
    let body = view! {
        <a class="skip" href="#main">"Skip to the content"</a>
        <header>
            <a class="brand" href=address.to(Route::Map).without(LitSettings::club()).to_string()><span class="badge" aria-hidden="true" inner_html=ICON></span><span>"Team Style Map"</span></a>
            <nav aria-label="Sections"><ul>{links(navigation(onward.as_ref().unwrap_or(address), &site.absent))}</ul></nav>
        </header>
        <main id="main" class=has_map.then_some("with-map")>
            <p class="kicker">{kicker}</p>
            <h1>{title.clone()}</h1>
            <p class="lead">{page.lead}</p>
            {shared_words(address)}
            <div class="top">{blocks(page.top, address)}</div>
            {map}
            {blocks(page.blocks, address)}
        </main>
        <footer>
            {method}
            {credits()}
            <p id="toast" role="status"></p>
        </footer>
    };
    html(&title, &site, None, head, body.into_any())
}

/// One chart alone, for a frame on another site.
pub fn embed(figure: Figure, source: String, site: Site) -> AnyView {
    let (title, source) = (figure.title.clone(), format!("{}. {} {source}", figure.kicker, figure.footnote));
    let (look, theme) = (Look::of(&site.address, Some(&figure.id)).unwrap_or_default(), figure.paper.theme);
    let whose = look.has_words().then_some(" The title and any notes are from whoever shared this chart.");
    let body = view! {
        <main class="embed">
            <h1 class="unseen">{title.clone()}</h1>
            <figure>{chart(figure)}</figure>
            <p class="note">{source}{whose}" "<a href=site.address.to_string()>"Explore it on Team Style Map"</a></p>
        </main>
    };
    html(&title, &site, theme, view! { <base target="_blank" /> }.into_any(), body.into_any())
}

/// What a frame shows when its chart cannot be.
pub fn empty_embed(why: String, site: Site) -> AnyView {
    let title = "This chart is not available";
    let body = view! { <main class="embed"><h1>{title}</h1><p class="lead">{why}</p></main> };
    html(title, &site, None, ().into_any(), body.into_any())
}
