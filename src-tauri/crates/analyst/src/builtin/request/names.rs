//! What a table's columns, values and rows can be called.

use foldhash::HashMap;
use workings_reader::Kind;

use super::lexicon::{Sense, Term};
use super::phrases::{Key, PHRASES};
use super::tokens::{key, tokens};
use crate::builtin::roles::{Field, Formula, Role, Roles, Word, folded, words};
use crate::builtin::wording::plural;

/// Nobody types a longer value, so none is looked for.
pub const MOST_WORDS: usize = 12;

/// Words at the end of a column's name that can go unsaid.
const ENDINGS: [&str; 25] = [
    "name", "type", "method", "id", "no", "number", "code", "count", "c", "f", "kg", "g", "km", "m", "cm", "mm", "eur",
    "usd", "gbp", "€", "$", "£", "%", "pct", "°",
];

/// What each way of naming something costs. The cheapest reading of a request wins, and a tie is put to the user.
pub mod cost {
    pub const COLUMN: u8 = 1;
    pub const VALUE: u8 = 2;
    pub const PHRASE: u8 = 3;
    pub const SHORT_NAME: u8 = 4;
    pub const LAST_WORD: u8 = 5;
    pub const MENTION: u8 = 7;
}

pub struct Names {
    /// By [`key`].
    pub senses: HashMap<String, Vec<Sense>>,
    /// Each name's key and how it is written: the columns, and then the values of the likeliest groupings.
    pub written: Vec<(String, String)>,
}

impl Names {
    /// `tables` are the analysis's other tables.
    pub fn of(roles: &Roles, tables: &[&str]) -> Self {
        let mut names = Self { senses: HashMap::default(), written: Vec::new() };
        let mut fields: Vec<_> = roles.fields.iter().filter(|field| field.role != Role::Empty).collect();
        fields.iter().for_each(|field| names.column(field, roles));
        names.rows(roles);
        for table in tables {
            names.add(&key(table), Term::Table((*table).into()), cost::MENTION);
        }
        fields.sort_by_key(|field| field.distinct);
        fields.iter().for_each(|field| names.values(field));
        names.mentions(roles);
        names
    }

    fn add(&mut self, key: &str, term: Term, cost: u8) {
        let senses = self.senses.entry(key.into()).or_default();
        if !senses.iter().any(|sense| sense.terms[0] == term) {
            senses.push(Sense { terms: vec![term], cost });
        }
    }

    fn column(&mut self, field: &Field, roles: &Roles) {
        let term = Term::Column(field.name.clone());
        let spaced = key(&words(&field.name).join(" "));
        for spelling in [key(&field.name), spaced.clone(), spaced.replace(' ', "")] {
            self.add(&spelling, term.clone(), cost::COLUMN);
        }
        if field.role != Role::Code || field.distinct * 10 < roles.rows * 9 {
            self.written.push((key(&field.name), roles.label(&field.name)));
        }

        if field.role == Role::Category {
            for kind in ["type", "method", "name"] {
                self.add(&format!("{spaced} {kind}"), term.clone(), cost::LAST_WORD);
            }
        }

        // "Customer" is the customer's name before it is the customer's id.
        let is_code = u8::from(field.role == Role::Code || field.is(Word::Id));
        let unbracketed = key(&words(field.name.split(['(', '[']).next().unwrap_or_default()).join(" "));
        let mut short: Vec<_> = unbracketed.split(' ').take_while(|word| !["per", "in"].contains(word)).collect();
        if short.len() > 1 && ["is", "has"].contains(&short[0]) {
            short.remove(0);
        }
        self.add(&short.join(" "), term.clone(), cost::SHORT_NAME);
        while short.len() > 1
            && short.pop_if(|last| ENDINGS.contains(last) || (*last == "date" && field.is(Word::SideDate))).is_some()
        {
            // A sale is the row itself, and not its id.
            if short != [&roles.noun] || is_code == 0 {
                self.add(&short.join(" "), term.clone(), cost::SHORT_NAME + is_code);
            }
        }
        if field.formula.is_none() && is_code == 0 {
            (1..short.len()).for_each(|start| self.add(&short[start..].join(" "), term.clone(), cost::LAST_WORD));
        }
    }

    /// "Orders" are the rows only where a row is known to be a sale, and "people" where it is a person.
    fn rows(&mut self, roles: &Roles) {
        let mut nouns = vec![roles.noun.as_str()];
        if is_of_sales(roles) {
            nouns.extend(["order", "sale", "transaction", "purchase", "receipt"]);
        }
        if is_of_people(roles) {
            nouns.push("person");
        }
        if let Some(people) = recurring_people(roles).map(|field| Term::Column(field.name.clone())) {
            ["person", "people"].into_iter().for_each(|noun| self.add(noun, people.clone(), cost::SHORT_NAME));
            let count = Sense { terms: vec![Term::Key(Key::Count), people], cost: cost::VALUE };
            self.senses.entry("headcount".into()).or_default().push(count);
        } else if roles.noun == "employee" || (roles.noun == "row" && salary(roles).is_some()) {
            nouns.extend(["employee", "worker"]);
            self.add("staff", Term::Key(Key::Rows), cost::PHRASE);
        }
        for noun in nouns {
            // Where an order takes several rows, its id says how many orders there are.
            let is_id = |sense: &Sense| matches!(&sense.terms[0], Term::Column(name) if !roles.is_measured(name));
            if noun == roles.noun || !self.senses.get(noun).is_some_and(|senses| senses.iter().any(is_id)) {
                self.add(noun, Term::Key(Key::Row), cost::COLUMN + u8::from(roles.field(noun).is_some()));
                // "Sales" are money, unless the request counts them.
                if noun != "sale" || super::concepts::column(Key::Sales, roles).is_none_or(|found| found.is_err()) {
                    // Where a row is an item, "items" are no quantity.
                    let cost = if noun == "item" { cost::VALUE } else { cost::SHORT_NAME };
                    self.add(&plural(noun), Term::Key(Key::Rows), cost);
                }
            }
        }
    }

    fn values(&mut self, field: &Field) {
        let cost = cost::VALUE + u8::from(matches!(field.role, Role::FreeText | Role::Code));
        let names_sex = words(&field.name).iter().any(|word| word == "sex" || word == "gender");
        for value in field.values.iter().filter(|value| value.len() <= 10 * MOST_WORDS) {
            let key = key(value);
            let is_same = |sense: &Sense| matches!(&sense.terms[0], Term::Value(name, other) if *name == field.name && folded(other) == folded(value));
            if !key.is_empty() && !self.senses.get(&key).is_some_and(|senses| senses.iter().any(is_same)) {
                self.add(&key, Term::Value(field.name.clone(), value.clone()), cost);
                for word in people(&key).iter().filter(|_| field.distinct <= 6 && names_sex) {
                    self.add(word, Term::Value(field.name.clone(), value.clone()), cost::SHORT_NAME);
                }
                self.written.push((key, value.trim().into()));
            }
        }
    }

    /// A statement names its payees amid references and places, so any word of a description picks rows.
    fn mentions(&mut self, roles: &Roles) {
        let merchants = roles.fields.iter().filter_map(|field| match &field.formula {
            Some(Formula::Payee(written)) => Some(written),
            _ => None,
        });
        let columns = roles.statement.iter().flat_map(|flows| &flows.statement.payees).chain(merchants);
        for field in columns.filter_map(|name| roles.field(name)).filter(|field| field.kind == Kind::Text) {
            for value in &field.values {
                for token in tokens(value) {
                    let word = &value[token.span];
                    if word.len() < 2 || !word.chars().all(char::is_alphabetic) || PHRASES.contains_key(&token.word) {
                        continue;
                    }
                    let senses = self.senses.entry(token.word.clone()).or_default();
                    // "Tesco" is also "TESCO STORES 2041", even where one row says just that.
                    senses.retain(|sense| !matches!(&sense.terms[0], Term::Value(name, _) if *name == field.name));
                    if !senses.iter().any(|sense| matches!(sense.terms[0], Term::Mention(..))) {
                        self.add(&token.word, Term::Mention(field.name.clone(), word.into()), cost::MENTION);
                        self.written.push((token.word, word.into()));
                    }
                }
            }
        }
    }
}

fn people(sex: &str) -> &'static [&'static str] {
    match sex {
        "female" | "f" => &["women", "female"],
        "male" | "m" => &["men", "male"],
        _ => &[],
    }
}

fn is_of_sales(roles: &Roles) -> bool {
    let is_listed = roles.noun == "row" && roles.product.is_some() && !roles.is_series();
    Word::Selling.is_in(&roles.noun) || is_listed
}

pub fn is_of_people(roles: &Roles) -> bool {
    let is_person = Word::Being.is_in(&roles.noun) && roles.noun != "company";
    let has_age = roles.noun == "row" && roles.fields.iter().any(|field| words(&field.name) == ["age"]);
    let has_salary = roles.noun == "row" && salary(roles).is_some();
    let is_about_them = (has_age || has_salary) && recurring_people(roles).is_none();
    is_person || is_about_them || ["passenger", "respondent", "response"].contains(&roles.noun.as_str())
}

/// The column that names the people, where each has several rows, as on a payroll.
fn recurring_people(roles: &Roles) -> Option<&Field> {
    let names_them = |field: &&Field| {
        let is_plain =
            |word: &String| (Word::Being.is_in(word) && word != "company") || Word::Id.is_in(word) || word == "name";
        field.is(Word::Being) && words(&field.name).iter().all(is_plain)
    };
    let keys = roles.fields.iter().filter(|field| matches!(field.role, Role::Category | Role::Name | Role::Code));
    keys.filter(|field| roles.noun == "row" && field.distinct * 2 <= roles.rows).find(names_them)
}

pub fn salary(roles: &Roles) -> Option<&Field> {
    let is_pay = |word: &String| ["salary", "wage", "wages", "pay"].contains(&word.as_str());
    roles.fields.iter().find(|field| field.is_number() && words(&field.name).iter().any(is_pay))
}
