//! Calamine, made to parse any piece of a sheet. It reads sheets only from a workbook, whose text and formats take time
//! to load. So each thread opens one copy, with a blank sheet that is written over with each piece in turn.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use calamine::{Reader, Xlsx};
use zip::ZipArchive;

use super::package::Package;
use super::rows::PIECE;
use crate::Cause;
use crate::source::locked;

#[derive(Clone)]
pub struct Shared(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        locked(&self.0).read(buffer)
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        locked(&self.0).seek(to)
    }
}

pub struct Parser {
    pub book: Xlsx<Shared>,
    /// The name under which `book` has the piece.
    pub sheet: String,
    file: Shared,
    room: Range<usize>,
}

impl Parser {
    /// The parser in `kept`, or a new one if that has too little room, with this piece as its sheet.
    pub fn of<'k>(piece: &[u8], package: &Package, kept: &'k mut Option<Self>) -> Result<&'k mut Self, Cause> {
        // Calamine stops at the end of the rows. With room to spare it never reaches the checksum, which is the blank's.
        let needed = piece.len() + PIECE / 16;
        let parser = match kept.take().filter(|parser| parser.room.len() >= needed) {
            Some(parser) => kept.insert(parser),
            None => kept.insert(Self::new(package, needed.max(PIECE) + PIECE / 4)?),
        };
        let mut file = locked(&parser.file.0);
        let (used, spare) = file.get_mut()[parser.room.clone()].split_at_mut(piece.len());
        used.copy_from_slice(piece);
        spare.fill(b' ');
        drop(file);
        Ok(parser)
    }

    fn new(package: &Package, room: usize) -> Result<Self, Cause> {
        let sheet = &package.sheets[0];
        let bytes = package.with_only(sheet, vec![b' '; room]).map_err(Cause::damaged)?;
        let start = ZipArchive::new(Cursor::new(&bytes)).and_then(|mut zip| Ok(zip.by_index(0)?.data_start()));
        let start = start.map_err(Cause::damaged)?.expect("an entry that was opened has its start") as usize;
        let file = Shared(Arc::new(Mutex::new(Cursor::new(bytes))));
        let book = Xlsx::new(file.clone()).map_err(Cause::damaged)?;
        Ok(Self { book, sheet: sheet.name.clone(), file, room: start..start + room })
    }
}
