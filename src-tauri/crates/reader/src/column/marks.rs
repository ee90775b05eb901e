//! The decimal mark: by a column's own numbers, else by its neighbours', else by asking.

use super::Raw;
use super::context::Context;
use super::evidence::{Evidence, Sign};
use crate::Check;
use crate::notes::{Notes, id};
use crate::value::{Mark, Token, written};

/// The mark that the column's own numbers prove.
pub fn proven(seen: &Evidence) -> Option<Mark> {
    match (seen[Sign::PointOnly], seen[Sign::CommaOnly]) {
        (1.., 0) => Some(Mark::Point),
        (0, 1..) => Some(Mark::Comma),
        _ => None,
    }
}

pub fn id_of(mark: Mark) -> &'static str {
    if mark == Mark::Point { "point" } else { "comma" }
}

pub fn decide(column: &Raw, seen: &Evidence, context: &Context, notes: &mut Notes) -> Mark {
    let (with_point, with_comma) = (seen[Sign::EitherWithPoint], seen[Sign::EitherWithComma]);
    let (points, commas) = (seen[Sign::PointOnly], seen[Sign::CommaOnly]);
    let commoner = if commas > points { Mark::Comma } else { Mark::Point };
    let conflict = points > 0 && commas > 0;
    // A few slips are listed as unread, and do not throw the column into doubt.
    if points.max(commas) > points.min(commas) * 20 || !conflict && with_point + with_comma == 0 {
        return commoner;
    }
    if let Some(mark) = context.mark.filter(|_| !conflict) {
        return mark;
    }

    let as_grouping = if with_point > with_comma { Mark::Comma } else { Mark::Point };
    let never_three_decimals =
        |(currency, _): &(&str, _)| ["$", "USD", "GBP", "¥", "JPY", "CNY", "KRW", "INR"].contains(currency);
    let no_cents = |(currency, _): &(&str, _)| ["IDR", "VND", "CLP", "COP", "HUF"].contains(currency);
    // Beside 950 €, 1.200 € is no price of fuel.
    let whole_amounts = !seen.currencies.is_empty() && with_point + with_comma < seen[Sign::Number];
    let has_round_figure = || column.cells().take(100).any(|cell| cell.ends_with("00"));
    let plainly_grouped = (whole_amounts || seen.currencies.iter().any(no_cents)) && with_point.min(with_comma) == 0
        || with_point == 0
            && (seen.currencies.iter().any(never_three_decimals)
                || context.delimiter == Some(b',') && (seen[Sign::Whole] > 0 || has_round_figure()));
    // Those who group with points seldom separate with commas, and mostly have round figures.
    let is_uneven = |cell: &str| !cell.ends_with('0');
    let plainly_decimal = context.delimiter == Some(b',')
        && with_point >= 10
        && with_point == seen[Sign::Number]
        && seen.currencies.is_empty()
        && column.cells().take(100).filter(|cell| is_uneven(cell)).count() >= 5;
    let guess = match () {
        () if conflict => commoner,
        () if seen[Sign::Percent] > 0 => [Mark::Comma, Mark::Point][as_grouping as usize],
        () if !seen.currencies.is_empty() || seen[Sign::Whole] > 0 && context.delimiter != Some(b',') => as_grouping,
        () if context.is_continental() => Mark::Comma,
        () => Mark::Point,
    };
    let in_doubt = |cell| match Token::of(cell) {
        Token::Number(number) if number.under(Mark::Point) != number.under(Mark::Comma) => {
            Some((written(cell), number))
        }
        _ => None,
    };
    let Some((example, number)) = column.cells().find_map(in_doubt) else { return guess };
    let options = [(Mark::Point, "A point"), (Mark::Comma, "A comma")].map(|(mark, name)| {
        let effect = number.under(mark).map_or("is left blank".into(), |value| format!("is {value}"));
        (id_of(mark), format!("{name} marks decimals: {example} {effect}"))
    });
    let question = match conflict {
        true => format!("“{}” has both decimal points and decimal commas. Which should be read?", column.name),
        false => format!("Does {example} in “{}” have thousands or decimals?", column.name),
    };
    let check = Check::new(id::DECIMAL_MARK, question, options, id_of(guess));
    let answer = if (plainly_grouped || plainly_decimal) && !conflict { notes.settle(check) } else { notes.ask(check) };
    if answer == id_of(Mark::Point) { Mark::Point } else { Mark::Comma }
}
