//! The edits that an analyst can ask for.

use std::sync::LazyLock;

use ironcalc::base::UserModel;
use ironcalc::base::expressions::token::Error;
use ironcalc::base::expressions::types::Area as StyledArea;
use ironcalc::base::types::{Cell, FormulaValue};
use regex::Regex;
use serde::Deserialize;

use super::area_of;
use crate::Value;
use crate::workbook::area::Area;
use crate::workbook::error::{Result, WorkbookError};

const NOTES_SHEET: &str = "Notes";
const NOTES_PIXELS: f64 = 640.0;
const MOST_CELLS: usize = crate::workbook::EDITABLE_CELLS;

/// What makes Excel fetch, send or run something. An analyst may have been misled by text in the data.
static REACHES_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let functions = r"WEBSERVICE|HYPERLINK|IMAGE|IMPORT\w*|RTD|DDE|CALL|REGISTER[.\w]*|EXEC|PY|STOCKHISTORY|TRANSLATE";
    Regex::new(&format!(r"(?i)\b({functions})\s*\(|[|\\]|://|\][^!]*!")).expect("the pattern is valid")
});

/// A range is written as in Excel: `B2` or `B2:D13`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
pub enum Edit {
    /// Fills rows of cells, from `cell` rightwards and down. Text stays text, and no value empties a cell.
    Values {
        sheet: String,
        cell: String,
        rows: Vec<Vec<Option<Value>>>,
    },
    /// As in Excel, in English: `=SUM(B2:B13)`.
    Formula {
        sheet: String,
        cell: String,
        formula: String,
    },
    Bold {
        sheet: String,
        range: String,
        bold: bool,
    },
    /// An Excel format, such as `#,##0.00`.
    NumberFormat {
        sheet: String,
        range: String,
        format: String,
    },
    AddSheet {
        name: String,
    },
    /// Adds a line to the sheet `Notes`, which is the user's own and so outlives a run.
    Note {
        text: String,
    },
}

impl Edit {
    /// The sheet that it changes.
    pub fn sheet(&self) -> &str {
        match self {
            Self::Values { sheet, .. }
            | Self::Formula { sheet, .. }
            | Self::Bold { sheet, .. }
            | Self::NumberFormat { sheet, .. }
            | Self::AddSheet { name: sheet } => sheet,
            Self::Note { .. } => NOTES_SHEET,
        }
    }

    pub(super) fn apply(&self, model: &mut UserModel) -> Result<()> {
        let name = self.sheet();
        let sheet = match (self, super::index_of(model.get_model(), name)) {
            (Self::AddSheet { .. }, Ok(_)) => return Err(WorkbookError::NameTaken(name.to_owned())),
            (Self::AddSheet { .. } | Self::Note { .. }, Err(_)) => add_sheet(model, name)?,
            (_, found) => found?,
        };
        match self {
            Self::Values { cell, rows, .. } => set_values(model, sheet, area_of(cell, 1)?.corner(), rows),
            Self::Formula { cell, formula, .. } => set_formula(model, sheet, area_of(cell, 1)?.corner(), formula),
            Self::Bold { range, bold, .. } => {
                style(model, sheet, area_of(range, MOST_CELLS)?, "font.b", &bold.to_string())
            }
            Self::NumberFormat { range, format, .. } => {
                style(model, sheet, area_of(range, MOST_CELLS)?, "num_fmt", format)
            }
            Self::AddSheet { .. } => Ok(()),
            Self::Note { text } => add_note(model, sheet, text),
        }
    }
}

fn add_sheet(model: &mut UserModel, name: &str) -> Result<u32> {
    rust_xlsxwriter::utility::check_sheet_name(name)?;
    let sheet = model.get_worksheets_properties().len() as u32;
    model.new_sheet().and_then(|()| model.rename_sheet(sheet, name)).map_err(WorkbookError::Edit)?;
    Ok(sheet)
}

fn set_values(model: &mut UserModel, sheet: u32, (top, left): (i32, i32), rows: &[Vec<Option<Value>>]) -> Result<()> {
    for (values, row) in rows.iter().zip(top..) {
        for (value, column) in values.iter().zip(left..) {
            let typed = match value {
                Some(Value::Number(number)) => number.to_string(),
                Some(Value::Text(text)) => format!("'{text}"),
                None => String::new(),
            };
            model.set_user_input(sheet, row, column, &typed).map_err(WorkbookError::Edit)?;
        }
    }
    Ok(())
}

fn set_formula(model: &mut UserModel, sheet: u32, (row, column): (i32, i32), formula: &str) -> Result<()> {
    let formula = format!("={}", formula.trim().trim_start_matches('='));
    if REACHES_OUT.is_match(&formula) {
        return Err(WorkbookError::ReachesOut(formula));
    }
    model.set_user_input(sheet, row, column, &formula).map_err(WorkbookError::Edit)?;
    model.evaluate();
    match model.get_model().workbook.worksheets[sheet as usize].cell(row, column) {
        Some(Cell::CellFormula { v, .. } | Cell::ArrayFormula { v, .. })
            if let FormulaValue::Error { ei: Error::ERROR | Error::NAME, m: why, .. } = v =>
        {
            Err(WorkbookError::Edit(format!("{formula} is not understood ({why})")))
        }
        _ => Ok(()),
    }
}

fn style(model: &mut UserModel, sheet: u32, area: Area, what: &str, value: &str) -> Result<()> {
    let (row, column) = area.corner();
    let area = StyledArea { sheet, row, column, width: area.columns.count() as i32, height: area.rows.count() as i32 };
    model.update_range_style(&area, what, value).map_err(WorkbookError::Edit)
}

fn add_note(model: &mut UserModel, sheet: u32, text: &str) -> Result<()> {
    let notes = &model.get_model().workbook.worksheets[sheet as usize];
    let row = if notes.sheet_data.is_empty() { 1 } else { notes.dimension().max_row + 1 };
    if row == 1 {
        model.set_columns_width(sheet, 1, 1, NOTES_PIXELS).map_err(WorkbookError::Edit)?;
    }
    set_values(model, sheet, (row, 1), &[vec![Some(Value::Text(text.to_owned()))]])
}
