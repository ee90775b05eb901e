//! Finding the next of three bytes, again and again. Fields are too short for a call to `memchr` to pay.

const WINDOW: usize = 64;

pub struct Finder<'a> {
    bytes: &'a [u8],
    wanted: [u8; 3],
    /// A bit for each wanted byte in the window that begins at `start`.
    start: usize,
    found: u64,
}

impl<'a> Finder<'a> {
    pub fn new(bytes: &'a [u8], wanted: [u8; 3]) -> Self {
        Self { bytes, wanted, start: 0, found: 0 }
    }

    /// The first place from `at` on that has a wanted byte, or else the length of the text.
    #[inline(always)]
    pub fn next(&mut self, at: usize) -> usize {
        let offset = at.wrapping_sub(self.start);
        if offset < WINDOW && self.found >> offset != 0 {
            return at + (self.found >> offset).trailing_zeros() as usize;
        }
        (self.start, self.found) = search(self.bytes, self.wanted, at);
        self.start + self.found.trailing_zeros() as usize
    }
}

/// The first window from `at` on with a wanted byte. The end of the text counts as one.
#[inline(never)]
fn search(bytes: &[u8], [a, b, c]: [u8; 3], mut at: usize) -> (usize, u64) {
    /// Gathers the lowest bits of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    while at < bytes.len() {
        // Written so that the compiler compares the whole window at once.
        let mut flags = [0; WINDOW];
        let flag = |(flag, &byte): (&mut u8, &u8)| *flag = u8::from((byte == a) | (byte == b) | (byte == c));
        match bytes[at..].first_chunk::<WINDOW>() {
            Some(window) => flags.iter_mut().zip(window).for_each(flag),
            None => flags.iter_mut().zip(&bytes[at..]).for_each(flag),
        }
        let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        match eights.rev().fold(0, |found, eight| found << 8 | eight) {
            0 => at += WINDOW,
            found => return (at, found),
        }
    }
    (bytes.len(), 1)
}
