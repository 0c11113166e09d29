//! League rules: tie-breaks, splits, deductions, awarded matches and early finishes.

use std::ops::RangeInclusive;

use model::{RuleKind, Season, Split, SplitGroup, TieBreak, words::list};

use super::{Format, Parsed, each_row};
use crate::{FileReport, cell::number, clean, header::Header, key, sheet::Sheet};

pub static RULES: Format = Format {
    id: "league-rules",
    title: "League rules",
    name: "league rules",
    template: "league,from,to,rule,club,value,opponent,meeting,source\n\
              My League,2025/26,,tie-breaks,,head-to-head points|goal difference|goals,,,League handbook\n\
              My League,2025/26,,deduction,Northtown,6,,,\n\
              My League,2025/26,,awarded,Northtown,0:3,Southtown,,\n",
    required: 0,
    columns: &[],
    is_settings: true,
    recognises: |header| ["league", "from", "rule"].iter().all(|name| header.has(name)),
    read: |sheet, header, _, report| read(sheet, header, report).map(Parsed::Rules),
};

const NAMES: [&str; 13] = [
    "tie-breaks",
    "split",
    "split tie-breaks",
    "points for a win",
    "matches",
    "deduction",
    "awarded",
    "expunged",
    "position",
    "abandoned",
    "points per game",
    "official",
    "note",
];
const MOST_TIE_BREAKS: usize = 20;

/// A rule whose league and clubs are still names. Clubs that it does not need are empty.
pub struct WrittenRule {
    pub line: u32,
    pub league: String,
    pub clubs: [String; 2],
    pub years: RangeInclusive<u16>,
    pub kind: RuleKind,
    pub source: String,
}

fn tie_breaks(value: &str) -> Result<Vec<TieBreak>, String> {
    let step = |text: &str| {
        let wanted = key(text).replace("goalsscored", "goals");
        let found = TieBreak::NAMED.iter().find(|(name, _)| key(name) == wanted);
        let names = || list(&TieBreak::NAMED.map(|(name, _)| name), "or");
        found.map(|&(_, step)| step).ok_or_else(|| format!("“{}” is not {}", clean(text), names()))
    };
    if value.split(['|', ',', ';']).count() > MOST_TIE_BREAKS {
        return Err(format!("it has more tie-breaks than the limit of {MOST_TIE_BREAKS}"));
    }
    let spelt_out = |text| match key(text).as_str() {
        "headtohead" => vec!["head-to-head points", "head-to-head goal difference"],
        _ => vec![text],
    };
    value.split(['|', ',', ';']).flat_map(spelt_out).map(step).collect()
}

/// `after 30: 6 halved|6 halved|4`, `none`, or nothing for two halves.
fn split(value: &str) -> Result<Option<Split>, String> {
    let value = value.to_lowercase();
    let group = |text: &str| {
        let size = text.trim().strip_suffix("halved");
        let clubs = number::count(size.unwrap_or(text).trim()).filter(|&clubs| clubs > 1)?;
        Some(SplitGroup { clubs: clubs.into(), halved: size.is_some() })
    };
    let in_groups = || {
        let (after, groups) = value.strip_prefix("after")?.split_once(':')?;
        let groups = groups.split(['|', ',', ';']).map(group).collect::<Option<_>>()?;
        Some(Split::InGroups { after: number::count(after.trim())?.into(), groups })
    };
    match value.as_str() {
        "" => Ok(Some(Split::InHalves)),
        "none" => Ok(None),
        _ => in_groups().map(Some).ok_or("write a split like “after 30: 6 halved|6 halved|4”".to_owned()),
    }
}

/// `3-0` or `3:0`, or `0-0 home win` where the points went with no goals.
fn awarded(value: &str, meeting: u8) -> Option<RuleKind> {
    let value = value.to_lowercase();
    let won_by = |(side, words): (u8, &str)| Some((value.strip_suffix(words)?, Some(side)));
    let (score, winner) =
        [(0, "home win"), (1, "away win")].into_iter().find_map(won_by).unwrap_or((&value, None));
    let (home, away) = score.split_once(['-', '–', ':'])?;
    Some(RuleKind::Awarded {
        meeting,
        goals: [number::count(home.trim())?, number::count(away.trim())?],
        winner,
    })
}

fn kind(rule: &str, value: &str, meeting: &str) -> Result<RuleKind, String> {
    let whole = |text: &str| {
        number::count(text).map(u16::from).ok_or(format!("“{rule}” needs a whole number as its value"))
    };
    let meeting = || match number::count(meeting) {
        _ if meeting.is_empty() => Ok(1),
        nth => nth.filter(|&nth| nth > 0).ok_or("“meeting” is a whole number from 1"),
    };
    Ok(match key(rule).as_str() {
        "official" if value.is_empty() => RuleKind::Official { matches: None },
        "official" => RuleKind::Official {
            matches: Some(
                value.parse().map_err(|_| "the value of “official” is the season’s number of matches")?,
            ),
        },
        "split" => RuleKind::Split(split(value)?),
        "tiebreaks" => RuleKind::TieBreaks(tie_breaks(value)?),
        "splittiebreaks" => RuleKind::SplitTieBreaks(tie_breaks(value)?),
        "pointspergame" => RuleKind::PointsPerGame,
        "note" if value.is_empty() => return Err("a note needs some words as its value".to_owned()),
        "note" => RuleKind::Note(clean(value)),
        "abandoned" => RuleKind::Abandoned,
        "matches" => RuleKind::Matches(whole(value)?),
        "pointsforawin" => RuleKind::PointsForWin(whole(value)?),
        "deduction" => RuleKind::Deduction(whole(value.trim_start_matches(['-', '−']))?),
        "position" if whole(value)? == 0 => return Err("positions start at 1".to_owned()),
        "position" => RuleKind::Position(whole(value)?),
        "awarded" => awarded(value, meeting()?).ok_or(
            "“awarded” needs a score as its value, like 3:0. A spreadsheet may have turned it into a date",
        )?,
        "expunged" => RuleKind::Expunged { meeting: meeting()? },
        _ => return Err(format!("“{rule}” is not {}", list(&NAMES, "or"))),
    })
}

fn read(sheet: &mut Sheet, header: &Header, report: &mut FileReport) -> Result<Vec<WrittenRule>, String> {
    use RuleKind::{Abandoned, Awarded, Deduction, Expunged, Note, PointsPerGame, Position};
    let columns = ["league", "from", "to", "rule", "club", "value", "opponent", "meeting", "source"];
    let columns = columns.map(|name| header.find(name));
    each_row(sheet, report, |row, _, _| {
        let [league, from, to, rule, club, value, opponent, meeting, source] =
            columns.map(|column| row.get(column));
        let kind = kind(&clean(rule), value, meeting)?;
        let clubs = match kind {
            Deduction(_) | Position(_) | Note(_) | Expunged { .. } if club.is_empty() => {
                return Err("it needs a club".to_owned());
            }
            Awarded { .. } if club.is_empty() || opponent.is_empty() => {
                return Err("it needs the home side as its club, and an opponent".to_owned());
            }
            Deduction(_) | Position(_) | Note(_) => [club, ""],
            Awarded { .. } | Expunged { .. } => [club, opponent],
            _ => ["", ""],
        };
        let first = clean(from).parse::<Season>()?.start;
        let last = match kind {
            _ if !to.is_empty() => clean(to).parse::<Season>()?.start,
            // These happen once; the others hold until further notice.
            Deduction(_)
            | Position(_)
            | Note(_)
            | Awarded { .. }
            | Expunged { .. }
            | PointsPerGame
            | Abandoned => first,
            _ => u16::MAX,
        };
        if last < first {
            return Err("“to” is before “from”".to_owned());
        }
        let (league, clubs, source) = (clean(league), clubs.map(clean), clean(source));
        Ok(WrittenRule { line: row.line, league, clubs, years: first..=last, kind, source })
    })
}
