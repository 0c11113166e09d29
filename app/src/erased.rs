//! Views of any type as one type, in as few bytes of wasm as Leptos allows.

use leptos::{
    attr::{Attribute, any_attribute::AnyAttribute},
    prelude::*,
    tachys::{
        hydration::Cursor,
        view::{Position, PositionState, add_attr::AddAnyAttr},
    },
};

/// Leptos gives each erased view a second, asynchronous way to hydrate, for lazily loaded code. These pages
/// have none, and it would be a tenth of the bundle. This wrapper keeps the trait's small default instead.
struct Eager<V>(V);

impl<V: Render> Render for Eager<V> {
    type State = V::State;

    fn build(self) -> V::State {
        self.0.build()
    }

    fn rebuild(self, state: &mut V::State) {
        self.0.rebuild(state)
    }
}

impl<V: RenderHtml> AddAnyAttr for Eager<V> {
    type Output<A: Attribute> = V::Output<A>;

    fn add_any_attr<A: Attribute>(self, attribute: A) -> V::Output<A> {
        self.0.add_any_attr(attribute)
    }
}

impl<V: RenderHtml> RenderHtml for Eager<V> {
    type AsyncOutput = V::AsyncOutput;
    type Owned = Eager<V::Owned>;
    const MIN_LENGTH: usize = V::MIN_LENGTH;
    const EXISTS: bool = V::EXISTS;

    fn dry_resolve(&mut self) {
        self.0.dry_resolve()
    }

    async fn resolve(self) -> V::AsyncOutput {
        self.0.resolve().await
    }

    fn to_html_with_buf(
        self,
        html: &mut String,
        at: &mut Position,
        escape: bool,
        mark: bool,
        more: Vec<AnyAttribute>,
    ) {
        self.0.to_html_with_buf(html, at, escape, mark, more)
    }

    fn hydrate<const FROM_SERVER: bool>(self, cursor: &Cursor, at: &PositionState) -> V::State {
        self.0.hydrate::<FROM_SERVER>(cursor, at)
    }

    fn into_owned(self) -> Self::Owned {
        Eager(self.0.into_owned())
    }
}

pub trait Erase: RenderHtml {
    fn erased(self) -> AnyView {
        Eager(self).into_any()
    }
}

impl<V: RenderHtml> Erase for V {}

/// A part that is drawn again when what it reads changes. One type for them all keeps the bundle small.
pub fn redrawn<V: RenderHtml>(draw: impl Fn() -> V + Send + Sync + 'static) -> AnyView {
    let draw: Box<dyn Fn() -> AnyView + Send + Sync> = Box::new(move || draw().erased());
    draw.erased()
}
