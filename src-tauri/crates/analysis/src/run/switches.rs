//! Changes that the user has switched off.

use std::collections::BTreeSet;

use super::revision::Inputs;
use crate::disk::layout::SCRIPT;
use crate::error::{Refusal, Result};
use crate::next_file::overlap;
use crate::text::format;
use crate::{Analysis, Change, ChangeKind, Dashboard, ListedBy};

impl Change {
    /// Only `w.change` can hand back the table as it was.
    pub(crate) fn require_switchable(&self) -> Result<()> {
        let why = match (self.listed_by, self.kind) {
            (ListedBy::Reader, _) => "it is part of how the file is read. Correct the first look instead",
            (ListedBy::Audit, _) => "the script makes it outside w.change. Edit the script instead",
            (ListedBy::Script, ChangeKind::Kept) => "it only lists rows, and changes nothing",
            (ListedBy::Script, _) => return Ok(()),
        };
        Err(Refusal::NoSwitch { step: self.step.clone(), why }.into())
    }
}

impl Dashboard {
    /// The id of the step that made a change. A step that removes rows and also edits some lists `id` and `id (edited)`.
    pub(crate) fn step_id<'a>(&self, id: &'a str) -> &'a str {
        let step = id.strip_suffix(" (edited)").or_else(|| id.strip_suffix(" (added)"));
        step.filter(|step| self.change(step).is_ok()).unwrap_or(id)
    }

    pub(crate) fn change(&self, id: &str) -> Result<&Change> {
        let switchable = self.changes.iter().filter(|change| change.require_switchable().is_ok());
        let unknown = || Refusal::NoChange { id: id.into(), known: format::list(switchable.map(|change| &change.id)) };
        Ok(self.changes.iter().find(|change| change.id == id).ok_or_else(unknown)?)
    }
}

impl Analysis {
    /// An id to switch off may be one that an edit to the script has brought, so it is checked after the run.
    pub(crate) fn switch(&self, off: &mut BTreeSet<String>, id: &str, on: bool) -> Result<()> {
        let dashboard = self.dashboard()?.unwrap_or_default();
        let id = dashboard.step_id(id);
        match dashboard.change(id) {
            Ok(change) => change.require_switchable()?,
            Err(unknown) if on && !off.contains(id) => return Err(unknown),
            Err(_) => {}
        }
        if on {
            off.remove(id);
        } else {
            off.insert(id.into());
        }
        Ok(())
    }
}

impl Inputs<'_> {
    /// Reports, and then forgets, each switch whose change is not among those that the script `made`. A script that is
    /// as it was has lost none: on this data it only had no cause to make the change, and on the next it may.
    pub(crate) fn drop_lost_switches(
        &mut self,
        script: &str,
        made: &[String],
        dashboard: &mut Dashboard,
    ) -> Result<()> {
        let earlier = self.analysis.dashboard()?.unwrap_or_default();
        let is_same = self.analysis.as_published(SCRIPT, &self.current)?.is_some_and(|last| last == script);
        let is_idle = |id: &String| is_same && self.current.off.contains(id) && !id.starts_with(overlap::ID);
        let lost: Vec<_> = self.proposed.off.extract_if(.., |id| !made.contains(id) && !is_idle(id)).collect();
        // An overlap goes with the files that overlapped.
        for id in lost.into_iter().filter(|id| !id.starts_with(overlap::ID) || !self.current.off.contains(id)) {
            if !self.current.off.contains(&id) {
                dashboard.change(&id)?;
            }
            let step = earlier.change(&id).map_or(&id, |change| &change.step);
            dashboard.caveats.push(format!(
                "“{step}” was switched off, but the script no longer has that change. If it has been reworded, it is on again."
            ));
        }
        Ok(())
    }
}
