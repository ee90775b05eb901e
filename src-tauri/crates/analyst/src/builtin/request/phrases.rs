//! The words that mean the same in every table, from `phrases.txt` and the calendar.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::lexicon::Term;
use super::tokens::tokens;
use crate::builtin::wording::{MONTHS, WEEKDAYS};

const NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// A heading in `phrases.txt`, which is its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Key {
    // What carries no meaning of its own, and what joins the parts of a request.
    Filler, Is, And, Or, Comma, Dash, In, Of, From, To, With, Where,
    // What is asked for.
    Which, Who, When, List, Count, HowMuch, Share, Among, Compare, More, Versus, Relation, Spread, Vary,
    Why, SeemsLow, SeemsHigh, Headlines, Findings, Cashflow, BalanceCheck, Overview,
    // How rows combine. `Exact`, `Ranked`, `Most` and `Order` follow `High` or `Low`, and say which sense it has.
    Sum, Mean, Median, Distinct, Rate, Ratio, Latest, Earliest, High, Low, Exact, Ranked, Most, Order, Rank,
    // Groups.
    By, Per, Break, Trend, Hour, Day, Week, Month, Quarter, Year, Weekday, Season,
    // Conditions.
    Over, Under, AtLeast, AtMost, OrMore, OrLess, Equal, Between, Money, Thousand, Million, Th, EitherWay,
    Not, No, Yes, Without, Except, Blank, Contains, Refund,
    Before, After, Since, Until, Onwards, This, Last, Today, Yesterday, Workdays, Weekend,
    // What refers to the question before.
    It, About, Only, Instead,
    // What stands for a column or for the rows.
    Rows, Row, Sell, Earn, Make, Spend, Pay,
    Sales, Income, Spending, Amount, Quantity, Price, Cost, Profit, Margin, Owed,
    Age, Rating, Temperature, Product, Payee,
    // Edits of the plan.
    Add, Drop, LeaveOut, Keep, Put, Include, Back, Swap, Replace, Up, Down, Start, End, Line, Join, Undo,
}

/// Each phrase with its meanings, in the order of the file.
pub static PHRASES: LazyLock<HashMap<String, Vec<Vec<Term>>>> = LazyLock::new(|| {
    let mut phrases: HashMap<String, Vec<Vec<Term>>> = HashMap::new();
    let mut add = |phrase: &str, terms: Vec<Term>| {
        let words: Vec<_> = tokens(phrase).into_iter().map(|token| token.word).collect();
        phrases.entry(words.join(" ")).or_default().push(terms);
    };
    for (number, word) in (1..).zip(NUMBERS).chain([(0, "zero"), (20, "twenty")]) {
        add(word, vec![Term::Number(f64::from(number))]);
    }
    for list in include_str!("phrases.txt").split("\n[").skip(1) {
        let (heading, words) = list.split_once(']').expect("a heading in phrases.txt is closed");
        let key = |name: &str| serde_json::from_value(name.into()).expect("a heading in phrases.txt names keys");
        let terms: Vec<_> = heading.split(' ').map(key).map(Term::Key).collect();
        words.split_whitespace().for_each(|phrase| add(phrase, terms.clone()));
    }
    (1..).zip(ORDINALS).for_each(|(place, word)| add(word, vec![Term::Ordinal(place)]));
    (1..=4).for_each(|quarter| add(&format!("q{quarter}"), vec![Term::Quarter(quarter)]));
    for (month, name) in (1..).zip(MONTHS) {
        [name, &name[..3]].into_iter().for_each(|name| add(name, vec![Term::Month(month)]));
    }
    add("sept", vec![Term::Month(9)]);
    for (day, name) in (0..).zip(WEEKDAYS) {
        [name, &format!("{name}s")].into_iter().for_each(|name| add(name, vec![Term::Weekday(day)]));
    }
    phrases
});
