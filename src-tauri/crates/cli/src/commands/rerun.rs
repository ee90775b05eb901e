use std::path::PathBuf;

use workings_guide::{Action, Data, Wish};

use crate::failure::Result;
use crate::flags::ReadingFlags;
use crate::{host, questions};

#[derive(clap::Args)]
pub struct Rerun {
    /// The analysis's folder
    dir: PathBuf,
    /// Replaces the data with this file
    #[arg(long, value_name = "FILE", conflicts_with = "add")]
    data: Vec<PathBuf>,
    /// Adds this file's rows to the data
    #[arg(long, value_name = "FILE")]
    add: Vec<PathBuf>,
    /// The table that the file and the answers are for, if not the first
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Takes the likelier answer to any open question
    #[arg(long)]
    guess: bool,
    /// Switches a change off
    #[arg(long, value_name = "ID")]
    without: Vec<String>,
    /// Switches a change on again
    #[arg(long, value_name = "ID")]
    with: Vec<String>,
    /// Prints the dashboard as JSON
    #[arg(long)]
    json: bool,
}

impl Rerun {
    pub fn run(self) -> Result {
        let guide = host::warmed();
        let files = |paths: Vec<_>| (!paths.is_empty()).then_some(Data::Files { paths });
        let (off, on) = (self.without.into_iter().map(|id| (id, false)), self.with.into_iter().map(|id| (id, true)));
        let wish = Wish {
            table: self.table,
            replace: files(self.data),
            add: files(self.add),
            reading: self.reading.into(),
            switches: off.chain(on).collect(),
        };
        let view = host::act(&guide, &self.dir, Action::Revise { wish })?;
        host::conclude(&guide, &questions::settle(&guide, view, self.guess)?, self.json)
    }
}
