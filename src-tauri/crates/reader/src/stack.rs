//! The tables of one or more files or sheets, as one set of columns.

use crate::column::Raw;
use crate::grid::Cells;
use crate::layout::Part;
use crate::notes::{Notes, id};
use crate::origins::Origins;
use crate::value::words::folded;
use crate::wording::{counted, listed};
use crate::{Cause, SetAside};

/// Gives the part's columns the first part's names, from which they may differ in order, case and spacing,
/// or by a correction. One of the two may have more columns. Where each has its own, one was more likely renamed.
pub fn align(part: &mut Part, first: &Part, first_name: &str, notes: &Notes) -> Result<(), Cause> {
    let names = |part: &Part| part.columns.iter().map(|(_, name)| name.clone()).collect::<Vec<_>>();
    let (wanted, given) = (names(first), names(part));
    let mut unmatched: Vec<_> = wanted.iter().filter(|name| !given.contains(name)).cloned().collect();
    let mut added = Vec::new();
    let corrected = |name: &str| folded(&notes.answer(&format!("{}{name}", id::NAME)).unwrap_or(name.to_owned()));
    for (_, name) in part.columns.iter_mut().filter(|(_, name)| !wanted.contains(name)) {
        match unmatched.iter().position(|other| folded(other) == folded(name) || corrected(other) == corrected(name)) {
            Some(found) => *name = unmatched.remove(found),
            None => added.push(name.clone()),
        }
    }
    // Remarks beside one month's table need not stand beside every month's.
    let counts = |name: &String| !is_unnamed(name) || first.header_row.is_some() != part.header_row.is_some();
    unmatched.retain(counts);
    added.retain(counts);
    if unmatched.is_empty() || added.is_empty() {
        return Ok(());
    }
    let difference = format!("it lacks {}, and it adds {}", listed(&unmatched), listed(&added));
    Err(Cause::OtherColumns { first: first_name.to_owned(), difference })
}

/// The columns that some of the aligned parts lack, each of which is remarked on.
pub fn unshared(parts: &[(String, Part)], notes: &mut Notes) -> Vec<String> {
    let mut names: Vec<_> = parts.iter().flat_map(|(_, part)| &part.columns).map(|(_, name)| name.clone()).collect();
    let mut seen = foldhash::HashSet::default();
    names.retain(|name| {
        let lacking = || parts.iter().filter(|(_, part)| part.column(name).is_none());
        let rows = if parts.len() > 1 && seen.insert(name.clone()) {
            lacking().map(|(_, part)| part.grid.rows()).sum()
        } else {
            0
        };
        if rows > 0 {
            let sources = listed(&lacking().map(|(source, _)| source).collect::<Vec<_>>());
            let step =
                format!("Left “{name}” blank in {}, as there is no such column in {sources}", counted(rows, "row"));
            notes.changes.push(SetAside::remark(format!("unshared:{name}"), step, rows));
        }
        rows > 0
    });
    names
}

/// A correction to a name that only a later part was `given` has done its work once the parts are aligned.
pub fn forget_aligned_names(parts: &[(String, Part)], given: &[String], notes: &mut Notes) {
    let remaining: foldhash::HashSet<_> =
        parts.iter().flat_map(|(_, part)| &part.columns).map(|(_, name)| name).collect();
    for name in given.iter().filter(|name| !remaining.contains(name)) {
        notes.forget(&format!("{}{name}", id::NAME));
    }
}

fn is_unnamed(name: &str) -> bool {
    name.strip_prefix("column").is_some_and(|number| number.parse::<usize>().is_ok())
}

/// The parts are aligned. If there are several, a last column named `source` says where each row came from.
pub fn stack(parts: Vec<(String, Part)>, source: &str) -> (Vec<Raw>, Origins) {
    let mut columns: Vec<Raw> = Vec::new();
    let mut places = foldhash::HashMap::default();
    for (_, name) in parts.iter().flat_map(|(_, part)| &part.columns) {
        if *places.entry(name.clone()).or_insert(columns.len()) == columns.len() {
            columns.push(Raw { name: name.clone(), blocks: Vec::new() });
        }
    }
    let (several, mut origins) = (parts.len() > 1, Origins::default());
    let mut sources = Raw { name: source.to_owned(), blocks: Vec::new() };
    for (name, part) in parts {
        if several {
            origins.sources.push((origins.numbering.rows(), name.clone()));
        }
        for mut block in part.grid.blocks {
            let mut cells = vec![Cells::default(); columns.len()];
            for (place, name) in &part.columns {
                cells[places[name]] = block.columns.get_mut(*place).map(std::mem::take).unwrap_or_default();
            }
            columns.iter_mut().zip(cells).for_each(|(column, cells)| column.blocks.push((block.rows(), cells)));
            if several {
                sources.blocks.push((block.rows(), Cells::repeating(&name, block.rows())));
            }
            origins.numbering.extend(&block.numbering);
        }
    }
    columns.extend(several.then_some(sources));
    (columns, origins)
}
