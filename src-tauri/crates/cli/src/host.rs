//! The engine, with its progress shown on stderr.

use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use workings_guide::{Action, Event, Guide, Listener, Problem, ProblemCode, Query, Reply, View};

use crate::failure::Result;
use crate::{print, questions};

/// Work that takes less than this shows no progress in a log.
const LONG: Duration = Duration::from_secs(2);

/// An engine whose interpreter starts while the data is read.
pub fn warmed() -> Guide {
    let guide = Guide::new();
    guide.warm();
    guide
}

/// Takes one step. Where nothing can confine the script, asks whether it may run.
pub fn act(guide: &Guide, dir: &Path, action: Action) -> Result<View> {
    let take = |action| with_progress(|listener| guide.act(dir, action, listener));
    let view = match take(action) {
        Err(problem) if problem.code == ProblemCode::Unconfined && questions::agrees(&problem.message) => {
            take(Action::AllowScript)?;
            take(Action::Rerun)?
        }
        result => result?,
    };
    view.notices.iter().for_each(|notice| print::aside(notice));
    Ok(view)
}

pub fn query(guide: &Guide, dir: &Path, query: Query) -> Result<Reply> {
    Ok(with_progress(|listener| guide.query(dir, query, listener))?)
}

/// Prints the card, and then waits for the workbook.
pub fn conclude(guide: &Guide, view: &View, as_json: bool) -> Result {
    print::outcome(view, as_json)?;
    finish(guide, &view.analysis)?;
    print::aside(&format!("\nSaved in {}", view.analysis.display()));
    Ok(())
}

pub fn finish(guide: &Guide, dir: &Path) -> Result {
    let notices = with_progress(|listener| {
        listener(Event::Progress { text: "Writing results.xlsx".into(), fraction: None });
        guide.finish(dir)
    })?;
    notices.iter().for_each(|notice| print::aside(notice));
    Ok(())
}

/// A spinner in a terminal; elsewhere a line for each stage of long work.
pub fn with_progress<T>(
    work: impl FnOnce(Listener) -> std::result::Result<T, Problem>,
) -> std::result::Result<T, Problem> {
    let (spinner, began, last) = (ProgressBar::new_spinner(), Instant::now(), Mutex::new(String::new()));
    if stderr().is_terminal() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    let result = work(&|event| {
        let (stage, fraction, is_long) = match event {
            Event::Setup { text, fraction } => (text, fraction, true),
            Event::Progress { text, fraction } => (text, fraction, began.elapsed() > LONG),
            Event::Chart { chart } => (format!("Drew: {}", chart.title), None, began.elapsed() > LONG),
            Event::View { view } => return view.notices.iter().for_each(|text| spinner.suspend(|| print::aside(text))),
            Event::Glance { .. } => return,
        };
        let done = fraction.map(|fraction| format!(" {:.0}%", fraction * 100.0)).unwrap_or_default();
        spinner.set_message(print::plain(&format!("{stage}{done}")));
        if let Ok(mut last) = last.lock()
            && spinner.is_hidden()
            && is_long
            && *last != stage
        {
            print::aside(&stage);
            *last = stage;
        }
    });
    spinner.finish_and_clear();
    result
}
