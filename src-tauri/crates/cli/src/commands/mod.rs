//! One module a command.

mod analyze;
mod ask;
mod change;
mod completions;
mod export;
mod look;
mod rerun;
mod setup;
mod versions;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prepares Python now; otherwise the first run does
    Setup,
    /// Reads a whole file and prints its profile; writes nothing
    Look(look::Look),
    /// Makes a new analysis: the overview, unless you ask a question
    Analyze(analyze::Analyze),
    /// Asks a follow-up
    Ask(ask::Ask),
    /// Runs an analysis's script as it stands, with no model; on new data, or with a change switched off
    Rerun(rerun::Rerun),
    /// Shows the rows that a change touched, and what it is worth
    Change(change::Change),
    /// Lists, compares or restores an analysis's runs
    Versions(versions::Versions),
    /// Saves the results as one file
    Export(export::Export),
    /// Prints completions for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Setup => setup::run(),
            Self::Look(look) => look.run(),
            Self::Analyze(analyze) => analyze.run(),
            Self::Ask(ask) => ask.run(),
            Self::Rerun(rerun) => rerun.run(),
            Self::Change(change) => change.run(),
            Self::Versions(versions) => versions.run(),
            Self::Export(export) => export.run(),
            Self::Completions { shell } => completions::run(shell),
        }
    }
}
