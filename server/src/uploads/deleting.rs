//! Asking before files are deleted, and saying afterwards which went.

use model::{Address, Block, Choice, Field, Form, Link, Page, Problem, words};

use super::{
    Uploads, columns,
    keys::Token,
    manifest::{Manifest, StoredFile},
    settings::UploadSettings,
};
use crate::visit::Visit;

const MOST_NAMED: usize = 8;

fn named(files: &[StoredFile]) -> String {
    let mut names: Vec<String> = files.iter().take(MOST_NAMED).map(|file| file.name.clone()).collect();
    names.extend((files.len() > MOST_NAMED).then(|| words::count(files.len() - MOST_NAMED, "more file")));
    if names.is_empty() { "the upload".to_owned() } else { words::list(&names, "and") }
}

/// Each leads to the question.
pub fn forms(visit: &Visit, files: &[StoredFile]) -> Vec<Block> {
    let asking = visit.address.same_data_at("/data").with(UploadSettings::delete(), true);
    let form = |button: &str, fields| {
        Block::Form(Form { button: button.to_owned(), waits: true, ..Form::new(&asking, fields) })
    };
    let choices = files.iter().map(|file| Choice::new(file.id.as_str(), &file.name));
    let mut forms = vec![form("Delete the whole upload…", Vec::new())];
    forms.extend(
        (files.len() > 1)
            .then(|| form("Delete this file…", vec![Field::menu(UploadSettings::file(), "", choices)])),
    );
    forms
}

/// An upload whose manifest cannot be read can still be deleted whole.
pub fn question(visit: &Visit, manifest: Option<&Manifest>) -> Result<Page, Problem> {
    let (mut files, here) =
        (manifest.map_or(&[][..], |manifest| &manifest.files), |path| visit.address.same_data_at(path));
    let mut action = here("/data/delete");
    if let Some(manifest) = manifest.filter(|_| UploadSettings::of(&visit.address).file.is_some()) {
        let place = columns::place_of_file(&visit.address, manifest)?;
        files = &manifest.files[place..=place];
        action = action.with(UploadSettings::file(), files[0].id.as_str());
    }
    let (headline, after) = match manifest.is_some_and(|manifest| manifest.files.len() > files.len()) {
        true => ("Delete this file?", "The upload’s other files stay."),
        false => ("Delete the whole upload?", "Every link to it stops working."),
    };
    let ways_back = vec![
        Link::new("No, keep it", here("/data")),
        Link::new("Download the original files first", here("/data/files")),
    ];
    Ok(Page {
        blocks: vec![
            Block::Form(Form::post(action, "Yes, delete for good", Vec::new())),
            Block::Links(ways_back),
        ],
        ..Page::new(
            "Your data",
            headline,
            format!("This deletes {}, and cannot be undone. {after}", named(files)),
        )
    })
}

/// `page`, with a notice that `files` have gone. Their names stay out of the address.
pub fn announcing(uploads: &Uploads, page: &Address, files: &[StoredFile]) -> Address {
    let receipt = Token::random().as_str().to_owned();
    uploads.deletions.insert(receipt.clone(), format!("You have deleted {}.", named(files)));
    page.with(UploadSettings::deleted(), receipt)
}

pub fn notice(visit: &Visit, uploads: &Uploads) -> Option<Block> {
    let text = uploads.deletions.get(&UploadSettings::of(&visit.address).deleted?)?;
    Some(Block::Notice(text, None))
}
