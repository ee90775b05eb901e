//! Tables that are drawn in text: Markdown, and the boxes that terminals print.

use crate::Cause;
use crate::grid::{Grid, GridBuilder};

const BARS: [char; 5] = ['|', '│', '┃', '║', '┆'];

/// Chats and notes put a fence around what is pasted from them. Its lines are left blank, so that rows keep their numbers.
pub fn remove_fence(text: &mut String) {
    if text.trim_start().starts_with("```") && text.trim_end().ends_with("\n```") {
        let inside = text.trim_end().trim_end_matches('`');
        let opening = inside.find("```").unwrap_or(0);
        *text = [&inside[..opening], inside[opening..].trim_start_matches(|c| c != '\n')].concat();
    }
}

fn is_box_line(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

fn is_rule(line: &str) -> bool {
    let is_drawn = line.contains("--") || line.starts_with('|') && line.contains('-');
    let is_markdown = is_drawn && line.contains('|') && line.chars().all(|c| "|-: ".contains(c));
    is_markdown || line.chars().count() > 4 && line.chars().all(is_box_line)
}

/// Whether one of the first lines is a rule under a row of names.
pub fn is_drawn(text: &str) -> bool {
    let lines: Vec<_> = text.lines().take(100).map(str::trim).collect();
    let is_names = |line: &str| line.contains(BARS) && line.contains(char::is_alphanumeric);
    let at = lines.windows(2).position(|pair| is_names(pair[0]) && is_rule(pair[1]));
    // A row of dashes for missing values is not a rule.
    at.is_some_and(|at| !lines[..at].iter().any(|&line| is_names(line)))
}

pub fn read(text: &str) -> Result<Grid, Cause> {
    let (mut grid, mut skipped, mut rows) = (GridBuilder::default(), 0, 0);
    for (index, line) in text.lines().map(str::trim).enumerate() {
        // A rule is part of the drawing, and leaves no gap between the rows around it.
        if is_rule(line) && (rows < 2 || !line.is_ascii() || line.contains("---")) {
            skipped += 1;
            continue;
        }
        rows += usize::from(line.contains(BARS));
        let line = line.strip_prefix(BARS).unwrap_or(line).replace("\\|", "\0");
        for (column, cell) in line.split(BARS).enumerate() {
            grid.cell(column, &plain(cell.trim()).replace('\0', "|"))?;
        }
        grid.end_row(index + 1 - skipped);
    }
    Ok(Grid::new(grid.finish()))
}

/// Without Markdown's marks for bold text and code.
fn plain(cell: &str) -> &str {
    let inside =
        |mark| cell.strip_prefix(mark)?.strip_suffix(mark).filter(|text| !text.is_empty() && !text.contains(mark));
    ["**", "__", "`"].into_iter().find_map(inside).unwrap_or(cell)
}
