//! Which columns and rows a line of the plan touches.

use super::{Aggregate, Filter, Group, Item, Listing, Measure, Query, Test, Why};

impl Item {
    /// The number column that it measures, if it is about one.
    pub fn measured(&self) -> Option<&str> {
        match self {
            Self::Query(Query { measure: Measure::Of(_, column), .. })
            | Self::Why(Why { measure: Measure::Of(_, column), .. })
            | Self::Compare { measure: Measure::Of(_, column), .. }
            | Self::Listing(Listing { by: Some(column), .. })
            | Self::Spread { column, .. }
            | Self::Relation { y: column, .. } => Some(column),
            _ => None,
        }
    }

    pub fn filters(&self) -> &[Filter] {
        match self {
            Self::Query(Query { filters, .. }) | Self::Spread { filters, .. } | Self::LeaveOut(filters) => filters,
            Self::Why(Why { filters, .. }) | Self::Relation { filters, .. } => filters,
            Self::Compare { filters, .. } | Self::Listing(Listing { filters, .. }) => filters,
            _ => &[],
        }
    }

    /// The columns whose values it sorts rows into, or picks them by.
    pub fn groupings(&self) -> Vec<&str> {
        let mut columns = Vec::new();
        if let Self::Query(query) = self {
            let groups = query.group.iter().chain(&query.each).filter(|group| matches!(group, Group::Column(_)));
            columns.extend(groups.map(Group::column).chain(query.split.as_deref()));
            columns.extend(query.share.iter().flatten().map(|filter| filter.column.as_str()));
        }
        columns.extend(self.counted());
        if let Self::Compare { sides, .. } = self {
            columns.extend(sides.iter().map(|filter| filter.column.as_str()));
        }
        columns.extend(self.filters().iter().map(|filter| filter.column.as_str()));
        columns
    }

    /// The columns in which each of its figures has one value, so that it cannot mix their currencies.
    pub fn kept_apart(&self) -> Vec<&str> {
        let is_one = |filter: &&Filter| matches!(&filter.test, Test::OneOf(values) if values.len() == 1);
        let mut columns: Vec<_> = self.filters().iter().filter(is_one).map(|filter| filter.column.as_str()).collect();
        if let Self::Query(Query { group, split, share: None, .. }) = self {
            columns.extend(group.iter().map(Group::column).chain(split.as_deref()));
        }
        columns
    }

    /// The column whose different values it counts.
    pub fn counted(&self) -> Option<&str> {
        match self {
            Self::Query(Query { measure: Measure::Of(Aggregate::Distinct, column), .. })
            | Self::Compare { measure: Measure::Of(Aggregate::Distinct, column), .. } => Some(column),
            _ => None,
        }
    }

    /// Every column that it needs.
    pub fn columns(&self) -> Vec<&str> {
        let others = match self {
            Self::Query(query) => query.group.iter().chain(&query.each).map(Group::column).collect(),
            Self::Why(Why { time: column, .. }) | Self::Relation { x: column, .. } => vec![column.as_str()],
            Self::Join(join) => vec![join.key.as_str()],
            _ => Vec::new(),
        };
        [self.groupings(), others, self.measured().into_iter().collect()].concat()
    }

    /// Whether it settles which rows and columns there are, and so has no answer of its own.
    pub fn shapes_the_table(&self) -> bool {
        matches!(self, Self::LeaveOut(_) | Self::Join(_))
    }
}
