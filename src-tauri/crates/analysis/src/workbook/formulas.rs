//! Formulas: IronCalc computes them, and their results are stored wherever the file keeps one.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ironcalc::base::cell::CellValue;
use ironcalc::base::expressions::parser::Node;
use ironcalc::base::expressions::token::Error;
use ironcalc::base::types::{Cell, FormulaValue, SpillValue, Worksheet};
use ironcalc::base::{Model, get_all_timezones, get_supported_locales};
use ironcalc::export::save_xlsx_to_writer;
use ironcalc::import::load_from_xlsx_bytes;
use jiff::tz::TimeZone;

use super::area::{Area, mentions, split_reference};
use super::error::{Result, WorkbookError};
use super::file::{Book, Name, STYLES, Sheet, Xml};

/// Of function names. Files always have them in English.
pub const LANGUAGE: &str = "en";

/// IronCalc prints to standard output when it meets these in a font.
const UNKNOWN_TO_FONTS: [&str; 5] = ["vertAlign", "outline", "shadow", "condense", "extend"];

/// IronCalc panics on some files that it does not expect.
pub fn guarded<T, E: ToString>(work: impl FnOnce() -> std::result::Result<T, E>) -> Result<T> {
    let done = catch_unwind(AssertUnwindSafe(work)).map_err(|_| "an unexpected part".to_owned());
    done.and_then(|result| result.map_err(|error| error.to_string())).map_err(WorkbookError::Unsupported)
}

/// The editable sheets, computed. `locale` is a language tag, and decides how typed numbers and dates are read.
pub fn load(book: &Book, locale: &str) -> Result<Model<'static>> {
    let mut view = book.clone();
    view.sheets.retain(Sheet::is_editable);
    if view.sheets.is_empty() {
        return Err(WorkbookError::Unsupported("every sheet is too large".to_owned()));
    }
    view.names.retain(|name| is_in_model(name, book));
    for sheet in &view.sheets {
        view.package.unlink(&sheet.part, |link| link.kind != "table")?;
    }
    view.package.change(STYLES, |styles| {
        styles.walk(&mut |it| it.children.retain(|child| !UNKNOWN_TO_FONTS.contains(&child.name.as_str())));
    })?;
    let bytes = view.to_bytes()?;

    let (locales, system) = (get_supported_locales(), TimeZone::system());
    let known = |tag: &&str| locales.iter().any(|known| known == tag);
    let locale = [locale].into_iter().chain(locale.split('-').next()).find(known).unwrap_or("en");
    let zone = system.iana_name().filter(|zone| get_all_timezones().iter().any(|known| known == zone));
    let workbook = guarded(|| load_from_xlsx_bytes(&bytes, "results", locale, zone.unwrap_or("UTC")))?;
    computed(|| Model::from_workbook(workbook, LANGUAGE))
}

pub fn computed(make: impl FnOnce() -> std::result::Result<Model<'static>, String>) -> Result<Model<'static>> {
    guarded(|| {
        let mut model = make()?;
        model.evaluate();
        Ok::<_, String>(model)
    })
}

/// Turns into text each formula that was typed since `opened` and cannot be parsed, or Excel would call the file damaged.
/// Those that came with the file are only beyond IronCalc.
pub fn quote_mistyped(model: &mut Model, opened: &Model) -> Result<()> {
    let is_old = |formula| opened.workbook.worksheets.iter().any(|sheet| sheet.shared_formulas.contains(formula));
    let mut mistyped = Vec::new();
    for ((sheet, parsed), index) in model.workbook.worksheets.iter().zip(&model.parsed_formulas).zip(0..) {
        for (row, cells) in &sheet.sheet_data {
            for (column, cell) in cells {
                if let Some((Node::ParseErrorKind { formula, .. }, _)) =
                    cell.get_formula().and_then(|at| parsed.get(at as usize))
                    && !is_old(formula)
                {
                    mistyped.push((index, *row, *column, format!("'={formula}")));
                }
            }
        }
    }
    for (sheet, row, column, text) in mistyped {
        model.set_user_input(sheet, row, column, text).map_err(WorkbookError::Edit)?;
    }
    Ok(())
}

/// The workbook as IronCalc alone would write it.
pub fn export(model: &Model) -> Result<Book> {
    Book::open(guarded(|| save_xlsx_to_writer(model, Cursor::new(Vec::new())))?.into_inner())
}

/// Excel's own names, such as a filter's range, are kept out of the editor's list.
pub fn is_in_model(name: &Name, book: &Book) -> bool {
    let is_excels = name.element.get("name").is_some_and(|name| name.starts_with("_xl"));
    let in_reach = |part: &String| book.sheets.iter().any(|sheet| sheet.part == *part && sheet.is_editable());
    !is_excels && name.scope.as_ref().is_none_or(in_reach)
}

/// Whether a formula on this sheet refers to the other.
pub fn reads(sheet: &Worksheet, other: &str) -> bool {
    let used = sheet.sheet_data.values().flat_map(|row| row.values()).filter_map(Cell::get_formula);
    let mut used: Vec<_> = used.collect();
    used.sort_unstable();
    used.dedup();
    used.into_iter().filter_map(|index| sheet.shared_formulas.get(index as usize)).any(|it| mentions(it, other))
}

/// Whether some formula rests on a sheet that the model lacks, so that no result can be trusted.
pub fn reads_large_sheet(model: &Model, book: &Book) -> bool {
    book.sheets.iter().filter(|sheet| sheet.large).any(|large| {
        model.workbook.worksheets.iter().any(|sheet| reads(sheet, &large.name))
            || model.workbook.defined_names.iter().any(|name| mentions(&name.formula, &large.name))
    })
}

/// Stores each formula's result beside it, and each chart's values in it, for programs that compute nothing. A result
/// that could not be computed is left out: better none than a stale one.
pub fn store_results(book: &mut Book, model: Option<&Model>) -> Result<()> {
    let trusted = model.filter(|model| !reads_large_sheet(model, book));
    for sheet in book.sheets.iter().filter(|sheet| sheet.is_editable()) {
        let text = book.package.text(&sheet.part)?;
        if !text.contains("</f>") {
            continue;
        }
        let computed = trusted.and_then(|model| model.workbook.worksheets.iter().find(|it| it.name == sheet.name));
        let mut root = Xml::parse(&text)?;
        let rows = root.child_mut("sheetData").into_iter().flat_map(|data| &mut data.children);
        rows.flat_map(|row| &mut row.children).for_each(|cell| store_result(cell, computed));
        book.package.set(&sheet.part, &root);
    }
    if let Some(model) = model {
        for chart in book.parts("chart")? {
            book.package
                .change(&chart, |root| root.walk(&mut |element| store_points(element, model).unwrap_or_default()))?;
        }
    }
    Ok(())
}

fn store_result(cell: &mut Xml, sheet: Option<&Worksheet>) {
    let place = cell.get("r").and_then(|address| Area::parse(&address)).map(|area| area.corner());
    let computed = sheet.zip(place).and_then(|(sheet, (row, column))| sheet.cell(row, column));
    let result = match computed {
        Some(Cell::CellFormula { v, .. } | Cell::ArrayFormula { v, .. }) => match v {
            FormulaValue::Number(value) => Some(("n", value.to_string())),
            FormulaValue::Boolean(value) => Some(("b", u8::from(*value).to_string())),
            FormulaValue::Text(text) if !text.contains(char::is_control) => Some(("str", text.clone())),
            FormulaValue::Error { ei: error @ (Error::DIV | Error::NA), .. } => Some(("e", error.to_string())),
            _ => None,
        },
        Some(Cell::SpillCell { v: SpillValue::Number(value), .. }) => Some(("n", value.to_string())),
        Some(Cell::SpillCell { v: SpillValue::Text(text), .. }) if !text.contains(char::is_control) => {
            Some(("str", text.clone()))
        }
        Some(Cell::SpillCell { .. }) => None,
        _ if cell.child("f").is_some() => None,
        _ => return,
    };
    cell.children.retain(|child| child.is("f"));
    cell.unset("t");
    if let Some((kind, value)) = result {
        cell.set("t", kind);
        cell.children.push(Xml::holding("v", &value));
    }
}

/// For an element of a chart that has a reference and a copy of the values there.
fn store_points(element: &mut Xml, model: &Model) -> Option<()> {
    let reference = element.child("f")?.text().into_owned();
    let (sheet, cells) = split_reference(&reference)?;
    let sheet = model.workbook.worksheets.iter().position(|it| it.name == sheet)? as u32;
    let area = Area::parse(cells).filter(|area| area.size() <= super::EDITABLE_CELLS)?;
    let cache = element.children.iter_mut().find(|child| child.is("numCache") || child.is("strCache"))?;
    let (numbers, prefix) = (cache.is("numCache"), &cache.name[..cache.name.len() - "numCache".len()]);

    let value = |(row, column)| match model.get_cell_value_by_index(sheet, row, column).ok()? {
        CellValue::Number(value) if numbers => Some(value.to_string()),
        _ if numbers => None,
        _ => Some(model.get_formatted_cell_value(sheet, row, column).ok()?.replace(char::is_control, " ")),
    };
    let point = |(index, cell)| {
        let value = Xml::holding(&format!("{prefix}v"), &value(cell)?);
        Some(Xml::new(&format!("{prefix}pt")).with("idx", index).with_children(vec![value]))
    };
    let count = Xml::new(&format!("{prefix}ptCount")).with("val", area.size());
    let points: Vec<_> = [count].into_iter().chain(area.cells().enumerate().filter_map(point)).collect();
    cache.children.retain(|child| child.is("formatCode"));
    cache.children.extend(points);
    Some(())
}
