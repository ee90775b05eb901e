//! The typed plan: all that the built-in analyst can be asked for. Columns are named as `Roles` names its fields.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// One line of the plan, as `PlanItem::spec` stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub item: Item,
    /// The card's answer speaks to the lines that were asked for. With none, it sums up the overview.
    pub asked: bool,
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
    /// It needs `group`.
    pub top: Option<Top>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub column: String,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Test {
    /// Text that is one of these, whatever its case or spacing.
    OneOf(Vec<String>),
    Contains(String),
    Flag(bool),
    Number(Comparison, f64),
    Blank,
    During(When),
    /// Both ends count.
    Dates {
        from: Option<Date>,
        to: Option<Date>,
    },
    /// Monday is 0.
    Weekdays(Vec<u8>),
    Not(Box<Test>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Comparison {
    Under,
    AtMost,
    Equal,
    AtLeast,
    Over,
}

/// A part of the calendar. A month with no year is that month of every year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct When {
    pub year: Option<i16>,
    pub quarter: Option<u8>,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl Query {
    pub fn by(measure: Measure, column: &str) -> Self {
        Self { measure, group: Some(Group::Column(column.into())), ..Self::default() }
    }

    pub fn over(measure: Measure, time: &str, per: Option<Period>) -> Self {
        Self { measure, group: Some(Group::Time { column: time.into(), per }), ..Self::default() }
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

impl When {
    pub fn period(self) -> Period {
        match self {
            Self { day: Some(_), .. } => Period::Day,
            Self { month: Some(_), .. } => Period::Month,
            Self { quarter: Some(_), .. } => Period::Quarter,
            _ => Period::Year,
        }
    }
}

impl Item {
    /// The number column that it measures, if it is about one.
    pub fn measured(&self) -> Option<&str> {
        match self {
            Self::Query(Query { measure: Measure::Of(_, column), .. })
            | Self::Why(Why { measure: Measure::Of(_, column), .. })
            | Self::Spread { column, .. }
            | Self::Relation { y: column, .. } => Some(column),
            _ => None,
        }
    }

    pub fn filters(&self) -> &[Filter] {
        match self {
            Self::Query(Query { filters, .. }) | Self::Spread { filters, .. } | Self::LeaveOut(filters) => filters,
            Self::Why(Why { filters, .. }) | Self::Relation { filters, .. } => filters,
            _ => &[],
        }
    }

    /// The columns whose values it sorts rows into, or picks them by.
    pub fn groupings(&self) -> Vec<&str> {
        let mut columns = Vec::new();
        if let Self::Query(query) = self {
            if let Some(Group::Column(column)) = &query.group {
                columns.push(column.as_str());
            }
            columns.extend(query.split.as_deref());
        }
        columns.extend(self.filters().iter().map(|filter| filter.column.as_str()));
        columns
    }
}
