//! The sums that a total could be, and the question that shows them.

use super::suspect::Suspect;
use crate::Check;
use crate::grid::Grid;
use crate::notes::Notes;
use crate::value::{HOUR, Mark, Token};
use crate::wording::rounded;

/// A cell as something to add up. A duration is hours.
pub fn amount(cell: &str, mark: Mark) -> Option<f64> {
    match Token::of(cell) {
        Token::Number(number) => number.under(mark),
        Token::Clock(clock) => Some(clock.micros as f64 / HOUR as f64),
        _ => None,
    }
}

/// One column of numbers: its value in each suspect, and the sum of the other rows before each and in all.
pub struct Sums {
    pub column: usize,
    pub values: Vec<Option<f64>>,
    pub before: Vec<f64>,
    /// How many rows have a value.
    pub filled: usize,
}

impl Sums {
    pub fn of(grid: &Grid, column: usize, mark: Mark, suspects: &[Suspect], aside: &[usize]) -> Self {
        let mut sums = Self { column, values: Vec::new(), before: Vec::new(), filled: 0 };
        let (mut sum, mut aside) = (0.0, aside.iter().peekable());
        for (position, value) in grid.map_column(column, None, |cell| amount(cell, mark)).enumerate() {
            sums.filled += usize::from(value.is_some());
            if suspects.get(sums.values.len()).is_some_and(|suspect| suspect.position == position) {
                sums.values.push(value);
                sums.before.push(sum);
            } else if aside.next_if_eq(&&position).is_none() {
                sum += value.unwrap_or(0.0);
            }
        }
        sums.before.push(sum);
        sums
    }

    pub fn all(&self) -> f64 {
        self.before[self.values.len()]
    }
}

/// Whether a stated total is this sum of so many rows, allowing for figures that were rounded.
pub fn agrees(stated: f64, sum: f64, rows: usize) -> bool {
    // Nearly every sum that is tried ends here.
    if (stated - sum).abs() > stated.abs() / 50.0 {
        return false;
    }
    let (step, share) = if stated.fract() == 0.0 && sum.fract() == 0.0 { (1.0, 2e-4) } else { (0.01, 0.01) };
    let rounding = (0.51 * step * (rows as f64 + 1.0).sqrt()).min(stated.abs() * share);
    stated != 0.0 && (stated - sum).abs() <= rounding + stated.abs() * 1e-9
}

/// Whether what may be totals is to be set aside. `sums` are those of one column, without it and with it.
pub fn ask_aside(id: &str, question: String, column: &str, sums: [f64; 2], is_likely: bool, notes: &mut Notes) -> bool {
    let name = if column.is_empty() { "the column".into() } else { format!("“{column}”") };
    // A running sum gathers noise far past the digits that matter here.
    let [without, with] = sums
        .map(|sum| rounded(if sum.abs() < 10.0 { (sum * 1e6).round() / 1e6 } else { (sum * 100.0).round() / 100.0 }));
    let options = [
        ("aside", format!("Yes, set aside: {name} adds up to {without}")),
        ("keep", format!("No, count as data: {name} adds up to {with}")),
    ];
    notes.ask(Check::new(id, question, options, if is_likely { "aside" } else { "keep" })) == "aside"
}
