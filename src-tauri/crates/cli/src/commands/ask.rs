use std::path::PathBuf;

use serde_json::json;
use workings_guide::{Action, Problem};

use crate::failure::Result;
use crate::{host, print};

#[derive(clap::Args)]
pub struct Ask {
    /// The analysis's folder
    dir: PathBuf,
    /// A question, a change to the analysis, or a table to make
    text: String,
    /// Starts a new chat, instead of going on with the last
    #[arg(long)]
    new_chat: bool,
    /// Uses the built-in analyst, even if a model is connected
    #[arg(long)]
    builtin: bool,
    /// Prints the reply and the dashboard as JSON
    #[arg(long)]
    json: bool,
}

impl Ask {
    pub fn run(self) -> Result {
        let guide = host::warmed().with_model(!self.builtin);
        let before = host::act(&guide, &self.dir, if self.new_chat { Action::NewChat } else { Action::Open })?;
        if before.version.is_none() {
            return Err(Problem::refused("This analysis has not been run yet. Open it and press Analyze.").into());
        }
        let view = host::act(&guide, &before.analysis, Action::Say { text: self.text })?;
        let reply = view.messages.last().cloned().unwrap_or_default();
        if self.json {
            print::json(&json!({
                "reply": reply.text,
                "unverified": reply.unverified,
                "dashboard": view.dashboard,
                "charts": reply.charts,
                "exports": reply.exports,
                "suggestions": reply.suggestions,
                "work": reply.work,
            }))?;
        } else {
            print::result(&print::message(&reply))?;
        }
        host::finish(&guide, &view.analysis)
    }
}
