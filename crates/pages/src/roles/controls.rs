//! The player page's presets and its form.

use analysis::roles::{
    families::{FAMILIES, family_of},
    players::Recipe,
};
use model::{
    Address, Block, Choice, Field, Form, Link, PlayerMatches, Route,
    settings::{PlayerSettings, Preset, Setting, SlotGroup, Slots, TickSettings, Value},
};

use super::question::has_slots;

fn any_of(setting: Setting<String>, chosen: &[String], names: &[String]) -> Field {
    let mut names: Vec<&String> = names.iter().collect();
    names.sort_unstable();
    let choices = [Choice::new("", "Any")].into_iter().chain(names.into_iter().map(Choice::plain));
    Field::menu(setting, chosen.last().map_or("", String::as_str), choices)
}

fn fields(settings: &PlayerSettings, data: &PlayerMatches, recipe: &Recipe) -> Vec<Field> {
    let slots = SlotGroup::ALL.iter().map(|group| Choice::new(group.write(), group.label()));
    let is_offered = |slot: &u8| *slot <= 11 || settings.slot == Slots::Number(*slot);
    let slots =
        slots.chain((1..=u8::MAX).filter(is_offered).map(|slot| Choice::new(slot, format!("Slot {slot}"))));
    let present = (0..FAMILIES.len()).filter(|&n| data.stats.iter().any(|stat| family_of(stat) == n));
    let families =
        present.map(|n| (Choice::new(FAMILIES[n].id, FAMILIES[n].name), recipe.family_weights[n] > 0.0));
    let mut fields = vec![
        Field::of(PlayerSettings::by(), settings.by),
        Field::of(PlayerSettings::groups(), settings.groups),
        Field::of(PlayerSettings::position(), settings.position),
    ];
    fields.extend(has_slots(data).then(|| Field::menu(PlayerSettings::slot(), settings.slot.write(), slots)));
    fields.extend(
        (data.leagues.len() > 1).then(|| any_of(PlayerSettings::league(), &settings.league, &data.leagues)),
    );
    fields.extend([
        any_of(PlayerSettings::team(), &settings.team, &data.teams),
        Field::of(PlayerSettings::top(), settings.top),
        Field::of(PlayerSettings::venue(), settings.venue),
        Field::of(PlayerSettings::played(), settings.played),
        Field::of(PlayerSettings::min_games(), settings.min_games),
        Field::of(PlayerSettings::per(), settings.per),
        Field::of(PlayerSettings::weights(), settings.weights.join(", ")),
        Field::of(PlayerSettings::rates(), settings.rates),
        Field::of(PlayerSettings::balance(), settings.balance),
        Field::checks(PlayerSettings::family(), families),
    ]);
    fields
}

/// `settings` have been filled in from their preset.
pub fn blocks(
    settings: &PlayerSettings,
    address: &Address,
    data: &PlayerMatches,
    recipe: &Recipe,
    open: bool,
) -> Vec<Block> {
    let with_only = |preset: Preset| address.to(Route::Players).with(PlayerSettings::preset(), preset);
    let tabs = Preset::ALL
        .iter()
        .map(|&preset| Link::new(preset.label(), with_only(preset)).current_if(preset == settings.preset));
    let form = Form::new(
        &with_only(settings.preset).with(TickSettings::ticked(), true),
        fields(settings, data, recipe),
    );
    let form = Block::Form(Form { button: "Regroup".to_owned(), ..form });
    vec![
        Block::Tabs("presets".to_owned(), tabs.collect()),
        if open { form } else { Block::Folded("Ask your own question".to_owned(), vec![form]) },
    ]
}
