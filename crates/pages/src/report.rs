//! The import report: what each file was taken for, and each row that was left out.

use ingest::{Dataset, FileReport, Kind, TEMPLATES};
use model::{
    Address, Block, Link, Page, Problem, Route, Season, Table,
    settings::{ClubSettings, LeagueSettings, WindowSettings},
    words,
};

use crate::{Request, this_season::form_of};

/// A page lists this many rows with problems; the download has them all.
const MOST_SHOWN: usize = 500;

pub fn taken_for(file: &FileReport) -> String {
    match (file.kind, &file.failure) {
        (Some(kind), None) if file.taken_for.is_empty() => kind.name().to_owned(),
        (Some(kind), None) => format!("{}: {}", kind.name(), file.taken_for),
        _ => "not used".to_owned(),
    }
}

/// Why none of the user's files is of the `wanted` kind, or of any kind, if none is.
pub fn why_unusable(files: &[FileReport], wanted: Option<Kind>) -> Option<String> {
    if files.iter().any(|file| file.is_usable(wanted)) {
        return None;
    }
    // The templates are in the order of the kinds.
    let needed = wanted.map_or(&[][..], |kind| {
        let template = &TEMPLATES[kind as usize];
        &template.columns[..template.required]
    });
    let needed: Vec<&str> = needed.iter().map(|column| column.0).collect();
    let needed = if needed.is_empty() {
        String::new()
    } else {
        format!(" That needs {}.", words::list(&needed, "and"))
    };
    let wanted = wanted.map_or("anything usable", Kind::name);
    let reason = |file: &FileReport| match &file.failure {
        Some(failure) => format!("{}: {failure}", file.name),
        None if file.kind == Some(Kind::Table) => {
            format!(
                "{}: Its columns were not recognised as {}. It has {}.{needed}",
                file.name,
                wanted,
                file.preview
                    .first()
                    .map_or(String::new(), |header| header[..header.len().min(12)].join(", "))
            )
        }
        None => format!("{}: It holds {}.", file.name, file.kind.map_or("", Kind::name)),
    };
    let mut lines: Vec<String> = files.iter().take(10).map(reason).collect();
    lines.extend(
        files
            .len()
            .checked_sub(10)
            .filter(|&more| more > 0)
            .map(|more| format!("And {}.", words::count(more, "more file"))),
    );
    Some(if lines.is_empty() {
        "There are no files there.".to_owned()
    } else {
        format!("None of the files holds {wanted}.\n{}", lines.join("\n"))
    })
}

/// The studies that the user's files open, the likeliest first.
pub fn studies(data: &Dataset, address: &Address) -> Vec<Link> {
    let seasons = data.report.iter().flat_map(|file| &file.seasons);
    let one_clubs =
        seasons.filter_map(|&(league, season)| Some((season, data.only_club_of(league, season)?))).max();
    let form = |(season, club): (Season, usize)| {
        Link::new(format!("Open the form of {}", data.clubs[club].name), form_of(data, address, club, season))
    };
    let mut links = Vec::from_iter(one_clubs.map(form));
    let own = || data.team_seasons.iter().filter(|row| data.own.contains(&(row.league, row.season)));
    if let Some(row) = own().find(|row| row.moments.matches > 0) {
        let map = address.to(Route::Map).with(LeagueSettings::league(), &data.leagues[row.league].code);
        // One new season stands out against the history, if it has enough matches to be drawn.
        let alone = data.own.iter().filter(|own| own.0 == row.league).count() == 1
            && row.moments.matches >= analysis::style_map::FEWEST_MATCHES;
        links.push(Link::new(
            "Open the style map",
            if alone {
                map.with(WindowSettings::from(), row.season.start)
                    .with(WindowSettings::to(), row.season.start)
            } else {
                map
            },
        ));
    }
    links.extend(own().next().map(|row| {
        Link::new(
            "Open the trajectories",
            address.to(Route::Trajectories).with(LeagueSettings::league(), &data.leagues[row.league].code),
        )
    }));
    let managed = data.spells.iter().filter(|spell| spell.is_own).max_by_key(|spell| spell.days.start());
    links.extend(managed.map(|spell| {
        let club = &data.clubs[spell.club];
        Link::new(
            format!("Open the managers of {}", club.name),
            address.to(Route::Club).with(ClubSettings::club(), &club.id),
        )
    }));
    let others = [
        (Kind::TeamMatches, "Open the playing styles", Route::Styles),
        (Kind::Players, "Open the player roles", Route::Players),
        (Kind::Table, "Group the table", Route::Cluster),
    ];
    links.extend(
        others
            .into_iter()
            .filter(|other| data.has(other.0))
            .map(|(_, text, route)| Link::new(text, address.to(route))),
    );
    links
}

pub fn page(request: &Request) -> Result<Page, Problem> {
    let files = &request.data().report;
    if files.is_empty() {
        let add = Block::Links(vec![Link::new("Add your data", request.address.same_data_at("/data"))]);
        return Ok(Page {
            blocks: vec![add],
            ..Page::new("Import report", "No files yet", "Everything here comes from the built-in figures.")
        });
    }
    let total = |of: fn(&FileReport) -> usize| files.iter().map(of).sum::<usize>();
    let failed = total(|file| file.failure.is_some().into());
    let headline = match failed {
        0 => format!("Read {}", words::count(files.len(), "file")),
        _ => format!(
            "Read {} of {}",
            words::thousands(files.len() - failed),
            words::count(files.len(), "file")
        ),
    };
    let lead = format!(
        "{} used; {} left out.",
        words::count(total(|file| file.used), "row"),
        words::thousands(total(|file| file.left_out))
    );

    let mut failures_first: Vec<&FileReport> = files.iter().collect();
    failures_first.sort_by_key(|file| file.failure.is_none());
    let each_file = Table::of(failures_first)
        .text("file", "File", |file| &file.name)
        .text("taken_for", "Taken for", taken_for)
        .count("used", "Used", |file| file.used)
        .count("left_out", "Left out", |file| file.left_out)
        .text("notes", "Notes", |file| {
            file.failure.iter().chain(&file.notes).cloned().collect::<Vec<_>>().join(" ")
        });
    let mut blocks = vec![each_file.titled("files", "Each file").into()];

    let remarks = files.iter().flat_map(|file| file.remarks.iter().map(move |remark| (file, remark)));
    let (all, shown) =
        (total(|file| file.remarks.len()), if request.tables_only { usize::MAX } else { MOST_SHOWN });
    let title = if all > shown {
        format!("The first {shown} of {}; the download has them all", words::thousands(all))
    } else {
        "Each row".to_owned()
    };
    let table = Table::of(remarks.take(shown))
        .text("file", "File", |(file, _)| &file.name)
        .count("line", "Line", |(_, remark)| remark.line)
        .text("left_out", "Left out", |(_, remark)| remark.left_out)
        .text("reason", "Reason", |(_, remark)| &remark.reason)
        .titled("rows", title);
    blocks.extend((all > 0 || request.tables_only).then(|| {
        Block::Folded(
            format!("{} left out in whole or in part", words::count(all, "row")),
            vec![table.into()],
        )
    }));
    Ok(Page {
        top: vec![Block::Actions(studies(request.data(), request.address))],
        blocks,
        ..Page::new("Import report", headline, lead)
    })
}
