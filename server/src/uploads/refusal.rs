//! Why a change to an upload was not stored.

use std::io;

use axum::http::StatusCode;
use ingest::limits::MB;
use model::{Block, Page, Problem, words};

use super::{MOST_BYTES, MOST_FILES, page::drop_form, store::is_full};
use crate::{reply::Reply, visit::Visit};

const NOTHING_STORED: &str = "Nothing was stored";

#[derive(Clone)]
pub enum Refusal {
    Stated(StatusCode, String),
    Problem(Problem),
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self::Stated(status, message.into())
    }

    /// Refuses an upload of more than the limits allow.
    pub fn check_size(bytes: u64, files: usize) -> Result<(), Self> {
        let message = if bytes > MOST_BYTES {
            format!(
                "An upload may hold {} MB, and this is more. A zip archive of it may fit.",
                MOST_BYTES / MB as u64
            )
        } else if files > MOST_FILES {
            format!("An upload may hold {}, and this is more.", words::count(MOST_FILES, "file"))
        } else {
            return Ok(());
        };
        Err(Self::new(StatusCode::PAYLOAD_TOO_LARGE, message))
    }

    pub fn reply(self, visit: &Visit) -> Reply {
        match self {
            Self::Stated(status, message) => visit.refuse(status, NOTHING_STORED, &message, Vec::new()),
            Self::Problem(problem) => visit.problem(problem),
        }
    }

    /// The same, above a form with the table that was pasted.
    pub fn reply_keeping(self, visit: &Visit, pasted: Option<String>) -> Reply {
        let (Self::Stated(status, message), Some(pasted)) = (&self, pasted) else { return self.reply(visit) };
        let (lead, more) = message.split_once('\n').unwrap_or((message, ""));
        let form = drop_form(&visit.address.same_data_at("/data/files"), "Try again", pasted);
        let blocks = more.lines().map(|line| Block::Text(line.to_owned())).chain([form]).collect();
        let page = Page { blocks, ..Page::new("Sorry", NOTHING_STORED, lead) };
        visit.at(visit.address.same_data_at("/data")).show(page, None).status(*status).unstored()
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<io::Error> for Refusal {
    /// The cause goes to the log alone, because it can name the server's folders.
    fn from(error: io::Error) -> Self {
        tracing::error!("The store of uploads failed: {error}.");
        if is_full(&error) {
            let message = "The store has no room for this, and nothing is ever removed to make some. \
                           Delete an upload, or ask whoever runs the server for more space (--store-limit).";
            Self::new(StatusCode::INSUFFICIENT_STORAGE, message)
        } else {
            Self::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "The server could not use its disk. Its log says why.",
            )
        }
    }
}
