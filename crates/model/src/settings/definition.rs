//! How a setting is declared. One definition gives its reading, its flag, its form field and its links.

use std::marker::PhantomData;

use crate::{Address, Problem, Season, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accepts {
    Text,
    Switch,
    /// From the first to the second.
    Number(u64, u64),
    /// Each value with its label. The first is the default.
    OneOf(&'static [(&'static str, &'static str)]),
}

#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    pub accepts: Accepts,
    pub repeats: bool,
    /// Empty where it has none.
    pub default: &'static str,
    /// What `--help` says of it. Empty for a setting that has no flag.
    pub help: &'static str,
    /// Another spelling of its flag.
    pub alias: Option<&'static str>,
    /// Links carry it between the pages on which it travels.
    pub travels: bool,
}

pub const fn labelled(label: &'static str) -> Definition {
    let accepts = Accepts::Text;
    Definition {
        name: "",
        label,
        accepts,
        repeats: false,
        default: "",
        help: "",
        alias: None,
        travels: false,
    }
}

/// A setting that no form shows.
pub const UNLABELLED: Definition = labelled("");

impl Definition {
    pub const fn within(self, least: u64, most: u64) -> Self {
        Self { accepts: Accepts::Number(least, most), ..self }
    }

    pub const fn year(self) -> Self {
        self.within(*Season::YEARS.start() as u64, *Season::YEARS.end() as u64)
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    pub const fn flag(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub const fn travels(self) -> Self {
        Self { travels: true, ..self }
    }

    /// For a name that Rust keeps for itself.
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Adds what follows from the field that it defines.
    pub const fn of_field<F: Values>(self, field: &'static str) -> Self {
        let name = if self.name.is_empty() { field } else { self.name };
        let accepts = if matches!(self.accepts, Accepts::Text) { F::One::ACCEPTS } else { self.accepts };
        Self { name, accepts, repeats: F::REPEATS, ..self }
    }

    pub fn refusal(&self, expected: &str, text: &str) -> Problem {
        Problem::invalid(format!("“{}” must be {expected}, not “{text}”.", self.name)).about(self)
    }

    /// The place of `text` among `keys`, in any letter case.
    pub fn place_among(&self, keys: &[&str], text: &str) -> Result<usize, Problem> {
        let place = keys.iter().position(|key| key.eq_ignore_ascii_case(text));
        place.ok_or_else(|| self.refusal(&words::list(keys, "or"), text))
    }

    fn number(&self, text: &str) -> Result<u64, Problem> {
        let Accepts::Number(least, most) = self.accepts else { unreachable!("every number has a range") };
        let number = if text.is_empty() { Some(least) } else { text.parse().ok() };
        let number = number.filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.refusal(&format!("a number from {least} to {most}"), text))
    }
}

/// A setting whose values are `T`s, for links and forms.
pub struct Setting<T>(pub &'static Definition, pub PhantomData<fn(T)>);

impl<T> Clone for Setting<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Setting<T> {}

impl<T> Setting<T> {
    /// The same setting, for a value that is already written.
    pub fn as_text(self) -> Setting<String> {
        Setting(self.0, PhantomData)
    }
}

impl Setting<String> {
    /// The same setting, for one of the kinds of value that its text can be.
    pub fn of<T>(self) -> Setting<T> {
        Setting(self.0, PhantomData)
    }
}

/// One value of a setting. One that is not given and has no default is read from the empty text: as the
/// least number, the first choice, or off.
pub trait Value: Sized {
    const ACCEPTS: Accepts = Accepts::Text;
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem>;
    fn write(&self) -> String;
}

/// A field of a settings struct: a value with a default, an optional value, or any number of them.
pub trait Values: Sized {
    type One: Value;
    const REPEATS: bool = false;
    fn read(definition: &Definition, address: &Address) -> Result<Self, Problem>;
}

impl<T: Value> Values for T {
    type One = T;

    fn read(definition: &Definition, address: &Address) -> Result<Self, Problem> {
        T::parse(address.get(definition.name).unwrap_or(definition.default), definition)
    }
}

impl<T: Value> Values for Option<T> {
    type One = T;

    fn read(definition: &Definition, address: &Address) -> Result<Self, Problem> {
        address.get(definition.name).map(|text| T::parse(text, definition)).transpose()
    }
}

impl<T: Value> Values for Vec<T> {
    type One = T;
    const REPEATS: bool = true;

    fn read(definition: &Definition, address: &Address) -> Result<Self, Problem> {
        address.all(definition.name).into_iter().map(|text| T::parse(text, definition)).collect()
    }
}

impl Value for String {
    fn parse(text: &str, _: &Definition) -> Result<Self, Problem> {
        Ok(text.to_owned())
    }

    fn write(&self) -> String {
        self.clone()
    }
}

impl Value for bool {
    const ACCEPTS: Accepts = Accepts::Switch;

    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        Ok(!text.is_empty() && definition.place_among(&["on", "off"], text)? == 0)
    }

    fn write(&self) -> String {
        if *self { "on" } else { "" }.to_owned()
    }
}

impl Value for Season {
    fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
        text.parse().map_err(|why: String| Problem::invalid(why).about(definition))
    }

    fn write(&self) -> String {
        self.slug()
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Value for $number {
            fn parse(text: &str, definition: &Definition) -> Result<Self, Problem> {
                definition.number(text).map(|number| number as Self)
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

numbers!(u16, u64, usize);

pub trait Settings: Sized {
    fn definitions() -> Vec<&'static Definition>;
    fn read(address: &Address) -> Result<Self, Problem>;
}

/// Declares structs of settings. Each field also gets a function of the same name, which gives its
/// [`Setting`]: `address.with(MapSettings::groups(), 6usize)`. `..name: Other` takes in another struct's.
#[macro_export]
macro_rules! settings {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident {
            $(..$part:ident: $part_type:ty,)*
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $definition:expr,)*
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(pub $part: $part_type,)*
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {$(
            pub fn $field() -> $crate::settings::Setting<<$type as $crate::settings::Values>::One> {
                static DEFINITION: $crate::settings::Definition = $definition.of_field::<$type>(stringify!($field));
                $crate::settings::Setting(&DEFINITION, std::marker::PhantomData)
            }
        )*}

        impl $crate::settings::Settings for $name {
            fn definitions() -> Vec<&'static $crate::settings::Definition> {
                [$(<$part_type>::definitions(),)* vec![$(Self::$field().0),*]].concat()
            }

            fn read(address: &$crate::Address) -> Result<Self, $crate::Problem> {
                Ok(Self {
                    $($part: address.read()?,)*
                    $($field: $crate::settings::Values::read(Self::$field().0, address)?,)*
                })
            }
        }

        impl Default for $name {
            fn default() -> Self {
                $crate::Address::default().read().expect("every default is allowed")
            }
        }
    )*};
}

/// Declares the enums that settings choose from, each variant with its value and its label.
macro_rules! choices {
    ($($(#[$doc:meta])* pub enum $name:ident { $($variant:ident = ($key:literal, $label:literal),)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }
        }

        impl super::Value for $name {
            const ACCEPTS: super::Accepts = super::Accepts::OneOf(&[$(($key, $label)),*]);

            fn parse(text: &str, definition: &super::Definition) -> Result<Self, crate::Problem> {
                Ok(Self::ALL[if text.is_empty() { 0 } else { definition.place_among(&[$($key),*], text)? }])
            }

            fn write(&self) -> String {
                [$($key),*][*self as usize].to_owned()
            }
        }
    )*};
}

pub(crate) use choices;
