//! One season's table, with the rules that shaped it.

use analysis::standings::{Basis, LeagueTable, Standing};
use model::{
    Block, Choice, Field, Form, Problem, Rule, RuleKind, Table, TableOf, settings::TrajectorySettings, words,
};

use super::league::League;
use crate::{
    lookup::{self, Asked},
    positions::{basis_name, qualifiers},
};

fn title(table: &LeagueTable) -> String {
    let basis =
        if table.basis == Basis::OnResults { "positions on results" } else { basis_name(table.basis) };
    format!("{}, {basis}, {}", table.season, qualifiers(table)).trim_end_matches(", ").to_owned()
}

fn standings(league: &League, table: &LeagueTable) -> Table {
    let (is_download, if_any) =
        (league.request.tables_only, |points: u32| Some(points).filter(|&points| points > 0));
    let is_halved = table.standings.iter().any(|standing| standing.settled.set_aside > 0);
    let points =
        |rows: TableOf<_>| rows.count("points", "Points", |(_, standing): (_, &Standing)| standing.points);
    Table::of((1usize..).zip(&table.standings))
        .count("position", "Position", |(position, _)| position)
        .text("club", "Club", |(_, standing)| league.club_cell(standing.club))
        // On the page, points follow the club, so that a phone shows them without scrolling.
        .when(!is_download, points)
        .count("played", "Played", |(_, standing)| standing.record.played())
        .count("won", "Won", |(_, standing)| standing.record.won)
        .count("drawn", "Drawn", |(_, standing)| standing.record.drawn)
        .count("lost", "Lost", |(_, standing)| standing.record.lost)
        .count("goals", "Goals", |(_, standing)| standing.record.scored)
        .count("goal_difference", "Goal difference", |(_, standing)| standing.record.goal_difference())
        .when(is_download, points)
        .count("deducted", "Deducted", |(_, standing)| if_any(standing.deducted.into()))
        .when(is_download || is_halved, |rows| {
            rows.count("lost_at_the_split", "Lost at the split", |(_, standing)| {
                if_any(standing.settled.set_aside)
            })
        })
        // The page has these in the title.
        .when(is_download, |rows| {
            rows.text("basis", "Basis", |_| basis_name(table.basis))
                .text("note", "Note", |_| qualifiers(table))
        })
        .titled("table", title(table))
}

/// The rulings on a season's clubs and matches, and the table that it was checked against.
fn rulings(league: &League, table: &LeagueTable) -> Table {
    let name = |club: Option<usize>| club.map_or("", |club| league.name(club));
    let describe = |rule: &Rule| {
        let (club, fixture) = (name(rule.club), format!("{} v {}", name(rule.club), name(rule.opponent)));
        let fixture = match rule.meeting() {
            Some(meeting @ 2..) => format!("The {} {fixture}", words::ordinal(meeting.into())),
            _ => fixture,
        };
        Some(match rule.kind {
            RuleKind::Official { .. } if table.basis == Basis::Official => {
                "Checked against a published table".to_owned()
            }
            RuleKind::Abandoned => "The season was abandoned".to_owned(),
            RuleKind::PointsPerGame => "The season ended early".to_owned(),
            RuleKind::Note(ref note) => format!("{club}: {note}"),
            RuleKind::Deduction(points) => format!("{club} lose {}", words::count(points.into(), "point")),
            RuleKind::Position(place) if table.is_finished() => {
                format!("{club} are placed {}", words::ordinal(place.into()))
            }
            RuleKind::Awarded { goals: [home, away], winner, .. } => {
                let winner = winner
                    .map(|side| format!(", won by {}", name([rule.club, rule.opponent][usize::from(side)])));
                format!("{fixture} counts as {home}–{away}{}", winner.unwrap_or_default())
            }
            RuleKind::Expunged { .. } if rule.opponent.is_some() => format!("{fixture} does not count"),
            RuleKind::Expunged { .. } => format!("{club}’s matches do not count"),
            _ => return None,
        })
    };
    let mut seen = std::collections::HashSet::new();
    let in_force = Rule::in_force(&league.request.data().rules, league.place, table.season);
    let is_first = |rule: &&Rule| {
        seen.insert((std::mem::discriminant(&rule.kind), rule.club, rule.opponent, rule.meeting()))
    };
    let rulings: Vec<_> =
        in_force.filter(is_first).filter_map(|rule| Some((describe(rule)?, &rule.source))).collect();
    Table::of(rulings.iter().rev())
        .text("ruling", "Ruling", |(ruling, _)| ruling)
        .text("source", "Source", |(_, source)| *source)
        .titled("rulings", format!("Rulings and sources, {}", table.season))
}

fn how_it_is_ranked(table: &LeagueTable) -> String {
    let mut first = 1;
    let places = |group: &[Standing]| {
        first += group.len();
        format!("{}–{}", first - group.len(), first - 1)
    };
    let groups: Vec<String> =
        table.standings.chunk_by(|a, b| a.settled.section == b.settled.section).map(places).collect();
    let split = table.split.then(|| {
        format!("The groups are places {}, and no club can leave its own. ", words::list(&groups, "and"))
    });
    let steps: Vec<&str> = table.tie_breaks.iter().map(|step| step.name()).collect();
    format!(
        "{}Clubs that are level are parted by {}.",
        split.unwrap_or_default(),
        words::list(&steps, "and then")
    )
}

pub fn section(league: &League, settings: &TrajectorySettings) -> Result<Vec<Block>, Problem> {
    let (address, seasons) = (league.request.address, league.seasons());
    let season = lookup::season(
        &seasons,
        "This league’s clubs",
        Asked::new(&settings.season, TrajectorySettings::season(), address),
    )?;
    let table = &league.tables[seasons.partition_point(|&other| other < season)];
    let field = Field::menu(
        TrajectorySettings::season(),
        season.slug(),
        seasons.iter().rev().copied().map(Choice::season),
    );
    let mut blocks = vec![
        Block::heading("table", "League tables"),
        Block::Form(Form { anchor: "table", ..Form::new(address, vec![field]) }),
        Block::Table(standings(league, table)),
        Block::Note(how_it_is_ranked(table)),
    ];
    blocks.extend(Some(rulings(league, table)).filter(|rulings| rulings.row_count() > 0).map(Block::Table));
    Ok(blocks)
}
