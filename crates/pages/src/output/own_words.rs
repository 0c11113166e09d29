//! A reader's own title, names and notes on a chart, and the form that sets them.

use charts::notes;
use model::{
    Address, Atlas, Block, Choice, Field, Figure, Form, Input, Label, Link, Look, Page, Problem, Style,
    Weight,
    settings::{LookSettings, PictureSize, Setting, Theme, Value},
};

use super::figure;
use crate::{Request, lookup::alike};

fn no_such_dot(typed: &str, setting: Setting<String>, mut names: Vec<String>, address: &Address) -> Problem {
    names.sort_unstable();
    names.dedup();
    let similar = alike(typed, names.iter().map(|name| (name, name)));
    let link = |name: &String| {
        let corrected = address.all(setting.0.name).into_iter().map(|value| value.replacen(typed, name, 1));
        Link::new(
            name,
            corrected.fold(address.without(setting), |address, value| address.add(setting.0.name, value)),
        )
    };
    let message = match names.is_empty() {
        true => "This chart has no dots to name.".to_owned(),
        false => {
            format!("“{}” is not the name of just one dot on this chart.", ingest::clean(typed))
        }
    };
    Problem::missing(message).about(setting.0).suggesting(similar.into_iter().map(link))
}

/// A map passes over names that it lacks, and a picture must not. A dot that is only out of sight is no mistake.
pub fn check_dots(
    look: &Look,
    atlas: &Atlas,
    is_in_sight: &dyn Fn(usize) -> bool,
    address: &Address,
) -> Result<(), Problem> {
    let is_absent = |(typed, _): &(&str, _)| {
        atlas.dot_called(typed, is_in_sight).or_else(|| atlas.dot_called(typed, &|_| true)).is_none()
    };
    let names = || atlas.points.iter().map(|point| atlas.name(point)).collect();
    look.dots()
        .find(is_absent)
        .map_or(Ok(()), |(typed, setting)| Err(no_such_dot(typed, setting, names(), address)))
}

/// For any chart but a map.
pub fn name_dots(figure: &mut Figure, look: &Look, address: &Address) -> Result<(), Problem> {
    let dot = |typed: &str, setting| {
        let names = || notes::named_dots(figure).map(|(name, _)| name.to_owned()).collect();
        notes::dot_called(figure, typed, ingest::slug)
            .ok_or_else(|| no_such_dot(typed, setting, names(), address))
    };
    let mut labels = Vec::new();
    for (typed, text) in &look.notes {
        let (name, dot) = dot(typed, LookSettings::note())?;
        labels.push(notes::note(dot.at, name, text));
    }
    for typed in look.named.iter().flatten() {
        let (name, dot) = dot(typed, LookSettings::label())?;
        labels.extend(
            labels
                .iter()
                .all(|other| other.at != dot.at)
                .then(|| Label::new(dot.at, name, Style::INK, Weight::Normal)),
        );
    }
    notes::add(figure, labels, look.named.is_some());
    Ok(())
}

/// The chart's own line under the title says how to read it, so a subtitle only moves it to the foot.
pub fn retitled(mut figure: Figure, look: Look) -> Figure {
    if let Some(subtitle) = look.subtitle {
        let own = std::mem::replace(&mut figure.note, subtitle);
        figure.footnote = format!("{own} {}", figure.footnote).trim().to_owned();
    }
    Figure { title: look.title.unwrap_or(figure.title), paper: look.paper, ..figure }
}

fn fields(address: &Address, example: Option<String>) -> Vec<Field> {
    let typed = |setting: Setting<String>| Field::of(setting, address.text(setting).unwrap_or_default());
    let (size, theme) = (LookSettings::size(), LookSettings::theme());
    let chosen = address.text(size).unwrap_or_default();
    let is_preset = PictureSize::PRESETS.iter().any(|(name, _)| *name == chosen);
    let preset = |(name, size): (&str, PictureSize)| {
        Choice::new(name, format!("{}, {} × {}", model::words::capitalised(name), size.width, size.height))
    };
    let usual = || [Choice::new("", "Usual")].into_iter();
    let themes = Theme::ALL.iter().map(|theme| Choice::new(theme.write(), theme.label()));
    let mut fields = vec![
        typed(LookSettings::title()),
        typed(LookSettings::subtitle()),
        Field::menu(
            size,
            if is_preset { chosen } else { "" },
            usual().chain(PictureSize::PRESETS.map(preset)),
        ),
        Field::new(
            size.0.name,
            "Or your own, like 900x600",
            if is_preset { "" } else { chosen }.to_owned(),
            Input::Text,
        ),
        Field::menu(theme, address.text(theme).unwrap_or_default(), usual().chain(themes)),
    ];
    let list = |setting: Setting<String>, label: String| {
        Field::new(setting.0.name, &label, address.all(setting.0.name).join("\n"), Input::Paste)
    };
    fields.extend(example.into_iter().flat_map(|dot| {
        [
            list(LookSettings::label(), format!("Dots to name, one on each line, like “{dot}”, or “none”")),
            list(LookSettings::note(), format!("Notes, like “{dot}: Your words”")),
        ]
    }));
    fields
}

/// The form for a chart's own words, beside its preview and its downloads. `page` is the answer to `request`.
pub fn editor(request: &Request, page: &Page, part: &str) -> Result<Page, Problem> {
    let address = &request.address.with(LookSettings::chart(), part);
    let plain =
        figure(&Request { address: &address.without_all::<LookSettings>(), ..*request }, page, Some(part))?;
    let on_the_map = page.atlas.as_ref().filter(|_| part == "map").and_then(|atlas| {
        let furthest =
            atlas.points.iter().filter(|point| !point.provisional).max_by(|a, b| a.at.0.total_cmp(&b.at.0));
        furthest.map(|point| atlas.name(point))
    });
    let example = on_the_map.or_else(|| notes::named_dots(&plain).next().map(|(name, _)| name.to_owned()));
    let form =
        Form { button: "Preview".to_owned(), ..Form::new(&address.editor(part), fields(address, example)) };
    let result = match figure(&Request { address, ..*request }, page, Some(part)) {
        Ok(figure) => {
            let download = |format: &str| {
                Link::new(format!("Download {}", format.to_uppercase()), address.export(part, format))
            };
            vec![
                Block::Picture(Link::new(format!("Preview: {}", figure.title), address.export(part, "png"))),
                Block::Actions(["png", "svg", "html"].map(download).into()),
                Block::Links(vec![Link::new("The page, with these words", address)]),
            ]
        }
        Err(problem) => vec![Block::Refusal(problem.to_string())],
    };
    let lead = "The source line always stays. HTML is one file that works on any site, with no server.";
    Ok(Page {
        blocks: vec![Block::Cards(vec![vec![Block::Form(form)], result])],
        ..Page::new(&page.kicker, "Your own words", lead)
    })
}
