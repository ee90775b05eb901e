//! Next month's file: the same script on new data, in place of the old or added to it.

mod answers;
mod cells;
pub mod fit;
mod news;
pub mod overlap;

use workings_reader::{Progress, Reading};

use crate::Analysis;
use crate::error::{Refusal, Result};
use crate::folder::manifest::{DataFile, TableRecord};
use crate::run::revision::overlaid;

impl Analysis {
    pub(crate) fn replace_files(
        &self,
        record: &mut TableRecord,
        files: Vec<DataFile>,
        given: &Reading,
        progress: Progress,
    ) -> Result<()> {
        if files == record.files {
            record.reading = overlaid(&record.reading, given);
            return self.read_anew(record, progress).map(drop);
        }
        let (mut next, table) = self.read_next(record, files, given, progress)?;
        // The earlier data is wanted only to compare with, so its loss is no reason to refuse the new.
        if let Ok(earlier) = self.load(record, progress) {
            next.news.extend(news::arrivals(&earlier.table, &table.table));
            next.news.extend(news::departures(&earlier.table, &table.table));
        }
        *record = next;
        Ok(())
    }

    pub(crate) fn add_files(
        &self,
        record: &mut TableRecord,
        files: Vec<DataFile>,
        given: &Reading,
        progress: Progress,
    ) -> Result<()> {
        let earlier = self.load(record, progress)?.table;
        // Read alone first: stacked, a column that has turned to text would pass for a few cells that did not parse.
        let (mut next, alone) = self.read_next(record, files, given, progress)?;
        // A column that some of the earlier files lack may be lacking here too.
        let mut expected = record.clone();
        expected
            .read
            .columns
            .retain(|it| !earlier.look().unshared.contains(&it.name) || next.read.column(&it.name).is_some());
        fit::require(&fit::misfits(&expected, &next), &next)?;
        let file = next.file_names();
        next.news.extend(news::arrivals(&earlier, &alone.table));
        next.files.splice(..0, record.files.clone());
        let stacked = self.read_anew(&mut next, progress)?.table;

        // Only a file that left a question open may be settled by the other.
        for (part, start, rows) in [(&earlier, 0, "earlier"), (&alone.table, earlier.look().rows, "new")] {
            let Some(column) = cells::first_read_differently(part, &stacked, start) else { continue };
            if part.look().checks.is_empty() && given.answers.is_empty() {
                return Err(Refusal::UnsettlesEarlier { file, column }.into());
            }
            next.news.push(format!("With {file} added, “{column}” in the {rows} rows is not read as it is alone."));
        }
        *record = next;
        Ok(())
    }
}
