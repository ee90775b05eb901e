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

    /// Every place in which it names a field.
    pub fn names_mut(&mut self) -> Vec<&mut String> {
        fn measured(measure: &mut Measure) -> Option<&mut String> {
            if let Measure::Of(_, column) = measure { Some(column) } else { None }
        }
        fn tested(filters: &mut [Filter]) -> impl Iterator<Item = &mut String> {
            filters.iter_mut().map(|filter| &mut filter.column)
        }
        fn grouped(group: &mut Group) -> &mut String {
            let (Group::Column(column) | Group::Time { column, .. } | Group::Cycle { column, .. }) = group;
            column
        }
        match self {
            Item::Query(query) => (query.group.iter_mut().chain(&mut query.each).map(grouped))
                .chain(measured(&mut query.measure))
                .chain(&mut query.split)
                .chain(tested(&mut query.filters))
                .chain(query.share.iter_mut().flat_map(|share| tested(share)))
                .collect(),
            Item::Spread { column, filters } => tested(filters).chain([column]).collect(),
            Item::Why(why) => {
                tested(&mut why.filters).chain(measured(&mut why.measure)).chain([&mut why.time]).collect()
            }
            Item::Relation { x, y, filters } => tested(filters).chain([x, y]).collect(),
            Item::Compare { measure, sides, filters } => {
                tested(filters).chain(tested(sides)).chain(measured(measure)).collect()
            }
            Item::Listing(listing) => tested(&mut listing.filters).chain(&mut listing.by).collect(),
            Item::LeaveOut(filters) => tested(filters).collect(),
            Item::Join(join) => vec![&mut join.key],
            Item::KeyFigures | Item::Findings | Item::Cashflow | Item::BalanceCheck | Item::Missing { .. } => {
                Vec::new()
            }
        }
    }
}
