//! Sheet names that Excel accepts.

use std::collections::HashSet;

const LONGEST: usize = 31;

/// Hands out names, each once. Excel ignores their case.
pub struct SheetNames(HashSet<String>);

impl SheetNames {
    pub fn without<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        // Excel keeps "History" for itself.
        Self(taken.into_iter().map(str::to_lowercase).chain(["history".to_owned()]).collect())
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        // Excel allows "!" in a name, but the editor cannot read formulas on such a sheet.
        let breaks = |letter: char| letter.is_whitespace() || letter.is_control() || "*?:[]\\/!".contains(letter);
        let wanted = wanted.replace('\'', "’");
        let words: Vec<_> = wanted.split(breaks).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "Chart".to_owned() } else { words.join(" ") };
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!(" {number}") };
            let name = shortened(&stem, LONGEST - suffix.len()) + &suffix;
            if self.0.insert(name.to_lowercase()) {
                return name;
            }
            number += 1;
        }
    }
}

/// At most this many UTF-16 units.
pub fn shortened(text: &str, most: usize) -> String {
    if text.encode_utf16().count() <= most {
        return text.to_owned();
    }
    let mut units = 0;
    let fitting = text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units < most
    });
    fitting.collect::<String>().trim_end().to_owned() + "…"
}
