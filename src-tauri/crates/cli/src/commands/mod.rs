//! One module a command.

mod analyze;
mod look;
mod rerun;
mod setup;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prepares Python now; otherwise the first run does
    Setup,
    /// Reads a whole file and prints its profile; writes nothing
    Look(look::Look),
    /// Makes a new analysis: the overview, unless you ask a question
    Analyze(analyze::Analyze),
    /// Runs an analysis's script as it stands, with no model
    Rerun(rerun::Rerun),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Setup => setup::run(),
            Self::Look(look) => look.run(),
            Self::Analyze(analyze) => analyze.run(),
            Self::Rerun(rerun) => rerun.run(),
        }
    }
}
