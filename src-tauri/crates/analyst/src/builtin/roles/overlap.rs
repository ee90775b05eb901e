//! Amounts that must not be added row by row: running totals, stocks, an order's total on each of its lines.

use arrow_array::Array;
use foldhash::HashMap;
use workings_reader::{Kind, Table};

use super::arithmetic::Column;
use super::cells::{Cells, share};
use super::statement::runs_on;
use super::{Field, Role, Roles, Word, words};

/// The lines of one order lie together, so the first rows show more than rows spread through the table.
const MOST_LINES: usize = 5000;

impl Roles {
    /// What was paid abroad is in many currencies, and the amount beside it in one.
    pub(super) fn set_aside_foreign(&mut self) {
        let is_money = |field: &Field| field.kind == Kind::Number && field.money;
        let is_mixed = |field: &Field| field.is(Word::Foreign) && field.is(Word::Currency) && field.distinct > 1;
        let is_home = |field: &Field| {
            is_money(field) && !field.is(Word::Foreign) && !field.is(Word::Balance) && !field.is_an_aside()
        };
        if self.fields.iter().any(|field| field.kind == Kind::Text && is_mixed(field))
            && self.fields.iter().any(is_home)
        {
            for field in self.fields.iter_mut().filter(|field| is_money(field) && field.is(Word::Foreign)) {
                (field.role, field.money) = (Role::Code, false);
            }
        }
    }

    /// Running totals and stocks counted again and again are balances.
    pub(super) fn find_balances(&mut self, table: &Table) {
        let columns = self.columns(table);
        let one_way = |cells: Cells| {
            let steps = cells.steps().filter(|step| *step != 0.0);
            steps.clone().nth(2).is_some() && (share(steps.map(|step| step > 0.0)) - 0.5).abs() > 0.3
        };
        let time = columns.iter().find(|(field, _)| self.time.as_ref() == Some(&field.name));
        let in_order = time.is_some_and(|(_, cells)| one_way(*cells));
        let is_a_grid = time.is_some_and(|(time, _)| {
            let mut sizes = self.with_role(Role::Category).map(|group| group.distinct).chain([1]);
            self.with_role(Role::Name).next().is_none()
                && sizes.any(|size| (size * time.distinct).abs_diff(self.rows) * 10 <= self.rows)
        });
        let sums_another = |total: &Field, totals: Cells| {
            let mut parts = columns.iter().filter(|(part, _)| part.is_number() && part.name != total.name);
            parts.any(|(_, part)| runs_on(totals, &|row| part.number(row).unwrap_or_default()) > 0.9)
        };
        let balances = columns.iter().filter(|(field, cells)| {
            field.role == Role::Amount
                && ((field.is(Word::Running) && (time.is_some() || one_way(*cells)))
                    || (is_a_grid && field.is(Word::Held))
                    || (one_way(*cells) && ((in_order && field.is(Word::SoFar)) || sums_another(field, *cells))))
        });
        let names: Vec<String> = balances.map(|(field, _)| field.name.clone()).collect();
        for name in names {
            self.set_role(&name, Role::Balance);
        }
    }

    /// An amount is the whole order's if it is the same on all of an order's lines, though their own figures differ.
    pub(super) fn find_order_amounts(&mut self, table: &Table) {
        let columns = self.columns(table);
        let Some(&(key, keys)) = columns.iter().find(|(field, _)| is_an_order_id(field)) else { return };
        let mut pairs = lines_of_one(keys);
        pairs.retain(|pair| columns.iter().any(|(_, cells)| differs(*cells, *pair)));
        let is_of_line = |(field, cells): &Column| {
            let is_traded = field.money || field.is(Word::Price) || field.is(Word::Quantity);
            field.is_number() && is_traded && share(pairs.iter().map(|pair| differs(*cells, *pair))) > 0.3
        };
        let lines_differ = columns.iter().any(is_of_line);
        let repeated = columns.iter().filter(|(field, cells)| {
            let filled =
                pairs.iter().filter(|pair| pair.iter().any(|row| cells.number(*row).is_some_and(|n| n != 0.0)));
            let is_named = field.is(Word::Total) && words(&field.name).iter().any(|word| is_named_for(key, word));
            let is_likely = lines_differ && field.distinct > 1 && filled.clone().count() >= 3;
            field.role == Role::Amount
                && (field.money || field.is(Word::Total))
                && (is_named || is_likely)
                && share(filled.map(|pair| !differs(*cells, *pair))) > 0.95
        });
        let (key, names): (_, Vec<String>) = (key.name.clone(), repeated.map(|(it, _)| it.name.clone()).collect());
        for field in self.fields.iter_mut().filter(|field| names.contains(&field.name)) {
            field.once_for = Some(key.clone());
        }
    }

    /// An order's total cannot be shared out by what differs between its lines.
    pub(super) fn drop_groups_of_lines(&mut self, table: &Table) {
        let columns = self.columns(table);
        let cells = |name: &str| columns.iter().find(|(field, _)| field.name == name).map(|(_, cells)| *cells);
        let key = self.numbers.first().and_then(|main| self.field(main)?.once_for.as_deref());
        let Some(pairs) = key.and_then(cells).map(lines_of_one) else { return };
        let varies = |name: &str| cells(name).is_some_and(|it| pairs.iter().any(|pair| differs(it, *pair)));
        self.groups = self.groups.iter().filter(|name| !varies(name)).cloned().collect();
        // Nor is its average that of a line.
        self.noun = "row".into();
    }
}

pub fn is_an_order_id(field: &Field) -> bool {
    let is_an_id = field.role == Role::Code || (field.role == Role::Category && field.is(Word::Id));
    is_an_id && field.is(Word::Selling) && !["line", "item", "time"].into_iter().any(|word| has(field, word))
}

fn is_named_for(key: &Field, word: &str) -> bool {
    Word::Selling.is_in(word) && has(key, word)
}

fn has(field: &Field, word: &str) -> bool {
    words(&field.name).iter().any(|own| own == word)
}

/// Each later row of a key, with the key's first.
fn lines_of_one(keys: Cells) -> Vec<[usize; 2]> {
    let mut firsts = HashMap::default();
    let rows = (0..keys.0.len().min(MOST_LINES)).filter(|row| keys.0.is_valid(*row));
    let pairs = rows.map(|row| [*firsts.entry(cell(keys, row)).or_insert(row), row]);
    pairs.filter(|[first, row]| first != row).collect()
}

fn differs(cells: Cells, [first, second]: [usize; 2]) -> bool {
    cell(cells, first) != cell(cells, second)
}

fn cell(cells: Cells<'_>, row: usize) -> (Option<&str>, Option<u64>) {
    (cells.text(row), cells.number(row).map(f64::to_bits))
}
