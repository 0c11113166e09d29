//! The words above a map, true of what is chosen on it: for the page, its tab, a shared link and an export.

use crate::{Atlas, Point, Season, View, words};

impl View {
    fn seasons_shown(&self, atlas: &Atlas) -> Vec<Season> {
        atlas.seasons().into_iter().filter(|&season| self.window.shows(Some(season))).collect()
    }

    /// " in 2015/16" or " from 2010/11 to 2015/16", where only some seasons are shown.
    fn period(&self, atlas: &Atlas) -> String {
        match &self.seasons_shown(atlas)[..] {
            all if all.len() == atlas.seasons().len() => String::new(),
            [] => " in the chosen years".to_owned(),
            [only] => format!(" in {only}"),
            [first, .., last] => format!(" from {first} to {last}"),
        }
    }

    /// "Premier League, 2010/11 to 2015/16". A pick's neighbours can be from any season.
    pub fn kicker(&self, atlas: &Atlas) -> String {
        match words::span(if self.pick.is_some() { atlas.seasons() } else { self.seasons_shown(atlas) }) {
            span if span.is_empty() => atlas.scope.clone(),
            span => format!("{}, {span}", atlas.scope),
        }
    }

    /// `nearest` is how many neighbours the pick has.
    pub fn title(&self, atlas: &Atlas, nearest: usize) -> String {
        let period = self.period(atlas);
        match (self.pick, &self.clubs[..]) {
            (Some(pick), _) => self.title_of_pick(atlas, &atlas.points[pick], nearest),
            (None, &[club]) => self.title_of_club(atlas, club, &period),
            (None, [_, ..]) => {
                let names: Vec<&str> = self.clubs.iter().map(|&club| &*atlas.clubs[club].name).collect();
                format!("How {} compare{period}", words::list(&names, "and"))
            }
            (None, []) => match self.axes.on(atlas).filter(|&axes| Some(axes) != atlas.measures) {
                Some([x, y]) => format!("{} against {}{period}", y.title(), x.title().to_ascii_lowercase()),
                None if let Some(role) = self.window.role => {
                    format!(
                        "{}: {}",
                        atlas.groups[role - 1].name,
                        words::count(self.listed(atlas).len(), &atlas.noun)
                    )
                }
                None if !self.window.zoom.is_whole() => format!("A close-up of the map{period}"),
                None if period.is_empty() => atlas.title.clone(),
                None => self.title_of_period(atlas, &period),
            },
        }
    }

    fn title_of_pick(&self, atlas: &Atlas, point: &Point, nearest: usize) -> String {
        let (filter, name, noun) = (&self.neighbours, atlas.name(point), &atlas.noun);
        let is_asked_for = |code: &str| filter.near.iter().any(|near| near.eq_ignore_ascii_case(code));
        let league = atlas.pools.iter().find(|pool| is_asked_for(&pool.league));
        let league = league.map_or(String::new(), |pool| format!("{} ", pool.league_name));
        let clubs = if filter.other_clubs { " at other clubs" } else { "" };
        let allowed = atlas.pools.iter().filter(|pool| filter.allows(pool)).filter_map(|pool| pool.season);
        let allowed: Vec<Season> = allowed.collect();
        let years = match words::span(allowed.iter().copied()) {
            span if span.is_empty() || filter.near_from.or(filter.near_to).is_none() => String::new(),
            span if allowed.iter().all(|season| *season == allowed[0]) => format!(" in {span}"),
            span => format!(" from {span}"),
        };
        let name = if filter.strength.ignore_strength && atlas.strength.is_some() {
            name + ", strength aside"
        } else {
            name
        };
        match nearest {
            0 => format!("No {noun} like {} passes the filters", atlas.name(point)),
            1 => format!("The {league}{noun}{clubs}{years} most like {name}"),
            some => format!("The {} {league}{noun}s{clubs}{years} most like {name}", words::spelt(some)),
        }
    }

    fn title_of_club(&self, atlas: &Atlas, club: usize, period: &str) -> String {
        let (name, points) = (&atlas.clubs[club].name, self.seasons_of(atlas, club));
        let members =
            |group: usize| points.iter().filter(|&&n| usize::from(atlas.points[n].group) == group).count();
        let usual = (0..atlas.groups.len()).rev().max_by_key(|&group| members(group)).unwrap_or(0);
        let (group, all) = (&atlas.groups[usual].name, words::count(points.len(), &atlas.noun));
        let first_season = points.first().and_then(|&n| atlas.season(&atlas.points[n]));
        match (points.len(), first_season) {
            (0, _) => format!("{name} have no {} on this map{period}", atlas.noun),
            _ if atlas.groups.len() == 1 => format!("{name}: {all} on this map{period}"),
            (_, None) => format!("{name} have {} of their {all} in the “{group}” group", members(usual)),
            (1, Some(season)) => format!("{name} were in the “{group}” group in {season}"),
            (count, _) if count == members(usual) => {
                format!("{name} were in the “{group}” group in all {all}{period}")
            }
            _ => format!("{name} were in the “{group}” group in {} of {all}{period}", members(usual)),
        }
    }

    /// Names the furthest right, which on the style map is the most dominant.
    fn title_of_period(&self, atlas: &Atlas, period: &str) -> String {
        let shown: Vec<&Point> = self.listed(atlas).into_iter().map(|n| &atlas.points[n]).collect();
        let furthest =
            shown.iter().max_by(|a, b| a.at.0.total_cmp(&b.at.0)).filter(|point| !point.provisional);
        let end = atlas.x.ends.as_ref().map(|(_, high)| high.to_ascii_lowercase());
        match furthest.zip(end) {
            Some((point, end)) if self.seasons_shown(atlas).len() == 1 => {
                format!("{} were the most {end} side{period}", atlas.short_name(point))
            }
            Some((point, end)) => format!("{} was the most {end} season{period}", atlas.name(point)),
            None => format!("How the sides compared{period}"),
        }
    }
}
