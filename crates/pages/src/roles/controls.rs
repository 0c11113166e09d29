//! The player page's presets and its form.

use analysis::roles::{
    families::{FAMILIES, family_of},
    players::Recipe,
};
use model::{
    Address, Block, Choice, Field, Form, Input, Link, PlayerMatches, Problem, Route,
    settings::{PlayerSettings, Preset, Setting, SlotGroup, Slots, TickSettings, Value, ViewSettings},
};

use super::question::{Question, has_slots, with_preset};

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
        Field::or_usual(PlayerSettings::groups(), settings.groups),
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
        Field::or_usual(PlayerSettings::min_minutes(), settings.min_minutes),
        Field::or_usual(PlayerSettings::min_games(), settings.min_games),
        Field::of(PlayerSettings::per(), settings.per),
        Field::of(PlayerSettings::weights(), settings.weights.join(", ")),
        Field::of(PlayerSettings::rates(), settings.rates),
        Field::of(PlayerSettings::balance(), settings.balance),
        Field::checks(PlayerSettings::family(), families),
    ]);
    fields
}

/// A field as a filter that is on: "League: La Liga".
fn in_words(field: &Field, address: &Address) -> String {
    let chosen = |choices: &[Choice]| {
        choices.iter().find(|choice| choice.value == field.value).map(|choice| choice.label.clone())
    };
    let label = field.label.split([',', '(']).next().unwrap_or_default().trim_end();
    let values = address.all(&field.name);
    match &field.input {
        Input::Check => label.to_owned(),
        Input::Select(choices) if values.len() == 1 => {
            format!("{label}: {}", chosen(choices).unwrap_or(field.value.clone()))
        }
        _ => format!("{label}: {}", values.join(", ")),
    }
}

/// A link for each field that is not as its preset has it, which puts it back.
fn filters(fields: &[Field], usual: &[Field], address: &Address) -> Block {
    let ticks = |field: &Field| match &field.input {
        Input::Checks(boxes) => boxes.iter().map(|&(_, is_ticked)| is_ticked).collect(),
        _ => Vec::new(),
    };
    let is_changed = |(field, usual): &(&Field, &Field)| {
        address.get(&field.name).is_some() && (field.value != usual.value || ticks(field) != ticks(usual))
    };
    let link = |(field, _): (&Field, &Field)| {
        let is_ticks = |name: &str| {
            name == TickSettings::ticked().0.name && field.name == PlayerSettings::family().0.name
        };
        Link::new(in_words(field, address), address.keeping(&|name| name != field.name && !is_ticks(name)))
    };
    Block::Filters(fields.iter().zip(usual).filter(is_changed).map(link).collect())
}

/// `settings` have been filled in from their preset.
pub fn blocks(
    settings: &PlayerSettings,
    address: &Address,
    data: &PlayerMatches,
    question: &Question,
    open: bool,
) -> Result<Vec<Block>, Problem> {
    let with_only = |preset: Preset| address.to(Route::Players).with_preset_alone(&preset.write());
    let mut games = vec![0; data.players.len()];
    data.appearances.iter().for_each(|row| games[row.player as usize] += 1);
    // Early in a season nobody has the games that some presets ask for.
    let is_within_reach = |preset: &&Preset| {
        let address = with_only(**preset);
        let asked = address.read().and_then(|given| with_preset(&given, &address, data));
        **preset == settings.preset || asked.is_ok_and(|asked| asked.min_games.as_ref() <= games.iter().max())
    };
    let tabs = Preset::ALL
        .iter()
        .filter(is_within_reach)
        .map(|&preset| Link::new(preset.label(), with_only(preset)).current_if(preset == settings.preset));
    let (bare, shown) = (with_only(settings.preset), fields(settings, data, &question.recipe));
    let usual = with_preset(&bare.read()?, &bare, data)?;
    // Goalkeepers' usual families come with the position, and are no filter of their own.
    let usual_recipe =
        Question::new(&PlayerSettings { position: settings.position, ..usual.clone() }, &bare, data)?.recipe;
    let pick = address.text(ViewSettings::pick()).unwrap_or_default();
    let filters = filters(
        &shown,
        &fields(&usual, data, &usual_recipe),
        &address.without_view_but_clubs().with(ViewSettings::pick(), pick),
    );
    let form = Form::new(&bare.with(TickSettings::ticked(), true).with(ViewSettings::pick(), pick), shown);
    let form = Block::Form(Form { button: "Regroup".to_owned(), ..form });
    Ok(vec![
        Block::Tabs("presets".to_owned(), tabs.collect()),
        if open { form } else { Block::Folded("Ask your own question".to_owned(), vec![form]) },
        filters,
    ])
}
