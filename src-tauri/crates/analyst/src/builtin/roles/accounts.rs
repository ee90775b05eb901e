//! Income listed among expenses, told apart from them only by its name.

use workings_reader::{Check, Reading, Table};

use super::opposed::values;
use super::statement::{Book, Flow, Statement, payees};
use super::{Field, Marked, Roles, Word, words};
use crate::builtin::wording::listing;

const CHECK: &str = "meaning:income";
const INCOME: &str = "in";
const EXPENSES: &str = "out";

impl Roles {
    /// A table with one amount, in which some lines are income and the others expenses, is a set of accounts.
    pub(super) fn find_accounts(&mut self, table: &Table, reading: &Reading) -> Option<Statement> {
        let amount = self.unsigned_main().filter(|_| self.numbers.len() == 1)?.name.clone();
        let Marked { column: marks, values: mut ins } = self.income()?;
        let lines = self.field(&marks)?.clone();
        if lines.distinct == self.rows || self.snapshots {
            ins.extend(self.settle_unnamed_income(&lines, &ins, reading));
        }
        ins.extend(lines.values.iter().filter(|line| Word::Refund.is_all_of(line)).cloned());
        let mut payees = payees(&self.columns(table));
        payees.retain(|name| *name != marks && (Word::Payee.is_in(name) || Word::Memo.is_in(name)));
        self.totals.retain(|totals| totals.column != marks);
        self.totals.extend(values(&lines, |line| Word::Result.is_in(line)));
        Some(Statement {
            book: Book::Accounts,
            sources: ins.clone(),
            flow: Flow::Marked { amount, marks, ins, outs: Vec::new() },
            ways: [true; 2],
            guessed: false,
            balance: None,
            accounts: Vec::new(),
            payees,
        })
    }

    /// The rows that are named as income, if others are plainly expenses and the main figure adds up both.
    pub fn income(&self) -> Option<Marked> {
        // A column called "Revenue" or "Spend" holds one side only, whatever its rows are called.
        let names_a_side = |main: &&Field| main.is(Word::Income) || main.is(Word::Cost) || main.is(Word::Spent);
        self.unsigned_main().filter(|main| self.statement.is_none() && !names_a_side(main))?;
        self.kinds().filter(|kind| kind.values.iter().any(|line| is_an_expense(line))).find_map(|kind| {
            let is_household = kind.values.iter().any(|line| Word::Household.is_in(line));
            let is_earned = |line: &str| is_income(line) || (is_household && Word::Earnings.is_in(line));
            values(kind, |line| is_earned(line) && !Word::Result.is_in(line))
        })
    }

    /// Accounts list their income first, so a line above the first plain expense, such as "Services", may be either.
    fn settle_unnamed_income(&mut self, lines: &Field, ins: &[String], reading: &Reading) -> Vec<String> {
        let first_expense = lines.values.iter().position(|line| is_an_expense(line)).unwrap_or_default();
        let above = &lines.values[..first_expense];
        let is_open = |line: &String| !ins.contains(line) && !Word::Result.is_in(line) && !Word::Cost.is_in(line);
        let Some(last) = above.iter().rposition(is_open).filter(|_| above.iter().any(|line| ins.contains(line))) else {
            return Vec::new();
        };
        let open: Vec<_> = above.iter().filter(|line| is_open(line)).cloned().collect();
        // Nothing but income stands above other income, or above the cost of sales.
        let next = &lines.values[last + 1];
        let guess = if Word::Income.is_in(next) || Word::Cost.is_in(next) { INCOME } else { EXPENSES };
        let answer = reading.answers.get(CHECK);
        self.check = answer.is_none().then(|| check(&open, guess));
        if answer.map_or(guess, String::as_str) == INCOME { open } else { Vec::new() }
    }
}

fn is_an_expense(line: &str) -> bool {
    Word::Out.is_mark(line) || Word::Outlay.is_in(line) || Word::Household.is_in(line)
}

/// "Online sales" and "Sales - online" are, and "sales training" and "cost of sales" are not.
fn is_income(line: &str) -> bool {
    let ends_so = |part: &str| words(part).last().is_some_and(|last| Word::Income.is_in(last));
    let mut parts = line.split(['-', '–', ':', '(', ',']).flat_map(|part| part.split(" from "));
    parts.any(ends_so) && !is_an_expense(line) && !Word::Cost.is_in(line) && !Word::Aside.is_in(line)
}

fn check(lines: &[String], guess: &str) -> Check {
    let names: Vec<_> = lines.iter().map(|line| format!("“{line}”")).collect();
    let question = format!("Should {} count as income or as expenses?", listing(&names, "and"));
    Check::new(CHECK, question, [(INCOME, "Income".into()), (EXPENSES, "Expenses".into())], guess)
}
