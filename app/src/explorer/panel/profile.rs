//! The pick's profile, with a menu of the neighbours that can be laid over it.

use std::sync::Arc;

use charts::profile::{self, Side};
use leptos::prelude::*;
use model::{Atlas, Axis, Choice, Field, Figure, Form, Highlights, Style, settings::ViewSettings};

use crate::{
    Erase,
    chart::{Chart, Content, paint::swatch},
    explorer::state::State,
    files::share,
    form::form,
    redrawn,
};

impl Content for Memo<Arc<Figure>> {
    fn figure(&self) -> Arc<Figure> {
        self.get()
    }

    fn highlights(&self) -> Highlights {
        Highlights::default()
    }
}

fn figure(state: State, atlas: &Atlas) -> Figure {
    let nearest: Vec<usize> = state.neighbours.read().iter().map(|near| near.point).collect();
    match &Side::of_pick(atlas, &state.view.read(), &nearest)[..] {
        [] => {
            let axis = Axis::around("", []).bare([]);
            Figure { size: profile::size(atlas), ..Figure::new("profile", "The profile", axis.clone(), axis) }
        }
        sides => Figure { title: "The profile".to_owned(), ..profile::figure(sides) },
    }
}

pub fn profile(state: State) -> AnyView {
    let figure = Memo::new_with_compare(move |_| Arc::new(figure(state, &state.atlas())), |_, _| true);
    let key = move || {
        let (atlas, figure, neighbours) = (state.atlas(), figure.read(), state.neighbours.read());
        let choices = (1..)
            .zip(neighbours.iter())
            .map(|(rank, near): (usize, _)| Choice::new(rank, atlas.name(&atlas.points[near.point])));
        let shown = if figure.legend.len() > 1 { state.view.read().over } else { 0 };
        let menu = Field::menu(ViewSettings::over(), shown, choices.chain([Choice::new(0, "Nobody")]));
        let (pick, over) =
            (figure.legend.first()?, figure.legend.get(1).map_or(Style::MUTED, |over| over.style));
        Some(view! {
            <span>{swatch(pick.style)}{atlas.short_name(&atlas.points[state.view.read().pick?]).to_owned()}</span>
            {swatch(over)}
            {form(Form { anchor: "map", ..Form::new(&state.address.read(), vec![menu]) })}
        })
    };
    let later = state.after_paint();
    let files = move || {
        later
            .view
            .read()
            .pick
            .map(|_| share(&later.address.read(), "profile", Some("profile"), "the profile"))
    };
    view! {
        <figure class="profile">
            <div class="profile-key">{redrawn(key)}</div>
            <Chart content=Arc::new(figure) />
        </figure>
        <div class="profile-notes"><p class="note">{redrawn(move || figure.read().note.clone())}</p>{redrawn(files)}</div>
    }
    .erased()
}
