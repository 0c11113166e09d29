use std::{
    io::{IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Error, bail, ensure};
use clap::CommandFactory;
use ingest::{
    Choices, Options,
    formats::{MATCHES, PLAYERS, TABLE, TEAM_MATCHES},
};
use model::{
    Address, Route,
    settings::{ALL_LEAGUES, CommonSettings, LeagueSettings, NeighbourSettings},
};
use pages::{Library, output::Format};
use publish::FileKind;

use crate::{
    args::{Cli, Command, Output},
    import::{check_choices, report_import},
    print::print,
};

const NOTHING_TO_READ: &str = "With --no-built-in there is nothing to read. Add --data PATH.";

/// What is chosen on a map, as it was typed. Only the data can turn it into dots.
#[derive(Default)]
struct Selection {
    clubs: Vec<String>,
    /// The first club's season or era.
    period: Option<String>,
    /// With no period, the club's latest season is picked.
    picks: bool,
}

/// A command that prints a page.
struct Question {
    address: Address,
    /// The format of file that the page is made from.
    needs: Option<&'static ingest::Format>,
    selection: Selection,
    output: Output,
}

impl Question {
    fn new(address: Address, needs: Option<&'static ingest::Format>, output: Output) -> Self {
        Self { address, needs, selection: Default::default(), output }
    }
}

fn load(paths: &[PathBuf], choices: &Choices, options: Options) -> anyhow::Result<Library> {
    let library = ingest::gather(paths, choices)
        .and_then(|sources| Library::load(&sources, options))
        .map_err(Error::msg)?;
    check_choices(&library.data, choices)?;
    Ok(library)
}

pub fn run(cli: Cli) -> anyhow::Result<()> {
    let (mut paths, built_in, at) = (cli.data, !cli.no_built_in, Address::of);
    let choices = Choices {
        columns: cli.column_as,
        sheet: cli.sheet,
        blanks_are_zero: cli.blanks_are_zero,
        league: None,
    };
    let Some(command) = cli.command else { return cli.serve.run(paths, choices, built_in) };
    ensure!(cli.serve.is_default(), "Options for serving go after “serve”, or with no command at all.");
    let matches = Some(&MATCHES);
    let question = match command {
        Command::Serve(serve) => return serve.run(paths, choices, built_in),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
            return Ok(std::io::stdout().write_all(&script)?);
        }
        Command::Site { folder } => {
            ensure!(built_in || !paths.is_empty(), NOTHING_TO_READ);
            let library = load(&paths, &choices, Options { built_in, as_tables: false })?;
            if !paths.is_empty() {
                report_import(&library.data, None)?;
            }
            return crate::site::write(&library, &folder);
        }
        Command::Summarise { paths: more } => return summarise(&[paths, more].concat(), &choices),
        Command::Map { map, axes, strength, club, season, output } => Question {
            selection: Selection { clubs: club, period: season, picks: false },
            ..Question::new(strength.onto(axes.onto(map.onto(at(Route::Map)))), matches, output)
        },
        Command::Nearest { club, season, map, count, neighbours, axes, mut output } => {
            output.part = output.part.or((!output.format.is_chart()).then(|| "nearest".to_owned()));
            let mut address = axes.onto(neighbours.onto(count.onto(map.onto(at(Route::Map)))));
            // Another league's seasons are only on the pooled map.
            if address.text(NeighbourSettings::near()).is_some() {
                address = address.or(LeagueSettings::league(), ALL_LEAGUES.to_owned());
            }
            Question {
                selection: Selection { clubs: vec![club], period: season, picks: true },
                ..Question::new(address, matches, output)
            }
        }
        Command::Results { settings, output } => {
            Question::new(settings.onto(at(Route::Results)), matches, output)
        }
        Command::Findings { settings, output } => {
            Question::new(settings.onto(at(Route::Findings)), matches, output)
        }
        Command::Trajectories { settings, output } => {
            Question::new(settings.onto(at(Route::Trajectories)), matches, output)
        }
        Command::Styles { settings, output } => {
            Question::new(settings.onto(at(Route::Styles)), Some(&TEAM_MATCHES), output)
        }
        Command::Players { settings, other_clubs, output } => {
            let address =
                settings.onto(at(Route::Players)).with(NeighbourSettings::other_clubs(), other_clubs);
            Question::new(address, Some(&PLAYERS), output)
        }
        Command::Cluster { file, settings, output } => {
            paths.insert(0, file);
            Question::new(settings.onto(at(Route::Cluster)), Some(&TABLE), output)
        }
        Command::Check { paths: more, output } => {
            paths.extend(more);
            Question::new(at(Route::Report), None, output)
        }
        Command::Page { address, output } => Question::new(without_site(&address), None, output),
    };
    answer(question, &paths, &choices, built_in)
}

/// An address as it is pasted from a browser, or with only its path.
fn without_site(typed: &str) -> Address {
    let path = typed
        .find("://")
        .and_then(|scheme| typed[scheme + 3..].find(['/', '?']).map(|path| scheme + 3 + path));
    Address::parse(&format!("/{}", typed[path.unwrap_or(0)..].trim_start_matches('/')))
}

fn summarise(paths: &[PathBuf], choices: &Choices) -> anyhow::Result<()> {
    let (data, mut summaries) = (load(paths, choices, Options::default())?.data, Vec::new());
    report_import(&data, Some(&MATCHES))?;
    ingest::built_in::write_summaries(&data, &pages::settled_rows(&data), &mut summaries)?;
    Ok(std::io::stdout().write_all(&summaries)?)
}

fn answer(
    Question { address, needs, selection, output }: Question,
    paths: &[PathBuf],
    choices: &Choices,
    built_in: bool,
) -> anyhow::Result<()> {
    let look = output.look.onto(Address::default());
    if let Some((name, _)) = look.params().first().filter(|_| !output.format.is_chart()) {
        bail!("--{name} is for a chart. Add --format png, svg or html.");
    }
    // A flag takes the place of the same setting in a pasted address.
    let address = address.keeping(&|name| look.get(name).is_none());
    let address = look
        .params()
        .iter()
        .fold(output.common.onto(address), |address, (name, value)| address.add(name, value));
    if let Some((name, _)) = output.set.iter().find(|(name, _)| address.get(name).is_some()) {
        bail!("“{name}” is given twice. Leave out the --set.");
    }
    let address = output.set.iter().fold(address, |address, (name, value)| address.add(name, value));
    ensure!(
        address.text(CommonSettings::data()).is_none(),
        "That address is of an upload. Download its files and pass them with --data."
    );
    ensure!(built_in || !paths.is_empty(), NOTHING_TO_READ);
    ensure!(
        output.format != FileKind::Plain(Format::Png) || !std::io::stdout().is_terminal(),
        "A PNG cannot go to the terminal. Add “> chart.png”."
    );

    let history = needs.is_none_or(|format| format == &MATCHES);
    let mut library =
        load(paths, choices, Options { built_in: built_in && history, as_tables: needs == Some(&TABLE) })?;
    library.built_in = built_in;
    let is_report = address.route() == Some(Route::Report);
    if !paths.is_empty() && !is_report {
        report_import(&library.data, needs)?;
    }
    let address = pages::with_current_ids(&library.data, &address);
    let Selection { clubs, mut period, picks } = selection;
    let light = |address: Address, club: &String| {
        pages::resolve_season(&library, &address, club, period.take().as_deref(), picks)
    };
    let address = clubs.iter().try_fold(address, light)?;
    print(&library, &address, output.part.as_deref(), output.format)?;
    match pages::report::why_unusable(&library.data.report, None).filter(|_| is_report) {
        Some(why) => bail!(why),
        // The process is about to end, and freeing a large data set first only delays that.
        None => std::mem::forget(library),
    }
    Ok(())
}
