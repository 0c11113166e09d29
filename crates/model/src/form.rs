use serde::{Deserialize, Serialize};

use crate::{
    Address, Season,
    settings::{Accepts, Setting, Value},
};

#[derive(Clone, Debug)]
pub struct Form {
    /// Where it leads, with the settings that it keeps.
    pub action: Address,
    pub fields: Vec<Field>,
    pub button: String,
    /// The part of the page to come back to.
    pub anchor: &'static str,
    /// Its menus go together, so it is sent by its button and not at each change.
    pub waits: bool,
    /// It changes what is stored.
    pub posts: bool,
}

/// A search box for clubs, on a page without a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClubSearch {
    /// It shows the chosen club's name.
    pub field: Field,
    /// The page, with the settings that outlast a choice.
    pub kept: Address,
    /// The setting that takes a season typed after the name. It may be empty.
    pub season_setting: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub label: String,
    pub value: String,
    pub input: Input,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    Select(Vec<Choice>),
    Text,
    /// From the first to the second.
    Number(u64, u64),
    Date,
    Check,
    /// Each choice, and whether it is ticked.
    Checks(Vec<(Choice, bool)>),
    Files,
    Paste,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
    /// What it stands under in a menu. It may be empty.
    pub heading: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), heading: String::new() }
    }

    pub fn season(season: Season) -> Self {
        Self::new(season.slug(), season)
    }

    /// One that is labelled with its value.
    pub fn plain(text: impl ToString) -> Self {
        Self::new(text.to_string(), text)
    }

    pub fn under(self, heading: &str) -> Self {
        Self { heading: heading.to_owned(), ..self }
    }
}

impl Form {
    /// A form that changes some of a page's settings and keeps the rest.
    pub fn new(address: &Address, fields: Vec<Field>) -> Self {
        let action = address.keeping(&|name| fields.iter().all(|field| field.name != name));
        Self { action, fields, button: "Show".to_owned(), anchor: "", waits: false, posts: false }
    }

    pub fn post(action: Address, button: &str, fields: Vec<Field>) -> Self {
        Self { action, fields, button: button.to_owned(), anchor: "", waits: true, posts: true }
    }
}

/// A range of fewer numbers than this is a menu.
const MOST_IN_A_MENU: u64 = 10;

impl Field {
    pub fn new(name: &str, label: &str, value: String, input: Input) -> Self {
        Self { name: name.to_owned(), label: label.to_owned(), value, input }
    }

    /// The control that suits a setting, showing `value`.
    pub fn of<T: Value>(setting: Setting<T>, value: impl Into<T>) -> Self {
        let input = match setting.0.accepts {
            Accepts::Text => Input::Text,
            Accepts::Switch => Input::Check,
            Accepts::Number(least, most) if most - least >= MOST_IN_A_MENU => Input::Number(least, most),
            Accepts::Number(least, most) => Input::Select((least..=most).map(Choice::plain).collect()),
            Accepts::OneOf(all) => {
                Input::Select(all.iter().map(|(key, label)| Choice::new(key, label)).collect())
            }
        };
        Self::new(setting.0.name, setting.0.label, value.into().write(), input)
    }

    /// The control for a number that is left blank to get the usual one.
    pub fn or_usual(setting: Setting<usize>, number: Option<usize>) -> Self {
        Self { value: number.map_or(String::new(), |number| number.to_string()), ..Self::of(setting, 0usize) }
    }

    /// A setting as a menu of choices that depend on the data.
    pub fn menu<T>(
        setting: Setting<T>,
        value: impl ToString,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        Self::new(
            setting.0.name,
            setting.0.label,
            value.to_string(),
            Input::Select(choices.into_iter().collect()),
        )
    }

    pub fn checks<T>(setting: Setting<T>, choices: impl IntoIterator<Item = (Choice, bool)>) -> Self {
        Self::new(
            setting.0.name,
            setting.0.label,
            String::new(),
            Input::Checks(choices.into_iter().collect()),
        )
    }
}
