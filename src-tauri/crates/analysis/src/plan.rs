//! The agreed checklist.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Plan {
    /// What the user asked; none for the overview.
    pub question: Option<String>,
    pub items: Vec<PlanItem>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct PlanItem {
    pub text: String,
    pub shown: Shown,
    pub tick: Tick,
    /// Why the data cannot answer it, or only partly.
    pub note: Option<String>,
    /// The analyst's own reading of the item.
    #[ts(type = "unknown")]
    pub spec: serde_json::Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Shown {
    OverTime,
    Ranking,
    OneNumber,
    #[default]
    Comparison,
    Spread,
    Table,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Tick {
    #[default]
    Open,
    Answered,
    Partly,
    Cannot,
}
