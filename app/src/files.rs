//! Links to a chart or a table as a file.

use leptos::prelude::*;
use model::Address;

use crate::Erase;

/// Links to a part of the page as files. `what` tells a screen reader which part.
pub fn downloads(address: &Address, part: &str, what: &str, formats: [&str; 2]) -> AnyView {
    let link = |format: &str| {
        let (href, name) = (address.export(part, format).to_string(), format.to_uppercase());
        view! { <a href=href download="" aria-label=format!("{name}: {what}")>{name.clone()}</a> }
    };
    Vec::from(formats.map(link)).erased()
}

/// The code that puts a chart on another site. The page's script fills in this site's name.
pub fn embed_link(address: &Address, part: &str, what: &str) -> AnyView {
    view! { <a href=address.embed(part).to_string() data-embed=what.to_owned() aria-label=format!("Embed: {what}")>"Embed"</a> }.erased()
}
