//! Joins the files of one kind, so that what is given twice counts once.

mod copies;
mod identify;
mod matches;
mod misspellings;
mod mistyped_years;
mod players;
mod redating;
mod sponsors;
mod team_matches;

pub use matches::{Holdings, matches};
pub use players::players;
pub use team_matches::team_matches;

use crate::FileReport;

/// Where a row came from: its file's place among the reports, and its line.
type Origin = (usize, u32);

/// This week's file repeats last week's, and nothing is lost by that.
fn report_repeat(
    reports: &mut [FileReport],
    (file, line): Origin,
    (kept_file, kept_line): Origin,
    same: bool,
) {
    if same && file != kept_file {
        reports[file].in_another_file += 1;
        return;
    }
    let place = match file == kept_file {
        true => format!("line {kept_line}"),
        false => format!("line {kept_line} of {}", reports[kept_file].name),
    };
    let reason = if same {
        format!("the same as {place}")
    } else {
        format!("also on {place}, with other figures; those are used")
    };
    reports[file].overruled += usize::from(!same);
    reports[file].leave_out(line, reason);
}
