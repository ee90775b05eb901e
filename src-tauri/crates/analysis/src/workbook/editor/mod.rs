//! A workbook open for reading and editing, by the window's spreadsheet or by an analyst.

mod edit;
mod follow;
mod large;
mod merge;
mod moves;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use blake3::Hash;
use ironcalc::base::cell::CellValue;
use ironcalc::base::{Model, UserModel};
use serde::Serialize;
use ts_rs::TS;

pub use edit::Edit;

use super::area::Area;
use super::error::{Result, WorkbookError};
use super::file::{self, Book};
use super::formulas::{self, LANGUAGE};
use large::LargeSheet;
use moves::Moves;

const MOST_CELLS_READ: usize = 100_000;

/// Every save starts again from the file as it was opened, so undoing the deletion of a sheet brings its chart back.
pub struct Editor {
    path: PathBuf,
    /// Of the file as it was opened or last saved.
    hash: Hash,
    book: Book,
    /// The sheets that can be edited.
    model: Model<'static>,
    /// IronCalc's own file of `model`, once a save has needed it.
    unedited: Option<Book>,
    large: HashMap<String, LargeSheet>,
}

/// What a spreadsheet made of the model that it was given.
pub struct Edited {
    /// From IronCalc's `to_bytes`.
    pub model: Vec<u8>,
    /// All that IronCalc's `flush_send_queue` has returned since it was given the model.
    pub history: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SheetSummary {
    pub name: String,
    /// The last row and column in use.
    pub rows: i32,
    pub columns: i32,
    /// Made by a run, and so replaced by the next.
    pub generated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ShownCell {
    /// With the cell's format, so perhaps rounded.
    pub text: String,
    pub number: Option<f64>,
    pub formula: Option<String>,
}

impl Editor {
    /// `locale` is a language tag, and decides how numbers are shown and typed. An analyst's is `en`.
    pub fn open(path: &Path, locale: &str) -> Result<Self> {
        let (bytes, hash) = file::read(path)?;
        let book = Book::open(bytes)?;
        let model = formulas::load(&book, locale)?;
        Ok(Self { path: path.to_owned(), hash, book, model, unedited: None, large: HashMap::new() })
    }

    /// For IronCalc's `from_bytes`. It lacks the large sheets.
    pub fn model(&self) -> Vec<u8> {
        self.model.to_bytes()
    }

    /// The sheets that have cells, in order.
    pub fn sheet_names(&self) -> Vec<String> {
        let with_cells = self.book.sheets.iter().filter(|sheet| sheet.large || sheet.is_editable());
        with_cells.map(|sheet| sheet.name.clone()).collect()
    }

    /// The sheets that are too large to edit.
    pub fn large_sheets(&self) -> Vec<String> {
        self.book.sheets.iter().filter(|sheet| sheet.large).map(|sheet| sheet.name.clone()).collect()
    }

    /// Whether the file on disk is still the one that was opened or last saved.
    pub fn is_current(&self) -> bool {
        file::read(&self.path).is_ok_and(|(_, hash)| hash == self.hash)
    }

    pub fn summary(&mut self, sheet: &str) -> Result<SheetSummary> {
        let (rows, columns) = match large_sheet(&mut self.large, &self.book, sheet)? {
            Some(large) => large.size()?,
            None => {
                let used = self.model.workbook.worksheets[index_of(&self.model, sheet)? as usize].dimension();
                (used.max_row, used.max_column)
            }
        };
        let generated = self.book.generated()?.iter().any(|name| name == sheet);
        Ok(SheetSummary { name: sheet.to_owned(), rows, columns, generated })
    }

    /// The cells of a range such as `A1:D13`, row by row, as they were when the file was opened.
    pub fn read(&mut self, sheet: &str, range: &str) -> Result<Vec<Vec<ShownCell>>> {
        let area = area_of(range, MOST_CELLS_READ)?;
        let mut cells: HashMap<_, _> = match large_sheet(&mut self.large, &self.book, sheet)? {
            Some(large) => large.cells(&area, &self.model.workbook)?.into_iter().collect(),
            None => {
                let (sheet, trusted) = (index_of(&self.model, sheet)?, !self.is_partial());
                area.cells().map(|place| (place, shown(&self.model, sheet, place, trusted))).collect()
            }
        };
        let row = |row| area.columns.clone().map(|column| cells.remove(&(row, column)).unwrap_or_default()).collect();
        Ok(area.rows.clone().map(row).collect())
    }

    /// Whether its formulas cannot be computed here, because some read a large sheet.
    pub fn is_partial(&self) -> bool {
        formulas::reads_large_sheet(&self.model, &self.book)
    }

    /// Makes all of these edits and saves them, or makes none.
    pub fn edit(mut self, edits: &[Edit]) -> Result<()> {
        let copy = formulas::computed(|| Model::from_workbook(self.model.workbook.clone(), LANGUAGE))?;
        let mut model = UserModel::from_model(copy);
        model.pause_evaluation();
        for edit in edits {
            if self.book.sheets.iter().any(|sheet| !sheet.is_editable() && sheet.name == edit.sheet()) {
                return Err(WorkbookError::ReadOnly(edit.sheet().to_owned()));
            }
            edit.apply(&mut model)?;
        }
        self.save(&Edited { model: model.to_bytes(), history: vec![model.flush_send_queue()] })
    }

    /// Fails with `ChangedOnDisk` rather than overwrite what another program saved.
    pub fn save(&mut self, edited: &Edited) -> Result<()> {
        let bytes = self.file_with(edited)?;
        self.hash = file::replace(&self.path, self.hash, &bytes)?;
        Ok(())
    }

    /// The xlsx file that `save` would write.
    pub fn file_with(&mut self, edited: &Edited) -> Result<Vec<u8>> {
        let mut model = formulas::computed(|| Model::from_bytes(&edited.model, LANGUAGE))?;
        // Moving the selection is no edit.
        for sheet in &mut model.workbook.worksheets {
            let opened = self.model.workbook.worksheets.iter().find(|it| it.sheet_id == sheet.sheet_id);
            sheet.views = opened.map(|it| it.views.clone()).unwrap_or_default();
        }
        formulas::quote_mistyped(&mut model, &self.model)?;
        let moves = Moves::replay(&self.model.workbook, &edited.history)?;
        let unedited = match &mut self.unedited {
            Some(unedited) => unedited,
            none => none.insert(formulas::export(&self.model)?),
        };
        merge::merge(&self.book, unedited, &model, &moves)?.to_bytes()
    }
}

fn large_sheet<'a>(
    unpacked: &'a mut HashMap<String, LargeSheet>,
    book: &Book,
    name: &str,
) -> Result<Option<&'a mut LargeSheet>> {
    let Some(sheet) = book.sheets.iter().find(|sheet| sheet.large && sheet.name == name) else { return Ok(None) };
    Ok(Some(match unpacked.entry(name.to_owned()) {
        Entry::Occupied(found) => found.into_mut(),
        Entry::Vacant(room) => room.insert(LargeSheet::unpack(&book.package, &sheet.part)?),
    }))
}

fn index_of(model: &Model, name: &str) -> Result<u32> {
    let found = model.workbook.worksheets.iter().position(|sheet| sheet.name.to_lowercase() == name.to_lowercase());
    found.map(|index| index as u32).ok_or_else(|| WorkbookError::NoSheet(name.to_owned()))
}

fn area_of(range: &str, most_cells: usize) -> Result<Area> {
    let area = Area::parse(&range.trim().to_uppercase()).ok_or_else(|| WorkbookError::Range(range.to_owned()))?;
    if area.size() > most_cells { Err(WorkbookError::RangeTooLarge(most_cells)) } else { Ok(area) }
}

/// A formula shows no result unless results are `trusted`.
fn shown(model: &Model, sheet: u32, (row, column): (i32, i32), trusted: bool) -> ShownCell {
    let formula = model.get_cell_formula(sheet, row, column).ok().flatten();
    if formula.is_some() && !trusted {
        return ShownCell { formula, ..ShownCell::default() };
    }
    let number = match model.get_cell_value_by_index(sheet, row, column) {
        Ok(CellValue::Number(number)) => Some(number),
        _ => None,
    };
    ShownCell { text: model.get_formatted_cell_value(sheet, row, column).unwrap_or_default(), number, formula }
}
