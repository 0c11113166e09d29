//! Each page's sentences, and the start of each of its tables, both as people and as scripts read it.

use model::{Block, Page};
use pages::{Request, output::Format};

use crate::{answer, file};

const LINES_OF_A_TABLE: usize = 5;

fn outline(request: &Request, page: &Page) -> String {
    let mut lines = vec![page.kicker.clone(), page.headline.clone(), page.lead.clone()];
    lines.extend(page.all_blocks().filter_map(|block| match block {
        Block::Heading(_, text) => Some(format!("# {text}")),
        Block::Subheading(text, _) | Block::Folded(text, _) => Some(format!("## {text}")),
        Block::Text(text) | Block::Note(text) | Block::Notice(text, _) => Some(text.clone()),
        Block::Figure(figure) => Some(format!("[{}] {}. {}", figure.id, figure.title, figure.note)),
        _ => None,
    }));
    lines.extend([page.method.clone(), page.source.clone(), format!("{:.4?}", page.facts)]);
    for table in page.tables() {
        let [text, csv] = [Format::Table, Format::Csv].map(|format| file(request, page, &table.id, format));
        lines.push(format!("\n[{}] {} lines", table.id, csv.lines().count()));
        lines.extend(text.lines().take(3).chain(csv.lines().take(LINES_OF_A_TABLE)).map(str::to_owned));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

macro_rules! snapshots {
    ($($name:ident: $address:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(answer($address, true, outline));
        }
    )*};
}

snapshots! {
    map: "/?league=SC0&pick=hearts-2025-26",
    map_of_six_groups: "/?league=E0&groups=6",
    findings: "/findings?league=SC0&resamples=10",
    walk: "/walk?league=SC0&step=4",
    walk_to_the_end: "/walk?league=SC0&start=3&step=600",
    records: "/records?league=SC0",
    results: "/results?league=E0&season=2015-16",
    era: "/club?club=liverpool&era=klopp",
    compare_eras: "/compare?a=tottenham-hotspur&a_season=pochettino&b=arsenal&b_season=2010..2014",
    brief: "/form?club=northtown&opponent=westby",
    club: "/club?club=hearts",
    club_directory: "/club",
    compare: "/compare?a=hearts&a_season=2005-06&b=liverpool&b_season=2019-20",
    form: "/form?club=northtown&date=2024-10-01",
    trajectories: "/trajectories?league=SC0&club=hearts&season=2013-14",
    styles: "/styles?resamples=5",
    players: "/players?preset=strikers&features=on",
    teams: "/players?by=team",
    cluster: "/cluster?groups=3",
    report: "/report",
}
