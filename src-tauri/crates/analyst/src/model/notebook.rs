//! A model's cells, and what they leave for the user: charts, tables to save, and the work to show.

use serde_json::json;
use workings_analysis::{Cell, Chart, Error, Executed, Message, Run, Session, Unsaved, Work};

use super::budget::ends;
use super::sessions::Recipe;
use super::trace::Known;
use super::{Model, prompts};
use crate::Desk;

/// Characters of one cell's output that the model is sent.
pub const MOST_OUTPUT: usize = 4000;

pub struct Notebook<'a> {
    model: &'a Model,
    desk: &'a Desk<'a>,
    recipe: Recipe,
    /// Started by the first cell, since many requests need none.
    session: Option<Session>,
    /// Each with the numbers in its cell that were typed.
    charts: Vec<(Chart, Vec<String>)>,
    exports: Vec<Unsaved>,
}

impl<'a> Notebook<'a> {
    pub fn new(model: &'a Model, desk: &'a Desk<'a>, recipe: Recipe) -> Self {
        Self { model, desk, recipe, session: None, charts: Vec::new(), exports: Vec::new() }
    }

    /// Runs a cell, and gives what the model is told of it.
    pub fn run(&mut self, code: String, work: &mut Work, known: &mut Known) -> Result<String, crate::Error> {
        let Executed { output, error, typed, charts, assumptions, exports, rows_used, rows_total } =
            self.execute(&code)?;
        let output = ends(output.trim_end(), MOST_OUTPUT);
        known.learn(&output, &typed);
        let titles: Vec<_> = charts.iter().map(|chart| &chart.title).collect();
        let saved: Vec<_> = exports.iter().map(|table| (&table.name, table.rows, table.rows_total)).collect();
        known.learn_all(
            &json!([charts.iter().map(|chart| (&chart.title, &chart.series)).collect::<Vec<_>>(), saved, rows_used]),
            &typed,
        );
        // The tables that wait to be saved are in the process's own folder, and go with it.
        let lost: Vec<_> = self.exports.extract_if(.., |_| self.session.is_none()).map(|table| table.name).collect();
        let told = json!({ "output": output, "error": error, "typed": typed, "charts": titles, "exports": saved, "lost": lost });
        let told = prompts::reminder("cell", told)?;

        for chart in charts {
            self.charts.retain(|(earlier, _)| earlier.title != chart.title);
            self.charts.push((chart, typed.clone()));
        }
        self.exports.retain(|earlier| exports.iter().all(|table| table.name != earlier.name));
        self.exports.extend(exports);
        work.assumptions
            .extend(assumptions.into_iter().filter(|it| !work.assumptions.contains(it)).collect::<Vec<_>>());
        if rows_used.is_some() {
            (work.rows_used, work.rows_total) = (rows_used, Some(rows_total));
        }
        if error.is_none() {
            self.recipe.cells.push(code.clone());
        }
        let (failed, output) = (error.is_some(), [output, error.unwrap_or_default()].join("\n").trim().into());
        work.cells.push(Cell { code, output, typed, failed });
        Ok(told)
    }

    /// A cell that passes a limit ends its process. That is the model's to mend, and the next cell gets a new one.
    fn execute(&mut self, code: &str) -> Result<Executed, Error> {
        let run = Run::new(self.desk.sandbox, self.desk.stop);
        let session = match self.session.take().or_else(|| self.model.wake(&self.recipe)) {
            Some(session) => session,
            None => self.recipe.follow(self.desk, &run)?,
        };
        match self.session.insert(session).cell(code, &run) {
            Err(error) if super::is_for_the_model(&error) => {
                self.session = None;
                Ok(Executed { error: Some(error.to_string()), ..Executed::default() })
            }
            executed => executed,
        }
    }

    /// Saves the tables that were asked for, and puts them and the charts in the message.
    pub fn close(self, message: &mut Message) -> Result<(), Error> {
        for (index, (chart, typed)) in self.charts.into_iter().enumerate() {
            let mut drawn = Known::default();
            drawn.learn_all(&json!((&chart.title, &chart.series)), &[]);
            let shown = typed.into_iter().filter(|number| drawn.untraced(number).is_empty());
            message.unverified.extend(shown.map(|text| workings_analysis::Unverified {
                text,
                place: "chart".into(),
                index: Some(index),
            }));
            message.charts.push(chart);
        }
        if let Some(session) = self.session {
            message.exports =
                self.exports.iter().map(|table| session.save(table, self.desk.stop)).collect::<Result<_, _>>()?;
            self.model.rest(self.recipe, session);
        }
        Ok(())
    }
}
