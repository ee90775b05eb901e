//! Where the records are in a JSON text: in a list, wrapped in a reply, or laid out by column.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::finder::Finder;
use super::records::{self, Members, Records, items, joined};
use super::sheets::Sheet;
use crate::error::Halt;
use crate::grid::Grid;
use crate::stage::Stage;
use crate::{Cause, limits};

pub fn is_json(start: &str) -> bool {
    let mut chars = start.chars().filter(|c| !c.is_whitespace());
    matches!((chars.next(), chars.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']')))
}

/// Whether the text has one record to a line. A single line takes the file's name to say so.
pub fn is_lines(start: &str, is_named: bool) -> bool {
    let is_whole = |line: &&str| checked(line).is_ok_and(|line| serde_json::from_str::<&RawValue>(&line).is_ok());
    let lines: Vec<_> = start.lines().filter(|line| !line.trim().is_empty()).take(2).collect();
    lines.iter().all(is_whole) && (lines.len() == 2 || is_named && start.trim_start().starts_with('{'))
}

/// Each list of records in the text, the longest first.
pub fn read(text: &str, stage: Stage) -> Result<Vec<Sheet>, Halt> {
    let text = checked(text)?;
    let mut sheets = Vec::new();
    // A long list is gone through once, and not once more to find its end.
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(&text) {
        find_in_list(&items, "", stage, &mut sheets)?;
    } else {
        let values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
        match &values.collect::<Result<Vec<_>, _>>().map_err(Cause::damaged)?[..] {
            [whole] => find_lists(whole, "", stage, &mut sheets)?,
            values => sheets.push(Sheet::whole(String::new(), records::read(values, stage)?)),
        }
    }
    sheets.sort_by_key(|sheet| std::cmp::Reverse(sheet.grid.rows() * sheet.grid.width()));
    if sheets.is_empty() { Err(Cause::NoRecords.into()) } else { Ok(sheets) }
}

/// The text, unless it is nested too deeply, with quotes around the bare NaN and Infinity that Python writes.
pub fn checked(text: &str) -> Result<Cow<'_, str>, Cause> {
    let (bytes, mut mended) = (text.as_bytes(), String::new());
    let (mut at, mut copied, mut depth) = (0, 0, 0_usize);
    let mut string_ends = Finder::new(bytes, *b"\"\\");
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                at = string_ends.next_from(at + 1);
                while bytes.get(at) == Some(&b'\\') {
                    at = string_ends.next_from(at + 2);
                }
            }
            b'[' | b'{' if depth == limits::NESTING => return Err(Cause::TooDeep),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'N' | b'I' | b'-' => {
                if let Some(word) =
                    ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| text[at..].starts_with(word))
                {
                    mended.extend([&text[copied..at], "\"", word, "\""]);
                    copied = at + word.len();
                    at = copied - 1;
                }
            }
            _ => {}
        }
        at += 1;
    }
    Ok(if copied == 0 { text.into() } else { (mended + &text[copied..]).into() })
}

fn members(value: &RawValue) -> Option<Members<'_>> {
    value.get().starts_with('{').then(|| records::members(value.get()).ok())?
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['{', '['])
}

fn find_lists(value: &RawValue, path: &str, stage: Stage, sheets: &mut Vec<Sheet>) -> Result<(), Halt> {
    if let Some(items) = items(value) {
        return find_in_list(&items, path, stage, sheets);
    }
    let Some(members) = members(value) else { return Ok(()) };
    if let Some(grid) = named_rows(&members, stage)?.or(columns(&members)?).or(keyed(&members)?) {
        sheets.push(Sheet::whole(path.to_owned(), grid));
        return Ok(());
    }
    members.iter().try_for_each(|(key, value)| find_lists(value, &joined(path, key), stage, sheets))
}

/// A list is records, unless it only wraps them: one reply in brackets, or details followed by the records.
fn find_in_list(items: &[&RawValue], path: &str, stage: Stage, sheets: &mut Vec<Sheet>) -> Result<(), Halt> {
    let earlier = sheets.len();
    match items {
        [details, list] if details.get().starts_with('{') && list.get().starts_with('[') => {
            find_lists(list, path, stage, sheets)?
        }
        // A record with details of its own is not only a wrapper.
        [reply] if members(reply).is_none_or(|members| members.len() <= 4) => {
            find_lists(reply, path, stage, sheets)?;
            if sheets[earlier..].iter().all(|sheet| sheet.grid.rows() < 3) {
                sheets.truncate(earlier);
            }
        }
        _ => {}
    }
    if sheets.len() == earlier && items.iter().any(|item| is_nested(item)) {
        sheets.push(Sheet::whole(path.to_owned(), records::read(items, stage)?));
    }
    Ok(())
}

/// `{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}`, where a column may also be `{"name": "a"}`.
fn named_rows(members: &Members, stage: Stage) -> Result<Option<Grid>, Halt> {
    fn member<'a>(members: &Members<'a>, keys: &[&str]) -> Option<&'a RawValue> {
        members.iter().find(|(key, _)| keys.contains(&key.as_ref())).map(|(_, value)| *value)
    }
    let name = |column| {
        let name = self::members(column).map_or(Some(column), |about| member(&about, &["name", "label", "id"]))?;
        serde_json::from_str::<String>(name.get()).ok()
    };
    let columns = member(members, &["columns", "fields", "headers", "column_names"]).and_then(items);
    let names = columns.and_then(|columns| columns.into_iter().map(name).collect());
    let rows = || member(members, &["data", "rows", "values", "records"]).and_then(items);
    let Some((names, rows)) = names.and_then(|names| Some((names, rows()?))) else { return Ok(None) };
    let grid = records::read(&rows, stage)?;
    Ok(Some(if grid.names.is_some() { grid } else { grid.named(Some(names)) }))
}

/// `{"a": [1, 3], "b": [2, 4]}`, or as pandas writes it, `{"a": {"0": 1, "1": 3}, …}`
fn columns(members: &Members) -> Result<Option<Grid>, Cause> {
    let by_index = |value| {
        let cells = self::members(value).filter(|cells| cells.iter().all(|(key, _)| key.parse::<u32>().is_ok()))?;
        Some(cells.into_iter().map(|(_, cell)| cell).collect())
    };
    let nested = || members.iter().filter(|(_, value)| is_nested(value));
    let columns = nested().map(|(_, value)| items(value).or_else(|| by_index(value)));
    let Some(columns) = columns.collect::<Option<Vec<Vec<_>>>>() else { return Ok(None) };
    let rows = columns.first().map_or(0, Vec::len);
    let plain = |cells: &Vec<&RawValue>| cells.len() == rows && !cells.iter().any(|cell| is_nested(cell));
    // Beside other details, short lists are more likely settings.
    if columns.len() < 2 || rows < 2 + usize::from(columns.len() < members.len()) || !columns.iter().all(plain) {
        return Ok(None);
    }
    let mut table = Records::default();
    for row in 0..rows {
        nested().zip(&columns).try_for_each(|((key, _), cells)| table.add(key, cells[row].get()))?;
        table.end();
    }
    table.finish().map(Some)
}

/// `{"x": {"a": 1, "b": 2}, "y": {"a": 3, "b": 4}}`
fn keyed(members: &Members) -> Result<Option<Grid>, Cause> {
    let first_key = |value| self::members(value)?.into_iter().next().map(|(key, _)| key);
    let shared = members.first().and_then(|(_, value)| first_key(value));
    if members.len() < 2 || shared.is_none() || !members.iter().all(|(_, value)| first_key(value) == shared) {
        return Ok(None);
    }
    let mut table = Records::default();
    for (key, value) in members {
        // No key of a record can be this, so none is overwritten.
        table.put("key ", key)?;
        table.add("", value.get())?;
        table.end();
    }
    table.finish().map(Some)
}
