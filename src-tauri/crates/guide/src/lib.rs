//! The guided steps and chats, as commands in and events out. The window and the CLI call only this.

mod command;
mod view;

pub use command::*;
pub use view::*;
