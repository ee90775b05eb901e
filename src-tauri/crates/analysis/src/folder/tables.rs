//! An analysis's tables: read once, then kept in `.cache/` and in memory.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::slice;
use std::sync::Arc;

use arrow_schema::ArrowError;
use workings_reader::{Cause, Column, Look, Progress, READER_VERSION, ReadError, Reading, Table};

use super::manifest::{DataFile, Manifest, TableRecord};
use super::shape::Shape;
use crate::disk::layout::TABLE_CACHE;
use crate::disk::names;
use crate::error::{OnFile, Refusal, Result};
use crate::progress::{unheard, within};
use crate::{Analysis, disk, locked};

/// How much of the work on a file is done when it has been copied in, read, and saved as a table.
const COPIED: f32 = 0.15;
const READ: f32 = 0.6;
const CACHED: f32 = 0.9;

#[derive(Clone, Debug)]
pub struct NamedTable {
    /// What `w.load` calls it.
    pub name: String,
    /// Its files' names in `data/`.
    pub files: Vec<String>,
    pub reading: Reading,
    pub table: Arc<Table>,
    /// The Arrow file that a script is lent.
    pub(crate) cached: PathBuf,
}

impl NamedTable {
    /// The columns that the user's corrections have renamed since `earlier`: each name then, with the name now.
    pub fn renamed_since(&self, earlier: &Self) -> Vec<(String, String)> {
        let ids = earlier.reading.answers.keys().chain(self.reading.answers.keys()).collect::<BTreeSet<_>>();
        let names = |id: &String| {
            let in_file = id.strip_prefix("name:")?;
            let name = |named: &Self| named.reading.answers.get(id).map_or(in_file, |name| name.trim()).to_owned();
            Some((name(earlier), name(self)))
        };
        ids.into_iter().filter_map(names).filter(|(then, now)| then != now).collect()
    }
}

impl Analysis {
    /// The tables, the first being the one that `w.load()` gives.
    pub fn tables(&self) -> Result<Vec<NamedTable>> {
        self.load_all(&self.manifest()?, &unheard)
    }

    /// Copies the files in and reads them as one more table, named after the first. If they are refused, the analysis
    /// is as it was. `on_look` hears the exact figures, which are known well before the table is ready for a script.
    pub fn add_table(
        &self,
        files: &[PathBuf],
        reading: Reading,
        progress: Progress,
        on_look: impl FnOnce(&Look),
    ) -> Result<NamedTable> {
        self.amend(|manifest| {
            let files = self.take_files(files, manifest.files(), progress)?;
            let first = &files.first().ok_or(Refusal::NoData)?.name;
            let name = names::numbered(names::split(first).0).find(|name| manifest.position(name).is_err());
            let mut record = TableRecord { name: name.unwrap_or_default(), files, reading, ..TableRecord::default() };
            let table = self.read(&record, progress)?;
            on_look(table.look());
            self.cache(&record, table, progress)?;
            let table = self.read_anew(&mut record, progress)?;
            let progress = &within(CACHED..1.0, progress);
            record.files.iter().try_for_each(|file| self.publish_file(file, manifest, progress))?;
            manifest.tables.push(record);
            Ok(table)
        })
    }

    /// Reads another sheet of a table's files as one more table, named after the sheet.
    pub fn add_sheet(&self, table: &str, sheet: &str, progress: Progress) -> Result<NamedTable> {
        self.amend(|manifest| {
            let files = manifest.tables[manifest.position(table)?].files.clone();
            let name = names::numbered(sheet).find(|name| manifest.position(name).is_err()).unwrap_or_default();
            let reading = Reading { sheet: Some(sheet.into()), ..Reading::default() };
            let mut record = TableRecord { name, files, reading, ..TableRecord::default() };
            let table = self.read_anew(&mut record, progress)?;
            manifest.tables.push(record);
            Ok(table)
        })
    }

    /// Makes this the table that `w.load()` gives. It is for before there is a script.
    pub fn put_first(&self, table: &str) -> Result<()> {
        self.amend(|manifest| {
            let position = manifest.position(table)?;
            manifest.tables[..=position].rotate_right(1);
            Ok(())
        })
    }

    /// Reads a table again with other answers. If they are refused, the earlier ones stand.
    pub fn set_reading(&self, table: &str, reading: Reading, progress: Progress) -> Result<NamedTable> {
        self.amend(|manifest| {
            let position = manifest.position(table)?;
            manifest.tables[position].reading = reading;
            self.read_anew(&mut manifest.tables[position], progress)
        })
    }

    /// Stores the files under names that none of `others` has.
    pub(crate) fn take_files<'a>(
        &self,
        sources: &[PathBuf],
        others: impl Iterator<Item = &'a DataFile>,
        progress: Progress,
    ) -> Result<Vec<DataFile>> {
        // Most file systems ignore case.
        let mut taken: Vec<_> = others.map(|file| file.name.to_lowercase()).collect();
        let take = |source: &PathBuf| {
            refuse_early(source)?;
            let name = names::free(&names::of(source), |name| taken.contains(&name.to_lowercase()));
            taken.push(name.to_lowercase());
            self.store.take(source, name, &within(0.0..COPIED, progress))
        };
        sources.iter().map(take).collect()
    }

    /// Loads a table whose files or answers have changed, and records what was found.
    pub(crate) fn read_anew(&self, record: &mut TableRecord, progress: Progress) -> Result<NamedTable> {
        let table = self.load(record, progress)?;
        record.read = Shape::of(&table.table);
        Ok(table)
    }

    pub(crate) fn load_all(&self, manifest: &Manifest, progress: Progress) -> Result<Vec<NamedTable>> {
        manifest.tables.iter().map(|record| self.load(record, progress)).collect()
    }

    pub(crate) fn load(&self, record: &TableRecord, progress: Progress) -> Result<NamedTable> {
        let cached = self.cache_path(record);
        let remembered = locked(&self.loaded).get(&cached).filter(|_| cached.exists()).cloned();
        let table = match remembered.or_else(|| Table::open(&cached).ok().map(Arc::new)) {
            Some(table) => table,
            None => {
                self.cache(record, self.read(record, progress)?, progress)?;
                Arc::new(Table::open(&cached)?)
            }
        };
        locked(&self.loaded).insert(cached.clone(), table.clone());
        let files = record.files.iter().map(|file| file.name.clone()).collect();
        Ok(NamedTable { name: record.name.clone(), files, reading: record.reading.clone(), table, cached })
    }

    fn read(&self, record: &TableRecord, progress: Progress) -> Result<Table> {
        let paths = record.files.iter().map(|file| self.store.path(file)).collect::<Result<Vec<_>>>()?;
        Ok(workings_reader::read(&paths, &record.reading, &within(COPIED..READ, progress))?)
    }

    /// Gives up the table for its saved copy, which is mapped: it shares its pages with the script's, and can be paged out.
    fn cache(&self, record: &TableRecord, table: Table, progress: Progress) -> Result<()> {
        let path = self.cache_path(record);
        disk::replace(&path, |file| match table.save(file.path(), &within(READ..CACHED, progress)) {
            Err(ReadError::Store(ArrowError::IoError(_, cause))) => Err(cause).writing(&path),
            saved => Ok(saved?),
        })
    }

    pub(crate) fn cache_path(&self, record: &TableRecord) -> PathBuf {
        let key = blake3::hash(disk::json(&(READER_VERSION, &record.files, &record.reading)).as_bytes());
        self.dir.join(TABLE_CACHE).join(format!("{}.arrow", &key.to_hex()[..32]))
    }
}

/// Saves copying a big file that the reader refuses by its kind or size, which it does before it reports any progress.
fn refuse_early(source: &PathBuf) -> Result<()> {
    const QUICK_TO_COPY: u64 = 256 << 20;
    if source.metadata().is_ok_and(|metadata| metadata.len() > QUICK_TO_COPY) {
        let begun = workings_reader::read(slice::from_ref(source), &Reading::default(), &|_| ControlFlow::Break(()));
        if let Err(refused @ ReadError::Refused { cause: Cause::Memory { .. } | Cause::OtherKind { .. }, .. }) = begun {
            return Err(refused.into());
        }
    }
    Ok(())
}

/// Every table's columns as the first look found them, which says how to format those that keep their names.
pub fn columns(tables: &[NamedTable]) -> Vec<Column> {
    tables.iter().flat_map(|named| named.table.look().columns.clone()).collect()
}
