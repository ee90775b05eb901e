//! The roles of a table with another's columns joined to it.

use workings_reader::Kind;

use super::{Field, Formula, Role, Roles, Word, rank};
use crate::builtin::spec::Join;

#[derive(Clone, Debug)]
pub struct Joined {
    pub join: Join,
    /// Each column's name in the other table, and in this one.
    pub columns: Vec<(String, String)>,
    /// The figures that now stand in several rows each, and so must not be added up.
    repeated: Vec<String>,
}

impl Roles {
    pub fn join(&mut self, join: &Join, other: &Self) {
        let keys_repeat = self.field(&join.key).is_none_or(|key| key.distinct + key.blanks < self.rows);
        let mut repeated = Vec::new();
        if join.multiplies {
            repeated.extend(self.fields.iter().filter(|field| field.is_number()).map(|field| field.name.clone()));
            (self.noun, self.sales, self.proof) = ("row".into(), None, None);
        }
        let mut columns = Vec::new();
        let own = other.fields.iter().filter(|field| field.formula.is_none() && field.role != Role::Empty);
        for field in own.filter(|field| field.name != join.their_key) {
            let is_taken = self.fields.iter().any(|own| own.name.eq_ignore_ascii_case(&field.name));
            let is_bare = ["name", "title"].contains(&field.name.to_lowercase().as_str());
            let table =
                join.table.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'e']) || Word::Noun.is_in(stem));
            let name = match is_taken || is_bare {
                true => format!("{} {}", table.unwrap_or(&join.table), field.name),
                false => field.name.clone(),
            };
            // What names one customer is a category among their orders.
            let role = if field.role == Role::Name && keys_repeat { Role::Category } else { field.role };
            let name = self.add(Field { name, role, blanks: 0, weight: None, ..field.clone() });
            if keys_repeat && field.is_number() {
                repeated.push(name.clone());
            }
            if role == Role::Category && field.distinct > 1 {
                self.place_group(&name, field.role == Role::Name, &join.key);
            }
            columns.push((field.name.clone(), name));
        }
        for name in &repeated {
            self.set_role(name, Role::Level);
        }
        self.joined.push(Joined { join: join.clone(), columns, repeated });
        if self.statement.is_none() && self.stacked.is_none() {
            self.measure_joined(other);
        }
    }

    pub fn is_repeated(&self, name: &str) -> bool {
        self.joined.iter().any(|joined| joined.repeated.iter().any(|repeated| repeated == name))
    }

    /// A name takes the place of its code. Other categories come after the table's own best one.
    fn place_group(&mut self, name: &str, is_name: bool, key: &str) {
        let code = self.groups.iter().position(|group| group == key).filter(|_| Word::Id.is_in(key));
        match code {
            Some(place) if is_name => self.groups[place] = name.into(),
            _ if is_name => self.groups.push(name.into()),
            _ => {
                let own = self.groups.iter().take(1).filter(|group| !Word::Id.is_in(group)).count();
                let is_joined =
                    |group: &&String| self.joined.iter().flat_map(|it| &it.columns).any(|(_, to)| to == *group);
                let earlier = self.groups.iter().skip(own).take_while(is_joined).count();
                self.groups.insert(own + earlier, name.into());
            }
        }
    }

    /// Quantities in one table and prices or costs in the other give sales and profit.
    fn measure_joined(&mut self, other: &Self) {
        let Some(joined) = self.joined.last().cloned() else { return };
        let brought = |name: &String| joined.columns.iter().find(|(from, _)| from == name).map(|(_, to)| to.clone());
        if self.time.is_none() && (joined.join.multiplies || self.with_role(Role::Date).count() == 1) {
            let is_event = |name: &String| {
                joined.join.multiplies || Word::Selling.is_in(&other.noun) && !Word::SideDate.is_in(name)
            };
            self.time = other.time.as_ref().filter(|name| is_event(name)).and_then(brought);
        }
        let is_cost = |field: &&Field| {
            field.kind == Kind::Number && field.is(Word::Cost) && joined.repeated.contains(&field.name)
        };
        let costs: Vec<Field> = self.fields.iter().filter(is_cost).cloned().collect();
        let is_money = |field: &Field| field.money && !field.is(Word::Cost);
        if self.product.is_none() && !self.with_role(Role::Amount).any(is_money) {
            // A cost must not pass for the price.
            costs.iter().for_each(|cost| self.set_role(&cost.name, Role::Code));
            self.make_amount();
            costs.iter().for_each(|cost| self.set_role(&cost.name, Role::Level));
            let made = self.product.as_ref().map(|product| product.total.clone());
            self.sales = made.filter(|_| Word::Selling.is_in(&self.noun) || !costs.is_empty());
        }
        let main = self.product.as_ref().map(|product| &product.total).or(self.numbers.first());
        let main = main.filter(|_| !joined.join.multiplies).cloned();
        let mut ranked = rank::numbers(self);
        ranked.retain(|name| !self.is_repeated(name) && Some(name) != main.as_ref());
        self.numbers = main.into_iter().chain(ranked).collect();

        let quantities = self.with_role(Role::Amount).filter(|field| field.is(Word::Quantity) && !field.money);
        let quantities: Vec<_> = quantities.map(|field| field.name.clone()).collect();
        let sales = self.sales.as_ref().and_then(|name| self.field(name)).cloned();
        let is_of_goods = Word::ThingCode.is_in(&joined.join.key) && !Word::Being.is_in(&joined.join.key);
        if let ([cost], [quantity], Some(sales), None) = (&costs[..], &quantities[..], sales, self.field("profit"))
            && is_of_goods
        {
            let (cost, quantity) = (cost.name.clone(), Some(quantity.clone()));
            let formula = Formula::Profit { sales: sales.name.clone(), cost, quantity };
            let profit = self.add(Field::made("profit", Role::Amount, &sales, formula));
            self.numbers.insert(1.min(self.numbers.len()), profit.clone());
            self.gap = Some(profit);
        }
        self.related.extend(rank::related_by_name(self));
        let made = self.fields.iter().filter(|field| field.formula.is_some() || field.is(Word::Quantity));
        let made: Vec<_> = made.filter(|field| field.is_number()).map(|field| field.name.clone()).collect();
        self.related.push(made);
    }
}
