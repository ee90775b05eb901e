//! Columns that the script makes so that a figure can be had at all: a date from its parts, a share from answers.

use workings_reader::{Bound, Kind};

use super::field::{Field, Formula, Role};
use super::{Roles, Word, words};
use crate::builtin::wording::MONTHS;

impl Roles {
    pub(super) fn make_date_from_parts(&mut self) {
        let part = |names: &[&str], most: f64| {
            let is_month = |value: &String| MONTHS.iter().any(|month| month == value || &month[..3] == value);
            self.fields.iter().find(|field| {
                let named = matches!(&words(&field.name)[..], [only] if names.contains(&only.as_str()));
                let in_words = !field.values.is_empty() && field.values.iter().all(is_month);
                named && (in_words || field.range().is_some_and(|(min, max)| min >= 1.0 && max <= most))
            })
        };
        let (year, month) = (self.with_role(Role::Year).next(), part(&["month", "monat", "mois", "mes"], 12.0));
        let (Some(year), Some(month), None) = (year, month, self.with_role(Role::Date).next()) else { return };
        let day = part(&["day", "tag", "jour", "día"], 31.0).filter(|day| day.distinct > 7);
        let parts: Vec<&Field> = [year, month].into_iter().chain(day).collect();
        let (first, last) = year.range().unwrap_or_default();
        let date = Field {
            name: "date".into(),
            role: Role::Date,
            kind: Kind::Date,
            distinct: parts.iter().map(|part| part.distinct).product::<usize>().min(self.rows),
            min: Some(Bound::Date(format!("{first}-01-01"))),
            max: Some(Bound::Date(format!("{last}-12-31"))),
            formula: Some(Formula::Calendar(parts.iter().map(|part| part.name.clone()).collect())),
            ..Field::default()
        };
        self.add(date);
    }

    /// Answers on a scale are summed up by the share that is in favour.
    pub(super) fn make_favourable(&mut self) {
        let scales: Vec<Field> = self.fields.iter().filter(|field| is_on_a_scale(field)).cloned().collect();
        for scale in scales {
            let answers = scale.values.iter().filter(|answer| Word::Favourable.is_all_of(answer)).cloned().collect();
            self.groups.retain(|name| *name != scale.name);
            self.add(Field {
                name: format!("{} (favourable)", scale.name),
                role: Role::Flag,
                kind: Kind::Number,
                format: "number".into(),
                distinct: 2,
                blanks: scale.blanks,
                formula: Some(Formula::Favourable(scale.name, answers)),
                ..Field::default()
            });
        }
    }

    /// A table of a budget and what came of it is about the second, and the distance between them.
    pub(super) fn make_variance(&mut self) {
        let plain = || self.numbers.iter().filter_map(|name| self.field(name)).filter(|it| it.format != "percent");
        let planned = plain().find(|it| it.role == Role::Amount && it.is(Word::Planned) && !it.is(Word::Gain));
        let actual = plain().find(|field| field.is(Word::Actual) && !field.is(Word::Planned));
        let (Some(planned), Some(actual), None) = (planned.cloned(), actual.cloned(), &self.gap) else { return };
        let name = format!("{} less {}", self.label(&actual.name), self.label(&planned.name));
        let formula = Formula::Difference(actual.name.clone(), planned.name.clone());
        let gap = self.add(Field::made(&name, Role::Amount, &actual, formula));
        self.set_role(&actual.name, Role::Amount);
        let first = [actual.name, gap.clone(), planned.name];
        // The file's own variance may run either way, and would only repeat this one.
        self.numbers.retain(|name| !first.contains(name) && !Word::Gain.is_in(name));
        self.numbers.splice(..0, first.clone());
        self.related.push(first.to_vec());
        self.gap = Some(gap);
    }

    /// On a list of card payments a reference number makes every merchant's name different.
    pub(super) fn make_merchant(&mut self) {
        let has_references = |field: &&Field| {
            let marked = field.values.iter().filter(|value| value.bytes().filter(u8::is_ascii_digit).count() >= 3);
            (field.is(Word::Payee) || field.is(Word::Memo)) && marked.count() * 2 > field.values.len()
        };
        let spends = self.numbers.first().and_then(|name| self.field(name)).is_some_and(|main| main.money);
        let found = self.with_role(Role::Name).find(has_references).filter(|_| spends && self.noun == "row");
        let Some(merchant) = found.filter(|_| self.time.is_some() && self.product.is_none()).cloned() else { return };
        self.set_role(&merchant.name, Role::FreeText);
        let formula = Some(Formula::Payee(merchant.name.clone()));
        let payee =
            self.add(Field { name: "payee".into(), role: Role::Category, formula, values: Vec::new(), ..merchant });
        self.groups.insert(0, payee);
    }
}

pub fn is_on_a_scale(field: &Field) -> bool {
    let count = |word: Word| field.values.iter().filter(|answer| word.is_all_of(answer)).count();
    let sides = || [Word::Favourable, Word::Unfavourable].map(count);
    (3..=8).contains(&field.distinct) && matches!(sides(), [a, b] if a > 0 && b > 0 && a + b == field.values.len())
}
