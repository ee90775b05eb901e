//! Which analyst does the work: a connected model, unless the user has chosen the built-in one. Nothing else switches.

use std::sync::Arc;

use workings_analyst::{Analyst, Builtin, Desk, Error, Impression};

use crate::request::Request;
use crate::{Event, Result, Step};

impl Request<'_> {
    pub fn consult<T>(&self, work: impl FnOnce(&dyn Analyst, &Desk) -> std::result::Result<T, Error>) -> Result<T> {
        let analyst = self.analyst()?;
        self.at_desk(|desk| work(&*analyst, desk))
    }

    fn analyst(&self) -> Result<Arc<dyn Analyst>> {
        if self.state().builtin {
            return Ok(Arc::new(Builtin));
        }
        let settings = &self.guide.settings;
        let Some(model) = settings.model()? else { return Ok(Arc::new(Builtin)) };
        let address = &model.connection().address;
        if let Some(notice) = settings.untold(address) {
            let mut view = self.view()?;
            view.notices.push(notice);
            (self.listener)(Event::View { view: Box::new(view) });
            settings.mark_told(address)?;
        }
        Ok(model)
    }

    /// Whether a model could still improve on the built-in suggestions. Nobody has asked for that, so it never goes to
    /// an address of which the user has not been told.
    pub fn may_suggest(&self, step: &Step) -> bool {
        let (state, settings) = (self.state(), &self.guide.settings);
        let address = settings.connected().and_then(|connected| connected.url.parse().ok());
        matches!(step, Step::Question)
            && !(state.builtin || state.suggested)
            && address.is_some_and(|address| settings.untold(&address).is_none())
    }

    /// Goes on beside whatever the user does, and is dropped if they have moved on.
    pub fn suggest(&self) -> Result<()> {
        let before = self.view()?;
        if !before.may_suggest {
            return Ok(());
        }
        self.update(|state| state.suggested = true)?;
        let builtin = self.impression()?;
        let said = self.consult(|analyst, desk| analyst.impression(desk))?;
        let now = self.view()?;
        let is_wanted =
            matches!(now.step, Step::Question) && now.messages == before.messages && self.impression()? == builtin;
        let impression = Impression { check: builtin.check.or(said.check.clone()), ..said };
        if is_wanted { self.update(|state| state.impression = Some(impression)) } else { Ok(()) }
    }
}
