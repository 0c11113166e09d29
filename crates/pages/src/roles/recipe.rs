//! From the player page's settings to the stats that count, and their weights.

use analysis::roles::{
    families::{FAMILIES, GOALKEEPING, family_of, is_a_goalkeepers, rates},
    players::Recipe,
};
use model::{
    Address, Link, PlayerMatches, Problem,
    settings::{GroupBy, Per, PlayerSettings, Positions},
};

use super::question::places;
use crate::lookup::alike;

const MOST_WEIGHT: f64 = 100.0;

type FamilyWeights = [f64; FAMILIES.len()];

pub fn usual_families(for_goalkeepers: bool) -> FamilyWeights {
    std::array::from_fn(|n| match for_goalkeepers {
        true => f64::from(n == GOALKEEPING || FAMILIES[n].id == "passing"),
        false => f64::from(FAMILIES[n].on_by_default),
    })
}

/// The families that are asked for, if they are not simply the usual ones. The form sends those back as it
/// got them, also when the position has been changed to or from goalkeeper.
fn chosen_families(
    settings: &PlayerSettings,
    address: &Address,
    data: &PlayerMatches,
) -> Result<Option<FamilyWeights>, Problem> {
    if settings.form.ticked && settings.family.is_empty() {
        return Err(Problem::invalid("Tick at least one family of stats to group by.")
            .about(PlayerSettings::family().0));
    }
    let on = places(
        &settings.family,
        PlayerSettings::family(),
        &FAMILIES.map(|family| family.id.to_owned()),
        address,
    )?;
    let chosen: FamilyWeights = std::array::from_fn(|n| f64::from(on.contains(&(n as u32))));
    let is_as_usual = |for_goalkeepers: bool| {
        let usual = usual_families(for_goalkeepers);
        settings.form.ticked && data.stats.iter().map(|stat| family_of(stat)).all(|n| chosen[n] == usual[n])
    };
    Ok(Some(chosen).filter(|_| !(on.is_empty() || is_as_usual(false) || is_as_usual(true))))
}

pub fn recipe(settings: &PlayerSettings, address: &Address, data: &PlayerMatches) -> Result<Recipe, Problem> {
    let stats: Vec<String> = data
        .stats
        .iter()
        .map(|stat| stat.to_lowercase())
        .chain(rates(&data.stats).into_iter().map(|rate| rate.0))
        .collect();
    let chosen = chosen_families(settings, address, data)?;
    let has_goalkeeping = stats.iter().any(|stat| family_of(stat) == GOALKEEPING);
    let for_goalkeepers = chosen.is_none() && settings.position == Positions::Goalkeeper && has_goalkeeping;
    let is_outfield_passing =
        |stat: &&String| FAMILIES[family_of(stat)].id == "passing" && !is_a_goalkeepers(stat);
    let unwanted = stats.iter().filter(|_| for_goalkeepers).filter(is_outfield_passing);
    let mut recipe = Recipe {
        by_team: settings.by == GroupBy::Team,
        fewest_games: settings.min_games.unwrap_or(1),
        // A number of games stands in for the threshold in minutes.
        least_minutes: if settings.by == GroupBy::Team {
            Some(0)
        } else {
            settings.min_minutes.or(settings.min_games.map(|_| 0))
        },
        per_90: settings.per == Per::Ninety,
        rates: settings.rates,
        balance: settings.balance,
        family_weights: chosen.unwrap_or(usual_families(for_goalkeepers)),
        stat_weights: unwanted.map(|stat| (stat.clone(), 0.0)).collect(),
    };
    add_weights(&mut recipe, settings, &stats, address)?;
    Ok(recipe)
}

fn add_weights(
    recipe: &mut Recipe,
    settings: &PlayerSettings,
    stats: &[String],
    address: &Address,
) -> Result<(), Problem> {
    let ids = FAMILIES.map(|family| family.id.to_owned());
    for entry in settings
        .weights
        .iter()
        .flat_map(|list| list.split([',', ';']))
        .filter(|entry| !entry.trim().is_empty())
    {
        let parsed = entry
            .rsplit_once(['=', ':'])
            .and_then(|(name, weight)| Some((name.trim(), weight.trim().parse::<f64>().ok()?)));
        let malformed = || {
            Problem::invalid(format!(
                "“{entry}” is not a weight. Write a stat or a family and a number from 0 to {MOST_WEIGHT}, like passing=0.5."
            ))
            .about(PlayerSettings::weights().0)
        };
        let (name, weight) =
            parsed.filter(|(_, weight)| (0.0..=MOST_WEIGHT).contains(weight)).ok_or_else(malformed)?;
        let weight = if weight < 1e-6 { 0.0 } else { weight };
        match FAMILIES.iter().position(|family| {
            [family.id, family.name].iter().any(|own| ingest::key(own) == ingest::key(name))
        }) {
            Some(family) => recipe.family_weights[family] = weight,
            None => {
                // "Passes" and "Passes %" differ only in their signs, so the exact name goes first.
                let alike_but_for_signs = || stats.iter().find(|stat| ingest::key(stat) == ingest::key(name));
                let stat = stats
                    .iter()
                    .find(|stat| **stat == name.to_lowercase())
                    .or_else(alike_but_for_signs)
                    .ok_or_else(|| {
                        let link = |stat: &String| {
                            Link::new(
                                stat,
                                address.with(PlayerSettings::weights(), format!("{stat}={weight}")),
                            )
                        };
                        Problem::missing(format!("There is no stat or family “{name}” to weight."))
                            .about(PlayerSettings::weights().0)
                            .suggesting(
                                alike(name, ids.iter().chain(stats).map(|stat| (stat, stat)))
                                    .into_iter()
                                    .map(link),
                            )
                    })?;
                recipe.stat_weights.push((stat.clone(), weight));
            }
        }
    }
    Ok(())
}
