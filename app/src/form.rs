use leptos::prelude::*;
use model::{Address, Choice, Field, Form, Input, settings::Value};

use crate::Erase;

/// An address's settings, carried through a form.
pub fn hidden(address: &Address) -> AnyView {
    let input = |(name, value): &(String, String)| view! { <input type="hidden" name=name.clone() value=value.clone() /> };
    address.params().iter().map(input).collect::<Vec<_>>().erased()
}

fn check(name: String, value: String, label: String, ticked: bool) -> AnyView {
    view! { <label class="check"><input type="checkbox" autocomplete="off" name=name value=value checked=ticked prop:checked=ticked />{label}</label> }.erased()
}

fn select(name: String, chosen: &str, options: &[Choice]) -> AnyView {
    let option = |Choice { value, label, .. }: &Choice| {
        view! { <option value=value.clone() selected=value == chosen prop:selected=value == chosen>{label.clone()}</option> }
    };
    let under_heading = |options: &[Choice]| {
        let (heading, options) = (options[0].heading.clone(), options.iter().map(option).collect::<Vec<_>>());
        if heading.is_empty() {
            options.erased()
        } else {
            view! { <optgroup label=heading>{options}</optgroup> }.erased()
        }
    };
    view! { <select name=name autocomplete="off">{options.chunk_by(|a, b| a.heading == b.heading).map(under_heading).collect::<Vec<_>>()}</select> }.erased()
}

pub fn field(Field { name, label, value, input }: Field) -> AnyView {
    let control = match input {
        Input::Check => return check(name, true.write(), label, !value.is_empty()),
        Input::Select(options) => select(name, &value, &options),
        #[cfg(feature = "ssr")]
        other => return server_only(name, label, value, other),
        #[cfg(not(feature = "ssr"))]
        _ => ().erased(),
    };
    view! { <label><span>{label}</span>{control}</label> }.erased()
}

/// The kinds of field that the explorer does not use, kept out of the browser's bundle.
#[cfg(feature = "ssr")]
fn server_only(name: String, label: String, value: String, input: Input) -> AnyView {
    let (class, control) = match input {
        Input::Checks(options) => {
            let checks: Vec<_> = options
                .into_iter()
                .map(|(Choice { value, label, .. }, ticked)| check(name.clone(), value, label, ticked))
                .collect();
            return view! { <fieldset><legend>{label}</legend>{checks}</fieldset> }.erased();
        }
        Input::Text => {
            ("", view! { <input type="text" name=name value=value autocomplete="off" /> }.erased())
        }
        Input::Number(min, max) => {
            ("", view! { <input type="number" name=name value=value min=min max=max /> }.erased())
        }
        Input::Date => ("", view! { <input type="date" name=name value=value /> }.erased()),
        Input::Files => ("drop", view! { <input type="file" name=name multiple /> }.erased()),
        Input::Paste => {
            // Leptos writes the children of this element as they are.
            let value = html_escape::encode_text(&value).into_owned();
            (
                "whole",
                view! { <textarea name=name rows="4" spellcheck="false" inner_html=value></textarea> }
                    .erased(),
            )
        }
        Input::Check | Input::Select(_) => return field(Field { name, label, value, input }),
    };
    view! { <label class=class><span>{label}</span>{control}</label> }.erased()
}

pub fn form(form: Form) -> AnyView {
    let has = |test: fn(&Input) -> bool| form.fields.iter().any(|field| test(&field.input));
    // With scripts on, a form of nothing but choices needs no button.
    let instant = !form.waits && !has(|input| !matches!(input, Input::Select(_) | Input::Check));
    let encoding = has(|input| matches!(input, Input::Files)).then_some("multipart/form-data");
    let (action, kept) = match (form.posts, form.anchor) {
        (true, _) => (form.action.to_string(), None),
        (false, "") => (form.action.location(), Some(hidden(&form.action))),
        (false, anchor) => (format!("{}#{anchor}", form.action.location()), Some(hidden(&form.action))),
    };
    view! {
        <form class=if instant { "controls instant" } else { "controls" } action=action method=form.posts.then_some("post") enctype=encoding>
            {form.fields.into_iter().map(field).collect::<Vec<_>>()}
            <button type="submit">{form.button}</button>
            {kept}
        </form>
    }
    .erased()
}
