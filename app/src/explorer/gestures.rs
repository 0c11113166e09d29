//! Pointer and keyboard on the plot. A tap picks the nearest dot, so nothing has to be hit exactly.

use charts::map::Window;
use leptos::{html::Div, prelude::*};
use model::{Xy, Zoom};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::state::{History, State, is_plain};

/// In pixels: how far a hover and a click reach, and how far a press moves before it is a drag.
const HOVER_REACH: f32 = 18.0;
const CLICK_REACH: f32 = 48.0;
const DRAG_FROM: f32 = 5.0;
/// A finger lands about this far from where it aims, so a faded dot right under it may not be meant.
const FINGER: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Gestures {
    state: State,
    pub plot: NodeRef<Div>,
    /// The dot under the pointer, or the one that the arrow keys have reached.
    pub cursor: RwSignal<Option<usize>>,
    pub drag: RwSignal<Option<Xy>>,
    pressed_at: StoredValue<Option<Xy>>,
    /// The click that ends a drag is not a pick.
    dragged: StoredValue<bool>,
    touched: StoredValue<bool>,
}

impl Gestures {
    pub fn new(state: State) -> Self {
        let (cursor, drag) = (RwSignal::new(None), RwSignal::new(None));
        Self {
            state,
            plot: NodeRef::new(),
            cursor,
            drag,
            pressed_at: StoredValue::new(None),
            dragged: StoredValue::new(false),
            touched: StoredValue::new(false),
        }
    }

    pub fn size(self) -> Option<Xy> {
        let frame = self.plot.get_untracked()?.get_bounding_client_rect();
        Some((frame.width() as f32, frame.height() as f32)).filter(|size| size.0 > 0.0 && size.1 > 0.0)
    }

    /// Pixels from the plot's top left.
    fn place(self, event: &MouseEvent) -> Xy {
        let corner = self
            .plot
            .get_untracked()
            .map(|plot| plot.get_bounding_client_rect())
            .map_or((0.0, 0.0), |frame| (frame.left(), frame.top()));
        ((f64::from(event.client_x()) - corner.0) as f32, (f64::from(event.client_y()) - corner.1) as f32)
    }

    /// The dot in sight with the least `cost`, given its place in pixels and whether it is highlighted.
    fn best(self, cost: impl Fn(Xy, bool) -> Option<f32>) -> Option<usize> {
        let (atlas, view, size) = (self.state.atlas(), self.state.view.get_untracked(), self.size()?);
        let (window, neighbours) = (Window::new(&atlas, &view), self.state.neighbours.get_untracked());
        let costs = window.in_sight().filter_map(|(n, point)| {
            let lit = (view.club.is_some() && point.club.map(|club| club as usize) == view.club)
                || neighbours.iter().any(|near| near.point == n);
            let (x, y) = window.shares(point.at);
            Some((n, cost((x * size.0, y * size.1), lit)?))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(n, _)| n)
    }

    fn nearest(self, to: Xy, reach: f32) -> Option<usize> {
        // Highlighted dots are larger and on top, so they win a near tie.
        let doubt = if self.touched.get_value() { FINGER } else { 0.0 };
        self.best(|at, lit| {
            let distance = (at.0 - to.0).hypot(at.1 - to.1);
            Some(if lit { 0.4 * distance } else { distance + doubt }).filter(|&cost| cost < reach)
        })
    }

    fn pick(self, point: Option<usize>) {
        let id = point.map(|n| self.state.atlas().points[n].id.clone());
        self.state.go(self.state.here().with("pick", id.unwrap_or_default()), History::Push);
    }

    fn zoom(self, change: impl Fn(Zoom) -> Zoom) {
        self.cursor.set(None);
        self.state.go(
            self.state.here().with("zoom", change(self.state.view.read_untracked().zoom)),
            History::Replace,
        );
    }

    pub fn press(self, event: &PointerEvent) {
        self.dragged.set_value(false);
        self.touched.set_value(event.pointer_type() == "touch");
        self.pressed_at.set_value(
            (event.button() == 0 && !self.state.view.read_untracked().zoom.is_whole())
                .then(|| self.place(event)),
        );
    }

    pub fn move_to(self, event: &PointerEvent) {
        let at = self.place(event);
        let moved = self.pressed_at.get_value().map(|from| (at.0 - from.0, at.1 - from.1));
        let drag = moved.filter(|moved| self.dragged.get_value() || moved.0.hypot(moved.1) > DRAG_FROM);
        if drag.is_some() {
            self.dragged.set_value(true);
            self.drag.set(drag);
        }
        let hovered = (drag.is_none() && event.pointer_type() == "mouse")
            .then(|| self.nearest(at, HOVER_REACH))
            .flatten();
        if hovered != self.cursor.get_untracked() {
            self.cursor.set(hovered);
        }
    }

    pub fn release(self) {
        self.pressed_at.set_value(None);
        if let Some(((x, y), size)) = self.drag.get_untracked().zip(self.size()) {
            self.drag.set(None);
            self.zoom(|zoom| zoom.moved((-x / size.0, y / size.1)));
        }
    }

    pub fn leave(self) {
        self.release();
        self.cursor.set(None);
    }

    pub fn click(self, event: &MouseEvent) {
        // A click with no pointer behind it has no place; its link is followed like any other.
        if is_plain(event) && event.detail() > 0 {
            event.prevent_default();
            if !self.dragged.get_value() {
                self.pick(self.nearest(self.place(event), CLICK_REACH));
                self.cursor.set(None);
            }
        }
    }

    /// A trackpad's pinch, or Ctrl and the wheel. The wheel alone scrolls the page.
    pub fn wheel(self, event: &WheelEvent) {
        if let Some(size) = self.size().filter(|_| event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            let ((x, y), factor) =
                (self.place(event), 1.0 - (event.delta_y() as f32).clamp(-25.0, 25.0) / 100.0);
            self.zoom(|zoom| zoom.by(factor, (x / size.0, 1.0 - y / size.1)));
        }
    }

    pub fn key(self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let towards = match event.key().as_str() {
            "ArrowLeft" => (-1.0, 0.0),
            "ArrowRight" => (1.0, 0.0),
            "ArrowUp" => (0.0, -1.0),
            "ArrowDown" => (0.0, 1.0),
            other => {
                match other {
                    "Enter" | " " => {
                        self.pick(self.cursor.get_untracked().or(self.state.view.read_untracked().pick))
                    }
                    "Escape" => self.pick(None),
                    "+" | "=" => self.zoom(|zoom| zoom.by(2.0, (0.5, 0.5))),
                    "-" => self.zoom(|zoom| zoom.by(0.5, (0.5, 0.5))),
                    _ => return,
                }
                return event.prevent_default();
            }
        };
        event.prevent_default();
        if event.shift_key() {
            self.zoom(|zoom| zoom.moved((0.25 * towards.0, -0.25 * towards.1)))
        } else {
            self.step(towards)
        }
    }

    /// Moves the cursor to the next dot in a direction, keeping to its line as far as it can.
    fn step(self, towards: Xy) {
        let (atlas, view, size) =
            (self.state.atlas(), self.state.view.get_untracked(), self.size().unwrap_or_default());
        let from = self
            .cursor
            .get_untracked()
            .or(view.pick)
            .map_or((0.5, 0.5), |n| Window::new(&atlas, &view).shares(atlas.points[n].at));
        let next = self.best(|at, _| {
            let (x, y) = (at.0 - from.0 * size.0, at.1 - from.1 * size.1);
            let (ahead, aside) = (x * towards.0 + y * towards.1, (x * towards.1 + y * towards.0).abs());
            (ahead > 0.01).then_some(ahead + 2.0 * aside)
        });
        self.cursor.set(next.or(self.cursor.get_untracked()));
    }
}
