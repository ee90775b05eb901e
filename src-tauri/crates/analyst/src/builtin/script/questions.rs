//! The paragraphs of the script that answer a question.

use super::Writer;
use super::condition::all_of;
use super::items::Place;
use super::python::{column, keyword, list, literal};
use crate::builtin::roles::Role;
use crate::builtin::spec::{Filter, Group, Item, Listing, Measure, Query, Test, Why};
use crate::builtin::wording::{self, describe, scope};

const MOST_LISTED_COLUMNS: usize = 6;
/// How many periods are ranked where the question gives no number.
const RANKED_PERIODS: usize = 5;

impl Writer<'_> {
    pub(super) fn why(&mut self, why: &Why, fixed: &[&str], place: &Place) {
        let period = Filter { column: why.time.clone(), test: Test::During(why.when) };
        self.code.line(format!("during = {}", all_of(&[period], place.table, self.roles)));
        let per = literal(why.when.period().name());
        let measure = self.measure_for(&Item::Why(why.clone()), &why.measure);
        let mut arguments = vec![measure, literal(&why.time), "during".into(), per];
        arguments.extend(self.groups(fixed));
        arguments.extend((!why.low).then(|| "low=False".into()));
        self.chart("why", arguments, place);
    }

    pub(super) fn query(&mut self, query: &Query, place: &Place) {
        let item = Item::Query(query.clone());
        let mut measure = self.measure_for(&item, &query.measure);
        let scope = if place.scope.is_empty() { String::new() } else { format!(", {}", literal(&place.scope)) };
        let mut sentence = format!("{measure}.say({}{scope})", place.table);
        let mut place = place.clone();
        if self.derive(query, &measure, &place) {
            (place.table, measure, sentence) = ("derived.rows", "derived.measure".into(), "derived.sentence".into());
        }
        let mut arguments = vec![measure.clone()];
        let mut top = query.top.unwrap_or_default();
        let view = match &query.group {
            None => {
                self.kpi(&literal(&describe(&item, self.roles)), &measure, &place);
                return self.say(&sentence, &place);
            }
            Some(Group::Column(column)) => {
                arguments.push(keyword("by", column));
                if query.top.and(query.split.as_ref()).is_some() { "leaders" } else { "ranking" }
            }
            Some(Group::Time { column, per }) => {
                arguments.push(literal(column));
                arguments.extend(per.map(|per| keyword("per", per.name())));
                top.count = query.top.map(|top| top.count.unwrap_or(RANKED_PERIODS));
                "over_time"
            }
            Some(Group::Cycle { column, cycle }) => {
                arguments.extend([literal(column), literal(cycle.name())]);
                "by_cycle"
            }
        };
        arguments.extend(query.split.iter().map(|split| keyword("split", split)));
        arguments.extend(top.count.map(|count| format!("top={count}")));
        arguments.extend(top.lowest.then(|| "lowest=True".into()));
        self.draw(view, arguments, &place);
        let is_split = query.split.is_some() && query.top.is_none();
        self.say(
            &if is_split { format!("w.stats.say_series(view, {measure}{scope})") } else { "view.sentence".into() },
            &place,
        );
    }

    /// Defines `derived`, if the query is of a share or of an average per period.
    fn derive(&mut self, query: &Query, measure: &str, place: &Place) -> bool {
        let roles = self.roles;
        let mut arguments = vec![place.table.to_string(), measure.into(), literal(&wording::figure(query, roles))];
        let function = match (&query.share, &query.each) {
            (Some(part), _) => {
                if !part.is_empty() {
                    self.code.line(format!("part = {}", all_of(part, place.table, roles)));
                    arguments.push("part".into());
                }
                "share_of"
            }
            (_, Some(Group::Time { column: time, per: Some(per) })) => {
                // A day on which no tea was sold still counts as a day.
                let dated: Vec<_> = query.filters.iter().filter(|filter| filter.column == *time).cloned().collect();
                let counted =
                    if dated.is_empty() { String::new() } else { format!("[{}]", all_of(&dated, "rows", roles)) };
                self.code.line(format!("dates = {}{counted}", column("rows", time)));
                arguments.extend([literal(time), keyword("per", per.name()), "among=dates".into()]);
                "average_per"
            }
            (_, Some(each)) => {
                arguments.push(literal(each.column()));
                arguments.extend(query.group.iter().map(|group| keyword("within", group.column())));
                "average_per"
            }
            (None, None) => return false,
        };
        arguments.extend((!place.scope.is_empty()).then(|| keyword("scope", &scope(&query.filters, roles))));
        self.code.call(&format!("derived = w.stats.{function}"), &arguments);
        true
    }

    pub(super) fn compare(&mut self, item: &Item, measure: &Measure, sides: &[Filter], place: &Place) {
        self.code.begin_bracket("sides = {");
        for side in sides {
            let rows = all_of(std::slice::from_ref(side), place.table, self.roles);
            self.code.line(format!("{}: {rows},", literal(&wording::side(side, self.roles))));
        }
        self.code.end_bracket("}");
        let mut arguments = vec![self.measure_for(item, measure), "sides".into()];
        let dated = sides.first().filter(|side| self.roles.role(&side.column) == Role::Date);
        arguments.extend(dated.map(|side| keyword("time", &side.column)));
        self.chart("compare", arguments, place);
    }

    pub(super) fn listing(&mut self, item: &Item, listing: &Listing, place: &Place) {
        let roles = self.roles;
        let names = roles.with_role(Role::Name).take(2).map(|field| &field.name).filter(|_| roles.statement.is_none());
        let net =
            roles.statement.as_ref().map(|flows| &flows.net).filter(|_| !listing.by.iter().any(|by| roles.is_flow(by)));
        let figure = net.or(roles.numbers.first().filter(|_| roles.statement.is_none()));
        let tested = listing.filters.iter().map(|filter| &filter.column).filter(|name| roles.is_measured(name));
        let mut columns: Vec<&String> = Vec::new();
        let naming = names.chain(&roles.proof).chain(&roles.time).chain(roles.groups.iter().take(2));
        for name in naming.take(MOST_LISTED_COLUMNS - 2).chain(&listing.by).chain(tested).chain(figure) {
            if !columns.contains(&name) && columns.len() < MOST_LISTED_COLUMNS {
                columns.push(name);
            }
        }
        let is_in_main = self.table_for(item.measured().or(roles.numbers.first().map(String::as_str)), &[]) == "main";
        let format = |name: &String| {
            let format = self
                .format_for(item, name)
                .filter(|format| is_in_main || format != "format=money")
                .unwrap_or_else(|| keyword("format", "number"));
            format!("{}: {}", literal(name), format.trim_start_matches("format="))
        };
        let formats: Vec<_> = columns.iter().filter(|name| roles.is_measured(name)).map(|name| format(name)).collect();
        let mut arguments = vec![list(&columns)];
        arguments.extend(listing.by.iter().map(|by| keyword("by", by)));
        arguments.extend(listing.top.count.map(|count| format!("top={count}")));
        arguments.extend(listing.top.lowest.then(|| "lowest=True".into()));
        arguments.extend((!formats.is_empty()).then(|| format!("formats={{{}}}", formats.join(", "))));
        self.chart("listed", arguments, place);
    }

    /// Rows that keep the currencies apart need not be in the main one, whose sign the measure carries.
    fn measure_for(&mut self, item: &Item, measure: &Measure) -> String {
        let variable = self.measure(measure);
        let unit =
            self.roles.unit.as_deref().filter(|_| item.measured().is_some_and(|name| self.roles.is_in_units(name)));
        let plain = if self.in_currencies() { format!("{variable}.plain()") } else { variable.clone() };
        match (unit, item) {
            (Some(unit), Item::Query(Query { group: Some(Group::Column(by)), .. })) if by == unit => {
                format!("w.stats.apart({plain})")
            }
            (Some(unit), _) if item.kept_apart().contains(&unit) => plain,
            _ => variable,
        }
    }

    pub(super) fn format_for(&self, item: &Item, column: &str) -> Option<String> {
        let is_apart = self.roles.unit.as_deref().is_some_and(|unit| item.kept_apart().contains(&unit));
        self.format(column).filter(|_| !(is_apart && self.roles.is_in_units(column)))
    }
}
