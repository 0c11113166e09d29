//! Ways to take a chart or a table away.

use leptos::prelude::*;
use model::Address;

use crate::Erase;

/// Links to a part of the page as files. `what` tells a screen reader which part.
pub fn downloads(address: &Address, part: &str, what: &str, formats: &[&str]) -> AnyView {
    let link = |format: &&str| {
        let (href, name) = (address.export(part, format).to_string(), format.to_uppercase());
        view! { <a href=href download="" aria-label=format!("{name}: {what}")>{name.clone()}</a> }
    };
    formats.iter().map(link).collect::<Vec<_>>().erased()
}

/// A chart's link, images, figures and embed code, together. `table` is the part that holds its figures.
/// The page's script does the copying, and fills in this site's name.
pub fn share(address: &Address, chart: &str, table: Option<&str>, what: &str) -> AnyView {
    view! {
        <p class="share">
            <a href=address.to_string() data-copy="link" aria-label=format!("Link: {what}")>"Link"</a>
            {downloads(address, chart, what, &["png", "svg"])}
            {table.map(|table| downloads(address, table, what, &["csv"]))}
            <a href=address.embed(chart).to_string() data-embed=what.to_owned() aria-label=format!("Embed: {what}")>"Embed"</a>
        </p>
    }
    .erased()
}
