//! Where sheets, rows and columns went in an edit, so that charts, filters and notes can follow them.
//!
//! IronCalc knows none of those, and its history cannot be read. But it does keep formulas pointing at their cells. So
//! the history is played again beside a sheet of formulas that point at every row and every column.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ironcalc::base::types::{Cell, FormulaValue, Workbook, Worksheet};
use ironcalc::base::{Model, UserModel};

use crate::workbook::EDITABLE_CELLS;
use crate::workbook::area::{Area, quoted, split_reference};
use crate::workbook::error::Result;
use crate::workbook::formulas::{LANGUAGE, guarded};

/// Rows are watched in this column, and columns in this row, where no edit deletes them.
const FAR_COLUMN: i32 = 12_000;
const FAR_ROW: i32 = 900_000;
/// Lines past the last cell are watched too, since a chart may stand there.
const MARGIN: i32 = 50;

/// What became of each sheet that the editor opened with.
pub struct Moves(Vec<Fate>);

struct Fate {
    name: String,
    /// `None` if it was deleted.
    now: Option<SheetMoves>,
}

pub struct SheetMoves {
    pub name: String,
    pub rows: Lines,
    pub columns: Lines,
}

impl SheetMoves {
    pub fn is_still(&self) -> bool {
        self.rows.0.iter().chain(&self.columns.0).all(|(old, new)| old == new)
    }
}

/// The new number of each row or column that was watched and not deleted.
pub struct Lines(BTreeMap<i32, i32>);

impl Moves {
    pub fn replay(opened: &Workbook, history: &[Vec<u8>]) -> Result<Self> {
        let mut workbook = opened.clone();
        let watcher = watcher(opened);
        let watcher_id = watcher.sheet_id;
        workbook.worksheets.push(watcher);
        let played = guarded(|| {
            let mut played = UserModel::from_model(Model::from_workbook(workbook, LANGUAGE)?);
            played.pause_evaluation();
            history.iter().try_for_each(|step| played.apply_external_diffs(step)).map(|()| played)
        })?;

        let model = played.get_model();
        let find = |id| model.workbook.worksheets.iter().position(|sheet| sheet.sheet_id == id);
        let watcher = find(watcher_id).unwrap_or_default() as u32;
        let target = |(row, column)| {
            let formula = model.get_cell_formula(watcher, row, column).ok()??;
            Some(Area::parse(split_reference(&formula)?.1)?.corner())
        };
        let fate = |(sheet, place): (&Worksheet, i32)| {
            let (rows, columns) = watched(sheet);
            let now = find(sheet.sheet_id).map(|index| SheetMoves {
                name: model.workbook.worksheets[index].name.clone(),
                rows: Lines(rows.filter_map(|row| Some((row, target((row, place))?.0))).collect()),
                columns: Lines(columns.filter_map(|it| Some((it, target((FAR_ROW + place, it))?.1))).collect()),
            });
            Fate { name: sheet.name.clone(), now }
        };
        Ok(Self(opened.worksheets.iter().zip(1..).map(fate).collect()))
    }

    /// The name that the sheet now called so was opened with. `None` for a new sheet.
    pub fn origin(&self, name: &str) -> Option<(&str, &SheetMoves)> {
        self.0.iter().find_map(|fate| Some((fate.name.as_str(), fate.now.as_ref().filter(|now| now.name == name)?)))
    }

    /// Where a reference such as `Data!$A$1:$B$9` now points. `None` if it is of another form, or of a sheet that the
    /// editor did not have.
    pub fn reference(&self, reference: &str) -> Option<String> {
        let (sheet, cells) = split_reference(reference)?;
        let fate = self.0.iter().find(|fate| fate.name == sheet)?;
        let moved = fate.now.as_ref().and_then(|now| Some(format!("{}!{}", quoted(&now.name), now.cells(cells)?)));
        Some(moved.unwrap_or("#REF!".to_owned()))
    }
}

impl SheetMoves {
    /// Where a range such as `A1:B9` now is. `None` if all of it was deleted.
    pub fn cells(&self, range: &str) -> Option<String> {
        let Some(area) = Area::parse(range) else { return Some(range.to_owned()) };
        let moved = Area { rows: self.rows.span(&area.rows)?, columns: self.columns.span(&area.columns)?, ..area };
        Some(moved.to_string())
    }
}

impl Lines {
    /// Undoing a deletion brings the line back, but not the formula that watched it. So a line that is not found is
    /// placed by its neighbours: they have closed up only if it is really gone.
    fn span(&self, lines: &RangeInclusive<i32>) -> Option<RangeInclusive<i32>> {
        let last = *lines.end();
        let end = match (self.before(last), self.0.range(last..).next()) {
            ((_, previous), Some((next, now))) => (now - (next - last)).max(previous),
            ((previous, now), None) => now + (last - previous),
        };
        let start = self.start(*lines.start());
        (start <= end).then_some(start..=end.min(last.max(FAR_ROW)))
    }

    /// Where a line is now, or else the one that took its place.
    pub fn start(&self, line: i32) -> i32 {
        let (previous, now) = self.before(line);
        let next = self.0.range(line..).next().map_or(i32::MAX, |(_, now)| *now);
        (now + (line - previous)).min(next)
    }

    /// The nearest line that was found, at or before this one.
    fn before(&self, line: i32) -> (i32, i32) {
        self.0.range(..=line).next_back().map_or((0, 0), |(then, now)| (*then, *now))
    }
}

fn watched(sheet: &Worksheet) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
    let used = sheet.dimension();
    (1..=(used.max_row + MARGIN).min(EDITABLE_CELLS as i32), 1..=(used.max_column + MARGIN).min(FAR_COLUMN))
}

/// Watches the rows of the nth sheet in its nth column, and that sheet's columns in the nth row after the far one.
fn watcher(opened: &Workbook) -> Worksheet {
    let mut watcher = Worksheet {
        name: "\u{2063}".to_owned(),
        // New sheets count on from the highest id, so that none is taken for one that was deleted.
        sheet_id: opened.worksheets.iter().map(|sheet| sheet.sheet_id + 1).max().unwrap_or_default(),
        sheet_data: Default::default(),
        shared_formulas: Vec::new(),
        conditional_formatting: Vec::new(),
        ..opened.worksheets[0].clone()
    };
    let mut watch = |formula: String, cells: Area| {
        let cell = Cell::CellFormula { f: watcher.shared_formulas.len() as i32, s: 0, v: FormulaValue::Unevaluated };
        watcher.shared_formulas.push(formula);
        for (row, column) in cells.cells() {
            watcher.sheet_data.entry(row).or_default().insert(column, cell.clone());
        }
    };
    for (sheet, place) in opened.worksheets.iter().zip(1..) {
        let ((rows, columns), name, far) = (watched(sheet), quoted(&sheet.name), FAR_ROW + place);
        watch(format!("{name}!R[0]C{FAR_COLUMN}"), Area { rows, columns: place..=place, fixed: false });
        watch(format!("{name}!R{FAR_ROW}C[0]"), Area { rows: far..=far, columns, fixed: false });
    }
    watcher
}
