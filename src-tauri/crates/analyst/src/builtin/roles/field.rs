//! What one column is, judged alone: from its values first and its name second.

use workings_analysis::heading;
use workings_reader::{Bound, Column, Kind};

use super::cells::{Cells, share};
use super::words::{Word, words};

/// Past this, a column's values are too many to offer or to match in a request.
const MOST_VALUES: usize = 20_000;
const MOST_CODED_CATEGORIES: usize = 31;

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
    /// A number such as 99 or -999 that stands for "no answer" among the real ones.
    pub placeholder: Option<f64>,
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
    pub fn read(column: &Column, cells: Cells, rows: usize) -> Self {
        let format = match &column.currency {
            _ if column.percent => "percent".into(),
            Some(currency) => format!("currency:{currency}"),
            None => "number".into(),
        };
        let mut field = Self {
            name: column.name.clone(),
            role: Role::Empty,
            kind: column.kind,
            format,
            money: column.currency.is_some() || (Word::Money.is_in(&column.name) && !column.percent),
            distinct: column.distinct,
            blanks: column.blanks,
            min: column.min.clone(),
            max: column.max.clone(),
            ..Self::default()
        };
        let filled = rows.saturating_sub(column.blanks);
        field.role = match column.kind {
            Kind::Empty => Role::Empty,
            Kind::Boolean => Role::Flag,
            Kind::Date => Role::Date,
            Kind::Number => field.number_role(column, cells, filled),
            Kind::Text => field.text_role(cells, filled),
        };
        field.placeholder = field.find_placeholder(cells);
        if column.kind == Kind::Text && column.distinct <= MOST_VALUES {
            field.values = cells.different_texts();
        }
        field
    }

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

    fn number_role(&self, column: &Column, cells: Cells, filled: usize) -> Role {
        if column.percent {
            return Role::Level;
        }
        let tally = self.is_a_count() || self.is(Word::Tally) || self.is(Word::Quantity);
        let adds_up = self.money || tally || self.is(Word::Total);
        if column.currency.is_none()
            && cells.is_whole()
            && let Some(role) = self.whole_number_role(cells, filled, adds_up)
        {
            return role;
        }
        match () {
            () if self.is(Word::Position) && !adds_up => Role::Code,
            // Evenly spaced, it is the axis along which the rest was measured.
            () if !adds_up && !self.is(Word::Outcome) && filled >= 30 && cells.regularity(0.01) > 0.95 => Role::Code,
            () if self.is(Word::Ratio) || self.is_a_quotient() => Role::Level,
            () if self.is(Word::Balance) => Role::Balance,
            () if self.is(Word::Level)
                && !self.is(Word::Counted)
                && !(self.is(Word::Total) && self.is(Word::Price)) =>
            {
                Role::Level
            }
            () if adds_up => Role::Amount,
            // A wrong average misleads less than a wrong sum.
            () => Role::Level,
        }
    }

    /// Whole numbers that are not quantities.
    fn whole_number_role(&self, cells: Cells, filled: usize, adds_up: bool) -> Option<Role> {
        let (min, max) = self.range()?;
        let few = self.distinct <= MOST_CODED_CATEGORIES && self.distinct * 2 <= filled;
        let dense = filled >= 8 && self.distinct == filled && max - min < filled as f64;
        let ascending =
            filled >= 4 && max - min < 1.5 * filled as f64 && share(cells.steps().map(|it| it > 0.0)) > 0.95;
        let counts_rows = min >= 0.0 && (dense || ascending);
        let long_and_even = min >= 1e7 && min.log10().floor() == max.log10().floor();
        let measured = adds_up || self.is(Word::Value) || self.is(Word::Level) || self.is(Word::Balance);
        let fused_id = self.is(Word::FusedId) && !measured;
        let named_id = (self.is(Word::Id) || fused_id) && !self.is_a_count() && !self.is(Word::Ratio) && min >= 0.0;
        Some(match () {
            () if min >= 1700.0 && max <= 2100.0 && self.is(Word::Year) && !adds_up => Role::Year,
            () if min >= 1950.0 && max <= 2050.0 && !measured && !named_id => Role::Year,
            () if named_id && (!adds_up || self.ends_as_id()) => {
                if few {
                    Role::Category
                } else {
                    Role::Code
                }
            }
            () if (min, max) == (0.0, 1.0) && !adds_up => Role::Flag,
            () if measured => return None,
            () if few && (self.is(Word::Class) || self.is(Word::Year)) => Role::Category,
            () if self.is(Word::Class) && self.distinct * 2 <= filled => Role::Code,
            () if self.is(Word::Calendar) && min >= 0.0 && max <= 53.0 => Role::Category,
            () if counts_rows || long_and_even => Role::Code,
            () => return None,
        })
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

    /// A run of nines that lies far beyond all the other ratings or readings.
    fn find_placeholder(&self, cells: Cells) -> Option<f64> {
        let is_reading = self.role == Role::Level && !self.money && !self.is(Word::Price) && self.distinct > 3;
        let (min, max) = self.range().filter(|_| is_reading)?;
        [min, max].into_iter().filter(|end| [99.0, 999.0, 9999.0].contains(&end.abs())).find(|&end| {
            let mut others = cells.numbers().filter(|number| *number != end);
            others.all(|number| number.abs() * 9.0 < end.abs() || (end < -99.0 && number >= 0.0))
        })
    }

    /// "Num. calls" counts calls, if it is ever zero. "No. facture" is an id.
    fn is_a_count(&self) -> bool {
        let words = words(&self.name);
        let begins = matches!(&words[..], [first, .., _] if ["num", "n", "#"].contains(&first.as_str()));
        self.is(Word::Counted) || (begins && !self.ends_as_id() && self.range().is_some_and(|(min, _)| min == 0.0))
    }

    /// A survey's question, by its wording or as "Q3".
    pub fn is_a_question(&self) -> bool {
        let numbered = matches!(&words(&self.name)[..], [q, n, ..] if q == "q" && n.parse::<u8>().is_ok());
        let rating = self.range().is_some_and(|(min, max)| min >= 0.0 && max <= 10.0);
        heading::is_a_question(&self.name) || (numbered && rating)
    }

    /// "Sale no" is an id, though "sale" is money; "no. sales" is not.
    fn ends_as_id(&self) -> bool {
        words(&self.name).last().is_some_and(|last| Word::Id.is_in(last))
    }

    fn text_role(&self, cells: Cells, filled: usize) -> Role {
        let long = share(cells.texts().map(|text| text.chars().count() > 60)) > 0.3;
        let mostly_digits = |text: &str| {
            text.chars().filter(char::is_ascii_digit).count()
                >= text.chars().filter(|c| c.is_alphabetic()).count().max(1)
        };
        let is_a_token = |text: &str| !text.contains(' ') && text.bytes().filter(u8::is_ascii_digit).count() >= 4;
        let coded = share(cells.texts().map(|text| mostly_digits(text) || is_a_token(text))) > 0.8;
        let repeats = self.distinct * 2 <= filled || (self.distinct < filled && self.distinct <= 8);
        let is_clock = |text: &str| text.contains(':') && text.chars().all(|c| c.is_ascii_digit() || c == ':');
        match () {
            () if share(cells.texts().map(is_clock)) > 0.9 => Role::Code,
            () if long && self.distinct > 12 => Role::FreeText,
            () if self.is(Word::Id) && coded && self.distinct * 2 > filled => Role::Code,
            () if repeats && (!coded || self.distinct <= MOST_CODED_CATEGORIES) => Role::Category,
            () if coded || (self.is(Word::Id) && !self.is(Word::Name)) => Role::Code,
            () if long => Role::FreeText,
            () => Role::Name,
        }
    }
}
