//! Writes the two tables, and checks each team-match against the score and the clock.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::event::Event;
use crate::lineup::{Appearance, TEAM_MINUTES, appearances};
use crate::possession::possessions;
use crate::source::{Match, Player, Side, read_matches, read_players};
use crate::vocabulary::Tag;
use crate::{player_counts, team_counts};

type Cell = (&'static str, String);

pub struct Summary {
    pub team_matches: usize,
    pub player_matches: usize,
    /// Team-matches whose goals or minutes do not add up.
    pub warnings: Vec<String>,
}

/// Reads the unpacked event data in `folder` and writes both tables as CSV.
pub fn derive(folder: &Path, team_csv: impl Write, player_csv: impl Write) -> Result<Summary> {
    let players = read_players(folder)?;
    let is_goalkeeper = |id| players.get(&id).is_some_and(|player| player.position == "Goalkeeper");
    let (mut team_table, mut player_table) = (Table::new(team_csv), Table::new(player_csv));
    let mut warnings = Vec::new();
    for game in &read_matches(folder)? {
        let possessions = possessions(&game.events);
        for (side, opponent, venue) in [(&game.home, &game.away, "Home"), (&game.away, &game.home, "Away")] {
            let fixture = [&game.date, game.league, &side.name, &opponent.name, venue].map(str::to_owned);
            let labels = ["date", "competition", "team", "opponent"].into_iter().zip(fixture.clone());
            team_table.write(labels.chain(team_counts::columns(side.id, &game.events, &possessions)))?;

            let appearances = appearances(&side.sheet, &game.events, &is_goalkeeper);
            for appearance in &appearances {
                let id = appearance.player;
                let player =
                    players.get(&id).with_context(|| format!("player {id} is not in players.json"))?;
                let labels =
                    ["Date", "League", "Team", "Opposition", "Venue"].into_iter().zip(fixture.clone());
                let counts = player_counts::columns(appearance, &game.events, &possessions);
                let counts = counts.into_iter().map(|(name, count)| (name, count.to_string()));
                player_table.write(labels.chain(appearance_cells(player, appearance)).chain(counts))?;
            }
            for problem in discrepancies(game, side, &appearances) {
                warnings.push(format!("{} {} against {}: {problem}", game.date, side.name, opponent.name));
            }
        }
    }
    Ok(Summary { team_matches: team_table.finish()?, player_matches: player_table.finish()?, warnings })
}

fn appearance_cells(player: &Player, appearance: &Appearance) -> [Cell; 8] {
    let flag = |value: bool| u8::from(value).to_string();
    [
        ("Player ID", appearance.player.to_string()),
        ("Player", player.name.clone()),
        ("Full Name", player.full_name.clone()),
        ("Position", player.position.clone()),
        ("Starts", flag(appearance.starts)),
        ("Substitute On", flag(!appearance.starts)),
        ("Substitute Off", flag(appearance.substituted_off)),
        ("Time Played", appearance.minutes().to_string()),
    ]
}

fn discrepancies(game: &Match, side: &Side, appearances: &[Appearance]) -> Vec<String> {
    let mut found = Vec::new();
    let minutes: u32 = appearances.iter().map(|each| each.minutes() + each.minutes_lost_to_red_card()).sum();
    if minutes != TEAM_MINUTES {
        found.push(format!("{minutes} of {TEAM_MINUTES} minutes are accounted for"));
    }
    let scores =
        |event: &&Event| if event.team == side.id { event.is_goal() } else { event.has(Tag::OWN_GOAL) };
    let goals = game.events.iter().filter(scores).count();
    if goals != side.score {
        found.push(format!("the events hold {goals} goals, the result {}", side.score));
    }
    found
}

/// Takes its header from the first row, so names and values cannot drift apart.
struct Table<W: Write> {
    writer: csv::Writer<W>,
    rows: usize,
}

impl<W: Write> Table<W> {
    fn new(output: W) -> Self {
        Table { writer: csv::Writer::from_writer(output), rows: 0 }
    }

    fn write(&mut self, cells: impl Iterator<Item = Cell>) -> Result<()> {
        let (names, values): (Vec<&str>, Vec<String>) = cells.unzip();
        if self.rows == 0 {
            self.writer.write_record(names)?;
        }
        self.rows += 1;
        Ok(self.writer.write_record(values)?)
    }

    fn finish(mut self) -> Result<usize> {
        self.writer.flush()?;
        Ok(self.rows)
    }
}
