//! Getting the user's data into an analysis.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use workings_analysis::Message;
use workings_analyst::Builtin;
use workings_reader::{ALL_SHEETS, Reading};

use crate::request::Request;
use crate::{Data, Event, Guide, Listener, Problem, Result};

const SAMPLE: &str = include_str!("../../../../resources/sample/cafe-sales.csv");

/// In a workbook with more, finding the sheets that match would take longer than it is worth.
const MOST_SHEETS: usize = 8;

/// Data as files, which last as long as this does.
pub(crate) struct OnDisk {
    pub files: Vec<PathBuf>,
    _folder: Option<TempDir>,
}

impl Data {
    pub(crate) fn on_disk(self) -> Result<OnDisk> {
        match self {
            Self::Files { paths } if paths.is_empty() => Err(Problem::refused("Choose a file that holds a table.")),
            Self::Files { paths } => Ok(OnDisk { files: paths, _folder: None }),
            Self::Pasted { text } => OnDisk::holding("Pasted table.txt", &text),
            Self::Sample => OnDisk::holding("Café sales.csv", SAMPLE),
        }
    }
}

impl OnDisk {
    fn holding(name: &str, text: &str) -> Result<Self> {
        let write = || {
            let folder = tempfile::tempdir()?;
            let file = folder.path().join(name);
            fs::write(&file, text)?;
            std::io::Result::Ok(Self { files: vec![file], _folder: Some(folder) })
        };
        write().map_err(|error| Problem::failed(format!("Could not keep the table in a temporary file: {error}.")))
    }

    /// What to call an analysis of it.
    pub fn name(&self) -> String {
        self.files[0].file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Shows the start of a big file at once. Whatever is wrong with it, the whole read will say.
    pub fn glance(&self, reading: &Reading, listener: Listener) {
        if let Ok(Some(look)) = workings_reader::glance(&self.files[0], reading) {
            listener(Event::glance(&self.files[0], &look));
        }
    }
}

impl Request<'_> {
    /// Files with the same columns, or nearly, become one table. `reading` is for the first.
    pub fn add_tables(&self, files: &[PathBuf], mut reading: Reading) -> Result<()> {
        for files in self.by_columns(files)? {
            let on_look = |look: &_| (self.listener)(Event::glance(&files[0], look));
            self.analysis.add_table(&files, std::mem::take(&mut reading), &self.reading_progress(), on_look)?;
        }
        self.arrange_tables()
    }

    pub fn add_table(&self, data: Data) -> Result<()> {
        let data = data.on_disk()?;
        self.add_tables(&data.files, Reading::default())?;
        let joins = Builtin::joins(self.analysis)?;
        self.post(&Message { text: format!("Added “{}”. {}", data.name(), joins.text).trim_end().into(), ..joins })
    }

    /// Brings in the sheets that describe the first table's keys. Until there is a plan, the table that looks the others
    /// up comes first, so that joining them repeats no row.
    pub fn arrange_tables(&self) -> Result<()> {
        self.add_matching_sheets()?;
        if self.analysis.plan()?.is_none()
            && let Some(main) = Builtin::main_table(self.analysis)?
        {
            self.analysis.put_first(&main)?;
        }
        self.forget_impression()
    }

    fn add_matching_sheets(&self) -> Result<()> {
        let tables = self.analysis.tables()?;
        let [first] = tables.as_slice() else { return Ok(()) };
        let ([file], look) = (first.files.as_slice(), first.table.look()) else { return Ok(()) };
        // Beside one of several sheets with the same columns, the others are more rows, and no details of it.
        let is_one_of_several = look.stacked.is_empty() && look.sheets.iter().any(|sheet| sheet == ALL_SHEETS);
        let is_read = |sheet: &String| look.sheet.as_ref() == Some(sheet) || look.stacked.contains(sheet);
        let others: Vec<_> = look.sheets.iter().filter(|sheet| !is_read(sheet)).collect();
        if first.reading.sheet.is_none() || is_one_of_several || others.len() >= MOST_SHEETS {
            return Ok(());
        }
        let path = [self.analysis.dir().join("data").join(file)];
        for sheet in others {
            let reading = Reading { sheet: Some(sheet.clone()), ..Reading::default() };
            // A sheet that cannot be read was not asked for, so it refuses nothing.
            let other = workings_reader::read(&path, &reading, &self.reading_progress());
            if other.is_ok_and(|other| Builtin::describes(first, sheet, &other)) {
                self.analysis.add_sheet(&first.name, sheet, &self.reading_progress())?;
            }
        }
        Ok(())
    }

    fn by_columns(&self, files: &[PathBuf]) -> Result<Vec<Vec<PathBuf>>> {
        if files.len() == 1 {
            return Ok(vec![files.to_vec()]);
        }
        let mut groups: Vec<(BTreeSet<String>, Vec<PathBuf>)> = Vec::new();
        for file in files {
            let columns = self.column_names(file)?;
            match groups.iter_mut().find(|(names, _)| are_alike(names, &columns)) {
                Some((_, group)) => group.push(file.clone()),
                None => groups.push((columns, vec![file.clone()])),
            }
        }
        Ok(groups.into_iter().map(|(_, files)| files).collect())
    }

    fn column_names(&self, file: &Path) -> Result<BTreeSet<String>> {
        let reading = Reading::default();
        let whole = || Guide::look(&[file.into()], &reading, self.listener);
        let look = workings_reader::glance(file, &reading)?.map_or_else(whole, Ok)?;
        Ok(look.columns.iter().map(|column| column.name.to_lowercase()).collect())
    }
}

/// Exports gain a column now and then. A table of details has far fewer than the table that it describes.
fn are_alike(one: &BTreeSet<String>, other: &BTreeSet<String>) -> bool {
    let (fewer, more) = if one.len() < other.len() { (one, other) } else { (other, one) };
    fewer.is_subset(more) && fewer.len() * 5 >= more.len() * 4
}
