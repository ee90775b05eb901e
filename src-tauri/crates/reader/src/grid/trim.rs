//! What is taken off the ends of a cell.

/// Whether there is plainly nothing to trim.
#[inline(always)]
pub fn is_trim(bytes: &[u8]) -> bool {
    bytes.first().zip(bytes.last()).is_none_or(|(first, last)| first.is_ascii_graphic() && last.is_ascii_graphic())
}

/// Without spaces at either end, nor the invisible marks that exports leave there.
#[inline]
pub fn trimmed(text: &str) -> &str {
    if is_trim(text.as_bytes()) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}
