use crate::{
    Address, Atlas, Look, MapAxis, Point, Problem, Season,
    settings::{
        AxisSettings, LitSettings, MOST_LIT, NOBODY, NeighbourSettings, RowSettings, ViewSettings,
        WindowSettings,
    },
};

/// What the reader has chosen on a map, checked against it. None of it changes the fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// In the order in which they were lit.
    pub clubs: Vec<usize>,
    /// Clubs of other maps that the reader has brought along, as places in [`Atlas::others`].
    pub absent: Vec<usize>,
    pub pick: Option<usize>,
    pub trail: bool,
    pub over: Over,
    pub axes: AxisSettings,
    pub window: WindowSettings,
    pub neighbours: NeighbourSettings,
    pub rows: RowSettings,
    /// The dots that the reader has chosen to name, in place of the usual ones.
    pub named: Option<Vec<usize>>,
    pub notes: Vec<(usize, String)>,
}

/// What is laid over a pick's profile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Over {
    #[default]
    Nearest,
    Dot(usize),
    Nobody,
}

/// Whether a season starts between two years, given in either order. A dot with no season always does.
fn within(season: Option<Season>, from: Option<u16>, to: Option<u16>) -> bool {
    let (from, to) = (from.unwrap_or(0), to.unwrap_or(u16::MAX));
    season.is_none_or(|season| (from.min(to)..=from.max(to)).contains(&season.start))
}

impl AxisSettings {
    /// `None` on a map whose axes are not measures.
    pub fn on(&self, atlas: &Atlas) -> Option<[MapAxis; 2]> {
        atlas.measures.map(|[x, y]| [self.x.unwrap_or(x), self.y.unwrap_or(y)])
    }
}

impl WindowSettings {
    /// Whether a dot is among those in colour.
    pub fn lists(&self, atlas: &Atlas, point: &Point) -> bool {
        !point.is_out_of_sight()
            && self.shows(atlas.season(point))
            && self.role.is_none_or(|role| role == usize::from(point.group) + 1)
    }

    pub fn shows(&self, season: Option<Season>) -> bool {
        within(season, self.from, self.to)
    }

    pub fn filters_seasons(&self) -> bool {
        self.from.or(self.to).is_some()
    }
}

impl NeighbourSettings {
    pub fn allows(&self, pool: &crate::Pool) -> bool {
        self.near.as_ref().is_none_or(|league| league.eq_ignore_ascii_case(&pool.league))
            && within(pool.season, self.near_from, self.near_to)
    }
}

impl View {
    pub fn read(atlas: &Atlas, address: &Address) -> Result<Self, Problem> {
        let ViewSettings { window, neighbours, rows, lit, pick, trail, over } = address.read()?;
        let locate = |id: &Option<String>, position: &dyn Fn(&str) -> Option<usize>| {
            let absent = |id| Problem::missing(format!("“{id}” is not on this map."));
            id.as_ref().map(|id| position(id).ok_or_else(|| absent(id))).transpose()
        };
        locate(&neighbours.near, &|code| {
            atlas.pools.iter().position(|pool| pool.league.eq_ignore_ascii_case(code))
        })?;
        if let Some(role) = window.role.filter(|&role| role > atlas.groups.len() || !atlas.has_roles()) {
            return Err(Problem::missing(format!("There is no role {role} on this map."))
                .about(WindowSettings::role().0));
        }
        let dot = |id: &str| atlas.points.iter().position(|point| point.id == id);
        let (mut clubs, mut absent) = (Vec::new(), Vec::new());
        for id in lit.checked()? {
            if let Some(other) =
                atlas.others.iter().position(|other| other.id == *id && !other.league.is_empty())
            {
                absent.push(other);
                continue;
            }
            let club = locate(&Some(id.clone()), &|id| atlas.clubs.iter().position(|club| club.id == id))?;
            clubs.extend(club.filter(|club| !clubs.contains(club)));
        }
        let look = Look::of(address, Some("map"))?;
        let dot_called =
            |typed: &str| atlas.dot_called(typed, &|n| window.shows(atlas.season(&atlas.points[n])));
        Ok(Self {
            named: look.named.map(|names| names.iter().filter_map(|typed| dot_called(typed)).collect()),
            notes: look
                .notes
                .into_iter()
                .filter_map(|(typed, text)| Some((dot_called(&typed)?, text)))
                .collect(),
            clubs,
            absent,
            pick: locate(&pick, &dot)?,
            trail,
            over: match over.as_deref() {
                Some(NOBODY) => Over::Nobody,
                _ => locate(&over, &dot)?.map_or(Over::Nearest, Over::Dot),
            },
            axes: address.read()?,
            window,
            neighbours,
            rows,
        })
    }

    /// The dot that is laid over the pick's profile, given the pick's nearest.
    pub fn laid_over(&self, nearest: Option<usize>) -> Option<usize> {
        match self.over {
            Over::Nobody => None,
            Over::Dot(dot) if Some(dot) != self.pick => Some(dot),
            _ => nearest,
        }
        .filter(|_| self.pick.is_some())
    }

    /// A club's dots in the seasons that are shown, oldest first.
    pub fn seasons_of(&self, atlas: &Atlas, club: usize) -> Vec<usize> {
        let mut points = atlas.points_of(club);
        points.retain(|&n| self.window.shows(atlas.season(&atlas.points[n])));
        points
    }

    /// The dots of the lit clubs, or with none lit every dot, in the seasons that are shown.
    pub fn listed(&self, atlas: &Atlas) -> Vec<usize> {
        match self.clubs.is_empty() {
            true => (0..atlas.points.len()).filter(|&n| self.window.lists(atlas, &atlas.points[n])).collect(),
            false => self.clubs.iter().flat_map(|&club| self.seasons_of(atlas, club)).collect(),
        }
    }

    /// `address` for a link to another page, which knows clubs by the ids of their club pages. With no
    /// club lit, the pick's goes along.
    pub fn onward(&self, atlas: &Atlas, address: &Address) -> Address {
        let picked =
            self.pick.and_then(|pick| atlas.club(&atlas.points[pick])).filter(|_| self.clubs.is_empty());
        let absent = self.absent.iter().map(|&other| &atlas.others[other]);
        let clubs = absent.chain(self.clubs.iter().map(|&club| &atlas.clubs[club])).chain(picked);
        let club = LitSettings::club();
        clubs.fold(address.without(club), |address, entry| address.with_another(club, &entry.page, MOST_LIT))
    }
}
