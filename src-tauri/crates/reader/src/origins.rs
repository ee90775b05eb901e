//! Where each row of a table came from.

use serde::{Deserialize, Serialize};

use crate::Written;
use crate::grid::Numbering;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origins {
    pub numbering: Numbering,
    /// The position at which each file or sheet begins, and its name. Empty unless several are stacked.
    pub sources: Vec<(usize, String)>,
}

impl Origins {
    pub fn source(&self, position: usize) -> Option<&str> {
        let begun = self.sources.partition_point(|(start, _)| *start <= position);
        self.sources[..begun].last().map(|(_, name)| name.as_str())
    }

    pub fn quote(&self, position: usize, text: String) -> Written {
        Written { row: self.numbering.number(position), text, source: self.source(position).map(String::from) }
    }
}
