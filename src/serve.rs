use std::path::PathBuf;

use anstream::{eprintln, println};
use ingest::Choices;
use server::Config;

use crate::{
    args::Serve,
    bundle::{HOW_TO_ADD_IT, bundle},
    import::{check_choices, report_import},
    memory,
};

impl Serve {
    pub fn run(self, data: Vec<PathBuf>, choices: Choices, built_in: bool) -> anyhow::Result<()> {
        // Reporting a failed write would panic when the log's pipe has closed.
        tracing_subscriber::fmt()
            .with_writer(std::io::stderr)
            .with_target(false)
            .log_internal_errors(false)
            .init();
        let bundle = bundle();
        if bundle.is_none() {
            eprintln!(
                "This build has no browser bundle, so every click loads a page. For the instant map, {HOW_TO_ADD_IT}"
            );
        }
        let Self { host, port, public_url, uploads, store, open, .. } = self;
        let (has_files, store_limit) =
            (!data.is_empty(), u64::from(self.store_limit) * ingest::limits::MB as u64);
        let config = Config {
            host,
            port,
            public_url,
            data,
            choices: choices.clone(),
            built_in,
            uploads,
            store,
            store_limit,
            bundle,
        };
        let loaded = |library: &pages::Library| {
            check_choices(&library.data, &choices)?;
            if has_files { report_import(&library.data, None) } else { Ok(()) }
        };
        memory::while_loading();
        server::serve(config, loaded, |address| {
            memory::while_serving();
            println!("Team Style Map is at {address}");
            if let Err(error) = if open { open::that_detached(address) } else { Ok(()) } {
                eprintln!("Could not open a browser ({error}). Paste the address into one.");
            }
        })
    }
}
