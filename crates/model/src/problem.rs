use std::fmt;

use crate::{Link, settings::Definition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The request is malformed or out of range.
    Invalid,
    /// It names something that is not there.
    Missing,
    /// It is someone else's.
    Forbidden,
    /// It is sound, but the data cannot answer it.
    Unanswerable,
}

/// Why a request has no answer, in words for the person who made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub fault: Fault,
    pub message: String,
    pub suggestions: Vec<Link>,
    /// The name of the setting that is at fault, if one is.
    pub setting: Option<&'static str>,
}

impl Problem {
    fn new(fault: Fault, message: impl Into<String>) -> Self {
        Self { fault, message: message.into(), suggestions: Vec::new(), setting: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Fault::Invalid, message)
    }

    pub fn missing(message: impl Into<String>) -> Self {
        Self::new(Fault::Missing, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(Fault::Forbidden, message)
    }

    pub fn unanswerable(message: impl Into<String>) -> Self {
        Self::new(Fault::Unanswerable, message)
    }

    pub fn about(self, setting: &Definition) -> Self {
        Self { setting: Some(setting.name), ..self }
    }

    pub fn suggesting(self, suggestions: impl IntoIterator<Item = Link>) -> Self {
        Self { suggestions: suggestions.into_iter().collect(), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        let names: Vec<&str> = self.suggestions.iter().map(|link| link.text.as_str()).collect();
        if !names.is_empty() {
            write!(f, " Did you mean {}?", crate::words::list(&names, "or"))?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}
