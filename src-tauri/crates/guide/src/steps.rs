//! The guided steps, from the open questions to the card and what follows it.

use workings_analysis::{Message, Plan, Speaker};
use workings_analyst::{Draft, MEANING};
use workings_reader::Reading;

use crate::request::Request;
use crate::{Action, Problem, Result};

impl Request<'_> {
    pub fn take(&self, action: Action) -> Result<()> {
        match action {
            Action::Open => Ok(()),
            Action::ChooseSheet { table, sheet } => self.choose_sheet(&table, sheet),
            Action::Answer { table, id, option } => self.answer(&table, id, option),
            Action::Say { text } => self.say(text.trim()),
            Action::Overview => self.draft(None),
            Action::Arrange { items } => self.arrange(&items),
            Action::Analyze => self.analyze(),
            Action::Rerun => self.rerun(),
            Action::AllowScript => Ok(self.guide.sandbox.allow(&self.script()?)?),
        }
    }

    /// Answers about one sheet say nothing of another, so they go.
    fn choose_sheet(&self, table: &str, sheet: String) -> Result<()> {
        self.read_as(table, Reading { sheet: Some(sheet), ..Reading::default() })
    }

    fn answer(&self, table: &str, id: String, option: Option<String>) -> Result<()> {
        let (view, about_meaning) = (self.view()?, id.starts_with(MEANING));
        let was_asked = view.step.asks(&id);
        if let Some(option) = option {
            let mut reading = view.table(table)?.reading.clone();
            reading.answers.insert(id, option);
            self.read_as(table, reading)?;
            match view.plan {
                // What a column means is written into the plan and the script, so both are made again.
                Some(plan) if about_meaning => {
                    self.draft(plan.question.as_deref())?;
                    view.dashboard.map(|_| self.analyze()).transpose()?
                }
                _ => view.dashboard.map(|_| self.rerun()).transpose()?,
            };
        }
        self.update(|state| state.asked |= was_asked)
    }

    fn read_as(&self, table: &str, reading: Reading) -> Result<()> {
        self.analysis.set_reading(table, reading, &self.reading_progress())?;
        self.update(|state| state.impression = None)
    }

    fn say(&self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Err(Problem::refused("Say what you would like to find out."));
        }
        self.post(&Message { from: Speaker::User, text: text.into(), ..Message::default() })?;
        self.show();
        match (self.analysis.plan()?, self.analysis.version()?) {
            (_, Some(_)) => {
                self.prepare_python()?;
                self.post(&self.at_desk(|desk| self.analyst().follow_up(desk, text))?)
            }
            (Some(plan), None) => self.adopt(self.at_desk(|desk| self.analyst().edit_plan(desk, &plan, text))?),
            (None, None) => self.draft(Some(text)),
        }
    }

    fn draft(&self, question: Option<&str>) -> Result<()> {
        self.adopt(self.at_desk(|desk| self.analyst().plan(desk, question))?)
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

    fn analyze(&self) -> Result<()> {
        let plan = self.plan()?;
        if plan.items.is_empty() {
            return Err(Problem::refused("The plan is empty. Say what you would like to find out."));
        }
        self.prepare_python()?;
        self.post(&self.at_desk(|desk| self.analyst().analyze(desk, &plan))?)
    }

    fn rerun(&self) -> Result<()> {
        let (script, plan) = (self.script()?, self.analysis.plan()?.unwrap_or_default());
        self.prepare_python()?;
        self.at_desk(|desk| desk.publish(&script, &plan, false)).map(drop)
    }

    fn plan(&self) -> Result<Plan> {
        self.analysis
            .plan()?
            .ok_or_else(|| Problem::refused("There is no plan yet. Say what you would like to find out."))
    }

    fn script(&self) -> Result<String> {
        self.analysis.script()?.ok_or_else(|| Problem::refused("This analysis has no analysis/analysis.py yet."))
    }

    fn post(&self, message: &Message) -> Result<()> {
        Ok(self.analysis.append(&self.state().chat, message)?)
    }
}
