//! Text into records and fields. Unlike a strict CSV parser, a stray quote never swallows the rows after it.

use memchr::{memchr2_iter, memchr3};

use super::finder::Finder;
use super::quoted::Quoted;
use crate::grid::GridBuilder;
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

/// A field's place in the text, without its quotes.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    start: usize,
    end: usize,
    pub quoted: bool,
    escaped: bool,
}

impl Field {
    fn bare(start: usize, end: usize) -> Self {
        Self { start, end, quoted: false, escaped: false }
    }

    pub fn in_quotes(start: usize, end: usize, escaped: bool) -> Self {
        Self { start, end, quoted: true, escaped }
    }

    pub fn raw<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start..self.end]
    }
}

impl Dialect {
    pub fn new(delimiter: Option<u8>) -> Self {
        Self { delimiter, quote: b'"', backslash: false, aligned: false }
    }

    /// Adds a record's fields to the grid, from the column `first` on.
    #[inline(never)]
    pub fn store(&self, text: &str, fields: &[Field], first: usize, grid: &mut GridBuilder) -> Result<(), Cause> {
        for (column, field) in (first..).zip(fields) {
            match field.escaped {
                true => grid.cell(column, &self.unescaped(field.raw(text)))?,
                false => grid.cell_within(column, text, field.start..field.end)?,
            }
        }
        Ok(())
    }

    fn unescaped(&self, raw: &str) -> String {
        let (bytes, mut text, mut copied) = (raw.as_bytes(), String::with_capacity(raw.len()), 0);
        let mut next = 0;
        for at in memchr2_iter(self.quote, self.escape(), bytes) {
            if at >= next && bytes.get(at + 1).is_some_and(|&after| after == self.quote || after == bytes[at]) {
                text.push_str(&raw[copied..at]);
                (copied, next) = (at + 1, at + 2);
            }
        }
        text + &raw[copied..]
    }

    fn escape(&self) -> u8 {
        if self.backslash { b'\\' } else { self.quote }
    }

    /// Hands over each record, blank lines too, and returns where the last whole one ended.
    /// Unless it is the `last`, the text must end with a line.
    pub fn split(
        &self,
        text: &str,
        last: bool,
        mut record: impl FnMut(&[Field]) -> Result<(), Cause>,
    ) -> Result<usize, Cause> {
        let bytes = text.as_bytes();
        let mut ends = Finder::new(bytes, [self.delimiter.unwrap_or(b'\n'), b'\n', b'\r']);
        let mut quotes = Finder::new(bytes, [self.quote, self.escape(), b'\n']);
        // Whether a field that begins with this byte simply runs to the next delimiter.
        let mut is_plain = [!self.aligned; 256];
        [b' ', b'=', self.quote].into_iter().for_each(|byte| is_plain[usize::from(byte)] = false);
        let (mut fields, mut count) = (vec![Field::bare(0, 0); limits::COLUMNS.min(bytes.len()) + 1], 0);
        let (mut record_start, mut at) = (0, after_marks(bytes, 0));
        while record_start < bytes.len() {
            let (field, end) = if bytes.get(at).is_none_or(|&first| is_plain[usize::from(first)]) {
                let end = ends.next(at);
                (Field::bare(at, end), end)
            } else if let Some(found) = self.field(bytes, at, last, &mut quotes)? {
                found
            } else {
                break;
            };
            let Some(place) = fields.get_mut(count) else { return Err(Cause::TooWide) };
            *place = field;
            (count, at) = (count + 1, end + 1);
            if matches!(bytes.get(end), None | Some(b'\n' | b'\r')) {
                record(&fields[..count])?;
                record_start = after_line_end(bytes, end).min(bytes.len());
                (count, at) = (0, after_marks(bytes, record_start));
            }
        }
        Ok(record_start)
    }

    /// Any field, with the place of the delimiter or line end after it. None if it runs on past the text.
    #[inline(never)]
    fn field(
        &self,
        bytes: &[u8],
        mut start: usize,
        last: bool,
        quotes: &mut Finder,
    ) -> Result<Option<(Field, usize)>, Cause> {
        while bytes.get(start) == Some(&b' ') {
            start += 1;
        }
        // ="007" is how exports make a spreadsheet keep leading zeros.
        let open = start + usize::from(bytes.get(start) == Some(&b'='));
        if bytes.get(open) == Some(&self.quote) {
            match self.quoted(bytes, open, last, quotes)? {
                Quoted::Closed(field, end) => return Ok(Some((field, end))),
                Quoted::Open => return Ok(None),
                Quoted::Stray => {}
            }
        }
        let next = |at: usize| {
            memchr3(self.delimiter.unwrap_or(b'\n'), b'\n', b'\r', &bytes[at..])
                .map_or(bytes.len(), |length| at + length)
        };
        let mut end = next(start);
        while self.aligned && bytes.get(end) == Some(&b' ') && bytes.get(end + 1) != Some(&b' ') {
            end = next(end + 1);
        }
        Ok(Some((Field::bare(start, end), end)))
    }
}

/// Files that were joined keep their byte-order marks, and some were saved again as if those were letters.
#[inline]
fn after_marks(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(|byte| !byte.is_ascii())
        && let Some(mark) = ["\u{feff}", "ï»¿"].iter().find(|mark| bytes[at..].starts_with(mark.as_bytes()))
    {
        at += mark.len();
    }
    at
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
