//! The player roles page, on a file with a row for each player in each match.

use analysis::{
    engine::{Effort, Search},
    neighbours::SHOWN,
    roles::{
        Roles, Stat,
        likeness::Likeness,
        players::{Aggregate, Member},
    },
};
use model::{
    Atlas, Block, Day, Fact, Page, PlayerMatches, Position, Problem, Table, settings::PlayerSettings, words,
};

use super::{
    EVENTS_SOURCE, LUCK_FROM_TOTALS,
    atlas::{Players, atlas},
    cards::{self, cards},
    controls,
    named::{FOR_SCRIPTS, Named},
    out_of_position::out_of_position,
    question::{Question, with_preset},
    roster, shortlist,
    table::of_players,
};
use crate::{Request, fit_errors::explain};

/// With no number of groups asked for, there is one for this many players at the most.
const PLAYERS_IN_A_ROLE: usize = 20;
/// Until someone has played this many, the lead says that the roles may change.
const GAMES_FOR_ROLES: usize = 8;

struct Grouped {
    named: Named,
    members: Vec<Member>,
    /// Also those that the groups make no use of.
    every_stat: Vec<Stat>,
    least_minutes: usize,
    /// The day of the latest appearance that counts.
    last_day: Option<Day>,
}

fn fit(data: &PlayerMatches, question: &Question, search: Search) -> Result<(Grouped, usize), Problem> {
    let chosen = question.filter.apply(data).map_err(explain)?;
    let Aggregate { members, stats, sample, least_minutes } = question.recipe.aggregate(data, &chosen);
    let k = question.groups.unwrap_or((sample.shaping / PLAYERS_IN_A_ROLE).clamp(2, question.usual_groups));
    if sample.shaping < k {
        let who = words::count(sample.shaping, if question.recipe.by_team { "team" } else { "player" });
        return Err(Problem::unanswerable(format!(
            "These filters leave {who}, too few for {k} groups. Ask for less playing time or fewer groups."
        )));
    }
    let roles = Roles::fit(stats.clone(), sample, question.scaling, k, search).map_err(explain)?;
    let (named, bytes) = Named::new(roles, roster::rows(data, &members, question.unit()));
    let last_day = chosen.iter().map(|&n| data.appearances[n].day).max();
    Ok((
        Grouped { named, members, every_stat: stats, least_minutes: least_minutes as usize, last_day },
        2 * bytes,
    ))
}

/// The likeness that the halves of everyone's season give, and what they show of its luck.
fn learn_likeness(data: &PlayerMatches, question: &Question) -> Result<Option<(Likeness, String)>, Problem> {
    let halves = question.recipe.halves(data, &question.filter.apply(data).map_err(explain)?);
    Ok(Likeness::from_halves(&halves).map(|likeness| {
        let shared = likeness.names_in_common(&halves, SHOWN);
        let luck = format!(
            "Lists made from odd matches and from even ones have on average {shared:.1} names in common among their first five, so take it as a pool to watch, not a ranking."
        );
        (likeness, luck)
    }))
}

fn map(
    request: &Request,
    data: &PlayerMatches,
    question: &Question,
    grouped: &Grouped,
    page: &Page,
) -> Result<(Atlas, usize), Problem> {
    let Grouped { named, every_stat, least_minutes, .. } = grouped;
    let finish = |players| Ok(atlas(named, page, request.data(), players, roster::roster(data)));
    if question.recipe.by_team {
        return finish(None);
    }
    let (wide, sample) = (question.for_likeness(), &named.roles.sample);
    let learnt = request.library.remember(&wide, || Ok((learn_likeness(data, &wide)?, 100_000)))?;
    let (likeness, luck) = match &*learnt {
        Some((likeness, luck)) => (likeness, luck.clone()),
        None => (
            &Likeness::from_totals(every_stat, &sample.matches[..sample.shaping]),
            LUCK_FROM_TOTALS.to_owned(),
        ),
    };
    let threshold = if *least_minutes > 0 { words::count(*least_minutes, "minute") } else { String::new() };
    finish(Some(Players { likeness, figures: sample.estimates(every_stat), luck, threshold }))
}

fn lead(question: &Question, Grouped { named, members, least_minutes, .. }: &Grouped) -> String {
    let stats = format!("{} {}", words::count(named.roles.stats.len(), "stat"), named.rows.unit);
    let placed = match named.rows.points.len() - named.roles.sample.shaping {
        0 => String::new(),
        placed => format!(" The {} with fewer are drawn only when chosen.", words::thousands(placed)),
    };
    let who = match (question.recipe.fewest_games, *least_minutes) {
        _ if question.recipe.by_team => {
            return format!("Grouped on {stats}. Each group is named after what sets it apart.");
        }
        (1, 0) => "Everyone who played".to_owned(),
        (1, minutes) => format!("Everyone with {} or more", words::count(minutes, "minute")),
        (games, 0) => format!("Players with {} or more", question.games(games)),
        (games, minutes) => {
            format!("Players with {} and {} or more", question.games(games), words::count(minutes, "minute"))
        }
    };
    let most_games = members.iter().map(|member| member.games).max().unwrap_or(0);
    let early = if most_games < GAMES_FOR_ROLES {
        " With so few matches played, the roles are tentative."
    } else {
        ""
    };
    format!("{who}, grouped on {stats} without being told their positions.{placed}{early}")
}

fn members(data: &PlayerMatches, Grouped { named, members, .. }: &Grouped, title: &str) -> Table {
    let are_players = named.rows.are_players;
    let table = (named.members(members.len()))
        .text("id", "Id", |n| members[n].player.map(|player| &data.players[player as usize].id))
        .text("team", "Team", |n| &data.teams[members[n].team as usize])
        .text("position", "Position", |n| members[n].position.map(Position::name))
        .count("games", "Games", |n| members[n].games)
        .text("league", FOR_SCRIPTS, |n| &data.leagues[members[n].league as usize])
        .when(are_players, |table| {
            table.count("minutes", "Minutes", |n| members[n].minutes).text(
                "provisional",
                "Under the threshold",
                |n| n >= named.roles.sample.shaping,
            )
        });
    named.with_figures(table, false).titled("members", title)
}

pub fn page(request: &Request, given: &PlayerSettings) -> Result<Page, Problem> {
    if let Some(typed) = &given.shortlist.like {
        return shortlist::page(request, given, typed);
    }
    shortlist::check_unused(request.address)?;
    let table = of_players::shown(request.data(), request.address)?;
    of_players::check_settings(request.address, table.is_some())?;
    if let Some(table) = table {
        return of_players::page(request, given, table);
    }
    let data = request.library.players().ok_or_else(|| {
        Problem::unanswerable("There are no player stats here. Add a table of players, or a file with a row for each player-match.")
    })?;
    let (address, settings) = (request.address, with_preset(given, request.address, data)?);
    let (question, search) = (Question::new(&settings, address, data)?, request.search(Effort::Interactive)?);
    let spec = (&question, search.seed);
    let grouped = match request.library.remember(&spec, || fit(data, &question, search)) {
        Ok(grouped) => grouped,
        Err(problem) if request.tables_only => return Err(problem),
        // The form stays, so that the reader can loosen the filters.
        Err(problem) => {
            return Ok(Page {
                top: controls::blocks(&settings, address, data, &question, true)?,
                ..Page::new("Player roles", "Nothing to group", problem.message)
            });
        }
    };
    let Grouped { named, last_day, .. } = &*grouped;
    let (noun, unit, leagues) = (named.rows.noun, named.rows.unit, &named.rows.leagues);
    let leagues =
        if leagues.len() > 2 { words::count(leagues.len(), "league") } else { words::list(leagues, "and") };
    let season = if request.data().players.is_some() { "" } else { ", 2017/18" };
    let mut page =
        Page::new(format!("Player roles · {leagues}{season}"), named.headline(), lead(&question, &grouped));
    page.source = match last_day.filter(|_| request.data().players.is_some()) {
        Some(last) => format!("Source: {}; data to {last}.", request.own_files()),
        None => EVENTS_SOURCE.to_owned(),
    };
    page.method = format!(
        "Each stat is averaged {unit} over the chosen appearances and {}. The {noun}s are split into {} groups by k-means; that number is a choice.",
        question.scaling_in_words(),
        named.groups.len()
    );
    page.top = controls::blocks(&settings, address, data, &question, false)?;
    page.blocks = cards(named, address);
    page.blocks.extend(out_of_position(named, address));
    let blanks = named.roles.stats.iter().any(|stat| stat.values.iter().any(|value| value.is_nan()));
    page.blocks.extend(blanks.then(|| {
        Block::Note(format!(
            "Where a {noun} has no value for a stat, such as a rate with no attempts, the mean stands in."
        ))
    }));
    page.blocks.extend(named.constant_note().map(Block::Note));
    page.facts = vec![
        ("spread", Fact::Number(named.roles.grouping.spread)),
        ("min_minutes", Fact::Number(grouped.least_minutes as f64)),
    ];
    if request.tables_only {
        page.downloads = vec![members(data, &grouped, &page.headline)];
        page.downloads.extend(named.rows.are_players.then(|| cards::roles(named)));
        page.downloads.extend(settings.features.then(|| named.features()));
    } else {
        page.atlas =
            Some(request.library.remember(&spec, || map(request, data, &question, &grouped, &page))?);
    }
    Ok(page)
}
