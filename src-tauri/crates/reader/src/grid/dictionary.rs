//! One column of one block while it is being filled. Each cell is looked up among those that came before.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::cells::{Cells, Code};
use super::entries::{EntriesBuilder, taken};
use super::key::{Key, key_of, key_within};
use super::trim::{is_trim, trimmed};

/// With an entry's place in the text, the key of a long cell. No short one has these bytes.
const LONG: u64 = u64::MAX;

/// The lookup may forget a value when another takes its slot. That only costs a second entry.
pub struct Dictionary {
    entries: EntriesBuilder,
    codes: Vec<Code>,
    /// By hash, the code that was last given there. It is checked against its key, so an old one does no harm.
    slots: Box<[Code]>,
    /// Leaves as many bits of a hash as number the slots.
    shift: u32,
    /// By code. That of a short cell is taken before it is trimmed.
    keys: Vec<Key>,
    expected_rows: usize,
    /// Set once so few values have come again, as in a column of ids, that looking them up only costs time.
    unique: bool,
}

impl Dictionary {
    /// For blocks of about this many rows.
    pub fn new(expected_rows: usize) -> Self {
        let bits = expected_rows.max(2).next_power_of_two().ilog2();
        let (slots, shift) = (vec![0; 1 << bits].into(), u64::BITS - bits);
        let (entries, codes) = Default::default();
        Self { entries, codes, slots, shift, keys: vec![[0; 2]], expected_rows, unique: false }
    }

    /// Makes `row` the next, unless it is already filled. Those that are skipped are blank.
    #[inline]
    pub fn go_to(&mut self, row: usize) -> bool {
        if self.codes.len() < row {
            self.codes.resize(row, 0);
        }
        self.codes.len() == row
    }

    /// Adds the next row's cell, trimmed.
    pub fn push(&mut self, cell: &str) {
        let code = self.whole_code(self.codes.len(), cell);
        self.codes.push(code);
    }

    /// Adds several rows' cells, trimmed. A cell is quicker to store as a span of the text, with what follows it at
    /// hand. For one that is no such span, `other` is asked, with its place among these.
    #[inline(always)]
    pub fn extend<'a>(
        &mut self,
        text: &str,
        spans: impl Iterator<Item = Option<Range<usize>>> + Clone,
        other: impl Fn(usize) -> Cow<'a, str>,
    ) {
        const UNKNOWN: Code = Code::MAX;
        let (start, mut codes) = (self.codes.len(), std::mem::take(&mut self.codes));
        let code_of = |this: &mut Self, row: usize, span| match span {
            Some(span) => this.code(start + row, text, span),
            None => this.whole_code(start + row, &other(row)),
        };
        if self.unique {
            codes.extend(spans.enumerate().map(|(row, span)| match span {
                Some(span) => self.add(text, span),
                None => code_of(self, row, None),
            }));
        } else {
            // Most cells have been seen before, and are found by a loop that does nothing else.
            let this = &*self;
            let find = move |span: Option<Range<usize>>| this.find(key_within(text, span?)?);
            codes.extend(spans.clone().map(move |span| find(span).unwrap_or(UNKNOWN)));
            if codes[start..].contains(&UNKNOWN) {
                let rows = codes[start..].iter_mut().zip(spans).enumerate();
                rows.filter(|(_, (code, _))| **code == UNKNOWN)
                    .for_each(|(row, (code, span))| *code = code_of(self, row, span));
            }
        }
        self.codes = codes;
    }

    #[inline(never)]
    fn whole_code(&mut self, row: usize, cell: &str) -> Code {
        self.code(row, cell, 0..cell.len())
    }

    #[inline(always)]
    fn code(&mut self, row: usize, text: &str, span: Range<usize>) -> Code {
        if self.unique { self.add(text, span) } else { self.find_or_add(row, text, span) }
    }

    #[inline(never)]
    fn find_or_add(&mut self, row: usize, text: &str, span: Range<usize>) -> Code {
        let (slot, key) = match key_of(&text[span.clone()]) {
            Some(key) => match self.find(key) {
                Some(code) => return code,
                None => (self.slot(key), key),
            },
            None => {
                let (cell, entries) = (trimmed(&text[span.clone()]), self.entries.text());
                let slot = self.slot([FixedState::default().hash_one(cell), 0]);
                if let Some(&[LONG, place]) = self.keys.get(usize::from(self.slots[slot]))
                    && entries[(place >> 32) as usize..][..place as u32 as usize] == *cell.as_bytes()
                {
                    return self.slots[slot];
                }
                (slot, [LONG, (entries.len() as u64) << 32 | cell.len() as u64])
            }
        };
        let code = self.add(text, span);
        self.slots[slot] = code;
        if code > 0 {
            self.keys.push(key);
            // Among n cells drawn from v values, about n² / 2v are repeats. Looking up pays while v is below the rows.
            let (entries, repeats) = (usize::from(code), row + 1 - usize::from(code));
            self.unique = entries * entries > 2 * (repeats + 2) * self.expected_rows;
        }
        code
    }

    #[inline(always)]
    fn slot(&self, [low, high]: Key) -> usize {
        let mixed = low.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ high.wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (mixed >> self.shift) as usize
    }

    #[inline(always)]
    fn find(&self, key: Key) -> Option<Code> {
        let code = *self.slots.get(self.slot(key))?;
        self.keys.get(usize::from(code)).is_some_and(|known| known[0] == key[0] && known[1] == key[1]).then_some(code)
    }

    /// A new entry, unless the cell is blank.
    #[inline(always)]
    fn add(&mut self, text: &str, span: Range<usize>) -> Code {
        if !span.is_empty() && is_trim(&text.as_bytes()[span.clone()]) {
            self.entries.push_within(text, span);
        } else {
            match trimmed(&text[span]) {
                "" => return 0,
                cell => self.entries.push(cell),
            }
        }
        self.entries.count() as Code
    }

    /// Leaves it empty, with the room that it has grown.
    pub fn take(&mut self) -> Cells {
        self.codes.truncate(self.codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1));
        if self.codes.len() == self.entries.count() {
            self.codes.clear();
        }
        self.keys.truncate(1);
        self.unique = false;
        Cells { entries: self.entries.take(), codes: taken(&mut self.codes) }
    }
}
