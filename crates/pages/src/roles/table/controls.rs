//! The form that changes each choice that was made about a table.

use std::collections::BTreeSet;

use analysis::roles::table::playing_time::Clock;
use model::{
    Address, Block, Choice, Field, Form, Link, NumberTable, Position, Route, Trait,
    settings::{ClusterSettings, Counts, TableSettings, TickSettings, ViewSettings},
    words,
};

use super::{
    filters::{ANY, OUTFIELD, TRAIT_NAMES, in_words},
    question::{Question, Shape},
};

/// A column with more values than this gets no menu.
const MOST_CHOICES: usize = 300;

pub struct Controls<'a> {
    pub table: &'a NumberTable,
    pub shape: &'a Shape,
    pub question: &'a Question,
    pub settings: &'a TableSettings,
    /// Columns that were left out for being pruned, or for repeating another.
    pub pruned: &'a [usize],
    pub groups: usize,
}

impl Controls<'_> {
    /// The conditions that a menu offers for a trait.
    fn conditions(&self, name: &str, wanted: Trait) -> Vec<Choice> {
        let equal = |value: &str| Choice::new(format!("{name}={value}"), value);
        let at_most = |limit: usize, label: String| Choice::new(format!("{name}<={limit}"), label);
        match wanted {
            Trait::Position => {
                [OUTFIELD].into_iter().chain(Position::ALL.map(Position::name)).map(equal).collect()
            }
            Trait::Age => [19, 21, 23, 25, 28, 31].map(|age| at_most(age, format!("{age} or under"))).into(),
            Trait::MarketValue
                if self
                    .table
                    .numbers_of(wanted)
                    .is_some_and(|column| column.cells.iter().any(|&value| value > 1e5)) =>
            {
                [1, 5, 10, 25, 50]
                    .map(|millions| at_most(millions * 1_000_000, format!("{millions} million or less")))
                    .into()
            }
            Trait::Team | Trait::League | Trait::Season if self.table.subject() != Some(wanted) => {
                let values: BTreeSet<_> =
                    (0..self.table.lines.len()).map(|row| self.table.describe(wanted, row)).collect();
                let is_useful = (2..=MOST_CHOICES).contains(&values.len());
                values
                    .iter()
                    .filter(|value| is_useful && !value.is_empty())
                    .map(|value| equal(value))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn filters(&self) -> Vec<Field> {
        let (mut fields, mut others) = (Vec::new(), self.question.filters.clone());
        others.retain(|condition| !condition.ends_with(&format!("={ANY}")));
        for (name, wanted) in TRAIT_NAMES.into_iter().filter(|&(_, wanted)| self.table.has(wanted)) {
            let conditions = self.conditions(name, wanted);
            let is_offered = |typed: &String| conditions.iter().any(|choice| choice.value == *typed);
            let chosen = others.iter().position(is_offered).map(|place| others.remove(place));
            if !conditions.is_empty() {
                let any = if wanted == Trait::Position { format!("{name}={ANY}") } else { String::new() };
                let choices = [Choice::new(any, ANY)].into_iter().chain(conditions);
                let menu = Field::menu(TableSettings::filter(), chosen.unwrap_or_default(), choices);
                fields.push(Field { label: words::capitalised(name), ..menu });
            }
        }
        let typed = others.into_iter().chain([String::new()]);
        fields.extend(typed.map(|condition| Field::of(TableSettings::filter(), condition)));
        fields
    }

    fn playing_time(&self, clock: Clock) -> Vec<Field> {
        let label = if clock == Clock::Minutes { "Fewest minutes" } else { "Fewest matches" };
        // Left empty, it goes on following the filters.
        let least = self.settings.min_played.map_or(String::new(), |least| least.to_string());
        vec![
            Field::of(TableSettings::counts(), self.settings.counts),
            Field { label: label.to_owned(), value: least, ..Field::of(TableSettings::min_played(), 0usize) },
        ]
    }

    fn choices(&self) -> Vec<Field> {
        let Self { table, shape, question, settings, groups, .. } = self;
        let mut fields = vec![
            Field::of(ClusterSettings::groups(), *groups),
            Field::of(TableSettings::scaling(), question.scaling),
        ];
        let texts = table.texts.iter().map(|column| Choice::plain(&column.heading));
        fields.extend(
            question.names.map(|n| Field::menu(TableSettings::name(), &table.texts[n].heading, texts)),
        );
        fields.extend(question.clock.into_iter().flat_map(|clock| self.playing_time(clock)));
        fields.extend(self.filters());
        fields.extend(shape.can_average.then(|| Field::of(TableSettings::each_match(), settings.each_match)));
        fields
    }

    fn columns(&self) -> Vec<Field> {
        let Self { table, shape, question, settings, pruned, .. } = self;
        let tick = |n: usize, is_ticked: bool| (Choice::plain(&table.numbers[n].heading), is_ticked);
        let columns = (0..table.numbers.len())
            .map(|n| tick(n, question.recipe.columns.contains(&n) && !pruned.contains(&n)));
        let mut fields = vec![Field::checks(TableSettings::column(), columns)];
        // A column that is not in use keeps its tick for when it is.
        let is_total =
            |n: &usize| match question.recipe.columns.contains(n) && settings.counts != Counts::AsGiven {
                true => question.recipe.totals.contains(n),
                false => shape.totals.contains(n),
            };
        let totals = shape.measures.iter().map(|n| tick(*n, is_total(n)));
        let divides = question.clock.is_some_and(|clock| clock == Clock::Minutes || !shape.is_log);
        fields.extend(divides.then(|| Field::checks(TableSettings::total(), totals)));
        fields
    }

    /// The columns have a form of their own, since they may run to hundreds.
    pub fn forms(&self, address: &Address) -> Vec<Block> {
        let form = |kept: &Address, button: &str, fields| {
            Block::Form(Form { button: button.to_owned(), ..Form::new(kept, fields) })
        };
        let kept = for_regrouping(address);
        let ticked = kept.without(TableSettings::as_is()).with(TickSettings::ticked(), true);
        vec![
            form(&kept, "Regroup", self.choices()),
            Block::Folded("Columns".to_owned(), vec![form(&ticked, "Use these columns", self.columns())]),
        ]
    }
}

/// A player keeps his id from one fit to the next, so he can stay picked.
fn for_regrouping(address: &Address) -> Address {
    let pick = address.text(ViewSettings::pick()).filter(|_| address.route() == Some(Route::Players));
    address.without_view().with(ViewSettings::pick(), pick.unwrap_or_default())
}

/// A link for each filter that is on, which takes it off. The player study's own choice of position is none.
pub fn filters(address: &Address) -> Block {
    let (setting, kept) = (TableSettings::filter(), for_regrouping(address));
    let link = |condition: &str| {
        let text = in_words(&[condition.to_owned()]).pop().filter(|_| !condition.ends_with(OUTFIELD))?;
        Some(Link::new(words::capitalised(&text), kept.without_one(setting, condition)))
    };
    Block::Filters(address.all(setting.0.name).into_iter().filter_map(link).collect())
}

/// A menu of the tables at `places`, if there are several.
pub fn which_table(
    address: &Address,
    tables: &[NumberTable],
    places: &[usize],
    chosen: usize,
) -> Option<Block> {
    let titles = places.iter().map(|&n| Choice::new(n + 1, &tables[n].title));
    let menu = Field::menu(TableSettings::table(), chosen + 1, titles);
    (places.len() > 1).then(|| Block::Form(Form::new(&address.same_data_at(&address.path), vec![menu])))
}
