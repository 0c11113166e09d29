//! One row for each team in each match: Wyscout's "Team Stats" workbook, or the plain layout.

use model::{Count, Day, Season, TeamMatch};

use super::{Format, Parsed, each_row};
use crate::{
    FileReport,
    cell::{
        date::{Written, settle},
        number::{self, shown},
    },
    clean,
    header::Header,
    sheet::Sheet,
};

pub static TEAM_MATCHES: Format = Format {
    id: "team-stats",
    title: "Team stats for playing styles",
    name: "team stats",
    template: "date,competition,team,passes,accurate_passes,forward_passes,progressive_passes,final_third_passes,\
              possession_pct,passes_per_possession,avg_pass_length,match_tempo,positional_attacks,counterattacks,\
              recoveries,recoveries_medium,recoveries_high,losses,losses_medium,losses_high,clearances,ppda\n\
              2025-08-02,My League,Northtown,450,370,150,70,55,52.5,4.1,19.2,16.3,28,3,80,32,11,105,38,48,17,10.4\n",
    required: 21,
    columns: &[
        ("date", "Date"),
        ("team", "Team"),
        ("passes", "Passes"),
        ("accurate_passes", "Accurate passes"),
        ("forward_passes", "Forward passes"),
        ("progressive_passes", "Progressive passes"),
        ("final_third_passes", "Passes to the final third"),
        ("possession_pct", "Possession, %"),
        ("passes_per_possession", "Passes per possession"),
        ("avg_pass_length", "Average pass length"),
        ("match_tempo", "Match tempo"),
        ("positional_attacks", "Positional attacks"),
        ("counterattacks", "Counterattacks"),
        ("recoveries", "Recoveries"),
        ("recoveries_medium", "Recoveries, middle third"),
        ("recoveries_high", "Recoveries, final third"),
        ("losses", "Losses"),
        ("losses_medium", "Losses, middle third"),
        ("losses_high", "Losses, final third"),
        ("clearances", "Clearances"),
        ("ppda", "PPDA"),
        ("competition", "Competition (optional)"),
    ],
    is_settings: false,
    recognises,
    read: |sheet, header, _, report| read(sheet, header, report).map(Parsed::TeamMatches),
};

/// For each [`Count`]: its plain heading, then Wyscout's, which spans a group, and its place in that.
const COLUMNS: [(&str, &str, usize); Count::HOW_MANY] = [
    ("passes", "Passes / accurate", 0),
    ("accurate_passes", "Passes / accurate", 1),
    ("forward_passes", "Forward passes / accurate", 0),
    ("progressive_passes", "Progressive passes / accurate", 0),
    ("final_third_passes", "Passes to final third / accurate", 0),
    ("possession_pct", "Possession, %", 0),
    ("passes_per_possession", "Average passes per possession", 0),
    ("avg_pass_length", "Average pass length", 0),
    ("match_tempo", "Match tempo", 0),
    ("positional_attacks", "Positional attacks / with shots", 0),
    ("counterattacks", "Counterattacks / with shots", 0),
    ("recoveries", "Recoveries / Low / Medium / High", 0),
    ("recoveries_medium", "Recoveries / Low / Medium / High", 2),
    ("recoveries_high", "Recoveries / Low / Medium / High", 3),
    ("losses", "Losses / Low / Medium / High", 0),
    ("losses_medium", "Losses / Low / Medium / High", 2),
    ("losses_high", "Losses / Low / Medium / High", 3),
    ("clearances", "Clearances", 0),
    ("ppda", "PPDA", 0),
];

fn recognises(header: &Header) -> bool {
    let known = COLUMNS.iter().filter(|(plain, wyscout, _)| header.has(plain) || header.has(wyscout));
    header.has("Team") && header.has("Date") && known.count() >= 7
}

/// Each row with its line. Seasons are set later, from all the files' dates.
fn read(
    sheet: &mut Sheet,
    header: &Header,
    report: &mut FileReport,
) -> Result<Vec<(u32, TeamMatch)>, String> {
    let wyscout = header.has(COLUMNS[0].1);
    let find = |&(plain, group, offset): &(&'static str, &'static str, usize)| {
        let grouped = wyscout && !header.headed(plain).any(|place| header.is_matched(place));
        let (names, offset) = if grouped { (group, offset) } else { (plain, 0) };
        let column = header.require(names, "the playing styles")?;
        Ok((&*header.labels[column], column + offset))
    };
    let columns: Vec<(&str, usize)> = COLUMNS.iter().map(find).collect::<Result<_, String>>()?;
    let [date, team, competition] = ["Date", "Team", "League"].map(|name| header.find(name));
    let decimal = sheet.decimal()?;
    let rows = each_row(sheet, report, |row, _, _| {
        if row.get(team).is_empty() {
            return Err(if wyscout { "a summary row, not a match" } else { "no team" }.to_owned());
        }
        let date = Written::read(row.get(date))?;
        let mut counts = [0.0; Count::HOW_MANY];
        for (count, &(name, column)) in counts.iter_mut().zip(&columns) {
            let cell = row.get(column);
            *count = decimal.read(cell).filter(|count| (0.0..1e6).contains(count)).ok_or_else(|| {
                match number::is_blank(cell) {
                    true => format!("“{name}” is blank"),
                    false => format!("“{name}” is “{}”, not a count", clean(cell)),
                }
            })?;
        }
        if counts[Count::PassesPerPossession as usize] == 0.0 {
            return Err("no passes were recorded".to_owned());
        }
        let competition = Some(clean(row.get(competition))).filter(|name| !name.is_empty());
        let played = TeamMatch {
            competition: competition.unwrap_or_else(|| "Your league".to_owned()),
            season: Season::starting(0),
            day: Day::LAST,
            team: clean(row.get(team)),
            own: true,
            counts,
        };
        Ok((row.line, date, played))
    })?;

    // A workbook's club is in every match, and first where that is not enough to tell.
    let teams = || rows.iter().map(|(.., played)| &played.team);
    let mut appearances = rustc_hash::FxHashMap::<&str, usize>::default();
    teams().for_each(|team| *appearances.entry(team).or_default() += 1);
    let owner = teams().rev().max_by_key(|team| appearances[team.as_str()]).cloned();
    let dated = settle(rows, report).map(|(line, day, played)| {
        (line, TeamMatch { day, own: !wyscout || Some(&played.team) == owner.as_ref(), ..played })
    });
    let dated: Vec<(u32, TeamMatch)> = dated.collect();
    let headings: Vec<&str> =
        TEAM_MATCHES.columns[..TEAM_MATCHES.required].iter().map(|column| column.1).collect();
    let cells = |(_, played): &(u32, TeamMatch)| {
        [played.day.to_string(), played.team.clone()].into_iter().chain(played.counts.map(shown)).collect()
    };
    report.show(&headings, dated.iter().map(cells));
    report.taken_for =
        owner.filter(|_| wyscout).map_or(String::new(), |owner| format!("Wyscout workbook of {owner}"));
    Ok(dated)
}
