//! Categories that hold all the others, as statistics give Total beside Men and Women, or a country beside its regions.

use foldhash::HashMap;

use super::sums::{agrees, amount, ask_aside};
use super::suspect::Suspect;
use crate::grid::Grid;
use crate::layout::row::{Pattern, Row, Shape};
use crate::layout::{first_rows, is_short, rows_where};
use crate::notes::{Notes, id};
use crate::value::label::{Label, may_name_the_whole, names_the_whole};
use crate::wording::{counted, shortened};

/// The positions of their rows, in order, if those are to be set aside. `aside` are known not to be data.
pub fn find(
    grid: &Grid,
    suspects: &[Suspect],
    aside: &[usize],
    pattern: &Pattern,
    names: &[String],
    notes: &mut Notes,
) -> Vec<usize> {
    let is_data = |position: &usize| aside.binary_search(position).is_err();
    let mut rows = first_rows(grid, (0..).find(is_data).unwrap_or(0));
    let is_measure = |column: &usize| !rows.iter().take(5).all(|row| row.is_year(*column));
    let Some(measure) = pattern.columns(|shape| shape == Shape::Number).filter(is_measure).last() else {
        return Vec::new();
    };
    // A long table is added up only by the columns that give cause.
    rows.extend(suspects.iter().step_by(suspects.len() / 100 + 1).map(|suspect| Row::at(grid, suspect.position)));
    let gives_cause =
        |column: &usize| is_short(grid) || rows.iter().filter(|row| may_name_the_whole(row.cell(*column))).count() > 2;
    let amounts = || grid.map_column(measure, 0.0, |cell| amount(cell, pattern.mark).unwrap_or(0.0));

    let mut wholes = Vec::new();
    for column in pattern.columns(|shape| shape == Shape::Text).filter(gives_cause) {
        let mut categories: HashMap<&str, Category> = HashMap::default();
        let cells = grid.map_column(column, "", |cell| cell).zip(amounts()).enumerate();
        for (_, (name, amount)) in cells.filter(|(position, (name, _))| !name.is_empty() && is_data(position)) {
            let category = categories.entry(name).or_insert(Category { name, rows: 0, sum: 0.0 });
            (category.rows, category.sum) = (category.rows + 1, category.sum + amount);
        }
        wholes.extend(whole(categories.into_values().collect()).map(|name| (column, name)));
    }
    let mut found: Vec<_> =
        wholes.iter().flat_map(|&(column, name)| rows_where(grid, column, |cell| cell == name)).collect();
    found.sort_unstable();
    found.dedup();
    found.retain(is_data);
    if found.is_empty() {
        return found;
    }

    let mut labels: Vec<_> = wholes.iter().map(|(_, name)| format!("“{}”", shortened(name, 60))).collect();
    labels.dedup();
    let question = format!("Is {}, in {}, a total of other rows?", labels.join(" or "), counted(found.len(), "row"));
    let mut sums = [0.0; 2];
    for (position, amount) in amounts().enumerate().filter(|(position, _)| is_data(position)) {
        sums = [sums[0] + if found.binary_search(&position).is_err() { amount } else { 0.0 }, sums[1] + amount];
    }
    let column = names.get(measure).map_or("", String::as_str);
    if ask_aside(id::TOTAL_ROWS, question, column, sums, true, notes) { found } else { Vec::new() }
}

struct Category<'a> {
    name: &'a str,
    rows: usize,
    sum: f64,
}

/// The largest category, if two of these speak for it: its name, its sum, and a row for it wherever the others have one.
fn whole(mut categories: Vec<Category<'_>>) -> Option<&str> {
    categories.sort_unstable_by(|a, b| b.sum.abs().total_cmp(&a.sum.abs()).then(a.name.cmp(b.name)));
    let (&Category { name, rows, sum }, others) = categories.split_first().filter(|(_, others)| others.len() > 1)?;
    let (rest, rest_rows) = others.iter().fold((0.0, 0), |(sum, rows), other| (sum + other.sum, rows + other.rows));
    let is_regular = others.iter().filter(|other| other.rows == rows).count() * 3 >= others.len() * 2;
    let is_whole = match () {
        // A single total is found among the rows, unless it holds more than they do.
        () if rows == 1 => names_the_whole(name) && Label::of(name).is_none() && sum / rest > 1.03,
        () if names_the_whole(name) && is_regular => sum.abs() * 4.0 > rest.abs(),
        () if may_name_the_whole(name) => (0.97..1.03).contains(&(sum / rest)),
        // Of three, the largest may be sales beside costs and profit.
        () => is_regular && others.len() > 2 && sum.abs() > 500.0 && agrees(sum, rest, rest_rows),
    };
    (is_whole && rows * 3 < rest_rows * 2).then_some(name)
}
