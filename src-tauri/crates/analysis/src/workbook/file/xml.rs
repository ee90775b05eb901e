//! A tree of XML elements that keeps prefixes, unknown attributes and escapes as they were written.

use std::borrow::Cow;
use std::fmt;

use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use crate::workbook::error::{Result, WorkbookError};

/// Far deeper than any real workbook, and shallow enough for the stack.
const DEEPEST: usize = 100;

/// No element of a workbook has both text and children.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Xml {
    pub name: String,
    /// Values are escaped.
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Xml>,
    /// Escaped.
    text: String,
}

impl Xml {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn parse(source: &str) -> Result<Self> {
        let source = source.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(source);
        let mut open: Vec<(Self, usize)> = Vec::new();
        loop {
            let before = reader.buffer_position() as usize;
            let complete = match reader.read_event()? {
                Event::Start(_) if open.len() == DEEPEST => {
                    return Err(WorkbookError::Unsupported("a part that is nested too deeply".to_owned()));
                }
                Event::Start(tag) => {
                    open.push((Self::of_tag(&tag)?, reader.buffer_position() as usize));
                    None
                }
                Event::Empty(tag) => Some(Self::of_tag(&tag)?),
                Event::End(_) => open.pop().map(|(element, start)| match element.children.is_empty() {
                    true => Self { text: source[start..before].to_owned(), ..element },
                    false => element,
                }),
                Event::Eof => return Err(WorkbookError::Missing("end to one of its parts".to_owned())),
                _ => None,
            };
            match (complete, open.last_mut()) {
                (Some(element), Some((parent, _))) => parent.children.push(element),
                (Some(root), None) => return Ok(root),
                (None, _) => {}
            }
        }
    }

    fn of_tag(tag: &BytesStart) -> Result<Self> {
        let mut element = Self::new(tag.name().0);
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(quick_xml::Error::from)?;
            element.attributes.push((attribute.key.0.to_owned(), attribute.value.replace('"', "&quot;")));
        }
        Ok(element)
    }

    /// Whether it has this name, under any prefix.
    pub fn is(&self, name: &str) -> bool {
        self.name.strip_suffix(name).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with(':'))
    }

    /// Whether its text is a reference to cells, in a chart or in the list of names.
    pub fn holds_reference(&self) -> bool {
        self.is("f") || self.is("definedName")
    }

    pub fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| plain(value))
    }

    pub fn has(&self, key: &str, value: &str) -> bool {
        self.get(key).is_some_and(|found| found == value)
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        self.get(key)?.parse().ok()
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        let value = escape(value.to_string()).into_owned();
        match self.attributes.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value,
            None => self.attributes.push((key.to_owned(), value)),
        }
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.set(key, value);
        self
    }

    pub fn unset(&mut self, key: &str) {
        self.attributes.retain(|(name, _)| name != key);
    }

    pub fn text(&self) -> Cow<'_, str> {
        plain(&self.text)
    }

    pub fn set_text(&mut self, text: &str) {
        self.text = escape(text).into_owned();
    }

    pub fn holding(name: &str, text: &str) -> Self {
        Self { text: escape(text).into_owned(), ..Self::new(name) }
    }

    pub fn with_children(self, children: Vec<Self>) -> Self {
        Self { children, text: String::new(), ..self }
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name))
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.children.iter_mut().find(|child| child.is(name))
    }

    /// The children of the child with this name.
    pub fn list(&self, name: &str) -> &[Self] {
        self.child(name).map_or(&[], |list| &list.children)
    }

    /// Puts these in place of the children with this name, where `order` says that they belong.
    pub fn put(&mut self, name: &str, elements: impl IntoIterator<Item = Self>, order: &[&str]) {
        self.children.retain(|child| child.name != name);
        let later: Vec<_> = order.iter().skip_while(|it| **it != name).collect();
        let place = self.children.iter().position(|child| later.contains(&&child.name.as_str()));
        let place = place.unwrap_or(self.children.len());
        self.children.splice(place..place, elements);
    }

    /// Puts a counted list in place, or takes it away if it is empty, as Excel demands.
    pub fn put_list(&mut self, name: &str, items: Vec<Self>, order: &[&str]) {
        let list = (!items.is_empty()).then(|| Self::new(name).with("count", items.len()).with_children(items));
        self.put(name, list, order);
    }

    /// Visits this element and all below it.
    pub fn walk(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.walk(visit));
    }
}

fn plain(escaped: &str) -> Cow<'_, str> {
    unescape(escaped).unwrap_or(Cow::Borrowed(escaped))
}

impl fmt::Display for Xml {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        self.attributes.iter().try_for_each(|(key, value)| write!(out, " {key}=\"{value}\""))?;
        if self.children.is_empty() && self.text.is_empty() {
            return out.write_str("/>");
        }
        write!(out, ">{}", self.text)?;
        self.children.iter().try_for_each(|child| child.fmt(out))?;
        write!(out, "</{}>", self.name)
    }
}
