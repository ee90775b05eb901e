//! The sheet that lists what was done to the rows.

use rust_xlsxwriter::{Format, Worksheet};

use super::cell::Cell;
use super::format::Unit;
use super::sheet::{ShortColumn, indented, note_style, write_columns, write_text};
use crate::workbook::error::Result;
use crate::{Change, ChangeKind, Dashboard, ListedBy};

pub fn write(sheet: &mut Worksheet, dashboard: &Dashboard) -> Result<()> {
    let column = |heading: &str, cell: fn(&Change) -> Cell| ShortColumn {
        heading: heading.into(),
        unit: Unit::Amount { decimals: Some(0) },
        cells: dashboard.changes.iter().map(cell).collect(),
    };
    let columns = [
        column("Change", |change| match &change.table {
            Some(table) => Cell::text(format!("{} (in {table})", change.step)),
            None => Cell::text(&change.step),
        }),
        column("Rows", |change| Cell::Number(change.rows as f64)),
        column("What happened to them", |change| Cell::text(outcome(change))),
        column("Listed by", |change| Cell::text(lister(change))),
    ];
    write_columns(sheet, &columns)?;
    // Room for a change's whole sentence, and for the counts below.
    let sentence = columns[0].shape().longest_text.max(20);
    sheet.set_column_width(0, sentence.min(120) as f64 + 4.0)?.set_column_width(1, 12)?;

    if dashboard.changes.is_empty() {
        write_text(sheet, 1, 0, "Nothing was changed.", indented(note_style()))?;
    }
    let counts = [("Rows in the data", dashboard.rows_total), ("Rows used", dashboard.rows_used)];
    for ((label, count), row) in counts.into_iter().zip(dashboard.changes.len().max(1) as u32 + 2..) {
        write_text(sheet, row, 0, label, indented(Format::new().set_bold()))?;
        sheet.write_number_with_format(row, 1, count as f64, &Format::new().set_num_format("#,##0"))?;
    }
    Ok(())
}

fn outcome(change: &Change) -> &'static str {
    match change.kind {
        _ if change.off => "Nothing: switched off",
        ChangeKind::Removed => "Removed",
        ChangeKind::Added => "Added",
        ChangeKind::Edited => "Edited",
        ChangeKind::Kept => "Kept",
        // It may be whole rows, or only a cell in each.
        ChangeKind::SetAside => "Not read as data",
    }
}

fn lister(change: &Change) -> &'static str {
    match change.listed_by {
        ListedBy::Reader => "The file reader",
        ListedBy::Script => "The script",
        ListedBy::Audit => "The audit",
    }
}
