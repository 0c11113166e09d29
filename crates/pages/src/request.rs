use analysis::engine::{Effort, Progress, Search};
use ingest::Dataset;
use model::{
    Address, Block, Choice, Field, Link, Problem, Route, Season, Style, TeamSeason,
    settings::{
        ALL_LEAGUES, ClubSettings, CommonSettings, LeagueSettings, LitSettings, MOST_LIT, ViewSettings,
    },
    words,
};

use crate::{Library, lookup, scope::Scope};

pub struct Request<'a> {
    pub library: &'a Library,
    pub address: &'a Address,
    pub progress: &'a Progress,
    /// Only the downloads and facts are wanted, so the map need not be laid out.
    pub tables_only: bool,
}

impl Request<'_> {
    pub(crate) fn data(&self) -> &Dataset {
        &self.library.data
    }

    pub(crate) fn search(&self, effort: Effort) -> Result<Search<'_>, Problem> {
        Ok(Search { seed: self.address.read::<CommonSettings>()?.seed, effort, progress: self.progress })
    }

    /// The league that is asked for; or else the user's own or the first.
    /// `useful` says which rows the page can do anything with.
    pub(crate) fn scope(
        &self,
        asked: &LeagueSettings,
        useful: fn(&TeamSeason) -> bool,
    ) -> Result<Scope, Problem> {
        let data = self.data();
        if let Some(typed) = &asked.league {
            return lookup::league(data, typed, self.address);
        }
        let rows = || data.team_seasons.iter().filter(|row| useful(row));
        let own = rows().find(|row| data.own.contains(&(row.league, row.season)));
        let league = own.map(|row| row.league).or(data.own.first().map(|own| own.0));
        let league = league.or_else(|| rows().next().map(|row| row.league));
        league.map(Scope::One).ok_or_else(|| {
            Problem::unanswerable("There are no match results here. Add football-data.co.uk's match files.")
        })
    }

    pub(crate) fn league_field(
        &self,
        scope: Scope,
        useful: fn(&TeamSeason) -> bool,
        with_all: bool,
    ) -> Field {
        let data = self.data();
        let offered = |&(n, _): &(usize, _)| scope == Scope::One(n) || data.rows_of(n).iter().any(useful);
        let leagues = data.leagues.iter().enumerate().filter(offered);
        let leagues =
            leagues.map(|(_, league)| Choice::new(&league.code, &league.name).under(&league.country));
        let all = with_all.then(|| Choice::new(ALL_LEAGUES, Scope::All.name(data)));
        Field::menu(LeagueSettings::league(), scope.code(data), all.into_iter().chain(leagues))
    }

    /// Another page about the same league.
    pub(crate) fn in_scope(&self, route: Route, scope: Scope) -> Address {
        self.address.to(route).with(LeagueSettings::league(), scope.code(self.data()))
    }

    /// A link to the same data in another study, which the reader of a shared one cannot open.
    pub(crate) fn to_another_study(&self, text: impl Into<String>, address: Address) -> Option<Link> {
        (!self.data().is_part).then(|| Link::new(text, address))
    }

    pub(crate) fn club_page(&self, club: usize) -> Address {
        self.address.to(Route::Club).with(ClubSettings::club(), &self.data().clubs[club].id)
    }

    /// A style in its own colour for each of some clubs.
    pub(crate) fn club_styles(&self, clubs: &[usize]) -> Vec<Style> {
        charts::kit::styles(
            &clubs.iter().map(|&club| &self.data().clubs[club].colours[..]).collect::<Vec<_>>(),
        )
    }

    /// The settings that a page about some clubs hands on: those clubs, and the league only if one of them has played in it.
    pub(crate) fn onward_with(&self, clubs: &[usize]) -> Address {
        let (data, league, club) = (self.data(), LeagueSettings::league(), LitSettings::club());
        let scope =
            self.address.text(league).and_then(|typed| lookup::league(data, typed, self.address).ok());
        let applies = scope.is_some_and(|scope| scope.rows(data).iter().any(|row| clubs.contains(&row.club)));
        let address = if applies { self.address.clone() } else { self.address.without(league) };
        clubs.iter().fold(address.without(club), |address, &n| {
            address.with_another(club, &data.clubs[n].id, MOST_LIT)
        })
    }

    pub(crate) fn season_name(&self, row: &TeamSeason) -> String {
        format!("{} {}", self.data().clubs[row.club].name, row.season)
    }

    /// A team-season, selected on its league's map.
    pub(crate) fn on_map(&self, row: &TeamSeason) -> Address {
        let id = lookup::season_id(&self.data().clubs[row.club].id, row.season);
        self.in_scope(Route::Map, Scope::One(row.league)).with(ViewSettings::pick(), id)
    }

    fn own_seasons(&self, rows: &[TeamSeason]) -> (usize, usize) {
        let seasons = || rows.chunk_by(|a, b| (a.league, a.season) == (b.league, b.season));
        (
            seasons().filter(|clubs| self.data().own.contains(&(clubs[0].league, clubs[0].season))).count(),
            seasons().count(),
        )
    }

    /// What to call the files that are not built in.
    pub(crate) fn own_files(&self) -> &'static str {
        if self.data().is_part { "uploaded files" } else { "your files" }
    }

    /// Where some rows are from, and how recent they are.
    pub(crate) fn source(&self, rows: &[TeamSeason]) -> String {
        let latest: Option<Season> = rows.iter().map(|row| row.season).max();
        let origin = match self.own_seasons(rows) {
            (0, _) => "football-data.co.uk".to_owned(),
            (own, all) if own == all => self.own_files().to_owned(),
            _ => format!("football-data.co.uk and {}", self.own_files()),
        };
        // A day can be given only if all of the latest seasons come from files.
        let mut latest_seasons: Vec<_> = rows
            .iter()
            .filter(|row| Some(row.season) == latest)
            .map(|row| (row.league, row.season))
            .collect();
        latest_seasons.dedup();
        let last_match = |season: &(usize, Season)| {
            let last = self.data().matches_of(season.0, season.1).last();
            last.filter(|_| self.data().own.contains(season)).map(|game| game.day)
        };
        let days: Option<Vec<_>> = latest_seasons.iter().map(last_match).collect();
        let day = days.and_then(|days| days.into_iter().max());
        let until = day.map(|day| day.to_string()).or(latest.map(|season| season.to_string()));
        format!("Source: {origin}; data to {}.", until.unwrap_or_default())
    }

    /// Tells a user who has brought files how much of a page is theirs.
    pub(crate) fn own_data_notice(&self, rows: &[TeamSeason]) -> Vec<Block> {
        let text = match self.own_seasons(rows) {
            _ if self.data().report.is_empty() => return Vec::new(),
            (0, _)
                if !self.data().has(&ingest::formats::MATCHES)
                    && self.data().has(&ingest::formats::MANAGERS) =>
            {
                return Vec::new();
            }
            (0, _) => {
                "None of your match files is about this league: the results are the built-in ones.".to_owned()
            }
            (own, all) if own == all => "All of this comes from your files.".to_owned(),
            (own, _) => {
                let mut own_rows =
                    rows.iter().filter(|row| self.data().own.contains(&(row.league, row.season)));
                let given = match own_rows.next().filter(|_| own == 1) {
                    Some(row) => format!(
                        "{} of {}",
                        words::count(self.data().matches_of(row.league, row.season).len(), "match"),
                        row.season
                    ),
                    None => words::count(own, "season"),
                };
                format!("Your files give {given} here; the other seasons are built in.")
            }
        };
        self.notice_with_report(text)
    }

    pub(crate) fn notice_with_report(&self, text: String) -> Vec<Block> {
        let report = Link::new("Import report", self.address.to(Route::Report));
        vec![Block::Notice(text, Some(report).filter(|_| !self.data().is_part))]
    }
}
