//! One column of the script's table, with its role.

use workings_analysis::heading;
use workings_reader::{Bound, Kind};

use super::words::{Word, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Adds up.
    Amount,
    /// A price, rate, rating or measurement, which is averaged.
    Level,
    /// What stands in an account after each row.
    Balance,
    /// True or false, or 0 or 1.
    Flag,
    Category,
    /// Names its row, such as the country in a table of countries.
    Name,
    Date,
    Year,
    /// An id, postcode, rank or coordinate: no sum or average of it means anything.
    Code,
    FreeText,
    #[default]
    Empty,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The column's name in the script's table.
    pub name: String,
    pub role: Role,
    pub kind: Kind,
    /// A format of the kit's.
    pub format: String,
    pub money: bool,
    pub distinct: usize,
    pub blanks: usize,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    /// Every spelling in a text column, unless there are very many.
    pub values: Vec<String>,
    /// How the script makes it, if it is not one of the file's columns.
    pub formula: Option<Formula>,
    /// The column that says how many stand behind each row's average or rate.
    pub weight: Option<String>,
    /// The id, such as an order's, on each of whose lines this amount is written again.
    pub once_for: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// With a discount, its column and what that is out of: 1 or 100.
    Product { quantity: String, price: String, discount: Option<(String, u8)> },
    /// Sales less cost. With a quantity, the cost is of one unit.
    Profit { sales: String, cost: String, quantity: Option<String> },
    /// A date from a count of seconds since 1970.
    Seconds(String),
    /// A date from columns for its year, its month and perhaps its day.
    Calendar(Vec<String>),
    /// What was spent or earned, less what was planned.
    Difference(String, String),
    /// Whether the answer in a column is one of these.
    Favourable(String, Vec<String>),
    /// A column of merchants without their reference numbers.
    Payee(String),
    /// Made along with others, from a statement's columns or from periods spread across columns.
    Together,
}

impl Field {
    /// A column of numbers that the script makes, in the format of `like`.
    pub fn made(name: &str, role: Role, like: &Self, formula: Formula) -> Self {
        let (format, formula) = (like.format.clone(), Some(formula));
        Self {
            name: name.into(),
            role,
            kind: Kind::Number,
            format,
            formula,
            money: like.money,
            distinct: like.distinct,
            ..Self::default()
        }
    }

    pub fn is(&self, word: Word) -> bool {
        word.is_in(&self.name)
    }

    /// "Shipping cost" goes with an amount, but "Total with shipping" is one.
    pub fn is_an_aside(&self) -> bool {
        let plain = |word: &String| Word::Aside.is_in(word) || ["amount", "total", "cost"].contains(&word.as_str());
        self.is(Word::Aside) && words(&self.name).iter().all(plain)
    }

    /// Whether its name says what there is at one moment, as "population" does and "new subscribers" does not.
    pub fn is_held(&self) -> bool {
        (self.is(Word::Held) && !self.is(Word::Moved)) || Word::HeldAlone.is_all_of(&self.name)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.role, Role::Amount | Role::Level | Role::Balance)
    }

    /// The least and greatest of a column of numbers.
    pub fn range(&self) -> Option<(f64, f64)> {
        match (&self.min, &self.max) {
            (Some(Bound::Number(min)), Some(Bound::Number(max))) => Some((*min, *max)),
            _ => None,
        }
    }

    /// "Cost / click" is a rate, and "Fees/charges" is not.
    pub fn is_a_quotient(&self) -> bool {
        let Some((over, under)) = self.name.split_once('/') else { return false };
        let (over, under) =
            (words(over).pop().unwrap_or_default(), words(under).into_iter().next().unwrap_or_default());
        let is_money = [Word::Money, Word::Gain, Word::In, Word::Out, Word::Home, Word::Total, Word::Price];
        [Word::Money, Word::Tally, Word::Quantity].iter().any(|word| word.is_in(&over))
            && under.starts_with(char::is_alphabetic)
            && !is_money.iter().any(|word| word.is_in(&under))
            && under != "loss"
    }

    /// A survey's question, by its wording or as "Q3".
    pub fn is_a_question(&self) -> bool {
        let numbered = matches!(&words(&self.name)[..], [q, n, ..] if q == "q" && n.parse::<u8>().is_ok());
        let rating = self.range().is_some_and(|(min, max)| min >= 0.0 && max <= 10.0);
        heading::is_a_question(&self.name) || (numbered && rating)
    }
}
