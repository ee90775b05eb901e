//! `plan.md`, and the rule that keeps the user's text from being read as Markdown.

use crate::{Plan, Shown, Tick};

/// One line that renders as exactly this text: no markup, link, image or HTML.
pub fn escape(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let ends_word = after.is_empty() || after.starts_with(' ');
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '#' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => !ends_word,
            '>' | '=' => at == 0,
            '-' | '+' => at == 0 && (ends_word || after.starts_with('-')),
            '.' | ')' => at > 0 && at == digits && ends_word,
            _ => false,
        };
        match c {
            // Not every renderer takes a backslash before this one.
            '<' => escaped.push_str("&lt;"),
            _ if is_markup => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

impl Plan {
    pub(crate) fn to_markdown(&self) -> String {
        let mut text = format!("# Plan\n\n{}\n\n", escape(self.question.as_deref().unwrap_or("The overview")));
        for item in &self.items {
            let note = item.note.as_deref().map(|note| format!(": {}", escape(note))).unwrap_or_default();
            text += &format!("- [{}] {} ({}){note}\n", item.tick.mark(), escape(&item.text), item.shown.label());
        }
        text
    }
}

impl Tick {
    /// What stands between the brackets of a checklist.
    pub fn mark(self) -> char {
        match self {
            Self::Open => ' ',
            Self::Answered => 'x',
            Self::Partly => '~',
            Self::Cannot => '!',
        }
    }
}

impl Shown {
    pub fn label(self) -> &'static str {
        match self {
            Self::OverTime => "over time",
            Self::Ranking => "ranking",
            Self::OneNumber => "one number",
            Self::Comparison => "comparison",
            Self::Spread => "spread",
            Self::Table => "table",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let cases = [
            ("Sales of unit_price & tea fell -3.5% (2025).", "Sales of unit_price & tea fell -3.5% (2025)."),
            ("![x](y) <img src=x>", r"!\[x\](y) &lt;img src=x>"),
            ("a\n\n# b | *c* _d_ &amp;", r"a \# b \| \*c\* \_d\_ \&amp;"),
            ("2025. A year", r"2025\. A year"),
            ("- a", r"\- a"),
            ("-3", "-3"),
        ];
        for (text, expected) in cases {
            assert_eq!(escape(text), expected);
        }
    }
}
