//! The parts of a page that the browser hydrates. Each carries its own props, so both sides draw the same.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD as BASE64};
use leptos::prelude::*;
use model::{Address, Atlas, ClubSearch, Entry, Field, Figure};
use serde::{Deserialize, Serialize};

use crate::{Erase, chart::Chart, explorer::explorer, search::club_search};

#[derive(Serialize, Deserialize)]
pub enum Island {
    Explorer { address: Address, fields: Vec<Field> },
    Chart(Box<Figure>),
    ClubSearch(ClubSearch),
}

/// What is too large to send with every page. The browser fetches it once.
#[derive(Default, Serialize, Deserialize)]
pub struct Fetched {
    pub atlas: Arc<Atlas>,
    pub clubs: Vec<Entry>,
}

impl Fetched {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data can be serialised")
    }
}

impl Island {
    fn view(self, fetched: Fetched) -> AnyView {
        match self {
            Self::Explorer { address, fields } => explorer(fetched.atlas, address, fields),
            Self::Chart(figure) => view! { <Chart content=Arc::new(Arc::<Figure>::from(figure)) /> }.erased(),
            Self::ClubSearch(search) => club_search(search, fetched.clubs),
        }
    }

    /// Its HTML, with its props and where its fetched come from.
    #[cfg(feature = "ssr")]
    pub(crate) fn render(self, fetched: Fetched, source: Option<String>) -> AnyView {
        let can_hydrate = source.is_some() || matches!(self, Self::Chart(_));
        let props = can_hydrate
            .then(|| BASE64.encode(postcard::to_allocvec(&self).expect("plain data can be serialised")));
        view! { <div class="island" data-island=props data-fetch=source>{self.view(fetched)}</div> }.erased()
    }

    /// The view that the server drew from these props. `fetched` are empty for an island that needs none.
    pub fn revive(props: &str, fetched: &[u8]) -> Option<impl FnOnce() -> AnyView + use<>> {
        let island: Self = postcard::from_bytes(&BASE64.decode(props).ok()?).ok()?;
        let fetched =
            if fetched.is_empty() { Fetched::default() } else { postcard::from_bytes(fetched).ok()? };
        Some(move || untrack(|| island.view(fetched)))
    }
}
