//! Choosing a club's era, and what is charted.

use model::{Address, Block, Choice, Field, Form, Link, Measure, settings::ClubPageSettings};

use crate::{
    Request,
    clubs::seasons::{Chosen, ClubMaps},
    periods::Period,
};

/// The page with no era chosen.
pub fn without_eras(address: &Address) -> Address {
    address.without(ClubPageSettings::era()).without(ClubPageSettings::from()).without(ClubPageSettings::to())
}

pub fn focusing(request: &Request, period: &Period) -> Address {
    without_eras(request.address).with(ClubPageSettings::era(), &period.key)
}

/// A link for each manager, the latest first.
pub fn manager_tabs(request: &Request, maps: &ClubMaps, focus: Option<&Period>) -> Option<Block> {
    let managers = maps.timeline.possible_managers();
    let whole = Link::new("All seasons", without_eras(request.address)).current_if(focus.is_none());
    let tab = |period: &Period| {
        let text = period.phrase.strip_prefix("under ").unwrap_or(&period.short);
        Link::new(text, focusing(request, period))
            .current_if(focus.is_some_and(|focus| focus.key == period.key))
    };
    let tabs = [whole].into_iter().chain(managers.iter().rev().map(tab));
    (!managers.is_empty() || focus.is_some()).then(|| Block::Tabs("managers".to_owned(), tabs.collect()))
}

/// A link for each measure, or for each pair of for and against.
pub fn measure_tabs(request: &Request, maps: &ClubMaps, shown: &[Measure], has_focus: bool) -> Block {
    let has_xg = maps.seasons().iter().any(|season| season.placed.row.xg.is_some());
    let is_offered = |measure: &Measure| {
        measure.opposite().is_none_or(|other| other as usize > *measure as usize)
            && (has_xg || *measure != Measure::Xg)
    };
    let (setting, anchor) = (ClubPageSettings::measure(), if has_focus { "main" } else { "over-time" });
    let tab = |measure: Measure| {
        let pair = [measure].into_iter().chain(measure.opposite());
        let address = pair
            .clone()
            .fold(request.address.without(setting), |address, one| address.add(setting.0.name, one.key()));
        Link::new(measure.title(), format!("{address}#{anchor}"))
            .current_if(pair.clone().any(|one| shown.contains(&one)))
    };
    Block::Tabs("measures".to_owned(), Measure::of_a_match().filter(is_offered).map(tab).collect())
}

/// Menus for a range of seasons, and a box for anything else.
pub fn own_era(request: &Request, maps: &ClubMaps, focus: Option<&Chosen>) -> Block {
    let (seasons, address) = (maps.timeline.seasons(), request.address);
    let latest = seasons.last().map_or(0, |season| season.start);
    let years = focus.map_or([latest.saturating_sub(2), latest], |chosen| chosen.period.years());
    let menu = |(setting, year)| {
        let shown = seasons
            .iter()
            .min_by_key(|season| season.start.abs_diff(year))
            .map_or(String::new(), |season| season.slug());
        Field::menu(setting, shown, seasons.iter().rev().map(|&season| Choice::season(season)))
    };
    let ends = [ClubPageSettings::from(), ClubPageSettings::to()].into_iter().zip(years).map(menu);
    let range = Form { waits: true, ..Form::new(&without_eras(address), ends.collect()) };
    let help = "Or type one to add: a manager, seasons such as 2016/17..2023/24, or with match files, days such as \
                2015-10-08..2018-05-31. To name it, put the name and a colon in front. Premier League managers are built \
                in; for others, add a file of managers under “Your data”.";
    let another = Form {
        action: address.clone(),
        button: "Add".to_owned(),
        ..Form::new(address, vec![Field::of(ClubPageSettings::era(), "")])
    };
    Block::Folded(
        "Choose your own era".to_owned(),
        vec![Block::Form(range), Block::Note(help.to_owned()), Block::Form(another)],
    )
}
