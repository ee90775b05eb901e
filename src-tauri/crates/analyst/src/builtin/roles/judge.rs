//! What one column is, judged alone: from its values first and its name second.

use workings_reader::{Column, Kind};

use super::cells::{Cells, share};
use super::{Field, Role, Word, words};

/// Past this, a column's values are too many to offer or to match in a request.
const MOST_VALUES: usize = 20_000;
const MOST_CODED_CATEGORIES: usize = 31;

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
        if column.kind == Kind::Text && column.distinct <= MOST_VALUES {
            field.values = cells.different_texts();
        }
        field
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

    /// "Num. calls" counts calls, if it is ever zero. "No. facture" is an id.
    fn is_a_count(&self) -> bool {
        let words = words(&self.name);
        let begins = matches!(&words[..], [first, .., _] if ["num", "n", "#"].contains(&first.as_str()));
        self.is(Word::Counted) || (begins && !self.ends_as_id() && self.range().is_some_and(|(min, _)| min == 0.0))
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
