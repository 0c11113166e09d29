//! A page's settings as flags, from the same definitions as its address and its forms.

use std::marker::PhantomData;

use clap::{
    Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use model::{
    Address,
    settings::{Accepts, Definition, Settings, Value},
};

/// The flags that were given for the settings `S`. The page checks them, as it does an address.
pub struct Flags<S>(Vec<(&'static str, String)>, PhantomData<S>);

fn with_flags<S: Settings>() -> impl Iterator<Item = &'static Definition> {
    S::definitions().into_iter().filter(|definition| !definition.help.is_empty())
}

fn flag(definition: &Definition) -> Arg {
    let mut help = definition.help.to_owned();
    let flag =
        Arg::new(definition.name).long(definition.name.replace('_', "-")).visible_alias(definition.alias);
    let flag = flag.action(if definition.repeats { ArgAction::Append } else { ArgAction::Set });
    let flag = match definition.accepts {
        Accepts::Text => flag.value_name(definition.name.to_uppercase()),
        Accepts::Switch => flag.num_args(0).default_missing_value(true.write()),
        Accepts::OneOf(choices) => flag
            .value_name(definition.name.to_uppercase())
            .value_parser(PossibleValuesParser::new(choices.iter().map(|(key, _)| key))),
        Accepts::Number(least, most) => {
            if most < u32::MAX.into() {
                help += &format!(", from {least} to {most}");
            }
            flag.value_name("N").value_parser(value_parser!(u64).map(|number| number.to_string()))
        }
    };
    if definition.repeats {
        help += "; repeat for more";
    }
    if !definition.default.is_empty() {
        help += &format!(" [default: {}]", definition.default);
    }
    flag.help(help)
}

impl<S: Settings> Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(with_flags::<S>().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Settings> FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let given = |definition: &'static Definition| {
            matches
                .get_many::<String>(definition.name)
                .into_iter()
                .flatten()
                .map(|value| (definition.name, value.clone()))
        };
        Ok(Self(with_flags::<S>().flat_map(given).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl<S> Flags<S> {
    pub fn onto(self, address: Address) -> Address {
        self.0.into_iter().fold(address, |address, (name, value)| address.add(name, value))
    }
}
