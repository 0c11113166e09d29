use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use model::settings::*;
use publish::FileKind;

use crate::flags::Flags;

const EXAMPLES: &str = "Examples:
  team-style-map --open
  team-style-map --data ~/Downloads/SC0.csv
  team-style-map map --league E0 --format csv > premier-league.csv
  team-style-map map --club Hibs --season 2017/18 --format png > hibs.png
  team-style-map map --x fouls --y yellow_cards --format svg > cards.svg
  team-style-map nearest Hearts 2025/26 --league all --near D1
  team-style-map nearest Brentford --ignore-strength
  team-style-map results --league E0
  team-style-map page '/club?club=liverpool&era=klopp' --format png > klopp.png
  team-style-map map --league E0 --title 'Who rules England?' --format html > map.html
  team-style-map findings --league SP1
  team-style-map cluster squad.xlsx --groups 5";

/// Groups football teams by how they play. With no command, serves the map.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: Serve,
    /// A file or folder of your own; repeat for more
    #[arg(long, global = true, value_name = "PATH", help_heading = "Data")]
    pub data: Vec<PathBuf>,
    /// Use only your files, not the built-in figures
    #[arg(long, global = true, help_heading = "Data")]
    pub no_built_in: bool,
    /// Read a heading of your files as one of a format's columns, like Hosts=HomeTeam; repeat for more
    #[arg(long, global = true, value_name = "HEADING=COLUMN", value_parser = heading_and_column, help_heading = "Data")]
    pub column_as: Vec<(String, String)>,
    /// Read only this sheet of each workbook
    #[arg(long, global = true, value_name = "NAME", help_heading = "Data")]
    pub sheet: Option<String>,
    /// Read a blank count of a player or team as 0, where its column has no zeros
    #[arg(long, global = true, help_heading = "Data")]
    pub blanks_are_zero: bool,
}

fn heading_and_column(text: &str) -> Result<(String, String), String> {
    let (heading, column) = text.rsplit_once('=').ok_or("write it as HEADING=COLUMN")?;
    Ok((ingest::clean(heading), ingest::formats::column_named(column)?))
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the dashboard
    #[command(after_help = "Example:\n  team-style-map serve --port 8080 --data downloads/")]
    Serve(Serve),
    /// Every team-season with its place on the map and its group
    #[command(after_help = "Example:\n  team-style-map map --league all --groups 5 --format csv")]
    Map {
        #[command(flatten)]
        map: Flags<MapSettings>,
        #[command(flatten)]
        axes: Flags<AxisSettings>,
        #[command(flatten)]
        strength: Flags<StrengthSettings>,
        /// Light up a club, in a chart; repeat for more
        #[arg(long)]
        club: Vec<String>,
        /// Select a season, a range of seasons or a manager of the first club, in a chart
        #[arg(long, requires = "club")]
        season: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// The team-seasons most like one club's season
    #[command(after_help = "Example:\n  team-style-map nearest Hearts 2025/26 --league all --near D1")]
    Nearest {
        club: String,
        /// Like 2025/26, a range such as 2016/17..2023/24, or a manager [default: the latest season]
        season: Option<String>,
        #[command(flatten)]
        map: Flags<MapSettings>,
        #[command(flatten)]
        count: Flags<NearestSettings>,
        #[command(flatten)]
        neighbours: Flags<NeighbourSettings>,
        #[command(flatten)]
        axes: Flags<AxisSettings>,
        #[command(flatten)]
        output: Output,
    },
    /// Whose points flatter them: points against play, and what such sides did next
    #[command(
        after_help = "Example:\n  team-style-map results --league E0 --season 2015/16 --format png > points.png"
    )]
    Results {
        #[command(flatten)]
        settings: Flags<ResultsSettings>,
        #[command(flatten)]
        output: Output,
    },
    /// What a league's groups show, and how far to trust them
    #[command(
        after_help = "Example:\n  team-style-map findings --league SC0 --part tree --format svg > tree.svg"
    )]
    Findings {
        #[command(flatten)]
        settings: Flags<FindingsSettings>,
        #[command(flatten)]
        output: Output,
    },
    /// League positions by season, and the kinds of career that they make
    #[command(after_help = "Example:\n  team-style-map trajectories --league E0 --format csv")]
    Trajectories {
        #[command(flatten)]
        settings: Flags<TrajectorySettings>,
        #[command(flatten)]
        output: Output,
    },
    /// Build-up against pressing, from Wyscout team stats
    #[command(
        after_help = "Example:\n  team-style-map styles --data wyscout/ --hold-out 2022/23 --format json"
    )]
    Styles {
        #[command(flatten)]
        settings: Flags<StylesSettings>,
        #[command(flatten)]
        output: Output,
    },
    /// Group players into roles, or list those most like one
    #[command(
        after_help = "Examples:\n  team-style-map players --league 'Serie A' --part roles\n  team-style-map players --like Kanté --other-clubs --format png > shortlist.png"
    )]
    Players {
        #[command(flatten)]
        settings: Flags<PlayerSettings>,
        /// With --like, leave out the player's team-mates
        #[arg(long, requires = "like")]
        other_clubs: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Group the rows of any table with names and numbers
    #[command(
        after_help = "Example:\n  team-style-map cluster squad.xlsx --groups 5 --column Goals --column Passes"
    )]
    Cluster {
        /// A CSV file or workbook
        file: PathBuf,
        #[command(flatten)]
        settings: Flags<ClusterSettings>,
        #[command(flatten)]
        output: Output,
    },
    /// What each file is taken for, and each row that is left out
    #[command(after_help = "Example:\n  team-style-map check downloads/")]
    Check {
        #[arg(value_name = "PATH", required_unless_present = "data")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Any page's tables or charts, by its address
    #[command(after_help = "Example:\n  team-style-map page '/records?league=E0' --part movers --format csv")]
    Page {
        /// The address, as in the browser
        address: String,
        #[command(flatten)]
        output: Output,
    },
    /// Write the dashboard as static files, for any file host
    #[command(after_help = "Example:\n  team-style-map site public/ --data ~/Downloads/E0.csv")]
    Site {
        /// A new or empty folder, or one that this command wrote
        folder: PathBuf,
    },
    /// One summary row for each team-season in match files, as the built-in figures are stored
    Summarise {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  team-style-map completions bash > ~/.local/share/bash-completion/completions/team-style-map"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, PartialEq)]
#[command(next_help_heading = "Serving")]
pub struct Serve {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    pub host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 3000)]
    pub port: u16,
    /// Open the map in your browser
    #[arg(long)]
    pub open: bool,
    /// The address that visitors use, behind a proxy
    #[arg(long, value_name = "URL")]
    pub public_url: Option<String>,
    /// Let visitors upload files, each seeing only their own [default: only you, on this machine]
    #[arg(long, value_name = "on|off", num_args = 0..=1, default_missing_value = "on", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub uploads: Option<bool>,
    /// Where uploads are kept [default: the platform's data folder]
    #[arg(long, value_name = "FOLDER")]
    pub store: Option<PathBuf>,
    /// The most that all uploads may hold
    #[arg(long, value_name = "MB", default_value_t = 2000)]
    pub store_limit: u32,
}

impl Serve {
    pub fn is_default(&self) -> bool {
        *self == Cli::parse_from([""]).serve
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    #[arg(long, default_value = "table", value_parser = PossibleValuesParser::new(FileKind::all().map(FileKind::name)).try_map(|name| FileKind::named(&name).ok_or("unknown")))]
    pub format: FileKind,
    /// Another of the page's tables or charts; a wrong one lists them
    #[arg(long, value_name = "ID")]
    pub part: Option<String>,
    #[command(flatten)]
    pub look: Flags<LookSettings>,
    #[command(flatten)]
    pub common: Flags<CommonSettings>,
    /// Any other setting of the page's address, like trail=on; repeat for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = |text: &str| text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE"))]
    pub set: Vec<(String, String)>,
}
