use std::path::PathBuf;

use workings_guide::Action;

use crate::failure::Result;
use crate::host;

#[derive(clap::Args)]
pub struct Rerun {
    /// The analysis's folder
    dir: PathBuf,
    /// Prints the dashboard as JSON
    #[arg(long)]
    json: bool,
}

impl Rerun {
    pub fn run(self) -> Result {
        let guide = host::warmed();
        host::conclude(&guide, &host::act(&guide, &self.dir, Action::Rerun)?, self.json)
    }
}
