//! Keeping text within a model's context.

/// On the high side for English, since data and code split into more tokens.
pub fn tokens(text: &str) -> usize {
    let ascii = text.bytes().filter(u8::is_ascii).count();
    ascii * 3 / 10 + (text.chars().count() - ascii)
}

/// At most `most` characters, with a mark if there were more.
pub fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// At most `most` characters, half from each end, with a mark where the middle was left out.
pub fn ends(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let [start, end] = [&letters[..most / 2], &letters[letters.len() - most / 2..]].map(String::from_iter);
    format!("{start}\n… the middle is left out …\n{end}")
}

/// The first of `parts` that together fit `budget` tokens.
pub fn within(budget: usize, parts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut used = 0;
    let fits = |part: &String| {
        used += tokens(part) + 1;
        used <= budget
    };
    parts.into_iter().take_while(fits).collect()
}
