//! Football names for groups of players. A group is set beside the others of its [`Kind`], and takes the first
//! name whose needs it meets. With none, it is described by a stat.

mod kinds;
mod rules;

use analysis::{
    engine::stats::{mean, ranked, root_mean_square},
    roles::{Roles, skills::Skills},
};
use kinds::{Kind, kinds, shares};
use model::{Position, words};
use rules::{Need, RULES, Rule};

use super::roles::{Naming, by_hallmark};

/// A group this many standard deviations from its peers does more, or less, of something.
const NOTABLE: f64 = 0.25;
const MOST_CLAIMS: usize = 3;

/// A group beside its peers.
struct Standing {
    kind: Kind,
    /// The groups that its peers are in, its own among them: those of its kind, or all if it is the only one.
    peer_groups: Vec<usize>,
    is_alone: bool,
    peer_averages: Vec<f64>,
    /// For each stat, in its peers' standard deviations.
    gaps: Vec<f64>,
}

impl Standing {
    fn of(roles: &Roles, kinds: &[Kind], group: usize) -> Self {
        let (kind, all) = (kinds[group], 0..kinds.len());
        let is_alone = kinds.iter().filter(|&&other| other == kind).count() == 1;
        let everyone = is_alone || kind == Kind::Mixed;
        let peer_groups: Vec<usize> = all.filter(|&other| everyone || kinds[other] == kind).collect();
        let peers: Vec<usize> = peer_groups.iter().flat_map(|&other| roles.grouping.members(other)).collect();
        let against_peers = |stat: usize| {
            let values =
                || peers.iter().map(|&row| roles.stats[stat].values[row]).filter(|value| !value.is_nan());
            let average = mean(values());
            let gap = (roles.averages[(group, stat)] - average)
                / root_mean_square(values().map(|value| value - average));
            (average, if gap.is_finite() { gap } else { 0.0 })
        };
        let (peer_averages, gaps) = (0..roles.stats.len()).map(against_peers).unzip();
        Self { kind, peer_groups, is_alone, peer_averages, gaps }
    }

    fn naming(&self, name: String, gloss: &str, claims: Vec<(usize, bool)>) -> Naming {
        let peer = (!self.is_alone && self.kind != Kind::Mixed).then(|| self.kind.noun());
        let gloss = if gloss.is_empty() { String::new() } else { format!("{} {gloss}.", plural(self.kind)) };
        Naming { name, gloss, claims, peer, peer_averages: self.peer_averages.clone() }
    }
}

fn plural(kind: Kind) -> String {
    words::capitalised(&format!("{}s", kind.noun()))
}

struct Namer<'a> {
    roles: &'a Roles,
    skills: &'a Skills,
    labels: &'a [String],
    standings: Vec<Standing>,
}

impl Namer<'_> {
    /// What a group can claim by meeting all of `needs`, if it does.
    fn claims(&self, group: usize, needs: &[Need]) -> Option<Vec<(usize, bool)>> {
        let (standing, mut claims) = (&self.standings[group], Vec::new());
        for &need in needs {
            let gap = |skill| self.skills.stat(skill).map_or(f64::NEG_INFINITY, |stat| standing.gaps[stat]);
            let (skill, sign) = match need {
                Need::Above(first, second) if gap(first) < gap(second) => return None,
                Need::Above(..) => continue,
                Need::Most(skill) | Need::More(skill) | Need::MuchMore(skill) | Need::NoMore(skill) => {
                    (skill, 1.0)
                }
                Need::Fewest(skill) | Need::Fewer(skill) | Need::NoFewer(skill) => (skill, -1.0),
            };
            let notable = self.skills.stat(skill).filter(|&stat| sign * standing.gaps[stat] >= NOTABLE);
            let leads = |&stat: &usize| {
                let reach = |group: usize| sign * self.roles.averages[(group, stat)];
                standing.peer_groups.iter().all(|&other| reach(other) <= reach(group))
            };
            match need {
                Need::Most(_) | Need::Fewest(_) => claims.push((notable.filter(leads)?, sign > 0.0)),
                Need::MuchMore(_) => {
                    claims.push((notable.filter(|&stat| standing.gaps[stat] >= 2.0 * NOTABLE)?, true))
                }
                Need::More(_) | Need::Fewer(_) => claims.push((notable?, sign > 0.0)),
                Need::NoMore(_) | Need::NoFewer(_) if notable.is_some() => return None,
                _ => {}
            }
        }
        // Defenders and forwards each do little of some things, but a midfielder is named only for doing much.
        Some(claims).filter(|claims| {
            standing.kind != Kind::Midfielder || claims.iter().all(|&claim| self.matters(group, claim))
        })
    }

    /// The skills that a group is notably high in, the highest first, and then those that it is low in. Any that do not matter come last.
    fn notable_skills(&self, group: usize) -> Vec<(usize, bool)> {
        let gaps = &self.standings[group].gaps;
        let stats = ranked(gaps.iter().map(|gap| gap.abs())).into_iter();
        let notable =
            stats.filter(|&stat| self.skills.of_stat(stat).is_some() && gaps[stat].abs() >= NOTABLE);
        let mut claims: Vec<(usize, bool)> = notable.map(|stat| (stat, gaps[stat] > 0.0)).collect();
        claims.sort_by_key(|&claim| (!self.matters(group, claim), !claim.1));
        claims
    }

    /// Whether a claim is about something that such players do much of. A centre-back's few crosses are not.
    fn matters(&self, group: usize, (stat, is_high): (usize, bool)) -> bool {
        let more = if is_high {
            self.roles.averages[(group, stat)]
        } else {
            self.standings[group].peer_averages[stat]
        };
        more >= 0.95 * self.roles.standard.offsets[stat]
    }

    fn with_more_claims(&self, group: usize, mut claims: Vec<(usize, bool)>) -> Vec<(usize, bool)> {
        for claim in self.notable_skills(group).into_iter().filter(|&claim| self.matters(group, claim)) {
            claims.extend((!claims.contains(&claim) && claims.len() < MOST_CLAIMS).then_some(claim));
        }
        claims
    }

    /// The one of some groups that best meets a rule, with its naming.
    fn by_rule(&self, rule: &Rule, groups: &[usize]) -> Option<(usize, Naming)> {
        let best_at = |needs: &&[Need]| {
            let met = groups.iter().filter_map(|&group| Some((group, self.claims(group, needs)?)));
            let strength = |(group, claims): &(usize, Vec<(usize, bool)>)| {
                mean(claims.iter().map(|&(stat, _)| self.standings[*group].gaps[stat].abs()))
            };
            met.max_by(|a, b| strength(a).total_cmp(&strength(b)))
        };
        let (group, claims) = rule.needs.iter().find_map(best_at)?;
        let claims = self.with_more_claims(group, claims);
        Some((group, self.standings[group].naming(rule.name.to_owned(), rule.gloss, claims)))
    }

    /// True names for a group that has earned no football one, the best first.
    fn descriptions(&self, group: usize) -> Vec<Naming> {
        let (standing, skills) = (&self.standings[group], self.notable_skills(group));
        let (kind, mut namings) = (plural(standing.kind), Vec::new());
        if standing.kind == Kind::Mixed && self.skills.iter().len() < 2 {
            return vec![by_hallmark(self.roles, self.labels, group)];
        }
        if standing.is_alone && standing.kind != Kind::Mixed {
            namings.push(standing.naming(kind.clone(), "", self.with_more_claims(group, Vec::new())));
        }
        if skills.is_empty() && self.skills.iter().len() >= 5 {
            let name = format!("All-round {}", kind.to_lowercase());
            namings.push(standing.naming(
                name,
                "who are close to the average in every main stat",
                Vec::new(),
            ));
        }
        let any_stat = ranked(standing.gaps.iter().map(|gap| gap.abs())).into_iter();
        let any_stat =
            any_stat.filter(|&stat| standing.gaps[stat] != 0.0).map(|stat| (stat, standing.gaps[stat] > 0.0));
        let described = |(stat, is_high): (usize, bool)| {
            let label = self.labels[stat].trim_end_matches(" per 90").trim_end_matches(" per match");
            let name = format!("{kind} {} in {label}", if is_high { "high" } else { "low" });
            standing.naming(name, "", self.with_more_claims(group, vec![(stat, is_high)]))
        };
        namings.extend(skills.iter().copied().chain(any_stat).take(2 * self.standings.len()).map(described));
        namings
    }
}

/// A different name for each group.
pub fn namings(roles: &Roles, skills: &Skills, labels: &[String]) -> Vec<Naming> {
    let (kinds, groups) = (kinds(roles, skills), 0..roles.groups());
    let standings = groups.clone().map(|group| Standing::of(roles, &kinds, group)).collect();
    let namer = Namer { roles, skills, labels, standings };
    let mut namings: Vec<Option<Naming>> = vec![None; roles.groups()];
    let is_free =
        |namings: &[Option<Naming>], name: &str| namings.iter().flatten().all(|other| other.name != name);
    for rule in RULES {
        // The only group of its kind has no others to be told from.
        let is_open = |&group: &usize| {
            let standing = &namer.standings[group];
            namings[group].is_none()
                && standing.kind == rule.kind
                && (!standing.is_alone || rule.kind == Kind::Mixed)
        };
        let open: Vec<usize> = groups.clone().filter(is_open).collect();
        if let Some((group, naming)) = namer.by_rule(rule, &open).filter(|_| is_free(&namings, rule.name)) {
            namings[group] = Some(naming);
        }
    }
    for group in groups {
        let described =
            || namer.descriptions(group).into_iter().find(|naming| is_free(&namings, &naming.name));
        let naming = namings[group].clone().or_else(described);
        namings[group] = Some(naming.unwrap_or_else(|| by_hallmark(roles, labels, group)));
    }
    namings.into_iter().flatten().collect()
}

/// "84% defenders and 16% midfielders". Empty where no position is listed.
pub fn mix_of_positions(roles: &Roles, group: usize) -> String {
    let shares = shares(roles, group);
    let part =
        |n: usize| format!("{} {}s", words::percent(shares[n]), Position::noun(Some(Position::ALL[n])));
    let parts: Vec<String> = ranked(shares).into_iter().filter(|&n| shares[n] >= 0.005).map(part).collect();
    words::list(&parts, "and")
}
