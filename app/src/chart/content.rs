use std::sync::Arc;

use charts::targets::Target;
use leptos::prelude::*;
use model::{Figure, Highlights, Zoom};

/// What a chart shows, and what it does when it is used. A plain figure is one, and a map is another.
pub trait Content: Send + Sync {
    fn figure(&self) -> Arc<Figure>;
    fn highlights(&self) -> Highlights;

    /// A heading, and any further lines.
    fn tooltip(&self, target: &Target) -> Vec<String> {
        target.tip.lines().map(str::to_owned).collect()
    }

    /// Empty for a target that leads nowhere.
    fn link(&self, target: &Target) -> String {
        target.href.clone()
    }

    /// `None` is a click on nothing, or Escape.
    fn choose(&self, target: Option<&Target>) {
        // An embedded chart's links open outside its frame.
        let is_framed = document().query_selector("base[target]").is_ok_and(|base| base.is_some());
        if let Some(target) = target {
            open(&self.link(target), is_framed);
        }
    }

    /// The map's point that is chosen.
    fn chosen(&self) -> Option<u32> {
        None
    }

    /// Only a map zooms. It also answers a choice in place, where another chart leaves the page.
    fn zoom(&self) -> Option<Zoom> {
        None
    }

    fn set_zoom(&self, _: Zoom) {}
}

impl Content for Arc<Figure> {
    fn figure(&self) -> Arc<Figure> {
        self.clone()
    }

    fn highlights(&self) -> Highlights {
        self.highlights.clone()
    }
}

pub fn open(href: &str, in_a_new_tab: bool) {
    if !href.is_empty() {
        let _ = window().open_with_url_and_target(href, if in_a_new_tab { "_blank" } else { "_self" });
    }
}
