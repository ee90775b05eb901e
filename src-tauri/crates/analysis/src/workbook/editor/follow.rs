//! Moves what the editor cannot see along with the cells that it belongs to.

use ironcalc::base::Model;

use super::moves::{Moves, SheetMoves};
use crate::workbook::area::Area;
use crate::workbook::error::{Result, WorkbookError};
use crate::workbook::file::{Book, Package, Xml};

/// The references of every chart, and of the names that the editor did not have.
pub fn references(book: &mut Book, moves: &Moves) -> Result<()> {
    let mut follow = |element: &mut Xml| {
        if element.holds_reference()
            && let Some(moved) = moves.reference(&element.text())
        {
            element.set_text(&moved);
        }
    };
    for chart in book.parts("chart")? {
        book.package.change(&chart, |chart| chart.walk(&mut follow))?;
    }
    book.names.iter_mut().for_each(|name| follow(&mut name.element));
    Ok(())
}

/// The ranges that the children of this element apply to. A child whose cells are all gone goes with them.
pub fn ranges(parent: &mut Xml, moves: &SheetMoves) {
    parent.children.retain_mut(|child| child.is("sheetData") || child.is("sheetViews") || survives(child, moves));
}

fn survives(element: &mut Xml, moves: &SheetMoves) -> bool {
    for key in ["ref", "sqref"] {
        let Some(listed) = element.get(key) else { continue };
        let moved: Vec<_> = listed.split_whitespace().filter_map(|range| moves.cells(range)).collect();
        if moved.is_empty() {
            return false;
        }
        element.set(key, moved.join(" "));
    }
    let had = element.children.len();
    ranges(element, moves);
    if element.children.len() < had && element.get("count").is_some() {
        element.set("count", element.children.len());
    }
    had == 0 || !element.children.is_empty() || element.is("commentList")
}

/// The notes, drawings and Excel tables of one sheet, which is the `index`th in the edited model.
pub fn attachments(package: &mut Package, sheet: &str, moves: &SheetMoves, model: &Model, index: u32) -> Result<()> {
    for link in package.links(sheet)? {
        match link.kind.as_str() {
            "comments" | "threadedComment" => package.change(&link.part, |notes| ranges(notes, moves))?,
            "drawing" => package.change(&link.part, |drawing| drawing.walk(&mut |it| anchor(it, moves)))?,
            // The frames of notes. Not all are well-formed XML, and one that stays behind does no harm.
            "vmlDrawing" => drop(package.change(&link.part, |frames| frames.walk(&mut |it| anchor(it, moves)))),
            "table" => {
                let mut table = package.xml(&link.part)?;
                if !(survives(&mut table, moves) && has_its_headings(&table, model, index)) {
                    return Err(WorkbookError::TableChanged(table.get("displayName").unwrap_or_default().into_owned()));
                }
                package.set(&link.part, &table);
            }
            _ => {}
        }
    }
    Ok(())
}

/// A drawing counts its rows and columns from 0.
fn anchor(element: &mut Xml, moves: &SheetMoves) {
    let lines = match element.name.rsplit(':').next() {
        Some("row" | "Row") => &moves.rows,
        Some("col" | "Column") => &moves.columns,
        _ => return,
    };
    if let Ok(line) = element.text().trim().parse::<u16>() {
        element.set_text(&(lines.start(i32::from(line) + 1) - 1).to_string());
    }
}

/// Excel calls a file damaged if a table's list of columns differs from the cells at its top.
fn has_its_headings(table: &Xml, model: &Model, sheet: u32) -> bool {
    let Some(area) = table.get("ref").and_then(|range| Area::parse(&range)) else { return false };
    let columns = table.list("tableColumns");
    let matches = |(column, listed): (i32, &Xml)| {
        let heading = model.get_formatted_cell_value(sheet, *area.rows.start(), column).unwrap_or_default();
        listed.get("name").is_some_and(|name| name == heading || name.contains("_x"))
    };
    area.columns.clone().count() == columns.len()
        && (table.number("headerRowCount") == Some(0) || area.columns.clone().zip(columns).all(matches))
}
