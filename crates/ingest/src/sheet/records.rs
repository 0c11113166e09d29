use csv_core::ReadRecordResult;

use super::Row;
use crate::limits;

/// The records of delimited text. A line with no quotation mark is cut at its separators, as far as
/// it is wanted; any other goes to the csv crate's parser.
pub struct Records<'a> {
    separator: u8,
    rest: &'a str,
    /// The line that `rest` starts on.
    line: u32,
    /// Building it costs as much as reading a hundred rows, and few files need it.
    quoted: Option<Parser>,
}

struct Parser {
    reader: csv_core::Reader,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self { separator, rest: text, line: 1, quoted: None }
    }

    pub fn read(&mut self, row: &mut Row, width: usize) -> Result<bool, String> {
        let blank = self.rest.bytes().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        self.advance(blank);
        if self.rest.is_empty() {
            return Ok(false);
        }
        row.line = self.line;
        row.ends.clear();
        row.text.clear();
        let stop = memchr::memchr3(b'\n', b'\r', b'"', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(stop);
        if rest.starts_with('"') {
            self.read_quoted(row)?;
        } else {
            self.rest = rest;
            // Each of several joined files may open with a byte order mark.
            cut(line.trim_start_matches('\u{feff}'), self.separator, width, row)?;
        }
        Ok(true)
    }

    /// Moves on by `bytes`. A line ends in a line feed, or in a carriage return with none after it.
    fn advance(&mut self, bytes: usize) {
        let all = self.rest.as_bytes();
        let ends_line =
            |&at: &usize| all[at] == b'\n' || (all[at] == b'\r' && all.get(at + 1) != Some(&b'\n'));
        self.line += (0..bytes).filter(ends_line).count() as u32;
        self.rest = &self.rest[bytes..];
    }

    fn read_quoted(&mut self, row: &mut Row) -> Result<(), String> {
        let input = self.rest.as_bytes();
        let Parser { reader, cells, ends } = self.quoted.get_or_insert_with(|| Parser {
            reader: csv_core::ReaderBuilder::new().delimiter(self.separator).build(),
            cells: vec![0; input.len().min(limits::LINE_BYTES) + 1],
            ends: vec![0; limits::COLUMNS + 1],
        });
        reader.reset();
        let (mut result, read, written, mut ended) = reader.read_record(input, cells, ends);
        if result == ReadRecordResult::InputEmpty {
            if memchr::memchr_iter(b'"', input).count() % 2 == 1
                && memchr::memchr2(b'\n', b'\r', &cells[..written]).is_some()
            {
                return Err(format!("A quotation mark on line {} is never closed.", self.line));
            }
            let (last, _, _, more) = reader.read_record(&[], &mut cells[written..], &mut ends[ended..]);
            (result, ended) = (last, ended + more);
        }
        if result == ReadRecordResult::OutputFull {
            limits::line_bytes(usize::MAX)
                .map_err(|why| format!("{why} Line {} may have an unclosed quotation mark.", self.line))?;
        }
        let mut start = 0;
        for &end in &ends[..ended] {
            row.push(std::str::from_utf8(&cells[start..end]).map_err(|error| error.to_string())?);
            start = end;
        }
        self.advance(read);
        Ok(())
    }
}

fn cut(line: &str, separator: u8, width: usize, row: &mut Row) -> Result<(), String> {
    limits::line_bytes(line.len())?;
    // A header in the middle of joined files opens with words alone, and is needed whole.
    let is_data = line.bytes().take(32).any(|byte| byte.is_ascii_digit());
    let room = if is_data { width } else { usize::MAX }.min(limits::COLUMNS).min(line.len()) + 1;
    row.ends.resize(room, 0);
    let mut found = 0;
    // Cells are a few bytes long, so a branch at each separator would mostly be guessed wrong.
    for (at, byte) in line.bytes().enumerate() {
        let Some(end) = row.ends.get_mut(found) else { break };
        *end = at;
        found += usize::from(byte == separator);
    }
    if found < room {
        row.ends.truncate(found);
        row.ends.push(line.len());
    }
    row.text.push_str(&line[..row.ends[row.ends.len() - 1]]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn gives_back_the_wanted_cells_that_the_csv_crate_wrote(
            rows in prop::collection::vec(prop::collection::vec("[a1é ]{0,4}|[a1é]{0,2}|[a1é,;\"\n]{0,3}", 2..7), 1..6),
            separator in prop::sample::select(b",;\t".to_vec()),
            width in 1..8usize,
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
            rows.iter().for_each(|cells| writer.write_record(cells).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let (mut records, mut row, mut line) = (Records::new(&text, separator), Row::default(), 1);
            for cells in &rows {
                prop_assert!(records.read(&mut row, width).unwrap());
                prop_assert!(row.cells().take(width).eq(cells.iter().take(width).map(|cell| cell.trim())));
                prop_assert_eq!(row.line, line);
                line += 1 + cells.concat().matches('\n').count() as u32;
            }
            prop_assert!(!records.read(&mut row, width).unwrap());
        }
    }
}
