//! A heading as it reads in a sentence. The kit's `text.column_name` words it in the same way.

const MOST_WORDS: usize = 5;

/// `NetAmount` is "net amount". A whole question is quoted as it stands.
pub fn label(name: &str) -> String {
    let written = name.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let is_a_statement = written.starts_with("I ") || written.starts_with("My ");
    if written.matches(' ').count() >= MOST_WORDS || written.ends_with('?') || is_a_statement {
        return format!("“{written}”");
    }
    let mut spaced: Vec<char> = Vec::new();
    for character in written.chars() {
        let after_a_word = matches!(spaced[..], [.., a, b] if a.is_ascii_lowercase() && b.is_ascii_lowercase());
        spaced.extend((after_a_word && character.is_ascii_uppercase()).then_some(' '));
        spaced.push(character);
    }
    spaced.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic()).map(in_a_sentence).collect()
}

/// Abbreviations and units, such as GDP, kWh and Pa, keep their capitals.
fn in_a_sentence(letters: &[char]) -> String {
    let word: String = letters.iter().collect();
    let capitalised = letters.len() > 2 && letters[1..].iter().all(|letter| letter.is_lowercase());
    let shouted = letters.len() > 4 && letters.iter().all(|letter| letter.is_uppercase());
    if capitalised || shouted { word.to_lowercase() } else { word }
}
