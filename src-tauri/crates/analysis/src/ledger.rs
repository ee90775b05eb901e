//! The reader's part of a dashboard: what it set aside, and what it guessed.

use workings_reader::{Check, SetAside};

use crate::{Change, ChangeKind, Dashboard, ListedBy, NamedTable};

/// The reader's changes come first, as they were made first.
pub fn add_reading(dashboard: &mut Dashboard, tables: &[NamedTable]) {
    let mut changes = Vec::new();
    for (position, named) in tables.iter().enumerate() {
        let table = (position > 0).then(|| named.name.clone());
        let look = named.table.look();
        changes.extend(look.changes.iter().map(|set_aside| Change {
            id: reader_id(table.as_deref(), set_aside),
            step: set_aside.step.clone(),
            rows: set_aside.rows,
            kind: ChangeKind::SetAside,
            listed_by: ListedBy::Reader,
            table: table.clone(),
            ..Change::default()
        }));
        let open = look.checks.iter().filter(|check| !named.reading.answers.contains_key(&check.id));
        dashboard.assumptions.extend(open.map(guess));
    }
    dashboard.changes.splice(..0, changes);
}

pub fn reader_id(table: Option<&str>, set_aside: &SetAside) -> String {
    format!("{}:{}", table.unwrap_or("reader"), set_aside.id)
}

fn guess(check: &Check) -> String {
    let guessed = check.options.iter().find(|option| option.id == check.guess);
    format!("{} Guessed: {}", check.question, guessed.map_or(&check.guess, |option| &option.label))
}
