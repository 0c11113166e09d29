//! Ways to take a chart or a table away.

use leptos::prelude::*;
use model::{
    Address, Host,
    settings::{CommonSettings, LookSettings},
};

use crate::Erase;

/// Links to a part of the page as files, where there is a server to make them. `what` tells a screen reader which part.
pub fn downloads(address: &Address, part: &str, what: &str, formats: &[&str]) -> AnyView {
    let link = |format: &&str| {
        let href = address.with(CommonSettings::excel(), *format == "csv").export(part, format).to_string();
        let name = format.to_uppercase();
        view! { <a href=href download="" aria-label=format!("{name}: {what}")>{name.clone()}</a> }
    };
    formats.iter().filter(|_| address.host == Host::Server).map(link).collect::<Vec<_>>().erased()
}

/// To stand beside downloads. It leads to the sources and their licences.
pub fn terms(address: &Address) -> Option<AnyView> {
    (address.host == Host::Server).then(|| view! { <a class="terms" href="#terms">"Terms"</a> }.erased())
}

/// A chart's link, images, figures and embed code, together. `table` is the part that holds its figures.
/// The page's script does the copying, and fills in this site's name.
pub fn share(address: &Address, chart: &str, table: Option<&str>, what: &str) -> AnyView {
    // Words that name no chart are for the page's map.
    let is_for_another = address.text(LookSettings::chart()).unwrap_or("map") != chart;
    let own = &if is_for_another { address.without_all::<LookSettings>() } else { address.clone() };
    let served = (address.host == Host::Server).then(|| {
        view! {
            <a href=own.editor(chart).to_string() data-edit="" aria-label=format!("Edit: {what}")>"Edit"</a>
            {downloads(own, chart, what, &["png", "svg", "html"])}
            {table.map(|table| downloads(address, table, what, &["csv"]))}
            <a href=own.embed(chart).to_string() data-embed=what.to_owned() aria-label=format!("Embed: {what}")>"Embed"</a>
        }
        .erased()
    });
    view! {
        <p class="share">
            <a href=address.to_string() data-copy="link" aria-label=format!("Link: {what}")>"Link"</a>
            {served}
            {terms(address)}
        </p>
    }
    .erased()
}
