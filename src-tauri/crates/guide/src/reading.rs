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
        self.read_as(&self.view()?, table, Reading { sheet: Some(sheet), ..Reading::default() })?;
        if self.analysis.plan()?.is_none() { self.arrange_tables() } else { Ok(()) }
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
            if let Some(check) = check.filter(|_| is_meaning(&id)) {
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
        let earlier = view.table(table)?;
        let same = |about: fn(&str) -> bool| answers(&earlier.reading, about).eq(answers(&reading, about));
        // A column's name, kind, currency and meaning are written into the script. How its cells are read is not.
        let (same_meaning, same_corrections) = (same(is_meaning), same(is_correction));
        if view.version.is_some() && same_meaning && same_corrections {
            let gone = earlier.reading.answers.keys().filter(|id| !reading.answers.contains_key(*id));
            let forget = gone.cloned().collect();
            return self.revise(Revision { table: Some(table.into()), reading, forget, ..Revision::default() }.into());
        }
        let tables = self.analysis.tables()?;
        self.analysis.set_reading(table, reading, &self.reading_progress())?;
        self.forget_impression()?;
        self.refit_plan(&tables, !same_meaning)?;
        if view.version.is_some() { self.analyze() } else { Ok(()) }
    }
}

fn is_meaning(id: &str) -> bool {
    id.starts_with(MEANING)
}

fn answers(reading: &Reading, about: fn(&str) -> bool) -> impl Iterator<Item = (&String, &String)> {
    reading.answers.iter().filter(move |(id, _)| about(id))
}
