//! Day or month first: by a column's own dates, else by its neighbours', else by asking.

use super::Raw;
use super::context::Context;
use super::decide::about;
use super::evidence::{Evidence, Sign};
use super::rule::Dates;
use crate::Check;
use crate::notes::{Notes, id};
use crate::value::{DAY, Date, Order, Token};
use crate::wording::{civil, counted};

/// How many dates a guess is made from. What is proven is proven by all of them.
const SAMPLE: usize = 2000;

/// The orders that read the most of the column's dates. A year written first in two digits is rare, and comes last.
fn possible(seen: &Evidence) -> Vec<Order> {
    let most = Order::ALL.map(|order| seen.valid_under(order)).into_iter().max();
    Order::ALL.into_iter().filter(|&order| Some(seen.valid_under(order)) == most).collect()
}

/// Whether some dates prove day first and others, too many to be slips, month first.
fn conflicts(seen: &Evidence) -> bool {
    let best = possible(seen)[0];
    let unread = seen[Sign::Ordered] - seen.valid_under(best);
    let against = seen[Sign::Ordered] - seen[Sign::Dmy].min(seen[Sign::Mdy]);
    best != Order::Ymd && unread > 0 && unread * 20 > against
}

/// The order that the column's own dates prove.
pub fn proven(seen: &Evidence) -> Option<Order> {
    match possible(seen)[..] {
        _ if conflicts(seen) => None,
        [order] | [order, Order::Ymd] => Some(order),
        _ => None,
    }
}

fn parsed(cell: &str) -> Option<(&str, Date)> {
    if let Token::Date(date) = Token::of(cell) { Some((cell, date)) } else { None }
}

fn in_words(micros: i64) -> String {
    civil(micros).strftime("%-d %B %Y").to_string()
}

pub fn decide(column: &Raw, seen: &Evidence, context: &Context, notes: &mut Notes) -> Order {
    if seen[Sign::Ordered] == 0 {
        return Order::Dmy;
    }
    let dates: Vec<_> = column.cells().take(SAMPLE).filter_map(parsed).collect();
    let mut open = if conflicts(seen) { vec![Order::Dmy, Order::Mdy] } else { possible(seen) };
    // Year first stays in question only where it brings the dates far closer together, or the user has named it.
    let closer = |order| open[0] == Order::Ymd || wander(&dates, Order::Ymd) * 20.0 < wander(&dates, order);
    let year_first = open.contains(&Order::Ymd) && open.iter().all(|&order| order == Order::Ymd || closer(order));
    let named = notes.answer(id::DATE_ORDER).is_some_and(|answer| answer == Order::Ymd.id());
    open.retain(|&order| order != Order::Ymd || year_first || named || context.order == Some(order));
    let same = seen[Sign::Swappable] == 0 && !open.contains(&Order::Ymd);
    if open.len() == 1 || same {
        return open[0];
    }
    if let Some(order) = context.order.filter(|order| open.contains(order) && !conflicts(seen) && !year_first && !named)
    {
        return order;
    }

    let dotted = seen[Sign::Dotted] == seen[Sign::Ordered];
    let guess = match () {
        () if conflicts(seen) => possible(seen)[0],
        () if year_first => Order::Ymd,
        () if !open.contains(&Order::Dmy) || !open.contains(&Order::Mdy) || dotted => open[0],
        () => likelier(&dates, context.is_american() || seen[Sign::TwelveHour] > 0 && !context.is_continental()),
    };
    let differs = |(_, date): &(&str, Date)| date.under(open[0]) != date.under(open[1]);
    let Some((example, date)) = column.cells().filter_map(parsed).find(differs) else { return guess };
    let option = |&order: &Order| {
        let name = ["Day", "Month", "Year"][order as usize];
        let effect = date.under(order).map_or("is no date".into(), |at| format!("is {}", in_words(at)));
        let unread = seen[Sign::Ordered] - seen.valid_under(order);
        let loss =
            if unread == 0 { String::new() } else { format!(", and {} cannot be read", counted(unread, "date")) };
        (order.id(), format!("{name} first: {example} {effect}{loss}"))
    };
    let question = format!("Which comes first in the dates in “{}”?", column.name);
    let check = Check::new(id::DATE_ORDER, question, open.iter().map(option), guess.id());
    // Nobody writes the month first with dots.
    let answer = if dotted && !year_first && !conflicts(seen) { notes.settle(check) } else { notes.ask(check) };
    open.into_iter().find(|order| order.id() == answer).unwrap_or(guess)
}

/// A spreadsheet that expects the other order turns 03/04 into the wrong date, and leaves 13/04 as text. The sign
/// of it is that every date left as text has its day past the 12th, and no other date has.
pub fn were_swapped(column: &Raw, seen: &Evidence, rule: Dates, notes: &mut Notes) -> bool {
    let (as_text, others) = (seen[Sign::Ordered], seen[Sign::Date] - seen[Sign::Ordered]);
    if as_text < 2 || others < 2 || seen[Sign::Dmy] + seen[Sign::Mdy] > as_text {
        return false;
    }
    let dates = || column.cells().filter_map(parsed);
    let swap = Dates { swapped: true, ..rule };
    let (all_swap, example) = (
        dates().all(|(_, date)| swap.read(&date).is_some()),
        dates().find(|(_, date)| swap.read(date) != rule.read(date)),
    );
    let Some((_, example)) = example.filter(|_| all_swap) else { return false };
    let is = |rule: Dates| rule.read(&example).map(in_words).unwrap_or_default();
    let question = format!(
        "A spreadsheet may have exchanged day and month in {} in “{}”. Should that be undone?",
        counted(others, "date"),
        column.name
    );
    let options =
        [("undo", format!("Yes: {} becomes {}", is(rule), is(swap))), ("keep", format!("No: {} stays", is(rule)))];
    let moved = |rule: Dates| travel(dates().take(SAMPLE).filter_map(|(_, date)| rule.read(&date)));
    let guess = if moved(swap) * 4.0 < moved(rule) { "undo" } else { "keep" };
    let check = Check::new(about(id::SWAPPED, column), question, options, guess);
    // A few dates can all fall early in their months by chance.
    (if guess == "undo" || others >= 8 { notes.ask(check) } else { notes.settle(check) }) == "undo"
}

fn wander(dates: &[(&str, Date)], order: Order) -> f64 {
    travel(dates.iter().filter_map(|(_, date)| date.under(order)))
}

/// How far the dates move from row to row, in days. A move against their general direction counts for more.
fn travel(moments: impl Iterator<Item = i64>) -> f64 {
    let days: Vec<_> = moments.map(|at| (at / DAY) as f64).collect();
    let moved = |sign: f64| days.windows(2).map(|pair| (sign * (pair[1] - pair[0])).max(0.0)).sum::<f64>();
    let (forward, back) = (moved(1.0), moved(-1.0));
    forward.max(back) + 3.0 * forward.min(back)
}

fn likelier(dates: &[(&str, Date)], american: bool) -> Order {
    let (usual, other) = if american { (Order::Mdy, Order::Dmy) } else { (Order::Dmy, Order::Mdy) };
    let monthly = |order| {
        let days = || dates.iter().filter_map(move |(_, date)| date.under(order)).map(civil);
        days().all(|day| day.day() == 1) && days().collect::<foldhash::HashSet<_>>().len() >= 6
    };
    let smoother = wander(dates, other) * 2.0 < wander(dates, usual);
    if monthly(other) || smoother && !monthly(usual) { other } else { usual }
}
