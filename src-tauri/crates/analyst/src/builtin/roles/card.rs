//! Tells a card's statement, on which charges are positive, from an account into which many small sums are paid.

use foldhash::HashSet;
use workings_reader::{Check, Kind, Reading};

use super::arithmetic::Column;
use super::cells::{Cells, share};
use super::field::Field;
use super::statement::payees;
use super::words::{Word, words};

const CHECK: &str = "meaning:sign";
const CHARGES: &str = "out";
const RECEIPTS: &str = "in";

/// A column of amounts that is, or could be, a card's.
pub struct Card {
    pub amount: String,
    pub is_one: bool,
    /// Only the shape of the rows speaks for it, and the user has not yet said.
    pub check: Option<Check>,
}

pub fn find(columns: &[Column], reading: &Reading) -> Option<Card> {
    let mut amounts = columns.iter().filter(|(field, cells)| {
        let negative = share(cells.numbers().map(|amount| amount < 0.0));
        field.kind == Kind::Number && field.money && !field.is(Word::Balance) && negative > 0.0 && negative <= 0.5
    });
    amounts.find_map(|&(field, amounts)| {
        let is_sure = columns.iter().any(|(_, texts)| is_negative_where(Word::Repayment, amounts, *texts));
        if !is_sure && (field.is(Word::Gain) || field.is(Word::Income) || !has_a_cards_shape(columns, amounts)) {
            return None;
        }
        let is_sure = is_sure || columns.iter().any(|(field, _)| field.is(Word::Card));
        let is_likely = is_sure || columns.iter().any(|(_, texts)| is_negative_where(Word::Paying, amounts, *texts));
        let (guess, answer) = (if is_likely { CHARGES } else { RECEIPTS }, reading.answers.get(CHECK));
        Some(Card {
            amount: field.name.clone(),
            is_one: answer.map_or(guess, String::as_str) == CHARGES,
            check: (!is_sure && answer.is_none()).then(|| check(&field.name, guess)),
        })
    })
}

/// Whether the rows that have such a word are negative.
fn is_negative_where(word: Word, amounts: Cells, texts: Cells) -> bool {
    let rows = texts.probes().filter(|row| texts.text(*row).is_some_and(|text| word.is_in(text)));
    share(rows.filter_map(|row| amounts.number(row)).map(|amount| amount < 0.0)) > 0.8
}

/// Most rows are positive and name many parties. A few negative ones, worded alike, pay off much of their sum.
fn has_a_cards_shape(columns: &[Column], amounts: Cells) -> bool {
    let marks_ways = |field: &Field| field.distinct <= 4 && field.values.iter().any(|mark| Word::In.is_mark(mark));
    let is_told = columns.iter().any(|(it, _)| it.is(Word::Selling) || it.is(Word::Quantity) || marks_ways(it));
    let names = payees(columns).into_iter().find(|name| Word::Payee.is_in(name) || Word::Memo.is_in(name));
    let Some(&(_, texts)) = columns.iter().find(|(field, _)| Some(&field.name) == names.as_ref() && !is_told) else {
        return false;
    };
    let side = |sign: f64| {
        let rows = texts.probes().filter_map(move |row| Some((texts.text(row)?, amounts.number(row)? * sign)));
        rows.filter(|(_, size)| *size > 0.0)
    };
    let sum = |sign| side(sign).map(|(_, size)| size).sum::<f64>();
    // A refund comes from a party that was paid before.
    let parties = |sign| side(sign).filter_map(|(text, _)| words(text).into_iter().next()).collect::<HashSet<_>>();
    let (paid, paying) = (parties(1.0), parties(-1.0));
    let others = paying.difference(&paid).count();
    side(1.0).count() >= 2 * side(-1.0).count()
        && others > 0
        && paid.len() >= 3.max(2 * others)
        && sum(-1.0) >= 0.3 * sum(1.0)
        && share(side(1.0).map(|(text, _)| Word::PaidIn.is_in(text))) < 0.3
}

fn check(amount: &str, guess: &str) -> Check {
    let options = [
        (CHARGES, "Money spent, as on a card statement".into()),
        (RECEIPTS, "Money received, as on a bank statement".into()),
    ];
    Check::new(CHECK, format!("What is a positive “{amount}”?"), options, guess)
}
