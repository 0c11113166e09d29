//! The least that makes a workbook of each kind.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

pub fn zipped(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, SimpleFileOptions::default().compression_method(method))
            .expect("in memory");
        archive.write_all(bytes).expect("in memory");
    }
    archive.finish().expect("in memory").into_inner()
}

/// A workbook around one worksheet.
pub fn xlsx(worksheet: &[u8]) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |what: &str, to: &str| {
        format!(r#"<Relationships><Relationship Id="r" Type="{kind}/{what}" Target="{to}"/></Relationships>"#)
    };
    let book =
        format!(r#"<workbook xmlns:r="{kind}"><sheets><sheet name="S" r:id="r"/></sheets></workbook>"#);
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    zipped(
        CompressionMethod::Stored,
        &[
            ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
            ("xl/workbook.xml", book.as_bytes()),
            ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/s.xml").as_bytes()),
            ("xl/styles.xml", styles.as_bytes()),
            ("xl/sharedStrings.xml", b"<sst><si><t>Shared</t></si></sst>"),
            ("xl/worksheets/s.xml", worksheet),
        ],
    )
}

pub fn xlsx_sheet(csv: &str) -> String {
    let row = |(line, cells): (usize, &str)| {
        let cell = |(column, text): (char, &str)| match text.parse::<f64>() {
            Ok(_) => format!(r#"<c r="{column}{line}" s="0"><v>{text}</v></c>"#),
            Err(_) => format!(r#"<c r="{column}{line}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        format!(r#"<row r="{line}">{}</row>"#, ('A'..).zip(cells.split(',')).map(cell).collect::<String>())
    };
    format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        (1..).zip(csv.lines()).map(row).collect::<String>()
    )
}

pub fn ods(content: &[u8]) -> Vec<u8> {
    zipped(
        CompressionMethod::Stored,
        &[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b"<manifest:manifest/>"),
            ("content.xml", content),
        ],
    )
}

pub fn ods_content(csv: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#),
        Err(_) => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let row = |line: &str| {
        format!("<table:table-row>{}</table:table-row>", line.split(',').map(cell).collect::<String>())
    };
    let rows: String = csv.lines().map(row).collect();
    format!(r#"<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>"#)
}

/// An `.xlsb` record: its type and its length, each in groups of seven bits, and then its fields.
fn record(kind: usize, fields: &[&[u8]]) -> Vec<u8> {
    let in_sevens = |number: usize| match number {
        0..0x80 => vec![number as u8],
        _ => vec![number as u8 | 0x80, (number >> 7) as u8],
    };
    [in_sevens(kind), in_sevens(fields.concat().len()), fields.concat()].concat()
}

fn wide(text: &str) -> Vec<u8> {
    let length = (text.encode_utf16().count() as u32).to_le_bytes();
    length.into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect()
}

pub fn xlsb(worksheet: &[u8]) -> Vec<u8> {
    const SHEET: usize = 0x9c;
    const END_OF_SHEETS: usize = 0x90;
    const END_OF_BOOK: usize = 0x84;
    let book = [
        record(SHEET, &[&[0; 8], &wide("r"), &wide("S")]),
        record(END_OF_SHEETS, &[]),
        record(END_OF_BOOK, &[]),
    ];
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
    let relations = format!(
        r#"<Relationships><Relationship Id="r" Type="{kind}" Target="worksheets/s.bin"/></Relationships>"#
    );
    zipped(
        CompressionMethod::Stored,
        &[
            ("xl/workbook.bin", &book.concat()),
            ("xl/_rels/workbook.bin.rels", relations.as_bytes()),
            ("xl/worksheets/s.bin", worksheet),
        ],
    )
}

pub fn xlsb_sheet(csv: &str) -> Vec<u8> {
    const ROW: usize = 0;
    const NUMBER: usize = 5;
    const TEXT: usize = 6;
    const START_OF_CELLS: usize = 0x91;
    const END_OF_CELLS: usize = 0x92;
    const DIMENSIONS: usize = 0x94;
    let mut records = vec![record(DIMENSIONS, &[&[0; 16]]), record(START_OF_CELLS, &[])];
    for (row, line) in (0u32..).zip(csv.lines()) {
        records.push(record(ROW, &[&row.to_le_bytes(), &[0; 13]]));
        records.extend((0u32..).zip(line.split(',')).map(|(column, text)| match text.parse::<f64>() {
            Ok(number) => record(NUMBER, &[&column.to_le_bytes(), &[0; 4], &number.to_le_bytes()]),
            Err(_) => record(TEXT, &[&column.to_le_bytes(), &[0; 4], &wide(text)]),
        }));
    }
    records.push(record(END_OF_CELLS, &[]));
    records.concat()
}
