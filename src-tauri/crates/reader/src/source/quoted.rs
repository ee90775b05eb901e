//! Where a quoted field ends, or that its quote is a stray.

use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::batch::Field;
use super::finder::Finder;
use super::split::Dialect;
use crate::{Cause, limits};

pub enum Quoted {
    /// The field, and where the delimiter or line end after it is.
    Closed(Field, usize),
    Stray,
    /// The text ran out, and more is to come.
    Open,
}

impl Dialect {
    /// The field whose opening quote is at `open`. Quotes left unescaped inside it are kept, if it is all on one line.
    #[inline]
    pub(super) fn quoted(
        &self,
        bytes: &[u8],
        open: usize,
        last: bool,
        quotes: &mut Finder<3>,
    ) -> Result<Quoted, Cause> {
        let (mut at, mut escaped, mut loose) = (open + 1, false, 0);
        let (mut fallback, mut has_lines) = (Quoted::Stray, false);
        quotes.seek(at);
        while let Some(found) = Some(quotes.next()).filter(|&found| found < bytes.len()) {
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
                quotes.seek(at);
            } else if bytes[found] == self.quote {
                let closed = |end| Quoted::Closed(Field::in_quotes(open + 1, found, escaped), end);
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
    fn are_records<'a>(&self, bytes: &'a [u8], open: usize, close: usize) -> bool {
        let Some(delimiter) = self.delimiter else { return false };
        let start = memrchr(b'\n', &bytes[..open]).map_or(0, |end| end + 1);
        let end = memchr(b'\n', &bytes[close..]).map_or(bytes.len(), |length| close + length);
        let is_end = |byte: &u8| *byte == b'\n';
        let is_figure =
            |field: &[u8]| !field.iter().any(u8::is_ascii_alphabetic) && field.iter().any(u8::is_ascii_digit);
        let figures = |line: &'a [u8]| line.split(move |&byte| byte == delimiter).map(is_figure);
        let width = |line: &[u8]| memchr_iter(delimiter, line).count();
        let (first, later) = bytes[start..end].split_at(memchr(b'\n', &bytes[start..end]).unwrap_or(0));
        let beside = || [bytes[..start].rsplit(is_end).nth(1), bytes[end..].split(is_end).nth(1)];
        later.split(is_end).skip(1).all(|line| figures(line).eq(figures(first)))
            && figures(first).any(|is_figure| is_figure)
            && width(&bytes[open..close]) > 0
            && beside().into_iter().flatten().any(|line| width(line) == width(first))
    }

    /// Whether the line around `at` has as many delimiters as the next, which tells a stray quote from a huge cell.
    fn lines_agree(&self, bytes: &[u8], at: usize) -> bool {
        let start = memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        let lines = bytes[start..].split(|&byte| byte == b'\n');
        let mut counts = lines.map(|line| self.delimiter.map_or(0, |delimiter| memchr_iter(delimiter, line).count()));
        memchr(b'\n', &bytes[at..]).is_some() && counts.next() == counts.next()
    }
}
