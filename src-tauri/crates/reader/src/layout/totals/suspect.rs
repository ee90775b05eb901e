//! Whether one row is a total. A label alone proves nothing, since a customer can be called Total.

use crate::layout::row::{Pattern, Row, Shape};
use crate::value::label::{Label, closes_a_period};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Data,
    MaybeData,
    MaybeTotal,
    Total,
}

impl Verdict {
    pub fn is_unsure(self) -> bool {
        matches!(self, Self::MaybeData | Self::MaybeTotal)
    }
}

/// What the numbers in a suspect's row have to do with the rest.
#[derive(Default)]
pub struct Arithmetic {
    /// In how many columns it is a sum, and of how many rows at most.
    sums: usize,
    rows: usize,
    /// Whether some sum is too particular to be chance.
    striking: bool,
    /// Whether some sum of several rows is no round figure.
    uneven: bool,
    /// How many figures it has, and how many other rows there are.
    pub figures: usize,
    pub others: usize,
    /// Whether only a few of those stand below it.
    pub is_near_end: bool,
    pub is_count: bool,
    pub is_mean: bool,
    /// Whether some value is a stated share of the rows above, or follows from such figures and totals.
    pub follows: bool,
    /// Whether some value is at least half of all the rest.
    pub dominates: bool,
}

impl Arithmetic {
    /// Notes a figure that is the sum of so many rows.
    pub fn add_sum(&mut self, stated: f64, rows: usize) {
        let is_round = stated % 100.0 == 0.0 && rows < 6;
        self.sums += 1;
        self.uneven |= rows > 1 && stated % 10.0 != 0.0;
        self.rows = self.rows.max(rows);
        self.striking |= rows > 2 && (stated.abs() >= 100.0 && !is_round || stated.fract() != 0.0);
    }

    fn is_convincing(&self) -> bool {
        self.striking || self.sums > 1 && self.rows > 1
    }
}

/// A row that could be a total, or a heading from which one could count.
pub struct Suspect<'a> {
    pub position: usize,
    pub number: usize,
    /// Its label, or else its first cell.
    pub text: &'a str,
    pub label: Option<Label>,
    /// Its text that has a percentage.
    rated: Option<&'a str>,
    /// Whether the label is its first cell.
    leads: bool,
    pub is_heading: bool,
    pub dated: bool,
    /// Whether it has text where values are usual.
    misplaced: bool,
    lacking: bool,
    /// Whether it has a number anywhere but in a last column that every row fills, as a running balance does.
    has_amount: bool,
    texts: usize,
    has_values: bool,
    /// Whether it has a formula, never worked out, that adds up its column.
    sums_by_formula: bool,
}

impl<'a> Suspect<'a> {
    pub fn new(row: &Row<'a>, pattern: &Pattern) -> Self {
        // A total that is jotted beside the table says nothing about the record on its line.
        let is_beside = |text: &str| {
            row.cells.iter().position(|cell| *cell == text) > pattern.columns(|shape| shape != Shape::Blank).last()
        };
        let label = row.label.filter(|(text, _)| !is_beside(text) || pattern.lacks_labels(row));
        let numbers: Vec<_> = pattern.columns(|shape| shape == Shape::Number).collect();
        let running = numbers.last().copied().filter(|&last| numbers.len() > 1 && pattern.is_full(last));
        Self {
            position: row.position,
            number: row.number,
            text: label.map_or(row.first(), |(text, _)| text),
            label: label.map(|(_, label)| label),
            rated: row
                .columns()
                .filter(|&at| row.shape(at) == Shape::Text)
                .map(|at| row.cell(at))
                .find(|cell| cell.contains('%')),
            leads: label.is_some_and(|(text, _)| text == row.first()),
            is_heading: row.label.is_none() && pattern.is_lone(row),
            dated: pattern.is_dated(row),
            misplaced: pattern.misfits(row) > 0,
            lacking: pattern.lacks_labels(row),
            has_amount: numbers.iter().any(|&column| row.shape(column) == Shape::Number && Some(column) != running),
            texts: row.texts(),
            has_values: pattern.fits(row) > 0,
            sums_by_formula: row
                .columns()
                .any(|column| row.shape(column) == Shape::Missing && sums_a_column(row.cell(column))),
        }
    }

    /// Whether it is worth judging wherever it stands.
    pub fn is_likely(&self) -> bool {
        match self.label {
            Some(Label::Total | Label::Balance) => true,
            Some(Label::Part) => self.leads,
            Some(Label::TotalOf) if self.dated => closes_a_period(self.text),
            _ if self.dated => false,
            Some(_) => true,
            None => self.is_heading || self.lacking && (self.texts == 0 && self.has_values || self.sums_by_formula),
        }
    }

    pub fn is_dated_balance(&self) -> bool {
        self.dated && self.label == Some(Label::Balance)
    }

    /// Whether it is shaped like any other row.
    pub fn is_plain(&self) -> bool {
        !self.lacking && !self.misplaced
    }

    /// `above` is the verdict on the row just above.
    pub fn judge(&self, arithmetic: &Arithmetic, at_edge: bool, above: Verdict) -> Verdict {
        use Verdict::{Data, MaybeData, MaybeTotal, Total};
        let Self { dated, misplaced, lacking, .. } = *self;
        let follows_total = above == Total;
        let either = |sure, yes, no| if sure { yes } else { no };
        let odd = !dated && !self.is_plain();
        // Max and Min are names as well.
        let bare = odd && lacking && self.texts == 1 && (misplaced || !matches!(self.text, "Max" | "Min"));
        let adds = arithmetic.sums > 0 && (odd || arithmetic.rows > 1);
        let convincing = arithmetic.is_convincing();
        match self.label {
            _ if self.sums_by_formula && !dated => Total,
            Some(Label::Part) if self.has_values => MaybeTotal,
            Some(Label::Total) if adds => either(dated, MaybeTotal, Total),
            Some(Label::Total) if odd => either(misplaced || at_edge || !self.has_values, Total, MaybeTotal),
            Some(Label::Total) if at_edge && !dated => {
                either(arithmetic.dominates || follows_total, MaybeTotal, MaybeData)
            }
            Some(Label::TotalOf) if dated && convincing => either(lacking, Total, MaybeTotal),
            Some(Label::TotalOf) if dated => either(arithmetic.uneven, MaybeTotal, Data),
            Some(Label::TotalOf) if adds => either(odd || convincing || at_edge, Total, MaybeTotal),
            Some(Label::TotalOf) if odd && (misplaced && (lacking || at_edge) || bare && at_edge) => Total,
            Some(Label::TotalOf) if at_edge && follows_total => Total,
            Some(Label::TotalOf) if at_edge && self.leads && arithmetic.dominates && arithmetic.others > 3 => {
                MaybeTotal
            }
            // With its amount left blank it does no harm.
            Some(Label::Balance) if dated => {
                either(self.has_amount, either(adds || at_edge, MaybeTotal, MaybeData), Data)
            }
            Some(Label::Summary | Label::Balance) => match () {
                () if bare && (misplaced || at_edge || adds) || follows_total && (at_edge || self.texts == 1) => Total,
                () => {
                    let is_figure = adds || arithmetic.is_mean || arithmetic.is_count || above == MaybeTotal;
                    either((at_edge || arithmetic.is_near_end) && self.leads && is_figure, MaybeTotal, Data)
                }
            },
            None if adds && odd && arithmetic.rows > 1 => {
                either(convincing || at_edge && arithmetic.sums == arithmetic.figures, Total, MaybeData)
            }
            None if at_edge && odd && self.texts == 0 && above != Data => MaybeTotal,
            // A formula can leave out some of the rows, or be their average.
            None if at_edge && odd && self.texts == 0 && arithmetic.others > 3 => {
                either(arithmetic.is_mean || arithmetic.dominates, MaybeTotal, Data)
            }
            _ => Data,
        }
    }

    /// The share that its text names, as in "VAT 20%".
    pub fn rate(&self) -> Option<f64> {
        let before = self.rated?.split('%').next()?.trim_end();
        let digits = before.rsplit(|c: char| !c.is_ascii_digit() && !".,".contains(c)).next()?;
        Some(digits.trim_start_matches('.').replace(',', ".").parse::<f64>().ok()? / 100.0)
    }

    /// For a row at or near either end, when only what it has to do with the sum of the others speaks against it.
    pub fn judge_by_sums(&self, arithmetic: &Arithmetic, at_edge: bool) -> Verdict {
        let in_several = arithmetic.sums > 1 && arithmetic.rows * arithmetic.sums > 5;
        match () {
            () if arithmetic.rows > 1 && self.text.eq_ignore_ascii_case("all") => Verdict::Total,
            () if arithmetic.follows => {
                if self.is_plain() {
                    Verdict::MaybeTotal
                } else {
                    Verdict::Total
                }
            }
            () if !at_edge => {
                if arithmetic.striking && !self.dated {
                    Verdict::MaybeTotal
                } else {
                    Verdict::Data
                }
            }
            () if !arithmetic.is_convincing() => {
                if arithmetic.rows > 2 && !self.is_plain() && !self.dated {
                    Verdict::MaybeTotal
                } else {
                    Verdict::Data
                }
            }
            () if !self.is_plain() && (arithmetic.sums > 1 || !self.dated) => Verdict::Total,
            () if in_several || arithmetic.striking && !self.dated && self.texts > 0 => Verdict::MaybeTotal,
            () if arithmetic.striking && self.dated => Verdict::MaybeData,
            () => Verdict::Data,
        }
    }
}

/// Such as =SUM(B2:B9), and unlike =SUM(B2:D2).
fn sums_a_column(formula: &str) -> bool {
    let letters = |cell: &str| cell.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    let range = formula.strip_prefix("=SUM(").and_then(|range| range.split_once(':'));
    formula.starts_with("=SUBTOTAL(") || range.is_some_and(|(from, to)| letters(from) == letters(to))
}
