//! One row for each player in each match: Opta's layout, or the plain one.

use model::{Appearance, Day, Holds, PlayerMatches, Position, words::list};
use rustc_hash::FxHashMap;

use super::{
    Format, Interner, Parsed, each_row,
    omitted_zeros::{Gaps, Treatment, is_dash, treatments},
    table::meaning::by_words,
};
use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        name::{tidy_names, with_forename},
        number::{self, Decimal, shown},
        parts::Parts,
        position::{position_or_number, unknown_positions},
    },
    clean,
    header::Header,
    limits,
    reading::Settings,
    sheet::{Row, Sheet},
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
const DESCRIBING: [&str; 15] = [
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

/// A column of the file that holds a stat, or two in each cell.
struct StatColumn {
    place: usize,
    parts: Option<Parts>,
    /// How many of its cells were not numbers, and the line of the first.
    unread: (usize, u32),
    dashes: usize,
}

impl StatColumn {
    fn all_in(header: &Header, describing: &[Option<usize>], opening: &[Row]) -> Vec<Self> {
        let is_stat = |&place: &usize| {
            let is_label = matches!(by_words(header, place), Holds::Trait(_));
            !header.is_unnamed(place) && !describing.contains(&Some(place)) && !is_label
        };
        let column = |place: usize| Self {
            place,
            parts: Parts::of_column(opening.iter().map(|row| row.get(place))),
            unread: (0, 0),
            dashes: 0,
        };
        (0..header.labels.len()).filter(is_stat).map(column).collect()
    }

    fn names(&self, header: &Header) -> Vec<String> {
        let heading = &header.labels[self.place];
        self.parts.map_or_else(|| vec![heading.clone()], |parts| parts.headings(heading).into())
    }

    fn read(&mut self, row: &Row, decimal: Decimal, values: &mut Vec<f32>) {
        let cell = row.get(self.place);
        let figures = match self.parts {
            Some(parts) => parts.read(cell),
            None => decimal.read(cell).filter(|value| value.abs() < 1e12).map(|value| [value; 2]),
        };
        self.dashes += usize::from(figures.is_none() && is_dash(cell));
        if figures.is_none() && !number::is_blank(cell) {
            let (count, first_line) = self.unread;
            self.unread = (count + 1, if count == 0 { row.line } else { first_line });
        }
        let [first, second] = figures.unwrap_or([f64::NAN; 2]);
        values.push(first as f32);
        values.extend(self.parts.map(|_| second as f32));
    }
}

fn is_yes(cell: &str) -> bool {
    number::count(cell) == Some(1)
        || ["true", "yes", "y", "y*"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Without ids, one name is two players if it turns out for two teams in overlapping spells.
fn part_namesakes(table: &mut PlayerMatches) {
    let mut spells: FxHashMap<(u32, u32), (Day, Day)> = FxHashMap::default();
    for row in &table.appearances {
        let (first, last) = spells.entry((row.player, row.team)).or_insert((row.day, row.day));
        (*first, *last) = (row.day.min(*first), row.day.max(*last));
    }
    let mut spells: Vec<_> = spells.into_iter().map(|((player, team), days)| (player, days, team)).collect();
    spells.sort_unstable();
    let mut apart = FxHashMap::default();
    for own in spells.chunk_by(|a, b| a.0 == b.0) {
        let overlap = own.windows(2).any(|pair| {
            let [(_, (_, left), _), (_, (joined, _), _)] = [pair[0], pair[1]];
            joined <= left
        });
        for &(player, _, team) in own.iter().skip(1).filter(|_| overlap) {
            let name = table.players[player as usize].1.clone();
            apart.insert((player, team), table.players.len() as u32);
            table.players.push((format!("{name} ({})", table.teams[team as usize]), name));
        }
    }
    for row in &mut table.appearances {
        row.player = apart.get(&(row.player, row.team)).copied().unwrap_or(row.player);
    }
}

/// A stat that is left out is blank throughout.
fn treat_omitted_zeros(
    table: &mut PlayerMatches,
    columns: &[StatColumn],
    blanks_are_zero: bool,
) -> Vec<String> {
    if !table.values.iter().any(|value| value.is_nan()) {
        return Vec::new();
    }
    let width = table.stats.len();
    let dashes = columns
        .iter()
        .flat_map(|column| std::iter::repeat_n(column.dashes, 1 + usize::from(column.parts.is_some())));
    let gaps = dashes.enumerate().map(|(n, dashes)| {
        (
            table.stats[n].as_str(),
            Gaps::of(table.values.iter().skip(n).step_by(width).map(|&value| value.into()), dashes),
        )
    });
    let (treatments, notes) = treatments(&gaps.collect::<Vec<_>>(), blanks_are_zero);
    for (value, treatment) in table.values.iter_mut().zip(treatments.iter().cycle()) {
        match treatment {
            Treatment::FillWithZeros if value.is_nan() => *value = 0.0,
            Treatment::LeaveOut => *value = f32::NAN,
            _ => {}
        }
    }
    notes
}

fn show_first_rows(table: &PlayerMatches, report: &mut FileReport) {
    let headings = ["Date", "Player", "Team", "Position", "Minutes"].into_iter();
    let headings: Vec<&str> = headings.chain(table.stats.iter().map(String::as_str)).collect();
    let cells = |(n, row): (usize, &Appearance)| {
        let (player, team) = (&table.players[row.player as usize].1, &table.teams[row.team as usize]);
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
    let has_ids = header.has("Player ID");
    let tells_substitutes =
        ["Starts", "Substitute On", "Substitute Off"].iter().any(|column| header.has(column));
    let mut columns = StatColumn::all_in(header, &describing, sheet.opening(200)?);
    let stats: Vec<String> = columns.iter().flat_map(|column| column.names(header)).collect();
    let decimal = sheet.decimal()?;
    let [mut ids, mut teams, mut leagues, mut roles] = std::array::from_fn(|_| Interner::default());
    let (mut names, mut values, mut positions) = (Vec::new(), Vec::new(), Vec::new());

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
        };
        Ok((row.line, date, (appearance, values.len())))
    })?;
    limits::cells(values.len())?;
    if stats.is_empty() {
        return Err("It has no columns of stats.".to_owned());
    }

    let unplaced = roles.values.iter().zip(&positions).filter(|(_, position)| position.is_none());
    report.notes.extend(unknown_positions(unplaced.map(|(role, _)| role.as_str())));
    let troubled: Vec<String> = (columns.iter().filter(|column| column.unread.0 > 0))
        .map(|StatColumn { place, unread: (count, line), .. }| {
            format!("“{}” ({count}, from line {line})", header.labels[*place])
        })
        .collect();
    if !troubled.is_empty() {
        report
            .notes
            .push(format!("Cells that are not numbers were taken as blank in {}.", list(&troubled, "and")));
    }
    let league_name = |league: &String| match league.parse::<f32>() {
        _ if league.is_empty() => "Your league".to_owned(),
        Ok(id) => format!("Competition {id}"),
        Err(_) => clean(league),
    };
    tidy_names(&mut names);
    tidy_names(&mut teams.values);
    let width = stats.len();
    let mut table = PlayerMatches {
        players: ids.values.iter().map(|id| clean(id)).zip(names).collect(),
        teams: teams.values,
        leagues: leagues.values.iter().map(league_name).collect(),
        stats,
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
