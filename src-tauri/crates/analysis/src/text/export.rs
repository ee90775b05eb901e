//! An analysis's results as one file to hand on.

use std::path::Path;

use serde_json::json;

use super::report;
use crate::disk::layout::WORKBOOK;
use crate::error::{Refusal, Result};
use crate::{Analysis, Dashboard, Run, disk, workbook};

const PAGE: &str = include_str!("../../../../../resources/export/dashboard.html");
const PLACEHOLDER: &str = "__WORKINGS_DATA__";

impl Analysis {
    /// By the extension of `path`: the report (`.md`), the card (`.html`), the workbook as it stands (`.xlsx`) or the
    /// cleaned table (`.csv`). `run` is used only if the cache has been cleared.
    pub fn export(&self, path: &Path, run: &Run) -> Result<()> {
        let dashboard = self.dashboard()?.ok_or(Refusal::NotRun)?;
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("md") => disk::write(path, report::markdown(&self.name(), &dashboard)?),
            Some("html" | "htm") => disk::write(path, page(&self.name(), &dashboard)),
            Some("xlsx") => {
                self.finish(run)?;
                disk::copy(&self.dir.join(WORKBOOK), path, &run.until_stopped())
            }
            Some("csv") => {
                let saved = self.latest()?;
                let tables = self.load_all(&saved.manifest, &run.until_stopped())?;
                let cleaned = self.evidence(&saved, &tables, run)?.cleaned;
                disk::replace(path, |file| {
                    let written = workbook::write_table(file.path(), &cleaned, &[], run.stop);
                    written.map(drop).map_err(|error| error.writing(path))
                })
            }
            _ => Err(Refusal::Extension(path.into()).into()),
        }
    }
}

/// With no `<` in it, nothing in the data can end the element that holds it.
fn page(name: &str, dashboard: &Dashboard) -> String {
    let data = json!({ "name": name, "dashboard": dashboard }).to_string().replace('<', "\\u003c");
    PAGE.replacen(PLACEHOLDER, &data, 1)
}
