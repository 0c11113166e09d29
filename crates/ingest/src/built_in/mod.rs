//! The figures that ship in the binary, and the layout of the team-season summaries.

mod derived;

pub use derived::blends;
pub(crate) use derived::{season_days, stints};
use model::{Moments, PlayerMatches, Record, Season, Settled, TeamMatch, TeamSeason};

use crate::{Dataset, Options, Source, registry::Registry};

pub(crate) const LEAGUES: &[u8] = include_bytes!("../../../../data/leagues.csv");
pub(crate) const PLAYER_STATS: &str = include_str!("../../../../data/player-stats.csv");
pub(crate) const HEADINGS: &[u8] = include_bytes!("../../../../data/headings.csv");
pub(crate) const CLUBS: &[u8] = include_bytes!("../../../../data/clubs.csv");
pub(crate) const RULES: &[u8] = include_bytes!("../../../../data/rules.csv");
pub(crate) const MANAGERS: &[u8] = include_bytes!("../../../../data/managers.csv");
pub const SUMMARIES: &str = include_str!("../../../../data/team-seasons.csv");
const TEAM_MATCHES: &[u8] = include_bytes!("../../../../data/team-matches.csv");
const PLAYER_MATCHES: &[u8] = include_bytes!("../../../../data/player-matches.csv.gz");

const HEADER: [&str; 14] = [
    "league",
    "season",
    "club",
    "won",
    "drawn",
    "lost",
    "scored",
    "conceded",
    "section",
    "recorded",
    "sums",
    "products",
    "set_aside",
    "tie_rank",
];

fn load(bytes: &'static [u8]) -> Dataset {
    crate::load(&[Source::bytes("built-in", bytes)], Options::default())
        .expect("the built-in counts are within the limits")
}

pub fn team_matches() -> Vec<TeamMatch> {
    load(TEAM_MATCHES).team_matches
}

pub fn players() -> PlayerMatches {
    load(PLAYER_MATCHES).players.expect("the built-in player counts are readable")
}

/// The numbers in one cell, with spaces between them.
fn numbers<const N: usize>(cell: &str) -> [u32; N] {
    let mut numbers = cell.split(' ').map(|number| number.parse().ok());
    std::array::from_fn(|_| {
        numbers.next().flatten().expect("`scripts/summarise` has been run for every measure")
    })
}

/// A summary whose league and club are still names.
pub(crate) struct Summary {
    league: String,
    club: String,
    row: TeamSeason,
}

pub(crate) fn summaries() -> Vec<Summary> {
    let (mut reader, mut cells) = (csv::Reader::from_reader(SUMMARIES.as_bytes()), csv::StringRecord::new());
    let (mut summaries, xg) = (Vec::new(), derived::expected_goals());
    while reader.read_record(&mut cells).expect("the built-in summaries are CSV") {
        let [won, drawn, lost, scored, conceded, section, matches] =
            std::array::from_fn(|n| numbers::<1>(&cells[3 + n])[0]);
        let season: Season = cells[1].parse().expect("the built-in summaries have seasons");
        let record = Record { won, drawn, lost, scored, conceded };
        let moments = match matches {
            0 => Moments::default(),
            _ => Moments { matches, sums: numbers(&cells[10]), products: numbers(&cells[11]) },
        };
        let [set_aside, tie_rank] = [12, 13].map(|column| numbers::<1>(&cells[column])[0]);
        let settled = Settled { section, set_aside, tie_rank };
        let xg = xg.get(&(&cells[0], season, &cells[2])).copied();
        let row = TeamSeason { league: 0, season, club: 0, record, settled, moments, xg };
        summaries.push(Summary { league: cells[0].to_owned(), club: cells[2].to_owned(), row });
    }
    summaries
}

pub(crate) fn register(summaries: &[Summary], registry: &mut Registry) -> Vec<TeamSeason> {
    let mut rows = Vec::with_capacity(summaries.len());
    for division in summaries.chunk_by(|a, b| a.league == b.league) {
        let league = registry.find_league(&division[0].league, "").expect("built-in leagues are listed");
        let mut clubs = rustc_hash::FxHashMap::default();
        rows.extend(division.iter().map(|summary| {
            let club = *clubs
                .entry(&summary.club)
                .or_insert_with(|| registry.club(league, &summary.club, summary.row.season.start));
            TeamSeason { league, club, ..summary.row.clone() }
        }));
    }
    rows
}

/// Team-seasons of `data`, with what their tables have settled, as `data/team-seasons.csv` holds them.
pub fn write_summaries(data: &Dataset, rows: &[TeamSeason], to: impl std::io::Write) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(to);
    writer.write_record(HEADER)?;
    for TeamSeason { league, season, club, record, settled, moments, .. } in rows {
        let spaced = |numbers: &[u32]| match moments.matches {
            0 => String::new(),
            _ => numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
        };
        let names = [data.leagues[*league].code.clone(), season.to_string(), data.clubs[*club].name.clone()];
        let counts = [
            record.won,
            record.drawn,
            record.lost,
            record.scored,
            record.conceded,
            settled.section,
            moments.matches,
        ];
        writer.write_record(
            names
                .into_iter()
                .chain(counts.map(|n| n.to_string()))
                .chain([spaced(&moments.sums), spaced(&moments.products)])
                .chain([settled.set_aside, settled.tie_rank].map(|n| n.to_string())),
        )?;
    }
    Ok(writer.flush()?)
}
