//! The analyses in the user's home: opening, listing, renaming and removing them.

use std::path::Path;
use std::sync::Arc;

use workings_analysis::Analysis;
use workings_sandbox::Stop;

use crate::request::{Opened, Request};
use crate::{Guide, Listener, Result, Summary, View, locked};

impl Guide {
    pub(crate) fn open(&self, dir: &Path) -> Result<Arc<Opened>> {
        let known = locked(&self.opened).get(dir).cloned();
        known.map_or_else(|| Ok(self.keep(Analysis::open(dir)?)), Ok)
    }

    /// Remembers this analysis, and lets go of the tables of those that nothing is working on.
    pub(crate) fn keep(&self, analysis: Analysis) -> Arc<Opened> {
        let mut opened = locked(&self.opened);
        opened.retain(|_, other| Arc::strong_count(other) > 1);
        opened.entry(analysis.dir().into()).or_insert_with(|| Arc::new(Opened::new(analysis))).clone()
    }

    pub(crate) fn rename(&self, dir: &Path, name: &str, listener: Listener) -> Result<View> {
        let opened = self.open(dir)?;
        let busy = Request::begin(self, &opened, Stop::default(), listener)?;
        let _moving = opened.clear_for_moving();
        let renamed = busy.analysis.rename(name)?;
        locked(&self.opened).remove(dir);
        Request::watching(self, &self.keep(renamed), listener).view()
    }

    /// An analysis that is too damaged to open can go too, but no other folder.
    pub(crate) fn trash(&self, dir: &Path, listener: Listener) -> Result<()> {
        let opened = match self.open(dir) {
            Err(_) if self.list().iter().any(|listed| listed.analysis == dir) => None,
            opened => Some(opened?),
        };
        let _busy =
            opened.as_ref().map(|opened| Request::begin(self, opened, Stop::default(), listener)).transpose()?;
        let _moving = opened.as_ref().map(|opened| opened.clear_for_moving());
        trash::delete(dir)?;
        locked(&self.opened).remove(dir);
        Ok(())
    }

    pub(crate) fn list(&self) -> Vec<Summary> {
        workings_analysis::list(&self.home).into_iter().map(Summary::from).collect()
    }

    /// Removes an analysis that `start` has just made, and that holds nothing but copies.
    pub fn discard(&self, dir: &Path) {
        let unused = |opened: &Arc<Opened>| opened.analysis.version().is_ok_and(|version| version.is_none());
        if locked(&self.opened).remove(dir).is_some_and(|opened| unused(&opened)) {
            // What is left behind is an empty analysis, which does no harm.
            std::fs::remove_dir_all(dir).ok();
        }
    }
}
