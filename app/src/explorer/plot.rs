//! The map's chart.

use std::sync::Arc;

use charts::{map::Window, targets::Target};
use leptos::prelude::*;
use model::{
    Address, Figure, Highlights, Host, Zoom,
    settings::{ViewSettings, WindowSettings},
};

use super::{
    sentences,
    state::{HistoryStep, State},
};
use crate::{
    Erase,
    chart::{Chart, Content},
};

struct Map {
    state: State,
    /// With the plane, this is all that changes the backdrop.
    window: Memo<WindowSettings>,
}

impl Map {
    fn picking(&self, target: Option<&Target>) -> Address {
        let id =
            target.and_then(|target| target.point).map(|n| self.state.atlas().points[n as usize].id.clone());
        self.state.here().with(ViewSettings::pick(), id.unwrap_or_default())
    }
}

impl Content for Map {
    fn figure(&self) -> Arc<Figure> {
        let (atlas, plane, window) = (self.state.atlas(), self.state.plane.read(), self.window.read());
        let mut figure = Window::new(&atlas, &plane, &window).figure(&self.state.here());
        figure.title = "The map".to_owned();
        // The menus stand in for the axes' titles.
        if atlas.measures.is_some() && self.state.here().host != Host::OneFile {
            (figure.x.title, figure.y.title) = Default::default();
        }
        Arc::new(figure)
    }

    fn highlights(&self) -> Highlights {
        let (atlas, plane, view) = (self.state.atlas(), self.state.plane.read(), self.state.view.read());
        let neighbours: Vec<usize> = self.state.neighbours.read().iter().map(|near| near.point).collect();
        let window = Window::new(&atlas, &plane, &view.window);
        Highlights { has_key: true, ..window.highlights(&view, &neighbours, &self.state.here()) }
    }

    fn tooltip(&self, target: &Target) -> Vec<String> {
        let (atlas, plane) = (self.state.atlas(), self.state.plane.read_untracked());
        let lines = |n: usize| {
            let point = &atlas.points[n];
            vec![atlas.name(point), atlas.group(point).name.clone(), sentences::position(&atlas, &plane, n)]
        };
        target.point.map_or(Vec::new(), |n| lines(n as usize))
    }

    fn link(&self, target: &Target) -> String {
        self.picking(Some(target)).to_string()
    }

    fn choose(&self, target: Option<&Target>) {
        self.state.go(self.picking(target), HistoryStep::Push);
    }

    fn chosen(&self) -> Option<u32> {
        self.state.view.read_untracked().pick.map(|pick| pick as u32)
    }

    fn zoom(&self) -> Option<Zoom> {
        Some(self.window.read().zoom)
    }

    fn set_zoom(&self, zoom: Zoom) {
        self.state.go(self.state.here().with(WindowSettings::zoom(), zoom), HistoryStep::Replace);
    }
}

pub fn plot(state: State) -> AnyView {
    let content = Arc::new(Map { state, window: Memo::new(move |_| state.view.read().window.clone()) });
    view! { <Chart content=content /> }.erased()
}
