//! Everything that reaches the terminal passes through here, so the user's text stays text.

mod card;
mod look;
mod workings;

use std::io::{ErrorKind, Write, stdout};

pub use card::{message, outcome};
pub use look::look;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
pub use workings::reply;
use workings_guide::Problem;

use crate::failure::Result;

pub fn result(text: &str) -> Result {
    verbatim(&plain(text))
}

pub fn json(value: &impl serde::Serialize) -> Result {
    verbatim(&serde_json::to_string_pretty(value).map_err(unprintable)?)
}

pub fn aside(text: &str) {
    eprintln!("{}", plain(text));
}

/// Without the control characters that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Indented lines of cells, with each column lined up.
pub fn columns(lines: impl IntoIterator<Item = Vec<String>>) -> String {
    let one_line = |cell: String| cell.replace(char::is_control, " ");
    let lines: Vec<Vec<_>> = lines.into_iter().map(|cells| cells.into_iter().map(one_line).collect()).collect();
    let widest = |column| lines.iter().filter_map(|cells| cells.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let line = |cells: &Vec<String>| {
        let padded =
            cells.iter().zip(&widths).map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width())));
        padded.collect::<String>().trim_end().to_owned()
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Cut to `width`, with a mark if it was.
fn short(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(1);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// A heading over its lines, or nothing if it has none.
fn section(heading: &str, lines: impl IntoIterator<Item = Vec<String>>) -> String {
    let lines = columns(lines);
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}

pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// For text that holds none of the user's. A reader that has had enough, such as `head`, is no failure.
pub fn verbatim(text: &str) -> Result {
    match writeln!(stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(unprintable(error).into()),
        _ => Ok(()),
    }
}

fn unprintable(error: impl std::error::Error) -> Problem {
    Problem::failed(format!("The result could not be printed: {error}."))
}
