//! A process's streams, served by threads so that no caller blocks where Stop cannot reach it.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

/// Enough for the end of a traceback.
const TAIL_BYTES: usize = 2000;

/// Counts what a process prints. Past the limit its streams read as ended, so a flood cannot fill the app's memory.
#[derive(Clone)]
pub(crate) struct Meter {
    used: Arc<AtomicU64>,
    limit: u64,
}

impl Meter {
    pub fn new(limit: u64) -> Self {
        Self { used: Arc::default(), limit }
    }

    pub fn reset(&self) {
        self.used.store(0, Ordering::Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.used.load(Ordering::Relaxed) > self.limit
    }

    pub fn count<R: Read>(&self, stream: R) -> Metered<R> {
        Metered { stream, meter: self.clone() }
    }
}

pub(crate) struct Metered<R> {
    stream: R,
    meter: Meter,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.meter.used.fetch_add(count as u64, Ordering::Relaxed);
        Ok(if self.meter.is_over() { 0 } else { count })
    }
}

pub(crate) fn write_lines(mut stream: impl Write + Send + 'static) -> Sender<String> {
    let (sender, lines) = channel::<String>();
    thread::spawn(move || lines.into_iter().try_for_each(|line| stream.write_all((line + "\n").as_bytes())));
    sender
}

/// Whole lines only: one that the stream's end cut short is dropped.
pub(crate) fn read_lines(stream: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, lines) = channel();
    thread::spawn(move || {
        let mut stream = BufReader::new(stream);
        loop {
            let mut line = Vec::new();
            if stream.read_until(b'\n', &mut line).is_err() || !line.ends_with(b"\n") || sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

/// The last of what a stream held.
pub(crate) struct Tail(Option<JoinHandle<Vec<u8>>>);

impl Tail {
    pub fn of(mut stream: impl Read + Send + 'static) -> Self {
        Self(Some(thread::spawn(move || {
            let mut tail = Vec::new();
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = stream.read(&mut buffer) {
                tail.extend_from_slice(&buffer[..count]);
                tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
            }
            tail
        })))
    }

    /// Waits for the stream to close, so end the process first.
    pub fn take(&mut self) -> String {
        let bytes = self.0.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).trim().to_owned()
    }
}
