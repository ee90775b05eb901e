//! Amounts that must not be added row by row: running totals, stocks, an order's total on each of its lines.

use arrow_array::Array;
use foldhash::HashMap;
use workings_reader::{Kind, Table};

use super::arithmetic::{Column, identities};
use super::cells::{Cells, share};
use super::statement::runs_on;
use super::{Field, Role, Roles, Word, words};

/// The lines of one order lie together, so the first rows show more than rows spread through the table.
const MOST_LINES: usize = 5000;

impl Roles {
    /// What was paid abroad is in many currencies, and the amount beside it in one.
    pub(super) fn set_aside_foreign(&mut self) {
        let is_money = |field: &Field| field.kind == Kind::Number && field.money;
        let amounts = || self.fields.iter().filter(|it| is_money(it) && !it.is(Word::Balance) && !it.is_an_aside());
        let mut mixed =
            self.fields.iter().filter(|it| it.kind == Kind::Text && it.is(Word::Currency) && it.distinct > 1);
        // The names mark either what is foreign or what is converted.
        let is_foreign: fn(&Field) -> bool = match () {
            () if mixed.clone().any(|currencies| currencies.is(Word::Foreign)) => |field| field.is(Word::Foreign),
            () if mixed.next().is_some() => |field| !field.is(Word::Home),
            () => return,
        };
        self.converted = amounts().any(|it| !is_foreign(it)) && amounts().any(is_foreign);
        for field in self.fields.iter_mut().filter(|field| self.converted && is_money(field) && is_foreign(field)) {
            (field.role, field.money) = (Role::Code, false);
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
        let snapshots = self.has_snapshots();
        let sums_another = |total: &Field, totals: Cells| {
            let mut parts = columns.iter().filter(|(part, _)| part.is_number() && part.name != total.name);
            parts.any(|(_, part)| runs_on(totals, &|row| part.number(row).unwrap_or_default()) > 0.9)
        };
        let balances = columns.iter().filter(|(field, cells)| {
            let is_so_far = || (in_order && field.is(Word::SoFar)) || sums_another(field, *cells);
            let is_figure = matches!(field.role, Role::Amount | Role::Level) && !field.is(Word::Ratio);
            (is_figure && field.format != "percent")
                && ((field.is(Word::Running) && (one_way(*cells) || (time.is_some() && field.role == Role::Amount)))
                    || (snapshots && field.is_held())
                    || (field.role == Role::Amount && one_way(*cells) && is_so_far()))
        });
        let names: Vec<String> = balances.map(|(field, _)| field.name.clone()).collect();
        for name in names {
            self.set_role(&name, Role::Balance);
        }
        self.snapshots = snapshots;
    }

    /// Whether there is a row on each date for each value of one or two columns. Some years may be missing.
    fn has_snapshots(&self) -> bool {
        let Some(time) = self.time.as_ref().and_then(|name| self.field(name)) else { return false };
        let keys = self.fields.iter().filter(|field| matches!(field.role, Role::Category | Role::Code));
        let sizes: Vec<_> =
            keys.map(|field| field.distinct).filter(|size| size * 2 <= self.rows).chain([1, 1]).collect();
        let least = if time.role == Role::Year { 0.6 } else { 0.9 };
        let mut pairs = sizes.iter().enumerate().flat_map(|(at, one)| sizes[..at].iter().map(move |other| one * other));
        self.with_role(Role::Name).next().is_none()
            && pairs.any(|size| (least..=1.0).contains(&(self.rows as f64 / (size * time.distinct) as f64)))
    }

    /// Where each row is another customer or invoice, its balance is an amount like any other.
    pub(super) fn add_up_holders_balances(&mut self, table: &Table) {
        let columns = self.columns(table);
        let is_a_key = |field: &Field| field.role == Role::Name && field.distinct == self.rows;
        let are_holders = Word::Holder.is_in(&self.noun) || (self.time.is_none() && self.fields.iter().any(is_a_key));
        // What is due on a row is its own, unless the same debts are listed again on each date.
        let is_repeated =
            self.snapshots && self.time.iter().any(|time| self.field(time).is_some_and(|it| it.distinct < self.rows));
        let names_debtors = self.fields.iter().any(|field| field.is(Word::Holder) && !field.is_number());
        let is_due = |field: &Field| field.is(Word::Money) && !is_repeated && (names_debtors || self.time.is_none());
        let runs = |balance: Cells| {
            let moves_by =
                |part: Cells, sign: f64| runs_on(balance, &|row| sign * part.number(row).unwrap_or_default());
            columns.iter().any(|(_, part)| moves_by(*part, 1.0).max(moves_by(*part, -1.0)) > 0.3)
        };
        let own = columns.iter().filter(|(field, cells)| {
            field.role == Role::Balance && field.is(Word::Balance) && (are_holders || is_due(field)) && !runs(*cells)
        });
        let names: Vec<String> = own.map(|(it, _)| it.name.clone()).collect();
        for name in names {
            self.set_role(&name, Role::Amount);
            self.related.extend(identities(&self.columns(table)));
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
            // Some exports write it on the first line only.
            let is_once = |pair: &[usize; 2]| !differs(*cells, *pair) || cells.number(pair[1]).is_none();
            field.role == Role::Amount
                && (field.money || field.is(Word::Total))
                && (is_named || is_likely)
                && share(filled.map(is_once)) > 0.95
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
    let is_numbered = !field.values.is_empty() && field.values.iter().all(|value| value.starts_with('#'));
    let is_named = is_an_id && field.is(Word::Selling);
    (is_named || is_numbered) && !["line", "item", "time"].into_iter().any(|word| has(field, word))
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
