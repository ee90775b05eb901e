//! The zip file: named parts and their content types.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Xml;
use super::links::{Link, first_free, links_part, read_link};
use crate::workbook::COMPRESSION;
use crate::workbook::error::{Result, WorkbookError};

const TYPES: &str = "[Content_Types].xml";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const PIECE_BYTES: u64 = 128 * 1024;

type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

/// Cheap to clone. A part stays packed until it is replaced.
#[derive(Clone)]
pub struct Package {
    parts: BTreeMap<String, Part>,
    types: Xml,
}

#[derive(Clone)]
enum Part {
    Packed(Archive, usize),
    Text(Arc<str>),
}

impl Package {
    pub fn open(bytes: Vec<u8>) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(Arc::from(bytes)))?;
        let mut package = Self { parts: BTreeMap::new(), types: Xml::default() };
        for (index, name) in archive.file_names().enumerate() {
            package.parts.insert(name?.into_owned(), Part::Packed(archive.clone(), index));
        }
        package.types = package.xml(TYPES)?;
        Ok(package)
    }

    pub fn has(&self, part: &str) -> bool {
        self.parts.contains_key(part)
    }

    fn unpack<T>(&self, part: &str, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        match self.parts.get(part).ok_or_else(|| WorkbookError::Missing(part.to_owned()))? {
            Part::Packed(archive, index) => read(&mut archive.clone().by_index(*index)?),
            Part::Text(text) => read(&mut text.as_bytes()),
        }
    }

    pub fn text(&self, part: &str) -> Result<String> {
        self.unpack(part, |reader| Ok(io::read_to_string(reader)?))
    }

    pub fn xml(&self, part: &str) -> Result<Xml> {
        Xml::parse(&self.text(part)?)
    }

    pub fn set(&mut self, part: &str, root: &Xml) {
        self.parts.insert(part.to_owned(), Part::Text(format!("{DECLARATION}{root}").into()));
    }

    pub fn change(&mut self, part: &str, change: impl FnOnce(&mut Xml)) -> Result<()> {
        let mut root = self.xml(part)?;
        change(&mut root);
        self.set(part, &root);
        Ok(())
    }

    /// Reads a sheet of any size in pieces that hold only whole rows.
    pub fn pieces(&self, part: &str, mut take: impl FnMut(&[u8]) -> io::Result<ControlFlow<()>>) -> Result<()> {
        const ROW_END: &[u8] = b"</row>";
        self.unpack(part, |reader| {
            let mut piece = Vec::new();
            loop {
                let searched = piece.len();
                let ended = reader.take(PIECE_BYTES).read_to_end(&mut piece)? == 0;
                let last_row = memchr::memmem::rfind(&piece[searched..], ROW_END);
                let whole = if ended { searched } else { last_row.map_or(0, |at| searched + at + ROW_END.len()) };
                if take(&piece[..whole])?.is_break() || ended {
                    return Ok(());
                }
                piece.drain(..whole);
            }
        })
    }

    /// Changes a sheet of any size, a piece at a time.
    pub fn change_pieces(&mut self, part: &str, change: impl Fn(&[u8]) -> Vec<u8>) -> Result<()> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(part, packing())?;
        self.pieces(part, |piece| zip.write_all(&change(piece)).map(ControlFlow::Continue))?;
        let archive = ZipArchive::new(Cursor::new(Arc::from(zip.finish()?.into_inner())))?;
        self.parts.insert(part.to_owned(), Part::Packed(archive, 0));
        Ok(())
    }

    /// Takes in a part of a package that we wrote, with all that it links to, and returns the name that it has here.
    pub fn adopt(&mut self, other: &Self, part: &str) -> Result<String> {
        let stem = part.trim_end_matches(".xml").trim_end_matches(|letter: char| letter.is_ascii_digit());
        let name = match self.has(part) {
            true => first_free(|number| format!("{stem}{number}.xml"), |name| self.has(name)),
            false => part.to_owned(),
        };
        let content = other.parts.get(part).ok_or_else(|| WorkbookError::Missing(part.to_owned()))?;
        self.parts.insert(name.clone(), content.clone());
        self.types.children.retain(|kind| !kind.has("PartName", &format!("/{name}")));
        let kind = other.types.children.iter().find(|kind| kind.has("PartName", &format!("/{part}")));
        self.types.children.extend(kind.cloned().map(|kind| kind.with("PartName", format!("/{name}"))));

        let mut list = other.link_list(part)?;
        for link in &mut list.children {
            if let Some(Link { part: target, .. }) = read_link(part, link) {
                let adopted = self.adopt(other, &target)?;
                link.set("Target", format!("../{}", adopted.trim_start_matches("xl/")));
            }
        }
        self.set(&links_part(&name), &list);
        Ok(name)
    }

    /// Leaves out the parts that nothing links to any more.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut names = BTreeSet::from([links_part("")]);
        for link in self.reachable("")? {
            names.extend((!self.link_list(&link.part)?.children.is_empty()).then(|| links_part(&link.part)));
            names.insert(link.part);
        }
        let mut types = self.types.clone();
        types
            .children
            .retain(|kind| kind.get("PartName").is_none_or(|name| names.contains(name.trim_start_matches('/'))));

        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(TYPES, packing())?;
        zip.write_all(format!("{DECLARATION}{types}").as_bytes())?;
        for (name, part) in self.parts.iter().filter(|(name, _)| names.contains(*name)) {
            match part {
                Part::Packed(archive, index) => {
                    zip.raw_copy_file_rename(archive.clone().by_index_raw(*index)?, name)?
                }
                Part::Text(text) => {
                    zip.start_file(name, packing())?;
                    zip.write_all(text.as_bytes())?;
                }
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn packing() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(COMPRESSION.into()))
}
