//! Lets Stop end the writing of a large table.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use workings_sandbox::Stop;

use crate::workbook::error::{Result, WorkbookError};

pub fn go_on(stop: &Stop) -> Result<()> {
    if stop.is_stopped() { Err(WorkbookError::Stopped) } else { Ok(()) }
}

/// Has `fill` write a file whose writes fail once Stop is pressed, since nothing else reaches into a library's loop.
pub fn write_file<T>(path: &Path, stop: &Stop, fill: impl FnOnce(&mut BufWriter<Stoppable>) -> Result<T>) -> Result<T> {
    let mut file = BufWriter::new(Stoppable { file: File::create(path)?, stop });
    let filled = fill(&mut file).and_then(|filled| Ok(file.flush().map(|()| filled)?));
    go_on(stop).and(filled)
}

pub struct Stoppable<'a> {
    pub file: File,
    stop: &'a Stop,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        go_on(self.stop).map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Stoppable<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
