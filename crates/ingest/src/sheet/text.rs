use std::borrow::Cow;

use charset_normalizer_rs::entity::NormalizerSettings;
use encoding_rs::Encoding;

use super::{Sheet, records::Records, small_pages::on_small_pages};
use crate::{cell::number::Decimal, limits::Budget};

/// What a file that is not UTF-8 may be. With more choices the detector is wrong more often.
const ENCODINGS: [&str; 4] = ["windows-1252", "windows-1254", "windows-1251", "windows-1253"];
/// The detector looks at this much, but would first decode all that it is given in each encoding.
const SAMPLE_BYTES: usize = 2_500;

const NOT_TEXT: &str = "It is not a CSV file, a workbook or a zip archive.";

impl<'a> Sheet<'a> {
    pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
        let sample = match str::from_utf8(bytes) {
            Ok(text) => return Ok(text.trim_start_matches('\u{feff}').into()),
            Err(error) => &bytes[error.valid_up_to().saturating_sub(16)..],
        };
        let settings = NormalizerSettings {
            include_encodings: ENCODINGS.map(String::from).into(),
            // Columns of numbers look like noise to it, and it would then give no answer.
            threshold: f32::MAX.into(),
            ..NormalizerSettings::default()
        };
        let sample = &sample[..sample.len().min(SAMPLE_BYTES)];
        let found = on_small_pages(|| charset_normalizer_rs::from_bytes(sample, Some(settings)))?;
        let encoding = found.get_best().and_then(|best| Encoding::for_label(best.encoding().as_bytes()));
        Ok(encoding.ok_or(NOT_TEXT)?.decode(bytes).0)
    }

    pub fn delimited(text: &'a str, budget: &'a Budget) -> Result<Self, String> {
        let start = &text[..text.floor_char_boundary(8_000)];
        if is_json(start) {
            return Err("It is JSON, which is not read. Save it as CSV or as a workbook.".to_owned());
        }
        if start.contains('\0') || start.starts_with("%PDF") {
            return Err(NOT_TEXT.to_owned());
        }
        let separator = separator(start);
        let mut records = Records::new(text, separator);
        let decimal = if separator == b';' { Decimal::Comma } else { Decimal::Point };
        Ok(Self::new(Box::new(move |row, width| records.read(row, width)), decimal, budget))
    }
}

fn is_json(start: &str) -> bool {
    let mut marks = start.chars().filter(|letter| !letter.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | '"' | ']'))
    )
}

/// The separator that splits the most lines alike. Decimal commas split fewer: never the header.
fn separator(start: &str) -> u8 {
    let present: Vec<u8> =
        b",;\t|".iter().copied().filter(|separator| start.as_bytes().contains(separator)).collect();
    if let [only] = present[..] {
        return only;
    }
    let evenness = |&separator: &u8| {
        let widths: Vec<usize> = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(start.as_bytes())
            .into_byte_records()
            .take(40)
            .flatten()
            .map(|row| row.len())
            .collect();
        let alike = |&width: &usize| (widths.iter().filter(|&&other| other == width).count(), width);
        widths.iter().filter(|&&width| width > 1).map(alike).max()
    };
    present.into_iter().max_by_key(evenness).unwrap_or(b',')
}
