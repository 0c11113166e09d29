//! The scatter: a backdrop that rarely changes, under highlights that change with every click.

use charts::map::Window;
use leptos::{ev, prelude::*};
use model::{View, Xy, Zoom};

use super::{
    gestures::Gestures,
    sentences,
    state::{LIVE, State},
};
use crate::{
    chart::{grid, x_title, y_title},
    marks::{Painter, USUAL_SIZE, percent},
    redrawn,
};

pub fn plot(state: State) -> AnyView {
    let (size, gestures) = (RwSignal::new(USUAL_SIZE), Gestures::new(state));
    Effect::new(move || {
        let measure = move || {
            gestures
                .size()
                .filter(|measured| *measured != size.get_untracked())
                .map(|measured| size.set(measured))
        };
        measure();
        window_event_listener(ev::resize, move |_| _ = measure());
    });
    // Only these change the backdrop.
    let frame = Memo::new(move |_| {
        state.view.with(|view| View { from: view.from, to: view.to, zoom: view.zoom, ..View::default() })
    });
    let layer = move |view: &View, size: Xy, marks: &dyn Fn(&Window) -> Vec<model::Mark>| {
        let atlas = state.atlas();
        let window = Window::new(&atlas, view);
        Painter { x: &window.x, y: &window.y, size, titles: !LIVE }.paint(marks(&window))
    };
    // Only clouds depend on the plot's size, and single dots are too many to redraw for nothing.
    let has_clouds = move || {
        frame.with(|view| view.from.or(view.to).is_some())
            || state.atlas().points.len() > charts::map::MOST_DOTS
    };
    let backdrop = move || {
        layer(&frame.read(), if has_clouds() { size.get() } else { USUAL_SIZE }, &|window| {
            window.backdrop(&state.here())
        })
    };
    let highlights = move || {
        layer(&state.view.read(), USUAL_SIZE, &|window| {
            window.highlights(&state.neighbours.read(), &state.here())
        })
    };
    let axes = move || {
        let (x, y) = frame.read().zoom.axes(&state.atlas());
        grid(&x, &y)
    };

    let atlas = state.atlas();
    let label = format!(
        "{} against {}. Arrow keys move between dots, Enter selects, plus and minus zoom.",
        atlas.x.title, atlas.y.title
    );
    let left = charts::left_margin(&charts::ticks(&atlas.y)).max(38.0);
    view! {
        <div class="chart large" style=format!("--left:{left:.0}px;--margin:8px")>
            {y_title(&atlas.y)}
            <div
                class="plot"
                class:dimmed=move || state.view.with(|view| view.club.is_some() || view.pick.is_some())
                class:zoomed=move || !frame.read().zoom.is_whole()
                node_ref=gestures.plot
                tabindex=LIVE.then_some("0")
                role="application"
                aria-label=label
                on:pointerdown=move |event| gestures.press(&event)
                on:pointermove=move |event| gestures.move_to(&event)
                on:pointerup=move |_| gestures.release()
                on:pointerleave=move |_| gestures.leave()
                on:blur=move |_| gestures.cursor.set(None)
                on:click=move |event| gestures.click(&event)
                on:wheel=move |event| gestures.wheel(&event)
                on:keydown=move |event| gestures.key(&event)
            >
                {redrawn(axes)}
                <div class="layers" style=move || gestures.drag.get().map(|(x, y)| format!("translate:{x:.0}px {y:.0}px"))>
                    <svg class="marks backdrop" aria-hidden="true">{redrawn(backdrop)}</svg>
                    <svg class="marks over" aria-hidden="true">{redrawn(highlights)}</svg>
                </div>
                <div role="status">{redrawn(move || gestures.cursor.get().map(|point| tooltip(state, &frame.read(), point)))}</div>
            </div>
            {redrawn(move || zoom_links(state.later()))}
            {x_title(&atlas.x)}
        </div>
    }
    .into_any()
}

fn tooltip(state: State, frame: &View, point: usize) -> AnyView {
    let atlas = state.atlas();
    let point = &atlas.points[point];
    let (x, y) = Window::new(&atlas, frame).shares(point.at);
    view! {
        <div class="tip" class:flipped={y < 0.2} style=format!("left:{};top:{};--along:{x:.2}", percent(x), percent(y))>
            <p><b>{atlas.name(point)}</b><span>{atlas.group(point).name.clone()}</span><span>{sentences::position(&atlas, point)}</span></p>
        </div>
    }
    .into_any()
}

fn zoom_links(state: State) -> AnyView {
    let (address, view, atlas) = (state.address.get(), state.view.read(), state.atlas());
    // Zooming keeps the chosen dot where it is.
    let (x, y) =
        view.pick.map_or((0.5, 0.5), |pick| Window::new(&atlas, &view).shares(atlas.points[pick].at));
    let still = (x.clamp(0.0, 1.0), 1.0 - y.clamp(0.0, 1.0));
    let link = |text: &'static str, label: &'static str, zoom: Zoom| {
        view! { <a href=address.with("zoom", zoom).to_string() aria-label=label hidden=zoom == view.zoom>{text}</a> }
    };
    let pan = |text, label, by: Xy| link(text, label, view.zoom.moved(by));
    let pans = vec![
        pan("←", "Pan left", (-0.4, 0.0)),
        pan("→", "Pan right", (0.4, 0.0)),
        pan("↑", "Pan up", (0.0, 0.4)),
        pan("↓", "Pan down", (0.0, -0.4)),
    ];
    view! {
        <p class="zoom">
            <span class="without-script">{pans}</span>
            {link("Reset", "Reset the zoom", Zoom::default())}
            {link("−", "Zoom out", view.zoom.by(0.5, still))}
            {link("+", "Zoom in", view.zoom.by(2.0, still))}
        </p>
    }
    .into_any()
}
