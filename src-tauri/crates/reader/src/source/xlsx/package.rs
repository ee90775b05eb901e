//! The parts of an xlsx file: which hold sheets, and which calamine needs to make sense of a sheet.

use std::io::{Cursor, Read, Write};

use calamine::{Reader, Xlsx};
use memchr::memmem;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::Cause;
use crate::source::workbook::{Bytes, check_size, worksheets};

#[derive(Clone)]
pub struct SheetPart {
    pub name: String,
    pub hidden: bool,
    /// Its place in the zip, and its size unpacked.
    pub entry: usize,
    pub size: u64,
    /// What its tags begin with, such as `x:`.
    pub prefix: String,
}

pub struct Package<'a> {
    pub zip: ZipArchive<Bytes<'a>>,
    pub sheets: Vec<SheetPart>,
    /// The entries that list the sheets, and those that hold their text and formats.
    index: Vec<usize>,
    shared: Vec<usize>,
    pub shared_size: u64,
    /// Set by programs that write formulas without working them out.
    pub recalculates: bool,
}

impl<'a> Package<'a> {
    pub fn open(zip: ZipArchive<Bytes<'a>>) -> Result<Self, Cause> {
        const START: u64 = 256 << 10;
        let (sheets, index, shared) = Default::default();
        let mut package = Self { zip, sheets, index, shared, shared_size: 0, recalculates: false };
        let mut found = Vec::new();
        for entry in 0..package.zip.len() {
            // A part that cannot be unpacked matters only if calamine misses it.
            let Ok(part) = package.zip.by_index(entry) else { continue };
            let (path, size) = (part.name().unwrap_or_default().to_lowercase(), part.size());
            if path.ends_with("sharedstrings.xml") || path.ends_with("styles.xml") {
                package.shared.push(entry);
                package.shared_size += size;
            } else if path.ends_with(".rels") {
                package.index.push(entry);
            } else if path.ends_with(".xml") {
                let mut start = Vec::new();
                _ = part.take(START).read_to_end(&mut start);
                found.extend(root_prefix(&start, "worksheet").map(|prefix| (entry, size, prefix)));
                package.index.extend(root_prefix(&start, "workbook").map(|_| entry));
            }
        }
        for &entry in package.index.iter().chain(&package.shared) {
            check_size(&mut package.zip, entry)?;
        }
        package.recalculates = package.index.iter().any(|&entry| {
            let mut xml = Vec::new();
            _ = package.zip.by_index(entry).map(|mut part| part.read_to_end(&mut xml));
            memmem::find(&xml, b"fullCalcOnLoad=\"1").is_some()
        });
        package.sheets = package.named(&found)?;
        Ok(package)
    }

    /// Calamine does not say which entry a sheet is. So it is given a copy in which each states its place as its size.
    fn named(&self, found: &[(usize, u64, String)]) -> Result<Vec<SheetPart>, Cause> {
        let stub = |place: usize| format!(r#"<worksheet><dimension ref="A{}"/><sheetData/></worksheet>"#, place + 1);
        let stubs = found.iter().enumerate().map(|(place, &(entry, ..))| (entry, stub(place).into_bytes()));
        let copy = self.repacked(stubs, &self.index).map_err(Cause::damaged)?;
        let mut book = Xlsx::new(Cursor::new(&copy[..])).map_err(Cause::damaged)?;
        let sheets = worksheets(&book).into_iter().map(|(name, hidden)| {
            let place = book.worksheet_cells_reader(&name).map_err(Cause::damaged)?.dimensions().start.0;
            let (entry, size, prefix) = found[place as usize].clone();
            Ok(SheetPart { name, hidden, entry, size, prefix })
        });
        sheets.collect()
    }

    /// A workbook whose first entry is this sheet, with `xml` in its place, not packed. It has no other sheet.
    pub fn with_only(&self, sheet: &SheetPart, xml: Vec<u8>) -> ZipResult<Vec<u8>> {
        self.repacked([(sheet.entry, xml)], &[&self.index[..], &self.shared[..]].concat())
    }

    fn repacked(&self, replaced: impl IntoIterator<Item = (usize, Vec<u8>)>, kept: &[usize]) -> ZipResult<Vec<u8>> {
        let (mut zip, mut copy) = (self.zip.clone(), ZipWriter::new(Cursor::new(Vec::new())));
        let plain = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (entry, xml) in replaced {
            copy.start_file(zip.by_index_raw(entry)?.name()?, plain.large_file(xml.len() >= u32::MAX as usize))?;
            copy.write_all(&xml)?;
        }
        for &entry in kept {
            copy.raw_copy_file(zip.by_index_raw(entry)?)?;
        }
        Ok(copy.finish()?.into_inner())
    }
}

/// What stands before the name of the XML's first element, if it has this name.
fn root_prefix(xml: &[u8], name: &str) -> Option<String> {
    let tag = xml.split(|&byte| byte == b'<').skip(1).find(|tag| !matches!(tag.first(), Some(b'?' | b'!')))?;
    let full_name = tag.split(|byte| byte.is_ascii_whitespace() || b"/>".contains(byte)).next()?;
    let prefix = str::from_utf8(full_name).ok()?.strip_suffix(name)?;
    (prefix.is_empty() || prefix.ends_with(':')).then(|| prefix.to_owned())
}
