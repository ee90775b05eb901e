//! The sheet that says what was found: the answer, key figures, findings and caveats.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use super::cell::Cell;
use super::format::{Shape, Unit};
use super::sheet::{heading_style, note_style, warning_style, write_sentence, write_text};
use crate::workbook::error::Result;
use crate::{Confidence, Dashboard, Kpi, Value};

const PIXELS: [u32; 4] = [400, 140, 80, 180];

pub fn is_needed(dashboard: &Dashboard) -> bool {
    !(dashboard.answer.is_empty() && dashboard.kpis.is_empty() && dashboard.findings.is_empty())
}

pub fn write(sheet: &mut Worksheet, dashboard: &Dashboard) -> Result<()> {
    for (pixels, column) in PIXELS.into_iter().zip(0..) {
        sheet.set_column_width_pixels(column, pixels)?;
    }
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_screen_gridlines(false);
    let mut page = Page { sheet, row: 0 };

    page.heading(&["Answer"])?;
    page.line(&dashboard.answer, Format::new().set_bold(), dashboard.warning("answer", 0))?;
    page.line(&dashboard.basis(), note_style(), None)?;

    for (index, kpi) in dashboard.kpis.iter().enumerate() {
        if index == 0 {
            let has_changes = dashboard.kpis.iter().any(|kpi| kpi.change.is_some());
            page.heading(&["Key figures", "Value", "Change", "Compared with"][..if has_changes { 4 } else { 2 }])?;
        }
        page.figure(kpi)?;
        page.line(&kpi.label, Format::new(), dashboard.warning("kpi", index))?;
    }
    for (index, finding) in dashboard.findings.iter().enumerate() {
        if index == 0 {
            page.heading(&["Findings", "Confidence"])?;
        }
        write_text(page.sheet, page.row, 1, confidence(finding.confidence), beside())?;
        page.line(&finding.text, Format::new(), dashboard.warning("finding", index))?;
    }
    let remarks = [("Caveats", &dashboard.caveats), ("Assumed", &dashboard.assumptions), ("Notes", &dashboard.notes)];
    for (heading, lines) in remarks.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        page.heading(&[heading])?;
        lines.iter().try_for_each(|line| page.line(line, Format::new(), None))?;
    }
    Ok(())
}

struct Page<'a> {
    sheet: &'a mut Worksheet,
    /// The next to be written.
    row: u32,
}

impl Page<'_> {
    fn heading(&mut self, headings: &[&str]) -> Result<()> {
        self.row += u32::from(self.row > 0);
        for column in 0..PIXELS.len() {
            let style = if column == 0 { heading_style() } else { heading_style().set_align(FormatAlign::Right) };
            write_text(self.sheet, self.row, column as u16, headings.get(column).unwrap_or(&""), style)?;
        }
        self.row += 1;
        Ok(())
    }

    /// Ends the row with its words, and puts any warning about it underneath.
    fn line(&mut self, text: &str, style: Format, warning: Option<String>) -> Result<()> {
        write_sentence(self.sheet, self.row, text, style, PIXELS[0])?;
        self.row += 1;
        warning.map_or(Ok(()), |warning| self.line(&warning, warning_style(), None))
    }

    fn figure(&mut self, kpi: &Kpi) -> Result<()> {
        match &kpi.value {
            Some(Value::Number(number)) => {
                let mut shape = Shape::new(Unit::of_figure(kpi.format.as_deref()));
                shape.see(&Cell::Number(*number));
                let style = beside().set_bold().set_num_format(shape.number_format());
                self.sheet.write_number_with_format(self.row, 1, *number, &style)?;
            }
            // Set to the left, a long name can run on over the empty cells beside it.
            Some(Value::Text(text)) if text.chars().count() > 16 => {
                write_text(self.sheet, self.row, 1, text, Format::new().set_bold().set_align(FormatAlign::Top))?;
            }
            _ => write_text(self.sheet, self.row, 1, &kpi.display(), beside().set_bold())?,
        }
        if let Some(change) = kpi.change {
            self.sheet.write_number_with_format(self.row, 2, change, &beside().set_num_format("+0.0%;-0.0%;0%"))?;
        }
        kpi.compare.as_ref().map_or(Ok(()), |compare| write_text(self.sheet, self.row, 3, compare, beside()))
    }
}

fn beside() -> Format {
    Format::new().set_align(FormatAlign::Right).set_align(FormatAlign::Top)
}

fn confidence(level: Confidence) -> &'static str {
    match level {
        Confidence::High => "High",
        Confidence::Medium => "Medium",
        Confidence::Low => "Low",
    }
}
