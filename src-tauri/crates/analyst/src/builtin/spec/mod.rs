//! The typed plan: all that the built-in analyst can be asked for. Columns are named as `Roles` names its fields.

mod columns;
mod filter;

use serde::{Deserialize, Serialize};

pub use filter::{Comparison, Filter, Test, When};

/// One line of the plan, as `PlanItem::spec` stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub item: Item,
    /// The card's answer speaks to the lines that were asked for. With none, it sums up the overview.
    pub asked: bool,
    /// What "it" means in the next request.
    #[serde(default)]
    pub latest: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Item {
    KeyFigures,
    Query(Query),
    /// How the values of a number column are spread.
    Spread {
        column: String,
        filters: Vec<Filter>,
    },
    /// Where the difference lies between one period and the others.
    Why(Why),
    /// How the number column `y` goes with `x`.
    Relation {
        x: String,
        y: String,
        filters: Vec<Filter>,
    },
    /// A measure for the rows of each side, such as two shops or two months.
    Compare {
        measure: Measure,
        sides: Vec<Filter>,
        filters: Vec<Filter>,
    },
    Listing(Listing),
    /// A search for whatever stands out.
    Findings,
    /// A statement's money in and out.
    Cashflow,
    /// A statement's rows against its running balance.
    BalanceCheck,
    /// The data cannot answer it; `reason` names what is missing.
    Missing {
        wanted: String,
        reason: String,
    },
    /// Removes, from the whole analysis, the rows that pass every filter.
    LeaveOut(Vec<Filter>),
    Join(Join),
}

/// Single rows: those at one end of a column, or else the first in the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub by: Option<String>,
    pub top: Top,
    pub filters: Vec<Filter>,
}

/// Brings another table's columns to the rows whose `key` equals its `their_key`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub table: String,
    pub key: String,
    pub their_key: String,
    /// A row is repeated for each of its matches, so the join is made only on request.
    pub multiplies: bool,
}

/// A measure, for the rows that pass every filter: one number, or one for each group.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    pub measure: Measure,
    pub group: Option<Group>,
    /// A second grouping, drawn as one series for each of its values. It needs `group`.
    pub split: Option<String>,
    pub filters: Vec<Filter>,
    /// It needs `group`. With `split`, the ranking is made within each of its values.
    pub top: Option<Top>,
    /// The figure is the share of the measure that lies in the rows passing these, or with none, in each group.
    pub share: Option<Vec<Filter>>,
    /// The figure is the measure's average over these periods or groups, as in "sales per day".
    pub each: Option<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    pub measure: Measure,
    pub time: String,
    /// A month with no year is the latest such month.
    pub when: When,
    /// What the question takes for granted. The script checks it.
    pub low: bool,
    pub filters: Vec<Filter>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    #[default]
    Rows,
    Of(Aggregate, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Aggregate {
    Sum,
    /// Of a flag, the share of rows in which it is set.
    Mean,
    /// A mean weighted by the field's `weight`.
    Weighted,
    Median,
    Min,
    Max,
    Distinct,
    /// The value on the latest date, as for a balance.
    Last,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Group {
    Column(String),
    /// With no `per`, the script takes the unit that suits the dates.
    Time {
        column: String,
        per: Option<Period>,
    },
    /// Such as all Mondays together.
    Cycle {
        column: String,
        cycle: Cycle,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cycle {
    Weekday,
    Hour,
    Month,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Period {
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

/// Asks for one end of a ranking. With no `count` the usual number of groups is shown, from that end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Top {
    pub count: Option<usize>,
    pub lowest: bool,
}

impl Query {
    pub fn by(measure: Measure, column: &str) -> Self {
        Self { measure, group: Some(Group::Column(column.into())), ..Self::default() }
    }

    pub fn over(measure: Measure, time: &str, per: Option<Period>) -> Self {
        Self { measure, group: Some(Group::Time { column: time.into(), per }), ..Self::default() }
    }
}

impl Group {
    pub fn column(&self) -> &str {
        match self {
            Self::Column(column) | Self::Time { column, .. } | Self::Cycle { column, .. } => column,
        }
    }
}

impl Top {
    /// The figure that lies at this end.
    pub fn aggregate(self) -> Aggregate {
        if self.lowest { Aggregate::Min } else { Aggregate::Max }
    }
}

impl Period {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
            Self::Quarter => "quarter",
            Self::Year => "year",
        }
    }
}

impl Cycle {
    pub fn name(self) -> &'static str {
        match self {
            Self::Weekday => "weekday",
            Self::Hour => "hour",
            Self::Month => "month",
        }
    }
}
