//! Columns that are lined up with spaces, where only its place says which column a cell beside a blank one is in.

use std::ops::Range;

use crate::Cause;
use crate::grid::{Grid, GridBuilder};

/// None unless the text is such a table, with blank cells or with dashes under each name. Splitting at the spaces reads any other.
pub fn read(text: &str) -> Result<Option<Grid>, Cause> {
    if text.contains(['\t', ';', '|', '"']) || text.lines().filter(|line| line.contains("  ")).count() < 3 {
        return Ok(None);
    }
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.trim_end().chars().collect()).collect();
    // A database's shell underlines each name across the whole of its column.
    let rule = text.lines().take(5).position(|line| line.contains("- -") && line.chars().all(|c| "- ".contains(c)));
    if let Some(rule) = rule.filter(|&rule| rule > 0) {
        return underlined(&lines, rule).map(Some);
    }
    let mut used = vec![false; lines.iter().map(Vec::len).max().unwrap_or(0)];
    lines.iter().for_each(|line| used.iter_mut().zip(line).for_each(|(used, &c)| *used |= c != ' '));
    // It takes two spaces in every line to part two columns.
    let mut columns: Vec<Range<usize>> = Vec::new();
    for at in (0..used.len()).filter(|&at| used[at]) {
        match columns.last_mut() {
            Some(column) if at <= column.end + 1 => column.end = at + 1,
            _ => columns.push(at..at + 1),
        }
    }
    if columns.len() < 3 {
        return Ok(None);
    }
    let (mut grid, mut has_blanks) = (GridBuilder::default(), false);
    for (number, line) in (1..).zip(&lines).filter(|(_, line)| !line.is_empty()) {
        let mut is_blank = false;
        for (column, span) in columns.iter().take_while(|span| span.start < line.len()).enumerate() {
            let cell: String = line[span.start..span.end.min(line.len())].iter().collect();
            if cell.trim().contains("  ") || cell.trim_end().ends_with(',') {
                return Ok(None);
            }
            is_blank |= cell.trim().is_empty();
            grid.cell(column, &cell)?;
        }
        has_blanks |= is_blank;
        grid.end_row(number);
    }
    Ok(has_blanks.then(|| Grid::new(grid.finish())))
}

/// A line that runs across the columns, such as a count of the rows, stays in one cell.
fn underlined(lines: &[Vec<char>], rule: usize) -> Result<Grid, Cause> {
    let starts: Vec<_> = (1..lines[rule].len()).filter(|&at| lines[rule][at - 1..=at] == [' ', '-']).collect();
    let mut grid = GridBuilder::default();
    for (number, line) in (1..).zip(lines) {
        let cuts: Vec<_> = starts.iter().copied().filter(|&start| start < line.len()).collect();
        let cuts = if cuts.iter().all(|&cut| line[cut - 1] == ' ') { cuts } else { Vec::new() };
        let edges = [&[0], &cuts[..], &[line.len()]].concat();
        for (column, edge) in edges.windows(2).enumerate() {
            grid.cell(column, &String::from_iter(&line[edge[0]..edge[1]]))?;
        }
        grid.end_row(number);
    }
    Ok(Grid::new(grid.finish()))
}
