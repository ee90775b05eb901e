//! How every table is set on a sheet.

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet};

use super::cell::{Cell, MICROS_A_DAY, reads_as_formula};
use super::format::{Shape, Unit, text_pixels};
use crate::workbook::error::Result;
use crate::workbook::names::shortened;

/// The most text that Excel holds in a cell.
pub const MOST_CHARACTERS: usize = 32_767;

const LINE_PIXELS: u32 = 20;
/// Excel allows no taller row.
const MOST_LINES: u32 = 27;

const DAY_ZERO: DateTime = date(1899, 12, 30).at(0, 0, 0, 0);
/// Spreadsheet programs disagree about earlier dates, or have none.
const FIRST_DATE: DateTime = date(1900, 3, 1).at(0, 0, 0, 0);

/// A column that is short enough to hold in memory.
pub struct ShortColumn<'a> {
    pub heading: String,
    pub unit: Unit,
    pub cells: Vec<Cell<'a>>,
}

impl ShortColumn<'_> {
    pub fn shape(&self) -> Shape {
        let mut shape = Shape::new(self.unit.clone());
        self.cells.iter().for_each(|cell| shape.see(cell));
        shape
    }
}

pub fn write_columns(sheet: &mut Worksheet, columns: &[ShortColumn]) -> Result<()> {
    for (column, place) in columns.iter().zip(0..) {
        start_column(sheet, place, &column.heading, &column.shape(), false)?;
        for (cell, row) in column.cells.iter().zip(1..) {
            write_cell(sheet, row, place, cell.clone())?;
        }
    }
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(0, 0)?;
    Ok(())
}

/// Writes a frozen heading, and gives the column the format that its cells inherit.
pub fn start_column(sheet: &mut Worksheet, column: u16, heading: &str, shape: &Shape, filtered: bool) -> Result<()> {
    let (heading_style, style) = if shape.is_numeric() {
        let right = |format: Format| format.set_align(FormatAlign::Right);
        // A filter's button would cover the end of the heading.
        let clear_of_button = right(heading_style()).set_indent(if filtered { 2 } else { 0 });
        (clear_of_button, right(Format::new().set_num_format(shape.number_format())))
    } else {
        (indented(heading_style()), indented(Format::new()))
    };
    sheet.set_column_format(column, &style)?;
    sheet.set_column_width_pixels(column, shape.pixels(heading))?.set_freeze_panes(1, 0)?;
    write_text(sheet, 0, column, heading, heading_style)
}

/// Keeps text clear of the numbers in the column before.
pub fn indented(style: Format) -> Format {
    style.set_align(FormatAlign::Left).set_indent(1)
}

pub fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, cell: Cell) -> Result<()> {
    let days = |span: SignedDuration| span.as_micros() as f64 / MICROS_A_DAY as f64;
    match cell {
        Cell::Blank => sheet,
        Cell::Number(value) => sheet.write_number(row, column, value)?,
        Cell::Boolean(value) => sheet.write_boolean(row, column, value)?,
        Cell::Date(date) if date < FIRST_DATE => sheet.write_string(row, column, super::csv::date_text(date))?,
        Cell::Date(date) => sheet.write_number(row, column, days(date.duration_since(DAY_ZERO)))?,
        Cell::Span(micros) => sheet.write_number(row, column, days(SignedDuration::from_micros(micros)))?,
        Cell::Text(text) if needs_quote(&text) || text.len() > MOST_CHARACTERS => {
            return write_text(sheet, row, column, &text, indented(Format::new()));
        }
        Cell::Text(text) => sheet.write_string(row, column, text)?,
    };
    Ok(())
}

pub fn heading_style() -> Format {
    Format::new().set_bold().set_background_color("#E6EFF9").set_border_bottom(FormatBorder::Thin)
}

pub fn note_style() -> Format {
    Format::new().set_italic().set_font_color("#595F66")
}

pub fn warning_style() -> Format {
    Format::new().set_bold().set_font_color("#7D5200")
}

/// Wraps text in the first column, which is this wide. The row is given its height, since the editor fits none.
pub fn write_sentence(sheet: &mut Worksheet, row: u32, text: &str, style: Format, pixels: u32) -> Result<()> {
    let lines: u32 = text.lines().map(|line| text_pixels(line) as u32 / pixels + 1).sum();
    sheet.set_row_height_pixels(row, lines.clamp(1, MOST_LINES) * LINE_PIXELS + 4)?;
    write_text(sheet, row, 0, text, style.set_text_wrap().set_align(FormatAlign::Top))
}

/// Text that is too long ends in "…". Only the dashboard's can be: such data goes to `exports/` whole.
pub fn write_text(sheet: &mut Worksheet, row: u32, column: u16, text: &str, style: Format) -> Result<()> {
    let style = if needs_quote(text) { style.set_quote_prefix() } else { style };
    sheet.write_string_with_format(row, column, shortened(text, MOST_CHARACTERS), &style)?;
    Ok(())
}

/// A quoted cell stays text even after someone edits it.
fn needs_quote(text: &str) -> bool {
    reads_as_formula(text) || text.bytes().all(|byte| byte.is_ascii_digit())
}
