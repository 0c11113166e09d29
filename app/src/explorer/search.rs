//! What the search box does on a map.

use std::sync::Arc;

use leptos::prelude::*;
use model::{Address, Atlas, Entry, Season, settings::SearchSettings, words};

use super::state::{HistoryStep, State};
use crate::search::{Finder, search_box};

struct OnMap(State, Arc<Atlas>);

impl Finder for OnMap {
    fn entries(&self) -> Vec<&Entry> {
        self.1.entries().collect()
    }

    /// The lit clubs stand beside the box, which stays empty for the next.
    fn chosen(&self) -> String {
        String::new()
    }

    fn hint(&self) -> String {
        format!("Find a {}", what_it_finds(&self.1))
    }

    fn may_have(&self, entry: &Entry, season: Season) -> bool {
        self.1.may_have(entry, season)
    }

    fn kept(&self) -> Address {
        self.0.after_paint().address.get()
    }

    fn choose(&self, entry: Option<&Entry>, season: Option<Season>) {
        if let Some(entry) = entry {
            self.0.go(self.1.choose(entry, season, &self.0.here()), HistoryStep::Push);
        }
    }
}

fn what_it_finds(atlas: &Atlas) -> String {
    match (&atlas.noun, atlas.clubs.is_empty()) {
        _ if !atlas.seasons().is_empty() => "club".to_owned(),
        (noun, true) => noun.clone(),
        (noun, false) => format!("{noun} or club"),
    }
}

pub fn search(state: State) -> AnyView {
    let label = words::capitalised(&what_it_finds(&state.atlas()));
    search_box(SearchSettings::q().0.name.to_owned(), label, Arc::new(OnMap(state, state.atlas())))
}
