//! The order in which roles are settled: each column alone, then the table's kind, then what is to be made.

use workings_reader::{Kind, Reading, Table};

use super::overlap::is_an_order_id;
use super::{Cells, Field, Flow, Marked, Product, Role, Roles, Word, arithmetic, card, layout, rank, statement};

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
        let is_by_sign = |flow: &Flow| matches!(flow, Flow::Signed(_) | Flow::Reversed(_));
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
        let are_data = reading.answers.get("total-rows").is_some_and(|answer| answer == "keep");
        roles.totals = roles.totals(table).filter(|_| statement.is_none() && !are_data).unwrap_or_default();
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
        let is_of_orders = |field: &Field| field.formula.is_some() && self.fields.iter().any(is_an_order_id);
        self.sales = main
            .filter(|field| field.role == Role::Amount && (Word::Selling.is_in(&self.noun) || is_of_orders(field)))
            .filter(|field| rank::could_be_sales(field) || (is_total(field) && field.is(Word::Price)))
            .map(|field| field.name.clone());
    }
}
