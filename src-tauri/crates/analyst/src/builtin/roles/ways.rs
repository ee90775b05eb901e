//! The ways in which a statement may write money in and out: in two columns, with marks, or with signs.

use workings_reader::Kind;

use super::arithmetic::Column;
use super::card::Card;
use super::cells::{Cells, share};
use super::{Field, Flow, Role, Word};

/// A way to read the columns, with what it makes of each row, and whether the names and signs alone vouch for it.
pub struct Reading<'a> {
    pub flow: Flow,
    pub net: Box<dyn Fn(usize) -> f64 + 'a>,
    pub evident: bool,
}

/// Two columns that take turns to hold a row's amount.
pub fn pairs<'a>(columns: &[Column<'a>], numbers: &[Column<'a>]) -> impl Iterator<Item = Reading<'a>> {
    let size = |cells: Cells, row| cells.number(row).unwrap_or_default();
    // A short statement may have no money in at all.
    let empty = columns.iter().copied().filter(|(field, _)| field.role == Role::Empty && field.is(Word::In));
    let sides: Vec<Column> = numbers.iter().copied().chain(empty).collect();
    let mut readings = Vec::new();
    for (first, &(out, outs)) in sides.iter().enumerate() {
        for (second, &(r#in, ins)) in sides.iter().enumerate().filter(|(second, _)| *second != first) {
            let in_turns = share(outs.probes().map(|row| (size(outs, row) == 0.0) != (size(ins, row) == 0.0))) >= 0.8;
            if !in_turns || out.role == Role::Empty || (out.is(Word::In) && !out.is(Word::Out)) {
                continue;
            }
            let out_is_negative = share(outs.numbers().filter(|n| *n != 0.0).map(|n| n < 0.0)) > 0.5;
            let unnamed = out.name.starts_with("column") && r#in.name.starts_with("column");
            let nameless = unnamed && first < second && out.blanks > 0 && r#in.blanks > 0 && !outs.is_whole();
            let sign = if out_is_negative { 1.0 } else { -1.0 };
            readings.push(Reading {
                flow: Flow::Pair { out: out.name.clone(), out_is_negative, r#in: r#in.name.clone() },
                net: Box::new(move |row| size(ins, row) + sign * size(outs, row)),
                evident: (out.is(Word::Out) && r#in.is(Word::In)) || (nameless && !r#in.is(Word::Out)),
            });
        }
    }
    readings.into_iter()
}

/// A column of marks such as CR and DR beside a column of sizes.
pub fn marked<'a>(columns: &[Column<'a>], numbers: &[Column<'a>]) -> Option<Reading<'a>> {
    let rank = |field: &Field| (field.is(Word::Balance), field.is(Word::Price), !field.money, !field.is(Word::Total));
    let &(amount, sizes) = numbers.iter().min_by_key(|(field, _)| rank(field))?;
    let often_negative = share(sizes.numbers().map(|size| size < 0.0)) > 0.2;
    columns.iter().filter(|(field, _)| field.kind == Kind::Text && field.distinct <= 4).find_map(|&(field, marks)| {
        let side = |word: Word| {
            let marks = field.values.iter().filter(|mark| word.is_mark(mark));
            marks.cloned().collect::<Vec<_>>()
        };
        let (ins, outs) = (side(Word::In), side(Word::Out));
        let covered = share(marks.texts().map(|mark| ins.iter().chain(&outs).any(|known| known == mark)));
        // Single letters mark many things besides money.
        let vague = !amount.money && ins.iter().chain(&outs).all(|mark| mark.len() == 1);
        let both_ways = !outs.is_empty() && (!ins.is_empty() || field.is(Word::Out) || field.is(Word::In));
        let only_in = !ins.is_empty() && field.distinct == ins.len() && field.blanks > 0;
        if !(both_ways || only_in) || covered < 0.3 || vague {
            return None;
        }
        // Where one side is negative the amounts have their signs already, and the marks say only which way round.
        let is_negative = |side: &[String]| {
            let rows =
                marks.probes().filter(|row| marks.text(*row).is_some_and(|mark| side.iter().any(|it| it == mark)));
            share(rows.filter_map(|row| sizes.number(row)).map(|size| size < 0.0)) > 0.5
        };
        let with_sign = |flow, sign: f64| Reading {
            flow,
            net: Box::new(move |row| sign * sizes.number(row).unwrap_or_default()),
            evident: true,
        };
        match (is_negative(&ins), is_negative(&outs)) {
            (false, true) => return Some(with_sign(Flow::Signed(amount.name.clone()), 1.0)),
            (true, false) => return Some(with_sign(Flow::Reversed(amount.name.clone()), -1.0)),
            _ if often_negative => return None,
            _ => {}
        }
        let flow = Flow::Marked { amount: amount.name.clone(), marks: field.name.clone(), ins: ins.clone(), outs };
        let sign =
            move |row| if marks.text(row).is_some_and(|mark| ins.iter().any(|one| one == mark)) { 1.0 } else { -1.0 };
        Some(Reading {
            flow,
            net: Box::new(move |row| sign(row) * sizes.number(row).unwrap_or_default().abs()),
            evident: true,
        })
    })
}

/// A few negative rows are refunds among sales. Many are money out.
pub fn signed<'a>(numbers: &[Column<'a>], card: Option<&Card>) -> impl Iterator<Item = Reading<'a>> + use<'a> {
    let mut amounts: Vec<_> = numbers.iter().copied().filter(|(field, _)| !field.is(Word::Balance)).collect();
    amounts.sort_by_key(|(field, _)| (!field.money, field.blanks));
    let few = numbers.len() <= 2;
    // A fee or a cost may be negative on every sale.
    let is_minor = |field: &Field| field.is_an_aside() || field.is(Word::Cost);
    let has_major = amounts.iter().any(|(field, _)| field.money && !is_minor(field));
    let readings = amounts.into_iter().map(|(field, amounts)| {
        let card = card.filter(|card| card.amount == field.name);
        if card.is_some_and(|card| card.is_one) {
            let net = Box::new(move |row| -amounts.number(row).unwrap_or_default());
            return Reading { flow: Flow::Reversed(field.name.clone()), net, evident: true };
        }
        let often_out = share(amounts.numbers().filter(|n| *n != 0.0).map(|n| n < 0.0)) >= 0.25;
        let nameless = few && field.name.starts_with("column") && !amounts.is_whole();
        Reading {
            flow: Flow::Signed(field.name.clone()),
            net: Box::new(move |row| amounts.number(row).unwrap_or_default()),
            evident: card.is_some()
                || (often_out && (field.money || nameless) && !field.is(Word::Gain) && !(has_major && is_minor(field))),
        }
    });
    readings.collect::<Vec<_>>().into_iter()
}
