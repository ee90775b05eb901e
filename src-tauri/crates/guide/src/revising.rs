//! Running the script as it stands, on other data, answers or switches. No analyst takes part.

use std::sync::Arc;

use workings_analysis::{Inputs, Message, NewData, Revision};
use workings_reader::Reading;

use crate::data::OnDisk;
use crate::reading::answers_a_check;
use crate::request::Request;
use crate::view::doubts;
use crate::{Problem, ProblemCode, Result, Step, TableView, Wish, locked};

/// A revision on its way to a run. Nothing of it is in the folder yet.
#[derive(Default)]
pub(crate) struct Pending {
    revision: Revision,
    data: Option<OnDisk>,
    /// What it waits to be told.
    pub question: Option<Step>,
    /// The one check question has been asked.
    asked: bool,
}

impl From<Revision> for Pending {
    /// A correction is itself the user's answer, so no question follows it.
    fn from(revision: Revision) -> Self {
        Self {
            asked: revision.reading != Reading::default() || !revision.forget.is_empty(),
            revision,
            ..Self::default()
        }
    }
}

impl TryFrom<Wish> for Pending {
    type Error = Problem;

    fn try_from(Wish { table, replace, add, reading, switches }: Wish) -> Result<Self> {
        let how = if add.is_some() { NewData::Add } else { NewData::Replace };
        let data = add.or(replace).map(|data| data.on_disk()).transpose()?;
        let (asked, files) = (answers_a_check(&reading), data.as_ref().map(|data| how(data.files.clone())));
        let revision = Revision { table, data: files, reading, switches, ..Revision::default() };
        Ok(Self { revision, data, question: None, asked })
    }
}

impl Pending {
    pub fn with_sheet(mut self, sheet: String) -> Self {
        self.revision.reading.sheet = Some(sheet);
        self.about_the_table_asked_of()
    }

    pub fn with_answer(mut self, id: String, option: Option<String>) -> Self {
        self.revision.reading.answers.extend(option.map(|option| (id, option)));
        Self { asked: true, ..self.about_the_table_asked_of() }
    }

    /// A file replaced by hand may belong to any table.
    fn about_the_table_asked_of(mut self) -> Self {
        match self.question.take() {
            Some(Step::Sheet { table, .. }) => self.revision.table.get_or_insert(table),
            Some(Step::Check { check }) => self.revision.table.get_or_insert(check.table),
            _ => return self,
        };
        self
    }
}

impl Request<'_> {
    pub fn revise(&self, mut pending: Pending) -> Result<()> {
        let inputs = self.analysis.revise(&pending.revision, &self.reading_progress())?;
        let changed = self.changed_tables(&inputs)?;
        if self.analysis.script()?.is_none() && !changed.is_empty() {
            inputs.adopt()?;
            return self.forget_impression();
        }
        let check = doubts(&changed, None).into_iter().next().filter(|_| !pending.asked);
        pending.question =
            changed.iter().find_map(TableView::sheet_question).or(check.map(|check| Step::Check { check }));
        if pending.question.is_some() {
            *locked(&self.opened.pending) = Some(pending);
            return Ok(());
        }
        let version = match self.run(inputs) {
            Err(problem) if problem.code == ProblemCode::Unconfined => {
                *locked(&self.opened.pending) = Some(pending);
                return Err(problem);
            }
            version => Some(version?),
        };
        if !changed.is_empty() {
            self.forget_impression()?;
        }
        let said = pending.data.map(|data| format!("Ran the same script with “{}”.", data.name()));
        said.map_or(Ok(()), |text| self.post(&Message { text, version, ..Message::default() }))
    }

    fn run(&self, inputs: Inputs) -> Result<usize> {
        let (script, plan) = (self.script()?, self.analysis.plan()?.unwrap_or_default());
        self.prepare_python()?;
        self.at_desk(|desk| desk.on_card(false, |run| inputs.try_script(&script, run))?.commit(&plan))
    }

    /// An analysis holds each reading of a file once, so a table that is unchanged is the very same one.
    fn changed_tables(&self, inputs: &Inputs) -> Result<Vec<TableView>> {
        let pairs = inputs.tables.iter().zip(self.analysis.tables()?);
        Ok(pairs.filter(|(new, old)| !Arc::ptr_eq(&new.table, &old.table)).map(|(new, _)| new.clone().into()).collect())
    }
}
