//! Delimited text, split piece by piece in parallel.

use std::sync::Mutex;

use super::batch::{Batch, Field};
use super::dialect;
use super::input::Text;
use super::locked;
use super::pieces::{Piece, Pieces};
use super::split::Dialect;
use crate::error::Halt;
use crate::grid::{BATCH_ROWS, Block, Grid, GridBuilder, trimmed};
use crate::notes::Notes;
use crate::stage::Stage;
use crate::{Cause, limits};

struct Split {
    blocks: Vec<Block>,
    records: usize,
    /// Where a record begins that a quoted line break carries into the next piece.
    unfinished: usize,
}

/// The cells of the text that began with `start`; with `start_only`, just the whole lines of that.
pub fn read(
    mut start: String,
    text: &mut Text,
    start_only: bool,
    notes: &mut Notes,
    stage: Stage,
) -> Result<Grid, Halt> {
    let declared = take_sep_line(&mut start);
    let mut pieces = Pieces::new(start, text, start_only);
    let mut first = pieces.next(String::new())?;
    let dialect = dialect::choose(first.as_ref().map_or("", |piece| &piece.text), declared, notes)?;
    if let Some((first, delimiter)) = first.as_mut().zip(dialect.delimiter)
        && lacks_first_name(&first.text, dialect)
    {
        first.text.insert_str(0, &String::from_iter([dialect.quote, dialect.quote, delimiter].map(char::from)));
    }

    let (mut records, mut carried) = (0, String::new());
    let builders = Mutex::default();
    // Each piece is split as if a record began with it, and split again in the rare case that none did.
    let gather = |piece: &mut Piece, mut done: Result<Split, Cause>, blocks: &mut Vec<Block>| {
        if !carried.is_empty() {
            piece.text.insert_str(0, &carried);
            done = split(piece, dialect, &builders);
        }
        let done = done?;
        carried = piece.text[done.unfinished..].to_owned();
        if carried.len() > limits::ROW_BYTES {
            return Err(Cause::TooLong);
        }
        for mut block in done.blocks {
            block.numbering.shift(records);
            blocks.push(block);
        }
        records += done.records;
        Ok(())
    };
    let mut grid = Grid::new(pieces.blocks(first, stage, |piece| split(piece, dialect, &builders), gather)?);
    grid.delimiter = dialect.delimiter;
    Ok(grid)
}

fn split(piece: &Piece, dialect: Dialect, builders: &Mutex<Vec<GridBuilder>>) -> Result<Split, Cause> {
    let (mut grid, mut records) = (locked(builders).pop().unwrap_or_default(), 0);
    let unfinished = dialect.split_in_batches(&piece.text, piece.last, |batch| {
        store(batch, records, &piece.text, dialect, &mut grid);
        records += batch.records().len();
        Ok(())
    })?;
    let blocks = grid.finish();
    locked(builders).push(grid);
    Ok(Split { blocks, records, unfinished })
}

/// Adds the records that are not blank, a column at a time. So many came `before` them.
#[inline(never)]
fn store(batch: &Batch, before: usize, text: &str, dialect: Dialect, grid: &mut GridBuilder) {
    let (mut records, mut numbers, mut width) = (Vec::with_capacity(BATCH_ROWS), Vec::with_capacity(BATCH_ROWS), 0);
    let is_filled = |field: &Field| {
        text.as_bytes()[field.span()].first().is_some_and(u8::is_ascii_graphic) || !trimmed(field.raw(text)).is_empty()
    };
    for (fields, number) in batch.records().zip(before + 1..) {
        if fields.iter().any(is_filled) {
            records.push(fields);
            numbers.push(number);
            width = fields.len().max(width);
        }
    }
    grid.rows(&numbers, width, batch.bytes(), |column, cells| {
        let spans =
            records.iter().map(move |fields| fields.get(column).filter(|field| !field.is_escaped()).map(Field::span));
        cells.extend(text, spans, |row| records[row].get(column).map_or("".into(), |field| dialect.cell(text, field)));
    });
}

/// R writes quoted row names in a first column, and leaves that column out of its quoted header.
fn lacks_first_name(text: &str, dialect: Dialect) -> bool {
    let mut lines = Vec::new();
    let start = &text[..text.match_indices('\n').nth(10).map_or(text.len(), |(end, _)| end)];
    let split = dialect.split(start, true, |fields| {
        lines.push(fields.iter().map(|field| field.is_quoted()).collect::<Vec<_>>());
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
