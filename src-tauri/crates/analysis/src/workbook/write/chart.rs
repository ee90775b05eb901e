//! A chart's sheet: its table, and beside it a native Excel chart that reads the table.

use rust_xlsxwriter::{
    Chart as Drawing, ChartAxisLabelPosition, ChartFont, ChartFormat, ChartLegendPosition, ChartLine, ChartMarker,
    ChartMarkerType, ChartSolidFill, ChartType, ConditionalFormat2ColorScale, Format, Worksheet,
};

use super::cell::Cell;
use super::chart_table;
use super::sheet::{ShortColumn, write_columns, write_note, write_text};
use crate::workbook::error::Result;
use crate::{Axis, Chart, Form};

/// The card's colours, from `ui/src/theme.css`.
const PALETTE: [u32; 12] = [
    0x196BB7, 0xDC7913, 0x33A383, 0xA62F59, 0x522E84, 0x9E82E4, 0x6B4906, 0x203744, 0xCD76B7, 0x517617, 0x0A6179,
    0x767D8A,
];
const GRID: u32 = 0xE3E0D9;

/// What the chart shows, where it says so. Unlike its title, that stays the same from run to run, and so formulas on
/// the user's own sheets go on finding it.
pub fn subject(chart: &Chart) -> String {
    let only_series = chart.series.first().filter(|_| chart.series.len() == 1).map(|series| &series.name);
    let subject = match (chart.y_label.as_ref().or(only_series), &chart.x_label) {
        (Some(measure), Some(_)) if !measure.is_empty() => {
            format!("{measure} by {}", chart_table::columns(chart)[0].heading)
        }
        _ => chart.title.clone(),
    };
    let mut letters = subject.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `typed` says that the script gave some of the values without computing them.
pub fn write(sheet: &mut Worksheet, chart: &Chart, typed: bool) -> Result<()> {
    let columns = chart_table::columns(chart);
    write_columns(sheet, &columns)?;
    let (rows, beside) = (columns[0].cells.len() as u32, beside(&columns));

    write_text(sheet, 0, beside, &chart.title, Format::new().set_bold())?;
    let warning = typed.then_some("Unverified: some of these values were typed into the script, not computed.");
    let mut below = 1;
    for note in warning.into_iter().chain(chart.note.as_deref()) {
        write_note(sheet, below, beside, note)?;
        below += 1;
    }
    if rows == 0 {
        return Ok(());
    }
    if let Some(kind) = native_type(chart) {
        let drawing = draw(kind, &sheet.name(), chart, &columns);
        sheet.insert_chart(below + 1, beside, &drawing)?;
    } else if chart.form == Form::Heatmap {
        let shades = ConditionalFormat2ColorScale::new().set_minimum_color(0xFFFFFF).set_maximum_color(0x56B4E9);
        sheet.add_conditional_format(1, 1, rows, chart.series.len() as u16, &shades)?;
    }
    Ok(())
}

/// The column of the title, the notes and the chart.
fn beside(columns: &[ShortColumn]) -> u16 {
    columns.len() as u16 + 1
}

fn native_type(chart: &Chart) -> Option<ChartType> {
    let upright = matches!(chart.axis, Some(Axis::Time | Axis::Number));
    Some(match (chart.form, chart.stacked) {
        (Form::Line, _) => ChartType::Line,
        (Form::Area, true) => ChartType::AreaStacked,
        // Unstacked areas would hide one another.
        (Form::Area, false) if chart.series.len() > 1 => ChartType::Line,
        (Form::Area, false) => ChartType::Area,
        (Form::Bar, true) if upright => ChartType::ColumnStacked,
        (Form::Bar, false) if upright => ChartType::Column,
        (Form::Bar, true) => ChartType::BarStacked,
        (Form::Bar, false) => ChartType::Bar,
        (Form::Histogram, _) => ChartType::Column,
        (Form::Scatter, _) => ChartType::Scatter,
        (Form::Heatmap | Form::Table, _) => return None,
    })
}

fn draw(kind: ChartType, sheet: &str, chart: &Chart, columns: &[ShortColumn]) -> Drawing {
    let rows = columns[0].cells.len() as u32;
    let mut drawing = Drawing::new(kind);
    for (column, colour) in (1..columns.len() as u16).zip(PALETTE.into_iter().cycle()) {
        let series = drawing.add_series().set_name((sheet, 0, column));
        series.set_categories((sheet, 1, 0, rows, 0)).set_values((sheet, 1, column, rows, column));
        let mut fill = ChartFormat::new();
        fill.set_solid_fill(ChartSolidFill::new().set_color(colour)).set_no_border();
        let mut dot = ChartMarker::new();
        dot.set_type(ChartMarkerType::Circle).set_size(5).set_format(&mut fill);
        match kind {
            ChartType::Scatter => series.set_marker(&dot),
            // A point between two gaps has no line, so it needs its dot.
            ChartType::Line if rows == 1 || columns[usize::from(column)].cells.contains(&Cell::Blank) => {
                series.set_marker(&dot).set_format(ChartLine::new().set_color(colour).set_width(2))
            }
            ChartType::Line => series.set_format(ChartLine::new().set_color(colour).set_width(2)),
            _ => series.set_format(&mut fill).set_gap(if chart.form == Form::Histogram { 5 } else { 60 }),
        };
    }
    // Given as text, a title that starts with "=" would be taken for a formula.
    drawing.title().set_name((sheet, 0, beside(columns))).set_font(ChartFont::new().set_size(12).set_bold());
    match chart.series.len() {
        1 => drawing.legend().set_hidden(),
        _ => drawing.legend().set_position(ChartLegendPosition::Bottom),
    };
    let lying = matches!(kind, ChartType::Bar | ChartType::BarStacked);
    draw_axes(&mut drawing, sheet, chart, columns, lying);
    let height = if lying { (rows * 22 + 120).clamp(320, 1600) } else { 360 };
    drawing.set_alt_text(&chart.title).set_width(680).set_height(height);
    drawing
}

fn draw_axes(drawing: &mut Drawing, sheet: &str, chart: &Chart, columns: &[ShortColumn], lying: bool) {
    let places = if lying { drawing.y_axis().set_reverse() } else { drawing.x_axis() };
    places.set_label_position(ChartAxisLabelPosition::Low).set_num_format(columns[0].shape().number_format());
    if matches!(chart.form, Form::Scatter | Form::Histogram) {
        places.set_name((sheet, 0, 0));
    }

    let values =
        if lying { drawing.x_axis().set_label_position(ChartAxisLabelPosition::High) } else { drawing.y_axis() };
    values.set_major_gridlines(true).set_major_gridlines_line(ChartLine::new().set_color(GRID));
    values.set_num_format(columns[1].shape().axis_format());
    if chart.form == Form::Scatter && chart.series.len() == 1 {
        values.set_name((sheet, 0, 1));
    }
    let mut cells = columns[1..].iter().flat_map(|column| &column.cells);
    let negative = cells.any(|cell| matches!(cell, Cell::Number(value) if *value < 0.0));
    if !negative && !matches!(chart.form, Form::Line | Form::Scatter) {
        values.set_min(0);
    }
}
