//! An analysis's tables as the built-in analyst understands them: their roles, and the joins between them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use workings_analysis::{Analysis, NamedTable, Refusal};
use workings_reader::{Reading, Table};

use super::keys::{self, Column};
use super::request::{Context, Names};
use super::roles::Roles;
use super::spec::{Item, Join, Line};
use crate::Error;

/// The tables last understood. Completions ask at every key, and must not wait for the columns to be studied again.
static LAST: Mutex<Option<Arc<Tables>>> = Mutex::new(None);

pub struct Tables {
    sources: Vec<(Weak<Table>, Reading)>,
    /// Each table's name and roles, the main one first.
    own: Vec<(String, Roles)>,
    /// Every join that matching keys suggest. A later one may rest on an earlier.
    pub joins: Vec<Join>,
    /// The roles and names with every join made that repeats no row, and then with the others too.
    widest: [OnceLock<(Roles, Names)>; 2],
}

impl Tables {
    pub fn of(analysis: &Analysis) -> Result<Arc<Self>, Error> {
        let tables = analysis.tables()?;
        if tables.is_empty() {
            return Err(workings_analysis::Error::from(Refusal::NoData).into());
        }
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = last().clone().filter(|known| known.are(&tables)) {
            return Ok(known);
        }
        let mut understood =
            Self::read(&tables.iter().map(|it| (&*it.name, &*it.table, &it.reading)).collect::<Vec<_>>());
        understood.sources = tables.iter().map(|it| (Arc::downgrade(&it.table), it.reading.clone())).collect();
        Ok(last().insert(Arc::new(understood)).clone())
    }

    pub fn read(tables: &[(&str, &Table, &Reading)]) -> Self {
        let own =
            tables.iter().map(|(name, table, reading)| ((*name).into(), Roles::read(name, table, reading))).collect();
        let mut this = Self { sources: Vec::new(), own, joins: Vec::new(), widest: Default::default() };
        if tables.len() > 1 {
            this.joins = this.find_joins(&tables.iter().map(|(_, table, _)| *table).collect::<Vec<_>>());
        }
        this
    }

    fn are(&self, tables: &[NamedTable]) -> bool {
        let sources =
            self.sources.iter().zip(&self.own).map(|((table, reading), (name, _))| (table.as_ptr(), reading, name));
        sources.eq(tables.iter().map(|named| (Arc::as_ptr(&named.table), &named.reading, &named.name)))
    }

    /// Follows the keys outwards from the main table. Nothing is joined through a join that multiplies.
    fn find_joins(&self, tables: &[&Table]) -> Vec<Join> {
        let columns = self.own.iter().zip(tables).map(|((name, roles), table)| keys::columns(name, table, roles));
        let columns: Vec<Vec<Column>> = columns.collect();
        let (mut roles, mut reached, mut joins) = (self.own[0].1.clone(), columns[0].clone(), Vec::<Join>::new());
        loop {
            let open = (1..tables.len()).filter(|at| joins.iter().all(|join| join.table != self.own[*at].0));
            let found = open.filter_map(|at| Some((at, keys::best(&reached, &columns[at])?)));
            let Some((at, found)) = found.min_by_key(|(_, found)| found.multiplies) else { return joins };
            let (table, other) = &self.own[at];
            let through = roles.joined.iter().filter(|joined| joined.join.table == found.ours.table);
            let renamed = through.flat_map(|joined| &joined.columns).find(|(from, _)| *from == found.ours.field.name);
            let key = renamed.map_or(&found.ours.field.name, |(_, to)| to).clone();
            let their_key = found.theirs.field.name.clone();
            let join = Join { table: table.clone(), key, their_key, multiplies: found.multiplies };
            if !join.multiplies {
                roles.join(&join, other);
                reached.extend(columns[at].iter().filter(|column| column.field.name != join.their_key));
            }
            joins.push(join);
        }
    }

    /// The joins that repeat no row, which are made unasked.
    pub fn safe_joins(&self) -> impl Iterator<Item = &Join> {
        self.joins.iter().filter(|join| !join.multiplies)
    }

    /// The main table's roles once these joins are made. One whose table or key has gone is passed over.
    pub fn joined<'a>(&self, joins: impl Iterator<Item = &'a Join>) -> Roles {
        let mut joins: Vec<_> = joins.collect();
        joins.sort_by_key(|join| self.joins.iter().position(|known| known.table == join.table));
        let mut roles = self.own[0].1.clone();
        for join in joins {
            let other = self.own[1..]
                .iter()
                .find(|(name, other)| *name == join.table && other.field(&join.their_key).is_some());
            let is_new = roles.joined.iter().all(|joined| joined.join.table != join.table);
            if let Some((_, other)) = other.filter(|_| is_new && roles.field(&join.key).is_some()) {
                roles.join(join, other);
            }
        }
        roles
    }

    /// The roles of the table that this plan works on.
    pub fn planned(&self, lines: &[Line]) -> Roles {
        self.joined(joins_in(lines))
    }

    pub fn others(&self) -> impl Iterator<Item = &str> {
        self.own[1..].iter().map(|(name, _)| name.as_str())
    }

    /// What a request about this plan is read against. It may name any column that a safe join would bring.
    pub fn context<'a>(&'a self, lines: &'a [Line]) -> Context<'a> {
        let multiplies = joins_in(lines).any(|join| join.multiplies);
        let (roles, names) = self.widest[usize::from(multiplies)].get_or_init(|| {
            let roles = self.joined(self.joins.iter().filter(|join| multiplies || !join.multiplies));
            let names = Names::of(&roles, &self.others().collect::<Vec<_>>());
            (roles, names)
        });
        Context { roles, names, joins: &self.joins, lines, today: jiff::ZonedDateTime::now().date() }
    }
}

pub fn joins_in(lines: &[Line]) -> impl Iterator<Item = &Join> {
    lines.iter().filter_map(|line| if let Item::Join(join) = &line.item { Some(join) } else { None })
}
