//! A list of texts that takes hardly more room than the texts did in their file.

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

    #[inline]
    fn spans(&self, stride: usize) -> impl ExactSizeIterator<Item = std::ops::Range<usize>> {
        let (start, long) = stride.checked_sub(1).map_or((0, 0), |before| self.places[before]);
        let (mut end, mut long) = (start as usize, self.long[long as usize..].iter());
        self.lengths[stride * STRIDE..].iter().map(move |&length| {
            let start = end;
            end += if length == LONG { long.next().map_or(0, |&length| length as usize) } else { length.into() };
            start..end
        })
    }

    pub fn get(&self, index: usize) -> &str {
        self.spans(index / STRIDE).nth(index % STRIDE).map_or("", |span| &self.text[span])
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.spans(0).map(|span| &self.text[span])
    }
}

#[derive(Default)]
pub struct EntriesBuilder {
    pub text: Vec<u8>,
    lengths: Vec<u8>,
    long: Vec<u32>,
    places: Vec<(u32, u32)>,
}

impl EntriesBuilder {
    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    /// Makes an entry of the last `length` bytes of the text, which are whole characters.
    #[inline]
    pub fn end(&mut self, length: usize) {
        self.lengths.push(length.min(LONG.into()) as u8);
        if length >= LONG.into() {
            self.long.push(length as u32);
        }
        if self.lengths.len().is_multiple_of(STRIDE) {
            self.places.push((self.text.len() as u32, self.long.len() as u32));
        }
    }

    /// Copies, so that the entries have no spare room and the builder keeps its own.
    pub fn take(&mut self) -> Entries {
        let text = std::str::from_utf8(&self.text).expect("every entry is whole characters").into();
        self.text.clear();
        Entries {
            text,
            lengths: taken(&mut self.lengths),
            long: taken(&mut self.long),
            places: taken(&mut self.places),
        }
    }
}

pub fn taken<T: Copy>(items: &mut Vec<T>) -> Box<[T]> {
    let copy = items.as_slice().into();
    items.clear();
    copy
}
