//! A sheet that is too large to edit. It is unpacked once to a temporary file, and then read a few rows at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::{ControlFlow, Range};

use ironcalc::base::number_format::{format_number, get_num_fmt};
use ironcalc::base::types::Workbook;
use memchr::memmem;

use super::ShownCell;
use crate::workbook::area::Area;
use crate::workbook::error::Result;
use crate::workbook::file::{Package, Xml, number};

const ROW_START: &[u8] = b"<row r=\"";
const ROW_END: &[u8] = b"</row>";

pub struct LargeSheet {
    unpacked: File,
    pieces: Vec<Piece>,
}

struct Piece {
    rows: Range<i32>,
    bytes: Range<u64>,
}

impl LargeSheet {
    pub fn unpack(package: &Package, part: &str) -> Result<Self> {
        let mut sheet = Self { unpacked: tempfile::tempfile()?, pieces: Vec::new() };
        package.pieces(part, |piece| {
            if let (Some(first), Some(end)) = (memmem::find(piece, ROW_START), memmem::rfind(piece, ROW_END))
                && let Some(rows) = piece.get(first..end + ROW_END.len())
            {
                let last = memmem::rfind(rows, ROW_START).unwrap_or_default();
                let start = sheet.pieces.last().map_or(0, |piece| piece.bytes.end);
                sheet.unpacked.write_all(rows)?;
                let bytes = start..start + rows.len() as u64;
                sheet.pieces.push(Piece { rows: row_number(rows)..row_number(&rows[last..]).saturating_add(1), bytes });
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(sheet)
    }

    /// Its last row, and the last column that its first rows use.
    pub fn size(&mut self) -> Result<(i32, i32)> {
        let first_rows = self.rows(0)?;
        let last_cells = first_rows.iter().filter_map(|row| place(row.children.last()?));
        let columns = last_cells.map(|(_, column)| column).max().unwrap_or_default();
        Ok((self.pieces.last().map_or(0, |piece| piece.rows.end - 1), columns))
    }

    /// The cells in an area that hold something, with their rows and columns. `shared` has the texts and styles.
    pub fn cells(&mut self, area: &Area, shared: &Workbook) -> Result<Vec<((i32, i32), ShownCell)>> {
        let first = self.pieces.partition_point(|piece| piece.rows.end <= *area.rows.start());
        let end = self.pieces.partition_point(|piece| piece.rows.start <= *area.rows.end());
        let mut found = Vec::new();
        for piece in first..end {
            for cell in self.rows(piece)?.iter().flat_map(|row| &row.children) {
                let place =
                    place(cell).filter(|(row, column)| area.rows.contains(row) && area.columns.contains(column));
                found.extend(place.map(|place| (place, shown(cell, shared))));
            }
        }
        Ok(found)
    }

    fn rows(&mut self, piece: usize) -> Result<Vec<Xml>> {
        let Some(Piece { bytes, .. }) = self.pieces.get(piece) else { return Ok(Vec::new()) };
        let mut text = String::from("<rows>");
        self.unpacked.seek(SeekFrom::Start(bytes.start))?;
        (&self.unpacked).take(bytes.end - bytes.start).read_to_string(&mut text)?;
        Ok(Xml::parse(&(text + "</rows>"))?.children)
    }
}

fn row_number(row: &[u8]) -> i32 {
    let digits = row[ROW_START.len()..].split(|byte| *byte == b'"').next();
    digits.map_or(0, number) as i32
}

fn place(cell: &Xml) -> Option<(i32, i32)> {
    Some(Area::parse(&cell.get("r")?)?.corner())
}

fn shown(cell: &Xml, shared: &Workbook) -> ShownCell {
    let value = cell.child("v").map(Xml::text).unwrap_or_default();
    let kind = cell.get("t").unwrap_or("n".into());
    let number = value.parse().ok().filter(|_| kind == "n");
    let text = match (&*kind, number) {
        (_, Some(number)) => {
            let style = shared.styles.cell_xfs.get(cell.number("s").unwrap_or_default());
            let format = get_num_fmt(style.map_or(0, |style| style.num_fmt_id.max(0)), &shared.styles.num_fmts);
            format_number(number, &format, &shared.settings.locale).text
        }
        ("s", _) => value.parse().ok().and_then(|at: usize| shared.shared_strings.get(at).cloned()).unwrap_or_default(),
        ("b", _) => (value == "1").to_string().to_uppercase(),
        ("inlineStr", _) => cell.list("is").iter().map(|run| run.child("t").unwrap_or(run).text()).collect(),
        _ => value.into_owned(),
    };
    let formula = cell.child("f").map(Xml::text).filter(|formula| !formula.is_empty());
    ShownCell { text, number, formula: formula.map(|formula| format!("={formula}")) }
}
