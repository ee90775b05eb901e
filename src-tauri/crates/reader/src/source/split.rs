//! Text into records and fields. Unlike a strict CSV parser, a stray quote never swallows the rows after it.

use memchr::{memchr, memchr_iter, memchr2, memchr2_iter, memrchr};

use super::finder::Finder;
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
    pub fn raw<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start..self.end]
    }
}

enum Quoted {
    /// The field, and where the delimiter or line end after it is.
    Closed(Field, usize),
    Stray,
    /// The text ran out, and more is to come.
    Open,
}

impl Dialect {
    pub fn new(delimiter: Option<u8>) -> Self {
        Self { delimiter, quote: b'"', backslash: false, aligned: false }
    }

    /// Adds a record's fields to the grid, from the column `first` on.
    #[inline(always)]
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
    #[inline(always)]
    pub fn split(
        &self,
        text: &str,
        last: bool,
        mut record: impl FnMut(&[Field]) -> Result<(), Cause>,
    ) -> Result<usize, Cause> {
        let bytes = text.as_bytes();
        let mut ends = Finder::new(bytes, [self.delimiter.unwrap_or(b'\n'), b'\n', b'\r']);
        let mut quotes = Finder::new(bytes, [self.quote, self.escape(), b'\n']);
        let (mut fields, mut record_start) = (Vec::new(), 0);
        while record_start < bytes.len() {
            let Some(end) = self.fields(bytes, record_start, last, (&mut ends, &mut quotes), &mut fields)? else {
                break;
            };
            record(&fields)?;
            record_start = after_line_end(bytes, end);
        }
        Ok(record_start.min(bytes.len()))
    }

    /// Finds the fields of the record at `at`, and where it ends. None if it runs on past the text.
    #[inline(never)]
    fn fields(
        &self,
        bytes: &[u8],
        mut at: usize,
        last: bool,
        (ends, quotes): (&mut Finder, &mut Finder),
        fields: &mut Vec<Field>,
    ) -> Result<Option<usize>, Cause> {
        fields.clear();
        // Files that were joined keep their byte-order marks, and some were saved again as if those were letters.
        while let Some(mark) = ["\u{feff}", "ï»¿"].iter().find(|mark| bytes[at..].starts_with(mark.as_bytes())) {
            at += mark.len();
        }
        loop {
            let mut start = at;
            while bytes.get(start) == Some(&b' ') {
                start += 1;
            }
            // ="007" is how exports make a spreadsheet keep leading zeros.
            let (first, mut closed) = (bytes.get(start).copied().unwrap_or(b'\n'), None);
            if first == self.quote || first == b'=' && bytes.get(start + 1) == Some(&self.quote) {
                let open = start + usize::from(first == b'=');
                match self.quoted(bytes, open, last, quotes)? {
                    Quoted::Closed(field, end) => closed = Some((field, end)),
                    Quoted::Open => return Ok(None),
                    Quoted::Stray => {}
                }
            }
            let (field, end) = closed.unwrap_or_else(|| {
                let mut end = ends.next(start);
                while self.aligned && bytes.get(end) == Some(&b' ') && bytes.get(end + 1) != Some(&b' ') {
                    end = ends.next(end + 1);
                }
                (Field { start, end, quoted: false, escaped: false }, end)
            });
            fields.push(field);
            if matches!(bytes.get(end), None | Some(b'\n' | b'\r')) {
                return Ok(Some(end));
            } else if fields.len() > limits::COLUMNS {
                return Err(Cause::TooWide);
            }
            at = end + 1;
        }
    }

    /// The field whose opening quote is at `open`. Quotes left unescaped inside it are kept, if it is all on one line.
    #[inline(never)]
    fn quoted(&self, bytes: &[u8], open: usize, last: bool, quotes: &mut Finder) -> Result<Quoted, Cause> {
        let (mut at, mut escaped, mut loose) = (open + 1, false, 0);
        let (mut fallback, mut has_lines) = (Quoted::Stray, false);
        while let Some(found) = Some(quotes.next(at)).filter(|&found| found < bytes.len()) {
            if loose > 0 && memchr2(b'\n', b'\r', &bytes[open..found]).is_some() {
                return Ok(fallback);
            }
            at = found + 1;
            if bytes[found] == b'\n' {
                has_lines = true;
                continue;
            }
            if bytes.get(at) == Some(&bytes[found]) || bytes.get(at) == Some(&self.quote) {
                escaped = true;
                at += 1;
            } else if bytes[found] == self.quote {
                let closed = |end| Quoted::Closed(Field { start: open + 1, end: found, quoted: true, escaped }, end);
                match self.end_after_quote(bytes, at) {
                    Some(_) if has_lines && self.are_records(bytes, open, found) => return Ok(fallback),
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

    /// Whether the lines from one quote to another are each a record, with figures in the same places, and as many
    /// fields as a line beside them. Then both quotes are strays, such as inch marks.
    fn are_records(&self, bytes: &[u8], open: usize, close: usize) -> bool {
        let Some(delimiter) = self.delimiter.filter(|&delimiter| memchr(delimiter, &bytes[open..close]).is_some())
        else {
            return false;
        };
        let start = memrchr(b'\n', &bytes[..open]).map_or(0, |end| end + 1);
        let end = memchr(b'\n', &bytes[close..]).map_or(bytes.len(), |length| close + length);
        let is_end = |byte: &u8| *byte == b'\n';
        let figures = |line: &[u8]| -> Vec<bool> {
            let is_figure =
                |field: &[u8]| field.iter().any(u8::is_ascii_digit) && !field.iter().any(u8::is_ascii_alphabetic);
            line.split(|&byte| byte == delimiter).map(is_figure).collect()
        };
        let width = |line: &[u8]| memchr_iter(delimiter, line).count();
        let mut lines = bytes[start..end].split(is_end);
        let first = lines.next().unwrap_or_default();
        let beside = [bytes[..start].rsplit(is_end).nth(1), bytes[end..].split(is_end).nth(1)];
        lines.clone().all(|line| width(line) == width(first))
            && beside.into_iter().flatten().any(|line| width(line) == width(first))
            && figures(first).contains(&true)
            && lines.all(|line| figures(line) == figures(first))
    }

    /// Whether the line around `at` has as many delimiters as the next, which tells a stray quote from a huge cell.
    fn lines_agree(&self, bytes: &[u8], at: usize) -> bool {
        let start = memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        let lines = bytes[start..].split(|&byte| byte == b'\n');
        let mut counts = lines.map(|line| self.delimiter.map_or(0, |delimiter| memchr_iter(delimiter, line).count()));
        memchr(b'\n', &bytes[at..]).is_some() && counts.next() == counts.next()
    }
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
