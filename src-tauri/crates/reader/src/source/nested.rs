//! Delimited lines that sit whole in one column, as after a spreadsheet opened a CSV file with the wrong delimiter.

use super::dialect;
use crate::Cause;
use crate::grid::{Grid, GridBuilder};
use crate::value::written;

/// The grid with such lines split. Any other grid is returned as it is.
pub fn unfold(grid: Grid) -> Result<Grid, Cause> {
    const SAMPLE_ROWS: usize = 100;
    if grid.width() != 1 {
        return Ok(grid);
    }
    let lines = || grid.map_column(0, "", written);
    let Some(dialect) = dialect::of_regular_lines(&lines().take(SAMPLE_ROWS).collect::<Vec<_>>().join("\n")) else {
        return Ok(grid);
    };
    let mut split = GridBuilder::default();
    for (position, line) in lines().enumerate() {
        let mut columns = 0..;
        dialect.split(line, true, |fields| {
            fields
                .iter()
                .zip(&mut columns)
                .try_for_each(|(field, column)| split.cell(column, &dialect.cell(line, field)))
        })?;
        split.end_row(grid.number(position));
    }
    Ok(Grid::new(split.finish()))
}
