//! Playing styles: build-up against pressing.

mod atlas;
mod axis;
mod named;
mod profiles;

use analysis::{
    engine::Effort,
    playing_styles::{HoldOut, LeftOut, Styles, WhyLeftOut},
};
use axis::{Checks, Section};
use model::{
    Block, Choice, Fact, Field, Form, Group, Link, Page, Problem, Season, Style, Table, TeamMatch,
    settings::{ALL_LEAGUES, HOLD_OUT_NOTHING, LitSettings, StylesSettings},
    words,
};
use named::{NamedStyles, look};

use crate::{Request, fit_errors::explain, roles::EVENTS_SOURCE};

/// The competitions in the data, and the one that is asked for.
struct Competitions<'a> {
    /// Each with its number of rows, the largest first.
    sizes: Vec<(&'a str, usize)>,
    /// `None` for all of them together.
    chosen: Option<&'a str>,
}

impl<'a> Competitions<'a> {
    /// A user's competitions are seldom of one level, so by default only their largest is used.
    fn of(matches: &'a [TeamMatch], asked: Option<&str>, are_own: bool) -> Result<Self, Problem> {
        let mut sizes: Vec<_> = matches
            .chunk_by(|a, b| a.competition == b.competition)
            .map(|rows| (&*rows[0].competition, rows.len()))
            .collect();
        sizes.sort_by_key(|&(_, rows)| std::cmp::Reverse(rows));
        let none =
            || Problem::unanswerable("There are no team stats here. Add Wyscout “Team Stats” workbooks.");
        let &(largest, _) = sizes.first().ok_or_else(none)?;
        let asked = asked.unwrap_or(if are_own { largest } else { ALL_LEAGUES });
        let chosen = sizes.iter().map(|&(name, _)| name).find(|name| ingest::key(name) == ingest::key(asked));
        let all = Self { sizes, chosen };
        match chosen.is_some() || ingest::key(asked) == ALL_LEAGUES {
            true => Ok(all),
            false => Err(Problem::missing(format!(
                "There is no competition “{asked}”. There are: {}.",
                all.names().join("; ")
            ))),
        }
    }

    fn names(&self) -> Vec<&str> {
        self.sizes.iter().map(|&(name, _)| name).collect()
    }

    fn title(&self) -> String {
        match (self.chosen, self.sizes.len()) {
            (Some(name), _) => name.to_owned(),
            (None, ..=5) => words::list(&self.names(), "and"),
            (None, many) => words::count(many, "competition"),
        }
    }

    fn field(&self) -> Field {
        let all = (self.sizes.len() > 1).then(|| Choice::new(ALL_LEAGUES, "All competitions"));
        let choices = self.names().into_iter().map(Choice::plain).chain(all);
        Field::menu(StylesSettings::competition(), self.chosen.unwrap_or(ALL_LEAGUES), choices)
    }

    fn left_out(&self) -> Option<String> {
        let chosen = self.chosen.filter(|_| self.sizes.len() > 1)?;
        let others = self.sizes.iter().filter(|(name, _)| *name != chosen);
        let others: Vec<String> =
            others.map(|(name, rows)| format!("{name} ({})", words::count(*rows, "row"))).collect();
        Some(format!("Only {chosen} is used. Left out: {}.", others.join("; ")))
    }
}

fn hold_out(typed: &[String], matches: &[&TeamMatch]) -> Result<HoldOut, Problem> {
    let season = |typed: &String| {
        let season: Season = typed.parse().map_err(Problem::invalid)?;
        let absent = || Problem::missing(format!("There are no matches from {season} to hold out."));
        matches.iter().any(|row| season.names(row.season)).then_some(season).ok_or_else(absent)
    };
    match typed {
        [] => Ok(HoldOut::PartPlayed),
        [only] if only == HOLD_OUT_NOTHING => Ok(HoldOut::Seasons(Vec::new())),
        _ => typed.iter().map(season).collect::<Result<_, _>>().map(HoldOut::Seasons),
    }
}

fn hold_out_field(settings: &StylesSettings, styles: &Styles) -> Field {
    let seasons: std::collections::BTreeSet<Season> = styles.seasons.iter().map(|row| row.season).collect();
    let each = seasons.iter().rev().filter(|_| seasons.len() > 1);
    let each = each.map(|season| Choice::new(season.slug(), format!("Hold out {season}")));
    let choices =
        [Choice::new("", "Hold out part seasons"), Choice::new(HOLD_OUT_NOTHING, "Hold out nothing")]
            .into_iter()
            .chain(each);
    Field::menu(StylesSettings::hold_out(), settings.hold_out.last().map_or("", String::as_str), choices)
}

pub fn page(request: &Request, settings: &StylesSettings) -> Result<Page, Problem> {
    let (library, all, own) =
        (request.library, request.library.team_matches(), !request.data().team_matches.is_empty());
    let competitions = Competitions::of(all, settings.competition.as_deref(), own)?;
    let matches: Vec<&TeamMatch> =
        all.iter().filter(|row| competitions.chosen.is_none_or(|name| row.competition == name)).collect();
    let (hold_out, search) = (hold_out(&settings.hold_out, &matches)?, request.search(Effort::Exhaustive)?);
    let spec = (competitions.chosen, &hold_out, search.seed);
    let fit = library.remember(&spec, || {
        Ok((Styles::fit(&matches, &hold_out, search).map_err(explain)?, 100 * matches.len()))
    });
    let source = match matches.iter().map(|row| row.day).max().filter(|_| own) {
        Some(last) => format!("Source: {}; data to {last}.", request.own_files()),
        None => EVENTS_SOURCE.to_owned(),
    };
    let others =
        competitions.left_out().filter(|_| own).into_iter().flat_map(|text| request.notice_with_report(text));
    let fit = match fit {
        Err(why) if own && settings.hold_out.is_empty() => {
            let mut page = profiles::page(&matches, &competitions.title(), &why.message);
            let menu = Form::new(request.address, vec![competitions.field()]);
            page.top.extend(others.chain((competitions.sizes.len() > 1).then_some(Block::Form(menu))));
            return Ok(Page { source, ..page });
        }
        fit => fit?,
    };
    let checks = library.remember(&(spec, settings.resamples), || {
        Ok(([&fit.offensive, &fit.defensive].map(|axis| Checks::of(axis, settings.resamples, search)), 0))
    })?;

    let (styles, held) = (NamedStyles::new(&fit), fit.seasons.iter().filter(|row| row.held_out).count());
    let kicker =
        format!("{}, {}", competitions.title(), words::span(fit.seasons.iter().map(|row| row.season)));
    let hollow = if held > 0 {
        format!(" The {held} that are hollow are held out, and only placed among the rest.")
    } else {
        String::new()
    };
    let lead = format!(
        "Each dot is a team’s season. Colour shows how it builds up, and shape how high it presses.{hollow}"
    );
    let mut page = Page::new(kicker, headline(&styles), lead);
    page.source = source;
    page.method = "Nine build-up and five pressing ratios for each team-season are standardised and reduced to the principal components that \
                   hold 70% of their variance. Each axis is split into three groups by k-means, and a style is one group from each."
        .to_owned();

    page.map_fields = vec![competitions.field(), hold_out_field(settings, &fit)];
    page.top.extend(others);

    page.blocks = grid(request, &styles);
    let colours = [0, 1, 2].map(|group| look(group, 1));
    let shapes = [0, 1, 2].map(|group| Style::new([5, 4, 7][group], look(0, group).shape));
    for section in [
        Section {
            id: "offensive",
            title: "Build-up",
            axis: &styles.offensive,
            looks: colours,
            checks: &checks[0],
        },
        Section {
            id: "defensive",
            title: "Pressing",
            axis: &styles.defensive,
            looks: shapes,
            checks: &checks[1],
        },
    ] {
        page.blocks.extend(section.blocks(request, &styles));
    }
    if !fit.left_out.is_empty() {
        let summary =
            format!("{} with too few matches to count", words::count(fit.left_out.len(), "team-season"));
        page.top.push(Block::Notice(format!("Left out: {summary}."), Some(Link::new("Which?", "#left-out"))));
        let table =
            Table::of(&fit.left_out).text("reason", "Reason", why_left_out).titled("left_out", summary);
        page.blocks.extend([Block::heading("left-out", "Left out"), table.into()]);
    }
    page.downloads = vec![team_seasons(&styles)];
    page.facts = vec![
        ("training", Fact::Number((styles.seasons.len() - held) as f64)),
        ("held_out", Fact::Number(held as f64)),
    ];
    if !request.tables_only {
        page.atlas = Some(library.remember(&("styles", spec), || {
            Ok(atlas::build(&styles, competitions.title(), &page, request.data()))
        })?);
    }
    Ok(page)
}

fn why_left_out(LeftOut { team, season, matches, why }: &LeftOut) -> String {
    let seen = words::count(*matches, "match");
    match why {
        WhyLeftOut::OnlyAnOpponent => format!("{team} {season}: seen only as an opponent, in {seen}"),
        WhyLeftOut::TooFewMatches => format!("{team} {season}: only {seen}"),
        WhyLeftOut::NothingRecorded => {
            format!("{team} {season}: no passes, attacks, losses or recoveries were recorded")
        }
    }
}

/// What the sides that press highest do on the ball, where enough of them agree; or else the commonest style.
fn headline(styles: &NamedStyles) -> String {
    let count = |offensive: usize, defensive: usize| styles.members(offensive, defensive).count();
    let commonest = |among: &[usize]| {
        let cells = among.iter().flat_map(|&defensive| (0..3).map(move |offensive| (offensive, defensive)));
        cells.max_by_key(|&(offensive, defensive)| count(offensive, defensive)).unwrap_or_default()
    };
    let ((build_up, _), pressers) =
        (commonest(&[2]), (0..3).map(|offensive| count(offensive, 2)).sum::<usize>());
    let most = count(build_up, 2);
    if pressers >= 3 && 2 * most > pressers {
        let share =
            if most == pressers { format!("All {pressers}") } else { format!("{most} of the {pressers}") };
        return format!("{share} sides that press highest {}", styles.offensive.habits[build_up].short);
    }
    let (offensive, defensive) = commonest(&[0, 1, 2]);
    format!(
        "The commonest style, with {} of {} sides, is to {} and {}",
        count(offensive, defensive),
        styles.seasons.len(),
        styles.offensive.habits[offensive].short,
        styles.defensive.habits[defensive].short
    )
}

fn grid(request: &Request, styles: &NamedStyles) -> Vec<Block> {
    let cell = |offensive: usize, defensive: usize| {
        let members: Vec<usize> = styles.members(offensive, defensive).collect();
        let mut teams: Vec<&str> = members.iter().map(|&n| styles.seasons[n].team.as_str()).collect();
        teams.sort_unstable();
        let mut teams: Vec<&[&str]> = teams.chunk_by(|a, b| a == b).collect();
        teams.sort_by_key(|seasons| std::cmp::Reverse(seasons.len()));
        let link = |seasons: &&[&str]| {
            let text = if seasons.len() > 1 {
                format!("{} ×{}", seasons[0], seasons.len())
            } else {
                seasons[0].to_owned()
            };
            Link::new(
                text,
                request.address.without_view().with(LitSettings::club(), ingest::slug(seasons[0])),
            )
        };
        let Group { name, style } = styles.style(offensive, defensive);
        vec![
            Block::Subheading(name, Some(style)),
            Block::Note(words::count(members.len(), "team-season")),
            Block::Names(teams.iter().map(link).collect()),
        ]
    };
    let rows = (0..3)
        .rev()
        .map(|defensive| Block::Cards((0..3).map(|offensive| cell(offensive, defensive)).collect()));
    [Block::heading("grid", "The nine styles")].into_iter().chain(rows).collect()
}

fn team_seasons(styles: &NamedStyles) -> Table {
    Table::of(0..styles.seasons.len())
        .text("team", "Team", |n| &styles.seasons[n].team)
        .text("season", "Season", |n| styles.seasons[n].season)
        .text("offensive", "Offensive", |n| styles.offensive.name_of(n))
        .text("defensive", "Defensive", |n| styles.defensive.name_of(n))
        .score("offensive_pc1", "Offensive PC1", |n| styles.offensive.fit.first_component(n))
        .score("defensive_pc1", "Defensive PC1", |n| styles.defensive.fit.first_component(n))
        .text("held_out", "Held out", |n| styles.seasons[n].held_out)
        .text("competition", "", |n| &styles.seasons[n].competition)
        .count("matches", "", |n| styles.seasons[n].matches)
        .score("x", "", |n| styles.offensive.fit.first_component(n))
        .score("y", "", |n| styles.defensive.fit.first_component(n))
        .each([styles.offensive.fit, styles.defensive.fit], |table, fit| {
            table.each(fit.features.iter().enumerate(), |table, (column, feature)| {
                let figure = |n: usize| {
                    fit.scaler.offsets[column] + fit.scores[(n, column)] * fit.scaler.spans[column]
                };
                table.number(&format!("figure_{}", feature.key), "", 3, figure)
            })
        })
        .titled("team_seasons", "Every team-season’s style")
}
