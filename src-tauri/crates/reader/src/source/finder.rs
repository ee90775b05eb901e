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
        let mut finder = Self { bytes, wanted, start: 0, found: 0 };
        finder.move_to(0);
        finder
    }

    /// The first place from `at` on that has a wanted byte, or else the length of the text.
    #[inline(always)]
    pub fn next(&mut self, at: usize) -> usize {
        let offset = at.wrapping_sub(self.start);
        match if offset < WINDOW { self.found >> offset } else { 0 } {
            0 => self.search(at),
            found => at + found.trailing_zeros() as usize,
        }
    }

    #[inline(never)]
    fn search(&mut self, mut at: usize) -> usize {
        while at < self.bytes.len() {
            self.move_to(at);
            if self.found != 0 {
                return at + self.found.trailing_zeros() as usize;
            }
            at += WINDOW;
        }
        self.bytes.len()
    }

    /// Written so that the compiler compares the whole window at once.
    #[inline]
    fn move_to(&mut self, start: usize) {
        /// Gathers the lowest bits of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let ([a, b, c], rest) = (self.wanted, &self.bytes[start..]);
        let mut flags = [0; WINDOW];
        let flag = |(flag, &byte): (&mut u8, &u8)| *flag = u8::from((byte == a) | (byte == b) | (byte == c));
        match rest.first_chunk::<WINDOW>() {
            Some(window) => flags.iter_mut().zip(window).for_each(flag),
            None => flags.iter_mut().zip(rest).for_each(flag),
        }
        let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        (self.start, self.found) = (start, eights.rev().fold(0, |found, eight| found << 8 | eight));
    }
}
