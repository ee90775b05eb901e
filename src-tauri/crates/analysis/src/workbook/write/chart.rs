//! A chart's sheet: its table, and beside it a native Excel chart that reads the table.

use rust_xlsxwriter::{
    Chart as Drawing, ChartAxisLabelPosition, ChartDataLabel, ChartFont, ChartFormat, ChartLegendPosition, ChartLine,
    ChartMarker, ChartMarkerType, ChartSolidFill, ChartType, ConditionalFormat2ColorScale, Format, Workbook,
};

use super::cell::Cell;
use super::chart_table::ChartTable;
use super::sheet::{note_style, warning_style, write_columns, write_text};
use crate::workbook::error::Result;
use crate::workbook::names::SheetNames;
use crate::{Axis, Chart, Form};

/// The card's colours, from `ui/src/theme.css`.
const PALETTE: [u32; 12] = [
    0x196BB7, 0xDC7913, 0x33A383, 0xA62F59, 0x9E82E4, 0x522E84, 0x6B4906, 0x203744, 0xCD76B7, 0x517617, 0x0A6179,
    0x767D8A,
];
const GRID: u32 = 0xE3E0D9;
/// Up to this many lying bars carry their figures.
const MOST_FIGURES: usize = 40;

/// `warning` names the values that the script gave without computing them.
pub fn add(book: &mut Workbook, names: &mut SheetNames, chart: &Chart, warning: Option<String>) -> Result<()> {
    let table = ChartTable::of(chart);
    let sheet = book.add_worksheet().set_name(names.claim(&subject(chart, &table)))?;
    write_columns(sheet, &table.columns)?;
    let (rows, beside) = (table.rows(), beside(&table));
    sheet.set_column_width_pixels(beside - 1, 24)?;

    write_text(sheet, 0, beside, &chart.title, Format::new().set_bold())?;
    let mut below = 1;
    for (note, style) in [(&warning, warning_style()), (&chart.note, note_style())] {
        if let Some(note) = note {
            write_text(sheet, below, beside, note, style)?;
            below += 1;
        }
    }
    if rows == 0 {
        return Ok(());
    }
    if let Some(kind) = native_type(chart) {
        let drawing = draw(kind, &sheet.name(), chart, &table);
        sheet.insert_chart(below + 1, beside, &drawing)?;
        // On paper, a long ranking would be cut in two.
        if matches!(kind, ChartType::Bar | ChartType::BarStacked) && rows > 20 {
            sheet.set_portrait().set_print_fit_to_pages(1, 1);
        }
    } else if chart.form == Form::Heatmap {
        let shades = ConditionalFormat2ColorScale::new().set_minimum_color(0xFFFFFF).set_maximum_color(0x56B4E9);
        sheet.add_conditional_format(1, 1, rows, chart.series.len() as u16, &shades)?;
    }
    Ok(())
}

/// What the chart shows, where it says so. Unlike its title, that stays the same from run to run, and so formulas on
/// the user's own sheets go on finding it.
fn subject(chart: &Chart, table: &ChartTable) -> String {
    let only_series = chart.series.first().filter(|_| chart.series.len() == 1).map(|series| &series.name);
    let subject = match (chart.y_label.as_ref().or(only_series).filter(|it| !it.is_empty()), &chart.x_label) {
        (_, Some(measure)) if chart.form == Form::Histogram => format!("Spread of {measure}"),
        (Some(measure), label) if label.is_some() || chart.axis == Some(Axis::Time) => {
            let heading = &table.columns[0].heading;
            format!(
                "{measure} by {}",
                if label.as_ref() == Some(heading) { heading.clone() } else { heading.to_lowercase() }
            )
        }
        _ => chart.title.clone(),
    };
    let mut letters = subject.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The column of the title, the notes and the chart.
fn beside(table: &ChartTable) -> u16 {
    table.columns.len() as u16 + 1
}

fn native_type(chart: &Chart) -> Option<ChartType> {
    let upright = matches!(chart.axis, Some(Axis::Time | Axis::Number));
    Some(match (chart.form, chart.stacked) {
        // Excel would set the numbers along a line evenly, whatever they are.
        (Form::Line, _) if chart.axis == Some(Axis::Number) => ChartType::ScatterStraight,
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

fn draw(kind: ChartType, sheet: &str, chart: &Chart, table: &ChartTable) -> Drawing {
    let (columns, rows) = (&table.columns, table.rows());
    let shows_figures = kind == ChartType::Bar && rows as usize * chart.series.len() <= MOST_FIGURES;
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
            ChartType::Line | ChartType::ScatterStraight => {
                if rows == 1 || columns[usize::from(column)].cells.contains(&Cell::Blank) {
                    series.set_marker(&dot);
                }
                series.set_format(ChartLine::new().set_color(colour).set_width(2))
            }
            _ => series.set_format(&mut fill).set_gap(if chart.form == Form::Histogram { 5 } else { 60 }),
        };
        if matches!(kind, ChartType::Bar | ChartType::Column) && table.takes_turns() {
            series.set_overlap(100);
        }
        if shows_figures {
            let format = columns[usize::from(column)].shape().number_format();
            series.set_data_label(ChartDataLabel::new().show_value().set_num_format(format));
        }
    }
    // Given as text, a title that starts with "=" would be taken for a formula.
    drawing.title().set_name((sheet, 0, beside(table))).set_font(ChartFont::new().set_size(12).set_bold());
    match chart.series.len() {
        1 => drawing.legend().set_hidden(),
        _ => drawing.legend().set_position(ChartLegendPosition::Bottom),
    };
    let lying = matches!(kind, ChartType::Bar | ChartType::BarStacked);
    draw_axes(&mut drawing, sheet, chart, table, lying);
    if shows_figures {
        drawing.x_axis().set_hidden(true).set_major_gridlines(false);
    }
    let bars = if kind == ChartType::Bar { rows * chart.series.len() as u32 } else { rows };
    let height = if lying { (bars * 22 + 120).clamp(320, 1600) } else { 360 };
    drawing.set_alt_text(&chart.title).set_width(720).set_height(height);
    drawing
}

fn draw_axes(drawing: &mut Drawing, sheet: &str, chart: &Chart, table: &ChartTable, lying: bool) {
    let columns = &table.columns;
    let places = if lying { drawing.y_axis().set_reverse() } else { drawing.x_axis() };
    places.set_label_position(ChartAxisLabelPosition::Low).set_num_format(columns[0].shape().number_format());
    // Left to choose, Excel takes any dates for days, and would pile the hours of a day on one spot.
    if table.has_scattered_days {
        places.set_date_axis(true);
    } else {
        places.set_text_axis(true);
    }
    if chart.axis == Some(Axis::Number) {
        places.set_name((sheet, 0, 0));
    }

    let values =
        if lying { drawing.x_axis().set_label_position(ChartAxisLabelPosition::High) } else { drawing.y_axis() };
    values.set_major_gridlines(true).set_major_gridlines_line(ChartLine::new().set_color(GRID));
    let numbers = columns[1..].iter().flat_map(|column| &column.cells).filter_map(|cell| match cell {
        Cell::Number(value) => Some(*value),
        _ => None,
    });
    let from_zero = !matches!(chart.form, Form::Line | Form::Scatter);
    let (low, high) = numbers
        .chain(from_zero.then_some(0.0))
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)));
    values.set_format(ChartFormat::new().set_no_line()).set_num_format(columns[1].shape().axis_format(high - low));
    if chart.form == Form::Scatter && chart.series.len() == 1 {
        values.set_name((sheet, 0, 1));
    }
    if from_zero && low == 0.0 {
        values.set_min(0);
    } else if from_zero && high == 0.0 {
        values.set_max(0);
    }
}
