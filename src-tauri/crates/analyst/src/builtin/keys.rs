//! Finds the columns by which two tables can be joined: by their values first, and by their names second.

use foldhash::HashSet;
use workings_reader::{Kind, Table};

use super::roles::{Cells, Field, Role, Roles, Word, folded, words};

/// The share of a key's cells that must be found in the other table. Less will do where the names agree.
const MOST_FOUND: f64 = 0.6;
const SOME_FOUND: f64 = 0.2;

/// A column that could be a key.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub field: &'a Field,
    pub cells: Cells<'a>,
    /// Its table's name.
    pub table: &'a str,
}

pub struct Match<'a> {
    pub ours: Column<'a>,
    pub theirs: Column<'a>,
    /// Whether their key stands in several rows as a rule, and not just by mistake.
    pub multiplies: bool,
    names_agree: bool,
    found: f64,
}

pub fn columns<'a>(name: &'a str, table: &'a Table, roles: &'a Roles) -> Vec<Column<'a>> {
    let own = roles.fields.iter().take(table.look().columns.len()).enumerate();
    let own = own.map(|(index, field)| Column { field, cells: Cells(table.column(index)), table: name });
    own.filter(Column::could_be_key).collect()
}

/// The likeliest pair of keys, one that repeats no row before any that does.
pub fn best<'a>(ours: &[Column<'a>], theirs: &[Column<'a>]) -> Option<Match<'a>> {
    let mut matches = Vec::new();
    for theirs in theirs {
        let rivals: Vec<_> = ours.iter().filter(|ours| ours.could_match(theirs)).collect();
        if rivals.is_empty() {
            continue;
        }
        let keys = theirs.keys();
        for ours in rivals {
            let probes: Vec<_> = ours.cells.probes().filter_map(|row| ours.key(row, theirs)).collect();
            let found = probes.iter().filter(|key| keys.contains(*key)).count() as f64 / probes.len().max(1) as f64;
            let names_agree = ours.is_named_like(theirs);
            let is_lookup =
                theirs.repeats() == 1.0 || (theirs.repeats() <= 1.5 && ours.repeats() >= 1.5 * theirs.repeats());
            // Two tables that each repeat a key share a category, which is no reason to join them.
            if found >= if names_agree { SOME_FOUND } else { MOST_FOUND } && (is_lookup || ours.repeats() <= 1.5) {
                matches.push(Match { ours: *ours, theirs: *theirs, multiplies: !is_lookup, names_agree, found });
            }
        }
    }
    let rank = |it: &Match| {
        (
            it.ours.field.kind != Kind::Date,
            !it.multiplies,
            (it.found * 10.0) as u8,
            it.names_agree,
            it.ours.field.distinct,
        )
    };
    matches.into_iter().rev().max_by_key(rank)
}

impl Column<'_> {
    fn could_be_key(&self) -> bool {
        let is_figure = self.field.role == Role::Amount || self.field.money || self.field.format != "number";
        self.field.distinct > 1
            && match self.field.kind {
                Kind::Text => self.field.role != Role::FreeText,
                Kind::Number => {
                    self.cells.is_whole() && self.field.role != Role::Flag && (!is_figure || self.field.is(Word::Id))
                }
                Kind::Date => true,
                _ => false,
            }
    }

    /// Small whole numbers match almost any others, so only their names can say that they are the same thing.
    fn could_match(&self, other: &Self) -> bool {
        let is_key = |column: &Self| !column.field.is_number() || column.field.is(Word::Id);
        match (self.field.kind, other.field.kind) {
            (Kind::Text, Kind::Text) | (Kind::Date, Kind::Date) => true,
            (Kind::Date, _) | (_, Kind::Date) => false,
            _ => self.is_named_like(other) && (is_key(self) || is_key(other)),
        }
    }

    /// As `customer_id` is like `CustomerID`, and like `id` in the table of customers. Two plain `id`s are not alike,
    /// unless their tables have a row for each of the same ones.
    fn is_named_like(&self, other: &Self) -> bool {
        let stem = |name: &str| {
            let meaningful =
                words(name).into_iter().filter(|word| !Word::Id.is_in(word) || Word::ThingCode.is_in(word));
            meaningful.map(|word| word.trim_end_matches(['s', 'e']).to_string()).collect::<Vec<_>>()
        };
        let names_table = |own: &[String], table: &str| own.last().is_some_and(|last| stem(table).contains(last));
        let (ours, theirs) = (stem(&self.field.name), stem(&other.field.name));
        match (ours.is_empty(), theirs.is_empty()) {
            (false, false) => ours.ends_with(&theirs) || theirs.ends_with(&ours),
            (false, true) => names_table(&ours, other.table),
            (true, false) => names_table(&theirs, self.table),
            (true, true) => {
                let is_plain = ["id", "index", "row", "no", "#"].contains(&self.field.name.to_lowercase().as_str());
                words(&self.field.name) == words(&other.field.name)
                    && (!is_plain || self.cells.0.len() == other.cells.0.len())
            }
        }
    }

    /// How many rows a value has on average.
    fn repeats(&self) -> f64 {
        (self.cells.0.len() - self.field.blanks.min(self.cells.0.len())) as f64 / self.field.distinct.max(1) as f64
    }

    fn keys(&self) -> HashSet<String> {
        let numbers = |text: &str| text.trim().parse::<f64>().ok().map(|number| number.to_string());
        match self.field.kind {
            Kind::Text => {
                self.cells.different_texts().iter().flat_map(|it| [Some(folded(it)), numbers(it)]).flatten().collect()
            }
            _ => (0..self.cells.0.len()).filter_map(|row| self.cells.number(row)).map(|it| it.to_string()).collect(),
        }
    }

    /// A cell as the kit's `join` compares it with those of `other`.
    fn key(&self, row: usize, other: &Self) -> Option<String> {
        match self.cells.text(row) {
            Some(text) if other.field.kind == Kind::Text => Some(folded(text)),
            Some(text) => Some(text.trim().parse::<f64>().map_or_else(|_| text.into(), |number| number.to_string())),
            None => self.cells.number(row).map(|number| number.to_string()),
        }
    }
}
