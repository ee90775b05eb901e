//! The workbook of an analysis, which a run may be about to replace.

use std::path::PathBuf;

use super::{Edit, Edited, Editor, WorkbookError};
use crate::disk::layout::WORKBOOK;
use crate::error::Result;
use crate::{Analysis, Run, disk, locked};

impl Analysis {
    /// Opens the last run's `results.xlsx`, writing it first if need be. See [`Editor::open`] for `locale`.
    pub fn open_workbook(&self, locale: &str, run: &Run) -> Result<Editor> {
        self.finish(run)?;
        Ok(Editor::open(&self.dir.join(WORKBOOK), locale)?)
    }

    /// Saves what the window's spreadsheet made of it. If the file has changed meanwhile, neither side is lost: the
    /// file stays, and the edited workbook is kept among the versions, at the path that is returned.
    pub fn save_workbook(&self, editor: &mut Editor, edited: &Edited) -> Result<Option<PathBuf>> {
        let (_finishing, _lock) = (locked(&self.finishing), self.lock()?);
        match editor.save(edited) {
            Err(WorkbookError::ChangedOnDisk) => {
                let copy = self.dir.join(".cache").join(WORKBOOK);
                disk::write(&copy, editor.file_with(edited)?)?;
                self.keep(&copy).map(Some).inspect(|_| disk::discard(&copy))
            }
            saved => Ok(saved.map(|()| None)?),
        }
    }

    /// Makes all of an analyst's edits to `results.xlsx`, or none.
    pub fn edit_workbook(&self, edits: &[Edit], run: &Run) -> Result<()> {
        let editor = self.open_workbook("en", run)?;
        let (_finishing, _lock) = (locked(&self.finishing), self.lock()?);
        Ok(editor.edit(edits)?)
    }
}
