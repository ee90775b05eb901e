//! The words of every chat, so that an analysis can be found by what was said in it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::{Analysis, Chat, list};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Transcript {
    pub analysis: PathBuf,
    pub chat: Chat,
    pub text: String,
}

/// Of the analyses in `parent`. None is repaired, and one that cannot be read is passed over.
pub fn transcripts(parent: &Path) -> Vec<Transcript> {
    list(parent).iter().flat_map(|listed| of_one(&listed.dir).unwrap_or_default()).collect()
}

fn of_one(dir: &Path) -> Result<Vec<Transcript>> {
    let analysis = Analysis::at(dir)?;
    let transcript = |chat: Chat| {
        let said: Vec<_> = analysis.messages(&chat.id)?.into_iter().map(|message| message.text).collect();
        Ok(Transcript { analysis: dir.into(), chat, text: said.join("\n") })
    };
    analysis.chats()?.into_iter().map(transcript).collect()
}
