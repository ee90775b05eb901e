//! The list of texts that all sheets share.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Book, Xml};
use crate::workbook::error::Result;

/// A cell that holds a shared text: all before the text's number, and that number.
pub static SHARED_TEXT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)( t="s"[^>]*><v>)(\d+)"#).expect("the pattern is valid"));

impl Book {
    pub fn strings(&self) -> Result<Vec<Xml>> {
        let mut strings = match self.part("sharedStrings")? {
            Some(part) => self.package.xml(&part)?.children,
            None => Vec::new(),
        };
        strings.retain(|string| string.is("si"));
        Ok(strings)
    }

    /// Blanks the texts that no cell uses, or what someone deleted would travel on, unseen, inside the file.
    /// `other` is a workbook that has such a list.
    pub fn set_strings(&mut self, mut strings: Vec<Xml>, other: &Self) -> Result<()> {
        let mut used = HashSet::new();
        for sheet in &self.sheets {
            self.package.pieces(&sheet.part, |piece| {
                used.extend(SHARED_TEXT.captures_iter(piece).map(|found| number(&found[2])));
                // Searching a large sheet takes a while, and one that we wrote shares no text.
                let is_ours = sheet.large && memchr::memmem::find(piece, b" t=\"inlineStr\"").is_some();
                Ok(if is_ours { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        strings.truncate(used.iter().max().map_or(0, |last| last + 1));
        for (_, string) in strings.iter_mut().enumerate().filter(|(index, _)| !used.contains(index)) {
            string.children = vec![Xml::new("t")];
        }
        let part = self.part_or_adopt("sharedStrings", other)?;
        let list = Xml::new("sst").with("xmlns", "http://schemas.openxmlformats.org/spreadsheetml/2006/main");
        self.package.set(&part, &list.with_children(strings));
        Ok(())
    }
}

pub fn number(digits: &[u8]) -> usize {
    String::from_utf8_lossy(digits).parse().unwrap_or_default()
}
