//! Why a command did not finish, and the exit code that says so.

use std::process::ExitCode;

use workings_guide::{Problem, ProblemCode};

use crate::print;

pub const EXIT_CODES: &str = "Exit codes: 0 done; 1 the run failed, and earlier results are safe; \
                              2 the input was refused; 3 a question is open.";

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub enum Failure {
    Problem(Problem),
    /// A question with no terminal to ask it in, and the flags that answer it.
    Open(String),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Self::Problem(Problem { message, renamed, .. }) if !renamed.is_empty() => {
                let flags: Vec<_> = renamed.iter().map(|(now, was)| format!("--answer \"name:{now}={was}\"")).collect();
                (2, format!("{message} If only a name has changed, add {}", flags.join(" ")))
            }
            Self::Problem(Problem { code: ProblemCode::Refused, message, .. }) => (2, message),
            Self::Problem(Problem { code: ProblemCode::Model, message, .. }) => (
                1,
                format!("{message}\nAny earlier results are safe. Add --builtin to use the built-in analyst instead."),
            ),
            Self::Problem(problem) => (1, problem.message),
            Self::Open(question) => (3, question),
        };
        print::aside(&message);
        ExitCode::from(code)
    }
}
