//! A refused setting, explained beside the form that holds it.

use model::{
    Address, Block, Fault, Field, Form, Input, Page, Problem,
    settings::{LitSettings, SearchSettings, ShortlistSettings, TableSettings, TickSettings, ViewSettings},
};

use crate::Request;

/// The page with the least taken from its address that can be shown, and that address.
fn nearest_answer(request: &Request, problem: &Problem) -> Option<(Page, Address)> {
    let without = |address: &Address, name: &str| address.keeping(&|other| other != name);
    let bare = request.address.same_data_at(&request.address.path);
    let bare =
        bare.add(TableSettings::table().0.name, request.address.text(TableSettings::table()).unwrap_or(""));
    let (mut address, mut at_fault) = (request.address.without(TickSettings::ticked()), problem.setting);
    // Each turn takes a setting away or tries the bare page, so this ends.
    loop {
        let next = at_fault.map(|name| without(&address, name));
        let is_last = next.as_ref().is_none_or(|next| *next == address && address == *request.address);
        address = next.filter(|_| !is_last).unwrap_or_else(|| bare.clone());
        match crate::page(&Request { address: &address, ..*request }) {
            Ok(page) => return Some((page, address)),
            Err(_) if address == bare => return None,
            Err(next) => at_fault = next.setting.filter(|name| address.get(name).is_some()),
        }
    }
}

/// Shows what the reader entered, so that it can be put right.
fn as_entered(mut field: Field, address: &Address, beside: &[Field]) -> Field {
    let mut entered = address.all(&field.name);
    // Several menus and a text box may share one setting, and each shows its own values.
    let offers = |field: &Field, value: &str| matches!(&field.input, Input::Select(choices) if choices.iter().any(|choice| choice.value == value));
    let is_another_menus = |value: &str| {
        !offers(&field, value) && beside.iter().any(|other| other.name == field.name && offers(other, value))
    };
    entered.retain(|value| !is_another_menus(value));
    match &mut field.input {
        Input::Checks(boxes) if address.text(TickSettings::ticked()).is_some() => {
            boxes.iter_mut().for_each(|(choice, ticked)| *ticked = entered.contains(&&*choice.value));
        }
        Input::Select(choices) if choices.iter().all(|choice| !entered.contains(&&*choice.value)) => {}
        Input::Select(choices) => {
            field.value = entered
                .iter()
                .rfind(|&&value| choices.iter().any(|choice| choice.value == value))
                .unwrap_or(&"")
                .to_string()
        }
        _ if entered.is_empty() => {}
        _ => field.value = entered.join(", "),
    }
    field
}

/// The forms among some blocks, unfolded.
fn forms(blocks: &[Block], address: &Address, problem: &Problem) -> Vec<Block> {
    let form = |block: &Block| match block.clone() {
        Block::Form(form) => {
            let fields =
                form.fields.iter().map(|field| as_entered(field.clone(), address, &form.fields)).collect();
            Some(Block::Form(Form { fields, ..form }))
        }
        Block::Search(mut search) => {
            if problem.setting == Some(&search.field.name) {
                search.field = as_entered(search.field, address, &[]);
            }
            Some(Block::Search(search))
        }
        _ => None,
    };
    blocks.iter().flat_map(Block::walk).filter_map(form).collect()
}

/// A page that holds the problem and the forms, and no result. Its links go by the address that comes with it.
/// `None` where the page has no form, or cannot be shown with any settings.
pub fn beside_its_form(request: &Request, problem: &Problem) -> Option<(Page, Address)> {
    let (mut page, address) =
        nearest_answer(request, problem).filter(|_| problem.fault != Fault::Forbidden)?;
    page.top.extend((!page.map_fields.is_empty()).then(|| Block::Form(Form::new(&address, page.map_fields))));
    let chosen_on_a_map =
        [SearchSettings::q(), LitSettings::club(), ViewSettings::pick()].map(|setting| Some(setting.0.name));
    page.top.extend(
        (page.atlas.is_some() && chosen_on_a_map.contains(&problem.setting))
            .then(|| crate::clubs::search::map_search_box(&address)),
    );
    let like = ShortlistSettings::like();
    if request.address.text(like).is_some() && address.text(like).is_none() {
        let form = Form::new(&request.address.without_view(), vec![Field::of(like, "")]);
        page.top = vec![Block::Form(Form { button: "Find".to_owned(), ..form })];
    }
    let forms = Some(forms(&page.top, request.address, problem)).filter(|forms| !forms.is_empty())?;
    let mut top = vec![Block::Refusal(problem.message.clone())];
    if !problem.suggestions.is_empty() {
        top.extend([
            Block::Subheading("Did you mean".to_owned(), None),
            Block::Actions(problem.suggestions.clone()),
        ]);
    }
    top.extend(forms);
    Some((Page { top, ..Page::new(page.kicker, "One choice needs another look", "") }, address))
}
