//! Rows that more than one of a table's files or sheets hold, as exports of overlapping periods do.

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use workings_reader::{Column, Kind, Table, are_periods};

use super::cells::{self, BLANK};
use crate::folder::shape::own_columns;
use crate::{ChangeKind, NamedTable};

/// Begins the id of every change made here.
pub const ID: &str = "overlap";

/// The last word in the name of a column that identifies its rows.
const ID_WORDS: [&str; 9] = ["id", "no", "nr", "number", "ref", "reference", "key", "uuid", "invoice"];

/// A change that the kit makes as it loads the table, so that it can be opened and switched like any other.
#[derive(Debug, Serialize)]
pub struct Listed {
    id: String,
    step: String,
    kind: ChangeKind,
    positions: Vec<usize>,
}

/// `suffix` tells this table's ids from another's.
pub fn listed(named: &NamedTable, suffix: &str) -> Vec<Listed> {
    let table = &*named.table;
    let (look, is_of_sheets) = (table.look(), named.files.len() == 1);
    // The same pay or rent can stand on every month's sheet, as can an id.
    let are_periods = is_of_sheets && are_periods(&look.stacked);
    if look.stacked.is_empty() || are_periods && look.columns.iter().all(|column| column.kind != Kind::Date) {
        return Vec::new();
    }
    let repeats = repeated(table, &cells::row_hashes(table));
    let id = if is_of_sheets { None } else { id_column(table) };
    // Two people can give the same answers to a survey, and two shops can each sell one tea on a day.
    let are_same = id.is_some() || fill_their_dates(table, &repeats) || fill_their_files(table, &repeats);
    let source = source_noun(named);
    let (step, kind) = if are_same && !are_periods {
        (format!("Left out rows that an earlier {source} already has"), ChangeKind::Removed)
    } else {
        (
            format!("Kept rows that an earlier {source} also has, as nothing shows that they are the same"),
            ChangeKind::Kept,
        )
    };
    let same_id = id.map(|(column, ids)| {
        let is_altered = |position: &usize| ids[*position] != BLANK && repeats.binary_search(position).is_err();
        Listed {
            id: format!("{ID}-of-ids{suffix}"),
            step: format!("Kept rows whose {} is in an earlier file, with other values", column.name),
            kind: ChangeKind::Kept,
            positions: repeated(table, &ids).into_iter().filter(is_altered).collect(),
        }
    });
    [Listed { id: format!("{ID}{suffix}"), step, kind, positions: repeats }].into_iter().chain(same_id).collect()
}

/// What the table's rows can overlap between.
pub fn source_noun(named: &NamedTable) -> &'static str {
    if named.files.len() == 1 && !named.table.look().stacked.is_empty() { "sheet" } else { "file" }
}

/// The positions whose key an earlier file has. A key that one file has twice and the next three times is two repeats
/// and one new row.
fn repeated(table: &Table, keys: &[u64]) -> Vec<usize> {
    struct Seen<'a> {
        file: &'a str,
        in_file: u32,
        before: u32,
    }
    let mut seen: HashMap<u64, Seen> = HashMap::default();
    let is_repeat = |position: &usize| {
        let file = file(table, *position);
        let seen = seen.entry(keys[*position]).or_insert(Seen { file, in_file: 0, before: 0 });
        if seen.file != file {
            *seen = Seen { file, in_file: 0, before: seen.before.max(seen.in_file) };
        }
        seen.in_file += 1;
        seen.in_file <= seen.before
    };
    // The first file is usually most of the table, and only its keys that come again need counting.
    let later: HashSet<_> = keys[rows_in_first_file(table)..].iter().copied().collect();
    (0..keys.len()).filter(|position| later.contains(&keys[*position])).filter(is_repeat).collect()
}

fn rows_in_first_file(table: &Table) -> usize {
    let first = file(table, 0);
    (0..table.look().rows).take_while(|position| file(table, *position) == first).count()
}

/// Whether the files agree, but for a few rows that have changed since, on the dates that they share.
fn fill_their_dates(table: &Table, repeats: &[usize]) -> bool {
    let dates = table.look().columns.iter().position(|column| column.kind == Kind::Date);
    let shared = |dates| repeated(table, &cells::hashes(table.column(dates))).len();
    !repeats.is_empty() && dates.is_some_and(|dates| repeats.len() * 5 >= shared(dates) * 4)
}

/// Whether the files with repeats hold nothing else, as when one is added twice.
fn fill_their_files(table: &Table, repeats: &[usize]) -> bool {
    let files: HashSet<_> = repeats.iter().map(|position| file(table, *position)).collect();
    (0..table.look().rows).filter(|position| files.contains(&file(table, *position))).count() == repeats.len()
}

/// A column that is called an id and is mostly unique in the first file, with its cells' hashes.
fn id_column(table: &Table) -> Option<(&Column, Vec<u64>)> {
    let in_first = rows_in_first_file(table);
    let named = own_columns(table).filter(|(_, column)| is_named_id(&column.name));
    let mut hashed = named.map(|(index, column)| (column, cells::hashes(table.column(index))));
    hashed.find(|(_, ids)| ids[..in_first].iter().collect::<HashSet<_>>().len() * 4 >= in_first * 3)
}

/// A row's source is its file, and after a colon its sheet. No name in `data/` has a colon. The sheets of a single
/// workbook stand alone, and are compared as files are.
fn file(table: &Table, position: usize) -> &str {
    table.source(position).and_then(|source| source.split(':').next()).unwrap_or_default()
}

pub fn is_named_id(name: &str) -> bool {
    let last_word = name.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default();
    ID_WORDS.contains(&last_word.to_lowercase().as_str()) || ["Id", "ID", "#"].iter().any(|end| name.ends_with(end))
}
