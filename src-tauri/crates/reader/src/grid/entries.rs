//! A list of texts that takes hardly more room than the texts did in their file.

use std::ops::Range;

use encoding_rs::UTF_8;

use super::key::SHORT;

/// A length that stands for the next of the long ones.
const LONG: u8 = u8::MAX;
/// How many entries lie between those whose place is noted.
const STRIDE: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Entries {
    text: Box<str>,
    lengths: Box<[u8]>,
    long: Box<[u32]>,
    /// After each stride: how much text, and how many long entries, have gone before.
    places: Box<[(u32, u32)]>,
}

impl Entries {
    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.lengths.len()
    }

    /// All of them, end to end.
    pub fn text(&self) -> &str {
        &self.text
    }

    #[inline]
    fn onward(&self, stride: usize) -> impl ExactSizeIterator<Item = &str> {
        let (start, long) = stride.checked_sub(1).map_or((0, 0), |before| self.places[before]);
        let (mut rest, mut long) = (&self.text[start as usize..], self.long[long as usize..].iter());
        self.lengths[stride * STRIDE..].iter().map(move |&length| {
            let length = if length == LONG { long.next().map_or(0, |&length| length as usize) } else { length.into() };
            let entry;
            (entry, rest) = rest.split_at(length);
            entry
        })
    }

    pub fn get(&self, index: usize) -> &str {
        self.onward(index / STRIDE).nth(index % STRIDE).unwrap_or_default()
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.onward(0)
    }
}

#[derive(Default)]
pub struct EntriesBuilder {
    text: Vec<u8>,
    lengths: Vec<u8>,
    long: Vec<u32>,
}

impl EntriesBuilder {
    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    /// All the entries, end to end.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    #[inline(never)]
    pub fn push(&mut self, entry: &str) {
        self.text.extend_from_slice(entry.as_bytes());
        self.lengths.push(entry.len().min(LONG.into()) as u8);
        if entry.len() >= LONG.into() {
            self.long.push(entry.len() as u32);
        }
    }

    /// Adds `text[span]`, which is whole characters. A short entry is copied with what follows it, and cut back.
    #[inline(always)]
    pub fn push_within(&mut self, text: &str, span: Range<usize>) {
        let length = span.end - span.start;
        match text.as_bytes()[span.start..].first_chunk::<SHORT>() {
            Some(onward) if length <= SHORT => {
                let end = self.text.len() + length;
                self.text.extend_from_slice(onward);
                self.text.truncate(end);
                self.lengths.push(length as u8);
            }
            _ => self.push(&text[span]),
        }
    }

    /// Copies, so that the entries have no spare room and the builder keeps its own.
    pub fn take(&mut self) -> Entries {
        let text = UTF_8.decode_without_bom_handling(&self.text).0.into();
        self.text.clear();
        let (mut end, mut long) = (0, 0);
        let places = self.lengths.as_chunks::<STRIDE>().0.iter().map(|lengths| {
            let more = &self.long[long..][..lengths.iter().filter(|&&length| length == LONG).count()];
            end += lengths.iter().map(|&length| u32::from(length)).sum::<u32>();
            end += more.iter().map(|length| length - u32::from(LONG)).sum::<u32>();
            long += more.len();
            (end, long as u32)
        });
        Entries { text, places: places.collect(), lengths: taken(&mut self.lengths), long: taken(&mut self.long) }
    }
}

pub fn taken<T: Copy>(items: &mut Vec<T>) -> Box<[T]> {
    let copy = items.as_slice().into();
    items.clear();
    copy
}
