use std::path::PathBuf;

use workings_guide::{Guide, Query};

use crate::failure::Result;
use crate::{host, print};

#[derive(clap::Args)]
pub struct Export {
    /// The analysis's folder
    dir: PathBuf,
    /// .html for the card, .md for the report, .xlsx for the workbook, .csv for the cleaned data
    file: PathBuf,
}

impl Export {
    pub fn run(self) -> Result {
        host::query(&Guide::new(), &self.dir, Query::Export { path: self.file.clone() })?;
        print::aside(&format!("Saved {}", self.file.display()));
        Ok(())
    }
}
