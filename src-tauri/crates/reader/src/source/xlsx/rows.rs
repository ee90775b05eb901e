//! A sheet's XML in pieces of whole rows, each of which is a sheet by itself.

use std::io::{Read, Take};

use memchr::{memchr, memmem};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::package::SheetPart;
use crate::Cause;
use crate::source::workbook::Bytes;

pub const PIECE: usize = 1 << 20;
const END: &[u8] = b"</sheetData></worksheet>";

pub struct Rows<'z, 'a> {
    xml: Take<ZipFile<'z, Bytes<'a>>>,
    /// About how long a piece is.
    step: usize,
    /// How a row's tag begins.
    row: String,
    /// The start of the next piece.
    next: Option<Vec<u8>>,
}

impl<'z, 'a> Rows<'z, 'a> {
    pub fn of(sheet: &SheetPart, zip: &'z mut ZipArchive<Bytes<'a>>, step: usize) -> Result<Self, Cause> {
        // One byte more, so that reaching the true end checks the sum. What is larger than it says is cut short.
        let xml = zip.by_index(sheet.entry).map_err(Cause::damaged)?.take(sheet.size + 1);
        Ok(Self { xml, step, row: format!("<{}row", sheet.prefix), next: Some(Vec::new()) })
    }

    fn piece(&mut self, mut xml: Vec<u8>) -> Result<Vec<u8>, Cause> {
        let carried = xml.len();
        loop {
            let more = self.step.max(xml.len());
            xml.reserve_exact(more + END.len());
            if self.xml.by_ref().take(more as u64).read_to_end(&mut xml).map_err(Cause::damaged)? < more {
                return Ok(xml);
            }
            let last_row = self.tags(&xml).next().map(|(at, _)| at);
            if let Some(cut) = last_row.filter(|&cut| cut >= carried) {
                // Rows need not state their numbers, so an empty one says where the next piece takes up.
                let start = match self.last_number(&xml[..cut]) {
                    0 => "<worksheet><sheetData>".to_owned(),
                    number => format!(r#"<worksheet><sheetData>{} r="{number}"/>"#, self.row),
                };
                self.next = Some([start.as_bytes(), &xml[cut..]].concat());
                xml.truncate(cut);
                xml.extend(END);
                return Ok(xml);
            }
        }
    }

    /// Where each row begins, with its attributes, from the last to the first.
    fn tags<'x>(&'x self, xml: &'x [u8]) -> impl Iterator<Item = (usize, &'x [u8])> {
        memmem::rfind_iter(xml, &self.row).filter_map(|at| {
            let rest = &xml[at + self.row.len()..];
            let attributes = &rest[..memchr(b'>', rest)?];
            attributes.first().is_none_or(|next| !next.is_ascii_alphabetic()).then_some((at, attributes))
        })
    }

    fn last_number(&self, xml: &[u8]) -> usize {
        let stated = |attributes: &[u8]| {
            let number = attributes.split(u8::is_ascii_whitespace).find_map(|pair| pair.strip_prefix(b"r="))?;
            str::from_utf8(number).ok()?.trim_matches(['"', '\'', '/']).parse::<usize>().ok()
        };
        let mut unstated = 0;
        let last_stated = self.tags(xml).find_map(|(_, attributes)| {
            let number = stated(attributes);
            unstated += usize::from(number.is_none());
            number
        });
        last_stated.unwrap_or(0) + unstated
    }
}

impl Iterator for Rows<'_, '_> {
    type Item = Result<Vec<u8>, Cause>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next.take().map(|start| self.piece(start))
    }
}
