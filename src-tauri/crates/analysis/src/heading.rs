//! A column's heading as it reads in a sentence, for the plan and for the script's titles alike.

const MOST_WORDS: usize = 5;
const UNITS: &str = "c f v m cm mm km g kg ms pct kwh eur gbp usd";
/// Short words that are no abbreviations, however they are written.
const PLAIN: &str = "no of in by to on at age day area city cost code date item name rate time type unit year";

/// `NetAmount` is "net amount". A whole question is quoted as it stands.
pub fn in_words(name: &str) -> String {
    let written = name.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    if written.matches(' ').count() >= MOST_WORDS || is_a_question(&written) {
        return format!("“{written}”");
    }
    if let Some((stem, unit)) = name.rsplit_once('_').filter(|(stem, unit)| !stem.is_empty() && is_among(UNITS, unit)) {
        return format!("{} ({unit})", in_words(stem));
    }
    let written: Vec<char> = written.chars().collect();
    let mut spaced = Vec::new();
    for (place, &character) in written.iter().enumerate() {
        let after_a_word = matches!(written[..place], [.., a, b] if a.is_ascii_lowercase() && b.is_ascii_lowercase());
        let joins = matches!(written[place..], ['.', a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
        spaced.extend((after_a_word && (joins || character.is_ascii_uppercase())).then_some(' '));
        spaced.extend((!(after_a_word && joins)).then_some(character));
    }
    spaced.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic()).map(in_a_sentence).collect()
}

/// A survey's question, or a statement to agree with.
pub fn is_a_question(name: &str) -> bool {
    name.ends_with('?') || name.starts_with("I ") || name.starts_with("My ")
}

/// Abbreviations and units, such as GDP, kWh and Pa, keep their capitals.
fn in_a_sentence(letters: &[char]) -> String {
    let word: String = letters.iter().collect();
    let capitalised = letters.len() > 2 && letters[1..].iter().all(|letter| letter.is_lowercase());
    let shouted = letters.len() > 4 && letters.iter().all(|letter| letter.is_uppercase());
    if capitalised || shouted || is_among(PLAIN, &word) { word.to_lowercase() } else { word }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

#[test]
fn headings_read_as_words() {
    for (heading, label) in [
        ("NetAmount", "net amount"),
        ("Sepal.Length", "sepal length"),
        ("SCIENTIFIC_NAME", "scientific name"),
        ("Economy (GDP per Capita)", "economy (GDP per capita)"),
        ("weight_kg", "weight (kg)"),
        ("Use (kWh)", "use (kWh)"),
        ("AAPL.O", "AAPL.O"),
        ("How was it?", "“How was it?”"),
    ] {
        assert_eq!(in_words(heading), label);
    }
}
