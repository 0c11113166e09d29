//! Rows of a match file that are not results of its league: fixtures to come, and play-offs.

use model::search::plain;
use rustc_hash::FxHashSet;

use super::MatchRow;
use crate::{FileReport, key};

/// What a status column says of a match that has not ended, whatever score stands beside it.
const UNFINISHED: &str = "incomplete scheduled timed upcoming fixture pending unplayed notplayed notstarted ns tbd \
    tba timetobedefined postponed matchpostponed pst ppd cancelled canceled matchcancelled canc suspended susp \
    interrupted int abandoned abd live started inplay inprogress paused 1h ht 2h et bt 1sthalf halftime 2ndhalf \
    false no";

pub fn is_unfinished(status: &str) -> bool {
    let status = key(status);
    UNFINISHED.split(' ').any(|word| word == status)
}

/// The rounds after a split count for the table, though Belgium calls its own "play-offs".
pub fn is_knockout(round: &str) -> bool {
    if !round.contains(char::is_alphabetic) {
        return false;
    }
    let words = format!(" {} ", plain(&round.replace('_', " ")));
    let has_any = |starts: &[&str]| starts.iter().any(|start| words.contains(&format!(" {start}")));
    let is_split = has_any(&["champion", "europ"]);
    has_any(&["final", "semi", "quarter", "knockout", "round of", "round one", "play in", "wild card"])
        || has_any(&["third place", "tie break", "cup "])
        || (has_any(&["playoff", "play off", "post season", "postseason"]) && !is_split)
}

/// A competition with nothing but knockout rounds keeps them.
pub fn leave_out_play_offs(rows: &mut Vec<MatchRow>, report: &mut FileReport) {
    if !rows.iter().any(|row| row.is_knockout) {
        return;
    }
    let with_a_table: FxHashSet<u32> =
        rows.iter().filter(|row| !row.is_knockout).map(|row| row.league).collect();
    let before = rows.len();
    for row in rows.extract_if(.., |row| row.is_knockout && with_a_table.contains(&row.league)) {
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
            assert!(is_knockout(round), "{round}");
        }
        for round in ["regular", "7", "Matchweek 3", "Relegation round", "Championship play-offs", ""] {
            assert!(!is_knockout(round), "{round}");
        }
    }
}
