//! Pages of the built-in figures. After a deliberate change, run with `INSTA_UPDATE=always` and read the diff.

mod axes;
mod labels;
mod managers;
mod scenes;
mod selections;
mod text;

use std::sync::LazyLock;

use ingest::{Options, Source};
use model::{Address, Page};
use pages::{
    Library, Request,
    output::{self, Format},
};

/// Made-up matches of a four-club league, in which each club meets each other six times.
fn matches() -> String {
    let mut text = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,HC,AC,HF,AF,HY,AY\n".to_owned();
    let clubs = ["Northtown", "Southport Vale", "Eastwick", "Westby"];
    let fixtures = (0..16).filter(|n| n / 4 != n % 4).cycle().take(36);
    for (n, fixture) in fixtures.enumerate() {
        let (home, away) = (fixture / 4, fixture % 4);
        let counts = [n % 3, n % 2, 16 - home - n % 5, 12 - away + n % 4, 3 + n % 4, 2 + n % 3];
        let more = [7 - home + n % 2, 3 + n % 5, 9 + home + n % 6, 10 + away + n % 7, n % 4, (n + away) % 3];
        let cells: Vec<String> = counts.iter().chain(&more).map(usize::to_string).collect();
        let date = format!("2024-{:02}-{:02}", 8 + n / 9, 1 + 3 * (n % 9));
        text += &format!("Hill League,{date},{},{},{}\n", clubs[home], clubs[away], cells.join(","));
    }
    text
}

fn squad() -> String {
    let row = |n: usize| format!("Player {n},{},{},{}\n", n * n % 11, 20 + 7 * n % 13, 30 * (n % 3) + n % 4);
    (1..=24).map(row).fold("Name,Goals,Tackles,Passes\n".to_owned(), |text, row| text + &row)
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let files = [("hill.csv", matches()), ("squad.csv", squad())];
    let sources = files.map(|(name, text)| Source::bytes(name, text.into_bytes()));
    Library::load(&sources, Options { built_in: true, as_tables: false }).unwrap()
});

fn answer<T>(address: &str, tables_only: bool, read: impl FnOnce(&Request, &Page) -> T) -> T {
    let address = &Address::parse(address);
    let request = Request { library: &LIBRARY, address, progress: &Default::default(), tables_only };
    read(&request, &pages::page(&request).unwrap_or_else(|problem| panic!("{address}: {problem}")))
}

fn file(request: &Request, page: &Page, part: &str, format: Format) -> String {
    String::from_utf8(output::write(request, page, Some(part), format).unwrap().bytes).unwrap()
}
