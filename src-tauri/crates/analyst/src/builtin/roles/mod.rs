//! What a table's columns are for, and so what can sensibly be asked of it.

mod arithmetic;
mod cells;
mod field;
mod rank;
mod words;

use workings_reader::{Check, Kind, Reading, Table};

pub use arithmetic::Product;
use cells::Cells;
pub use field::{Field, Role};
pub use words::{Word, folded, words};

use super::spec::{Aggregate, Measure};

#[derive(Clone, Debug, Default)]
pub struct Roles {
    pub rows: usize,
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
    /// Which column is sales, while that is open. Until it is answered the roles follow its guess.
    pub check: Option<Check>,
}

impl Roles {
    pub fn read(name: &str, table: &Table, reading: &Reading) -> Self {
        let look = table.look();
        let cells = |index| Cells(table.column(index));
        let read = look.columns.iter().enumerate().map(|(index, column)| Field::read(column, cells(index), look.rows));
        let mut roles = Self { rows: look.rows, fields: read.collect(), ..Self::default() };

        roles.product = arithmetic::product(&roles.columns(table));
        if let Some(Product { quantity, price, total }) = roles.product.clone() {
            roles.set_role(&quantity, Role::Amount);
            roles.set_role(&price, Role::Level);
            roles.set_role(&total, Role::Amount);
        }
        roles.time = rank::time(&roles);
        roles.proof = rank::proof(&roles, table);
        roles.noun = rank::noun(&roles, name);
        roles.groups = rank::groups(&roles, table);
        roles.numbers = rank::numbers(&roles);
        roles.settle_sales(table, reading);
        roles
    }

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
        name.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The usual way to sum up a column: amounts are added, balances taken at the end, and the rest averaged.
    pub fn measure(&self, name: &str) -> Measure {
        let aggregate = match self.role(name) {
            Role::Amount => Aggregate::Sum,
            Role::Balance if self.time.is_some() => Aggregate::Last,
            Role::Level | Role::Balance | Role::Flag => Aggregate::Mean,
            _ => Aggregate::Distinct,
        };
        Measure::Of(aggregate, name.into())
    }

    /// What the table is about: its main number, or else how many rows there are.
    pub fn main(&self) -> Measure {
        self.numbers.first().map_or(Measure::Rows, |name| self.measure(name))
    }

    pub fn is_text(&self, name: &str) -> bool {
        self.field(name).is_some_and(|field| field.kind == Kind::Text)
    }

    /// The file's own columns with their values.
    fn columns<'a>(&'a self, table: &'a Table) -> Vec<arithmetic::Column<'a>> {
        let own = self.fields.iter().take(table.look().columns.len());
        own.enumerate().map(|(index, field)| (field, Cells(table.column(index)))).collect()
    }

    fn set_role(&mut self, name: &str, role: Role) {
        self.fields.iter_mut().filter(|field| field.name == name).for_each(|field| field.role = role);
    }

    fn settle_sales(&mut self, table: &Table, reading: &Reading) {
        let check = rank::sales_check(self, table);
        let answer = check.as_ref().and_then(|check| reading.answers.get(&check.id));
        match answer.and_then(|answer| self.numbers.iter().position(|name| name == answer)) {
            Some(place) => self.numbers[..=place].rotate_right(1),
            None => self.check = check,
        }
        let main = self.numbers.first().and_then(|name| self.field(name));
        let is_total = |field: &Field| self.product.as_ref().is_some_and(|product| product.total == field.name);
        self.sales = main
            .filter(|field| field.role == Role::Amount && Word::Selling.is_in(&self.noun))
            .filter(|field| rank::could_be_sales(field) || (is_total(field) && field.is(Word::Price)))
            .map(|field| field.name.clone());
    }
}
