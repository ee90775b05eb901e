//! What a table's columns are for, and so what can sensibly be asked of it.

mod accounts;
mod arithmetic;
mod card;
mod cells;
mod derived;
mod field;
mod joined;
mod judge;
mod layout;
mod made;
mod opposed;
mod overlap;
mod rank;
mod read;
mod statement;
#[cfg(test)]
mod tests;
mod ways;
mod words;

use jiff::civil::Date;
use workings_analysis::heading;
use workings_reader::{Bound, Check, Kind, Table};

pub use arithmetic::Product;
pub use cells::Cells;
pub use field::{Field, Formula, Role};
pub use made::{Flows, Stacked};
pub use opposed::Refunds;
pub use statement::{Book, Flow, Statement};
pub use words::{Word, folded, words};

use super::spec::{Aggregate, Measure};

/// The rows in which `column` has one of `values`.
#[derive(Clone, Debug)]
pub struct Marked {
    pub column: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Roles {
    pub rows: usize,
    /// The file's columns in order, and then those that the script makes.
    pub fields: Vec<Field>,
    /// What one row is, such as "sale"; "row" where nothing says.
    pub noun: String,
    /// The columns worth measuring, the one that the table is about first.
    pub numbers: Vec<String>,
    /// The columns worth grouping by, best first.
    pub groups: Vec<String>,
    /// When a row happened: a date or a year.
    pub time: Option<String>,
    /// The amount that is called "sales".
    pub sales: Option<String>,
    /// The id or timestamp that, if otherwise unique, proves identical rows to be repeats.
    pub proof: Option<String>,
    pub product: Option<Product>,
    /// Sets of columns that follow from each other, so that a link between them is no finding.
    pub related: Vec<Vec<String>>,
    /// The column that names each row's currency or unit. No figure mixes its values.
    pub unit: Option<String>,
    pub statement: Option<Flows>,
    pub stacked: Option<Stacked>,
    /// Rows that sum up the others.
    pub totals: Vec<Marked>,
    pub refunds: Option<Refunds>,
    /// The profit, or the distance from the budget, where the script works it out.
    pub gap: Option<String>,
    /// The rows are measurements of one thing, a moment each.
    series: bool,
    /// The same things are counted again on each date.
    snapshots: bool,
    /// The amounts were converted into one currency, so the column of currencies sets no rows apart.
    converted: bool,
    /// The other tables whose columns are among the fields.
    pub joined: Vec<joined::Joined>,
    /// What a column means, while that is open. Until it is answered the roles follow its guess.
    pub check: Option<Check>,
}

impl Roles {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn role(&self, name: &str) -> Role {
        self.field(name).map_or(Role::Empty, |field| field.role)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    /// A column's name as it reads in a sentence.
    pub fn label(&self, name: &str) -> String {
        heading::in_words(name)
    }

    /// The usual way to sum up a column: amounts are added, balances taken at the end, and the rest averaged.
    pub fn measure(&self, name: &str) -> Measure {
        let aggregate = match self.role(name) {
            Role::Amount => Aggregate::Sum,
            Role::Balance if self.has_one_balance() || self.counted_at(name).is_some() => Aggregate::Last,
            Role::Level if self.field(name).is_some_and(|field| field.weight.is_some()) => Aggregate::Weighted,
            Role::Level | Role::Balance | Role::Flag => Aggregate::Mean,
            _ => Aggregate::Distinct,
        };
        Measure::Of(aggregate, name.into())
    }

    /// What the table is about: its main number, or else how many rows there are.
    pub fn main(&self) -> Measure {
        self.numbers.first().map_or(Measure::Rows, |name| self.measure(name))
    }

    /// Whether the column holds figures, as against names, codes and dates.
    pub fn is_measured(&self, name: &str) -> bool {
        self.field(name).is_some_and(Field::is_number)
    }

    /// The first and last day in a column of dates or years.
    pub fn days(&self, name: &str) -> Option<(Date, Date)> {
        let field = self.field(name)?;
        let day = |bound: &Option<Bound>, month, day| match bound.as_ref()? {
            Bound::Date(text) => text.get(..10)?.parse().ok(),
            Bound::Number(year) => Date::new(*year as i16, month, day).ok(),
        };
        day(&field.min, 1, 1).zip(day(&field.max, 12, 31))
    }

    /// Whether the column's values are in the currency or unit that another column names.
    pub fn is_in_units(&self, column: &str) -> bool {
        let is_main = self.numbers.first().is_some_and(|main| main == column);
        let field = self.field(column).filter(|field| field.is_number() && field.format != "percent");
        let is_money = field.is_some_and(|field| field.money || field.role == Role::Balance || field.is(Word::Price));
        self.unit.is_some() && (is_main || is_money)
    }

    pub fn is_text(&self, name: &str) -> bool {
        self.field(name).is_some_and(|field| field.kind == Kind::Text)
    }

    /// Whether it is a statement's money in, money out or net amount.
    pub fn is_flow(&self, name: &str) -> bool {
        self.statement.is_some() && self.numbers.iter().any(|number| number == name)
    }

    /// Whether there is about one row for each date, as in a log of readings or prices.
    pub fn is_series(&self) -> bool {
        self.series
    }

    /// The column of dates, if this is a stock whose rows add up on one date and not over time.
    pub fn counted_at(&self, name: &str) -> Option<&str> {
        self.time.as_deref().filter(|_| self.snapshots && !self.series && self.role(name) == Role::Balance)
    }

    /// The value that marks what really happened, where the unit's other values mark plans.
    pub fn actual(&self) -> Option<&String> {
        rank::actual(self.field(self.unit.as_ref()?)?)
    }

    pub fn are_related(&self, first: &String, second: &String) -> bool {
        self.related.iter().any(|set| set.contains(first) && set.contains(second))
    }

    fn has_one_balance(&self) -> bool {
        let one_account = |flows: &Flows| flows.statement.accounts.iter().all(|name| self.unit.as_ref() == Some(name));
        self.time.is_some() && (self.is_series() || self.statement.as_ref().is_some_and(one_account))
    }

    /// The file's own columns with their values.
    fn columns<'a>(&'a self, table: &'a Table) -> Vec<arithmetic::Column<'a>> {
        let own = self.fields.iter().take(table.look().columns.len());
        own.enumerate().map(|(index, field)| (field, Cells(table.column(index)))).collect()
    }

    fn field_mut(&mut self, name: &str) -> Option<&mut Field> {
        self.fields.iter_mut().find(|field| field.name == name)
    }

    fn set_role(&mut self, name: &str, role: Role) {
        if let Some(field) = self.field_mut(name) {
            field.role = role;
        }
    }
}
