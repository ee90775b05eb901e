//! Getting the user's data into an analysis.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use workings_analysis::Message;
use workings_reader::Reading;

use crate::request::Request;
use crate::{Data, Event, Guide, Listener, Problem, Result};

const SAMPLE: &str = include_str!("../../../../resources/sample/cafe-sales.csv");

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
            let file = self.files[0].file_name().unwrap_or_default().to_string_lossy().into_owned();
            listener(Event::Glance { file, look: Box::new(look) });
        }
    }
}

impl Request<'_> {
    /// Files with the same columns become one table. `reading` is for the first.
    pub fn add_tables(&self, files: &[PathBuf], mut reading: Reading) -> Result<()> {
        for files in self.by_columns(files)? {
            self.analysis.add_table(&files, std::mem::take(&mut reading), &self.reading_progress())?;
        }
        self.forget_impression()
    }

    pub fn add_table(&self, data: Data) -> Result<()> {
        let data = data.on_disk()?;
        self.add_tables(&data.files, Reading::default())?;
        self.post(&Message {
            text: format!("Added “{}” beside the other data.", data.name()), ..Message::default()
        })
    }

    fn by_columns(&self, files: &[PathBuf]) -> Result<Vec<Vec<PathBuf>>> {
        if files.len() == 1 {
            return Ok(vec![files.to_vec()]);
        }
        let mut groups: Vec<(Vec<String>, Vec<PathBuf>)> = Vec::new();
        for file in files {
            let columns = self.column_names(file)?;
            match groups.iter_mut().find(|(names, _)| *names == columns) {
                Some((_, group)) => group.push(file.clone()),
                None => groups.push((columns, vec![file.clone()])),
            }
        }
        Ok(groups.into_iter().map(|(_, files)| files).collect())
    }

    fn column_names(&self, file: &Path) -> Result<Vec<String>> {
        let reading = Reading::default();
        let whole = || Guide::look(&[file.into()], &reading, self.listener);
        let look = workings_reader::glance(file, &reading)?.map_or_else(whole, Ok)?;
        let mut names: Vec<_> = look.columns.iter().map(|column| column.name.to_lowercase()).collect();
        names.sort_unstable();
        Ok(names)
    }
}
