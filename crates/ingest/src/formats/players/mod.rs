//! One row for each player in each match: Opta's layout, or the plain one.

mod namesakes;
mod stats;

use model::{Appearance, Day, Player, PlayerMatches, Position};
use namesakes::part_namesakes;
use stats::{StatColumn, treat_omitted_zeros, unread_cells};

use super::{Format, Interner, Parsed, each_row};
use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        name::{tidy_names, with_forename},
        number::{self, Decimal, shown},
        position::{position_or_number, unknown_positions},
    },
    clean,
    header::Header,
    limits,
    reading::Settings,
    sheet::Sheet,
};

pub static PLAYERS: Format = Format {
    id: "player-stats",
    title: "Player stats for roles",
    name: "player stats",
    template: "Date,League,Team,Opposition,Venue,Player ID,Player,Position,Substitute On,Substitute Off,Time Played,\
              Goals,Successful Passes,Unsuccessful Passes,Tackles Won,Tackles Lost\n\
              2025-08-02,My League,Northtown,Southtown,Home,9,Number Nine,Forward,0,0,90,1,18,6,1,0\n",
    required: 4,
    columns: &[
        ("Date", "Date"),
        ("Player", "Player name"),
        ("Team", "Team"),
        ("Time Played", "Minutes played"),
        ("Player ID", "Player id (optional)"),
        ("Position", "Position (optional)"),
        ("Opposition", "Opponent (optional)"),
        ("League", "League (optional)"),
        ("Venue", "Home or away (optional)"),
    ],
    is_settings: false,
    recognises,
    read: |sheet, header, settings, report| read(sheet, header, settings, report).map(Parsed::Players),
};

const MOST_MINUTES: f64 = 200.0;
/// In a file that does not say who came on or went off, fewer minutes than these are taken to show it.
const MINUTES_OF_A_START: f32 = 45.0;
const MINUTES_OF_A_FULL_MATCH: f32 = 85.0;

/// Columns that describe the appearance.
const DESCRIBING: [&str; 16] = [
    "Date",
    "Player ID",
    "Player",
    "Player Forename",
    "Team",
    "Opposition",
    "League",
    "Venue",
    "Position",
    "Team Formation",
    "Position in Formation",
    "Starts",
    "Substitute On",
    "Substitute Off",
    "Time Played",
    "Age",
];

pub struct PlayerFile {
    pub table: PlayerMatches,
    pub lines: Vec<u32>,
}

/// A season's totals may come with the date on which they were taken.
fn recognises(header: &Header) -> bool {
    let Some(minutes) = header.find("Time Played") else { return false };
    let is_total = |cell: &&str| Decimal::Point.read(cell).is_some_and(|minutes| minutes > MOST_MINUTES);
    ["Player", "Team", "Date"].iter().all(|column| header.has(column))
        && 2 * header.cells(minutes).filter(is_total).count() <= header.sample.len()
}

fn is_yes(cell: &str) -> bool {
    number::count(cell) == Some(1)
        || ["true", "yes", "y", "y*"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn show_first_rows(table: &PlayerMatches, report: &mut FileReport) {
    let headings = ["Date", "Player", "Team", "Position", "Minutes"].into_iter();
    let headings: Vec<&str> = headings.chain(table.stats.iter().map(String::as_str)).collect();
    let cells = |(n, row): (usize, &Appearance)| {
        let (player, team) = (&table.players[row.player as usize].name, &table.teams[row.team as usize]);
        let who =
            [&*row.day.to_string(), player, team, row.position.map_or("", Position::name)].map(str::to_owned);
        let figures = [row.minutes].into_iter().chain(table.row(n).iter().copied());
        who.into_iter().chain(figures.map(|value| shown(value.into()))).collect()
    };
    report.show(&headings, table.appearances.iter().enumerate().map(cells));
}

fn read(
    sheet: &mut Sheet,
    header: &Header,
    settings: Settings,
    report: &mut FileReport,
) -> Result<PlayerFile, String> {
    let describing = DESCRIBING.map(|column| header.find(column));
    let full_name = header.headed("Full name").next();
    let has_ids = header.has("Player ID");
    let tells_substitutes =
        ["Starts", "Substitute On", "Substitute Off"].iter().any(|column| header.has(column));
    let mut columns = StatColumn::all_in(header, &describing, sheet.opening(200)?);
    let stats: Vec<String> = columns.iter().flat_map(|column| column.names(header)).collect();
    let decimal = sheet.decimal()?;
    let [mut ids, mut teams, mut leagues, mut roles] = std::array::from_fn(|_| Interner::default());
    let (mut names, mut full_names) = (Vec::new(), Vec::new());
    let (mut values, mut positions) = (Vec::new(), Vec::new());

    let rows = each_row(sheet, report, |row, _, _| {
        limits::cells(values.len())?;
        let [
            date,
            id,
            name,
            forename,
            team,
            opponent,
            league,
            venue,
            role,
            formation,
            slot,
            starts,
            on,
            off,
            minutes,
            age,
        ] = describing.map(|column| row.get(column));
        let date = Written::read(date)?;
        let id = if has_ids { id.strip_suffix(".0").unwrap_or(id) } else { &with_forename(forename, name) };
        if id.is_empty() || team.is_empty() {
            return Err(format!("no player {} or no team", if has_ids { "id" } else { "name" }));
        }
        let minutes = decimal.read(minutes).filter(|minutes| (0.0..=MOST_MINUTES).contains(minutes));
        let minutes = minutes.ok_or("the minutes played are not a number from 0 to 200")? as f32;
        let (player, role_id) = (ids.id(id), roles.id(role) as usize);
        names.extend((player as usize == names.len()).then(|| with_forename(forename, name)));
        full_names.extend((player as usize == full_names.len()).then(|| clean(row.get(full_name))));
        positions.extend((role_id == positions.len()).then(|| position_or_number(role)));
        columns.iter_mut().for_each(|column| column.read(row, decimal, &mut values));
        let (came_on, went_off) = match tells_substitutes {
            true => (is_yes(on) || (!number::is_blank(starts) && !is_yes(starts)), is_yes(off)),
            false => (minutes < MINUTES_OF_A_START, minutes < MINUTES_OF_A_FULL_MATCH),
        };
        let appearance = Appearance {
            day: Day::LAST,
            player,
            team: teams.id(team),
            opponent: (!number::is_blank(opponent)).then(|| teams.id(opponent)),
            league: leagues.id(league),
            // Home, true or 1; away, false or 0.
            home: venue.chars().next().and_then(|letter| "hHtT1aAfF0".find(letter)).map(|at| at < 5),
            position: positions[role_id],
            slot: number::count(formation).zip(number::count(slot)),
            came_on,
            went_off,
            minutes,
            age: number::age(age).map(|years| years as u8),
        };
        Ok((row.line, date, (appearance, values.len())))
    })?;
    limits::cells(values.len())?;
    if stats.is_empty() {
        return Err("It has no columns of stats.".to_owned());
    }

    let unplaced = roles.values.iter().zip(&positions).filter(|(_, position)| position.is_none());
    report.notes.extend(unknown_positions(unplaced.map(|(role, _)| role.as_str())));
    report.notes.extend(unread_cells(&columns, header));
    let league_name = |league: &String| match league.parse::<f32>() {
        _ if league.is_empty() => "Your league".to_owned(),
        Ok(id) => format!("Competition {id}"),
        Err(_) => clean(league),
    };
    tidy_names(&mut names);
    tidy_names(&mut teams.values);
    let player =
        |((id, name), full_name): ((&String, String), String)| Player { id: clean(id), name, full_name };
    let width = stats.len();
    let mut table = PlayerMatches {
        players: ids.values.iter().zip(names).zip(full_names).map(player).collect(),
        teams: teams.values,
        leagues: leagues.values.iter().map(league_name).collect(),
        stats,
        rates: columns.iter().filter_map(|column| column.as_rate(header)).collect(),
        ..PlayerMatches::default()
    };
    let mut lines = Vec::new();
    for (line, day, (appearance, end)) in settle(rows, report) {
        values.copy_within(end - width..end, lines.len() * width);
        table.appearances.push(Appearance { day, ..appearance });
        lines.push(line);
    }
    values.truncate(lines.len() * width);
    values.shrink_to_fit();
    table.values = values;
    report.notes.extend(treat_omitted_zeros(&mut table, &columns, settings.blanks_are_zero));
    if !has_ids {
        part_namesakes(&mut table);
    }
    show_first_rows(&table, report);
    Ok(PlayerFile { table, lines })
}
