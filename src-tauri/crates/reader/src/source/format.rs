//! What a file is, by how it begins. Names such as `.xls` often mislead.

use std::path::Path;

use super::input::Input;
use crate::Cause;

pub enum Format {
    Zip,
    Xls,
    Parquet,
    Text,
}

const SHARE_THE_DATA: &str = "Ask for the data as a spreadsheet or CSV, or copy its table and paste that.";
const UNPACK: &str = "Unpack it, and choose a file from it.";
const EXPORT: &str = "Export a table from it as CSV.";

/// How other kinds of file begin, what they are, and what to do instead.
const OTHER_KINDS: &[(&[&[u8]], &str, &str)] = &[
    (&[b"%PDF-"], "a PDF", SHARE_THE_DATA),
    (&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"<svg"], "an image", SHARE_THE_DATA),
    (&[b"{\\rtf"], "a document", SHARE_THE_DATA),
    (&[b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"BZh91AY", b"\x28\xb5\x2f\xfd"], "an archive", UNPACK),
    (
        &[b"OFXHEADER", b"!Type:", b"!Account", b":20:"],
        "a statement for banking software",
        "Download it as CSV instead.",
    ),
    (&[b"MIME-Version:"], "a saved web page or message", "Open it in a spreadsheet, and save it as xlsx."),
    (&[b"SQLite format 3\0", b"\0\x01\0\0Standard "], "a database", EXPORT),
];

/// With the first bytes of the file.
pub fn format(path: &Path) -> Result<(Format, Vec<u8>), Cause> {
    let mut start = Vec::new();
    Input::open(path)?.read(&mut start, 4096)?;
    let other = OTHER_KINDS.iter().find(|(starts, ..)| starts.iter().any(|magic| start.starts_with(magic)));
    let format = match (other, start.as_slice()) {
        (Some(&(_, what, next)), _) => return Err(Cause::OtherKind { what, next }),
        (
            _,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] | [0, 0, 0, _, b'f', b't', b'y', b'p', ..],
        ) => {
            return Err(Cause::OtherKind { what: "an image or a video", next: SHARE_THE_DATA });
        }
        (_, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..]) => Format::Zip,
        (_, [0xd0, 0xcf, 0x11, 0xe0, ..]) => Format::Xls,
        (_, [b'P', b'A', b'R', b'1', ..32, ..]) => Format::Parquet,
        _ => Format::Text,
    };
    Ok((format, start))
}
