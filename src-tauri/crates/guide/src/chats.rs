//! An analysis's chats, of which one is open.

use workings_analysis::{FIRST_CHAT, Message};

use crate::Result;
use crate::request::Request;

impl Request<'_> {
    pub fn post(&self, message: &Message) -> Result<()> {
        Ok(self.analysis.append(&self.state().chat, message)?)
    }

    /// An empty chat will do, so that they do not pile up.
    pub fn new_chat(&self) -> Result<()> {
        match self.analysis.chats()?.pop().filter(|newest| newest.title.is_none()) {
            Some(newest) if self.analysis.messages(&newest.id)?.is_empty() => self.open_chat(newest.id),
            _ => self.open_chat(self.analysis.new_chat()?),
        }
    }

    pub fn open_chat(&self, chat: String) -> Result<()> {
        // An id that cannot be read must not be stored, or the analysis would not open again.
        self.analysis.messages(&chat)?;
        self.update(|state| state.chat = chat)
    }

    pub fn trash_chat(&self, chat: &str) -> Result<()> {
        trash::delete_all(self.analysis.chat_files(chat)?)?;
        if self.state().chat != chat {
            return Ok(());
        }
        self.open_chat(self.analysis.chats()?.pop().map_or(FIRST_CHAT.into(), |newest| newest.id))
    }
}
