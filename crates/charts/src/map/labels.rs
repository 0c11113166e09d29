//! Which of a map's dots are named, and how. The most wanted go first, and take the room.

use model::{Label, Placement, Style, View, Weight, order_by};

use super::{FEW_DOTS, Window, highlights::Lit};
use crate::notes;

/// Up to this many dots, at least a third are named.
const SOME_DOTS: usize = 130;
/// With more, this many of the outermost are tried.
const LANDMARKS: usize = 8;
/// Or on a map of players, about this many of the best known.
const WELL_KNOWN: usize = 16;
const WELL_KNOWN_ON_A_PHONE: usize = 8;

impl Window<'_> {
    pub(super) fn labels(&self, view: &View, neighbours: &[usize], clubs: &[Lit]) -> Vec<Label> {
        let (atlas, pick) = (self.atlas, view.pick);
        let note = |(n, text): &(usize, String)| Label {
            point: Some(*n as u32),
            ..notes::note(self.plane.places[*n], &atlas.name(&atlas.points[*n]), text)
        };
        let mut labels: Vec<Label> = view.notes.iter().map(note).collect();
        labels.extend(pick.map(|n| self.label(n, atlas.name(&atlas.points[n]), Weight::Strong)));
        // The panel's list goes by these numbers.
        labels.extend((1..).zip(neighbours).map(|(rank, &n): (usize, _)| Label {
            short: rank.to_string(),
            ..self.label(n, format!("{rank}. {}", self.brief_name(n)), Weight::Normal)
        }));
        let lit = clubs.iter().filter(|_| view.named.is_none());
        labels.extend(lit.flat_map(|club| self.club_labels(club, pick.is_some())));
        let (in_sight, has_selection): (Vec<usize>, _) =
            (self.in_sight().collect(), labels.len() > view.notes.len());
        match in_sight.len() {
            _ if let Some(named) = &view.named => {
                labels.extend(named.iter().map(|&n| self.label(n, self.brief_name(n), Weight::Normal)))
            }
            ..=FEW_DOTS => labels.extend(self.every_name(&in_sight, has_selection)),
            _ if has_selection => {}
            _ if atlas.players.is_some() => labels.extend(self.well_known_labels()),
            _ => labels.extend(self.outermost(&in_sight)),
        }
        let mut named = Vec::new();
        labels.retain(|label| {
            let is_wanted =
                label.point.is_some_and(|n| self.holds(n as usize)) && !named.contains(&label.point);
            named.push(label.point);
            is_wanted
        });
        labels
    }

    /// The best-known players in sight, with the best known of each role among them.
    pub(super) fn well_known(&self) -> Vec<usize> {
        let (points, dots) = (&self.atlas.points, Vec::from_iter(self.in_sight()));
        let prominence = |n: usize| points[dots[n]].player.as_ref().map_or(0.0, |player| player.prominence);
        let mut named = vec![0; self.atlas.groups.len()];
        let most_of_a_role =
            if self.settings.role.is_some() { WELL_KNOWN } else { WELL_KNOWN.div_ceil(named.len()).max(3) };
        let best_known_first = order_by(dots.len(), &|a, b| prominence(b).total_cmp(&prominence(a)));
        let mut all = 0;
        let is_named = |&n: &usize| {
            let of_its_role = &mut named[usize::from(points[n].group)];
            let is_named = *of_its_role == 0 || (*of_its_role < most_of_a_role && all < WELL_KNOWN);
            (*of_its_role, all) = (*of_its_role + usize::from(is_named), all + usize::from(is_named));
            is_named
        };
        best_known_first.into_iter().map(|n| dots[n]).filter(is_named).collect()
    }

    fn well_known_labels(&self) -> Vec<Label> {
        let label = |(turn, n): (usize, usize)| Label {
            needs_width: turn >= WELL_KNOWN_ON_A_PHONE,
            ..self.label(n, self.brief_name(n), Weight::Faint).placed(Placement::Nearby)
        };
        self.well_known().into_iter().enumerate().map(label).collect()
    }

    /// How many dots must be named with nothing chosen.
    pub(super) fn least_named(&self) -> usize {
        Some(self.in_sight().take(SOME_DOTS + 1).count())
            .filter(|&dots| dots <= SOME_DOTS)
            .map_or(0, |dots| dots.div_ceil(3))
    }

    /// "Leeds" for Leeds United, since no other club's name has that.
    fn everyday_name(&self, n: usize) -> &str {
        const ENDINGS: [&str; 9] = [
            " & Hove Albion",
            " Albion",
            " Athletic",
            " City",
            " Hotspur",
            " Rovers",
            " Town",
            " United",
            " Wanderers",
        ];
        let name = self.atlas.short_name(&self.atlas.points[n]);
        let is_its_own = |start: &&str| {
            self.atlas.entries().all(|other| other.name == name || !other.name.contains(start))
        };
        let start = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending));
        start.filter(|_| self.atlas.measures.is_some()).filter(is_its_own).unwrap_or(name)
    }

    fn label(&self, n: usize, text: String, weight: Weight) -> Label {
        Label { point: Some(n as u32), ..Label::new(self.plane.places[n], text, Style::INK, weight) }
    }

    /// "Hearts 25/26", or "Hearts" where the dot is of the only season that is shown.
    fn brief_name(&self, n: usize) -> String {
        let (atlas, point) = (self.atlas, &self.atlas.points[n]);
        let is_shown = |season: &Option<model::Season>| season.is_some() && self.settings.shows(*season);
        let mut shown = atlas.pools.iter().map(|pool| pool.season).filter(is_shown);
        match atlas.season(point) {
            Some(season) if shown.any(|other| other != Some(season)) => {
                format!("{} {}", self.everyday_name(n), season.short())
            }
            _ => self.everyday_name(n).to_owned(),
        }
    }

    /// The club's name goes on its latest season in sight, and the other seasons follow from the first.
    fn club_labels(&self, club: &Lit, has_pick: bool) -> Vec<Label> {
        let atlas = self.atlas;
        let mut points: Vec<usize> = club.points.iter().copied().filter(|&n| self.holds(n)).collect();
        let has_seasons = points.first().is_some_and(|&n| atlas.points[n].name.is_empty());
        let latest = has_seasons.then(|| points.pop()).flatten();
        let latest = latest.map(|n| {
            self.label(n, self.brief_name(n), if has_pick { Weight::Normal } else { Weight::Strong })
        });
        let is_few = self.in_sight().nth(FEW_DOTS).is_none();
        let other = |n: usize| {
            let point = &atlas.points[n];
            let season = atlas.season(point).filter(|_| has_seasons);
            let label = self.label(
                n,
                season.map_or_else(|| point.name.clone(), |season| season.short()),
                Weight::Faint,
            );
            if is_few { label } else { Label { needs_width: has_pick, ..label.placed(Placement::Nearby) } }
        };
        let labels = latest.into_iter().chain(points.into_iter().map(other));
        labels.map(|label| Label { style: club.style, ..label }).collect()
    }

    /// How far each dot is from the middle of them all, in shares of the window.
    fn remoteness(&self, dots: &[usize]) -> Vec<f32> {
        let shares =
            || dots.iter().map(|&n| self.plane.places[n]).map(|(x, y)| (self.x.share(x), self.y.share(y)));
        let (x, y) = shares().fold((0.0, 0.0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
        shares().map(|at| (at.0 - x / dots.len() as f32).hypot(at.1 - y / dots.len() as f32)).collect()
    }

    /// From the middle out, because the crowded dots have the fewest choices.
    fn every_name(&self, dots: &[usize], has_selection: bool) -> Vec<Label> {
        let (remoteness, style) =
            (self.remoteness(dots), if has_selection { Style::MUTED } else { Style::INK });
        let label =
            |n: usize| Label { style, ..self.label(dots[n], self.brief_name(dots[n]), Weight::Faint) };
        order_by(dots.len(), &|a, b| remoteness[a].total_cmp(&remoteness[b])).into_iter().map(label).collect()
    }

    fn outermost(&self, dots: &[usize]) -> Vec<Label> {
        let label = |n: usize, placement: Placement| Label {
            style: Style::MUTED,
            ..self.label(n, self.brief_name(n), Weight::Faint).placed(placement)
        };
        let remoteness = self.remoteness(dots);
        let outermost_first = order_by(dots.len(), &|a, b| remoteness[b].total_cmp(&remoteness[a]));
        let outermost_first = outermost_first.into_iter().map(|n| dots[n]);
        if dots.len() <= SOME_DOTS {
            let placement = |place: usize| {
                if 8 * place < dots.len() { Placement::Nearby } else { Placement::InTheClear }
            };
            return outermost_first.enumerate().map(|(place, n)| label(n, placement(place))).collect();
        }
        let edges =
            self.plane.edges(self.atlas, self.settings).into_iter().map(|n| label(n, Placement::InTheClear));
        // One season stands for its club, or a dominant club would take them all.
        let mut clubs = Vec::new();
        let is_wanted = |&n: &usize| {
            let point = &self.atlas.points[n];
            let is_new = point.club.is_none() || !clubs.contains(&point.club);
            clubs.push(point.club);
            is_new && !point.provisional
        };
        let full = outermost_first.filter(is_wanted).take(LANDMARKS);
        edges.chain(full.map(|n| Label { needs_width: true, ..label(n, Placement::InTheClear) })).collect()
    }
}
