//! Puts an edit into the file.
//!
//! IronCalc drops whatever it does not know. So its file is never saved. It is compared with its file from before the
//! edit, and only what differs is put into the original. That works because IronCalc only ever adds to the lists of
//! styles and texts, so a number means the same in all three.

use std::collections::HashMap;

use ironcalc::base::Model;

use super::follow;
use super::moves::Moves;
use crate::workbook::error::{Result, WorkbookError};
use crate::workbook::file::{Book, Name, STYLE_ORDER, STYLES, Sheet, Xml};
use crate::workbook::formulas;

/// The children of a sheet, in the order that Excel demands.
#[rustfmt::skip]
const SHEET_ORDER: [&str; 40] = [
    "sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr", "sheetProtection",
    "protectedRanges", "scenarios", "autoFilter", "sortState", "dataConsolidate", "customSheetViews", "mergeCells",
    "phoneticPr", "conditionalFormatting", "dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup",
    "headerFooter", "rowBreaks", "colBreaks", "customProperties", "cellWatches", "ignoredErrors", "smartTags", "drawing",
    "legacyDrawing", "legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls", "webPublishItems",
    "mc:AlternateContent", "tableParts", "extLst",
];

/// The children of a sheet that are replaced whole when an edit changes them.
const REPLACED: [&str; 5] = ["dimension", "sheetViews", "cols", "mergeCells", "conditionalFormatting"];

/// `before` is IronCalc's file of `original`.
pub fn merge(original: &Book, before: &Book, edited: &Model, moves: &Moves) -> Result<Book> {
    let after = formulas::export(edited)?;
    let mut book = original.clone();
    book.names.retain(|name| !formulas::is_in_model(name, original));
    follow::references(&mut book, moves)?;

    book.sheets.clear();
    for (sheet, index) in after.sheets.iter().zip(0..) {
        let mut merged = match moves.origin(&sheet.name) {
            Some((name, moves)) => {
                let (own, unedited) = (named(original, name)?, named(before, name)?);
                let (before, after) = (deselected(before, unedited)?, deselected(&after, sheet)?);
                // Most of a workbook is its data, which most edits leave alone.
                if before != after || !moves.is_still() {
                    let mut root = book.package.xml(&own.part)?;
                    follow::ranges(&mut root, moves);
                    follow::attachments(&mut book.package, &own.part, moves, edited, index)?;
                    merge_sheet(&mut root, Xml::parse(&before)?, Xml::parse(&after)?);
                    book.package.set(&own.part, &root);
                }
                own.clone()
            }
            None => {
                let added = book.adopt(&after, sheet)?;
                book.package.set(&added.part, &Xml::parse(&deselected(&after, sheet)?)?);
                added
            }
        };
        (merged.name, merged.state) = (sheet.name.clone(), sheet.state.clone());
        book.sheets.push(merged);
    }
    for name in &after.names {
        let scope = after.sheets.iter().zip(&book.sheets).find(|(sheet, _)| name.scope.as_ref() == Some(&sheet.part));
        book.names.push(Name { scope: scope.map(|(_, ours)| ours.part.clone()), ..name.clone() });
    }
    for (place, sheet) in original.sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_editable()) {
        if book.sheets.iter().any(|other| other.name.to_lowercase() == sheet.name.to_lowercase()) {
            return Err(WorkbookError::NameTaken(sheet.name.clone()));
        }
        book.sheets.insert(place.min(book.sheets.len()), sheet.clone());
    }
    merge_shared(&mut book, before, &after)?;
    formulas::store_results(&mut book, Some(edited))?;
    Ok(book)
}

fn named<'a>(book: &'a Book, name: &str) -> Result<&'a Sheet> {
    book.sheets.iter().find(|sheet| sheet.name == name).ok_or_else(|| WorkbookError::NoSheet(name.to_owned()))
}

/// A sheet as IronCalc wrote it. Two selected tabs would make Excel repeat every edit on both.
fn deselected(book: &Book, sheet: &Sheet) -> Result<String> {
    let text = book.package.text(&sheet.part)?;
    let (head, cells) = text.split_at(text.find("<sheetData").unwrap_or_default());
    Ok(head.replace(" tabSelected=\"1\"", "") + cells)
}

fn merge_sheet(own: &mut Xml, before: Xml, mut after: Xml) {
    let all = |sheet: &Xml, name| sheet.children.iter().filter(|it| it.name == name).cloned().collect::<Vec<_>>();
    for name in REPLACED {
        if all(&before, name) != all(&after, name) {
            own.put(name, all(&after, name), &SHEET_ORDER);
        }
    }
    // IronCalc's only extension holds the newer kinds of conditional format.
    if before.list("extLst") != after.list("extLst") {
        let others = own.list("extLst").iter().filter(|extension| extension.child("conditionalFormattings").is_none());
        let extensions: Vec<_> = others.chain(after.list("extLst")).cloned().collect();
        own.put("extLst", (!extensions.is_empty()).then(|| Xml::new("extLst").with_children(extensions)), &SHEET_ORDER);
    }
    if let Some(mut data) = after.child_mut("sheetData").map(std::mem::take)
        && data.children != before.list("sheetData")
    {
        restore_unchanged(&mut data.children, before.list("sheetData"), own.list("sheetData"));
        own.put("sheetData", [data], &SHEET_ORDER);
    }
}

/// Gives each row and cell that the edit left alone the form that it has in the original.
fn restore_unchanged(after: &mut [Xml], before: &[Xml], own: &[Xml]) {
    fn by_address(elements: &[Xml]) -> HashMap<String, &Xml> {
        elements.iter().filter_map(|element| Some((element.get("r")?.into_owned(), element))).collect()
    }
    let (before, own) = (by_address(before), by_address(own));
    for row in after {
        let Some((before, own)) = row.get("r").and_then(|at| before.get(&*at).zip(own.get(&*at))) else { continue };
        if row.attributes == before.attributes {
            row.attributes.clone_from(&own.attributes);
            row.unset("spans");
        }
        let (before, own) = (by_address(&before.children), by_address(&own.children));
        for cell in &mut row.children {
            let Some((before, own)) = cell.get("r").and_then(|at| before.get(&*at).zip(own.get(&*at))) else {
                continue;
            };
            // Cells that share a formula would lose it if the first of them had been edited.
            let shares = own.child("f").is_some_and(|formula| formula.get("si").is_some());
            if cell == *before && !shares {
                cell.clone_from(own);
            }
        }
    }
}

/// The parts that all sheets share.
fn merge_shared(book: &mut Book, before: &Book, after: &Book) -> Result<()> {
    let (unedited, edited) = (before.package.xml(STYLES)?, after.package.xml(STYLES)?);
    book.package.change(STYLES, |styles| {
        for name in STYLE_ORDER.into_iter().filter(|name| edited.child(name).is_some()) {
            let (own, before) = (styles.list(name), unedited.list(name));
            let pick = |(index, item)| own.get(index).filter(|_| before.get(index) == Some(item)).unwrap_or(item);
            styles.put_list(name, edited.list(name).iter().enumerate().map(pick).cloned().collect(), &STYLE_ORDER);
        }
    })?;

    let mut strings = book.strings()?;
    for mut string in after.strings()?.into_iter().skip(strings.len()) {
        string.children.iter_mut().for_each(|text| text.set("xml:space", "preserve"));
        strings.push(string);
    }
    book.set_strings(strings, after)?;

    if let Some(theme) = after.part("theme")?
        && before.package.text(&theme)? != after.package.text(&theme)?
    {
        let own = book.part_or_adopt("theme", after)?;
        book.package.set(&own, &after.package.xml(&theme)?);
    }
    // It marks the formulas that spill.
    book.part_or_adopt("sheetMetadata", after).map(drop)
}
