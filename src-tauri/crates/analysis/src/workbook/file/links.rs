//! The links between a package's parts.

use std::collections::BTreeSet;

use super::{Package, Xml};
use crate::workbook::error::Result;

const LINKS_NAMESPACE: &str = "http://schemas.openxmlformats.org/package/2006/relationships";
const LINK_KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/";

pub struct Link {
    pub id: String,
    /// Such as `worksheet` or `chart`.
    pub kind: String,
    pub part: String,
}

impl Package {
    pub(super) fn link_list(&self, from: &str) -> Result<Xml> {
        match self.has(&links_part(from)) {
            true => self.xml(&links_part(from)),
            false => Ok(Xml::new("Relationships").with("xmlns", LINKS_NAMESPACE)),
        }
    }

    /// The links from a part to others. The package's own are from `""`.
    pub fn links(&self, from: &str) -> Result<Vec<Link>> {
        let links = self.link_list(from)?.children.into_iter().filter_map(|link| read_link(from, &link));
        Ok(links.filter(|link| self.has(&link.part)).collect())
    }

    pub fn linked(&self, from: &str, kind: &str) -> Result<Option<String>> {
        Ok(self.links(from)?.into_iter().find(|link| link.kind == kind).map(|link| link.part))
    }

    /// Returns the new link's id.
    pub fn link(&mut self, from: &str, kind: &str, to: &str) -> Result<String> {
        let mut list = self.link_list(from)?;
        let id = first_free(|number| format!("rId{number}"), |id| list.children.iter().any(|it| it.has("Id", id)));
        let target = to.strip_prefix(folder(from)).map_or(format!("/{to}"), str::to_owned);
        let kind = format!("{LINK_KINDS}{kind}");
        list.children.push(Xml::new("Relationship").with("Id", &id).with("Type", kind).with("Target", target));
        self.set(&links_part(from), &list);
        Ok(id)
    }

    pub fn unlink(&mut self, from: &str, unwanted: impl Fn(&Link) -> bool) -> Result<()> {
        let mut list = self.link_list(from)?;
        list.children.retain(|link| !read_link(from, link).is_some_and(|link| unwanted(&link)));
        self.set(&links_part(from), &list);
        Ok(())
    }

    /// Every link that can be reached from a part, one for each part that it leads to.
    pub fn reachable(&self, from: &str) -> Result<Vec<Link>> {
        let (mut found, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), self.links(from)?);
        while let Some(link) = waiting.pop() {
            if seen.insert(link.part.clone()) {
                waiting.extend(self.links(&link.part)?);
                found.push(link);
            }
        }
        Ok(found)
    }
}

/// With its closing slash.
fn folder(part: &str) -> &str {
    &part[..part.rfind('/').map_or(0, |at| at + 1)]
}

pub fn links_part(from: &str) -> String {
    let (folder, file) = from.split_at(folder(from).len());
    format!("{folder}_rels/{file}.rels")
}

/// `None` for a link that leaves the package.
pub fn read_link(from: &str, link: &Xml) -> Option<Link> {
    let target = link.get("Target").filter(|_| !link.has("TargetMode", "External"))?;
    let path = target.strip_prefix('/').map_or(format!("{}{target}", folder(from)), str::to_owned);
    let mut steps = Vec::new();
    for step in path.split('/') {
        match step {
            ".." => drop(steps.pop()),
            "." => {}
            _ => steps.push(step),
        }
    }
    let kind = link.get("Type")?.rsplit('/').next()?.to_owned();
    Some(Link { id: link.get("Id")?.into_owned(), kind, part: steps.join("/") })
}

pub fn first_free(name: impl Fn(usize) -> String, taken: impl Fn(&str) -> bool) -> String {
    (1..usize::MAX).map(name).find(|name| !taken(name)).unwrap_or_default()
}
