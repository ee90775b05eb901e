//! What a name suggests, from the lists in `words.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

/// A list in `words.txt`, whose heading is its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Word {
    Id,
    /// "Number of", which is no id.
    Counted,
    /// A code for a thing that may rightly appear in many rows.
    ThingCode,
    /// Ranks and coordinates, which are neither summed nor averaged.
    Position,
    Year,
    Date,
    /// A date that is seldom the one on which a row happened.
    SideDate,
    Calendar,
    /// Marks a few whole numbers as the codes of categories.
    Class,
    /// A category that people like to see figures by.
    Subject,
    Name,
    Average,
    /// Never adds up, whatever else the name says.
    Ratio,
    Total,
    Price,
    Level,
    Quantity,
    Money,
    Tally,
    Sales,
    /// Words that leave "sales" still meaning sales.
    Filler,
    Selling,
    /// What a table is likely to be about.
    Outcome,
    Balance,
    Currency,
    /// What a row may be.
    Noun,
}

/// Each word as the text to find in a name whose words are set between spaces.
static LISTS: LazyLock<HashMap<Word, Vec<String>>> = LazyLock::new(|| {
    let lists = include_str!("words.txt").split("\n[").skip(1).map(|list| {
        let (heading, words) = list.split_once(']').expect("a heading in words.txt is closed");
        let word = serde_json::from_value(heading.into()).expect("a heading in words.txt names a `Word`");
        (word, words.split_whitespace().map(needle).collect())
    });
    lists.collect()
});

fn needle(word: &str) -> String {
    const FIRST_UNSPACED_SCRIPT: char = '\u{2e80}';
    let anywhere = word.chars().any(|character| character >= FIRST_UNSPACED_SCRIPT);
    let edge = |open: bool| if open || anywhere { "" } else { " " };
    format!("{}{}{}", edge(word.starts_with('*')), word.trim_matches('*').replace('_', " "), edge(word.ends_with('*')))
}

impl Word {
    pub fn is_in(self, name: &str) -> bool {
        let spaced = format!(" {} ", words(name).join(" "));
        LISTS[&self].iter().any(|needle| spaced.contains(needle))
    }
}

/// The lower-case words of a name such as `unitPrice_EUR2`: unit, price, eur, 2.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        let sign = |character| matches!(character, '#' | '%');
        if (previous.is_lowercase() && character.is_uppercase())
            || previous.is_numeric() != character.is_numeric()
            || sign(previous)
            || sign(character)
        {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() || sign(character) || character == '°' { character } else { ' ' });
        previous = character;
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

/// What two spellings of one value have in common.
pub fn folded(value: &str) -> String {
    value.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
