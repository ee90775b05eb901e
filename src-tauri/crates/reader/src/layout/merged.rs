//! Labels merged down several rows, which belong to each of them.

use foldhash::HashMap;

use crate::grid::{Block, Grid};
use crate::value::Token;

/// An amount is not repeated, since it would then be counted again. A number in the first column is a label.
pub fn fill(grid: &mut Grid, first_column: usize) {
    let mut labels: HashMap<usize, Vec<(usize, usize, String)>> = HashMap::default();
    for merge in grid.merges.iter().filter(|merge| merge.rows.start() < merge.rows.end()) {
        let (column, first) = (*merge.columns.start(), *merge.rows.start());
        let Some(label) = grid.position(first).and_then(|position| grid.row(position).get(column).copied()) else {
            continue;
        };
        if column == first_column || !matches!(Token::of(label), Token::Number(_)) {
            labels.entry(column).or_default().push((first, *merge.rows.end(), label.to_owned()));
        }
    }
    if labels.is_empty() {
        return;
    }
    labels.values_mut().for_each(|spans| spans.sort_unstable());
    let filled = |block: &Block| {
        block.edited(|row, cells| {
            let number = block.numbering.number(row);
            for (&column, spans) in &labels {
                let begun = &spans[..spans.partition_point(|span| span.0 < number)];
                if let Some((.., label)) = begun.last().filter(|span| number <= span.1) {
                    cells.resize(cells.len().max(column + 1), "");
                    cells[column] = label;
                }
            }
            true
        })
    };
    grid.blocks = grid.blocks.iter().map(filled).collect();
}
