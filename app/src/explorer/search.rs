//! What the search box does on a map.

use std::sync::Arc;

use leptos::prelude::*;
use model::{
    Address, Atlas, Entry,
    settings::{SearchSettings, ViewSettings},
    words,
};

use super::state::{HistoryStep, State};
use crate::search::{Finder, search_box};

struct OnMap(State, Arc<Atlas>);

impl Finder for OnMap {
    fn entries(&self) -> Vec<&Entry> {
        self.1.entries().collect()
    }

    fn chosen(&self) -> String {
        self.0.after_paint().view.read().club.map(|club| self.1.clubs[club].name.clone()).unwrap_or_default()
    }

    fn kept(&self) -> Address {
        self.0.after_paint().address.read().without(ViewSettings::club())
    }

    fn choose(&self, entry: Option<&Entry>) {
        let here = self.0.here();
        let next = entry.map_or(here.without(ViewSettings::club()).without(ViewSettings::trail()), |entry| {
            self.1.choose(entry, &here)
        });
        self.0.go(next, HistoryStep::Push);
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
