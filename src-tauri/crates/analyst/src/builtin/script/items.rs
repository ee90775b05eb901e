//! One paragraph of the script for each line of the plan, and the answer.

use super::Writer;
use super::condition::all_of;
use super::python::{column, keyword, literal};
use crate::builtin::roles::{Flows, Statement};
use crate::builtin::spec::{Group, Item, Measure, Query};
use crate::builtin::wording::scope;

/// The plan line being written.
#[derive(Clone)]
pub struct Place {
    /// The argument that ties a figure to the line.
    pub item: String,
    /// The variable that holds the line's rows.
    pub table: &'static str,
    /// Which rows those are, in words; empty for all.
    pub scope: String,
    asked: bool,
}

impl Writer<'_> {
    pub(super) fn items(&mut self) {
        let asked = self.lines.iter().any(|line| line.asked);
        if asked {
            self.code.line("answer = []");
        }
        for (number, line) in (1..).zip(self.lines) {
            let Some(heading) = heading(&line.item) else { continue };
            self.code.numbered_paragraph(number, heading);
            let filters = line.item.filters();
            let scope = scope(filters, self.roles);
            let main = self
                .roles
                .numbers
                .first()
                .map(String::as_str)
                .filter(|_| !matches!(line.item, Item::Query(_) | Item::Compare { .. }));
            let table = self.table_for(line.item.measured().or(main), &line.item.kept_apart());
            let mut place = Place { item: format!("item={number}"), table, scope, asked: line.asked };
            if filters.is_empty() {
                self.item(&line.item, number, &place);
                continue;
            }
            self.code.line(format!("chosen = {table}[{}]", all_of(filters, table, self.roles)));
            // None is a count like any other, but not for dates that the data may not reach.
            let counts = matches!(
                &line.item,
                Item::Query(Query { measure: Measure::Rows, group: None, share: None, each: None, .. })
            );
            if counts && !filters.iter().any(|filter| filter.test.is_of_time()) {
                self.item(&line.item, number, &Place { table: "chosen", ..place });
                continue;
            }
            self.code.begin("if chosen.empty");
            self.cannot(number, &format!("There are no rows {}.", place.scope), &place);
            self.code.otherwise();
            place.table = "chosen";
            self.item(&line.item, number, &place);
            self.code.end();
        }
        self.code.paragraph("The answer");
        if asked {
            self.code.line("w.answer(\" \".join(answer))");
        } else {
            self.overview_answer();
        }
    }

    fn item(&mut self, item: &Item, number: usize, place: &Place) {
        let mut place = place.clone();
        if let Some(name) = item.counted().filter(|name| self.roles.is_text(name)) {
            self.code.line(format!("named = {}[{} != w.stats.BLANK]", place.table, column(place.table, name)));
            place.table = "named";
        }
        let place = &place;
        match item {
            Item::KeyFigures => self.key_figures(place),
            Item::Query(query) => self.query(query, place),
            Item::Compare { measure, sides, .. } => self.compare(item, measure, sides, place),
            Item::Listing(listing) => self.listing(item, listing, place),
            Item::Spread { column, .. } => {
                let arguments = [literal(column)].into_iter().chain(self.format_for(item, column)).collect();
                self.chart("spread", arguments, place);
            }
            Item::Relation { x, y, .. } => {
                let arguments = [literal(x), literal(y)].into_iter().chain(self.format_for(item, y)).collect();
                self.chart("relation", arguments, place);
            }
            Item::Why(why) => self.why(why, &item.groupings(), place),
            Item::Findings => self.findings(place),
            Item::Cashflow | Item::BalanceCheck => match (item, &self.roles.statement) {
                (Item::Cashflow, Some(flows)) if self.roles.time.is_some() => self.cashflow(flows, place),
                (
                    Item::BalanceCheck,
                    Some(flows @ Flows { statement: Statement { balance: Some(balance), .. }, .. }),
                ) => {
                    self.balance_check(flows, balance, place);
                }
                _ => self.cannot(number, "The table has no dated money in and out, or no running balance.", place),
            },
            Item::Missing { reason, .. } => self.cannot(number, reason, place),
            Item::LeaveOut(_) | Item::Join(_) => {}
        }
    }

    pub(super) fn kpi(&mut self, label: &str, measure: &str, place: &Place) {
        let table = place.table;
        let (value, format) = (format!("{measure}.of({table})"), format!("format={measure}.format"));
        self.code.call("w.kpi", &[label, &value, &format, &format!("rows={measure}.rows({table})"), &place.item]);
    }

    /// Publishes one of the kit's ready-made charts.
    pub(super) fn chart(&mut self, view: &str, arguments: Vec<String>, place: &Place) {
        self.draw(view, arguments, place);
        self.say("view.sentence", place);
    }

    pub(super) fn draw(&mut self, view: &str, mut arguments: Vec<String>, place: &Place) {
        arguments.insert(0, place.table.into());
        arguments.extend((!place.scope.is_empty()).then(|| keyword("scope", &place.scope)));
        self.code.call(&format!("view = w.stats.{view}"), &arguments);
        self.publish_view(place);
    }

    pub(super) fn publish_view(&mut self, place: &Place) {
        self.code.call("w.chart", &["view.title", "view.values", "**view.options", &place.item]);
    }

    fn cannot(&mut self, number: usize, reason: &str, place: &Place) {
        self.code.call("w.cannot", &[number.to_string(), literal(reason)]);
        self.say(&literal(reason), place);
    }

    pub(super) fn say(&mut self, sentence: &str, place: &Place) {
        if place.asked {
            self.code.call("answer.append", &[sentence]);
        }
    }
}

/// None for a line that is carried out while cleaning.
fn heading(item: &Item) -> Option<&'static str> {
    Some(match item {
        Item::KeyFigures => "Key figures",
        Item::Query(Query { group: None, .. }) => "One number",
        Item::Query(Query { group: Some(Group::Time { .. }), .. }) => "Over time",
        Item::Query(_) => "Ranking",
        Item::Spread { .. } => "Spread",
        Item::Relation { .. } => "One number against another",
        Item::Compare { .. } => "Side by side",
        Item::Listing(_) => "Single rows",
        Item::Why(_) => "Where the difference lies",
        Item::Findings => "What stands out, after allowing for all that was tried",
        Item::Cashflow => "Money in and out",
        Item::BalanceCheck => "The rows against the running balance",
        Item::Missing { .. } => "The data cannot answer this",
        Item::LeaveOut(_) | Item::Join(_) => return None,
    })
}
