//! The Python session between one request and the next. Left idle it is released, and built again when it is wanted.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use workings_analysis::{Cell, Error, Run, Session};

use crate::Desk;

/// All that a session's state follows from.
#[derive(PartialEq)]
pub struct Recipe {
    analysis: PathBuf,
    version: Option<usize>,
    tables: Vec<String>,
    pub cells: Vec<String>,
}

impl Recipe {
    /// The card's script comes first, so that an answer in the chat rests on the rows that the card does.
    pub fn new(desk: &Desk, script: Option<&str>, cells: &[Cell]) -> Result<Self, Error> {
        Ok(Self {
            analysis: desk.analysis.dir().into(),
            version: desk.analysis.version()?,
            tables: desk.analysis.tables()?.into_iter().map(|table| table.name).collect(),
            cells: script.into_iter().chain(cells.iter().map(|cell| cell.code.as_str())).map(Into::into).collect(),
        })
    }

    pub fn follow(&self, desk: &Desk, run: &Run) -> Result<Session, Error> {
        let mut session = desk.analysis.session(run)?;
        self.cells.iter().try_for_each(|code| session.cell(code, run).map(drop))?;
        Ok(session)
    }
}

/// A thread that holds a session until it is asked for, or its time is up.
pub struct Idle {
    recipe: Recipe,
    wanted: Sender<()>,
    holder: JoinHandle<Option<Session>>,
}

impl Idle {
    pub fn keep(recipe: Recipe, session: Session, time: Duration) -> Self {
        let (wanted, asked) = mpsc::channel();
        Self { recipe, wanted, holder: thread::spawn(move || asked.recv_timeout(time).ok().map(|()| session)) }
    }

    pub fn take(self, recipe: &Recipe) -> Option<Session> {
        self.wanted.send(()).ok()?;
        self.holder.join().ok()?.filter(|session| self.recipe == *recipe && !session.has_ended())
    }
}
