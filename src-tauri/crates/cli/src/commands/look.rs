use std::path::PathBuf;

use workings_guide::Guide;

use crate::failure::Result;
use crate::flags::ReadingFlags;
use crate::{host, print};

#[derive(clap::Args)]
pub struct Look {
    /// A table; several with the same columns are stacked
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Prints the profile as JSON
    #[arg(long)]
    json: bool,
}

impl Look {
    pub fn run(self) -> Result {
        let look = host::with_progress(|listener| Guide::look(&self.files, &self.reading.into(), listener))?;
        if self.json { print::json(&look) } else { print::result(&print::look(&look)) }
    }
}
