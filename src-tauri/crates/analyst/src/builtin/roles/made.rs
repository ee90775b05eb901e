//! Columns that the script makes, because the file holds the figure only in parts.

use workings_reader::{Bound, Kind, Table};

use super::cells::share;
use super::field::{Field, Formula, Role};
use super::layout::Across;
use super::statement::{Book, Flow, Statement};
use super::{Roles, Word};

/// The names of the columns made from a statement. In a journal, debits stand for money in and credits for money out.
#[derive(Clone, Debug)]
pub struct Flows {
    pub statement: Statement,
    pub net: String,
    pub money_in: String,
    pub money_out: String,
    pub payee: Option<String>,
}

/// The names of the two columns that take the place of those across which periods are spread.
#[derive(Clone, Debug)]
pub struct Stacked {
    pub across: Across,
    pub period: String,
    pub value: String,
}

impl Roles {
    /// Adds a field under its name, or the nearest that is free, and gives that name.
    pub(super) fn add(&mut self, mut field: Field) -> String {
        let stem = field.name.clone();
        let mut others = (2..).map(|number| format!("{stem} {number}"));
        while self.field(&field.name).is_some() {
            field.name = others.next().unwrap_or_default();
        }
        self.fields.push(field.clone());
        field.name
    }

    pub(super) fn make_dates(&mut self) {
        const SECONDS_1990_TO_2060: std::ops::Range<f64> = 6.3e8..2.84e9;
        let in_seconds = |field: &&Field| {
            let range = field.range().filter(|_| field.is(Word::Date));
            range.is_some_and(|(min, max)| SECONDS_1990_TO_2060.contains(&min) && SECONDS_1990_TO_2060.contains(&max))
        };
        let found: Vec<Field> = self.fields.iter().filter(in_seconds).cloned().collect();
        found.iter().for_each(|field| self.set_role(&field.name, Role::Code));
        if let Some(field) = found.first().filter(|_| self.with_role(Role::Date).next().is_none()) {
            let made = Field::made("date", Role::Date, field, Formula::Seconds(field.name.clone()));
            self.add(Field { kind: Kind::Date, ..made });
        }
    }

    /// Where a table has quantities and prices but no amount of money.
    pub(super) fn make_amount(&mut self) {
        let is_other = |field: &Field| {
            let other = |word: &String| ["volume", "reorder", "exchange"].contains(&word.as_str());
            super::words(&field.name).iter().any(other) || (field.is(Word::Aside) && field.is(Word::Ratio))
        };
        let named = |role, word| self.with_role(role).find(|field| field.is(word) && !is_other(field)).cloned();
        let price = named(Role::Level, Word::Price).filter(|price| price.format != "percent");
        let quantity = named(Role::Amount, Word::Quantity);
        if let (Some(quantity), Some(price)) = (quantity, price)
            && !self.with_role(Role::Amount).any(|field| {
                let is_other = field.is(Word::Cost) || field.is_an_aside() || field.once_for.is_some();
                (field.money || field.is(Word::Total)) && !is_other && field.name != quantity.name
            })
        {
            let discount = self.discount();
            let name = match discount {
                Some(_) => "amount after discount".into(),
                None => format!("{} × {}", quantity.name, price.name),
            };
            let formula = Formula::Product { quantity: quantity.name.clone(), price: price.name.clone(), discount };
            let total = self.add(Field { money: true, ..Field::made(&name, Role::Amount, &price, formula) });
            self.product = Some(super::Product { quantity: quantity.name, price: price.name, total });
        }
    }

    /// Where each row is a customer's purchase on a date, and nothing counts units, its price is what was taken.
    pub(super) fn take_price_as_amount(&mut self) {
        let names_buyer = |field: &Field| !field.is_number() && field.is(Word::Buyer);
        let is_rival = |field: &Field| field.is(Word::Quantity) || (field.money && !field.is(Word::Aside));
        let is_bought = self.fields.iter().any(names_buyer) && self.with_role(Role::Date).next().is_some();
        if is_bought && !self.snapshots && !self.with_role(Role::Amount).any(is_rival) {
            let is_price = |field: &&mut Field| field.role == Role::Level && Word::Charged.is_all_of(&field.name);
            if let Some(price) = self.fields.iter_mut().find(is_price) {
                (price.role, price.money) = (Role::Amount, true);
            }
        }
    }

    /// The column that gives a discount as a share of the price, and what that share is out of.
    fn discount(&self) -> Option<(String, u8)> {
        let field = self.fields.iter().find(|field| field.is(Word::Discount) && !field.money)?;
        match field.range().filter(|(min, _)| *min >= 0.0)? {
            (_, ..1.0) => Some((field.name.clone(), 1)),
            (_, ..=1.0) if field.format == "percent" => Some((field.name.clone(), 1)),
            (_, 2.0..=100.0) if field.is(Word::Ratio) => Some((field.name.clone(), 100)),
            _ => None,
        }
    }

    /// A cost is of one unit if it stays below the price even where several units were sold.
    pub(super) fn make_profit(&mut self, table: &Table) {
        let columns = self.columns(table);
        let cells = |name: &str| columns.iter().find(|(field, _)| field.name == name).map(|(_, cells)| *cells);
        let factors = self.product.iter().flat_map(|product| [&product.price, &product.total]).collect::<Vec<_>>();
        let is_cost = |field: &Field| {
            let plain = |word: &String| {
                [Word::Cost, Word::Total].iter().any(|list| list.is_in(word))
                    || ["unit", "per", "price", "of", "goods", "sold"].contains(&word.as_str())
            };
            field.is_number() && field.is(Word::Cost) && super::words(&field.name).iter().all(plain)
        };
        let mut costs = columns.iter().filter(|(field, _)| is_cost(field) && !factors.contains(&&field.name));
        let sales = self.numbers.first().and_then(|name| self.field(name));
        let sales = sales.filter(|sales| {
            sales.role == Role::Amount && !sales.is(Word::Cost) && (self.sales.is_some() || sales.is(Word::Sales))
        });
        let (Some(&(cost, cost_cells)), None, Some(sales)) = (costs.next(), costs.next(), sales) else { return };
        if self.fields.iter().any(|field| super::words(&field.name).contains(&"profit".into())) {
            return;
        }
        let per_unit = self.product.as_ref().filter(|product| {
            let (Some(quantity), Some(price)) = (cells(&product.quantity), cells(&product.price)) else { return false };
            let several = cost_cells.probes().filter(|&row| quantity.number(row) > Some(2.0));
            cost.is(Word::Ratio) || share(several.map(|row| cost_cells.number(row) <= price.number(row))) > 0.9
        });
        if per_unit.is_none() && cost.is(Word::Ratio) {
            return;
        }
        let quantity = per_unit.map(|product| product.quantity.clone());
        let (cost, role) = (cost.name.clone(), if quantity.is_some() { Role::Level } else { Role::Amount });
        let formula = Formula::Profit { sales: sales.name.clone(), cost: cost.clone(), quantity };
        let (main, profit) = (sales.name.clone(), Field::made("profit", Role::Amount, sales, formula));
        let profit = self.add(profit);
        self.set_role(&cost, role);
        let factors = self.product.iter().flat_map(|product| [product.quantity.clone(), product.price.clone()]);
        self.related.push([main, cost, profit.clone()].into_iter().chain(factors).collect());
        self.numbers.insert(1, profit.clone());
        self.gap = Some(profit);
    }

    pub(super) fn make_flows(&mut self, statement: Statement) {
        let sources = statement.flow.columns().into_iter().chain(&statement.balance);
        let sources: Vec<Field> = sources.filter_map(|name| self.field(name)).cloned().collect();
        let like =
            sources.iter().find(|field| field.format != "number").or(sources.first()).cloned().unwrap_or_default();
        for field in sources.iter().filter(|field| field.kind == Kind::Number) {
            let is_balance = statement.balance.as_ref() == Some(&field.name);
            if let Some(field) = self.field_mut(&field.name) {
                field.role = if is_balance { Role::Balance } else { Role::Amount };
                field.format.clone_from(&like.format);
            }
        }
        let names = match statement.book {
            Book::Journal => ["credits", "debits", "net amount"],
            Book::Stock => ["units out", "units in", "net units"],
            Book::Bank | Book::Accounts => ["money out", "money in", "net amount"],
        };
        let money = statement.book != Book::Stock;
        let [money_out, money_in, net] =
            names.map(|name| self.add(Field { money, ..Field::made(name, Role::Amount, &like, Formula::Together) }));
        let payee = statement.payees.first().and_then(|name| self.field(name)).cloned().map(|first| {
            let made = Field { name: "payee".into(), role: Role::Category, formula: Some(Formula::Together), ..first };
            // Its values lose their reference numbers, so the file's spellings may not be among them.
            self.add(Field { values: Vec::new(), ..made })
        });
        self.noun = match statement.book {
            Book::Bank | Book::Stock => "transaction",
            Book::Journal => "line",
            Book::Accounts => "row",
        }
        .into();
        self.product = None;
        self.numbers = vec![money_out.clone(), money_in.clone(), net.clone()];
        self.related = vec![self.numbers.clone()];
        self.groups.retain(|name| {
            !statement.payees.contains(name) && !statement.flow.columns().contains(&name) && !Word::Status.is_in(name)
        });
        if statement.is_journal() {
            self.groups.sort_by_key(|name| !Word::Account.is_in(name));
        } else {
            self.groups.retain(|name| !Word::Id.is_in(name) || Word::Name.is_in(name));
        }
        self.groups.truncate(3);
        self.groups.splice(..0, payee.clone());
        if let (Book::Accounts, Flow::Marked { marks, .. }) = (statement.book, &statement.flow) {
            self.groups.insert(0, marks.clone());
        }
        self.statement = Some(Flows { statement, net, money_in, money_out, payee });
    }

    /// From here on the fields describe the stacked table, in which any other number would be repeated.
    pub(super) fn make_stacked(&mut self, across: Across, table: &Table) {
        let columns = self.columns(table);
        let spread: Vec<_> = columns.iter().filter(|(field, _)| across.columns.contains(&field.name)).collect();
        let Some(like) = spread.first().map(|(field, _)| (*field).clone()) else { return };
        let is_level = like.format == "percent" || Word::Ratio.is_in(&across.stem) || Word::Level.is_in(&across.stem);
        let has_total = self.fields.iter().any(|field| field.is_number() && Word::Whole.is_all_of(&field.name));
        let tallies = spread.iter().all(|(_, cells)| cells.is_whole() && cells.numbers().all(|number| number >= 0.0));
        let names_outlays = |field: &Field| field.values.iter().any(|line| Word::Outlay.is_in(line));
        let are_accounts = self.fields.iter().any(names_outlays);
        let adds_up = !is_level && (like.money || like.role == Role::Amount || has_total || tallies || are_accounts);
        let name = if across.stem.is_empty() { "value" } else { &across.stem };
        let value = Field::made(name, if adds_up { Role::Amount } else { Role::Level }, &like, Formula::Together);
        let ends = spread.iter().filter_map(|(field, _)| field.range()).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let value = Field { min: ends.map(|it| Bound::Number(it.0)), max: ends.map(|it| Bound::Number(it.1)), ..value };

        self.snapshots = true;
        let is_a_stock = value.is_held() && across.dates.is_some();
        let value = Field { role: if is_a_stock { Role::Balance } else { value.role }, ..value };

        let bound = |date: Option<&jiff::civil::Date>| date.map(|date| Bound::Date(date.to_string()));
        let (formula, distinct) = (Some(Formula::Together), across.columns.len());
        let period = Field { name: "period".into(), formula, distinct, ..Field::default() };
        let period = match &across.dates {
            Some(dates) => {
                let (min, max) = (bound(dates.iter().min()), bound(dates.iter().max()));
                Field { role: Role::Date, kind: Kind::Date, min, max, ..period }
            }
            None => Field { role: Role::Category, values: across.columns.clone(), ..period },
        };
        let (period, value) = (self.add(period), self.add(value));
        let gone =
            |field: &&mut Field| field.formula.is_none() && (field.is_number() || across.columns.contains(&field.name));
        self.fields.iter_mut().filter(gone).for_each(|field| field.role = Role::Empty);
        self.groups.retain(|name| !across.columns.contains(name));
        match across.dates {
            Some(_) => self.time = Some(period.clone()),
            None => self.groups.insert(0, period.clone()),
        }
        (self.numbers, self.product, self.noun) = (vec![value.clone()], None, "row".into());
        self.stacked = Some(Stacked { across, period, value });
    }
}
