//! What the page of every built-in manager says, against its own table.

use model::{Cell, Measure, Page};

use crate::{LIBRARY, answer};

fn column<'a>(page: &'a Page, key: &str) -> &'a [Cell] {
    let eras = page.tables().find(|table| table.id == "eras").unwrap();
    &eras.columns.iter().find(|column| column.key == key).unwrap().cells
}

fn links(page: &Page) -> Vec<(String, String)> {
    let link = |cell: &Cell| {
        if let Cell::Link(text, href) = cell { (text.clone(), href.clone()) } else { panic!("{cell:?}") }
    };
    column(page, "era").iter().map(link).collect()
}

#[test]
fn each_headline_gives_its_managers_figure() {
    let (data, mut pages) = (&LIBRARY.data, 0);
    for spells in data.spells.chunk_by(|a, b| a.club == b.club) {
        let address = format!("/club?club={}", data.clubs[spells[0].club].id);
        let has_eras = |page: &Page| page.tables().any(|table| table.id == "eras");
        for (manager, href) in
            answer(&address, true, |_, page| if has_eras(page) { links(page) } else { Vec::new() })
        {
            answer(&href, true, |_, page| {
                let row = links(page).iter().position(|(text, _)| *text == manager).unwrap();
                let figure = |key: &str| {
                    if let Cell::Number(value) = column(page, key)[row] { value } else { f64::NAN }
                };
                let claim = |measure: &Measure| {
                    let per_game = [1, 2].map(|decimals| {
                        format!(": {:.decimals$} {} a game", figure(measure.key()), measure.name())
                    });
                    [format!(": {} at ", measure.name())].into_iter().chain(per_game)
                };
                let mut claims = Measure::STYLE.iter().flat_map(claim);
                assert!(claims.any(|claim| page.headline.contains(&claim)), "{href}: {}", page.headline);
                let is_partial = column(page, "left_out")[row] != Cell::from("");
                assert_eq!(
                    page.headline.split(':').next().unwrap().contains("except in"),
                    is_partial,
                    "{href}"
                );
                assert!(
                    page.lead.starts_with(&format!("From {} matches", figure("matches"))),
                    "{href}: {}",
                    page.lead
                );
                assert!(page.source.contains("Wikipedia"), "{href}");
            });
            pages += 1;
        }
    }
    assert!(pages > 200, "{pages}");
}
