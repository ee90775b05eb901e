//! Text into records and fields. Unlike a strict CSV parser, a stray quote never swallows the rows after it.

use std::borrow::Cow;

use memchr::{memchr2_iter, memchr3};

use super::batch::{Batch, Field};
use super::finder::Finder;
use super::quoted::Quoted;
use crate::Cause;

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

impl Dialect {
    pub fn new(delimiter: Option<u8>) -> Self {
        Self { delimiter, quote: b'"', backslash: false, aligned: false }
    }

    /// The field as it is meant.
    pub fn cell<'a>(&self, text: &'a str, field: &Field) -> Cow<'a, str> {
        if field.is_escaped() { self.unescaped(field.raw(text)).into() } else { field.raw(text).into() }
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
        self.split_in_batches(text, last, |batch| batch.records().try_for_each(&mut record))
    }

    /// The same, some records at a time.
    pub fn split_in_batches(
        &self,
        text: &str,
        last: bool,
        mut take: impl FnMut(&Batch) -> Result<(), Cause>,
    ) -> Result<usize, Cause> {
        let (mut batch, mut start) = (Batch::default(), 0);
        loop {
            let end = self.fill(&mut batch, text.as_bytes(), start, last);
            if batch.is_empty() {
                return end;
            }
            take(&batch)?;
            start = end?;
        }
    }

    /// Fills the batch with the records from `start` on, and returns where they end.
    #[inline(never)]
    fn fill(&self, batch: &mut Batch, bytes: &[u8], start: usize, last: bool) -> Result<usize, Cause> {
        batch.clear();
        // Where spaces separate, a run of them does, so no field simply runs to the next.
        let is_spaced = self.delimiter == Some(b' ');
        let plain_end = self.delimiter.filter(|_| !is_spaced);
        let delimiter = self.delimiter.unwrap_or(b'\n');
        let mut stops = Finder::new(bytes, [delimiter, b'\n', b'\r', self.quote]);
        let mut quotes = Finder::new(bytes, [self.quote, self.escape(), b'\n']);
        let ends_line = |at: usize| matches!(bytes.get(at), None | Some(b'\n' | b'\r'));
        let mut record_start = start;
        stops.seek(start);
        while record_start < bytes.len() && !batch.is_full(record_start - start) {
            let mut at = after_marks(bytes, record_start);
            let end = loop {
                let stop = stops.next();
                if plain_end.is_some_and(|delimiter| bytes.get(stop) == Some(&delimiter)) {
                    batch.push(Field::bare(at, stop));
                    at = stop + 1;
                    continue;
                }
                let (field, end) = if bytes.get(stop) != Some(&self.quote) && !is_spaced {
                    (Field::bare(at, stop), stop)
                } else if stop == at
                    && !is_spaced
                    && !self.backslash
                    && let close = stops.next()
                    && bytes.get(close) == Some(&self.quote)
                    && (bytes.get(close + 1) == Some(&delimiter) || ends_line(close + 1))
                {
                    // Its quotes hold nothing that needed them.
                    (Field::in_quotes(at + 1, close, false), stops.next())
                } else {
                    let Some((field, end)) = self.field(bytes, at, last, &mut quotes)? else { return Ok(record_start) };
                    stops.seek(end + 1);
                    (field, end)
                };
                batch.push(field);
                if ends_line(end) {
                    break end;
                }
                at = end + 1;
            };
            batch.end_record(end - record_start)?;
            record_start = after_line_end(bytes, end).min(bytes.len());
            if record_start > end + 1 {
                stops.seek(record_start);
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
        quotes: &mut Finder<3>,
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
