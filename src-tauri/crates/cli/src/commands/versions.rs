use std::path::PathBuf;

use workings_guide::{Action, Guide, Query};

use crate::failure::Result;
use crate::{host, print};

#[derive(clap::Args)]
pub struct Versions {
    /// The analysis's folder
    dir: PathBuf,
    /// Shows what differs between two versions
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], conflicts_with = "restore")]
    compare: Vec<usize>,
    /// Brings a version back as the newest, so that nothing since is lost
    #[arg(long, value_name = "N")]
    restore: Option<usize>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Versions {
    pub fn run(self) -> Result {
        let guide = Guide::new();
        if let Some(version) = self.restore {
            return host::conclude(&guide, &host::act(&guide, &self.dir, Action::Restore { version })?, self.json);
        }
        let query = match self.compare[..] {
            [.., from, to] => Query::Compare { from, to },
            _ => Query::Versions,
        };
        let reply = host::query(&guide, &self.dir, query)?;
        if self.json { print::json(&serde_json::json!(reply)["value"]) } else { print::result(&print::reply(&reply)) }
    }
}
