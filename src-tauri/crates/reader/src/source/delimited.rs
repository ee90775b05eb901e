//! Delimited text, split piece by piece in parallel.

use rayon::prelude::*;

use super::dialect;
use super::input::Text;
use super::split::{Dialect, whole_lines};
use crate::error::Halt;
use crate::grid::{Block, Grid, GridBuilder};
use crate::notes::{Notes, Stage};
use crate::{Cause, limits};

/// Whole lines, though perhaps not whole records.
struct Piece {
    text: String,
    last: bool,
}

struct Split {
    blocks: Vec<Block>,
    records: usize,
    /// Where a record begins that a quoted line break carries into the next piece.
    unfinished: usize,
}

struct Pieces<'a> {
    text: &'a mut Text,
    /// What has been read and not yet handed out.
    rest: Option<String>,
    start_only: bool,
}

impl Pieces<'_> {
    fn next(&mut self) -> Result<Option<Piece>, Halt> {
        let Some(mut text) = self.rest.take() else { return Ok(None) };
        while !self.text.ended && whole_lines(&text) == 0 {
            if text.len() > limits::ROW_BYTES {
                return Err(Cause::TooLong.into());
            }
            self.text.read(&mut text)?;
        }
        if !self.text.ended {
            let rest = text.split_off(whole_lines(&text));
            self.rest = (!self.start_only).then_some(rest);
        }
        Ok(Some(Piece { text, last: self.text.ended }))
    }

    /// Enough pieces to keep every core busy, and few enough to take little memory.
    fn wave(&mut self) -> Result<Vec<Piece>, Halt> {
        std::iter::from_fn(|| self.next().transpose()).take((rayon::current_num_threads() * 2).min(12)).collect()
    }
}

/// Reads the text that began with `start`; with `start_only`, just the whole lines of that.
pub fn read(
    mut start: String,
    text: &mut Text,
    start_only: bool,
    notes: &mut Notes,
    stage: Stage,
) -> Result<(Grid, Dialect), Halt> {
    let declared = take_sep_line(&mut start);
    let mut pieces = Pieces { text, rest: Some(start), start_only };
    let mut wave = pieces.wave()?;
    let dialect = dialect::choose(wave.first().map_or("", |piece| &piece.text), declared, notes)?;
    if let Some((first, delimiter)) = wave.first_mut().zip(dialect.delimiter)
        && lacks_first_name(&first.text, dialect)
    {
        first.text.insert(0, delimiter.into());
    }

    let (mut blocks, mut records, mut carried) = (Vec::new(), 0, String::new());
    let mut memory = 0;
    while !wave.is_empty() {
        let fraction = pieces.text.input.fraction_read();
        // Each piece is split as if a record began with it, and split again in the rare case that none did.
        let (next, splits) =
            rayon::join(|| pieces.wave(), || wave.par_iter().map(|piece| split(piece, dialect)).collect::<Vec<_>>());
        let is_first = blocks.is_empty();
        for (mut piece, mut done) in wave.into_iter().zip(splits) {
            if !carried.is_empty() {
                piece.text.insert_str(0, &carried);
                done = split(&piece, dialect);
            }
            let done = done?;
            carried = piece.text[done.unfinished..].to_owned();
            if carried.len() > limits::ROW_BYTES {
                return Err(Cause::TooLong.into());
            }
            for mut block in done.blocks {
                block.numbering.shift(records);
                memory += memory_needed(&block);
                blocks.push(block);
            }
            records += done.records;
        }
        if is_first && !start_only {
            limits::check_memory((memory as f64 / fraction) as u64)?;
        }
        stage.report(fraction as f32)?;
        wave = next?;
    }
    Ok((Grid::new(blocks), dialect))
}

/// For the cells as written, and for the typed columns that are made from them.
fn memory_needed(block: &Block) -> usize {
    block.columns.iter().map(|cells| cells.bytes() + block.rows() * size_of::<f64>()).sum()
}

fn split(piece: &Piece, dialect: Dialect) -> Result<Split, Cause> {
    let (mut grid, mut records) = (GridBuilder::default(), 0);
    let unfinished = dialect.split(&piece.text, piece.last, |fields| {
        for (column, field) in fields.iter().enumerate() {
            grid.cell(column, &dialect.text(field))?;
        }
        records += 1;
        grid.end_row(records);
        Ok(())
    })?;
    Ok(Split { blocks: grid.finish(), records, unfinished })
}

/// R writes quoted row names in a first column, and leaves that column out of its quoted header.
fn lacks_first_name(text: &str, dialect: Dialect) -> bool {
    let mut lines = Vec::new();
    let start = &text[..text.match_indices('\n').nth(10).map_or(text.len(), |(end, _)| end)];
    let split = dialect.split(start, true, |fields| {
        lines.push(fields.iter().map(|field| field.quoted).collect::<Vec<_>>());
        Ok(())
    });
    let [header, rows @ ..] = &lines[..] else { return false };
    let is_named_row = |row: &Vec<bool>| row.len() == header.len() + 1 && row[0] && row.contains(&false);
    let trails = start.lines().skip(1).all(|line| line.trim_end().as_bytes().last().copied() == dialect.delimiter);
    split.is_ok() && header.len() > 1 && !header.contains(&false) && rows.iter().all(is_named_row) && !trails
}

/// Excel's way to declare the delimiter. The line is left blank, so that rows keep their numbers.
fn take_sep_line(text: &mut String) -> Option<u8> {
    let line = text.split(['\r', '\n']).next()?;
    let (key, rest) = line.trim_matches('"').split_once('=')?;
    let delimiter = *rest.as_bytes().first().filter(|byte| byte.is_ascii())?;
    let declares = key.eq_ignore_ascii_case("sep") && rest.bytes().all(|byte| byte == delimiter);
    let length = line.len();
    declares.then(|| {
        text.drain(..length);
        delimiter
    })
}
