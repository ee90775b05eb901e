//! An xlsx file opened for surgery: whatever is not changed is written back as it was.

mod book;
mod links;
mod package;
mod store;
mod strings;
mod xml;

pub use book::{Book, Name, Sheet};
pub use package::Package;
pub use store::{read, replace};
pub use strings::{SHARED_TEXT, number};
pub use xml::Xml;

pub const STYLES: &str = "xl/styles.xml";

/// The children of a styles part, in the order that Excel demands.
pub const STYLE_ORDER: [&str; 11] = [
    "numFmts",
    "fonts",
    "fills",
    "borders",
    "cellStyleXfs",
    "cellXfs",
    "cellStyles",
    "dxfs",
    "tableStyles",
    "colors",
    "extLst",
];
