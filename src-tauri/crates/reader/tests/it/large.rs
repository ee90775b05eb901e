//! Files long enough to be read in many pieces.

use std::collections::HashSet;
use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Format, Formula, Workbook};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::support::{Files, csv, files};

const SHEET: &str = "xl/worksheets/sheet1.xml";
const ROWS: u32 = 10_000;

#[test]
fn every_cell_of_a_long_text_is_kept_whether_or_not_its_column_repeats() {
    let row = |n: usize| {
        let mixed = n.wrapping_mul(2_654_435_761) % 1_000_003;
        let note = if n.is_multiple_of(7) { String::new() } else { format!("a \"long\" note about {}", mixed % 900) };
        [(n - n % 1000 / 999).to_string(), (mixed * 1000).to_string(), format!("é{}", mixed % 5000), note]
    };
    let rows: Vec<_> = (0..45_000).map(row).collect();
    let line = |[id, far, tag, note]: &[String; 4]| format!("{id},{far}, {tag} ,\"{}\"\r\n", note.replace('"', "\"\""));
    let table = csv(format!("n,far,tag,note\r\n{}", rows.iter().map(line).collect::<String>())).read(&[]).unwrap();

    assert!(table.rows(0..rows.len()) == rows.iter().map(|row| row.to_vec()).collect::<Vec<_>>());
    for (index, column) in table.look().columns.iter().enumerate() {
        let values: Vec<_> = rows.iter().map(|row| &row[index]).filter(|cell| !cell.is_empty()).collect();
        let expected = (rows.len() - values.len(), values.iter().collect::<HashSet<_>>().len());
        assert_eq!((column.blanks, column.distinct), expected, "{}", column.name);
    }
}

/// A header, and then rows numbered from 1 with a gap halfway. The last two share a merged label.
fn long_book(result: impl Fn(u32) -> &'static str) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["shop", "qty", "twice"]).unwrap();
    for n in 1..=ROWS {
        let row = n + u32::from(n > ROWS / 2);
        sheet.write(row, 0, format!("Shop {}", n % 50)).unwrap();
        sheet.write(row, 1, n).unwrap();
        sheet.write(row, 2, Formula::new("=B2*2").set_result(result(n))).unwrap();
    }
    sheet.merge_range(ROWS, 0, ROWS + 1, 0, "Quay", &Format::new().set_bold()).unwrap();
    book.save_to_buffer().unwrap()
}

fn rewritten(book: &[u8], edit: impl Fn(String) -> String) -> Vec<u8> {
    let (mut zip, mut copy) = (ZipArchive::new(Cursor::new(book)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..zip.len() {
        let (mut part, mut xml) = (zip.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut xml).unwrap();
        let name = part.name().unwrap().to_string();
        copy.start_file(&name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        copy.write_all(if name == SHEET { edit(xml) } else { xml }.as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn book(bytes: &[u8]) -> Files {
    files(&[("book.xlsx", bytes)])
}

#[test]
fn a_long_sheet_is_read_alike_however_its_xml_is_written() {
    let plain = long_book(|n| if n < ROWS { "0" } else { "7" });
    // Only the row after the gap needs to say where it is.
    let unnumbered = rewritten(&plain, |xml| {
        let after_gap = format!("{}\"", ROWS / 2 + 3);
        let parts = xml.split(" r=\"").enumerate().map(|(index, part)| match index {
            0 => part.to_owned(),
            _ if part.starts_with(&after_gap) => format!(" r=\"{part}"),
            _ => part.split_once('"').unwrap().1.to_owned(),
        });
        parts.collect()
    });
    let prefixed = rewritten(&plain, |xml| xml.replace('<', "<x:").replace("<x:/", "</x:").replace("<x:?", "<?"));
    for bytes in [plain, unnumbered, prefixed] {
        let table = book(&bytes).read(&[]).unwrap();
        let (columns, last) = (&table.look().columns, ROWS as usize - 1);
        assert_eq!((table.look().rows, columns[1].sum), (last + 1, Some(f64::from(ROWS * (ROWS + 1) / 2))));
        assert_eq!((columns[2].blanks, columns[2].sum), (0, Some(7.0)), "one result makes every zero a result");
        assert_eq!(table.rows([last]), [["Quay", "10000", "7"]]);
        assert!((0..=last).all(|row| table.source_row(row) == row + 2 + usize::from(row > last / 2)));
    }
}

#[test]
fn formulas_without_results_are_found_all_through_a_long_sheet() {
    book(&long_book(|_| "0")).gives(&[], json!({"rows": ROWS, "blanks": {"twice": ROWS}}));
}

#[test]
fn a_long_sheet_that_breaks_off_or_hides_its_size_is_refused() {
    let whole = long_book(|_| "1");
    let cut_short = rewritten(&whole, |xml| xml[..xml.rfind("<row ").unwrap()].to_owned());
    let understated = |name: &str| {
        let (mut bytes, header) = (whole.clone(), 46);
        let entry = bytes.windows(name.len()).rposition(|found| found == name.as_bytes()).unwrap() - header;
        bytes[entry + 24..entry + 28].copy_from_slice(&500_u32.to_le_bytes());
        bytes
    };
    for bytes in [cut_short, understated(SHEET), understated("xl/sharedStrings.xml")] {
        let refusal = book(&bytes).refusal(&[]);
        assert!(refusal.contains("damaged"), "{refusal}");
    }
}
