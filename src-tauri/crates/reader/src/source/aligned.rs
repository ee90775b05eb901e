//! Columns that are lined up with spaces, where only its place says which column a cell beside a blank one is in.

use std::ops::Range;

use crate::Cause;
use crate::grid::{Grid, GridBuilder};

/// None unless the text is such a table, with blank cells. Splitting at the spaces reads any other.
pub fn read(text: &str) -> Result<Option<Grid>, Cause> {
    if text.contains(['\t', ';', '|', '"']) || text.lines().filter(|line| line.contains("  ")).count() < 3 {
        return Ok(None);
    }
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.trim_end().chars().collect()).collect();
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
