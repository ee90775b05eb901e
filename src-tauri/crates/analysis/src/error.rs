//! What can go wrong, in the user's words.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use workings_reader::ReadError;
use workings_sandbox::SandboxError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("Stopped. The earlier results are as they were.")]
    Stopped,
    #[error("This computer cannot confine a script, so this one runs only if you allow it.")]
    Unconfined,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Read(ReadError),
    #[error(transparent)]
    Sandbox(SandboxError),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error("The script's results were not accepted: {0}.")]
    Rejected(#[from] crate::Flaw),
    #[error("This analysis is being worked on in another window or terminal. Try again when that has finished.")]
    Busy,
    #[error("Could not {action} {}: {}.", path.display(), cause(source))]
    Disk { action: &'static str, path: PathBuf, source: io::Error },
    #[error(transparent)]
    Workbook(#[from] crate::workbook::WorkbookError),
    #[error("The script's results could not be understood: {0}.")]
    Protocol(#[from] serde_json::Error),
    #[error("The script gives other results each time it runs, so the rows behind these are lost. Run it again.")]
    NotRepeatable,
    #[error(
        "Version {number} is saved, but not all of its files are in place. {cause} Opening the analysis again will finish that."
    )]
    Unpublished { number: usize, cause: Box<Error> },
    #[error("The report could not be laid out: {0}.")]
    Report(#[from] minijinja::Error),
}

/// The request cannot be met as it was made. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("{} is not an analysis: it has no analysis.json.", .0.display())]
    NotAnAnalysis(PathBuf),
    #[error("{} already holds files. Choose a new or an empty folder.", .0.display())]
    NotEmpty(PathBuf),
    #[error("This analysis was saved by a newer Workings (format {0}). Update Workings to open it.")]
    NewerFormat(u64),
    #[error("{} is damaged ({source}), and no earlier run can take its place. The data is safe in data/.", path.display())]
    Damaged { path: PathBuf, source: serde_json::Error },
    #[error("Could not open {}: {}.", path.display(), cause(source))]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("data/{0} is missing. Put it back, or give the analysis new data.")]
    DataMissing(String),
    #[error(
        "data/{gone} has gone, and it is not clear what takes its place: data/ has {found}. Give the analysis the new file."
    )]
    WhichFile { gone: String, found: String },
    #[error("{file} does not have the columns of the earlier data, so nothing was changed. {misfits}")]
    DoesNotFit { file: String, misfits: String, renamed: Vec<(String, String)> },
    #[error(
        "{file} writes “{column}” in another way than the earlier data, so the two cannot be read as one table. Save them alike, or replace the data."
    )]
    UnsettlesEarlier { file: String, column: String },
    #[error(
        "This release of Workings reads {file} differently from the last run: {difference}. To accept that, give the analysis the same file again as new data."
    )]
    ReadDifferently { file: String, difference: String },
    #[error("There is no change with the id “{id}”. The ids that can be switched are: {known}.")]
    NoChange { id: String, known: String },
    #[error("“{step}” cannot be switched: {why}.")]
    NoSwitch { step: String, why: &'static str },
    #[error("{} cannot be written: an export ends in .html, .md, .xlsx or .csv.", .0.display())]
    Extension(PathBuf),
    #[error(
        "This analysis holds no data: it was cut off before its file had been read. Start a new one with that file."
    )]
    NoData,
    #[error("This analysis has not been run yet.")]
    NotRun,
    #[error("This analysis has no table called “{0}”.")]
    NoTable(String),
    #[error("This analysis has no version {0}, or its files are damaged.")]
    NoVersion(usize),
    #[error("This analysis has no chat called “{0}”.")]
    NoChat(String),
}

/// The script raised an exception.
#[derive(Clone, Debug, Default, serde::Deserialize, thiserror::Error)]
#[serde(default)]
#[error("The script failed{}: {message}", line.map(|line| format!(" at line {line}")).unwrap_or_default())]
pub struct ScriptError {
    pub message: String,
    pub line: Option<usize>,
    pub traceback: String,
    /// What it had printed.
    pub output: String,
}

impl Error {
    /// Whether the fault lies in what was asked or given, rather than in the work.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Read(ReadError::Refused { .. }))
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        if matches!(error, ReadError::Stopped) { Self::Stopped } else { Self::Read(error) }
    }
}

impl From<SandboxError> for Error {
    fn from(error: SandboxError) -> Self {
        if matches!(error, SandboxError::Stopped) { Self::Stopped } else { Self::Sandbox(error) }
    }
}

pub(crate) fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full. Free some space and try again".into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "permission was denied. It may be read-only, or open in another program".into()
        }
        ErrorKind::NotFound => "there is no such file or folder".into(),
        _ => error.to_string(),
    }
}

/// Names the file in an error from the system.
pub(crate) trait OnFile<T> {
    fn reading(self, path: &Path) -> Result<T>;
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> OnFile<T> for Result<T, E> {
    fn reading(self, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Disk { action: "read", path: path.into(), source: source.into() })
    }

    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Disk { action: "write", path: path.into(), source: source.into() })
    }
}
