//! Text into records and fields. Unlike a strict CSV parser, a stray quote never swallows the rows after it.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2};

use crate::{Cause, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// ASCII, like the quote. None for a single column.
    pub delimiter: Option<u8>,
    pub quote: u8,
    /// Whether a backslash can escape a quote, as a second quote always does.
    pub backslash: bool,
    /// For a space as the delimiter: whether it takes two, as between aligned columns of text.
    pub aligned: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub raw: &'a str,
    pub quoted: bool,
    escaped: bool,
}

enum Quoted<'a> {
    /// The field, and where the delimiter or line end after it is.
    Closed(Field<'a>, usize),
    Stray,
    /// The text ran out, and more is to come.
    Open,
}

impl Dialect {
    pub fn new(delimiter: Option<u8>) -> Self {
        Self { delimiter, quote: b'"', backslash: false, aligned: false }
    }

    #[inline]
    pub fn text<'a>(&self, field: &Field<'a>) -> Cow<'a, str> {
        if !field.escaped {
            return field.raw.into();
        }
        let quote = char::from(self.quote);
        let (mut text, mut chars) = (String::with_capacity(field.raw.len()), field.raw.chars().peekable());
        while let Some(c) = chars.next() {
            let escapes = |next: &char| {
                if c == '\\' { self.backslash && (*next == quote || *next == c) } else { c == quote && *next == c }
            };
            text.push(chars.next_if(escapes).unwrap_or(c));
        }
        text.into()
    }

    /// Hands over each record, blank lines too, and returns where the last whole one ended.
    /// Unless it is the `last`, the text must end with a line.
    #[inline]
    pub fn split<'a>(
        &self,
        text: &'a str,
        last: bool,
        mut record: impl FnMut(&[Field<'a>]) -> Result<(), Cause>,
    ) -> Result<usize, Cause> {
        let bytes = text.as_bytes();
        let delimiter = self.delimiter.unwrap_or(b'\n');
        let mut fields = Vec::new();
        let (mut at, mut record_start) = (0, 0);
        while record_start < bytes.len() {
            let mut start = at;
            while bytes.get(start) == Some(&b' ') {
                start += 1;
            }
            let first = bytes.get(start).copied().unwrap_or(b'\n');
            // ="007" is how exports make a spreadsheet keep leading zeros.
            let quoted = match first {
                _ if first == self.quote => self.quoted(text, start, last)?,
                b'=' if bytes.get(start + 1) == Some(&self.quote) => self.quoted(text, start + 1, last)?,
                _ => Quoted::Stray,
            };
            let (field, end) = match quoted {
                Quoted::Closed(field, end) => (field, end),
                Quoted::Open => break,
                Quoted::Stray => {
                    let mut end = field_end(bytes, start, delimiter);
                    while self.aligned && bytes.get(end) == Some(&b' ') && bytes.get(end + 1) != Some(&b' ') {
                        end = field_end(bytes, end + 1, delimiter);
                    }
                    (Field { raw: &text[start..end], quoted: false, escaped: false }, end)
                }
            };
            fields.push(field);
            at = end + 1;
            if matches!(bytes.get(end), None | Some(b'\n' | b'\r')) {
                at = after_line_end(bytes, end);
                record(&fields)?;
                fields.clear();
                record_start = at;
            } else if fields.len() > limits::COLUMNS {
                return Err(Cause::TooWide);
            }
        }
        Ok(record_start.min(bytes.len()))
    }

    /// The field whose opening quote is at `open`. Quotes left unescaped inside it are kept, if it is all on one line.
    fn quoted<'a>(&self, text: &'a str, open: usize, last: bool) -> Result<Quoted<'a>, Cause> {
        let bytes = text.as_bytes();
        let escape = if self.backslash { b'\\' } else { self.quote };
        let (mut at, mut escaped, mut loose) = (open + 1, false, 0);
        let mut fallback = Quoted::Stray;
        while let Some(found) = memchr2(self.quote, escape, &bytes[at..]).map(|offset| at + offset) {
            if loose > 0 && memchr2(b'\n', b'\r', &bytes[open..found]).is_some() {
                return Ok(fallback);
            }
            at = found + 1;
            if bytes.get(at) == Some(&bytes[found]) || bytes.get(at) == Some(&self.quote) {
                escaped = true;
                at += 1;
            } else if bytes[found] == self.quote {
                let closed = |end| Quoted::Closed(Field { raw: &text[open + 1..found], quoted: true, escaped }, end);
                match self.end_after_quote(bytes, at) {
                    Some(end) if loose % 2 == 0 => return Ok(closed(end)),
                    Some(end) if matches!(fallback, Quoted::Stray) => fallback = closed(end),
                    // This quote opens another field.
                    None if Some(bytes[found - 1]) == self.delimiter && bytes[found - 1] != b' ' => {
                        return Ok(fallback);
                    }
                    _ => {}
                }
                loose += 1;
                if loose > 100 {
                    return Ok(fallback);
                }
            }
        }
        match bytes.len() - open > limits::CELL_BYTES {
            true if loose == 0 && !self.lines_agree(bytes, open) => Err(Cause::TooLong),
            false if loose == 0 && !last => Ok(Quoted::Open),
            _ => Ok(fallback),
        }
    }

    #[inline]
    fn end_after_quote(&self, bytes: &[u8], mut at: usize) -> Option<usize> {
        loop {
            match bytes.get(at) {
                None | Some(b'\n' | b'\r') => return Some(at),
                Some(&byte) if Some(byte) == self.delimiter => return Some(at),
                Some(b' ' | b'\t') => at += 1,
                _ => return None,
            }
        }
    }

    /// Whether the line around `at` has as many delimiters as the next, which tells a stray quote from a huge cell.
    fn lines_agree(&self, bytes: &[u8], at: usize) -> bool {
        let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        let lines = bytes[start..].split(|&byte| byte == b'\n');
        let mut counts = lines.map(|line| self.delimiter.map_or(0, |delimiter| memchr_iter(delimiter, line).count()));
        memchr(b'\n', &bytes[at..]).is_some() && counts.next() == counts.next()
    }
}

/// The next delimiter or line end, looked for eight bytes at a time: fields are too short for `memchr` to pay.
#[inline]
fn field_end(bytes: &[u8], mut at: usize, delimiter: u8) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    while let Some(&word) = bytes[at..].first_chunk() {
        let word = u64::from_le_bytes(word);
        // The lowest byte that equals `byte` gets its top bit set.
        let equal = |byte: u8| {
            let difference = word ^ (ONES * u64::from(byte));
            difference.wrapping_sub(ONES) & !difference
        };
        let found = (equal(delimiter) | equal(b'\n') | equal(b'\r')) & (ONES << 7);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    bytes[at..]
        .iter()
        .position(|&byte| [delimiter, b'\n', b'\r'].contains(&byte))
        .map_or(bytes.len(), |found| at + found)
}

/// Windows programs that translate line ends twice write CR CR LF.
#[inline]
fn after_line_end(bytes: &[u8], end: usize) -> usize {
    match bytes[end..] {
        [b'\r', b'\n', ..] => end + 2,
        [b'\r', b'\r', b'\n', ..] => end + 3,
        _ => end + 1,
    }
}

/// How much of the text is whole lines. A CR near the end may be the start of a CR LF.
pub fn whole_lines(text: &str) -> usize {
    let before_crs = || text.trim_end_matches('\r').rfind('\r');
    text.rfind('\n').or_else(before_crs).map_or(0, |end| end + 1)
}
