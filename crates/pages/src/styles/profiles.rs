//! A few teams' figures beside their opponents', where there are too few teams for groups.

use analysis::{
    engine::stats::mean,
    playing_styles::features::{DEFENSIVE, Feature, OFFENSIVE},
};
use model::{Axis, Block, Figure, Page, Season, Table, TeamMatch, words};

use crate::draw::lollipops;

const MOST_PROFILES: usize = 12;

/// One feature of one team's season.
#[derive(Clone, Copy)]
struct Reading<'a> {
    feature: &'a Feature,
    own: f64,
    others: f64,
    /// The gap between them, in standard deviations of single matches.
    gap: f64,
}

struct Profile<'a> {
    team: &'a str,
    season: Season,
    matches: usize,
    readings: Vec<Reading<'a>>,
}

fn known(value: f64) -> Option<f64> {
    Some(value).filter(|value| value.is_finite())
}

impl<'a> Profile<'a> {
    fn of(team: &'a str, season: Season, matches: &[&'a TeamMatch]) -> Self {
        let all: Vec<&TeamMatch> = matches.iter().copied().filter(|row| row.season == season).collect();
        let (played, rest): (Vec<&TeamMatch>, Vec<&TeamMatch>) = all.iter().partition(|row| row.team == team);
        let reading = |feature: &'a Feature| {
            let singly = || all.iter().filter_map(|row| known((feature.of)(&[row])));
            let usual = mean(singly());
            let deviation = mean(singly().map(|value| (value - usual).powi(2))).sqrt();
            let (own, others) = ((feature.of)(&played), (feature.of)(&rest));
            Reading { feature, own, others, gap: (own - others) / deviation }
        };
        Self {
            team,
            season,
            matches: played.len(),
            readings: OFFENSIVE.iter().chain(&DEFENSIVE).map(reading).collect(),
        }
    }

    fn compared(&self) -> impl Iterator<Item = &Reading<'a>> {
        self.readings.iter().filter(|reading| reading.gap.is_finite())
    }

    fn summary(&self) -> String {
        let name = format!("{} {}", self.team, self.season);
        match self.compared().max_by(|a, b| a.gap.abs().total_cmp(&b.gap.abs())) {
            Some(most) => format!(
                "{name} stand out most for {} {}",
                words::comparative(false, most.gap > 0.0),
                most.feature.name
            ),
            None => name,
        }
    }

    /// `reach` is the largest gap of any profile, so that all have one scale.
    fn card(&self, id: &str, reach: f32) -> Vec<Block> {
        let title = format!("{} {}, in {}", self.team, self.season, words::count(self.matches, "match"));
        let table = Table::of(&self.readings)
            .text("feature", "Feature", |reading| words::capitalised(reading.feature.name))
            .number("value", self.team, 2, |reading| known(reading.own))
            .number("others", "The other sides", 2, |reading| known(reading.others))
            .score("gap", "Gap", |reading| known(reading.gap))
            .titled(&format!("{id}_figures"), &title);
        let gaps: Vec<(String, f64)> =
            self.compared().map(|reading| (words::capitalised(reading.feature.name), reading.gap)).collect();
        if gaps.is_empty() {
            return vec![table.into()];
        }
        let mut figure = lollipops(id, title, "Lower or higher than the other sides", &gaps);
        figure.x.range = Axis::around("", [-reach, reach]).range;
        let note = "In standard deviations of single matches. Lower PPDA is more pressing.".to_owned();
        vec![Figure { twin: Some(table), note, ..figure }.into()]
    }
}

/// `why` is the reason that there are no groups.
pub fn page(matches: &[&TeamMatch], competition: &str, why: &str) -> Page {
    let mut seasons: Vec<(std::cmp::Reverse<Season>, &str)> =
        matches.iter().filter(|row| row.own).map(|row| (std::cmp::Reverse(row.season), &*row.team)).collect();
    seasons.sort_unstable();
    seasons.dedup();
    let shown = seasons.iter().take(MOST_PROFILES);
    let profiles: Vec<Profile> = shown.map(|&(season, team)| Profile::of(team, season.0, matches)).collect();
    let reach = profiles
        .iter()
        .flat_map(Profile::compared)
        .fold(0.0, |most, reading| f32::max(most, reading.gap.abs() as f32));
    let cards: Vec<Vec<Block>> =
        (1..).zip(&profiles).map(|(n, profile)| profile.card(&format!("profile_{n}"), reach)).collect();
    let rows =
        profiles.iter().flat_map(|profile| profile.readings.iter().map(move |reading| (profile, reading)));
    let table = Table::of(rows)
        .text("team", "Team", |(profile, _)| profile.team)
        .text("season", "Season", |(profile, _)| profile.season)
        .count("matches", "Matches", |(profile, _)| profile.matches)
        .text("feature", "Feature", |(_, reading)| reading.feature.key)
        .number("value", "Value", 2, |(_, reading)| known(reading.own))
        .number("others", "The other sides", 2, |(_, reading)| known(reading.others))
        .score("gap", "Gap", |(_, reading)| known(reading.gap));
    let more =
        (seasons.len() > profiles.len()).then(|| format!(" Only the latest {MOST_PROFILES} are shown."));
    Page {
        top: vec![Block::Notice(format!("{why} Until then, these are the teams’ profiles.{}", more.unwrap_or_default()), None)],
        blocks: cards.chunks(2).map(|pair| Block::Cards(pair.to_vec())).collect(),
        downloads: vec![table.titled("profiles", "Each team’s season beside the other sides")],
        method: "Each of nine build-up and five pressing ratios is set beside the same ratio for all the other sides in the \
                 files that season. With one club’s workbook, those are its opponents in their matches against it."
            .to_owned(),
        ..Page::new(
            format!("{competition}, {}", words::span(profiles.iter().map(|profile| profile.season))),
            profiles.first().map_or("No team has matches of its own here".to_owned(), Profile::summary),
            "How each team builds up and presses, beside the other sides in the files that season.",
        )
    }
}
