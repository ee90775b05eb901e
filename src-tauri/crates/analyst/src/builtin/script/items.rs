//! One paragraph of the script for each line of the plan, and the answer.

use super::Writer;
use super::condition::all_of;
use super::python::{keyword, literal};
use crate::builtin::spec::{Aggregate, Group, Item, Measure, Query};
use crate::builtin::wording::{describe, scope};

/// The plan line being written.
struct Place {
    /// The argument that ties a figure to the line.
    item: String,
    /// The variable that holds the line's rows.
    table: &'static str,
    /// Which rows those are, in words; empty for all.
    scope: String,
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
            let mut place = Place { item: format!("item={number}"), table: "rows", scope, asked: line.asked };
            if filters.is_empty() {
                self.item(&line.item, number, &place);
                continue;
            }
            self.code.line(format!("chosen = rows[{}]", all_of(filters, "rows", self.roles)));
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
            let main = self.measure(&self.roles.main());
            self.code.line(format!("w.answer({main}.say(rows))"));
        }
    }

    fn item(&mut self, item: &Item, number: usize, place: &Place) {
        match item {
            Item::KeyFigures => self.key_figures(place),
            Item::Query(query) => self.query(query, &describe(item, self.roles), place),
            Item::Spread { column, .. } => {
                let arguments = [literal(column)].into_iter().chain(self.format(column)).collect();
                self.chart("spread", arguments, place);
            }
            Item::Missing { reason, .. } => self.cannot(number, reason, place),
            Item::LeaveOut(_) => {}
        }
    }

    fn key_figures(&mut self, place: &Place) {
        let main = self.roles.main();
        let mut measures = vec![main.clone(), Measure::Rows];
        if let Measure::Of(Aggregate::Sum, column) = main {
            measures.push(Measure::Of(Aggregate::Mean, column));
        }
        measures.extend(self.roles.numbers.iter().skip(1).map(|name| self.roles.measure(name)));
        measures.dedup();
        let variables: Vec<_> = measures.iter().take(4).map(|measure| self.measure(measure)).collect();
        self.code.begin(format!("for measure in [{}]", variables.join(", ")));
        self.kpi("measure.label", "measure", place);
        self.code.end();
    }

    fn query(&mut self, query: &Query, description: &str, place: &Place) {
        let measure = self.measure(&query.measure);
        let mut arguments = vec![measure.clone()];
        let view = match &query.group {
            None => {
                self.kpi(&literal(description), &measure, place);
                let scope = if place.scope.is_empty() { String::new() } else { format!(", {}", literal(&place.scope)) };
                return self.say(&format!("{measure}.say({}{scope})", place.table), place);
            }
            Some(Group::Column(column)) => {
                arguments.push(keyword("by", column));
                "ranking"
            }
            Some(Group::Time { column, per }) => {
                arguments.push(literal(column));
                arguments.extend(per.map(|per| keyword("per", per.name())));
                "over_time"
            }
        };
        arguments.extend(query.split.iter().map(|split| keyword("split", split)));
        if let Some(top) = query.top {
            arguments.extend(top.count.map(|count| format!("top={count}")));
            arguments.extend(top.lowest.then(|| "lowest=True".into()));
        }
        self.chart(view, arguments, place);
    }

    fn kpi(&mut self, label: &str, measure: &str, place: &Place) {
        let table = place.table;
        let (value, format) = (format!("{measure}.of({table})"), format!("format={measure}.format"));
        self.code.call("w.kpi", &[label, &value, &format, &format!("rows={measure}.rows({table})"), &place.item]);
    }

    /// Publishes one of the kit's ready-made charts.
    fn chart(&mut self, view: &str, mut arguments: Vec<String>, place: &Place) {
        arguments.insert(0, place.table.into());
        arguments.extend((!place.scope.is_empty()).then(|| keyword("scope", &place.scope)));
        self.code.call(&format!("view = w.stats.{view}"), &arguments);
        self.code.call("w.chart", &["view.title", "view.values", "**view.options", &place.item]);
        self.say("view.sentence", place);
    }

    fn cannot(&mut self, number: usize, reason: &str, place: &Place) {
        self.code.call("w.cannot", &[number.to_string(), literal(reason)]);
        self.say(&literal(reason), place);
    }

    fn say(&mut self, sentence: &str, place: &Place) {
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
        Item::Missing { .. } => "The data cannot answer this",
        Item::LeaveOut(_) => return None,
    })
}
