//! The command line. Each command is a page's address, and prints what the server would send.

// The standard macros panic when their pipe has closed; anstream's do not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod args;
mod bundle;
mod flags;
mod import;
mod memory;
mod print;
mod run;
mod serve;
mod site;

use std::process::ExitCode;

use anstream::eprintln;
use clap::Parser;

fn main() -> ExitCode {
    match run::run(args::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has all that it wants.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}
