//! The paragraphs of the script that look at the whole table: key figures, findings, a statement's checks.

use super::items::Place;
use super::python::{keyword, list, literal};
use super::{MOST_GROUPS, Writer};
use crate::builtin::overview;
use crate::builtin::roles::Flows;
use crate::builtin::spec::{Aggregate, Item, Measure};

const MOST_NUMBERS: usize = 8;

impl<'a> Writer<'a> {
    pub(super) fn key_figures(&mut self, place: &Place) {
        let roles = self.roles;
        let variables: Vec<_> = overview::key_figures(roles).iter().map(|measure| self.measure(measure)).collect();
        self.code.begin(format!("for measure in [{}]", variables.join(", ")));
        self.kpi("measure.label", "measure", place);
        self.code.end();
        if let Some(time) = self.time_of_figures().filter(|_| roles.statement.is_none()) {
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

        self.code.call("findings = w.stats.findings", &arguments);
        self.code.begin("for finding in findings");
        self.code.call("w.finding", &["finding.text", "finding.confidence", &place.item]);
        self.code.begin("if view := finding.view");
        self.publish_view(place);
        self.code.end();
        self.code.end();
        self.say("findings[0].text", place);
    }

    /// The `groups=` argument, without the columns that are already fixed.
    pub(super) fn groups(&self, fixed: &[&str]) -> Option<String> {
        let groups = self.roles.groups.iter().take(MOST_GROUPS).filter(|name| !fixed.contains(&name.as_str()));
        let groups: Vec<_> = overview::searched_name(self.roles).into_iter().chain(groups).collect();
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
        self.code.call("check = w.stats.check_balance", &arguments);
        self.code.call("w.finding", &["check.sentence", "check.confidence", &place.item]);
        self.code.call("w.kept", &["\"Kept rows at which the running balance breaks\"", "check.breaks"]);
        self.say("check.sentence", place);
    }

    /// The main figure, and then what stands out most.
    pub(super) fn overview_answer(&mut self) {
        let roles = self.roles;
        let table = self.table_for(roles.numbers.first().map(String::as_str), &[]);
        let opening = match &roles.statement {
            Some(flows) => {
                let [money_in, money_out] =
                    [&flows.money_in, &flows.money_out].map(|name| self.measure(&roles.measure(name)));
                let time = roles.time.iter().map(|time| format!(", {}", literal(time))).collect::<String>();
                format!("w.stats.say_flows({table}, {money_in}, {money_out}{time})")
            }
            None => {
                let span = self.time_of_figures().map(|time| format!(", w.stats.span({table}[{}])", literal(time)));
                format!("{}.say({table}{})", self.measure(&roles.main()), span.unwrap_or_default())
            }
        };
        let has = |item: Item| self.lines.iter().any(|line| line.item == item);
        let check = has(Item::BalanceCheck).then_some("check.sentence");
        let finding = (has(Item::Findings) && check.is_none()).then_some("findings[0].text");
        self.code.line(format!("opening = {opening}"));
        match check.or(finding) {
            Some(next) => self.code.line(format!("w.answer(f\"{{opening}} {{{next}}}\")")),
            None => self.code.line("w.answer(opening)"),
        }
    }

    fn time_of_figures(&self) -> Option<&'a str> {
        overview::time_of_figures(self.roles)
    }
}
