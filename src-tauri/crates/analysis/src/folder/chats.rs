//! `chats/`: each conversation is a file of JSON Lines that is only ever appended to.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::disk::layout::CHATS;
use crate::disk::names;
use crate::error::{OnFile, Refusal, Result};
use crate::{Analysis, Message, Speaker, disk};

/// The chat that an analysis begins with.
pub const FIRST_CHAT: &str = "1";

const MESSAGES: &str = ".jsonl";
const TITLE: &str = ".title.txt";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Chat {
    pub id: String,
    /// What the user called it, or else the first thing that they said in it.
    pub title: Option<String>,
}

impl Analysis {
    /// Oldest first.
    pub fn chats(&self) -> Result<Vec<Chat>> {
        let chat = |number: usize| {
            let id = number.to_string();
            let asked = self.messages(&id)?.into_iter().find(|message| message.from == Speaker::User);
            let title = disk::read_text(&self.chat_file(&id, TITLE)?)?.or(asked.map(|message| message.text));
            Ok(Chat { id, title })
        };
        self.chat_numbers().into_iter().map(chat).collect()
    }

    /// Starts an empty chat and gives its id.
    pub fn new_chat(&self) -> Result<String> {
        let id = (self.chat_numbers().last().unwrap_or(&1) + 1).to_string();
        disk::write(&self.chat_file(&id, MESSAGES)?, "")?;
        Ok(id)
    }

    pub fn rename_chat(&self, chat: &str, title: &str) -> Result<()> {
        disk::write(&self.chat_file(chat, TITLE)?, title.trim())
    }

    /// The files that make up a chat, for moving it to the trash.
    pub fn chat_files(&self, chat: &str) -> Result<Vec<PathBuf>> {
        let mut files = [MESSAGES, TITLE].iter().map(|it| self.chat_file(chat, it)).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.exists());
        Ok(files)
    }

    /// A damaged line is passed over and stays in the file.
    pub fn messages(&self, chat: &str) -> Result<Vec<Message>> {
        let text = disk::read_text(&self.chat_file(chat, MESSAGES)?)?.unwrap_or_default();
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let messages: Vec<_> = lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        if messages.len() < lines().count() {
            self.notice(format!("Part of {CHATS}/{chat}{MESSAGES} is damaged, so some messages are not shown."));
        }
        Ok(messages)
    }

    pub fn append(&self, chat: &str, message: &Message) -> Result<()> {
        let path = self.chat_file(chat, MESSAGES)?;
        append_line(&path, message).writing(&path)
    }

    fn chat_numbers(&self) -> Vec<usize> {
        let number = |path: &PathBuf| names::of(path).strip_suffix(MESSAGES)?.parse().ok();
        let mut numbers: Vec<_> = disk::entries(&self.dir.join(CHATS)).iter().filter_map(number).collect();
        numbers.sort_unstable();
        numbers
    }

    fn chat_file(&self, chat: &str, ending: &str) -> Result<PathBuf> {
        if names::safe(chat) != chat {
            return Err(Refusal::NoChat(chat.into()).into());
        }
        Ok(self.dir.join(CHATS).join(format!("{chat}{ending}")))
    }
}

fn append_line(path: &Path, message: &Message) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = File::options().create(true).read(true).append(true).open(path)?;
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    // A line that was cut short must not take this one with it.
    let start = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{start}{}\n", serde_json::to_string(message)?).as_bytes())
}
