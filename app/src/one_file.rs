//! The document around a chart that is a file of its own.

use std::sync::Arc;

use leptos::prelude::*;
use model::{Address, Atlas, Figure, Page, settings::Value};

use crate::{
    blocks::chart,
    chart::paint::shapes,
    credits::credits,
    island::{Fetched, Island},
};

/// The browser is told to fetch nothing, so the file cannot come to depend on a network.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; \
                      font-src data:; img-src data:";

pub enum Content {
    Map { atlas: Arc<Atlas>, address: Address, subtitle: Option<String> },
    Chart,
}

pub struct Inlined {
    pub style: String,
    pub script: &'static str,
    /// The ids of what the script unpacks, each with its bytes: gzipped, and then in Base64.
    pub payloads: Vec<(&'static str, String)>,
}

/// `figure` is the chart as a picture would have it.
pub fn document(
    mut figure: Figure,
    content: Content,
    page: &Page,
    Inlined { style, script, payloads }: Inlined,
) -> AnyView {
    let (title, kicker, paper) = (figure.title.clone(), figure.kicker.clone(), figure.paper);
    let (subtitle, drawn, footnote) = match content {
        // Its own line under the title is about one selection, and the reader will make others.
        Content::Map { atlas, address, subtitle } => {
            let explorer = Island::Explorer { address, fields: Vec::new() };
            let drawn = explorer.render(Fetched { atlas, clubs: Vec::new() }, Some(String::new()));
            (subtitle.unwrap_or(page.lead.clone()), drawn, page.method.clone())
        }
        Content::Chart => {
            let (subtitle, footnote, id) =
                (std::mem::take(&mut figure.note), figure.footnote.clone(), figure.id.clone());
            (subtitle, view! { <figure data-chart=id>{chart(figure)}</figure> }.into_any(), footnote)
        }
    };
    let size = paper.size.map(|size| format!("max-width:{}px;max-height:{}px", size.width, size.height));
    let payload = |(id, text): (&'static str, String)| view! { <script type="application/gzip" id=id inner_html=text></script> };
    let script = (!payloads.is_empty()).then(|| view! { <script type="module" inner_html=script></script> });
    view! {
        <!DOCTYPE html>
        <html lang="en" data-theme=paper.theme.map(|theme| theme.write())>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <meta http-equiv="Content-Security-Policy" content=POLICY />
                <title>{title.clone()}</title>
                <link rel="icon" href="data:," />
                <base target="_blank" />
                <style inner_html=style></style>
            </head>
            <body class="one-file">
                {shapes()}
                <main style=size>
                    <p class="kicker">{kicker}</p>
                    <h1>{title}</h1>
                    <p class="lead">{subtitle}</p>
                    {drawn}
                    <details class="terms">
                        <summary>{page.source.clone()}" Chart: Team Style Map. "<u>"Method and terms"</u></summary>
                        <p>{footnote}</p>
                        {credits()}
                    </details>
                </main>
                {payloads.into_iter().map(payload).collect::<Vec<_>>()}
                {script}
            </body>
        </html>
    }
    .into_any()
}
