//! Carries the user's own sheets over to a new run's workbook.
//!
//! It is the generated sheets that move, into the user's file. They are few and plain, while the user's may rest on any
//! other part of theirs.

use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::area::{quoted, split_reference};
use super::error::Result;
use super::file::{self, Book, Name, SHARED_TEXT, STYLE_ORDER, STYLES, Xml, number};
use super::formulas;
use super::names::SheetNames;

/// Lower numbers are Excel's own number formats.
const FIRST_CUSTOM_FORMAT: usize = 164;

/// A cell or column that has a style: all before the style's number, and that number.
static STYLED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)(<c r="\w+" s="|<col [^>]* style=")(\d+)"#).expect("the pattern is valid"));

/// Adds to the new workbook at `into` every sheet of `from` that no run made. Returns what the user should know.
pub fn carry_over(from: &Path, into: &Path) -> Result<Vec<String>> {
    let mut book = Book::open(file::read(from)?.0)?;
    let replaced = book.generated()?;
    book.sheets.retain(|sheet| !replaced.contains(&sheet.name));
    if book.sheets.is_empty() {
        return Ok(Vec::new());
    }
    let own = book.sheets.len();
    let (bytes, hash) = file::read(into)?;
    let fresh = Book::open(bytes)?;
    let generated = take_in(&mut book, &fresh)?;

    let model = formulas::load(&book, "en").ok();
    formulas::store_results(&mut book, model.as_ref())?;
    let mut notices = Vec::new();
    for (sheet, name) in fresh.sheets.iter().zip(&generated).filter(|(sheet, name)| sheet.name != **name) {
        notices.push(format!("“{}” is the name of a sheet of yours, so this run’s is called “{name}”.", sheet.name));
    }
    for gone in replaced.iter().filter(|name| !generated.contains(name)) {
        let sheets = model.iter().flat_map(|model| &model.workbook.worksheets);
        notices.extend(sheets.filter(|sheet| formulas::reads(sheet, gone)).map(|sheet| {
            format!("Formulas on your sheet “{}” read the sheet “{gone}”, which this run did not make.", sheet.name)
        }));
    }
    let pivots = book.parts("pivotCacheDefinition")?;
    for pivot in &pivots {
        book.package.change(pivot, |cache| cache.set("refreshOnLoad", 1))?;
    }
    if !pivots.is_empty() {
        notices.push("Your pivot tables show the earlier figures until the workbook is opened in Excel.".to_owned());
    }
    book.sheets.rotate_left(own);
    file::replace(into, hash, &book.to_bytes()?)?;
    Ok(notices)
}

/// Adds the sheets of `fresh` after those of `book`, and returns the names that they got.
fn take_in(book: &mut Book, fresh: &Book) -> Result<Vec<String>> {
    let styles = add_styles(book, fresh)?;
    // This forgets the old data's texts first, so that the list does not grow with each run.
    book.set_strings(book.strings()?, fresh)?;
    let strings = book.strings()?;
    let renumbered = |piece: &[u8]| {
        let piece = renumber(piece, &STYLED, |style| styles.get(style).copied().unwrap_or_default());
        renumber(&piece, &SHARED_TEXT, |text| text + strings.len())
    };

    let mut names = SheetNames::without(book.sheets.iter().map(|sheet| sheet.name.as_str()));
    let mut generated = Vec::new();
    for original in &fresh.sheets {
        let mut sheet = book.adopt(fresh, original)?;
        sheet.name = names.claim(&original.name);
        // Two selected tabs would make Excel repeat every edit on both.
        book.package.change_pieces(&sheet.part, |piece| without(&renumbered(piece), b" tabSelected=\"1\""))?;
        // Whatever a generated sheet refers to is on that sheet.
        let mut rename = |element: &mut Xml| {
            let text = element.text();
            let reference = split_reference(&text).filter(|_| element.holds_reference());
            if let Some(renamed) = reference.map(|(_, cells)| format!("{}!{cells}", quoted(&sheet.name))) {
                element.set_text(&renamed);
            }
        };
        for chart in book.package.reachable(&sheet.part)?.iter().filter(|link| link.kind == "chart") {
            book.package.change(&chart.part, |chart| chart.walk(&mut rename))?;
        }
        for mut name in fresh.names.iter().filter(|name| name.scope.as_ref() == Some(&original.part)).cloned() {
            rename(&mut name.element);
            book.names.push(Name { scope: Some(sheet.part.clone()), ..name });
        }
        generated.push(sheet.name.clone());
        book.sheets.push(sheet);
    }
    book.set_strings([strings.clone(), fresh.strings()?].concat(), fresh)?;
    book.set_generated(&generated, fresh)?;
    Ok(generated)
}

/// Returns the number that each style of `fresh` has in `book`.
fn add_styles(book: &mut Book, fresh: &Book) -> Result<Vec<usize>> {
    let (mut ours, theirs) = (book.package.xml(STYLES)?, fresh.package.xml(STYLES)?);
    let mut numbers = Vec::new();
    for mut style in theirs.list("cellXfs").iter().cloned() {
        for (key, list) in [("fontId", "fonts"), ("fillId", "fills"), ("borderId", "borders")] {
            if let Some(item) = style.number(key).and_then(|index| theirs.list(list).get(index)) {
                style.set(key, place_in(&mut ours, list, item));
            }
        }
        let custom = theirs.list("numFmts").iter().find(|format| format.get("numFmtId") == style.get("numFmtId"));
        if let Some(format) = custom {
            let id = |format: &Xml| format.number("numFmtId");
            let same = ours.list("numFmts").iter().find(|it| it.get("formatCode") == format.get("formatCode"));
            let free =
                ours.list("numFmts").iter().filter_map(id).map(|id| id + 1).fold(FIRST_CUSTOM_FORMAT, usize::max);
            let id = same.and_then(id).unwrap_or(free);
            if id == free {
                place_in(&mut ours, "numFmts", &format.clone().with("numFmtId", id));
            }
            style.set("numFmtId", id);
        }
        numbers.push(place_in(&mut ours, "cellXfs", &style));
    }
    book.package.set(STYLES, &ours);
    Ok(numbers)
}

/// Adds the item to the list unless it is there.
fn place_in(styles: &mut Xml, list: &str, item: &Xml) -> usize {
    styles.list(list).iter().position(|it| it == item).unwrap_or_else(|| {
        styles.put_list(list, [styles.list(list), std::slice::from_ref(item)].concat(), &STYLE_ORDER);
        styles.list(list).len() - 1
    })
}

fn renumber(piece: &[u8], pattern: &Regex, new: impl Fn(usize) -> usize) -> Vec<u8> {
    let changed = |found: &Captures| [&found[1], new(number(&found[2])).to_string().as_bytes()].concat();
    pattern.replace_all(piece, changed).into_owned()
}

fn without(piece: &[u8], unwanted: &[u8]) -> Vec<u8> {
    let before_cells = memchr::memmem::find(piece, b"<sheetData").unwrap_or(0);
    match memchr::memmem::find(&piece[..before_cells], unwanted) {
        Some(at) => [&piece[..at], &piece[at + unwanted.len()..]].concat(),
        None => piece.to_vec(),
    }
}
