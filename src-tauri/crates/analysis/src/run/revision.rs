//! What a run is to read. Nothing of it shows in the folder unless the run is committed.

use std::path::PathBuf;

use workings_reader::{Progress, Reading};

use crate::disk::lock::Lock;
use crate::error::{Refusal, Result};
use crate::folder::manifest::{Manifest, TableRecord};
use crate::{Analysis, NamedTable};

/// How the next run differs from the last. The default is not at all.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// The table that `data` and `reading` are for; the first if none is named.
    pub table: Option<String>,
    pub data: Option<NewData>,
    /// A sheet and answers, which take precedence over the stored ones.
    pub reading: Reading,
    /// The ids of stored answers to drop.
    pub forget: Vec<String>,
    /// Changes by id, each to be switched on (true) or off.
    pub switches: Vec<(String, bool)>,
}

#[derive(Clone, Debug)]
pub enum NewData {
    Replace(Vec<PathBuf>),
    Add(Vec<PathBuf>),
}

/// The tables as a run would read them. Their checks are open as in a first look.
pub struct Inputs<'a> {
    pub tables: Vec<NamedTable>,
    pub(crate) analysis: &'a Analysis,
    pub(crate) current: Manifest,
    pub(crate) proposed: Manifest,
    pub(crate) _lock: Lock,
}

impl Analysis {
    /// Reads the data as `revision` asks, taking in any file that was replaced by hand in `data/`.
    pub fn revise(&self, revision: &Revision, progress: Progress) -> Result<Inputs<'_>> {
        let (lock, current) = self.lock_current()?;
        if current.tables.is_empty() {
            return Err(Refusal::NoData.into());
        }
        let target = revision.table.as_deref().map_or(Ok(0), |table| current.position(table))?;
        let mut proposed = current.clone();
        for (id, on) in &revision.switches {
            self.switch(&mut proposed.off, id, *on)?;
        }
        let untouched = Revision::default();
        // The sheets of one workbook are replaced together.
        let data = revision.data.clone().filter(|data| matches!(data, NewData::Replace(_)));
        let alongside = Revision { data, ..Revision::default() };
        for (position, record) in proposed.tables.iter_mut().enumerate() {
            let shares_file = record.files.iter().any(|file| current.tables[target].files.contains(file));
            let others = if shares_file { &alongside } else { &untouched };
            self.revise_table(record, if position == target { revision } else { others }, &current, progress)?;
        }
        let tables = self.load_all(&proposed, progress)?;
        Ok(Inputs { tables, analysis: self, current, proposed, _lock: lock })
    }

    fn revise_table(
        &self,
        record: &mut TableRecord,
        revision: &Revision,
        current: &Manifest,
        progress: Progress,
    ) -> Result<()> {
        let given = &revision.reading;
        record.reading.answers.retain(|id, _| !revision.forget.contains(id));
        if let Some(NewData::Replace(sources)) = &revision.data {
            let others = current.files().filter(|file| !record.files.contains(file));
            let files = self.take_files(sources, others, progress)?;
            return self.replace_files(record, files, given, progress);
        }

        let mut files = record.files.clone();
        for replaced in self.replaced(current)? {
            if let Some(file) = files.iter_mut().find(|file| **file == replaced.old) {
                *file = self.store.take(&self.store.shown(&replaced.name), replaced.name, progress)?;
            }
        }
        let is_new = files != record.files;
        if is_new {
            self.replace_files(record, files, given, progress)?;
        }
        match &revision.data {
            Some(NewData::Add(sources)) => {
                let files = self.take_files(sources, current.files().chain(&record.files), progress)?;
                self.add_files(record, files, given, progress)
            }
            _ if is_new => Ok(()),
            _ if *given == Reading::default() && revision.forget.is_empty() => self.check_reader(record, progress),
            _ => {
                record.reading = overlaid(&record.reading, given);
                self.read_anew(record, progress).map(drop)
            }
        }
    }

    /// The same file with the same answers must give the same table, whichever release reads it.
    fn check_reader(&self, record: &mut TableRecord, progress: Progress) -> Result<()> {
        let before = record.read.clone();
        self.read_anew(record, progress)?;
        match before.difference(&record.read) {
            Some(difference) => Err(Refusal::ReadDifferently { file: record.file_names(), difference }.into()),
            None => Ok(()),
        }
    }
}

impl Inputs<'_> {
    /// Makes these the analysis's tables without a run. It is for before the first, when there is no card to disagree.
    pub fn adopt(self) -> Result<()> {
        self.analysis.amend(|manifest| {
            self.analysis.publish_data(&self.proposed, manifest)?;
            manifest.tables = self.proposed.tables;
            Ok(())
        })
    }
}

pub fn overlaid(stored: &Reading, given: &Reading) -> Reading {
    let mut reading = stored.clone();
    reading.sheet = given.sheet.clone().or(reading.sheet);
    reading.answers.extend(given.answers.clone());
    reading
}
