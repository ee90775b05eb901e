//! The columns that the script makes, and the table's shape after cleaning.

use super::Writer;
use super::python::{column, keyword, list, literal};
use crate::builtin::roles::{Flow, Flows, Formula, Stacked, Word};
use crate::builtin::wording::listing;

impl Writer<'_> {
    pub(super) fn make_columns(&mut self) {
        let roles = self.roles;
        let cells = |name: &str| column("rows", name);
        for field in &roles.fields {
            let (comment, value, assumption) = match &field.formula {
                Some(Formula::Product { quantity, price, discount }) => {
                    let (mut value, mut sentences) = (format!("{} * {}", cells(quantity), cells(price)), Vec::new());
                    if let Some((share, whole)) = discount {
                        value +=
                            &format!(" * (1 - {}.fillna(0){})", cells(share), if *whole == 1 { "" } else { " / 100" });
                        sentences.push(format!("“{}” is “{quantity}” × “{price}”, less “{share}”.", field.name));
                    }
                    let is_used =
                        |name: &String| [price, &field.name].contains(&name) || discount.iter().any(|it| it.0 == *name);
                    let asides =
                        roles.fields.iter().filter(|it| it.is_number() && it.is(Word::Aside) && !is_used(&it.name));
                    let asides: Vec<_> = asides.map(|it| format!("“{}”", it.name)).collect();
                    if !asides.is_empty() {
                        sentences.push(format!("“{}” takes no account of {}.", field.name, listing(&asides, "or")));
                    }
                    ("The file has no amount", value, (!sentences.is_empty()).then(|| sentences.join(" ")))
                }
                Some(Formula::Profit { sales, cost, quantity }) => {
                    let units = quantity.as_ref().map(|quantity| format!(" * {}", cells(quantity))).unwrap_or_default();
                    let each =
                        quantity.as_ref().map(|quantity| format!(" for each unit of “{quantity}”")).unwrap_or_default();
                    let assumption = format!("Profit is “{sales}” less “{cost}”{each}, with no other costs.");
                    ("Profit", format!("{} - {}{units}", cells(sales), cells(cost)), Some(assumption))
                }
                Some(Formula::Seconds(seconds)) => {
                    let assumption = format!("“{seconds}” counts seconds since 1970, so times are in UTC.");
                    ("Dates", format!("pd.to_datetime({}, unit=\"s\")", cells(seconds)), Some(assumption))
                }
                Some(Formula::Calendar(parts)) => {
                    let parts: Vec<_> = parts.iter().map(|part| cells(part)).collect();
                    ("Dates from their parts", format!("w.stats.dates_from({})", parts.join(", ")), None)
                }
                Some(Formula::Difference(actual, planned)) => {
                    ("The distance from the plan", format!("{} - {}", cells(actual), cells(planned)), None)
                }
                Some(Formula::Favourable(scale, answers)) => {
                    let value = format!("{0}.isin({1}).astype(float).where({0}.notna())", cells(scale), list(answers));
                    let assumption = format!("A favourable answer to “{scale}” is {}.", listing(answers, "or"));
                    ("Answers in favour", value, Some(assumption))
                }
                Some(Formula::Payee(merchant)) => (
                    "Payees without their reference numbers",
                    format!("w.stats.payees(rows, {})", list([merchant])),
                    None,
                ),
                Some(Formula::Together) | None => continue,
            };
            self.code.paragraph(comment);
            self.code.line(format!("{} = {value}", cells(&field.name)));
            self.assume(assumption);
        }
        if let Some(flows) = roles.statement.as_ref().filter(|_| roles.stacked.is_none()) {
            self.flows(flows);
        }
    }

    pub(super) fn flows(&mut self, flows: &Flows) {
        let cells = |name: &str| column("rows", name);
        let journal = flows.statement.is_journal();
        self.code.paragraph("One signed amount for each row, and from it the two sides");
        match &flows.statement.flow {
            Flow::Signed(amount) => {
                self.code.line(format!("net = {}", cells(amount)));
                let [out, r#in] = if journal { ["a credit", "a debit"] } else { ["money out", "money in"] };
                self.assume(Some(format!("A negative “{amount}” is {out}, and a positive one is {in}.")));
            }
            Flow::Reversed(amount) => {
                self.code.line(format!("net = -{}", cells(amount)));
                self.assume(
                    (!journal).then(|| format!("A negative “{amount}” is money in, and a positive one is money out.")),
                );
            }
            Flow::Pair { out, out_is_negative, r#in } => {
                let sign = if *out_is_negative { '+' } else { '-' };
                let [money_in, money_out] = [r#in, out].map(|name| format!("{}.astype(float).fillna(0)", cells(name)));
                self.code.line(format!("net = {money_in} {sign} {money_out}"));
                self.assume(flows.statement.guessed.then(|| format!("“{out}” is money out, and “{in}” is money in.")));
            }
            Flow::Marked { amount, marks, ins, outs } => {
                self.code.line(format!("comes_in = {}.isin({})", cells(marks), list(ins)));
                if outs.is_empty() {
                    self.code.line(format!("net = {0}.abs().where(comes_in, -{0})", cells(amount)));
                    let mark = ins.join("” or “");
                    self.assume(Some(format!("A row marked “{mark}” is money in, and any other is money out.")));
                } else {
                    self.code.line(format!("goes_out = {}.isin({})", cells(marks), list(outs)));
                    self.code
                        .line(format!("net = {0}.where(comes_in, -{0}).where(comes_in | goes_out)", cells(amount)));
                    let step = "\"Kept rows marked neither in nor out, which count as neither\"";
                    self.code.call("w.kept", &[step, "rows[~comes_in & ~goes_out]"]);
                }
            }
        }
        if journal && !matches!(flows.statement.flow, Flow::Signed(_)) {
            self.code.line("net = -net  # A journal counts debits as positive");
        }
        self.carried_balances(flows);
        self.code.line(format!("{} = net", cells(&flows.net)));
        self.code.line(format!("{} = net.where(net > 0)", cells(&flows.money_in)));
        self.code.line(format!("{} = -net.where(net < 0)", cells(&flows.money_out)));
        if let Some(payee) = &flows.payee {
            self.code.call(&format!("{} = w.stats.payees", cells(payee)), &["rows", &list(&flows.statement.payees)]);
        }
    }

    /// Some banks write the opening balance among the amounts.
    fn carried_balances(&mut self, flows: &Flows) {
        let roles = self.roles;
        let is_carried = |value: &&String| Word::Carried.is_all_of(&value.replace(char::is_numeric, ""));
        for field in flows.statement.payees.iter().filter_map(|name| roles.field(name)) {
            let values: Vec<_> = field.values.iter().filter(is_carried).collect();
            if !values.is_empty() {
                self.code.line(format!("carried = {}.isin({})", column("rows", &field.name), list(&values)));
                self.code.line("net = net.mask(carried)");
                let step = "\"Kept rows that only state the balance, which count as neither in nor out\"";
                self.code.call("w.kept", &[step, "rows[carried]"]);
            }
        }
    }

    pub(super) fn stack(&mut self, stacked: &Stacked) {
        let Stacked { across, period, value } = stacked;
        self.code.paragraph("The periods run across the columns. Stacked, each figure has a row of its own");
        let names = [keyword("period", period), keyword("value", value)];
        match &across.dates {
            Some(dates) => {
                self.code.begin_bracket("periods = {");
                for (name, date) in across.columns.iter().zip(dates) {
                    self.code.line(format!("{}: \"{date}\",", literal(name)));
                }
                self.code.end_bracket("}");
            }
            None => self.code.line(format!("periods = {}", list(&across.columns))),
        }
        self.code.call("rows = w.stats.stack", &["rows", "periods", &names[0], &names[1]]);
    }

    /// Leaves in `main` the rows of one currency or unit, and reports the others.
    pub(super) fn main_unit(&mut self, unit: &str) {
        let roles = self.roles;
        self.code.paragraph("No figure mixes currencies or units: amounts are those in the main one");
        let arguments = ["rows".into(), literal(unit)].into_iter().chain(roles.actual().map(|actual| literal(actual)));
        self.code.call("main, others = w.stats.in_main_unit", &arguments.collect::<Vec<_>>());
        if self.in_currencies() {
            self.code.line(format!("money = w.stats.currency_format({})", column("main", unit)));
        }
        let amount = roles.statement.as_ref().map_or_else(|| roles.main(), |flows| roles.measure(&flows.net));
        let amount = self.measure(&amount);
        let sentence = format!("w.stats.other_units(main, others, {}, {amount})", literal(unit));
        self.provisos.push(("not others.empty".into(), sentence));
    }

    /// Whether a column gives each row's currency.
    pub(super) fn in_currencies(&self) -> bool {
        self.roles.unit.as_ref().is_some_and(|unit| !Word::Unit.is_in(unit)) && self.roles.actual().is_none()
    }

    pub(super) fn assume(&mut self, assumption: Option<String>) {
        if let Some(assumption) = assumption {
            self.code.call("w.assume", &[literal(&assumption)]);
        }
    }
}
