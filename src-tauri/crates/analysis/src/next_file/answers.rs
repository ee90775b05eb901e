//! Which of the stored answers still hold for a new file.

use workings_reader::{Cause, Progress, ReadError, Reading};

use super::fit;
use crate::error::{Error, Refusal, Result};
use crate::folder::manifest::{DataFile, TableRecord};
use crate::run::revision::overlaid;
use crate::{Analysis, NamedTable};

/// Corrections that say how one file was laid out, which the next may do differently.
const LAYOUT: [&str; 2] = ["header", "delimiter"];

type Read = (TableRecord, NamedTable);

impl Analysis {
    /// Reads `files` as the successors of `earlier`'s: with its sheet and layout if those give its columns, and
    /// otherwise as they are found.
    pub(super) fn read_next(
        &self,
        earlier: &TableRecord,
        files: Vec<DataFile>,
        given: &Reading,
        progress: Progress,
    ) -> Result<Read> {
        if files.is_empty() {
            return Err(Refusal::NoData.into());
        }
        let read = |stored: &Reading| {
            let (name, files, reading) = (earlier.name.clone(), files.clone(), overlaid(stored, given));
            self.read_uncontradicted(TableRecord { name, files, reading, ..TableRecord::default() }, given, progress)
        };
        let misfits =
            |read: &Result<Read>| read.as_ref().map_or(usize::MAX, |(next, _)| fit::misfits(earlier, next).len());
        let mut detected = Reading { sheet: None, ..earlier.reading.clone() };
        detected.answers.retain(|id, _| !LAYOUT.contains(&id.as_str()));

        let as_before = read(&earlier.reading);
        if misfits(&as_before) == 0 || detected == earlier.reading {
            return as_before;
        }
        let as_found = read(&detected);
        if misfits(&as_found) <= misfits(&as_before) { as_found } else { as_before }
    }

    /// Drops each stored answer that the file contradicts or has no use for. One that was just `given` is never dropped.
    fn read_uncontradicted(&self, mut record: TableRecord, given: &Reading, progress: Progress) -> Result<Read> {
        loop {
            let read = self.read_anew(&mut record, progress);
            let objection = match &read {
                Ok(named) => named.table.look().contradicted.first().map(|it| (&it.id, Some(it.reason.clone()))),
                Err(Error::Read(ReadError::Refused { cause: Cause::Answer { id, .. }, .. })) => Some((id, None)),
                Err(_) => None,
            };
            match objection {
                Some((id, reason))
                    if !given.answers.contains_key(id) && record.reading.answers.remove(id).is_some() =>
                {
                    record.news.extend(reason);
                }
                _ => return read.map(|table| (record, table)),
            }
        }
    }
}
