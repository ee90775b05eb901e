//! Total and subtotal rows. A label alone proves nothing, since a customer can be called Total.

use foldhash::HashMap;
use rayon::prelude::*;

use super::row::{Pattern, Row, Shape};
use crate::Check;
use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::value::words::{self, Label};
use crate::value::{Mark, Number};
use crate::wording::{counted, rounded};

/// How many earlier totals a sum may run from, which allows for totals of subtotals.
const REACH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Data,
    MaybeData,
    MaybeTotal,
    Total,
}

/// A row that could be a total.
pub struct Suspect<'a> {
    row: Row<'a>,
    label: Option<(&'a str, Label)>,
}

impl<'a> Suspect<'a> {
    pub fn of(row: Row<'a>, pattern: &Pattern, is_last: bool) -> Option<Self> {
        let label =
            row.columns().find_map(|column| words::label(row.cell(column)).map(|label| (row.cell(column), label)));
        let only_numbers = row.columns().all(|column| row.shape(column) != Shape::Text) && pattern.lacks_labels(&row);
        let unlabelled = (only_numbers || is_last) && !pattern.is_dated(&row) && pattern.fits(&row) > 0;
        (label.is_some() || unlabelled).then_some(Self { row, label })
    }
}

/// One column of numbers: its value in each suspect, and the sum of the other rows before each and in all.
struct Sums {
    column: usize,
    values: Vec<Option<f64>>,
    before: Vec<f64>,
}

impl Sums {
    fn of(grid: &Grid, column: usize, mark: Mark, suspects: &[Suspect], aside: &[usize]) -> Self {
        let read = |cell| Number::parse(cell).and_then(|number| number.under(mark));
        let mut sums = Self { column, values: Vec::new(), before: Vec::new() };
        let (mut sum, mut aside) = (0.0, aside.iter().peekable());
        for (position, value) in grid.map_column(column, None, read).enumerate() {
            if suspects.get(sums.values.len()).is_some_and(|suspect| suspect.row.position == position) {
                sums.values.push(value);
                sums.before.push(sum);
            } else if aside.next_if_eq(&&position).is_none() {
                sum += value.unwrap_or(0.0);
            }
        }
        sums.before.push(sum);
        sums
    }
}

/// Whether a stated total is this sum of so many rows, allowing for figures that were rounded to cents.
fn agrees(stated: f64, sum: f64, rows: usize) -> bool {
    let rounding = if stated.fract() == 0.0 && sum.fract() == 0.0 { 0.0 } else { 0.0051 * (rows as f64 + 1.0).sqrt() };
    stated != 0.0 && (stated - sum).abs() <= rounding.min(stated.abs() / 100.0) + stated.abs() * 1e-9
}

/// What the numbers in a suspect's row have to do with the rest.
#[derive(Default)]
struct Arithmetic {
    /// In how many columns it is a sum, and of how many rows at most.
    sums: usize,
    rows: usize,
    /// Whether some sum is too large to be chance.
    striking: bool,
    is_mean: bool,
    /// Whether some value is at least half of all the rest.
    dominates: bool,
}

/// The positions of the total rows among the suspects. `aside` holds the rows already known not to be data.
pub fn find(
    grid: &Grid,
    suspects: &[Suspect],
    aside: &[usize],
    pattern: &Pattern,
    names: &[String],
    notes: &mut Notes,
) -> Vec<usize> {
    if suspects.is_empty() {
        return Vec::new();
    }
    let columns: Vec<_> = pattern.columns(|shape| shape == Shape::Number).take(50).collect();
    let sums: Vec<_> =
        columns.par_iter().map(|&column| Sums::of(grid, column, pattern.mark, suspects, aside)).collect();
    // How many plain rows come before each suspect, and in all.
    let positions = suspects.iter().map(|suspect| suspect.row.position).chain([grid.rows()]).enumerate();
    let plain: Vec<_> = positions
        .map(|(index, position)| position - index - aside.partition_point(|&other| other < position))
        .collect();

    let ends_plainly = suspects.last().is_some_and(|last| last.label.is_none() && !pattern.lacks_labels(&last.row));
    let mut verdicts: Vec<Verdict> = Vec::new();
    // Where a sum may start: each column's sum so far and the row count, counting suspects that proved to be data.
    let mut starts = vec![(vec![0.0; sums.len()], 0)];
    let (mut kept, mut kept_rows) = (vec![0.0; sums.len()], 0);
    for (index, suspect) in suspects.iter().enumerate() {
        let here = (
            sums.iter().zip(&kept).map(|(sums, kept)| sums.before[index] + kept).collect::<Vec<_>>(),
            plain[index] + kept_rows,
        );
        let mut arithmetic = Arithmetic::default();
        for (column, sums) in sums.iter().enumerate() {
            let Some(stated) = sums.values[index] else { continue };
            let above = starts
                .iter()
                .rev()
                .take(REACH)
                .chain(&starts[..1])
                .map(|start| (here.0[column] - start.0[column], here.1 - start.1));
            let below = [index + 1, suspects.len()].map(|end| {
                match end + 1 >= suspects.len() && index + 1 < suspects.len() && ends_plainly {
                    true => (
                        sums.before[suspects.len()] - sums.before[index]
                            + sums.values[suspects.len() - 1].unwrap_or(0.0),
                        plain[suspects.len()] + 1 - plain[index],
                    ),
                    false => (sums.before[end] - sums.before[index], plain[end] - plain[index]),
                }
            });
            let rows = above.chain(below).filter(|&(sum, rows)| agrees(stated, sum, rows)).map(|(_, rows)| rows).max();
            let (rest, rest_rows) = (sums.before[suspects.len()] + kept[column], plain[suspects.len()] + kept_rows);
            arithmetic.sums += usize::from(rows.is_some());
            arithmetic.rows = arithmetic.rows.max(rows.unwrap_or(0));
            arithmetic.striking |= rows > Some(2) && (stated.abs() >= 100.0 || stated.fract() != 0.0);
            arithmetic.is_mean |= (stated - rest / rest_rows as f64).abs() <= stated.abs() / 200.0;
            arithmetic.dominates |= stated.abs() * 2.0 >= rest.abs() && rest != 0.0;
        }
        let follows_total = index > 0 && plain[index - 1] == plain[index] && verdicts[index - 1] == Verdict::Total;
        let at_edge = plain[index] == 0 || plain[index] == plain[suspects.len()];
        let verdict = judge(suspect, pattern, &arithmetic, at_edge, follows_total);
        if matches!(verdict, Verdict::Total | Verdict::MaybeTotal) {
            starts.push(here);
        } else {
            kept.iter_mut().zip(&sums).for_each(|(kept, sums)| *kept += sums.values[index].unwrap_or(0.0));
            kept_rows += 1;
        }
        verdicts.push(verdict);
    }
    agree_by_label(suspects, pattern, &mut verdicts);
    let unsure_go = ask(suspects, &verdicts, &sums, names, notes);
    let goes = |verdict| verdict == Verdict::Total || unsure_go && verdict != Verdict::Data;
    suspects
        .iter()
        .zip(verdicts)
        .filter(|&(_, verdict)| goes(verdict))
        .map(|(suspect, _)| suspect.row.position)
        .collect()
}

fn judge(suspect: &Suspect, pattern: &Pattern, arithmetic: &Arithmetic, at_edge: bool, follows_total: bool) -> Verdict {
    use Verdict::{Data, MaybeData, MaybeTotal, Total};
    let row = &suspect.row;
    let (dated, misplaced, lacking) = (pattern.is_dated(row), pattern.misfits(row) > 0, pattern.lacks_labels(row));
    let odd = !dated && (misplaced || lacking);
    let bare = odd && lacking && row.columns().filter(|&column| row.shape(column) == Shape::Text).count() == 1;
    let adds = arithmetic.sums > 0 && (odd || arithmetic.rows > 1);
    let convincing = arithmetic.striking || arithmetic.sums > 1 && arithmetic.rows > 1;
    match suspect.label.map(|(_, label)| label) {
        Some(Label::Total) if adds => {
            if dated {
                MaybeTotal
            } else {
                Total
            }
        }
        Some(Label::Total) if odd => {
            if misplaced || at_edge || pattern.fits(row) == 0 {
                Total
            } else {
                MaybeTotal
            }
        }
        Some(Label::Total) if at_edge && !dated => {
            if arithmetic.dominates || follows_total {
                MaybeTotal
            } else {
                MaybeData
            }
        }
        Some(Label::TotalOf) if adds && !dated => {
            if odd || convincing || at_edge {
                Total
            } else {
                MaybeTotal
            }
        }
        Some(Label::TotalOf) if odd && (misplaced && (lacking || at_edge) || bare && at_edge) => Total,
        Some(Label::Summary) if !dated && (bare && (misplaced || at_edge) || follows_total) => Total,
        Some(Label::Summary) if !dated && at_edge && arithmetic.is_mean => MaybeTotal,
        None if adds && odd && arithmetic.rows > 1 => {
            if convincing || at_edge {
                Total
            } else {
                MaybeData
            }
        }
        None if arithmetic.striking && row.shape(row.columns().next().unwrap_or(0)) == Shape::Text => MaybeTotal,
        _ => Data,
    }
}

/// Rows shaped like any other that share a label are one category, such as Total beside Men and Women.
/// They are totals together or not at all, and the user should be told.
fn agree_by_label(suspects: &[Suspect], pattern: &Pattern, verdicts: &mut [Verdict]) {
    let mut groups: HashMap<&str, Vec<usize>> = HashMap::default();
    for (index, Suspect { row, label }) in suspects.iter().enumerate() {
        if let Some((text, _)) = label.filter(|_| !pattern.lacks_labels(row) && pattern.misfits(row) == 0) {
            groups.entry(text).or_default().push(index);
        }
    }
    for group in groups.values().filter(|group| group.len() > 1) {
        let totals =
            group.iter().filter(|&&index| matches!(verdicts[index], Verdict::Total | Verdict::MaybeTotal)).count();
        let verdict = if totals * 2 > group.len() { Verdict::MaybeTotal } else { Verdict::Data };
        group.iter().for_each(|&index| verdicts[index] = verdict);
    }
}

/// Whether the unsure rows are to be set aside.
fn ask(suspects: &[Suspect], verdicts: &[Verdict], sums: &[Sums], names: &[String], notes: &mut Notes) -> bool {
    let unsure: Vec<_> = (0..suspects.len())
        .filter(|&index| matches!(verdicts[index], Verdict::MaybeData | Verdict::MaybeTotal))
        .collect();
    let Some(&first) = unsure.first() else { return false };
    let Some(sums) = sums.iter().rev().find(|sums| sums.values[first].is_some()) else { return false };
    let sum_of = |rows: &mut dyn Iterator<Item = usize>| rows.filter_map(|index| sums.values[index]).sum::<f64>();
    let without = sums.before[suspects.len()]
        + sum_of(&mut (0..suspects.len()).filter(|&index| verdicts[index] == Verdict::Data));
    let with = without + sum_of(&mut unsure.iter().copied());
    let name =
        names.get(sums.column).filter(|name| !name.is_empty()).map_or("the column".into(), |name| format!("“{name}”"));
    let Suspect { row, label } = &suspects[first];
    let (number, label) = (row.number, label.map_or(row.first(), |(text, _)| text));
    let question = match unsure.len() {
        1 => format!("Is row {number}, “{label}”, a total of other rows?"),
        count => format!("Are {} such as row {number}, “{label}”, totals of other rows?", counted(count, "row")),
    };
    let options = [
        ("aside", format!("Yes, set aside: {name} adds up to {}", rounded(without))),
        ("keep", format!("No, count as data: {name} adds up to {}", rounded(with))),
    ];
    let likely = unsure.iter().filter(|&&index| verdicts[index] == Verdict::MaybeTotal).count() * 2 >= unsure.len();
    notes.ask(Check::new(id::TOTAL_ROWS, question, options, if likely { "aside" } else { "keep" })) == "aside"
}
