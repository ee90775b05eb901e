//! JSON records: in a list, one to a line, or wrapped in a reply.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::sheets::Sheet;
use crate::error::Halt;
use crate::grid::{Grid, GridBuilder};
use crate::notes::Stage;
use crate::value::STORED;
use crate::{Cause, limits};

pub fn is_json(start: &str) -> bool {
    let mut chars = start.chars().filter(|c| !c.is_whitespace());
    matches!((chars.next(), chars.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']')))
}

/// Each list of records in the text, the longest first.
pub fn read(text: &str, one_a_line: bool, stage: Stage) -> Result<Vec<Sheet>, Halt> {
    check_nesting(text)?;
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let values = values.collect::<Result<Vec<_>, _>>().map_err(Cause::damaged)?;
    let mut sheets = Vec::new();
    match values[..] {
        [whole] if !one_a_line => find_lists(whole, "", stage, &mut sheets)?,
        _ => sheets.push(Sheet::whole(String::new(), records(&values, stage)?)),
    }
    sheets.sort_by_key(|sheet| std::cmp::Reverse(sheet.grid.rows() * sheet.grid.width()));
    if sheets.is_empty() { Err(Cause::NoRecords.into()) } else { Ok(sheets) }
}

fn check_nesting(text: &str) -> Result<(), Cause> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string && depth == limits::NESTING => return Err(Cause::TooDeep),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn find_lists(value: &RawValue, path: &str, stage: Stage, sheets: &mut Vec<Sheet>) -> Result<(), Halt> {
    let mut found = |grid| sheets.push(Sheet::whole(path.to_owned(), grid));
    if let Some(items) = items(value) {
        if items.iter().any(|item| item.get().starts_with(['{', '['])) {
            found(records(&items, stage)?);
        }
        return Ok(());
    }
    let Some(members) = members(value) else { return Ok(()) };
    if let Some(grid) = named_rows(&members, stage)?.or(columns(&members)?).or(keyed(&members)?) {
        found(grid);
        return Ok(());
    }
    members.iter().try_for_each(|(key, value)| find_lists(value, &joined(path, key), stage, sheets))
}

/// Objects, whose keys name the columns, or lists, which are rows like those of any sheet.
fn records(items: &[&RawValue], stage: Stage) -> Result<Grid, Halt> {
    let mut table = Records::default();
    let are_lists = items.iter().all(|item| item.get().starts_with('['));
    for (index, item) in items.iter().enumerate() {
        match self::items(item).filter(|_| are_lists) {
            Some(cells) => {
                cells.iter().enumerate().try_for_each(|(column, cell)| table.grid.cell(column, &text(cell)?))?
            }
            None => table.add("", item)?,
        }
        table.grid.end_record(index + 1);
        if index % 10_000 == 0 {
            stage.report(index as f32 / items.len() as f32)?;
        }
    }
    let grid = table.finish();
    Ok(if are_lists { grid.named(None) } else { grid })
}

/// `{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}`
fn named_rows(members: &Members, stage: Stage) -> Result<Option<Grid>, Halt> {
    let member = |keys: &[&str]| members.iter().find(|(key, _)| keys.contains(&key.as_ref())).map(|(_, value)| *value);
    let names = member(&["columns", "fields", "headers"]).and_then(|names| serde_json::from_str(names.get()).ok());
    let Some((names, rows)) = names.zip(member(&["data", "rows", "values"]).and_then(items)) else { return Ok(None) };
    let grid = records(&rows, stage)?;
    Ok(Some(if grid.names.is_some() { grid } else { grid.named(Some(names)) }))
}

/// `{"a": [1, 3], "b": [2, 4]}`, or as pandas writes it, `{"a": {"0": 1, "1": 3}, …}`
fn columns(members: &Members) -> Result<Option<Grid>, Cause> {
    let by_index = |value| {
        let cells = self::members(value).filter(|cells| cells.iter().all(|(key, _)| key.parse::<u64>().is_ok()))?;
        Some(cells.into_iter().map(|(_, cell)| cell).collect())
    };
    let columns = members.iter().map(|(_, value)| items(value).or_else(|| by_index(value)));
    let Some(columns) = columns.collect::<Option<Vec<Vec<_>>>>() else { return Ok(None) };
    let rows = columns.first().map_or(0, Vec::len);
    let plain =
        |cells: &Vec<&RawValue>| cells.len() == rows && !cells.iter().any(|cell| cell.get().starts_with(['{', '[']));
    if columns.len() < 2 || rows < 2 || !columns.iter().all(plain) {
        return Ok(None);
    }
    let mut table = Records::default();
    for row in 0..rows {
        members.iter().zip(&columns).try_for_each(|((key, _), cells)| table.add(key, cells[row]))?;
        table.grid.end_record(row + 1);
    }
    Ok(Some(table.finish()))
}

/// `{"x": {"a": 1, "b": 2}, "y": {"a": 3, "b": 4}}`
fn keyed(members: &Members) -> Result<Option<Grid>, Cause> {
    let first_key = |value| self::members(value)?.into_iter().next().map(|(key, _)| key);
    let shared = members.first().and_then(|(_, value)| first_key(value));
    if members.len() < 2 || shared.is_none() || !members.iter().all(|(_, value)| first_key(value) == shared) {
        return Ok(None);
    }
    let mut table = Records::default();
    // No key of a record can be this, so none is overwritten.
    let column = table.column("key ");
    for (index, (key, value)) in members.iter().enumerate() {
        table.grid.cell(column, key)?;
        table.add("", value)?;
        table.grid.end_record(index + 1);
    }
    Ok(Some(table.finish()))
}

#[derive(Default)]
struct Records {
    grid: GridBuilder,
    names: Vec<String>,
    columns: HashMap<String, usize>,
}

impl Records {
    fn column(&mut self, name: &str) -> usize {
        self.columns.get(name).copied().unwrap_or_else(|| {
            self.columns.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    /// An object spreads over columns named by path. A list stays in one cell.
    fn add(&mut self, path: &str, value: &RawValue) -> Result<(), Cause> {
        match members(value) {
            Some(members) => members.iter().try_for_each(|(key, value)| self.add(&joined(path, key), value)),
            None if path.is_empty() && value.get() == "null" => Ok(()),
            None => {
                let column = self.column(path);
                self.grid.cell(column, &text(value)?)
            }
        }
    }

    fn finish(self) -> Grid {
        let (grid, mut names) = (Grid::new(self.grid.finish()), self.names);
        // A null in place of an object has made a column beside that object's own. Unnamed, it is dropped.
        for column in (0..names.len()).filter(|&column| grid.is_blank(column)) {
            let parent = format!("{}.", names[column]);
            if names.iter().any(|name| name.starts_with(&parent)) {
                names[column].clear();
            }
        }
        grid.named(Some(names))
    }
}

fn joined<'a>(path: &str, key: &'a str) -> Cow<'a, str> {
    if path.is_empty() { key.into() } else { format!("{path}.{key}").into() }
}

/// Numbers are taken as written, so that a long id keeps its digits.
fn text(value: &RawValue) -> Result<Cow<'_, str>, Cause> {
    let raw = value.get();
    Ok(match raw.as_bytes() {
        b"null" => "".into(),
        [b'"', ..] => serde_json::from_str::<Key>(raw).map_err(Cause::damaged)?.0,
        [b'-' | b'0'..=b'9', ..] if raw.contains(['.', 'e', 'E']) => format!("{STORED}{raw}").into(),
        [b'[' | b'{', ..] if raw.contains('\n') => raw.lines().map(str::trim).collect(),
        _ => raw.into(),
    })
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

type Members<'a> = Vec<(Cow<'a, str>, &'a RawValue)>;

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members in their own order, with nothing copied.
fn members(value: &RawValue) -> Option<Members<'_>> {
    struct InOrder;
    impl<'a> Visitor<'a> for InOrder {
        type Value = Members<'a>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose())
                .map(|entry| entry.map(|(Key(key), value)| (key, value)))
                .collect()
        }
    }
    value
        .get()
        .starts_with('{')
        .then(|| serde_json::Deserializer::from_str(value.get()).deserialize_map(InOrder).ok())?
}
