//! The guided steps, from the open questions to the card and what follows it.

use workings_analysis::{Message, NamedTable, Plan, Revision, Speaker};
use workings_analyst::Draft;
use workings_reader::Column;

use crate::request::Request;
use crate::{Action, Problem, Result, Wish, locked};

impl Request<'_> {
    pub fn take(&self, action: Action) -> Result<()> {
        // A revision waits for one step only: whatever else the user does, they have left it.
        let pending = locked(&self.opened.pending).take();
        match (action, pending) {
            (Action::Open | Action::Suggest | Action::Cancel, _) => Ok(()),
            (Action::UseBuiltin { on }, _) => self.update(|state| state.builtin = on),
            (Action::ChooseSheet { sheet, .. }, Some(pending)) => self.revise(pending.with_sheet(sheet)),
            (Action::ChooseSheet { table, sheet }, None) => self.choose_sheet(&table, sheet),
            (Action::Answer { id, option, .. }, Some(pending)) => self.revise(pending.with_answer(id, option)),
            (Action::Answer { table, id, option }, None) => self.answer(&table, id, option),
            (Action::Correct { table, answers }, _) => self.correct(&self.view()?, &table, answers),
            (Action::Say { text }, _) => self.say(text.trim()),
            (Action::Overview, _) => self.draft(None),
            (Action::Arrange { items }, _) => self.arrange(&items),
            (Action::Analyze, _) => self.analyze(),
            (Action::Rerun, None) if self.analysis.is_corrected()? => self.analyze(),
            (Action::Rerun, pending) => self.revise(pending.unwrap_or_default()),
            (Action::Revise { wish }, _) => self.grant(wish),
            (Action::Switch { change, on }, _) => {
                self.revise(Revision { switches: vec![(change, on)], ..Revision::default() }.into())
            }
            (Action::AddTable { data }, _) => self.add_table(data),
            (Action::Restore { version }, _) => self.restore(version),
            (Action::AllowScript, pending) => {
                *locked(&self.opened.pending) = pending;
                Ok(self.guide.sandbox.allow(&self.script()?)?)
            }
            (Action::NewChat, _) => self.new_chat(),
            (Action::OpenChat { chat }, _) => self.open_chat(chat),
            (Action::RenameChat { chat, title }, _) => Ok(self.analysis.rename_chat(&chat, &title)?),
            (Action::TrashChat { chat }, _) => self.trash_chat(&chat),
        }
    }

    fn say(&self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Err(Problem::refused("Say what you would like to find out."));
        }
        let said = Message { from: Speaker::User, text: text.into(), ..Message::default() };
        // Words that got no answer are tried again, not said twice.
        if self.analysis.messages(&self.state().chat)?.last() != Some(&said) {
            self.post(&said)?;
        }
        self.show();
        match (self.analysis.plan()?, self.analysis.version()?) {
            (_, Some(_)) => {
                self.prepare_python()?;
                self.post(&self.consult(|analyst, desk| analyst.follow_up(desk, text))?)
            }
            (Some(plan), None) => self.adopt(self.consult(|analyst, desk| analyst.edit_plan(desk, &plan, text))?),
            (None, None) => self.draft(Some(text)),
        }
    }

    fn draft(&self, question: Option<&str>) -> Result<()> {
        self.adopt(self.consult(|analyst, desk| analyst.plan(desk, question))?)
    }

    /// Fits the plan to tables that have been read anew, if it has lost a column or a column has another `meaning`.
    pub fn refit_plan(&self, earlier: &[NamedTable], meaning: bool) -> Result<()> {
        let now = self.analysis.tables()?;
        let fits = !meaning && earlier.iter().zip(&now).all(|(old, new)| keeps_columns(old, new));
        let Some(plan) = self.analysis.plan()?.filter(|_| !fits) else { return Ok(()) };
        self.adopt(self.consult(|analyst, desk| analyst.refit_plan(desk, &plan, earlier))?)
    }

    /// Before the first run there is no script that new data must fit, so the plan follows the data.
    fn grant(&self, wish: Wish) -> Result<()> {
        if self.analysis.script()?.is_some() {
            return self.revise(wish.try_into()?);
        }
        let before = self.analysis.tables()?;
        self.revise(wish.try_into()?)?;
        self.update(|state| state.asked = false)?;
        self.refit_plan(&before, false)
    }

    fn adopt(&self, draft: Draft) -> Result<()> {
        draft.plan.iter().try_for_each(|plan| self.analysis.save_plan(plan))?;
        self.post(&draft.message)
    }

    fn arrange(&self, order: &[usize]) -> Result<()> {
        let plan = self.plan()?;
        let items = order.iter().filter_map(|&item| plan.items.get(item).cloned()).collect();
        Ok(self.analysis.save_plan(&Plan { items, ..plan })?)
    }

    pub fn analyze(&self) -> Result<()> {
        let plan = self.plan()?;
        if plan.items.is_empty() {
            return Err(Problem::refused("The plan is empty. Say what you would like to find out."));
        }
        self.prepare_python()?;
        self.post(&self.consult(|analyst, desk| analyst.analyze(desk, &plan))?)
    }

    fn restore(&self, version: usize) -> Result<()> {
        let restored = self.analysis.restore(version)?;
        self.forget_impression()?;
        self.post(&Message {
            text: format!("Restored version {version}."),
            version: Some(restored),
            ..Message::default()
        })
    }

    fn plan(&self) -> Result<Plan> {
        self.analysis
            .plan()?
            .ok_or_else(|| Problem::refused("There is no plan yet. Say what you would like to find out."))
    }

    pub fn script(&self) -> Result<String> {
        self.analysis.script()?.ok_or_else(|| Problem::refused("This analysis has no analysis/analysis.py yet."))
    }
}

/// Whether a plan made for the earlier columns still finds them all, each under its name.
fn keeps_columns(earlier: &NamedTable, now: &NamedTable) -> bool {
    let is_kept = |was: &Column| now.table.look().columns.iter().any(|is| is.name == was.name && is.kind == was.kind);
    earlier.table.look().columns.iter().all(is_kept) && now.renamed_since(earlier).is_empty()
}
