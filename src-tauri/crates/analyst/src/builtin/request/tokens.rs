//! Text as tokens. Requests, column names and values are all cut the same way, so that they can be matched.

use std::ops::Range;
use std::sync::LazyLock;

use icu_normalizer::DecomposingNormalizerBorrowed;
use regex::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let dates = r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?(?-u:\b)|[0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{4}";
    let numbers = r"[0-9]{1,3}(?:,[0-9]{3})+(?-u:\b)(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?|(?-u:\B)\.[0-9]+";
    let words = r"[\p{L}\p{M}]+(?:['’]\p{L}+)?";
    Regex::new(&format!(r"{dates}|{numbers}|{words}|[<>!]=|<>|==|\S")).expect("the pattern is fixed")
});

#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case, without accents.
    pub word: String,
    pub span: Range<usize>,
    /// Where the quotation that holds it lies, without its marks.
    pub quote: Option<Range<usize>>,
}

impl Token {
    /// Punctuation that may stand inside a name or be left out of it.
    pub fn is_soft(&self) -> bool {
        matches!(self.word.as_str(), "," | "-" | "/")
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut opened): (Vec<Token>, Option<usize>) = (Vec::new(), None);
    for found in TOKEN.find_iter(text) {
        let mut span = found.range();
        let word = match found.as_str() {
            "\"" | "“" | "”" => {
                match opened.take() {
                    Some(start) => (tokens.iter_mut().filter(|token| token.span.start >= start))
                        .for_each(|token| token.quote = Some(start..span.start)),
                    None => opened = Some(span.end),
                }
                continue;
            }
            "." | "!" | "'" | "‘" | "’" | "(" | ")" | "[" | "]" | "_" | ":" => continue,
            "?" | ";" => ",".into(),
            "–" | "—" | "−" => "-".into(),
            "&" => "and".into(),
            word => plain(word),
        };
        let is_minus = |token: &mut Token| {
            let before = &text[..token.span.start];
            token.word == "-" && token.span.end == span.start && !before.ends_with(char::is_alphanumeric)
        };
        let minus = tokens.pop_if(|token| number(&word).is_some() && is_minus(token));
        span.start = minus.as_ref().map_or(span.start, |minus| minus.span.start);
        tokens.push(Token { word: if minus.is_some() { format!("-{word}") } else { word }, span, quote: None });
    }
    tokens
}

/// What all spellings of a name have in common.
pub fn key(name: &str) -> String {
    let words: Vec<_> = tokens(name).into_iter().filter(|token| !token.is_soft()).map(|token| token.word).collect();
    words.join(" ")
}

pub fn number(word: &str) -> Option<f64> {
    let is_digits = word.ends_with(|last: char| last.is_ascii_digit());
    word.replace(',', "").parse().ok().filter(|number: &f64| is_digits && number.is_finite())
}

fn plain(word: &str) -> String {
    let lower = word.to_lowercase().replace('’', "'");
    let bare = lower.strip_suffix("'s").unwrap_or(&lower).replace('\'', "");
    if bare.is_ascii() {
        return bare;
    }
    let is_accent = |mark: &char| ('\u{300}'..='\u{36f}').contains(mark);
    let apart = DecomposingNormalizerBorrowed::new_nfd().normalize(&bare).replace('ß', "ss");
    apart.chars().filter(|mark| !is_accent(mark)).collect()
}
