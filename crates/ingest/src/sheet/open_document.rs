//! The size of an `.ods` workbook once its repeated rows and cells are written out.

use quick_xml::events::{BytesStart, Event};

fn repeats(tag: &BytesStart, name: &str) -> u64 {
    let value = tag.try_get_attribute(name).ok().flatten();
    value.and_then(|attribute| attribute.value.parse().ok()).unwrap_or(1)
}

/// How far one sheet has got, and where its last filled cell is.
#[derive(Default)]
struct Extent {
    rows: u64,
    columns: u64,
    filled_rows: u64,
    filled_columns: u64,
}

/// About how many cells' worth of memory `content` takes. calamine lays out every cell up to the
/// furthest filled one, and copies each repeat, so a few hundred bytes could ask for gigabytes.
pub fn cells_laid_out(content: impl std::io::BufRead) -> Result<u64, quick_xml::Error> {
    const BYTES_IN_A_CELL: u64 = 32;
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut sheet, mut cells, mut rows, mut copies) = (Extent::default(), 0u64, 1, 1u64);
    loop {
        buffer.clear();
        let (mut bytes, mut more) = (0, 0);
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    rows = repeats(&tag, "table:number-rows-repeated");
                    (sheet.rows, sheet.columns) = (sheet.rows.saturating_add(rows), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = repeats(&tag, "table:number-columns-repeated");
                    (sheet.columns, copies) =
                        (sheet.columns.saturating_add(columns), rows.saturating_mul(columns));
                    if tag.contains("value") || tag.contains("formula") {
                        sheet.filled_rows = sheet.rows;
                        sheet.filled_columns = sheet.filled_columns.max(sheet.columns);
                        bytes = tag.len() as u64 / 4;
                    }
                }
                "text:s" => bytes = repeats(&tag, "text:c"),
                _ => {}
            },
            Event::Text(text) => bytes = text.trim().len() as u64,
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                more = sheet.filled_rows.saturating_mul(sheet.filled_columns);
                (sheet, copies) = (Extent::default(), 1);
            }
            Event::Eof => {
                return Ok(cells.saturating_add(sheet.filled_rows.saturating_mul(sheet.filled_columns)));
            }
            _ => {}
        }
        cells = cells.saturating_add(more).saturating_add(bytes.saturating_mul(copies) / BYTES_IN_A_CELL);
    }
}
