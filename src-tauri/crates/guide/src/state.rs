//! How far the guided steps have come, kept in the folder so that a restart goes on from there.

use serde::{Deserialize, Serialize};
use workings_analysis::FIRST_CHAT;
use workings_analyst::{Analyst, Builtin, Impression};

use crate::request::Request;
use crate::{Result, TableCheck, locked};

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub chat: String,
    /// The one check question has been asked, so any other doubt is shown as a guess.
    pub asked: bool,
    /// The checks about meaning that the user has answered, which an analyst need not raise again.
    pub answered: Vec<TableCheck>,
    /// None once the tables have changed.
    pub impression: Option<Impression>,
    /// A model has been asked for its impression.
    pub suggested: bool,
    /// The user has chosen the built-in analyst, though a model may be connected.
    pub builtin: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            chat: FIRST_CHAT.into(),
            asked: false,
            answered: Vec::new(),
            impression: None,
            suggested: false,
            builtin: false,
        }
    }
}

impl Request<'_> {
    pub fn state(&self) -> State {
        self.analysis.guide_state()
    }

    pub fn update(&self, change: impl FnOnce(&mut State)) -> Result<()> {
        let _updating = locked(&self.opened.updating);
        let mut state = self.state();
        change(&mut state);
        Ok(self.analysis.save_guide_state(&state)?)
    }

    pub fn forget_impression(&self) -> Result<()> {
        self.update(|state| (state.impression, state.suggested) = (None, false))
    }

    /// The built-in analyst's, unless one is stored: the first look never waits for a model.
    pub fn impression(&self) -> Result<Impression> {
        if let Some(impression) = self.state().impression {
            return Ok(impression);
        }
        let impression = self.at_desk(|desk| Builtin.impression(desk))?;
        // A folder that cannot be written still opens.
        self.update(|state| state.impression = Some(impression.clone())).ok();
        Ok(impression)
    }
}
