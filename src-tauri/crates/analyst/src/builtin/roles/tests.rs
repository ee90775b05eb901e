use std::ops::ControlFlow;

use workings_reader::Reading;

use super::{Role, Roles};
use crate::builtin::spec::{Aggregate, Measure};

/// The roles in a table of forty rows, each made from its number.
fn roles(header: &str, row: impl Fn(usize) -> String) -> Roles {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.csv");
    let lines: Vec<String> = [header.into()].into_iter().chain((0..40).map(row)).collect();
    std::fs::write(&file, lines.join("\n")).unwrap();
    let table = workings_reader::read(&[file], &Reading::default(), &|_| ControlFlow::Continue(())).unwrap();
    Roles::read("table", &table, &Reading::default())
}

/// Different for each row, and in no order.
fn mixed(row: usize) -> usize {
    row * 37 % 101
}

#[test]
fn a_column_is_known_by_its_values_and_then_its_name() {
    type Cell = fn(usize) -> String;
    let cases: [(&str, Cell, Role); 20] = [
        ("Amount", |row| format!("{}.25", mixed(row)), Role::Amount),
        ("Umsatz", |row| format!("{}.25", mixed(row)), Role::Amount),
        ("x", |row| format!("€{}.25", mixed(row)), Role::Amount),
        ("num. overflows", |row| (mixed(row) % 3).to_string(), Role::Amount),
        ("Unit price", |row| format!("€{}.25", mixed(row)), Role::Level),
        ("Sales share", |row| format!("{}%", mixed(row)), Role::Level),
        ("Total", |row| format!("{}%", mixed(row)), Role::Level),
        ("Rating", |row| (1 + mixed(row) % 5).to_string(), Role::Level),
        ("Resolution hours", |row| format!("{}.5", mixed(row)), Role::Level),
        ("Balance", |row| format!("{}.25", mixed(row)), Role::Balance),
        ("Sale no", |row| (500 + mixed(row)).to_string(), Role::Code),
        ("EVENTNUM", |row| mixed(row).to_string(), Role::Code),
        ("PLOTID", |row| (7000 + mixed(row)).to_string(), Role::Code),
        ("x", |row| (row + row / 9).to_string(), Role::Code),
        ("Depth", |row| format!("{}", 100.0 + row as f64 / 4.0), Role::Code),
        ("Zip", |row| (10_000 + 800 * mixed(row)).to_string(), Role::Code),
        ("Latitude", |row| format!("51.{}", mixed(row)), Role::Code),
        ("x", |row| (1990 + mixed(row) % 30).to_string(), Role::Year),
        ("Class", |row| (1 + mixed(row) % 3).to_string(), Role::Category),
        ("Churned", |row| (mixed(row) % 2).to_string(), Role::Flag),
    ];
    for (name, cell, role) in cases {
        let roles = roles(&format!("shop,{name}"), |row| format!("{},{}", ["North", "South"][row % 2], cell(row)));
        assert_eq!(roles.role(name), role, "{name}");
        assert_eq!(matches!(roles.measure(name), Measure::Of(Aggregate::Sum, _)), role == Role::Amount, "{name}");
    }
}

#[test]
fn arithmetic_tells_quantity_price_and_total_whatever_their_names() {
    let roles = roles("a,b,c", |row| {
        let (quantity, price) = (1 + mixed(row) % 4, 2.25 + (mixed(row) % 7) as f64);
        format!("{price},{},{quantity}", quantity as f64 * price)
    });
    assert_eq!(["a", "b", "c"].map(|name| roles.role(name)), [Role::Level, Role::Amount, Role::Amount]);
    assert_eq!(roles.main(), Measure::Of(Aggregate::Sum, "b".into()));
}

#[test]
fn an_amount_is_made_only_where_the_file_has_none() {
    let line = |row| format!("{},{}.5", 1 + mixed(row) % 4, 2 + mixed(row) % 7);
    assert_eq!(roles("quantity,price", line).numbers[0], "quantity × price");
    let discounted = roles("quantity,price,total", |row| format!("{},{}.1", line(row), mixed(row)));
    assert_eq!(discounted.numbers, ["total", "price", "quantity"]);
}

#[test]
fn a_rounded_rate_is_weighted_by_what_it_is_a_rate_of() {
    let roles = roles("visits,orders,conversion rate", |row| {
        let (visits, orders) = (900 + 13 * mixed(row), 20 + row % 11);
        format!("{visits},{orders},{:.4}", orders as f64 / visits as f64)
    });
    assert_eq!(roles.field("conversion rate").unwrap().weight.as_deref(), Some("visits"));
    assert!(roles.are_related(&"orders".into(), &"conversion rate".into()));
}

#[test]
fn a_total_that_its_parts_exceed_is_a_rate() {
    let roles = roles("Total 2020,Men 2020", |row| format!("{}.3,{}.1", 3 + mixed(row) % 4, 3 + row % 4));
    assert_eq!(roles.role("Total 2020"), Role::Level);
}

#[test]
fn only_an_id_or_a_timestamp_can_prove_a_repeat() {
    let proof = |name: &str, cell: fn(usize) -> String| {
        roles(&format!("{name},amount"), |row| format!("{},{}.5", cell(row), mixed(row))).proof
    };
    assert_eq!(proof("order id", |row| format!("A{row:04}")).as_deref(), Some("order id"));
    assert_eq!(proof("time", |row| format!("2025-03-01 10:{row:02}:07")).as_deref(), Some("time"));
    assert_eq!(proof("date", |row| format!("2025-{:02}-{:02}", 1 + row / 20, 1 + row % 20)), None);
    assert_eq!(proof("product code", |row| format!("A{row:04}")), None);
}

#[test]
fn a_survey_is_about_its_answers_and_is_no_series() {
    let roles = roles("Timestamp,Age,How was it?,I feel valued", |row| {
        let answer = ["Agree", "Disagree", "Neutral"][row % 3];
        format!("2025-03-01 10:{row:02}:07,{},{},{answer}", 20 + mixed(row) % 40, 1 + mixed(row) % 5)
    });
    assert_eq!(roles.noun, "response");
    assert_eq!(roles.numbers, ["How was it?", "I feel valued (favourable)", "Age"]);
    assert!(!roles.is_series());
}

#[test]
fn financial_years_across_the_columns_are_no_months() {
    let stacked = |header| roles(header, |row| format!("n{row},{0},{0},{0}", mixed(row))).stacked.unwrap().across;
    for unsure in ["name,2010-11,2011-12,2012-13", "name,Mar 14,Mar 15,Mar 16", "name,Jan 1,Feb 1,Mar 1"] {
        assert_eq!(stacked(unsure).dates, None);
    }
    assert_eq!(stacked("name,Nov-24,Dec-24,Jan-25").dates.unwrap()[2], jiff::civil::date(2025, 1, 1));
    assert_eq!(stacked("name,2010-10,2010-11,2010-12").dates.unwrap()[1], jiff::civil::date(2010, 11, 1));
}

#[test]
fn two_kinds_of_expense_that_take_turns_are_no_statement() {
    let row = |row| format!("2025-03-{:02},Trip {row},{}", 1 + row % 28, ["12.50,", ",7.25"][row % 2]);
    assert!(roles("Date,Purpose,Rail,Taxi", row).statement.is_none());
    assert!(roles("Date,Purpose,Debit,Credit", row).statement.is_some());
}

fn day(row: usize) -> String {
    jiff::civil::date(2025, 1, 1).saturating_add(jiff::Span::new().days(row as i64)).to_string()
}

#[test]
fn running_totals_and_stocks_are_balances() {
    let so_far = |row| (0..=row).map(mixed).sum::<usize>();
    let gifts = roles("Date,Donor,Amount,Total", |row| format!("{},Ann,{},{}", day(row), mixed(row), so_far(row)));
    assert!(gifts.statement.is_none());
    assert_eq!(["Amount", "Total"].map(|name| gifts.role(name)), [Role::Amount, Role::Balance]);
    assert_eq!(roles("Date,Sales YTD", |row| format!("{},{}", day(row), so_far(row))).role("Sales YTD"), Role::Balance);
    assert_eq!(roles("Rep,Sales YTD", |row| format!("Rep {row},{}", so_far(row))).role("Sales YTD"), Role::Amount);
    let count = |row: usize| format!("{},{},{}", day(row / 2), ["East", "West"][row % 2], mixed(row));
    assert_eq!(roles("Date,Depot,Stock on hand", count).role("Stock on hand"), Role::Balance);
}

#[test]
fn negative_fees_and_what_is_due_make_no_statement() {
    let sale = |row| format!("{},Ann,{}.50,-0.{}", day(row), mixed(row), 10 + row);
    assert_eq!(roles("Date,Name,Gross,Fee", sale).numbers[0], "Gross");
    let invoice = |row| format!("{},Ann,{},{}", day(row), 9 + mixed(row), (9 + mixed(row)) * (row % 2));
    assert_eq!(roles("Date,Customer,Amount,Balance due", invoice).numbers[0], "Amount");
}

#[test]
fn an_amount_is_made_beside_a_fee_or_a_whole_orders_total() {
    for other in ["Shipping fee", "Total"] {
        let line = |row: usize| format!("{},{},{}.5,{}.25", 100 + row / 2, 1 + row % 3, 2 + row % 7, mixed(row / 2));
        let roles = roles(&format!("Order no,quantity,price,{other}"), line);
        assert_eq!(roles.numbers[0], "quantity × price");
        assert_eq!(roles.field(other).unwrap().once_for.as_deref(), Some("Order no"));
    }
    let tickets = roles("Order no,Seat,Amount", |row| format!("{},S{row},{}.25", 100 + row / 2, mixed(row / 2)));
    assert_eq!(tickets.field("Amount").unwrap().once_for, None);
}

#[test]
fn the_currency_of_a_payment_abroad_is_not_the_accounts() {
    let roles = roles("Date,Payee,Amount,Original amount,Original currency", |row| {
        format!("{},Cafe,-{}.50,-{row}.25,{}", day(row), mixed(row), ["EUR", "USD"][row % 2])
    });
    assert_eq!((roles.role("Original amount"), roles.unit), (Role::Code, None));
}

#[test]
fn the_balances_of_different_invoices_add_up_and_a_loans_do_not() {
    let invoices = roles("Date,Customer,Balance due", |row| format!("{},Ann,{}.50", day(row), mixed(row)));
    assert_eq!(invoices.role("Balance due"), Role::Amount);
    let debtors = roles("Customer,Balance", |row| format!("Firm {},{}.50", "x".repeat(row + 1), mixed(row)));
    assert_eq!(debtors.role("Balance"), Role::Amount);
    let repaid = |row| (0..=row).map(mixed).sum::<usize>();
    let loan = roles("Principal,Balance due", |row| format!("{},{}", mixed(row), 9000 - repaid(row)));
    assert_eq!(loan.role("Balance due"), Role::Balance);
}

#[test]
fn a_slash_between_unlike_things_makes_a_rate() {
    let both = roles("Cost / click,Fees/charges", |row| format!("{0}.25,{0}.75", mixed(row)));
    assert_eq!(["Cost / click", "Fees/charges"].map(|name| both.role(name)), [Role::Level, Role::Amount]);
}

#[test]
fn a_converted_amount_takes_the_place_of_those_in_many_currencies() {
    let roles =
        roles("Amount,Currency,Amount (EUR)", |row| format!("{}.50,{},{row}.25", mixed(row), ["EUR", "USD"][row % 2]));
    assert_eq!((roles.numbers, roles.unit), (vec!["Amount (EUR)".to_string()], None));
}

#[test]
fn goods_in_and_out_are_no_money() {
    let row = |row| format!("{},Bolt,{},{}", day(row), ["IN", "OUT"][row % 2], 1 + mixed(row));
    assert_eq!(roles("Date,Product,Movement,Quantity", row).numbers[0], "units out");
}

#[test]
fn a_lone_price_adds_up_where_each_row_is_a_purchase() {
    let row = |row: usize| format!("{},{},2.{row},{}.50", day(row / 3), ["Ann", "Bo"][row % 2], mixed(row));
    assert_eq!(roles("Date,Client,Tip,Price", row).main(), Measure::Of(Aggregate::Sum, "Price".into()));
    assert_eq!(roles("Date,Market,Weight,Price", row).role("Price"), Role::Level);
}

#[test]
fn a_line_that_only_mentions_sales_is_no_income() {
    let row = |line: &'static str| move |row: usize| format!("{},{},{row}.50", day(row), ["Rent", line][row % 2]);
    assert!(roles("Date,Category,Amount", row("Online sales")).statement.is_some());
    assert!(roles("Date,Category,Amount", row("Sales training")).statement.is_none());
    assert!(roles("Date,Category,Spend", row("Sales")).statement.is_none());
}

#[test]
fn an_orders_total_on_its_first_line_is_no_figure_of_that_line() {
    let roles = roles("Name,quantity,price,Total", |row| {
        let total = if row % 2 == 0 { format!("{}.25", mixed(row)) } else { String::new() };
        format!("#{},{},{}.5,{total}", 1000 + row / 2, 1 + row % 3, 2 + row % 7)
    });
    assert_eq!(roles.numbers[0], "quantity × price");
}

#[test]
fn a_stock_across_the_columns_is_not_added_over_them() {
    let roles = roles("Town,Population 2022,Population 2023,Population 2024", |row| {
        format!("Town {},{1},{1},{1}", "x".repeat(row + 1), 900 + mixed(row))
    });
    assert_eq!(roles.counted_at("population"), Some("period"));
}
