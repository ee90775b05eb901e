//! The paragraphs of the script that look at the whole table: key figures, findings, a statement's checks.

use super::items::Place;
use super::python::{keyword, list, literal};
use super::{MOST_GROUPS, Writer};
use crate::builtin::overview;
use crate::builtin::roles::{Book, Flow, Flows, Role, Word};
use crate::builtin::spec::{Aggregate, Group, Item, Measure, Query};
use crate::builtin::wording::{listing, plural};

const MOST_NUMBERS: usize = 8;

impl<'a> Writer<'a> {
    pub(super) fn key_figures(&mut self, place: &Place) {
        let roles = self.roles;
        let variables: Vec<_> = overview::key_figures(roles).iter().map(|measure| self.measure(measure)).collect();
        self.code.begin(format!("for measure in [{}]", variables.join(", ")));
        self.kpi("measure.label", "measure", place);
        self.code.end();
        if let Some(time) = self.time_of_figures().filter(|_| roles.statement.is_none() && self.changes_in_percent()) {
            let main = self.measure(&roles.main());
            self.code.begin(format!("if latest := w.stats.latest({}, {main}, {})", place.table, literal(time)));
            let good = (roles.sales.is_some()).then(|| keyword("good_when", "up"));
            let arguments = ["latest.label", "latest.value", "**latest.options"].into_iter().chain(good.as_deref());
            self.code.call("w.kpi", &arguments.chain([place.item.as_str()]).collect::<Vec<_>>());
            self.code.end();
        }
    }

    pub(super) fn findings(&mut self, place: &Place) {
        let roles = self.roles;
        let numbers =
            &roles.numbers[..roles.numbers.len().min(if roles.statement.is_some() { 1 } else { MOST_NUMBERS })];
        let mut measures: Vec<_> = numbers.iter().map(|name| self.measure(&roles.measure(name))).collect();
        if measures.is_empty() {
            measures.push(self.measure(&Measure::Rows));
        }
        let mut arguments = vec![place.table.to_string(), format!("[{}]", measures.join(", "))];
        arguments.extend(self.time_of_figures().map(|time| keyword("time", time)));
        arguments.extend(self.groups(&[]));
        let among = |set: &Vec<String>| set.iter().filter(|name| numbers.contains(name)).cloned().collect::<Vec<_>>();
        let mut related: Vec<Vec<String>> = roles.related.iter().map(among).filter(|set| set.len() > 1).collect();
        related.sort_by_key(|set| std::cmp::Reverse(set.len()));
        let is_new = |(at, set): &(usize, &Vec<String>)| {
            !related[..*at].iter().any(|other| set.iter().all(|name| other.contains(name)))
        };
        let sets: Vec<_> = related.iter().enumerate().filter(is_new).map(|(_, set)| list(set)).collect();
        arguments.extend((!sets.is_empty()).then(|| format!("related=[{}]", sets.join(", "))));

        // Payments differ by payee as a matter of course, and a stacked row's average only repeats its total.
        let is_plain = roles.statement.is_some() || roles.stacked.is_some() || self.is_of_a_stock();
        arguments.extend(is_plain.then(|| "averages=False".into()));

        self.regular_payments(place);
        self.code.call("findings = w.stats.findings", &arguments);
        self.code.begin("for finding in findings");
        self.code.call("w.finding", &["finding.text", "finding.confidence", &place.item]);
        self.code.begin("if view := finding.view");
        self.publish_view(place);
        self.code.end();
        self.code.end();
        self.say("findings[0].text", place);
    }

    fn regular_payments(&mut self, place: &Place) {
        let (Some(flows), Some(time)) = (&self.roles.statement, &self.roles.time) else { return };
        let pays = self.roles.role(time) == Role::Date && flows.statement.book != Book::Stock;
        let Some(payee) = flows.payee.as_ref().filter(|_| pays) else { return };
        let money_out = self.measure(&self.roles.measure(&flows.money_out));
        let arguments = [place.table.into(), money_out, literal(time), literal(payee)];
        self.code.call("regular = w.stats.regular_payments", &arguments);
        self.code.begin("if regular");
        self.code.call("w.finding", &["regular", "\"high\"", &place.item]);
        self.code.end();
    }

    fn is_of_a_stock(&self) -> bool {
        self.roles.numbers.first().is_some_and(|main| self.roles.counted_at(main).is_some())
    }

    /// Whether "up 10%" means something for the main figure. It does not for a temperature or a rating.
    fn changes_in_percent(&self) -> bool {
        match self.roles.main() {
            Measure::Rows => self.roles.rows >= 30,
            Measure::Of(aggregate, name) => {
                let is_money = self.roles.field(&name).is_some_and(|field| field.money || field.is(Word::Price));
                aggregate == Aggregate::Sum || is_money || self.is_of_a_stock()
            }
        }
    }

    /// The `groups=` argument, without the columns that are already fixed.
    pub(super) fn groups(&self, fixed: &[&str]) -> Option<String> {
        let groups = self.roles.groups.iter().take(MOST_GROUPS).filter(|name| !fixed.contains(&name.as_str()));
        let name = overview::searched_name(self.roles).filter(|name| !self.roles.groups.contains(name));
        let groups: Vec<_> = name.into_iter().chain(groups).collect();
        (!groups.is_empty()).then(|| format!("groups={}", list(groups)))
    }

    pub(super) fn cashflow(&mut self, flows: &Flows, place: &Place) {
        let roles = self.roles;
        let mut arguments = [&flows.money_in, &flows.money_out].map(|name| self.measure(&roles.measure(name))).to_vec();
        arguments.extend(roles.time.as_deref().map(literal));
        self.chart("cashflow", arguments, place);
    }

    pub(super) fn balance_check(&mut self, flows: &Flows, balance: &str, place: &Place) {
        let net = self.measure(&Measure::Of(Aggregate::Sum, flows.net.clone()));
        let names = self.roles.time.iter().chain(&flows.payee);
        let mut arguments = vec!["statement".into(), net, literal(balance), format!("named_by={}", list(names))];
        let accounts = &flows.statement.accounts;
        arguments.extend((!accounts.is_empty()).then(|| format!("accounts={}", list(accounts))));
        arguments.extend(matches!(flows.statement.flow, Flow::Reversed(_)).then(|| "card=True".into()));
        self.code.call("check = w.stats.check_balance", &arguments);
        self.code.call("w.finding", &["check.sentence", "check.confidence", &place.item]);
        self.code.call("w.kept", &["\"Kept rows at which the running balance breaks\"", "check.breaks"]);
        self.say("check.sentence", place);
    }

    /// The main figure, what leads it, and then what stands out most.
    pub(super) fn overview_answer(&mut self) {
        let roles = self.roles;
        let table = self.table_for(roles.numbers.first().map(String::as_str), &[]);
        self.opening(table);
        let mut sentences = vec!["opening"];
        sentences.extend((!self.provisos.is_empty()).then_some("*provisos"));
        let sides = roles.statement.as_ref().filter(|flows| flows.statement.book == Book::Accounts).and_then(|flows| {
            let Flow::Marked { ins, .. } = &flows.statement.flow else { return None };
            Some(literal(&format!("Only {} counts as money in", listing(ins, "or"))))
        });
        sentences.extend(sides.as_deref());
        if let Some(group) = self.leading_group() {
            let main = self.measure(&roles.main());
            self.code.call("leader = w.stats.ranking", &[table, &main, &keyword("by", group)]);
            sentences.push("leader.title");
        }
        let has = |item: Item| self.lines.iter().any(|line| line.item == item);
        sentences.extend(has(Item::BalanceCheck).then_some("check.brief"));
        let findings = if has(Item::Findings) { ", findings" } else { "" };
        let summary = format!("w.stats.summary([{}]{findings})", sentences.join(", "));
        self.code.call("w.answer", &[summary, format!("rows={table}")]);
    }

    fn opening(&mut self, table: &str) {
        let roles = self.roles;
        let mut arguments = vec![table.to_string()];
        let time = self.time_of_figures();
        let sentence = match (&roles.statement, roles.main(), time) {
            (Some(flows), ..) => {
                arguments.extend([&flows.money_in, &flows.money_out].map(|name| self.measure(&roles.measure(name))));
                arguments.extend(roles.time.as_deref().map(literal));
                if flows.statement.is_journal() { "say_journal" } else { "say_flows" }
            }
            (None, main @ Measure::Of(Aggregate::Mean | Aggregate::Last, _), Some(time)) if roles.is_series() => {
                arguments.extend([self.measure(&main), literal(time)]);
                "say_course"
            }
            (None, main, _) => {
                arguments.push(self.measure(&main));
                arguments.extend(time.map(|time| keyword("time", time)));
                let noun = if roles.stacked.is_some() { "figure" } else { &roles.noun };
                arguments.extend((noun != "row").then(|| keyword("noun", &plural(noun))));
                "say_figure"
            }
        };
        self.code.call(&format!("opening = w.stats.{sentence}"), &arguments);
    }

    /// The plan's first ranking of the main figure. Averages of groups are left to the findings, which test them.
    fn leading_group(&self) -> Option<&'a str> {
        let (roles, main) = (self.roles, self.roles.main());
        let adds_up = matches!(main, Measure::Rows | Measure::Of(Aggregate::Sum, _)) || self.is_of_a_stock();
        let first = self.lines.iter().find_map(|line| match &line.item {
            Item::Query(query @ Query { group: Some(Group::Column(column)), .. }) => {
                (*query == Query::by(main.clone(), column)).then_some(column.as_str())
            }
            _ => None,
        });
        first.filter(|column| !roles.is_series() && (adds_up || roles.role(column) == Role::Name))
    }

    fn time_of_figures(&self) -> Option<&'a str> {
        overview::time_of_figures(self.roles)
    }
}
