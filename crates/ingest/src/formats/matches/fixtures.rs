//! Rows of a match file that are not results of its league: fixtures to come, and play-offs.

use std::collections::BTreeSet;

use model::search::plain;
use rustc_hash::FxHashSet;

use super::MatchRow;
use crate::{
    FileReport,
    cell::{date::days_between, number::is_blank},
    key,
};

/// What a status column says of a match that has not ended, whatever score stands beside it.
const UNFINISHED: &str = "incomplete scheduled timed upcoming fixture pending unplayed notplayed notstarted ns tbd \
    tba timetobedefined postponed matchpostponed pst ppd cancelled canceled matchcancelled canc suspended susp \
    interrupted int abandoned abd live started inplay inprogress paused 1h ht 2h et bt 1sthalf halftime 2ndhalf \
    false no";

pub fn is_unfinished(status: &str) -> bool {
    let status = key(status);
    UNFINISHED.split(' ').any(|word| word == status)
}

/// What a row's round says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    /// Its file has no such column.
    Unknown,
    Blank,
    Regular,
    /// After a split, or in one of a season's two tournaments. It counts for the table.
    Phase,
    Knockout,
}

impl Round {
    pub fn of(cell: &str) -> Self {
        if is_blank(cell) {
            return Self::Blank;
        }
        if !cell.contains(char::is_alphabetic) {
            return Self::Regular;
        }
        let words = format!(" {} ", plain(&cell.replace('_', " ")));
        let has_any = |starts: &[&str]| starts.iter().any(|start| words.contains(&format!(" {start}")));
        // Belgium calls the rounds after its split "play-offs".
        let is_play_off = has_any(&["playoff", "play off", "post season", "postseason"])
            && !has_any(&["champion", "europ"]);
        let knockouts =
            ["final", "semi", "quarter", "knockout", "round of", "round one", "play in", "wild card"];
        if is_play_off || has_any(&knockouts) || has_any(&["third place", "tie break", "cup "]) {
            Self::Knockout
        } else if has_any(&["champion", "europ", "relegation", "apertura", "clausura"]) {
            Self::Phase
        } else {
            Self::Regular
        }
    }
}

/// FootyStats gives play-offs no round. They repeat a fixture of the season, after its last numbered round.
fn mark_unnamed_play_offs(rows: &mut [MatchRow]) {
    if !rows.iter().any(|row| row.round == Round::Blank) {
        return;
    }
    let (mut round_days, mut meetings) = (BTreeSet::new(), BTreeSet::new());
    for row in rows.iter().filter(|row| row.round != Round::Blank) {
        round_days.insert((row.league, row.day));
        meetings.insert(((row.league, row.clubs), row.day));
    }
    for row in rows.iter_mut().filter(|row| row.round == Round::Blank) {
        let (fixture, day) = ((row.league, row.clubs), row.day);
        let met = meetings.range(..(fixture, day)).next_back().filter(|(other, _)| *other == fixture);
        let next_round =
            round_days.range((row.league, day)..).next().filter(|(league, _)| *league == row.league);
        if met.is_some_and(|&(_, met)| days_between(met, day) < 330)
            && next_round.is_none_or(|&(_, next)| days_between(day, next) > 21)
        {
            row.round = Round::Knockout;
        }
    }
}

/// A competition with nothing but knockout rounds keeps them.
pub fn leave_out_play_offs(rows: &mut Vec<MatchRow>, report: &mut FileReport) {
    mark_unnamed_play_offs(rows);
    report.notes.extend(rows.iter().any(|row| row.round == Round::Phase).then(|| {
        "Its rounds name phases, such as a split. All count in one table, unless a “split” in a league-rules file says otherwise.".to_owned()
    }));
    if !rows.iter().any(|row| row.round == Round::Knockout) {
        return;
    }
    let with_a_table: FxHashSet<u32> =
        rows.iter().filter(|row| row.round != Round::Knockout).map(|row| row.league).collect();
    let before = rows.len();
    for row in rows.extract_if(.., |row| row.round == Round::Knockout && with_a_table.contains(&row.league)) {
        report.leave_out(row.line, "a play-off or knockout round, which is not part of the table");
    }
    let count = model::words::count(before - rows.len(), "play-off match");
    report.notes.extend((rows.len() < before).then(|| format!("Left out {count}.")));
}

/// Some files write a fixture to come as 0–0. Those follow every match with a goal or with stats, and are
/// either too many to be chance, or lack the stats that the file's other matches have.
pub fn leave_out_placeholders(rows: &mut Vec<MatchRow>, report: &mut FileReport) {
    const TOO_MANY: usize = 4;
    let is_empty =
        |row: &MatchRow| row.goals == [0, 0] && row.counts.is_none() && row.xg.is_none_or(|xg| xg == [0, 0]);
    let Some(last_played) = rows.iter().filter(|row| !is_empty(row)).map(|row| row.day).max() else { return };
    let trailing = rows.iter().filter(|row| row.day > last_played).count();
    let is_placeholder = |row: &mut MatchRow| match row.has_only_placeholders {
        true => is_empty(row) && row.day >= last_played,
        false => row.day > last_played && trailing >= TOO_MANY,
    };
    let lines: FxHashSet<u32> = rows.extract_if(.., is_placeholder).map(|row| row.line).collect();
    report.remarks.retain(|remark| !lines.contains(&remark.line));
    for line in lines {
        report.leave_out(line, "0–0 with no stats, after the last result, so taken as not yet played");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knockout_rounds_are_told_from_league_rounds() {
        for round in
            ["semi", "conf_final", "Round of 16", "Playoff", "Relegation/Promotion Play-offs", "MLS Cup 2020"]
        {
            assert_eq!(Round::of(round), Round::Knockout, "{round}");
        }
        for round in ["regular", "7", "Matchweek 3", "Relegation round", "Championship play-offs", ""] {
            assert_ne!(Round::of(round), Round::Knockout, "{round}");
        }
    }
}
