//! Joins the files of one kind, so that what is given twice counts once.

mod copies;
mod matches;
mod mistyped_years;
mod players;
mod redating;
mod team_matches;

pub use matches::{Holdings, matches};
pub use players::players;
pub use team_matches::team_matches;

use crate::FileReport;

/// Where a row came from: its file's place among the reports, and its line.
type Origin = (usize, u32);

fn report_repeat(
    reports: &mut [FileReport],
    (file, line): Origin,
    (kept_file, kept_line): Origin,
    same: bool,
) {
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
