//! The player roles page.

use analysis::{
    engine::{Effort, Search},
    roles::{
        Roles,
        filter::Filter,
        players::{Member, Recipe},
    },
};
use model::{
    Block, Day, Fact, Page, PlayerMatches, Point, Position, Problem,
    settings::{PlayerSettings, Scaling},
    words,
};

use super::{
    EVENTS_SOURCE, controls,
    named::{Named, squad},
    out_of_position::out_of_position,
    question,
    table::of_players,
};
use crate::{Request, fit_errors::explain};

struct Grouped {
    named: Named,
    members: Vec<Member>,
    /// The day of the latest appearance that counts.
    last_day: Option<Day>,
}

fn fit(
    data: &PlayerMatches,
    filter: &Filter,
    recipe: &Recipe,
    k: usize,
    search: Search,
) -> Result<(Grouped, usize), Problem> {
    let chosen = filter.apply(data).map_err(explain)?;
    let (members, stats) = recipe.aggregate(data, &chosen);
    if members.len() < k {
        let who = words::count(members.len(), if recipe.by_team { "team" } else { "player" });
        return Err(Problem::unanswerable(format!(
            "These filters leave {who}, too few for {k} groups. Ask for fewer games or fewer groups."
        )));
    }
    let roles = Roles::fit(stats, Scaling::Unit, k, search).map_err(explain)?;
    let present = |of: fn(&Member) -> u32| {
        members.iter().map(of).collect::<std::collections::BTreeSet<u32>>().into_iter().collect::<Vec<_>>()
    };
    let (teams, leagues) = (
        if recipe.by_team { Vec::new() } else { present(|member| member.team) },
        present(|member| member.league),
    );
    let point = |member: &Member| {
        let team = &data.teams[member.team as usize];
        let player = member.player.map(|player| &data.players[player as usize]);
        Point {
            id: ingest::slug(&player.map_or(team.clone(), |(id, name)| format!("{name} {id}"))),
            name: player.map_or(team, |(_, name)| name).clone(),
            club: teams.binary_search(&member.team).ok().map(|place| place as u32),
            pool: leagues.partition_point(|&league| league < member.league) as u32,
            matches: Some(member.games as u32),
            note: [member.position.map(Position::name), player.map(|_| team.as_str())]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", "),
            ..Point::default()
        }
    };
    let club = |&team: &u32| squad(&data.teams[team as usize]);
    let leagues = leagues.iter().map(|&league| data.leagues[league as usize].clone()).collect();
    let (named, bytes) =
        Named::new(roles, members.iter().map(point).collect(), teams.iter().map(club).collect(), leagues);
    let last_day = chosen.iter().map(|&n| data.appearances[n].day).max();
    Ok((Grouped { named, members, last_day }, bytes))
}

pub fn page(request: &Request, given: &PlayerSettings) -> Result<Page, Problem> {
    let table = of_players::shown(request.data(), request.address)?;
    of_players::check_settings(request.address, table.is_some())?;
    if let Some(table) = table {
        return of_players::page(request, given, table);
    }
    let data = request.library.players().ok_or_else(|| {
        Problem::unanswerable("There are no player stats here. Add a table of players, or a file with a row for each player-match.")
    })?;
    let (address, settings) = (request.address, question::with_preset(given, request.address, data)?);
    let (filter, recipe) =
        (question::filter(&settings, address, data)?, question::recipe(&settings, address, data)?);
    let (k, search) = (settings.groups, request.search(Effort::Interactive)?);
    let spec = (&filter, &recipe, k, search.seed);
    let fitted = match request.library.remember(&spec, || fit(data, &filter, &recipe, k, search)) {
        Ok(fitted) => fitted,
        Err(problem) if request.tables_only => return Err(problem),
        // The form stays, so that the reader can loosen the filters.
        Err(problem) => {
            return Ok(Page {
                top: controls::blocks(&settings, address, data, &recipe, true),
                ..Page::new("Player roles", "Nothing to group", problem.message)
            });
        }
    };
    let Grouped { named, members, last_day } = &*fitted;

    let (noun, unit) = match (recipe.by_team, recipe.per_90) {
        (true, _) if filter.splits_teams() => ("team", "per game by the chosen players only"),
        (true, _) => ("team", "per game"),
        (false, true) => ("player", "per 90 minutes"),
        (false, false) => ("player", "per game"),
    };
    let lead = format!(
        "Grouped on {} {unit}, without being told anyone’s position. Each group is named after what sets it apart.",
        words::count(named.roles.stats.len(), "stat")
    );
    let leagues = if named.leagues.len() > 2 {
        words::count(named.leagues.len(), "league")
    } else {
        words::list(&named.leagues, "and")
    };
    let season = if request.data().players.is_some() { "" } else { ", 2017/18" };
    let mut page = Page::new(format!("Player roles · {leagues}{season}"), named.headline(noun), lead);
    page.source = match last_day.filter(|_| request.data().players.is_some()) {
        Some(last) => format!("Source: {}; data to {last}.", request.own_files()),
        None => EVENTS_SOURCE.to_owned(),
    };
    page.method = format!(
        "Each stat is averaged {unit} over the chosen appearances and scaled from 0 to 1. The {noun}s are split into {k} groups by k-means; that number is a choice."
    );
    page.top = controls::blocks(&settings, address, data, &recipe, false);
    page.blocks = named.cards(address, noun);
    let positions: Vec<_> = members.iter().map(|member| member.position).collect();
    page.blocks.extend(out_of_position(named, &positions, request.address));
    let blanks = named.roles.stats.iter().any(|stat| stat.values.iter().any(|value| value.is_nan()));
    page.blocks.extend(blanks.then(|| {
        Block::Note(format!(
            "Where a {noun} has no value for a stat, such as a rate with no attempts, the mean stands in."
        ))
    }));
    page.blocks.extend(named.constant_note().map(Block::Note));

    let table = (named.members())
        .text("id", "Id", |n| members[n].player.map(|player| &data.players[player as usize].0))
        .text("team", "Team", |n| &data.teams[members[n].team as usize])
        .text("position", "Position", |n| members[n].position.map(Position::name))
        .count("games", "Games", |n| members[n].games);
    page.downloads = vec![table.titled("members", &page.headline)];
    page.facts = vec![("spread", Fact::Number(named.roles.grouping.spread))];
    if request.tables_only {
        page.downloads.extend(settings.features.then(|| named.features()));
    } else {
        page.atlas =
            Some(request.library.remember(&spec, || Ok(named.atlas(&page, request.data(), noun, unit)))?);
    }
    Ok(page)
}
