use crate::{
    Address, Atlas, MapAxis, Problem, Season,
    settings::{AxisSettings, NeighbourSettings, RowSettings, ViewSettings, WindowSettings},
};

/// What the reader has chosen on a map, checked against it. None of it changes the fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub club: Option<usize>,
    pub pick: Option<usize>,
    pub trail: bool,
    pub axes: AxisSettings,
    pub window: WindowSettings,
    pub neighbours: NeighbourSettings,
    pub rows: RowSettings,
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
        let ViewSettings { window, neighbours, rows, club, pick, trail } = address.read()?;
        let locate = |id: &Option<String>, position: &dyn Fn(&str) -> Option<usize>| {
            let absent = |id| Problem::missing(format!("“{id}” is not on this map."));
            id.as_ref().map(|id| position(id).ok_or_else(|| absent(id))).transpose()
        };
        locate(&neighbours.near, &|code| {
            atlas.pools.iter().position(|pool| pool.league.eq_ignore_ascii_case(code))
        })?;
        Ok(Self {
            club: locate(&club, &|id| atlas.clubs.iter().position(|club| club.id == id))?,
            pick: locate(&pick, &|id| atlas.points.iter().position(|point| point.id == id))?,
            trail,
            axes: address.read()?,
            window,
            neighbours,
            rows,
        })
    }

    /// What the map shows with this selection, for a tab, a shared link and an export.
    pub fn title(&self, atlas: &Atlas) -> String {
        match (self.pick.map(|pick| &atlas.points[pick]), self.club) {
            (Some(point), _) => {
                let group = match atlas.against_name(point)[..] {
                    [] => format!(" (“{}”)", atlas.group(point).name),
                    _ => String::new(),
                };
                format!("{}{group} and the {}s most like it", atlas.name(point), atlas.noun)
            }
            (None, Some(club)) => {
                let (name, points) = (&atlas.clubs[club].name, atlas.points_of(club));
                let members = |group: usize| {
                    points.iter().filter(|&&n| usize::from(atlas.points[n].group) == group).count()
                };
                match (0..atlas.groups.len())
                    .rev()
                    .max_by_key(|&group| members(group))
                    .filter(|_| !points.is_empty())
                {
                    Some(usual) => format!(
                        "{name}: “{}” for {} of {} on this map",
                        atlas.groups[usual].name,
                        members(usual),
                        crate::words::count(points.len(), &atlas.noun)
                    ),
                    None => format!("{name}: not on this map"),
                }
            }
            (None, None) => match self.axes.on(atlas).filter(|&axes| Some(axes) != atlas.measures) {
                Some([x, y]) => format!("{} against {}", y.title(), x.title().to_ascii_lowercase()),
                None => atlas.title.clone(),
            },
        }
    }
}
