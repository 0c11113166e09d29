//! The one chart. It lays its content out at its real size, and owns the tooltip, the keyboard and touch.

mod content;
mod gestures;
pub mod paint;
mod pinch;

use std::sync::Arc;

use charts::{
    Frame, Item, Scene, Shape,
    look::LINES,
    targets::{Area, Target},
};
pub use content::Content;
use gestures::Gestures;
use leptos::{
    html::Div,
    prelude::*,
    wasm_bindgen::{JsCast, closure::Closure},
};
use model::{Figure, Mark, Size, Style, Weight, Xy};
use paint::{paint, percent};
use pinch::Move;
use web_sys::ResizeObserver;

use crate::{Erase, is_live, redrawn};

/// Keeps `size` at the chart's width and its plot's height.
fn watch_size(chart: NodeRef<Div>, plot: NodeRef<Div>, size: RwSignal<Xy>) {
    let measure = move || {
        let [whole, plot] =
            [chart, plot].map(|node| node.get_untracked().map(|node| node.get_bounding_client_rect()));
        let measured = whole.zip(plot).map(|(whole, plot)| (whole.width() as f32, plot.height() as f32));
        // A chart in a closed fold has no size.
        if let Some(measured) =
            measured.filter(|&measured| measured.0 > 0.0 && measured != size.get_untracked())
        {
            size.set(measured);
        }
    };
    Effect::new(move || {
        measure();
        // A new layout can change the chart's height, which an observer must not do at once.
        let on_resize = Closure::<dyn Fn()>::new(move || request_animation_frame(measure)).into_js_value();
        if let Some((observer, chart)) =
            ResizeObserver::new(on_resize.unchecked_ref()).ok().zip(chart.get_untracked())
        {
            observer.observe(&chart);
        }
    });
}

#[component]
pub fn Chart(content: Arc<dyn Content>) -> impl IntoView {
    let (source, is_map) = (content.clone(), content.zoom().is_some());
    let latest = Memo::new_with_compare(move |_| source.figure(), |_, _| true);
    let figure = latest.get_untracked();
    let (content, size, is_live) =
        (StoredValue::new(content), RwSignal::new(charts::usual_size(figure.size)), is_live());
    let scene = Memo::new_with_compare(move |_| Scene::new(&latest.read(), size.get()), |_, _| true);
    let lay_over = move |_: Option<&_>| {
        let highlights = content.get_value().highlights();
        (scene.read().overlay(&highlights), highlights.fade_the_rest)
    };
    let overlay = Memo::new_with_compare(lay_over, |_, _| true);
    let (gestures, chart) = (Gestures::new(content, scene, overlay), NodeRef::new());
    watch_size(chart, gestures.plot, size);
    // In another layout, the cursor's place means nothing.
    Effect::new(move || scene.with(|_| gestures.cursor.set(None)));

    // The style sheet sets a large plot's height, by the screen.
    let (class, height) =
        (if figure.size == Size::Large { "chart large" } else { "chart" }, size.get_untracked().1);
    let margins = move || {
        let Frame { left, top, right, bottom, symbol_scale, .. } = scene.read().frame;
        format!(
            "padding:{top:.1}px {right:.1}px {bottom:.1}px {left:.1}px;--symbols:{symbol_scale:.1};--height:{height:.0}px"
        )
    };
    let state = move || {
        let is_zoomed = content.get_value().zoom().is_some_and(|zoom| !zoom.is_whole());
        let has_link = gestures.cursor.read().as_ref().is_some_and(|target| !target.href.is_empty());
        let states = [
            ("plot", true),
            (" dimmed", overlay.read().1),
            (" zoomed", is_zoomed),
            (" pointing", is_map || has_link),
        ];
        states.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect::<String>()
    };
    let has_targets =
        move || is_map || scene.read().backdrop.targets.iter().any(|target| !target.tip.is_empty());
    let when_usable = move |value: String| move || (is_live.get() && has_targets()).then(|| value.clone());
    let keys = if is_map { "Enter selects, plus and minus zoom" } else { "Enter follows a link" };
    let has_links =
        figure.marks.iter().any(|mark| matches!(mark, Mark::Label(label) if !label.href.is_empty()));
    let painted = move |items: fn(&Scene) -> &[Item]| {
        redrawn(move || scene.with(|scene| paint(&scene.frame, items(scene))))
    };
    view! {
        <div class=move || format!("{class}{}", if is_live.get() { " live" } else { "" }) style=margins node_ref=chart>
            <div
                class=state
                node_ref=gestures.plot
                tabindex=when_usable("0".to_owned())
                role=when_usable("application".to_owned())
                aria-label=when_usable(format!("{}. Arrow keys move between marks, {keys}.", figure.title))
                on:pointerdown=move |event| gestures.press(&event)
                on:pointermove=move |event| gestures.move_to(&event)
                on:pointerup=move |_| gestures.release()
                on:touchmove=move |event| gestures.keep_pinch(&event)
                on:pointerleave=move |event| gestures.leave(&event)
                on:blur=move |_| gestures.cursor.set(None)
                on:click=move |event| gestures.click(&event)
                on:wheel=move |event| gestures.wheel(&event)
                on:keydown=move |event| gestures.key(&event)
            >
                {layer("axes", false, painted(|scene| &scene.grid))}
                <div class=move || if gestures.moved.read().is_some() { "window moving" } else { "window" }>
                    <div class="layers" style=move || gestures.moved.get().map(Move::as_style)>
                        {layer("backdrop", false, painted(|scene| &scene.backdrop.items))}
                        {layer("over", has_links, redrawn(move || paint(&scene.read().frame, &overlay.read().0.items)))}
                    </div>
                </div>
                <noscript inner_html=labels_for_a_phone(&figure, &*content.get_value())></noscript>
                {layer("axes", false, painted(|scene| &scene.axes))}
                <div role="status">{redrawn(move || gestures.cursor.get().map(|target| tooltip(gestures, &target)))}</div>
            </div>
        </div>
    }
}

/// With scripts off there is no second layout, so a large chart also comes with its labels placed for a phone.
fn labels_for_a_phone(figure: &Figure, content: &dyn Content) -> String {
    #[cfg(feature = "ssr")]
    if figure.size == Size::Large {
        const PHONE: Xy = (366.0, 300.0);
        let scene = Scene::new(figure, PHONE);
        let mut labels = scene.overlay(&content.highlights()).items;
        labels.retain(|item| matches!(item.shape, Shape::Text { .. }) || *item.look == charts::look::LEADER);
        return layer("phone-labels", false, paint(&scene.frame, &labels)).to_html();
    }
    let _ = (figure, content);
    String::new()
}

/// A screen reader has the chart's table, and needs of the picture only its links.
fn layer(class: &'static str, has_links: bool, items: AnyView) -> AnyView {
    view! { <svg class=class aria-hidden=(!has_links).then_some("true")>{items}</svg> }.erased()
}

fn tooltip(gestures: Gestures, target: &Target) -> AnyView {
    let frame = gestures.scene.read_untracked().frame;
    let (x, y) = (target.at.0 / frame.plot.0, target.at.1 / frame.plot.1);
    let runs = if let Area::Line(runs) = &target.area { runs.clone() } else { Vec::new() };
    let line = Item::new(Shape::Path(runs), &LINES[Weight::Strong as usize], Style::INK);
    let lines: Vec<_> = gestures
        .content
        .get_value()
        .tooltip(target)
        .into_iter()
        .map(|line| view! { <span>{line}</span> })
        .collect();
    view! {
        {layer("cursor", false, paint(&frame, &[line]))}
        <div class=if y < 0.2 { "tip flipped" } else { "tip" } style=format!("left:{};top:{};--along:{x:.2}", percent(x), percent(y))>
            <p>{lines}</p>
        </div>
    }
    .erased()
}
