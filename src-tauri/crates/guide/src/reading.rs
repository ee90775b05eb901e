//! The user's say in how a table is read: its sheet, answers to checks, and corrections.

use std::collections::BTreeMap;

use workings_analysis::Revision;
use workings_analyst::MEANING;
use workings_reader::{Reading, is_correction};

use crate::request::Request;
use crate::{Result, Step, View};

/// Answers given in advance take the place of the one question.
pub(crate) fn answers_a_check(reading: &Reading) -> bool {
    reading.answers.keys().any(|id| !is_correction(id))
}

impl Request<'_> {
    /// Answers about one sheet say nothing of another, so they go.
    pub fn choose_sheet(&self, table: &str, sheet: String) -> Result<()> {
        self.read_as(&self.view()?, table, Reading { sheet: Some(sheet), ..Reading::default() })
    }

    pub fn answer(&self, table: &str, id: String, option: Option<String>) -> Result<()> {
        let view = self.view()?;
        let asked = if let Step::Check { check } = &view.step { Some(check) } else { None };
        let check = asked.into_iter().chain(&view.guesses).find(|open| open.table == table && open.check.id == id);
        let was_asked = asked.is_some_and(|asked| asked.check.id == id);
        if let Some(option) = option {
            let mut answers = view.table(table)?.reading.answers.clone();
            answers.insert(id.clone(), option);
            self.correct(&view, table, answers)?;
        }
        self.update(|state| {
            state.asked |= was_asked;
            if let Some(check) = check {
                state.answered.retain(|earlier| earlier.table != table || earlier.check.id != id);
                state.answered.push(check.clone());
            }
        })
    }

    pub fn correct(&self, view: &View, table: &str, answers: BTreeMap<String, String>) -> Result<()> {
        self.read_as(view, table, Reading { sheet: view.table(table)?.reading.sheet.clone(), answers })
    }

    /// Whatever rested on the earlier reading is made again.
    fn read_as(&self, view: &View, table: &str, reading: Reading) -> Result<()> {
        let earlier = &view.table(table)?.reading;
        let same_meaning = meanings(earlier).eq(meanings(&reading));
        if view.version.is_some() && same_meaning {
            let forget = earlier.answers.keys().filter(|id| !reading.answers.contains_key(*id)).cloned().collect();
            return self.revise(Revision { table: Some(table.into()), reading, forget, ..Revision::default() }.into());
        }
        self.analysis.set_reading(table, reading, &self.reading_progress())?;
        self.forget_impression()?;
        // What a column means is written into the plan and the script.
        if let Some(plan) = view.plan.as_ref().filter(|_| !same_meaning) {
            self.draft(plan.question.as_deref())?;
        }
        if view.version.is_some() { self.analyze() } else { Ok(()) }
    }
}

fn meanings(reading: &Reading) -> impl Iterator<Item = (&String, &String)> {
    reading.answers.iter().filter(|(id, _)| id.starts_with(MEANING))
}
