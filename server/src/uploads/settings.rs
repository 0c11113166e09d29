//! The settings and form fields of the uploads' own pages.

use model::{
    Address,
    settings::{Settings, UNLABELLED, labelled},
};

model::settings! {
    pub struct UploadSettings {
        /// The id of the file whose columns are being matched, or that is to be deleted.
        file: Option<String> = labelled("File"),
        /// The id of the format that its columns are matched to.
        format: Option<String> = UNLABELLED.named("as"),
        /// The id of the key that was offered in place of a withdrawn one.
        next: Option<String> = UNLABELLED,
        /// The page that a file was dropped on.
        back: Option<String> = UNLABELLED,
        /// The sheet whose columns are being matched.
        sheet: Option<String> = UNLABELLED,
        /// The address holds a form's choices, to show how they would read.
        trying: bool = UNLABELLED,
        /// Differs between any two showings of a form, so that one that is sent twice is known.
        once: Option<String> = UNLABELLED,
        /// Asks whether to delete.
        delete: bool = UNLABELLED,
        /// The receipt for a deletion that has just been made.
        deleted: Option<String> = UNLABELLED,
        withdrawn: bool = UNLABELLED,
        /// Withdrawing the links changed the key too.
        new_key: bool = UNLABELLED,
        key: String = UNLABELLED,
        blanks_are_zero: bool = labelled("A blank count means 0"),
        in_league: Option<String> = labelled("League of every match"),
        own_league: Option<String> = labelled("Or name a league of your own"),
    }
}

impl UploadSettings {
    /// Only a switch can fail to be read, and those only ask for a notice.
    pub fn of(address: &Address) -> Self {
        Self::read(address).unwrap_or_default()
    }
}
