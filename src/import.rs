use anstream::eprintln;
use anyhow::bail;
use ingest::{Choices, Dataset, FileReport, Format, formats::TABLE};
use model::words;

fn is_settings(file: &FileReport) -> bool {
    file.format.is_some_and(|format| format.is_settings)
}

/// Fails if a heading or a sheet that was named is in no file, since that is a slip.
pub fn check_choices(data: &Dataset, choices: &Choices) -> anyhow::Result<()> {
    let is_matched = |heading: &String| data.report.iter().any(|file| file.matched.contains(heading));
    if let Some((heading, _)) = choices.columns.iter().find(|(heading, _)| !is_matched(heading)) {
        let listed = data.report.iter().find(|file| !file.headings.is_empty());
        let hint = listed.map(|file| format!(" {} has: {}.", file.name, file.headings.join("; ")));
        let failure = || {
            data.report.iter().find_map(|file| Some(format!(" {}: {}", file.name, file.failure.as_ref()?)))
        };
        bail!("No file has the heading “{heading}”.{}", hint.or_else(failure).unwrap_or_default());
    }
    match &choices.sheet {
        Some(sheet) if data.report.iter().all(|file| file.sheet.is_empty() && file.failure.is_none()) => {
            bail!("None of the files has sheets, so there is none called “{sheet}”.")
        }
        _ => Ok(()),
    }
}

/// Says on standard error what became of the user's files, and fails if none can serve as `wanted`.
pub fn report_import(data: &Dataset, wanted: Option<&Format>) -> anyhow::Result<()> {
    let only_settings = data.report.iter().all(is_settings);
    if let Some(why) = pages::report::why_unusable(&data.report, wanted.filter(|_| !only_settings)) {
        bail!(why);
    }
    for file in &data.report {
        let notes = file.notes.iter().filter(|_| data.report.len() <= 5 && file.format != Some(&TABLE));
        file.failure.iter().chain(notes).for_each(|text| eprintln!("{}: {text}", file.name));
        // One lost rule or name changes a result, so each is spelt out.
        let is_spelt_out = is_settings(file) && file.failure.is_none();
        for remark in file.remarks.iter().filter(|remark| is_spelt_out && remark.left_out).take(20) {
            eprintln!(
                "{}: Line {} is left out: {}.",
                file.name,
                remark.line,
                remark.reason.trim_end_matches('.')
            );
        }
    }
    let total = |of: fn(&FileReport) -> usize| data.report.iter().map(of).sum::<usize>();
    let (left_out, in_part) = (
        total(|file| file.left_out),
        total(|file| file.remarks.iter().filter(|remark| !remark.left_out).count()),
    );
    let replacing = total(|file| file.replaces_built_in.into());
    let details = [
        (left_out > 0).then(|| format!("{} left out", words::thousands(left_out))),
        (in_part > 0).then(|| format!("{} with a remark", words::thousands(in_part))),
        (replacing > 0 && data.report.len() > 5)
            .then(|| format!("{} in place of built-in seasons", words::count(replacing, "file"))),
    ];
    let details: Vec<String> = details.into_iter().flatten().collect();
    let details = if details.is_empty() {
        String::new()
    } else {
        format!("; {}. “team-style-map check” lists them", details.join("; "))
    };
    eprintln!(
        "Used {} from {}{details}.",
        words::count(total(|file| file.used), "row"),
        words::count(total(|file| file.failure.is_none().into()), "file")
    );
    Ok(())
}
