//! A model reading and editing `results.xlsx`.

use serde_json::json;
use workings_analysis::workbook::Edit;
use workings_analysis::{Error, Run};

use super::budget::cut;
use super::notebook::MOST_OUTPUT;
use crate::Desk;

/// Makes the edits, then shows the range, or else lists the sheets.
pub fn visit(desk: &Desk, edits: &[Edit], sheet: Option<&str>, range: Option<&str>) -> Result<String, Error> {
    let run = Run::new(desk.sandbox, desk.stop);
    if !edits.is_empty() {
        desk.analysis.edit_workbook(edits, &run)?;
    }
    let mut book = desk.analysis.open_workbook("en", &run)?;
    let shown = match sheet {
        Some(sheet) => {
            let rows = book.read(sheet, range.unwrap_or("A1:L20"))?;
            rows.into_iter().map(|row| json!(row.into_iter().map(|cell| cell.text).collect::<Vec<_>>())).collect()
        }
        None => {
            book.sheet_names().iter().map(|name| Ok(json!(book.summary(name)?))).collect::<Result<Vec<_>, Error>>()?
        }
    };
    Ok(cut(&shown.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"), MOST_OUTPUT))
}
