//! The pick's profile, with a menu of the sides that can be laid over it.

use std::sync::Arc;

use charts::profile::{self, Side};
use leptos::prelude::*;
use model::{
    Atlas, Axis, Choice, Field, Figure, Form, Highlights, Style, View,
    settings::{NOBODY, ViewSettings},
};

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
    let nearest = state.neighbours.read().first().map(|near| near.point);
    match &Side::of_pick(atlas, &state.view.read(), nearest)[..] {
        [] => {
            let axis = Axis::around("", []).bare([]);
            Figure { size: profile::size(atlas), ..Figure::new("profile", "The profile", axis.clone(), axis) }
        }
        sides => Figure { title: "The profile".to_owned(), ..profile::figure(sides) },
    }
}

/// The nearest, and the other sides of the pick's own league and season.
fn menu(atlas: &Atlas, view: &View, pick: usize, nearest: &[usize]) -> Field {
    let (point, shown) = (&atlas.points[pick], view.laid_over(nearest.first().copied()));
    // The nearest is the empty choice, so that it follows the pick.
    let value =
        |n: usize| if Some(&n) == nearest.first() { String::new() } else { atlas.points[n].id.clone() };
    let choice = |n: usize, heading: &str| Choice::new(value(n), atlas.name(&atlas.points[n])).under(heading);
    let is_a_rival = |&n: &usize| n != pick && atlas.points[n].pool == point.pool && !nearest.contains(&n);
    let rivals = (0..atlas.points.len()).filter(|_| atlas.season(point).is_some()).filter(is_a_rival);
    let mut choices: Vec<Choice> = nearest.iter().map(|&n| choice(n, "Most like it")).collect();
    choices.extend(rivals.map(|n| choice(n, "Same league and season")));
    let another = shown.filter(|&n| choices.iter().all(|own| own.value != value(n)));
    choices.extend(another.map(|n| choice(n, "")));
    choices.push(Choice::new(NOBODY, "Nobody"));
    Field::menu(ViewSettings::over(), shown.map_or(NOBODY.to_owned(), value), choices)
}

pub fn profile(state: State) -> AnyView {
    let figure = Memo::new_with_compare(move |_| Arc::new(figure(state, &state.atlas())), |_, _| true);
    let key = move || {
        let (atlas, figure, pick) = (state.atlas(), figure.read(), state.view.read().pick?);
        let [own, over] =
            [0, 1].map(|side| swatch(figure.legend.get(side).map_or(Style::MUTED, |side| side.style)));
        Some((view! { <span>{own}{atlas.short_name(&atlas.points[pick]).to_owned()}</span> }, over))
    };
    let others = move || {
        let (view, nearest) =
            (state.view.read(), state.neighbours.read().iter().map(|near| near.point).collect::<Vec<_>>());
        let menu = menu(&state.atlas(), &view, view.pick?, &nearest);
        Some(form(Form { anchor: "map", ..Form::new(&state.address.read(), vec![menu]) }))
    };
    let files = move || {
        state
            .view
            .read()
            .pick
            .map(|_| share(&state.address.read(), "profile", Some("profile"), "the profile"))
    };
    view! {
        <figure class="profile">
            <div class="profile-key">{redrawn(key)}{redrawn(others)}</div>
            <Chart content=Arc::new(figure) />
        </figure>
        <div class="profile-notes"><p class="note">{redrawn(move || figure.read().note.clone())}</p>{redrawn(files)}</div>
    }
    .erased()
}
