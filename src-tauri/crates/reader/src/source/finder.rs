//! Finding the next of a few bytes, again and again. Fields are too short for a call to `memchr` to pay.

use wide::u8x16;

const WINDOW: usize = 64;

pub struct Finder<'a, const N: usize> {
    bytes: &'a [u8],
    wanted: [u8x16; N],
    /// Where the window begins, a bit for each wanted byte in it, and those of them that are still ahead.
    start: usize,
    found: u64,
    ahead: u64,
}

impl<'a, const N: usize> Finder<'a, N> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8], wanted: [u8; N]) -> Self {
        let mut finder = Self { bytes, wanted: wanted.map(u8x16::splat), start: 0, found: 0, ahead: 0 };
        finder.move_window(0);
        finder
    }

    /// Goes on, or back, to this place.
    #[inline(always)]
    pub fn seek(&mut self, at: usize) {
        match at.wrapping_sub(self.start) {
            offset @ ..WINDOW => self.ahead = self.found & u64::MAX << offset,
            _ => self.move_window(at),
        }
    }

    /// The next place that has a wanted byte, or else the length of the text.
    #[inline(always)]
    pub fn next(&mut self) -> usize {
        while self.ahead == 0 {
            self.move_window(self.start + WINDOW);
        }
        let place = self.start + self.ahead.trailing_zeros() as usize;
        self.ahead &= self.ahead - 1;
        place
    }

    /// The first from this place on.
    #[inline(always)]
    pub fn next_from(&mut self, at: usize) -> usize {
        self.seek(at);
        self.next()
    }

    #[inline(always)]
    fn move_window(&mut self, start: usize) {
        self.start = start.min(self.bytes.len());
        let rest = &self.bytes[self.start..];
        self.found = match rest.first_chunk() {
            Some(window) => among(window, self.wanted),
            None => among_last(rest, self.wanted),
        };
        self.ahead = self.found;
    }
}

#[inline(always)]
fn among<const N: usize>(window: &[u8; WINDOW], wanted: [u8x16; N]) -> u64 {
    window.as_chunks().0.iter().rfold(0, |found, &bytes| {
        let bytes = u8x16::from_array(bytes);
        let is_wanted = wanted.iter().fold(u8x16::splat(0), |any, &byte| any | bytes.simd_eq(byte));
        found << 16 | u64::from(is_wanted.to_bitmask())
    })
}

/// The end of the text counts as a wanted byte.
#[cold]
fn among_last<const N: usize>(bytes: &[u8], wanted: [u8x16; N]) -> u64 {
    let (mut window, end) = ([0; WINDOW], 1 << bytes.len());
    window[..bytes.len()].copy_from_slice(bytes);
    among(&window, wanted) & (end - 1) | end
}
