//! From sources to a table: layout, stacking, types and the first look.

use std::path::Path;

use crate::column::{self, Raw};
use crate::layout::{self, Part};
use crate::notes::Notes;
use crate::source::{self, Source};
use crate::stage::Stage;
use crate::value::written;
use crate::wording::{counted, file_name, shortened};
use crate::{Look, ReadError, Table, stack};

const FIRST_ROWS: usize = 10;

pub fn assemble(mut sources: Vec<(&Path, Source)>, mut notes: Notes, stage: Stage) -> Result<Table, ReadError> {
    let (file, several_files) = (sources[0].0, sources.len() > 1);
    let mut parts = arrange(&mut sources, &mut notes)?;
    if !several_files {
        layout::leave_out_total_sheets(&mut parts, &mut notes);
    }
    let (header_row, unshared) = (parts[0].1.header_row, stack::unshared(&parts, &mut notes));
    let first = sources.swap_remove(0).1;

    let (columns, origins) = stack::stack(parts, if several_files { "source file" } else { "source sheet" });
    let stacked: Vec<_> = origins.sources.iter().map(|(_, name)| name.clone()).collect();
    let rows = origins.numbering.rows();
    let first_cells: Vec<_> = columns.iter().map(first_cells).collect();
    let typed =
        column::type_all(columns, first.delimiter, &origins, &mut notes, stage).map_err(|halt| halt.of(file))?;
    let first_row = |row: usize| typed.iter().map(|column| first_cells[column.from][row].clone()).collect();
    let first_rows = (0..rows.min(FIRST_ROWS)).map(first_row).collect();
    let (columns, arrays): (Vec<_>, _) = typed.into_iter().map(|column| (column.about, column.array)).unzip();

    let rows = first.share.map_or(rows, |share| roughly(rows as f64 / share));
    let about = if first.share.is_some() { "about " } else { "" };
    let mut summary = vec![format!("{about}{}", counted(rows, "row")), counted(columns.len(), "column")];
    summary.extend(first.delimiter.map(|delimiter| format!("separated by {}", source::describe(delimiter))));
    summary.extend(match &first.chosen.name {
        _ if several_files => Some(format!("from {}", counted(sources.len() + 1, "file"))),
        _ if stacked.len() > 1 => Some(match first.chosen.offered.len() - 1 {
            all if all > stacked.len() => format!("from {} of {all} sheets", stacked.len()),
            all => format!("from {all} sheets"),
        }),
        Some(sheet) if first.chosen.offered.len() > 1 => Some(format!("sheet “{sheet}”")),
        _ => None,
    });
    let look = Look {
        rows,
        exact: first.share.is_none(),
        summary: summary.join(" · "),
        delimiter: first.delimiter.map(|delimiter| char::from(delimiter).to_string()),
        encoding: first.encoding.map(|encoding| encoding.name().to_lowercase()),
        sheet: first.chosen.name,
        sheets: first.chosen.offered,
        header_row,
        source_column: columns.last().filter(|_| stacked.len() > 1).map(|column| column.name.clone()),
        stacked,
        unshared,
        columns,
        first_rows,
        changes: notes.changes,
        checks: notes.checks,
        settled: notes.settled,
        contradicted: notes.contradicted,
    };
    Ok(Table::new(look, arrays, origins))
}

/// Each chosen sheet of each file as a named part, with the columns of the first.
fn arrange(sources: &mut [(&Path, Source)], notes: &mut Notes) -> Result<Vec<(String, Part)>, ReadError> {
    let mut named = Vec::new();
    let several_files = sources.len() > 1;
    for (file, source) in sources {
        let several_sheets = source.chosen.sheets.len() > 1;
        named.extend(source.chosen.sheets.drain(..).map(|sheet| match (several_files, several_sheets) {
            (true, true) => (*file, format!("{}: {}", file_name(file), sheet.name), sheet.grid),
            (false, true) => (*file, sheet.name, sheet.grid),
            (_, false) => (*file, file_name(file), sheet.grid),
        }));
    }
    let mut names: Vec<_> = named.iter().map(|(_, name, _)| name.clone()).collect();
    layout::make_unique(&mut names);

    let (several, mut parts) = (named.len() > 1, Vec::<(String, Part)>::new());
    let mut given = Vec::new();
    for ((file, _, grid), name) in named.into_iter().zip(names) {
        let earlier = notes.changes.len();
        let mut part = layout::arrange(grid, notes).map_err(|cause| cause.of(file))?;
        given.extend(part.columns.iter().map(|(_, name)| name.clone()));
        if several {
            let own = notes.changes.split_off(earlier);
            notes.changes.extend(own.into_iter().map(|change| change.within(&name)));
        }
        if let Some((first_name, first)) = parts.first() {
            stack::align(&mut part, first, first_name, notes).map_err(|cause| cause.of(file))?;
        }
        parts.push((name, part));
    }
    stack::forget_aligned_names(&parts, &given, notes);
    Ok(parts)
}

fn first_cells(column: &Raw) -> Vec<String> {
    let cells = column.blocks.iter().flat_map(|(rows, cells)| (0..*rows).map(|row| cells.get(row)));
    cells.take(FIRST_ROWS).map(|cell| shortened(written(cell), 200)).collect()
}

/// To two digits, so that an estimate does not pass for a count.
fn roughly(count: f64) -> usize {
    let step = 10_f64.powi((count.log10() as i32 - 1).max(0));
    ((count / step).round() * step) as usize
}
