//! What the model remembers of a chat. It is made from the chat's own file, so it outlives a restart.

use serde_json::{Value, json};
use workings_analysis::{Cell, Message, Speaker};

use super::budget::{cut, tokens, within};

/// However large the context, earlier talk gets no more than this.
const MOST_TOKENS: usize = 5000;

#[derive(Default)]
pub struct History(Vec<Turn>);

struct Turn {
    asked: String,
    replied: String,
}

impl History {
    /// A request that has no reply yet is the present one, and is left out.
    pub fn of(messages: &[Message]) -> Self {
        let mut turns: Vec<Turn> = Vec::new();
        for message in messages {
            match turns.last_mut() {
                _ if message.from == Speaker::User => {
                    turns.push(Turn { asked: message.text.clone(), replied: String::new() })
                }
                Some(turn) => turn.replied = format!("{}\n{}", turn.replied, message.text).trim().into(),
                None => {}
            }
        }
        turns.pop_if(|turn| turn.replied.is_empty());
        Self(turns)
    }

    /// The newest turns whole. Of older ones the user's words are kept, since those set the terms.
    pub fn messages(&self, room: usize) -> Vec<Value> {
        let room = room.min(MOST_TOKENS);
        let whole = || self.0.iter().rev().map(|turn| format!("{}{}", turn.asked, turn.replied));
        let all_fit = whole().map(|turn| tokens(&turn) + 1).sum::<usize>() <= room;
        let recent = within(if all_fit { room } else { room / 2 }, whole()).len();
        let (older, recent) = self.0.split_at(self.0.len() - recent);
        let mut asked = within(room / 2, older.iter().rev().map(|turn| format!("- {}", cut(&turn.asked, 300))));
        asked.reverse();
        let summary = (!asked.is_empty()).then(|| Turn {
            asked: format!("Earlier in this chat I said:\n{}", asked.join("\n")),
            replied: "Noted.".into(),
        });
        let pair = |turn: &Turn| {
            let replied = if turn.replied.is_empty() { "(That failed or was stopped.)" } else { &turn.replied };
            [json!({ "role": "user", "content": turn.asked }), json!({ "role": "assistant", "content": replied })]
        };
        summary.iter().chain(recent).flat_map(pair).collect()
    }
}

/// The answers given since the card last changed. Numbers and variables from before that may no longer hold.
pub fn still_true(messages: &[Message], version: Option<usize>) -> impl Iterator<Item = &Message> {
    messages.iter().filter(move |message| {
        message.version.is_none() && message.work.as_ref().is_some_and(|work| work.version == version)
    })
}

/// The cells behind those answers.
pub fn cells(messages: &[Message], version: Option<usize>) -> Vec<Cell> {
    let works = still_true(messages, version).filter_map(|message| message.work.as_ref());
    works.flat_map(|work| &work.cells).filter(|cell| !cell.failed).cloned().collect()
}
