//! What a table's columns are for, and so what can sensibly be asked of it.

mod accounts;
mod arithmetic;
mod card;
mod cells;
mod derived;
mod field;
mod joined;
mod layout;
mod made;
mod opposed;
mod overlap;
mod rank;
mod statement;
#[cfg(test)]
mod tests;
mod words;

use jiff::civil::Date;
use workings_analysis::heading;
use workings_reader::{Bound, Check, Kind, Reading, Table};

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
    pub fn read(name: &str, table: &Table, reading: &Reading) -> Self {
        let look = table.look();
        let cells = |index| Cells(table.column(index));
        let read = look.columns.iter().enumerate().map(|(index, column)| Field::read(column, cells(index), look.rows));
        let mut roles = Self { rows: look.rows, fields: read.collect(), ..Self::default() };

        roles.set_aside_foreign();
        roles.make_dates();
        roles.make_date_from_parts();
        roles.time = rank::time(&roles);
        let is_dated = roles.with_role(Role::Date).next().is_some();
        let card = card::find(&roles.columns(table), reading);
        let statement = statement::find(&roles.columns(table), card.as_ref())
            .filter(|found| is_dated || found.balance.iter().any(|name| Word::Balance.is_in(name)));
        let is_by_sign = |flow: &Flow| matches!(flow, Flow::Reversed(_));
        roles.check = card.filter(|_| statement.iter().any(|it| is_by_sign(&it.flow))).and_then(|card| card.check);
        let across = layout::across(&roles.fields).filter(|_| roles.time.is_none());
        if statement.is_none() && across.is_none() {
            roles.relate(table);
        }
        roles.proof = rank::proof(&roles, table);
        roles.noun = rank::noun(&roles, name);
        if statement.is_none() {
            roles.add_up_holders_balances(table);
        }
        roles.groups = rank::groups(&roles, table);
        roles.make_favourable();
        roles.numbers = rank::numbers(&roles);
        roles.drop_groups_of_lines(table);
        roles.series = statement.is_none() && rank::is_series(&roles, table);
        roles.totals = roles.totals(table).filter(|_| statement.is_none()).unwrap_or_default();
        if let Some(across) = across.filter(|_| statement.is_none()) {
            roles.make_stacked(across, table);
        }
        match statement.or_else(|| roles.find_accounts(table, reading)) {
            Some(statement) => roles.make_flows(statement),
            None if roles.stacked.is_some() => {}
            None => {
                roles.settle_sales(table, reading);
                roles.find_refunds();
                roles.make_profit(table);
                roles.make_variance();
                roles.make_merchant();
            }
        }
        roles.unit = rank::unit(&roles);
        roles.groups.retain(|name| roles.unit.as_ref() != Some(name));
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

    /// Lets the columns' arithmetic overrule what their names suggested.
    fn relate(&mut self, table: &Table) {
        for name in arithmetic::false_totals(&self.columns(table)) {
            self.set_role(&name, Role::Level);
        }
        // Beside a supplier or an invoice number, a bare "value" is money.
        let is_a_ledger = self.fields.iter().any(|field| field.kind == Kind::Text && field.is(Word::Ledger));
        for field in self.fields.iter_mut().filter(|field| is_a_ledger && field.name.eq_ignore_ascii_case("value")) {
            if field.role == Role::Level && field.format == "number" {
                (field.role, field.money) = (Role::Amount, true);
            }
        }
        self.find_balances(table);
        self.find_order_amounts(table);
        self.product = arithmetic::product(&self.columns(table));
        match self.product.clone() {
            Some(Product { quantity, price, total }) => {
                self.set_role(&quantity, Role::Amount);
                self.set_role(&price, Role::Level);
                self.set_role(&total, Role::Amount);
                // It follows from its own line, however alike an order's lines are.
                if let Some(field) = self.field_mut(&total) {
                    field.once_for = None;
                }
            }
            None => {
                self.make_amount();
                self.take_price_as_amount();
            }
        }
        self.related = arithmetic::identities(&self.columns(table));
        self.related.extend(rank::related_by_name(self));
        let price = self.product.as_ref().map(|product| product.price.clone());
        let rates = arithmetic::rates(&self.columns(table));
        self.related.extend(rates.iter().map(|set| set.to_vec()));
        for (rate, base) in rank::weights(self).into_iter().chain(rates.into_iter().map(|[rate, _, base]| (rate, base)))
        {
            let is_a_price = |field: &Field| price.as_ref() == Some(&rate) || (field.money && !field.is_a_quotient());
            if let Some(field) = self.field_mut(&rate).filter(|field| !is_a_price(field)) {
                field.weight = Some(base);
            }
        }
    }

    fn totals(&self, table: &Table) -> Option<Vec<Marked>> {
        let columns = self.columns(table);
        let amount = self.numbers.iter().find_map(|name| columns.iter().find(|(field, _)| &field.name == name))?;
        Some(layout::totals(&columns, *amount))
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
