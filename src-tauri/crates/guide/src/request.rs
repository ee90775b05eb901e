//! One command at work on one analysis.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};

use workings_analysis::{Analysis, Run};
use workings_analyst::{Desk, Progress};
use workings_sandbox::Stop;

use crate::revising::Pending;
use crate::{Event, Guide, Listener, Problem, Result, View, locked};

pub(crate) struct Opened {
    pub analysis: Analysis,
    /// A revision that waits for the user.
    pub pending: Mutex<Option<Pending>>,
    /// Held while the guide's state is read, changed and written.
    pub updating: Mutex<()>,
    /// Held while the workbook is written beside other work, so that the folder is not moved from under it.
    pub staying: Mutex<()>,
    work: Mutex<Option<Work>>,
    /// Stops what goes on beside that work, such as writing the workbook or an export.
    beside: Mutex<Stop>,
}

struct Work {
    stop: Stop,
    /// A run for the card has begun, so the dashboard on disk is not to be shown.
    running: bool,
}

impl Opened {
    pub fn new(analysis: Analysis) -> Self {
        let (pending, updating, staying, work, beside) = Default::default();
        Self { analysis, pending, updating, staying, work, beside }
    }

    pub fn stop(&self) {
        locked(&self.work).iter().for_each(|work| work.stop.stop());
        self.stop_beside();
    }

    /// Ends what would write to the folder while it is moved, and keeps more from beginning.
    pub fn clear_for_moving(&self) -> MutexGuard<'_, ()> {
        self.stop_beside();
        locked(&self.staying)
    }

    fn stop_beside(&self) {
        std::mem::take(&mut *locked(&self.beside)).stop();
    }
}

pub(crate) struct Request<'a> {
    pub guide: &'a Guide,
    pub analysis: &'a Analysis,
    pub stop: Stop,
    pub listener: Listener<'a>,
    pub opened: &'a Opened,
    /// Whether this request is the one that keeps the analysis busy.
    working: bool,
}

impl<'a> Request<'a> {
    /// A request that changes the analysis. There is one at a time.
    pub fn begin(guide: &'a Guide, opened: &'a Opened, stop: Stop, listener: Listener<'a>) -> Result<Self> {
        let mut work = locked(&opened.work);
        if work.is_some() {
            return Err(Problem::failed("This analysis is still working. Wait for it, or press Stop."));
        }
        *work = Some(Work { stop: stop.clone(), running: false });
        Ok(Self { guide, analysis: &opened.analysis, stop, listener, opened, working: true })
    }

    /// A request that leaves the card as it is, and so may go on beside another.
    pub fn watching(guide: &'a Guide, opened: &'a Opened, listener: Listener<'a>) -> Self {
        let stop = locked(&opened.beside).clone();
        Self { guide, analysis: &opened.analysis, stop, listener, opened, working: false }
    }

    pub fn end(self) -> Result<View> {
        self.set_running(false);
        self.view()
    }

    pub fn is_running(&self) -> bool {
        locked(&self.opened.work).as_ref().is_some_and(|work| work.running)
    }

    /// Tells the host how things stand, in the middle of the work.
    pub fn show(&self) {
        // If there is no view to be had, `end` says why.
        if let Ok(view) = self.view() {
            (self.listener)(Event::View { view: Box::new(view) });
        }
    }

    /// Lays out what an analyst works with, and passes its progress on to the host.
    pub fn at_desk<T, E: Into<Problem>>(&self, work: impl FnOnce(&Desk) -> std::result::Result<T, E>) -> Result<T> {
        let progress = |progress| match progress {
            Progress::Text(text) => (self.listener)(Event::Progress { text, fraction: None }),
            Progress::Chart(chart) => (self.listener)(Event::Chart { chart }),
            Progress::RunStarted => {
                self.set_running(true);
                self.show();
            }
        };
        let (analysis, sandbox, state) = (self.analysis, &self.guide.sandbox, self.state());
        let guess = state.impression.as_ref().and_then(|impression| impression.check.as_ref());
        work(&Desk { analysis, sandbox, stop: &self.stop, chat: &state.chat, guess, progress: &progress })
            .map_err(Into::into)
    }

    /// For running a script whose charts nobody is waiting for.
    pub fn quietly(&self) -> Run<'_> {
        Run::new(&self.guide.sandbox, &self.stop)
    }

    pub fn prepare_python(&self) -> Result<()> {
        self.guide.prepare(&self.stop, self.listener)
    }

    pub fn reading_progress(&self) -> impl Fn(f32) -> ControlFlow<()> + Sync {
        reading_progress(&self.stop, self.listener)
    }

    fn set_running(&self, running: bool) {
        locked(&self.opened.work).iter_mut().for_each(|work| work.running = running);
    }
}

impl Drop for Request<'_> {
    fn drop(&mut self) {
        if self.working {
            *locked(&self.opened.work) = None;
        }
    }
}

pub(crate) fn reading_progress(stop: &Stop, listener: Listener) -> impl Fn(f32) -> ControlFlow<()> + Sync {
    move |fraction| {
        listener(Event::Progress { text: "Reading your data".into(), fraction: Some(fraction) });
        if stop.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
