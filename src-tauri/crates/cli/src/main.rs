//! Workings in the terminal: results go to stdout, progress and errors to stderr.

mod commands;
mod failure;
mod flags;
mod host;
mod print;
mod questions;

use std::process::ExitCode;

use clap::Parser;

/// A data analyst that shows its workings.
#[derive(Parser)]
#[command(name = "workings", version, after_help = failure::EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
