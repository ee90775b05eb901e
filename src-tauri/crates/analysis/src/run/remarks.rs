//! What the folder knows and the script cannot: how the files were read, and how they differ from the earlier data.

use workings_reader::{Check, SetAside};

use super::evidence::Saved;
use super::revision::Inputs;
use crate::disk::layout;
use crate::next_file::overlap;
use crate::text::format::{count, list};
use crate::{Change, ChangeKind, Dashboard, ListedBy};

impl Inputs<'_> {
    /// Lists what the reader set aside, ahead of the script's changes, and what it guessed.
    pub(crate) fn note_reading(&self, dashboard: &mut Dashboard) {
        let mut changes = Vec::new();
        for (position, named) in self.tables.iter().enumerate() {
            let table = (position > 0).then(|| named.name.clone());
            let look = named.table.look();
            changes.extend(look.changes.iter().map(|set_aside| Change {
                id: reader_id(table.as_deref(), set_aside),
                step: set_aside.step.clone(),
                rows: set_aside.rows,
                kind: if set_aside.kept { ChangeKind::Kept } else { ChangeKind::SetAside },
                listed_by: ListedBy::Reader,
                table: table.clone(),
                ..Change::default()
            }));
            dashboard.assumptions.extend(look.checks.iter().map(guess));
            dashboard.caveats.extend(look.contradicted.iter().map(|answer| answer.reason.clone()));
        }
        dashboard.changes.splice(..0, changes);
    }

    /// Warns of whatever in the files themselves could mislead.
    pub(crate) fn note_files(&self, dashboard: &mut Dashboard) {
        let overlaps = dashboard.changes.iter().filter(|change| change.id.starts_with(overlap::ID));
        let twice: usize = overlaps.filter(|it| it.off || it.kind == ChangeKind::Kept).map(|it| it.rows).sum();
        if twice > 0 {
            let source = overlap::source_noun(&self.tables[0]);
            dashboard.caveats.push(format!("The {source}s overlap, so {} may be counted twice.", count(twice, "row")));
        }
        dashboard.caveats.extend(self.proposed.tables.iter().flat_map(|record| record.news.clone()));
        let mut unread = self.analysis.strangers(&self.proposed);
        unread.retain(|name| self.current.files().all(|file| file.name != *name));
        if !unread.is_empty() {
            dashboard
                .caveats
                .push(format!("Not read, though in data/: {}. Add a file to have it counted.", list(unread)));
        }
    }

    /// Compares with the last run of this very script on the earlier data. Another script may mean something else by
    /// the same label, so it is no comparison.
    pub(crate) fn note_earlier_data(&self, script: &str, claims: &[String], dashboard: &mut Dashboard) {
        let runs: Vec<_> = self.runs_on_earlier_data().filter(|saved| saved.script == script).collect();
        let comparable = runs.iter().find(|saved| saved.manifest.off == self.proposed.off);
        for kpi in &mut dashboard.kpis {
            kpi.previous = comparable.and_then(|saved| saved.dashboard.kpi(&kpi.label)?.value.clone());
        }
        if !runs.is_empty() {
            let unchecked =
                |claim| format!("“{claim}” was written for earlier data, and nothing checks it against this.");
            dashboard.caveats.extend(claims.iter().map(unchecked));
        }
    }

    /// The runs on the data that came just before this, newest first.
    fn runs_on_earlier_data(&self) -> impl Iterator<Item = Saved> {
        let numbers = layout::versions(&self.analysis.dir).into_iter().rev();
        let runs = numbers.filter_map(|number| self.analysis.saved(number).ok());
        let mut runs = runs.skip_while(|saved| saved.manifest.has_data_of(&self.proposed)).peekable();
        let earlier = runs.peek().map(|saved| saved.manifest.clone());
        runs.take_while(move |saved| earlier.as_ref().is_some_and(|earlier| saved.manifest.has_data_of(earlier)))
    }
}

pub fn reader_id(table: Option<&str>, set_aside: &SetAside) -> String {
    format!("{}:{}", table.unwrap_or("reader"), set_aside.id)
}

fn guess(check: &Check) -> String {
    let guessed = check.options.iter().find(|option| option.id == check.guess);
    format!("{} Guessed: {}", check.question, guessed.map_or(&check.guess, |option| &option.label))
}
