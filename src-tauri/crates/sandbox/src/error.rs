use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) type Result<T> = std::result::Result<T, SandboxError>;

/// Each message is written for the user. After an error from `recv`, that worker has ended.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("Stopped.")]
    Stopped,

    #[error("Workings needs Python {wanted}, but {found}. Install Python, or uv, and try again.")]
    NoPython { wanted: String, found: String },
    #[error("Python could not be set up: {step} failed. It is safe to try again.\n{output}")]
    Setup { step: &'static str, output: String },
    #[error("The Python that Workings uses is damaged. Try again, and it will be set up afresh.\n{0}")]
    BrokenPython(Box<SandboxError>),

    #[error("The script was ended after {} seconds, which is its time limit. It may be stuck in a loop.", .0.as_secs_f32())]
    TimeLimit(Duration),
    #[error("The script was ended because it used more than {} of memory, its limit on this computer.", size(*.0))]
    MemoryLimit(u64),
    #[error("The script was ended because it wrote more than {} of files.", size(*.0))]
    ScratchLimit(u64),
    #[error("The script was ended because it printed more than {}. It may be printing in a loop.", size(*.0))]
    OutputLimit(u64),

    #[error("Python ended before the script had finished ({status}).{}", on_a_new_line(output))]
    Crashed { status: String, output: String },
    #[error("The script was ended because it wrote over the channel that carries its results: {0}")]
    Garbled(#[source] serde_json::Error),
    #[error("The script left a link or a folder where the file “{0}” should be, so it was not read.")]
    NotAPlainFile(String),

    #[error("Could not {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
}

/// For `map_err`: names what was being done, and to which file.
pub(crate) fn failed_to(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> SandboxError {
    move |source| SandboxError::Io { action, path: path.to_owned(), source }
}

fn size(bytes: u64) -> String {
    let megabytes = bytes / 1_000_000;
    if megabytes < 1000 { format!("{megabytes} MB") } else { format!("{:.1} GB", megabytes as f64 / 1000.0) }
}

fn on_a_new_line(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\n{text}") }
}
