//! Pointer, touch and keyboard on a chart.

use std::sync::Arc;

use charts::{
    Layer, Scene,
    targets::{self, Area, Target},
};
use leptos::{html::Div, prelude::*};
use model::{Xy, Zoom};
use web_sys::{Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{
    content::{Content, open},
    pinch::{Move, Pointer},
};
use crate::events::{closest, is_plain};

/// In pixels: how far a hover and a click on a map reach, and how far a press moves before it is a drag.
const HOVER_REACH: f32 = 18.0;
const CLICK_REACH: f32 = 48.0;
const DRAG_FROM: f32 = 5.0;

/// The latest press of a button or a finger.
#[derive(Clone, Copy, Default)]
struct Press {
    /// The click that ends a drag chooses nothing.
    was_dragged: bool,
    by_finger: bool,
}

#[derive(Clone, Copy)]
pub struct Gestures {
    pub content: StoredValue<Arc<dyn Content>>,
    pub scene: Memo<Scene>,
    pub overlay: Memo<(Layer, bool)>,
    pub plot: NodeRef<Div>,
    /// What is under the pointer, or what the arrow keys or a tap have reached.
    pub cursor: RwSignal<Option<Target>>,
    /// The drag or the pinch that is under way.
    pub moved: RwSignal<Option<Move>>,
    pointers: StoredValue<Vec<Pointer>>,
    press: StoredValue<Press>,
}

impl Gestures {
    pub fn new(
        content: StoredValue<Arc<dyn Content>>,
        scene: Memo<Scene>,
        overlay: Memo<(Layer, bool)>,
    ) -> Self {
        let (cursor, moved, press) =
            (RwSignal::new(None), RwSignal::new(None), StoredValue::new(Press::default()));
        Self {
            content,
            scene,
            overlay,
            plot: NodeRef::new(),
            cursor,
            moved,
            pointers: StoredValue::default(),
            press,
        }
    }

    fn size(self) -> Xy {
        self.scene.read_untracked().frame.plot
    }

    fn zoom(self) -> Option<Zoom> {
        untrack(|| self.content.get_value().zoom())
    }

    /// Pixels from the plot's top left.
    fn place(self, event: &MouseEvent) -> Xy {
        let frame = self.plot.get_untracked().map(|plot| plot.get_bounding_client_rect());
        let (left, top) = frame.map_or((0.0, 0.0), |frame| (frame.left(), frame.top()));
        ((f64::from(event.client_x()) - left) as f32, (f64::from(event.client_y()) - top) as f32)
    }

    /// One of the targets that this chart can say something about.
    fn find(
        self,
        choose: &dyn for<'a> Fn(&mut dyn Iterator<Item = &'a Target>) -> Option<&'a Target>,
    ) -> Option<Target> {
        let (scene, overlay, is_map) =
            (self.scene.read_untracked(), self.overlay.read_untracked(), self.zoom().is_some());
        let all = overlay.0.targets.iter().chain(&scene.backdrop.targets);
        choose(&mut all.filter(|target| is_map || !target.tip.is_empty())).cloned()
    }

    fn nearest(self, to: Xy, reach: f32) -> Option<Target> {
        let by_finger = self.press.get_value().by_finger;
        let target = self.find(&|all| targets::nearest(all, to, reach, by_finger))?;
        // A line's tooltip follows the pointer along it.
        Some(if matches!(target.area, Area::Line(_)) { Target { at: to, ..target } } else { target })
    }

    fn change_zoom(self, change: &dyn Fn(Zoom) -> Zoom) -> bool {
        self.zoom().map(|zoom| self.content.get_value().set_zoom(change(zoom))).is_some()
    }

    pub fn press(self, event: &PointerEvent) {
        let (at, by_finger) = (self.place(event), event.pointer_type() == "touch");
        if event.is_primary() {
            self.pointers.set_value(Vec::new());
            self.press.set_value(Press { was_dragged: false, by_finger });
        }
        if event.button() == 0 && self.zoom().is_some() {
            self.pointers.write_value().push(Pointer { id: event.pointer_id(), from: at, at });
        }
    }

    pub fn move_to(self, event: &PointerEvent) {
        let (at, press) = (self.place(event), self.press.get_value());
        if let Some(pointer) = self.pointers.write_value().iter_mut().find(|own| own.id == event.pointer_id())
        {
            pointer.at = at;
        }
        let (pointers, is_zoomed) =
            (self.pointers.get_value(), self.zoom().is_some_and(|zoom| !zoom.is_whole()));
        let is_drag = |moved: &Move| is_zoomed && (press.was_dragged || moved.length() > DRAG_FROM);
        let moved = Move::of(&pointers).filter(|moved| pointers.len() > 1 || is_drag(moved));
        if moved.is_some() {
            self.press.set_value(Press { was_dragged: true, ..press });
            self.moved.set(moved);
        }
        if event.pointer_type() != "touch" {
            let hovered = moved.is_none().then(|| self.nearest(at, HOVER_REACH)).flatten();
            if hovered != self.cursor.get_untracked() {
                self.cursor.set(hovered);
            }
        }
    }

    /// One finger may scroll the page, but the browser must leave two to the map.
    pub fn keep_pinch(self, event: &Event) {
        if self.pointers.read_value().len() > 1 && event.cancelable() {
            event.prevent_default();
        }
    }

    pub fn release(self) {
        self.pointers.set_value(Vec::new());
        if let Some(moved) = self.moved.get_untracked() {
            self.moved.set(None);
            self.change_zoom(&|zoom| moved.applied_to(zoom, self.size()));
        }
    }

    /// A lifted finger leaves too, and its tooltip stays.
    pub fn leave(self, event: &PointerEvent) {
        self.release();
        if event.pointer_type() != "touch" {
            self.cursor.set(None);
        }
    }

    pub fn click(self, event: &MouseEvent) {
        let (content, press, is_map) =
            (self.content.get_value(), self.press.get_value(), self.zoom().is_some());
        // A link in the chart is followed like any other, and a click with no pointer behind it has no place.
        if closest(event, "a[href]").is_some() || event.detail() == 0 || press.was_dragged {
            return;
        }
        let target = self
            .nearest(self.place(event), if is_map || press.by_finger { CLICK_REACH } else { HOVER_REACH });
        let tip = |target: &Option<Target>| target.as_ref().map(|target| target.tip.clone());
        if !is_plain(event) {
            target.inspect(|target| open(&content.link(target), true));
        } else if press.by_finger && !is_map && tip(&target) != tip(&self.cursor.get_untracked()) {
            // A finger cannot hover, so its first tap shows the tooltip and its second follows the link.
            self.cursor.set(target);
        } else {
            content.choose(target.as_ref());
            if is_map {
                self.cursor.set(None);
            }
        }
    }

    /// A trackpad's pinch, or Ctrl and the wheel. The wheel alone scrolls the page.
    pub fn wheel(self, event: &WheelEvent) {
        let ((x, y), (width, height)) = (self.place(event), self.size());
        let factor = 1.0 - (event.delta_y() as f32).clamp(-25.0, 25.0) / 100.0;
        if (event.ctrl_key() || event.meta_key())
            && self.change_zoom(&|zoom| zoom.by(factor, (x / width, 1.0 - y / height)))
        {
            event.prevent_default();
        }
    }

    pub fn key(self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() || closest(event, "a[href]").is_some() {
            return;
        }
        self.press.set_value(Press::default());
        let arrow = |towards: Xy| match event.shift_key() {
            true => self.change_zoom(&|zoom| zoom.moved((0.25 * towards.0, -0.25 * towards.1))),
            false => self.step(towards),
        };
        let is_used = match event.key().as_str() {
            "ArrowLeft" => arrow((-1.0, 0.0)),
            "ArrowRight" => arrow((1.0, 0.0)),
            "ArrowUp" => arrow((0.0, -1.0)),
            "ArrowDown" => arrow((0.0, 1.0)),
            "Enter" | " " => self
                .cursor
                .get_untracked()
                .map(|target| self.content.get_value().choose(Some(&target)))
                .is_some(),
            "Escape" => {
                self.cursor.set(None);
                self.content.get_value().choose(None);
                true
            }
            "+" | "=" => self.change_zoom(&|zoom| zoom.by(2.0, (0.5, 0.5))),
            "-" => self.change_zoom(&|zoom| zoom.by(0.5, (0.5, 0.5))),
            _ => false,
        };
        if is_used {
            event.prevent_default();
        }
    }

    /// Moves the cursor in a direction: from where it is, or from the chosen dot, or in from the plot's edge.
    fn step(self, towards: Xy) -> bool {
        let (chosen, (width, height)) = (self.content.get_value().chosen(), self.size());
        let chosen = || {
            self.find(&|mut all| {
                Iterator::find(&mut all, |target| chosen.is_some() && target.point == chosen)
            })
        };
        let edge =
            (0.5 * (1.0 - towards.0) * width - towards.0, 0.5 * (1.0 - towards.1) * height - towards.1);
        let from = self.cursor.get_untracked().or_else(chosen).map_or(edge, |target| target.at);
        self.find(&|all| targets::next(all, from, towards))
            .inspect(|next| self.cursor.set(Some(next.clone())));
        true
    }
}
