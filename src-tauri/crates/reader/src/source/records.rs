//! JSON values as rows, with a column for each path.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::input::Text;
use super::json;
use super::pieces::{Piece, Pieces};
use crate::error::Halt;
use crate::grid::{Block, Cells, Grid, GridBuilder};
use crate::stage::Stage;
use crate::value::STORED;
use crate::{Cause, limits};

/// Objects, whose keys name the columns, or lists, which are rows like those of any sheet.
pub fn read(items: &[&RawValue], stage: Stage) -> Result<Grid, Halt> {
    const RUN: usize = 8192;
    let (mut table, mut blocks) = (Table::default(), Vec::new());
    let are_lists = items.iter().all(|item| item.get().starts_with('['));
    let waves = items.chunks(RUN * 4 * rayon::current_num_threads());
    for (index, wave) in waves.clone().enumerate() {
        stage.report(index as f32 / waves.len() as f32)?;
        for run in wave
            .par_chunks(RUN)
            .map(|run| Records::of(run.iter().map(|item| item.get()), are_lists))
            .collect::<Vec<_>>()
        {
            table.add(run?, &mut blocks)?;
        }
    }
    Ok(table.finish(blocks))
}

/// One record to a line, in the text that began with `start`.
pub fn read_lines(start: String, text: &mut Text, stage: Stage) -> Result<Grid, Halt> {
    let are_lists = start.trim_start().starts_with('[');
    let mut pieces = Pieces::new(start, text, false);
    let (first, mut table) = (pieces.next(String::new())?, Table::default());
    let work = |piece: &Piece| {
        let text = json::checked(&piece.text)?;
        Records::of(text.lines().map(str::trim).filter(|line| !line.is_empty()), are_lists)
    };
    let gather = |_: &mut Piece, run, blocks: &mut _| match run {
        Ok(run) => table.add(run, blocks),
        Err(Cause::Damaged(_)) => Err(Cause::damaged(format!("a line after record {} is not whole JSON", table.rows))),
        Err(cause) => Err(cause),
    };
    let blocks = pieces.blocks(first, stage, work, gather)?;
    Ok(table.finish(blocks))
}

#[derive(Default)]
struct Names {
    names: Vec<String>,
    columns: HashMap<String, usize>,
    /// The column after the last one asked for. Records mostly keep one order.
    next: usize,
}

impl Names {
    #[inline]
    fn column(&mut self, name: &str) -> usize {
        let expected = self.names.get(self.next).filter(|expected| *expected == name).map(|_| self.next);
        let column = expected.or_else(|| self.columns.get(name).copied()).unwrap_or_else(|| {
            self.columns.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        });
        self.next = column + 1;
        column
    }
}

/// A run of records, with columns in its own order.
#[derive(Default)]
pub struct Records {
    grid: GridBuilder,
    names: Names,
    rows: usize,
}

impl Records {
    fn of<'a>(items: impl Iterator<Item = &'a str>, are_lists: bool) -> Result<Self, Cause> {
        let mut run = Self::default();
        for item in items {
            if are_lists {
                let cells: Vec<&RawValue> = serde_json::from_str(item).map_err(Cause::damaged)?;
                cells.iter().enumerate().try_for_each(|(column, cell)| run.grid.cell(column, &text(cell.get())?))?;
            } else if item.starts_with('{')
                || serde_json::from_str::<&RawValue>(item).map_err(Cause::damaged)?.get() != "null"
            {
                run.add("", item)?;
            }
            run.end();
        }
        Ok(run)
    }

    /// An object spreads over columns named by path. A list stays in one cell.
    pub fn add(&mut self, path: &str, value: &str) -> Result<(), Cause> {
        if !value.starts_with('{') {
            return self.put(path, &text(value)?);
        }
        members(value)?.iter().try_for_each(|(key, value)| self.add(&joined(path, key), value.get()))
    }

    pub fn put(&mut self, name: &str, text: &str) -> Result<(), Cause> {
        self.grid.cell(self.names.column(name), text)
    }

    pub fn end(&mut self) {
        self.rows += 1;
        self.grid.end_record(self.rows);
    }

    pub fn finish(self) -> Result<Grid, Cause> {
        let (mut table, mut blocks) = (Table::default(), Vec::new());
        table.add(self, &mut blocks)?;
        Ok(table.finish(blocks))
    }
}

/// Runs of records, brought to one order of columns.
#[derive(Default)]
struct Table {
    names: Names,
    rows: usize,
}

impl Table {
    fn add(&mut self, mut run: Records, blocks: &mut Vec<Block>) -> Result<(), Cause> {
        let places: Vec<_> = run.names.names.iter().map(|name| self.names.column(name)).collect();
        if self.names.names.len() > limits::COLUMNS {
            return Err(Cause::TooWide);
        }
        for mut block in run.grid.finish() {
            let mut columns = vec![Cells::default(); block.columns.len().max(self.names.names.len())];
            for (column, cells) in block.columns.into_iter().enumerate() {
                columns[places.get(column).copied().unwrap_or(column)] = cells;
            }
            block.numbering.shift(self.rows);
            blocks.push(Block { columns, numbering: block.numbering });
        }
        self.rows += run.rows;
        Ok(())
    }

    fn finish(self, blocks: Vec<Block>) -> Grid {
        let (grid, mut names) = (Grid::new(blocks), self.names.names);
        // A null in place of an object has made a column beside that object's own. Unnamed, it is dropped.
        for column in (0..names.len()).filter(|&column| grid.is_blank(column)) {
            let parent = format!("{}.", names[column]);
            if names.iter().any(|name| name.starts_with(&parent)) {
                names[column].clear();
            }
        }
        let are_lists = names.is_empty() && grid.width() > 0;
        grid.named((!are_lists).then_some(names))
    }
}

pub fn joined<'a>(path: &str, key: &'a str) -> Cow<'a, str> {
    if path.is_empty() { key.into() } else { format!("{path}.{key}").into() }
}

/// Numbers are taken as written, so that a long id keeps its digits.
fn text(raw: &str) -> Result<Cow<'_, str>, Cause> {
    Ok(match raw.as_bytes() {
        b"null" => "".into(),
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => raw[1..raw.len() - 1].into(),
        [b'"', ..] => serde_json::from_str::<Key>(raw).map_err(Cause::damaged)?.0,
        [b'-' | b'0'..=b'9', ..] if raw.contains(['.', 'e', 'E']) => {
            [STORED.encode_utf8(&mut [0; 4]), raw].concat().into()
        }
        [b'[' | b'{', ..] if raw.contains('\n') => raw.lines().map(str::trim).collect(),
        _ => raw.into(),
    })
}

pub fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

pub type Members<'a> = Vec<(Cow<'a, str>, &'a RawValue)>;

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members in their own order, with nothing copied.
pub fn members(object: &str) -> Result<Members<'_>, Cause> {
    struct InOrder;
    impl<'a> Visitor<'a> for InOrder {
        type Value = Members<'a>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            let mut members = Vec::with_capacity(16);
            while let Some((Key(key), value)) = map.next_entry()? {
                members.push((key, value));
            }
            Ok(members)
        }
    }
    let mut reader = serde_json::Deserializer::from_str(object);
    reader.deserialize_map(InOrder).and_then(|members| reader.end().map(|()| members)).map_err(Cause::damaged)
}
