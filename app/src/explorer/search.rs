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

    fn kept(&self) -> Address {
        self.0.after_paint().address.get()
    }

    fn choose(&self, entry: Option<&Entry>, season: Option<Season>) {
        if let Some(entry) = entry {
            self.0.go(self.1.choose(entry, season, &self.0.here()), HistoryStep::Push);
        }
    }
}

pub fn search(state: State) -> AnyView {
    let atlas = state.atlas();
    let label = match (atlas.noun.as_str(), atlas.clubs.is_empty()) {
        _ if !atlas.seasons().is_empty() => "Club".to_owned(),
        (noun, true) => words::capitalised(noun),
        (noun, false) => format!("{} or club", words::capitalised(noun)),
    };
    search_box(SearchSettings::q().0.name.to_owned(), label, Arc::new(OnMap(state, atlas)))
}
