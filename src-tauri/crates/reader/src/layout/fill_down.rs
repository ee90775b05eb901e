//! Labels in the first columns that are written only on the first row of their group, as a pivot table has them.

use super::is_short;
use super::labels::Labels;
use super::row::{Pattern, Row, Shape};
use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::wording::{counted, listed, shortened};
use crate::{Check, SetAside};

/// Those that the blanks under them stand for, if the user agrees.
pub fn labels(data: &Grid, names: &[String], notes: &mut Notes) -> Option<Labels> {
    let first = (0..data.width()).find(|&column| !data.is_blank(column))?;
    if !is_short(data) || !data.map_column(first, true, |_| false).any(|is_blank| is_blank) {
        return None;
    }
    let rows: Vec<_> = (0..data.rows()).map(|position| Row::at(data, position)).collect();
    let pattern = Pattern::of(&rows);
    let columns: Vec<_> =
        (first..names.len()).map_while(|column| groups(&rows, &pattern, column, column == first)).collect();
    let blanks = rows.len() - columns.first()?.len();
    let example = columns[0].iter().find(|group| group.len() > 1)?;

    let names = listed(&names[first..first + columns.len()].iter().map(|name| format!("“{name}”")).collect::<Vec<_>>());
    let (count, row, label) = (counted(blanks, "row"), example[1].number, shortened(example[0].cell(first), 60));
    let options = [
        ("fill", format!("Yes, fill in {count}: row {row} gets “{label}”")),
        ("keep", format!("No, leave {count} blank")),
    ];
    let question = format!("Does a blank under {names} mean the same as above?");
    if notes.ask(Check::new(id::FILL_DOWN, question, options, "fill")) == "keep" {
        return None;
    }
    notes.changes.push(SetAside::remark(
        "filled",
        format!("Filled the blanks under {names} from the rows above"),
        blanks,
    ));
    let mut labels = Labels::default();
    for (column, groups) in (first..).zip(columns) {
        for group in groups {
            labels.add(column, group[0].number..=group[group.len() - 1].number, group[0].cells[column]);
        }
    }
    Some(labels)
}

/// The rows of each label, if the column is written that way: most labels have blanks under them, there is one
/// wherever the column to the left has one, and none comes twice under that.
fn groups<'a>(rows: &'a [Row<'a>], pattern: &Pattern, column: usize, is_first: bool) -> Option<Vec<&'a [Row<'a>]>> {
    let groups: Vec<_> = rows.chunk_by(|_, next| next.shape(column) == Shape::Blank).collect();
    let opens_left = |row: &Row| !is_first && row.shape(column - 1) != Shape::Blank;
    let is_orderly = |group: &&[Row]| {
        group[0].shape(column) != Shape::Blank && group[1..].iter().all(|row| !opens_left(row) && pattern.fits(row) > 0)
    };
    let mut seen = foldhash::HashSet::default();
    let is_new = |group: &&[Row<'a>]| {
        if opens_left(&group[0]) {
            seen.clear();
        }
        seen.insert(group[0].cell(column))
    };
    let are_labels = matches!(pattern.shape(column), Shape::Text | Shape::Date)
        || is_first && groups.iter().all(|group| group[0].is_year(column));
    let several = groups.iter().filter(|group| group.len() > 1).count();
    let are_many = several > 1 && several * 2 >= groups.len() && (!is_first || groups.len() * 5 <= rows.len() * 3);
    (are_labels && are_many && groups.iter().all(is_orderly) && groups.iter().all(is_new)).then_some(groups)
}
