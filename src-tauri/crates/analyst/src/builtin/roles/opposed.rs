//! Rows that do not go the way of the others, though their amounts are as positive: refunds and undone sales.

use workings_reader::Bound;

use super::{Field, Marked, Role, Roles, Word};

const MOST_KINDS: usize = 60;

/// The rows that give money back, and the columns in which they are to count as negative.
#[derive(Clone, Debug)]
pub struct Refunds {
    pub rows: Marked,
    pub amounts: Vec<String>,
}

impl Roles {
    pub(super) fn find_refunds(&mut self) {
        let marked = self.kinds().filter(|kind| !kind.is(Word::Status)).find_map(|kind| {
            values(kind, |value| {
                Word::Refund.is_all_of(value) || (has_purchases(kind) && Word::Return.is_all_of(value))
            })
        });
        let Some(rows) = marked.filter(|_| self.unsigned_main().is_some()) else { return };
        let (main, product) = (self.numbers[0].clone(), self.product.clone());
        let is_given_back = |field: &Field| {
            let is_traded = field.name == main || product.as_ref().is_some_and(|it| it.quantity == field.name);
            field.role == Role::Amount && (is_traded || field.money || field.is(Word::Quantity))
        };
        let mut amounts = Vec::new();
        for field in self.fields.iter_mut().filter(|field| is_given_back(field) && is_unsigned(field)) {
            field.min = field.range().map(|(_, max)| Bound::Number(-max));
            amounts.extend(field.formula.is_none().then(|| field.name.clone()));
        }
        self.groups.retain(|name| *name != rows.column);
        self.refunds = Some(Refunds { rows, amounts });
    }

    /// Rows on which no money may have moved, or none was earned.
    pub fn undone(&self) -> Vec<Marked> {
        let is_undone =
            |value: &str| Word::Cancelled.is_in(value) || (self.statement.is_none() && Word::Undone.is_all_of(value));
        let statuses = self.fields.iter().filter(|it| it.is(Word::Status) || it.name.eq_ignore_ascii_case("stage"));
        let undone = statuses.filter(|status| status.distinct <= 20).filter_map(|status| values(status, is_undone));
        let sales = self.kinds().filter(|kind| self.statement.is_none() && has_purchases(kind));
        undone.chain(sales.filter_map(|kind| values(kind, |value| Word::Transfer.is_all_of(value)))).collect()
    }

    pub(super) fn unsigned_main(&self) -> Option<&Field> {
        self.field(self.numbers.first()?).filter(|main| main.role == Role::Amount && is_unsigned(main))
    }

    /// The columns that say what kind of row each is. In a set of accounts each line has a name and no kind.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| {
            let is_line = self.stacked.is_some() || self.time.is_none() || field.is(Word::Account);
            (is_line || field.is(Word::Class) || field.is(Word::Status))
                && !field.is(Word::Team)
                && field.formula.is_none()
                && (2..=MOST_KINDS).contains(&field.distinct)
        })
    }
}

fn has_purchases(kind: &Field) -> bool {
    kind.values.iter().any(|value| Word::Purchase.is_all_of(value))
}

/// A column that the script makes has no range of its own.
fn is_unsigned(field: &Field) -> bool {
    field.range().is_none_or(|(min, _)| min >= 0.0)
}

pub fn values(field: &Field, is_wanted: impl Fn(&str) -> bool) -> Option<Marked> {
    let values: Vec<_> = field.values.iter().filter(|value| is_wanted(value)).cloned().collect();
    (!values.is_empty()).then(|| Marked { column: field.name.clone(), values })
}
