//! `results.xlsx` beside the chat. These commands work while the analysis is busy with others.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use workings_analysis::workbook::{Edited, Editor, SheetSummary, ShownCell, WorkbookError};
use workings_analysis::{Analysis, Run};

use crate::{Problem, Result, locked};

/// A folder from someone else could hold a program, which opening would run.
const LAUNCHED: [&str; 2] = ["xlsx", "csv"];

/// `editor` is what `Open` replied with. IronCalc's bytes travel as Base64.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum WorkbookAction {
    Open {
        locale: String,
    },
    /// Whether the file is still as this editor knows it.
    Check {
        editor: u32,
    },
    Save {
        editor: u32,
        model: String,
        history: Vec<String>,
    },
    Summary {
        editor: u32,
        sheet: String,
    },
    Read {
        editor: u32,
        sheet: String,
        range: String,
    },
    Close {
        editor: u32,
    },
    /// Opens a spreadsheet in the analysis's folder with the user's own program.
    Launch {
        file: PathBuf,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum WorkbookReply {
    Opened {
        editor: u32,
        model: String,
        /// The sheets that are too large to edit, which `model` lacks.
        large: Vec<String>,
        /// Formulas read those sheets, so the editor cannot compute them.
        partial: bool,
    },
    Checked {
        current: bool,
    },
    Saved {
        /// Where the edits went instead, if the file had changed.
        kept: Option<PathBuf>,
    },
    Summary {
        summary: SheetSummary,
    },
    Cells {
        rows: Vec<Vec<ShownCell>>,
    },
    Done,
}

/// The workbooks that the window has open.
#[derive(Default)]
pub(crate) struct Editors {
    open: Mutex<HashMap<u32, Arc<Mutex<Editor>>>>,
    opened: AtomicU32,
}

impl Editors {
    pub fn act(&self, analysis: &Analysis, action: WorkbookAction, run: &Run) -> Result<WorkbookReply> {
        Ok(match action {
            WorkbookAction::Open { locale } => self.add(analysis.open_workbook(&locale, run)?),
            WorkbookAction::Check { editor } => {
                WorkbookReply::Checked { current: locked(&*self.get(editor)?).is_current() }
            }
            WorkbookAction::Save { editor, model, history } => {
                let edited =
                    Edited { model: decode(&model)?, history: history.iter().map(decode).collect::<Result<_>>()? };
                WorkbookReply::Saved { kept: analysis.save_workbook(&mut locked(&*self.get(editor)?), &edited)? }
            }
            WorkbookAction::Summary { editor, sheet } => {
                WorkbookReply::Summary { summary: locked(&*self.get(editor)?).summary(&sheet)? }
            }
            WorkbookAction::Read { editor, sheet, range } => {
                WorkbookReply::Cells { rows: locked(&*self.get(editor)?).read(&sheet, &range)? }
            }
            WorkbookAction::Close { editor } => self.close(editor),
            WorkbookAction::Launch { file } => {
                analysis.finish(run)?;
                launch(&spreadsheet(analysis.dir(), &file)?)?
            }
        })
    }

    pub fn close(&self, editor: u32) -> WorkbookReply {
        locked(&self.open).remove(&editor);
        WorkbookReply::Done
    }

    fn add(&self, opened: Editor) -> WorkbookReply {
        let editor = self.opened.fetch_add(1, Ordering::Relaxed);
        let (model, large, partial) =
            (BASE64_STANDARD.encode(opened.model()), opened.large_sheets(), opened.is_partial());
        locked(&self.open).insert(editor, Arc::new(Mutex::new(opened)));
        WorkbookReply::Opened { editor, model, large, partial }
    }

    fn get(&self, editor: u32) -> Result<Arc<Mutex<Editor>>> {
        locked(&self.open).get(&editor).cloned().ok_or_else(|| Problem::failed("The workbook is no longer open."))
    }
}

impl From<WorkbookError> for Problem {
    fn from(error: WorkbookError) -> Self {
        workings_analysis::Error::from(error).into()
    }
}

fn decode(text: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(text).map_err(|error| Problem::failed(format!("The edits arrived damaged: {error}")))
}

fn spreadsheet(dir: &Path, file: &Path) -> Result<PathBuf> {
    let path = dir.join(file);
    let is_inside = file.components().all(|step| matches!(step, Component::Normal(_)));
    let is_spreadsheet = file.extension().is_some_and(|extension| LAUNCHED.iter().any(|known| extension == *known));
    if is_inside && is_spreadsheet && path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        return Ok(path);
    }
    Err(Problem::refused(format!("This analysis has no spreadsheet at {}.", file.display())))
}

fn launch(path: &Path) -> Result<WorkbookReply> {
    let unopened = |error| Problem::failed(format!("No program on this computer opened {}: {error}", path.display()));
    open::that_detached(path).map(|()| WorkbookReply::Done).map_err(unopened)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_analysis_s_own_spreadsheets_are_launched() {
        let home = tempfile::tempdir().unwrap();
        let dir = home.path().join("Shop");
        std::fs::create_dir(&dir).unwrap();
        for file in ["Shop/results.xlsx", "Shop/run.sh", "other.xlsx"] {
            std::fs::write(home.path().join(file), "").unwrap();
        }
        assert_eq!(spreadsheet(&dir, "results.xlsx".as_ref()).unwrap(), dir.join("results.xlsx"));
        for file in ["run.sh".into(), "../other.xlsx".into(), "missing.csv".into(), home.path().join("other.xlsx")] {
            assert!(spreadsheet(&dir, &file).is_err(), "{}", file.display());
        }
    }
}
