//! Every failure, as a host sees it.

use serde::Serialize;
use ts_rs::TS;
use workings_analysis::Refusal;
use workings_reader::ReadError;
use workings_sandbox::SandboxError;

/// A failure in the user's words, with a code where a host acts on it.
#[derive(Clone, Debug, Serialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub code: ProblemCode,
    pub message: String,
    /// Columns of new data that may only have changed their names: each name now, with the name before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<(String, String)>>")]
    pub renamed: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ProblemCode {
    /// The input cannot be used.
    Refused,
    /// The work failed; earlier results are safe.
    Failed,
    Stopped,
    /// The model failed; the built-in analyst could take over.
    Model,
    /// Nothing can confine the script, and the user has not allowed it.
    Unconfined,
}

impl Problem {
    fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), renamed: Vec::new() }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(ProblemCode::Refused, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ProblemCode::Failed, message)
    }
}

impl From<workings_analysis::Error> for Problem {
    fn from(error: workings_analysis::Error) -> Self {
        let code = match &error {
            workings_analysis::Error::Stopped => ProblemCode::Stopped,
            workings_analysis::Error::Unconfined => ProblemCode::Unconfined,
            error if error.is_refusal() => ProblemCode::Refused,
            _ => ProblemCode::Failed,
        };
        let problem = Self::new(code, error.to_string());
        match error {
            workings_analysis::Error::Refused(Refusal::DoesNotFit { renamed, .. }) => Self { renamed, ..problem },
            _ => problem,
        }
    }
}

impl From<workings_analyst::Error> for Problem {
    fn from(error: workings_analyst::Error) -> Self {
        match error {
            workings_analyst::Error::Analysis(error) => error.into(),
            error => Self::new(ProblemCode::Model, error.to_string()),
        }
    }
}

impl From<workings_analyst::ModelError> for Problem {
    fn from(error: workings_analyst::ModelError) -> Self {
        workings_analyst::Error::from(error).into()
    }
}

impl From<trash::Error> for Problem {
    fn from(error: trash::Error) -> Self {
        Self::failed(format!("It could not be moved to the trash, so it is still there. {error}"))
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        workings_analysis::Error::from(error).into()
    }
}

impl From<SandboxError> for Problem {
    fn from(error: SandboxError) -> Self {
        workings_analysis::Error::from(error).into()
    }
}
