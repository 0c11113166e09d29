//! Display names, the spellings that are the same club, nicknames for the search box, and colours.

use std::ops::RangeInclusive;

use model::Season;

use super::{Format, Parsed, each_row};
use crate::{FileReport, clean, header::Header, sheet::Sheet};

pub static CLUB_NAMES: Format = Format {
    id: "club-names",
    title: "Club names",
    name: "club names",
    template: "country,name,aliases,nicknames,from,to,colours\nScotland,Northtown Athletic,Northtown|N'town Ath,The Northies,,,#7a1f3d|#6cabdd\n",
    required: 0,
    columns: &[],
    is_settings: true,
    recognises: |header| ["country", "name", "aliases"].iter().all(|name| header.has(name)),
    read: |sheet, header, _, report| read(sheet, header, report).map(Parsed::ClubNames),
};

pub struct ClubNames {
    pub country: String,
    pub name: String,
    pub aliases: Vec<String>,
    pub nicknames: Vec<String>,
    /// The starting years of the seasons in which the aliases mean this club, if not all.
    pub years: Option<RangeInclusive<u16>>,
    pub colours: Vec<u32>,
}

pub fn split_names(cell: &str) -> Vec<String> {
    cell.split('|').map(clean).filter(|name| !name.is_empty()).collect()
}

fn years(from: &str, to: &str) -> Result<Option<RangeInclusive<u16>>, String> {
    let year = |text: &str| {
        (!text.is_empty()).then(|| clean(text).parse::<Season>().map(|season| season.start)).transpose()
    };
    let (from, to) = (year(from)?, year(to)?);
    Ok(from.or(to).map(|_| from.unwrap_or(0)..=to.unwrap_or(u16::MAX)))
}

/// `#ef0107|#fff`. `None` if any is written another way.
fn colours(cell: &str) -> Option<Vec<u32>> {
    let colour = |text: &str| {
        let digits: Option<Vec<u32>> =
            text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16)).collect();
        match digits?[..] {
            [red, green, blue] => Some(0x11 * (red << 16 | green << 8 | blue)),
            ref six @ [_, _, _, _, _, _] => Some(six.iter().fold(0, |colour, digit| colour << 4 | digit)),
            _ => None,
        }
    };
    cell.split(['|', ',', ';', '/', ' ']).filter(|text| !text.is_empty()).map(colour).collect()
}

fn read(sheet: &mut Sheet, header: &Header, report: &mut FileReport) -> Result<Vec<ClubNames>, String> {
    let columns =
        ["country", "name", "aliases", "nicknames", "from", "to", "colours"].map(|name| header.find(name));
    each_row(sheet, report, |row, _, report| match columns.map(|column| row.get(column)) {
        ["", ..] | [_, "", ..] => Err("it needs a country and a name".to_owned()),
        [country, name, aliases, nicknames, from, to, kit] => Ok(ClubNames {
            country: clean(country),
            name: clean(name),
            aliases: split_names(aliases),
            nicknames: split_names(nicknames),
            years: years(from, to)?,
            colours: colours(kit).unwrap_or_else(|| {
                report.remark(
                    row.line,
                    format!("“{}” is not a colour like #ef0107, so it is not used", clean(kit)),
                );
                Vec::new()
            }),
        }),
    })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::colours;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn colours_are_read_in_either_case_and_with_any_separator(a in 0..1u32 << 24, b in 0..1u32 << 24, between in "[|,;/] ?") {
            prop_assert_eq!(colours(&format!("#{a:06x}{between}{b:06X}")), Some(vec![a, b]));
        }
    }

    #[test]
    fn a_blank_is_no_colour_and_a_word_is_refused() {
        assert_eq!(
            ["", "#f80", "red", "#12345"].map(colours),
            [Some(vec![]), Some(vec![0xff8800]), None, None]
        );
    }
}
