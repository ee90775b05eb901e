//! A file's bytes, and those bytes as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding};
use flate2::read::MultiGzDecoder;

use crate::error::Halt;
use crate::{Cause, limits};

/// Small enough that a block stays in the processor's cache, large enough that its values repeat.
pub const PIECE: u64 = 1 << 20;

/// A file, unpacked if it is gzip.
pub struct Input {
    file: File,
    bytes: Box<dyn Read + Send>,
    size: u64,
    unpacked: u64,
    pub is_packed: bool,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Cause> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(Cause::NotAFile);
        }
        let mut file = File::open(path)?;
        let mut start = Vec::new();
        (&file).take(2).read_to_end(&mut start)?;
        file.rewind()?;
        let is_packed = start == [0x1f, 0x8b];
        let shared = file.try_clone()?;
        let bytes: Box<dyn Read + Send> =
            if is_packed { Box::new(MultiGzDecoder::new(shared)) } else { Box::new(shared) };
        Ok(Self { size: file.metadata()?.len(), file, bytes, unpacked: 0, is_packed })
    }

    /// Adds up to `limit` bytes, and says whether more may follow.
    pub fn read(&mut self, bytes: &mut Vec<u8>, limit: u64) -> Result<bool, Cause> {
        let failed =
            |error: io::Error| if error.raw_os_error().is_some() { error.into() } else { Cause::damaged(error) };
        let count = self.bytes.by_ref().take(limit).read_to_end(bytes).map_err(failed)? as u64;
        self.unpacked += count;
        if self.is_packed {
            limits::check_unpacked(self.size, self.expected_bytes())?;
        }
        Ok(count == limit)
    }

    pub fn read_all(mut self) -> Result<Vec<u8>, Cause> {
        let mut bytes = Vec::new();
        limits::check_memory(self.size)?;
        while self.read(&mut bytes, PIECE)? {}
        Ok(bytes)
    }

    /// The size of the whole when unpacked, judged by what has been read.
    pub fn expected_bytes(&self) -> u64 {
        match (&self.file).stream_position() {
            Ok(position @ 1..) => (self.unpacked as f64 * self.size as f64 / position as f64) as u64,
            _ => self.size,
        }
    }

    pub fn fraction_read(&self) -> f64 {
        self.unpacked as f64 / self.expected_bytes().max(1) as f64
    }
}

/// What chardetng makes of the first `limit` bytes. Lines of plain ASCII tell it nothing, and it is slow.
pub fn legacy_encoding(path: &Path, limit: u64) -> Result<&'static Encoding, Cause> {
    const ENOUGH: usize = 32 << 10;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut lines = BufReader::new(Input::open(path)?.bytes.take(limit));
    let (mut line, mut fed) = (Vec::new(), 0);
    while fed < ENOUGH && lines.by_ref().take(ENOUGH as u64).read_until(b'\n', &mut line).map_err(Cause::damaged)? > 0 {
        // A pound or yen sign beside a figure tells it nothing either, but it would take one for a Polish letter.
        for at in memchr::memchr2_iter(0xa3, 0xa5, &line).collect::<Vec<_>>() {
            if [at.wrapping_sub(1), at + 1].iter().all(|&beside| line.get(beside).is_none_or(|&byte| byte < b'@')) {
                line[at] = b' ';
            }
        }
        if !line.is_ascii() {
            detector.feed(&line, false);
            fed += line.len();
        }
        line.clear();
    }
    Ok(detector.guess(None, Utf8Detection::Deny))
}

/// A file's text, piece by piece. A byte-order mark overrules the encoding that it is opened with.
pub struct Text {
    pub input: Input,
    decoder: Decoder,
    /// Whether UTF-8 is only being tried, so that a fault means another encoding.
    on_trial: bool,
    bytes: Vec<u8>,
    pub is_ascii: bool,
    pub ended: bool,
    /// How many faults have been replaced by U+FFFD.
    pub faults: usize,
}

impl Text {
    pub fn open(path: &Path, encoding: &'static Encoding, on_trial: bool) -> Result<Self, Cause> {
        let (input, decoder) = (Input::open(path)?, encoding.new_decoder());
        Ok(Self { input, decoder, on_trial, bytes: Vec::new(), is_ascii: true, ended: false, faults: 0 })
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.decoder.encoding()
    }

    /// Adds the text of up to `limit` more bytes.
    pub fn read_some(&mut self, text: &mut String, limit: u64) -> Result<(), Halt> {
        self.bytes.clear();
        self.ended = !self.input.read(&mut self.bytes, limit)?;
        self.is_ascii = self.is_ascii && self.bytes.is_ascii();
        let mut rest = self.bytes.as_slice();
        loop {
            text.reserve(rest.len() + 16);
            let (result, read) = self.decoder.decode_to_string_without_replacement(rest, text, self.ended);
            rest = &rest[read..];
            match result {
                DecoderResult::InputEmpty => return Ok(()),
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) if self.on_trial => return Err(Halt::NotUtf8),
                DecoderResult::Malformed(..) => {
                    self.faults += 1;
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
    }

    pub fn read(&mut self, text: &mut String) -> Result<(), Halt> {
        // In steps that stay in the processor's nearer cache while they are checked and copied.
        const STEP: u64 = 64 << 10;
        (0..PIECE / STEP).try_for_each(|_| if self.ended { Ok(()) } else { self.read_some(text, STEP) })
    }

    pub fn read_rest(&mut self, text: &mut String) -> Result<(), Halt> {
        // The text, and the table made from it.
        limits::check_memory(self.input.expected_bytes().saturating_mul(2))?;
        text.reserve(self.input.expected_bytes() as usize);
        while !self.ended {
            self.read(text)?;
        }
        Ok(())
    }
}
