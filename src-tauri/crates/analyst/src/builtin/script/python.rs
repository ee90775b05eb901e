//! Python source, written line by line. A user's text gets in through `literal` and in no other way.

use std::fmt::Write;

const WIDTH: usize = 110;
const INDENT: &str = "    ";

/// A string literal on one line, in which nothing invisible hides.
pub fn literal(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            // Rust's own test of what prints as itself.
            _ if character == '\'' || character.escape_debug().len() == 1 => quoted.push(character),
            _ if character <= '\u{ffff}' => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => _ = write!(quoted, "\\U{:08x}", u32::from(character)),
        }
    }
    quoted + "\""
}

pub fn list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", texts.into_iter().map(|text| literal(text.as_ref())).collect::<Vec<_>>().join(", "))
}

/// A keyword argument whose value is text.
pub fn keyword(name: &str, text: &str) -> String {
    format!("{name}={}", literal(text))
}

/// A column of the table in the variable `table`.
pub fn column(table: &str, name: &str) -> String {
    format!("{table}[{}]", literal(name))
}

#[derive(Default)]
pub struct Code {
    text: String,
    depth: usize,
}

impl Code {
    pub fn line(&mut self, line: impl AsRef<str>) {
        _ = writeln!(self.text, "{}{}", INDENT.repeat(self.depth), line.as_ref());
    }

    /// Starts a paragraph. The comment is static so that it can hold nothing of the user's.
    pub fn paragraph(&mut self, comment: &'static str) {
        self.text.push('\n');
        self.line(format!("# {comment}"));
    }

    pub fn numbered_paragraph(&mut self, number: usize, comment: &'static str) {
        self.text.push('\n');
        self.line(format!("# {number}. {comment}"));
    }

    /// `head(arguments)`, wrapped as a formatter would.
    pub fn call(&mut self, head: &str, arguments: &[impl AsRef<str>]) {
        let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
        let together = arguments.join(", ");
        let room = WIDTH.saturating_sub(self.depth * INDENT.len());
        if head.len() + together.chars().count() + "()".len() <= room {
            return self.line(format!("{head}({together})"));
        }
        self.line(format!("{head}("));
        if INDENT.len() + together.chars().count() <= room {
            self.line(format!("{INDENT}{together}"));
        } else {
            arguments.iter().for_each(|argument| self.line(format!("{INDENT}{argument},")));
        }
        self.line(")");
    }

    /// Opens a block such as `if …:`, which lasts until `end`.
    pub fn begin(&mut self, head: impl AsRef<str>) {
        self.line(format!("{}:", head.as_ref()));
        self.depth += 1;
    }

    /// Opens a list or a dict with an entry on each line.
    pub fn begin_bracket(&mut self, opening: &str) {
        self.line(opening);
        self.depth += 1;
    }

    pub fn end_bracket(&mut self, closing: &str) {
        self.end();
        self.line(closing);
    }

    pub fn otherwise(&mut self) {
        self.end();
        self.begin("else");
    }

    pub fn end(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
