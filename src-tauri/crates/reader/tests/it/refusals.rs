use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sources::gzip;
use crate::support::{csv, samples};

fn zip_of(name: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(b"a,b\n1,2\n").unwrap();
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn are_refused(cases: &[(&[u8], &str)]) {
    for (bytes, cause) in cases {
        let refusal = csv(bytes).refusal(&[]);
        assert!(refusal.starts_with("data.csv ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn what_is_not_a_table_is_named() {
    let workbook = std::fs::read(samples().join("files/subtotals.xlsx")).unwrap();
    let packed = gzip("a,b\n1,2\n".repeat(100).as_bytes());
    are_refused(&[
        (b"\xef\xbb\xbf \r\n\r\n", "is empty"),
        (b"a,b,c\n", "no rows"),
        (b"Dear Ann,\n\nThank you for the figures, which came today.\nWe will read them soon, and write again.\n\nYours, Bo\n", "prose"),
        (b"It was late, and the shop was shut.\nNobody came, so we went home early.\nThe next day, it rained all morning.\nWe stayed in, and did the books.\nThat was all, for that week anyway.\n", "prose"),
        (b"# Notes\n\nThis is a tool, and it does things.\n\n## Install\n\n- open it\n\nThanks for reading, and enjoy.\n", "prose"),
        (b"OFXHEADER:100\nDATA:OFXSGML\n", "as CSV instead"),
        (b"{\"a\": 1}\n{\"a\": 2}\n{\"a\":", "damaged"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "an image"),
        (&[0, 1, 2, 3, 0, 5, 200, 7], "neither text"),
        (&zip_of("word/document.xml"), "a document"),
        (&zip_of("a.csv"), "a zip archive"),
        (&workbook[..workbook.len() / 2], "damaged"),
        (&packed[..packed.len() - 9], "damaged"),
        (b"[{\"a\": 1}, {\"a\"", "damaged"),
        (b"{\"a\": 1}", "no list of records"),
        (b"<html><p>Please sign in</p></html>", "no table"),
    ]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let mut swollen = zip_of("xl/workbook.xml");
    let index = swollen.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    swollen[index + 24..index + 28].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    are_refused(&[
        ("1,".repeat(20_001).as_bytes(), "more than 20,000 columns"),
        (format!("a,b\n1,{}\n", "x".repeat(5 << 20)).as_bytes(), "more than 4 MB"),
        ("[".repeat(100_000).as_bytes(), "more than 64 levels"),
        ("<table><tr><td>".repeat(100).as_bytes(), "more than 64 levels"),
        (&swollen, "would unpack"),
    ]);
}

#[test]
fn a_table_too_big_for_memory_is_refused_from_its_start() {
    let file = csv(format!("a,b\n{}", format!("{},12345\n", "x".repeat(500)).repeat(25_000)));
    // The rest is a hole, which takes no room on disk.
    let lengthened = std::fs::File::options().write(true).open(&file.paths[0]).unwrap().set_len(8 << 40);
    if cfg!(unix) && lengthened.is_ok() {
        let refusal = file.refusal(&[]);
        assert!(refusal.contains("of memory, and this computer has"), "{refusal}");
    }
}
