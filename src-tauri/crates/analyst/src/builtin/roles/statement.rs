//! Recognises a bank or card statement, and picks the way of reading it that its balance or its names bear out.

use arrow_array::Array;
use foldhash::HashSet;
use workings_reader::Kind;

use super::arithmetic::{Column, is_in_cents};
use super::card::Card;
use super::cells::{Cells, share};
use super::field::{Field, Role};
use super::ways::{Reading, marked, pairs, signed};
use super::words::{Word, words};

const MOST_NUMBERS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Flow {
    /// One column, negative for money out.
    Signed(String),
    /// One column, negative for money in, as card statements write it.
    Reversed(String),
    /// A column for each way. Some banks write money out as negative numbers.
    Pair { out: String, out_is_negative: bool, r#in: String },
    /// One column of sizes, and one of marks. Where only money in is marked, the rest is money out.
    Marked { amount: String, marks: String, ins: Vec<String>, outs: Vec<String> },
}

/// What the rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Book {
    /// A bank's or a card's transactions.
    Bank,
    /// Double entry: debits and credits to accounts, in which no money comes in or goes out.
    Journal,
    /// Income and expenses, told apart by their names.
    Accounts,
    /// Goods that come in and go out.
    Stock,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub book: Book,
    pub flow: Flow,
    /// Whether any money goes out, and any comes in.
    pub ways: [bool; 2],
    /// Nothing but their order says which of a pair is money out.
    pub guessed: bool,
    pub balance: Option<String>,
    /// The columns that keep one running balance from another.
    pub accounts: Vec<String>,
    /// The columns that may name the other party, best first.
    pub payees: Vec<String>,
    /// The texts, in any column, that stand only in rows in which money comes in.
    pub sources: Vec<String>,
}

impl Statement {
    pub fn is_journal(&self) -> bool {
        self.book == Book::Journal
    }
}

impl Flow {
    pub fn columns(&self) -> Vec<&String> {
        match self {
            Self::Signed(amount) | Self::Reversed(amount) => vec![amount],
            Self::Pair { out, r#in, .. } => vec![out, r#in],
            Self::Marked { amount, marks, .. } => vec![amount, marks],
        }
    }
}

pub fn find(columns: &[Column], card: Option<&Card>) -> Option<Statement> {
    let is_money = |(field, cells): &Column| {
        let plain = field.format != "percent" && !field.is(Word::Id) && !matches!(field.role, Role::Year | Role::Empty);
        field.kind == Kind::Number && (field.money || plain) && cells.numbers().all(is_in_cents)
    };
    let numbers: Vec<Column> = columns.iter().copied().filter(is_money).take(MOST_NUMBERS).collect();
    let payees = payees(columns);
    let has = |word| numbers.iter().any(|(field, _)| field.is(word));
    if payees.is_empty() && !has(Word::Balance) && !(has(Word::Out) && has(Word::In)) {
        return None;
    }
    let readings: Vec<Reading> =
        pairs(columns, &numbers).chain(marked(columns, &numbers)).chain(signed(&numbers, card)).collect();
    let others = |reading: &Reading| {
        let used = reading.flow.columns();
        numbers.iter().filter(|(field, _)| !used.contains(&&field.name)).copied().collect::<Vec<_>>()
    };
    let proven = readings.iter().find_map(|reading| {
        // Where nothing goes out, a column that grows by each row is only a running total.
        let goes_out = numbers[0].1.probes().any(|row| (reading.net)(row) < 0.0);
        let mut balances = others(reading).into_iter().filter(|(field, _)| goes_out || field.is(Word::Balance));
        let balance = balances.find(|(_, balance)| runs_on(*balance, &reading.net) >= 0.5)?;
        Some((reading, Some(balance.0.name.clone())))
    });
    let (reading, balance) = proven.clone().or_else(|| {
        let reading = readings.iter().find(|reading| reading.evident)?;
        let named = others(reading)
            .into_iter()
            .find(|(field, _)| field.is(Word::Balance) && (field.distinct > 1 || columns[0].1.0.len() < 3));
        Some((reading, named.map(|(field, _)| field.name.clone())))
    })?;
    let accounts = columns.iter().map(|(field, _)| field).filter(|field| {
        let varies = field.role == Role::Category && field.distinct > 1 && field.blanks == 0;
        varies && (field.is(Word::Currency) || (field.is(Word::Account) && !field.is(Word::Payee) && proven.is_none()))
    });
    let has_accounts = columns.iter().any(|(field, _)| field.is(Word::Account) && field.distinct > 1);
    let is_called_so = columns.iter().any(|(field, _)| words(&field.name).contains(&"journal".into()));
    let cancels_out = || (0..columns[0].1.0.len()).map(&reading.net).sum::<f64>().abs() < 0.005;
    let journal = balance.is_none() && has_accounts && (is_called_so || cancels_out());
    let is_of_goods = numbers
        .iter()
        .any(|(field, _)| reading.flow.columns().contains(&&field.name) && field.is(Word::Quantity) && !field.money);
    Some(Statement {
        book: match () {
            () if journal => Book::Journal,
            () if is_of_goods => Book::Stock,
            () => Book::Bank,
        },
        guessed: proven.is_none()
            && matches!(&reading.flow, Flow::Pair { out, out_is_negative: false, .. } if !Word::Out.is_in(out)),
        ways: [-1.0, 1.0].map(|sign| numbers[0].1.probes().any(|row| (reading.net)(row) * sign > 0.0)),
        flow: reading.flow.clone(),
        sources: sources(columns, &reading.net),
        balance,
        accounts: accounts.map(|field| field.name.clone()).collect(),
        payees: payees.into_iter().filter(|name| !journal && !reading.flow.columns().contains(&name)).collect(),
    })
}

fn sources(columns: &[Column], net: &dyn Fn(usize) -> f64) -> Vec<String> {
    let cells =
        columns.iter().flat_map(|&(_, cells)| cells.probes().filter_map(move |row| Some((cells.text(row)?, row))));
    let (ins, outs): (Vec<_>, Vec<_>) = cells.partition(|(_, row)| net(*row) > 0.0);
    let [ins, outs] = [ins, outs].map(|cells| cells.into_iter().map(|(text, _)| text).collect::<HashSet<_>>());
    ins.difference(&outs).map(|text| text.to_string()).collect()
}

/// The share of rows in which the balance moves by the row's amount, reading down the file or up it.
pub fn runs_on(balance: Cells, net: &dyn Fn(usize) -> f64) -> f64 {
    // A step from or to nothing proves nothing: what is due on an invoice is its amount or nothing.
    let held = move |row: usize| balance.number(row).filter(|held| *held != 0.0);
    let steps = balance
        .probes()
        .filter(|row| *row > 0)
        .filter_map(|row| Some((row, held(row)? - held(row - 1)?)).filter(|(_, step)| step.abs() > 0.005));
    let down = share(steps.clone().map(|(row, step)| (step - net(row)).abs() < 0.005));
    let up = share(steps.map(|(row, step)| (step + net(row - 1)).abs() < 0.005));
    down.max(up)
}

pub fn payees(columns: &[Column]) -> Vec<String> {
    let is_worded =
        |cells: Cells| share(cells.texts().map(|text| text.chars().filter(|c| c.is_alphabetic()).count() >= 2)) > 0.6;
    let mut fields: Vec<&Field> = (columns.iter().filter(|(_, cells)| is_worded(*cells)))
        .map(|(field, _)| *field)
        .filter(|field| !field.is(Word::Id) && !field.is(Word::Currency) && !field.is(Word::Status))
        .collect();
    // The account's own name is on every row.
    let varied = fields.iter().any(|field| field.distinct > 1);
    fields.retain(|field| !varied || field.distinct > 1 || field.blanks > 0);
    fields.sort_by_key(|field| (!field.is(Word::Payee), !field.is(Word::Memo), std::cmp::Reverse(field.distinct)));
    let enough = fields.iter().position(|field| field.blanks == 0).map_or(fields.len(), |place| place + 1);
    fields.iter().take(enough.min(3)).map(|field| field.name.clone()).collect()
}
