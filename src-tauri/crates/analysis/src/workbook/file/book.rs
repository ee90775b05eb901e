//! A workbook's own part: its sheets in order, and its defined names.

use std::ops::ControlFlow;

use super::{Package, Xml};
use crate::workbook::error::{Result, WorkbookError};
use crate::workbook::{EDITABLE_CELLS, GENERATED_PROPERTY};

const MAIN: &str = "xl/workbook.xml";
const LINK_PREFIX: (&str, &str) = ("xmlns:r", "http://schemas.openxmlformats.org/officeDocument/2006/relationships");

/// The end of the order that Excel demands.
const ORDER: [&str; 15] = [
    "sheets",
    "functionGroups",
    "externalReferences",
    "definedNames",
    "calcPr",
    "oleSize",
    "customWorkbookViews",
    "pivotCaches",
    "smartTagPr",
    "smartTagTypes",
    "webPublishing",
    "fileRecoveryPr",
    "webPublishObjects",
    "mc:AlternateContent",
    "extLst",
];

#[derive(Clone)]
pub struct Book {
    pub package: Package,
    pub sheets: Vec<Sheet>,
    pub names: Vec<Name>,
    root: Xml,
    /// The part of the sheet that it opens on.
    active: Option<String>,
}

#[derive(Clone)]
pub struct Sheet {
    pub name: String,
    pub part: String,
    /// `visible`, `hidden` or `veryHidden`.
    pub state: String,
    /// Too large to hold in memory as cells.
    pub large: bool,
    /// `worksheet`, unless it is a chart on a tab of its own or the like.
    kind: String,
    id: Option<usize>,
}

#[derive(Clone)]
pub struct Name {
    pub element: Xml,
    /// The part of the sheet that it belongs to.
    pub scope: Option<String>,
}

impl Sheet {
    pub fn is_editable(&self) -> bool {
        self.kind == "worksheet" && !self.large
    }
}

impl Book {
    pub fn open(bytes: Vec<u8>) -> Result<Self> {
        let package = Package::open(bytes)?;
        let (root, links) = (package.xml(MAIN)?, package.links(MAIN)?);
        let mut sheets = Vec::new();
        for element in root.list("sheets") {
            let name = element.get("name").unwrap_or_default().into_owned();
            let link = links.iter().find(|link| element.has("r:id", &link.id));
            let link = link.ok_or_else(|| WorkbookError::Missing(format!("cells for the sheet “{name}”")))?;
            sheets.push(Sheet {
                name,
                part: link.part.clone(),
                state: element.get("state").unwrap_or("visible".into()).into_owned(),
                large: is_large(&package, &link.part)?,
                kind: link.kind.clone(),
                id: element.number("sheetId"),
            });
        }
        let part_at = |place: Option<usize>| Some(sheets.get(place?)?.part.clone());
        let name = |element: &Xml| Name { element: element.clone(), scope: part_at(element.number("localSheetId")) };
        let names = root.list("definedNames").iter().map(name).collect();
        let active = part_at(root.list("bookViews").first().and_then(|view| view.number("activeTab")).or(Some(0)));
        Ok(Self { package, sheets, names, root, active })
    }

    /// The part that the whole workbook has of this kind, such as its `theme`.
    pub fn part(&self, kind: &str) -> Result<Option<String>> {
        self.package.linked(MAIN, kind)
    }

    /// As `part`, but where there is none, takes `other`'s.
    pub fn part_or_adopt(&mut self, kind: &str, other: &Self) -> Result<String> {
        if let Some(part) = self.part(kind)? {
            return Ok(part);
        }
        let theirs = other.part(kind)?.ok_or_else(|| WorkbookError::Missing(kind.to_owned()))?;
        let part = self.package.adopt(&other.package, &theirs)?;
        self.package.link(MAIN, kind, &part)?;
        Ok(part)
    }

    /// The parts of one kind, such as every `chart`.
    pub fn parts(&self, kind: &str) -> Result<Vec<String>> {
        let mut links = self.package.reachable(MAIN)?;
        for sheet in &self.sheets {
            links.extend(self.package.reachable(&sheet.part)?);
        }
        let mut parts: Vec<_> = links.into_iter().filter(|link| link.kind == kind).map(|link| link.part).collect();
        parts.sort();
        parts.dedup();
        Ok(parts)
    }

    /// Copies in a sheet of a workbook that we wrote. It is the caller's to place among `sheets`.
    pub fn adopt(&mut self, other: &Self, sheet: &Sheet) -> Result<Sheet> {
        Ok(Sheet { part: self.package.adopt(&other.package, &sheet.part)?, id: None, ..sheet.clone() })
    }

    /// The names of the sheets that a run made.
    pub fn generated(&self) -> Result<Vec<String>> {
        let Some(part) = self.package.linked("", "custom-properties")? else { return Ok(Vec::new()) };
        let properties = self.package.xml(&part)?.children.into_iter().filter(names_a_generated_sheet);
        Ok(properties.filter_map(|property| Some(property.children.first()?.text().into_owned())).collect())
    }

    /// Records these as the sheets that a run made. `other` is a workbook with such a record.
    pub fn set_generated(&mut self, names: &[String], other: &Self) -> Result<()> {
        const KIND: &str = "custom-properties";
        let theirs = other.package.linked("", KIND)?.ok_or_else(|| WorkbookError::Missing(KIND.to_owned()))?;
        let mut record = other.package.xml(&theirs)?.children;
        for (property, name) in record.iter_mut().zip(names) {
            property.children.iter_mut().for_each(|value| value.set_text(name));
        }
        if self.package.linked("", KIND)?.is_none() {
            let part = self.package.adopt(&other.package, &theirs)?;
            self.package.link("", KIND, &part)?;
        }
        let part = self.package.linked("", KIND)?.unwrap_or(theirs);
        self.package.change(&part, |properties| {
            properties.set("xmlns:vt", "http://schemas.openxmlformats.org/officeDocument/2006/docPropsVTypes");
            properties.children.retain(|property| !names_a_generated_sheet(property));
            properties.children.extend(record);
            properties.children.iter_mut().zip(2..).for_each(|(property, id)| property.set("pid", id));
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (mut package, mut root) = (self.package.clone(), self.root.clone());
        // Excel rebuilds a missing chain of calculations, but calls a stale one damage.
        package.unlink(MAIN, |link| link.kind.ends_with("sheet") || link.kind == "calcChain")?;
        let highest = self.sheets.iter().filter_map(|sheet| sheet.id).max().unwrap_or(0);
        let mut sheets = Vec::new();
        for (sheet, spare) in self.sheets.iter().zip(highest + 1..) {
            let element = Xml::new("sheet").with("name", &sheet.name).with("sheetId", sheet.id.unwrap_or(spare));
            sheets
                .push(element.with("state", &sheet.state).with("r:id", package.link(MAIN, &sheet.kind, &sheet.part)?));
        }
        root.set(LINK_PREFIX.0, LINK_PREFIX.1);
        root.put("sheets", [Xml::new("sheets").with_children(sheets)], &ORDER);

        let place = |part: &str| self.sheets.iter().position(|sheet| sheet.part == part);
        let name = |name: &Name| match &name.scope {
            Some(part) => Some(name.element.clone().with("localSheetId", place(part)?)),
            None => Some(name.element.clone()),
        };
        let names: Vec<_> = self.names.iter().filter_map(name).collect();
        root.put("definedNames", (!names.is_empty()).then(|| Xml::new("definedNames").with_children(names)), &ORDER);

        let calculation = root.child("calcPr").cloned().unwrap_or(Xml::new("calcPr"));
        root.put("calcPr", [calculation.with("fullCalcOnLoad", 1)], &ORDER);

        let shown = |place: &usize| self.sheets[*place].state == "visible";
        let active = self.active.as_deref().and_then(place).into_iter().chain(0..self.sheets.len()).find(shown);
        for view in root.child_mut("bookViews").into_iter().flat_map(|views| &mut views.children) {
            view.set("activeTab", active.unwrap_or(0));
            view.unset("firstSheet");
        }
        package.set(MAIN, &root);
        package.to_bytes()
    }
}

fn names_a_generated_sheet(property: &Xml) -> bool {
    property.get("name").is_some_and(|name| name.starts_with(GENERATED_PROPERTY))
}

fn is_large(package: &Package, part: &str) -> Result<bool> {
    let mut cells = 0;
    package.pieces(part, |piece| {
        cells += memchr::memmem::find_iter(piece, b"<c ").count();
        Ok(if cells > EDITABLE_CELLS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(cells > EDITABLE_CELLS)
}
