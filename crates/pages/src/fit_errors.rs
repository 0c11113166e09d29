use analysis::FitError;
use model::{Problem, settings::ClusterSettings};

pub fn explain(error: FitError) -> Problem {
    let setting =
        matches!(error, FitError::TooFewDifferentRows { .. }).then_some(ClusterSettings::groups().0.name);
    let problem = Problem::unanswerable(match error {
        FitError::TooFewDifferentRows { groups, different } => {
            format!("{groups} groups need at least {groups} different rows, and there are {different}.")
        }
        FitError::NothingVaries => {
            "None of the chosen columns differs from row to row, so there is nothing to group by.".to_owned()
        }
        FitError::ConstantFeature(name) => {
            format!("Every team has the same {name}, so the table is singular. Check that column.")
        }
        FitError::Singular => {
            "The table is singular: one feature follows exactly from the others. Check for copied columns or teams.".to_owned()
        }
        FitError::TooFewTeamSeasons { needed, training, held_out } => format!(
            "Playing styles need at least {needed} team-seasons, and these files give {training}{}. Add more clubs’ workbooks or more seasons.",
            if held_out > 0 { format!(", besides {held_out} held out") } else { String::new() }
        ),
        FitError::NoScores => "The top clubs cannot be told, because no match has a known score. That needs “Goals”, and either \
                               “Opposition” or goalkeepers’ “Goals Conceded”. Set the number of top clubs to 0."
            .to_owned(),
    });
    Problem { setting, ..problem }
}
