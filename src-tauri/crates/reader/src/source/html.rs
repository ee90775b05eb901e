//! Tables in HTML, and in Excel's old XML. Many banks and shops save both under the name `.xls`.

use std::cell::RefCell;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};

use super::sheet_cell::{Format, write_number};
use super::sheets::Sheet;
use crate::grid::{Grid, GridBuilder, Merge};
use crate::layout::{make_unique, tidy};
use crate::value::Number;
use crate::{Cause, limits};

pub fn is_markup(start: &str) -> bool {
    const TAGS: [&str; 11] =
        ["!doctype", "?xml", "html", "head", "meta", "body", "table", "style", "div", "!--", "workbook"];
    let begins = |rest: &str, tag: &str| rest.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    let has_table = || start.split('<').any(|rest| begins(rest, "table"));
    start.trim_start().strip_prefix('<').is_some_and(|rest| TAGS.iter().any(|tag| begins(rest, tag)) || has_table())
}

pub fn read(text: &str) -> Result<Vec<Sheet>, Cause> {
    const STEP: usize = 1 << 20;
    let tokenizer = Tokenizer::new(Sink::default(), TokenizerOpts::default());
    let (queue, mut rest) = (BufferQueue::default(), text);
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(rest.floor_char_boundary(STEP));
        queue.push_back(piece.into());
        // Only a script can pause it, and the sink runs none.
        _ = tokenizer.feed(&queue);
        if let Some(refusal) = tokenizer.sink.0.borrow_mut().refusal.take() {
            return Err(refusal);
        }
    }
    tokenizer.end();
    let mut page = tokenizer.sink.0.take();
    while !page.open.is_empty() {
        page.close_table()?;
    }
    let mut names: Vec<_> = page.sheets.iter().map(|sheet| sheet.name.clone()).collect();
    make_unique(&mut names);
    page.sheets.iter_mut().zip(names).for_each(|(sheet, name)| sheet.name = name);
    if page.sheets.is_empty() { Err(Cause::NoTable) } else { Ok(page.sheets) }
}

#[derive(Default)]
struct Sink(RefCell<Page>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let mut page = self.0.borrow_mut();
        match token {
            Token::TagToken(tag) if matches!(&*tag.name, "script" | "style") => {
                page.in_code = tag.kind == TagKind::StartTag && !tag.self_closing && !page.is_excel;
                if page.in_code {
                    return TokenSinkResult::RawData(RawKind::Rawtext);
                }
            }
            Token::TagToken(tag) => page.refusal = page.refusal.take().or(page.tag(&tag).err()),
            Token::CharacterTokens(text) if !page.in_code => page.text(&text),
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

#[derive(Default)]
struct Page {
    /// Tables within tables, the innermost last.
    open: Vec<Table>,
    sheets: Vec<Sheet>,
    sheet_name: Option<String>,
    is_excel: bool,
    in_code: bool,
    /// The tag that began text which the page does not show.
    hidden_by: Option<String>,
    is_raised: bool,
    refusal: Option<Cause>,
}

impl Page {
    fn text(&mut self, text: &str) {
        if let Some(cell) =
            self.open.last_mut().and_then(|table| table.cell.as_mut()).filter(|_| self.hidden_by.is_none())
        {
            // A raised footnote mark must not become one more digit.
            if !self.is_raised || !text.starts_with('[') {
                cell.text.extend((self.is_raised && cell.text.ends_with(char::is_numeric)).then_some('^'));
                cell.text.push_str(text);
            }
        }
    }

    fn tag(&mut self, tag: &Tag) -> Result<(), Cause> {
        let attribute =
            |name: &str| tag.attrs.iter().find(|found| local(&found.name.local) == name).map(|found| &*found.value);
        let count =
            |name| attribute(name).and_then(|value| value.trim().parse::<u32>().ok()).map(|count| count as usize);
        let (starts, depth) = (tag.kind == TagKind::StartTag, self.open.len());
        let name = local(&tag.name);
        let is_hidden = attribute("style").is_some_and(|style| style.replace(' ', "").contains("display:none"));
        if starts && !tag.self_closing && (name == "comment" || name == "span" && is_hidden) {
            self.hidden_by = Some(name.to_owned());
        } else if !starts && self.hidden_by.as_deref() == Some(name) || matches!(name, "td" | "th" | "cell") {
            (self.hidden_by, self.is_raised) = (None, false);
        }
        match (name, self.open.last_mut()) {
            ("workbook", _) => self.is_excel = true,
            ("worksheet", _) => self.sheet_name = attribute("name").map(String::from),
            ("sup", _) => self.is_raised = starts,
            ("table", _) if starts && depth == limits::NESTING => return Err(Cause::TooDeep),
            ("table", _) if starts && !tag.self_closing => self.open.push(Table::default()),
            ("table", _) if !starts => self.close_table()?,
            ("tr" | "row", Some(table)) if starts => table.next_row(count("index"))?,
            ("td" | "th" | "cell", Some(table)) if starts => {
                let across = count("colspan").or(count("mergeacross").map(|more| more + 1));
                let down = count("rowspan").or(count("mergedown").map(|more| more + 1));
                table.next_cell(count("index"), across.unwrap_or(1).max(1), down.unwrap_or(1).max(1))?;
                // Excel's pages show a number rounded, and keep the whole of it here. A date is a number too.
                if let Some(cell) = &mut table.cell {
                    cell.exact = attribute("num").and_then(|number| number.parse().ok());
                }
            }
            ("tr" | "row" | "td" | "th" | "cell", Some(table)) => table.end_cell()?,
            ("data", Some(Table { cell: Some(cell), .. })) if starts => {
                cell.is_number = attribute("type") == Some("Number")
            }
            ("br" | "p" | "div" | "li", _) => self.text(" "),
            _ => {}
        }
        Ok(())
    }

    fn close_table(&mut self) -> Result<(), Cause> {
        let Some(mut table) = self.open.pop() else { return Ok(()) };
        table.next_row(None)?;
        let mut grid = Grid::new(table.grid.finish());
        grid.merges = table.merges;
        if grid.rows() > 0 {
            let name = self.sheet_name.take().unwrap_or_else(|| format!("Table {}", self.sheets.len() + 1));
            self.sheets.push(Sheet::whole(name, grid));
        }
        Ok(())
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

struct Cell {
    column: usize,
    text: String,
    is_number: bool,
    exact: Option<f64>,
}

#[derive(Default)]
struct Table {
    grid: GridBuilder,
    merges: Vec<Merge>,
    row: usize,
    next_column: usize,
    cell: Option<Cell>,
    /// For each column, the last row that a cell from above reaches down to.
    covered: Vec<usize>,
}

impl Table {
    fn next_row(&mut self, number: Option<usize>) -> Result<(), Cause> {
        self.end_cell()?;
        self.grid.end_row(self.row);
        (self.row, self.next_column) = (number.unwrap_or(0).max(self.row + 1), 0);
        Ok(())
    }

    fn next_cell(&mut self, number: Option<usize>, across: usize, down: usize) -> Result<(), Cause> {
        self.end_cell()?;
        let mut column = self.next_column.max(number.unwrap_or(0).saturating_sub(1));
        while self.covered.get(column).is_some_and(|&last| last >= self.row.max(1)) {
            column += 1;
        }
        self.next_column = column + across;
        if self.next_column > limits::COLUMNS {
            return Err(Cause::TooWide);
        }
        if across > 1 || down > 1 {
            self.merges.push(Merge { rows: self.row..=self.row + down - 1, columns: column..=self.next_column - 1 });
            self.covered.resize(self.covered.len().max(self.next_column), 0);
            self.covered[column..self.next_column].fill(self.row + down - 1);
        }
        self.cell = Some(Cell { column, text: String::new(), is_number: false, exact: None });
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), Cause> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let mut text = tidy(&cell.text);
        let stored = match cell.exact.and_then(|exact| Some((exact, Number::parse(&text)?))) {
            Some((exact, shown)) if shown.percent => Some((exact, Format::Percent)),
            Some((exact, shown)) => Some((exact, shown.currency.map_or(Format::Plain, Format::Currency))),
            None => text.parse().ok().filter(|_| cell.is_number).map(|number| (number, Format::Plain)),
        };
        if let Some((number, format)) = stored {
            text.clear();
            write_number(number, format, &mut text);
        }
        self.grid.cell(cell.column, &text)
    }
}
