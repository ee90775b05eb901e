use std::path::PathBuf;

use serde_json::json;
use workings_guide::analysis::{ChangeKind, ListedBy, Page};
use workings_guide::{Action, Query};

use crate::failure::Result;
use crate::{host, print};

#[derive(clap::Args)]
pub struct Change {
    /// The analysis's folder
    dir: PathBuf,
    /// The change's id, as the card lists it
    id: String,
    /// The most rows to show
    #[arg(long, value_name = "N", default_value_t = 20)]
    rows: usize,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Change {
    pub fn run(self) -> Result {
        let guide = host::warmed();
        let view = host::act(&guide, &self.dir, Action::Open)?;
        let ask = |query| host::query(&guide, &view.analysis, query);
        let rows = ask(Query::ChangeRows { change: self.id.clone(), page: Page { offset: 0, limit: self.rows } })?;
        let has_switch = view.dashboard.iter().flat_map(|dashboard| &dashboard.changes).any(|change| {
            change.id == self.id && change.listed_by == ListedBy::Script && change.kind != ChangeKind::Kept
        });
        let worth = has_switch.then(|| ask(Query::ChangeWorth { change: self.id })).transpose()?;
        if self.json {
            return print::json(&json!({ "rows": json!(rows)["value"], "worth": json!(worth)["value"] }));
        }
        print::result(&print::paragraphs([rows].iter().chain(&worth).map(print::reply)))
    }
}
