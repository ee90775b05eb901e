//! Columns of cells as written, into columns of numbers, dates, truths and text.

mod array;
mod context;
mod decide;
mod distinct;
mod evidence;
mod kind;
mod ledger;
mod lookalike;
mod marks;
mod order;
mod placeholder;
mod profile;
mod reconcile;
mod rule;
mod scan;

use std::sync::Arc;

use rayon::prelude::*;

use evidence::Evidence;
use rule::{Gap, Rule};

use crate::error::Halt;
use crate::grid::Cells;
use crate::layout::{make_unique, tidy};
use crate::notes::{Notes, bad_answer, id};
use crate::origins::Origins;
use crate::stage::Stage;
use crate::table::LazyArray;
use crate::wording::listed;
use crate::{Cause, Column};

/// A whole column as written.
pub struct Raw {
    pub name: String,
    /// Each block's row count and cells.
    pub blocks: Vec<(usize, Cells)>,
}

impl Raw {
    pub fn rows(&self) -> usize {
        self.blocks.iter().map(|(rows, _)| rows).sum()
    }

    /// What the column holds, in the order of first appearance. A value may come more than once.
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().flat_map(|(_, cells)| cells.entries())
    }

    fn counted(&self) -> impl Iterator<Item = (&str, usize)> {
        self.blocks.iter().flat_map(|(_, cells)| cells.counted())
    }

    fn start(&self) -> Self {
        Self { name: self.name.clone(), blocks: self.blocks.iter().take(1).cloned().collect() }
    }
}

pub struct Typed {
    pub about: Column,
    pub array: LazyArray,
    /// Which of the raw columns it was made from.
    pub from: usize,
}

/// Rules are guessed from the first block, so that one pass can both test them on every cell and apply them.
/// A column whose rule proves wrong is passed over again.
pub fn type_all(
    mut columns: Vec<Raw>,
    delimiter: Option<u8>,
    origins: &Origins,
    notes: &mut Notes,
    stage: Stage,
) -> Result<Vec<Typed>, Halt> {
    check_names(&columns, notes)?;
    let starts: Vec<_> = columns.iter().map(Raw::start).collect();
    let seen: Vec<_> = starts.par_iter().map(Evidence::of).collect();
    let guesses = decide::rules(&starts, &seen, delimiter, &mut notes.draft());

    let (mut seen, mut figures) = scan_all(&columns, &guesses, stage)?;
    if reconcile::reconcile(&mut columns, &seen, origins) {
        (seen, figures) = scan_all(&columns, &guesses, stage.between(1.0, 1.0))?;
    }
    let rules = decide::rules(&columns, &seen, delimiter, notes);

    let mut typed = Vec::new();
    for (from, mut column) in columns.into_iter().enumerate() {
        let rule = rules[from][0];
        if rule != guesses[from][0] {
            figures[from] = scan::scan(&column, rule).1;
        }
        if placeholder::mark(&mut column, rule, &seen[from], &figures[from], notes) {
            figures[from] = scan::scan(&column, rule).1;
        }
        let column = Arc::new(column);
        let is_split = rules[from].len() > 1;
        for (index, &rule) in rules[from].iter().enumerate() {
            stage.report(1.0)?;
            let figures = if index == 0 { figures[from].clone() } else { scan::scan(&column, rule).1 };
            let mut about = profile::describe(&column, rule, &seen[from], &figures, notes);
            about.name = notes.answer(&decide::about(id::NAME, &column)).map_or(about.name, |name| tidy(&name));
            if index == 0 {
                let entries = ledger::entries(&column, &about.name, rule, &figures, origins).into_iter();
                notes
                    .changes
                    .extend(entries.filter(|(gap, _)| !is_split || *gap != Gap::OtherCurrency).map(|(_, entry)| entry));
                notes.changes.extend(ledger::remark(&about.name, rule, &seen[from]));
                notes.changes.extend(ledger::lost_digits(&column, &about, &seen[from]));
            }
            if let Rule::Number { only: Some(only), .. } = rule
                && is_split
            {
                about.name = format!("{} ({})", about.name, only.currency);
            }
            let column = Arc::clone(&column);
            typed.push(Typed {
                about,
                array: LazyArray::new(Box::new(move || array::build(&column, rule, &figures))),
                from,
            });
        }
    }
    let mut names: Vec<_> = typed.iter().map(|column| column.about.name.clone()).collect();
    make_unique(&mut names);
    typed.iter_mut().zip(names).for_each(|(column, name)| column.about.name = name);
    Ok(typed)
}

/// Few columns at a time, since counting their distinct values takes memory.
fn scan_all(columns: &[Raw], rules: &[Vec<Rule>], stage: Stage) -> Result<(Vec<Evidence>, Vec<scan::Figures>), Halt> {
    const ENTRIES: usize = 1 << 18;
    let mut scans = Vec::new();
    while scans.len() < columns.len() {
        let (done, mut entries) = (scans.len(), 0);
        stage.report(done as f32 / columns.len() as f32)?;
        let has_room = |column: &&Raw| {
            let before = entries;
            entries += column.blocks.iter().map(|(_, cells)| cells.entries().len()).sum::<usize>();
            before < ENTRIES
        };
        let some = &columns[done..done + columns[done..].iter().take_while(has_room).count()];
        scans.par_extend(some.par_iter().zip(&rules[done..]).map(|(column, rules)| scan::scan(column, rules[0])));
    }
    Ok(scans.into_iter().unzip())
}

/// Refuses an answer about a column that the file does not have, and a blank name.
fn check_names(columns: &[Raw], notes: &Notes) -> Result<(), Cause> {
    let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
    for (id, option) in notes.answers() {
        if id.split_once(':').is_some_and(|(_, name)| !names.contains(&name)) {
            return Err(bad_answer(id, option, format!("Its columns are {}.", listed(&names))));
        }
        if id.starts_with(id::NAME) && option.trim().is_empty() {
            return Err(bad_answer(id, option, "A column needs a name."));
        }
    }
    Ok(())
}
