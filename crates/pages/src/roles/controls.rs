//! The player page's presets and its form.

use analysis::roles::{
    families::{FAMILIES, family_of},
    players::Recipe,
};
use model::{Address, Block, Field, Form, Input, Link, PlayerMatches, Position};

use super::settings::PRESETS;

/// `address` has its preset spelled out.
pub fn blocks(address: &Address, data: &PlayerMatches, recipe: &Recipe, open: bool) -> Vec<Block> {
    let select = |name: &str, label: &str, options: &[(&str, &str)]| {
        Field::select(name, label, address.get(name).unwrap_or(options[0].0), options.iter().copied())
    };
    let one_of = |name: &str, label: &str, names: &[String]| {
        let mut names: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), name.as_str())).collect();
        names.sort_unstable();
        select(name, label, &[&[("", "Any")], &names[..]].concat())
    };
    let number = |name: &str, label: &str, min: f64, max: f64| {
        Field::new(name, label, address.get(name).unwrap_or("0"), Input::Number { min, max })
    };

    let listed = Position::ALL.map(|position| (position.name().to_lowercase(), position.name()));
    let positions: Vec<(&str, &str)> = [("any", "Any"), ("outfield", "Outfield")]
        .into_iter()
        .chain(listed.iter().map(|(id, name)| (id.as_str(), *name)))
        .collect();
    let mut fields = vec![
        select("by", "Group", &[("player", "Players"), ("team", "Teams")]),
        number("groups", "Groups", 2.0, 20.0),
        select("position", "Position", &positions),
    ];
    if data.appearances.iter().any(|row| row.slot.is_some()) {
        let numbered: Vec<(String, String)> =
            (1..=11).map(|slot| (slot.to_string(), format!("Slot {slot}"))).collect();
        let named = [
            ("any", "Any"),
            ("strikers", "Strikers"),
            ("central-midfielders", "Central midfielders"),
            ("full-backs", "Full backs"),
        ];
        let slots: Vec<(&str, &str)> =
            named.into_iter().chain(numbered.iter().map(|(id, name)| (id.as_str(), name.as_str()))).collect();
        fields.push(select("slot", "Formation slot", &slots));
    }
    fields.extend((data.leagues.len() > 1).then(|| one_of("league", "League", &data.leagues)));
    let present = |&n: &usize| data.stats.iter().any(|stat| family_of(stat) == n);
    let families = (0..FAMILIES.len())
        .filter(present)
        .map(|n| (FAMILIES[n].id.to_owned(), FAMILIES[n].name.to_owned(), recipe.family_weights[n] > 0.0));
    fields.extend([
        one_of("team", "Team", &data.teams),
        number("top", "Top clubs only (0: all)", 0.0, 100.0),
        select("venue", "Venue", &[("any", "Any"), ("home", "Home"), ("away", "Away")]),
        select(
            "played",
            "Appearances",
            &[
                ("any", "Any"),
                ("starts", "Starts"),
                ("full", "Full matches"),
                ("substitute", "As a substitute"),
            ],
        ),
        number("min_games", "Fewest games", 1.0, 1000.0),
        select("per", "Average", &[("game", "Per game"), ("90", "Per 90 minutes")]),
        Field::new(
            "weights",
            "Weights, like passing=0.5, goals=3",
            address.all("weights").join(", "),
            Input::Text,
        ),
        Field::check("rates", "Add success rates", recipe.rates),
        Field::check("balance", "Balance the families", recipe.balance),
        Field::new("family", "Families of stats", "", Input::Checks(families.collect())),
    ]);

    let preset = address.get("preset").unwrap_or("outfield");
    let tabs = PRESETS.map(|(id, name)| {
        Link::new(name, address.to("/players").with("preset", id)).current_if(id == preset)
    });
    let form = Block::Form(Form {
        button: "Regroup".to_owned(),
        ..Form::new(&address.only(&["data", "preset", "seed"]), fields)
    });
    vec![
        Block::Tabs("presets".to_owned(), tabs.into()),
        if open { form } else { Block::Folded("Ask your own question".to_owned(), vec![form]) },
    ]
}
