//! The built-in analyst's overview of small invented tables.

use serde_json::{Value, json};

use crate::support::{User, items};

#[track_caller]
pub fn overview(table: impl AsRef<[u8]>) -> Value {
    let user = User::new();
    user.write("table.csv", table);
    let dashboard = user.json(&["analyze", "table.csv"]);
    assert_eq!(dashboard["unverified"], json!([]));
    dashboard
}

pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    [header.into()].into_iter().chain((0..rows).map(row)).collect::<Vec<String>>().join("\n")
}

#[track_caller]
pub fn figure(dashboard: &Value, label: &str) -> f64 {
    let kpi = items(&dashboard["kpis"]).find(|kpi| kpi["label"] == label);
    let value = kpi.unwrap_or_else(|| panic!("no “{label}” in {}", dashboard["kpis"]))["value"].as_f64().unwrap();
    (value * 100.0).round() / 100.0
}

pub fn changes(dashboard: &Value) -> Vec<(&str, u64)> {
    items(&dashboard["changes"]).map(|it| (it["kind"].as_str().unwrap(), it["rows"].as_u64().unwrap())).collect()
}

#[track_caller]
pub fn assert_says(part: &Value, words: &str) {
    assert!(part.to_string().contains(words), "“{words}” is not in {part}");
}

#[test]
fn the_samples_planted_patterns_all_appear() {
    let dashboard = User::new().json(&["analyze", "--sample"]);
    let sure: Value = items(&dashboard["findings"]).filter(|it| it["confidence"] != "low").cloned().collect();
    for pattern in [
        "Iced coffee peaked around July",
        "Tea peaked around January",
        "Riverside rose every month",
        "higher at weekends",
    ] {
        assert_says(&sure, pattern);
    }
    assert!(!sure.to_string().contains("quantity"), "a total against its quantity is no finding");
}

#[test]
fn currencies_are_never_added_together() {
    let dashboard =
        overview("shop,sales,currency\nNorth,10.50,EUR\nSouth,20.00,EUR\nNorth,30.00,EUR\nSouth,5000.00,JPY");
    assert_eq!(dashboard["kpis"][0]["value"], 60.5);
    assert_eq!(dashboard["kpis"][0]["format"], "currency:EUR");
    assert_says(&dashboard["caveats"], "JPY 5,000");
}

#[test]
fn months_across_the_columns_are_stacked_and_no_currency_is_invented() {
    let dashboard = overview("Item,Jan,Feb,Mar,Total\nRent,100,100,100,300\nTravel,5,40,15,60\nPhone,9,8,7,24");
    assert_eq!(dashboard["kpis"][0]["value"], 384.0);
    assert_says(&dashboard["charts"], r#"[["Jan",114.0],["Feb",148.0],["Mar",122.0]]"#);
    assert!(!dashboard.to_string().contains("currency"));
}

#[test]
fn totals_among_their_parts_are_not_counted_twice_unless_the_user_calls_them_data() {
    let user = User::new();
    user.write(
        "regions.csv",
        "year,region,sales\n2023,All,30\n2023,North,10\n2023,South,20\n2024,All,70\n2024,North,25\n2024,South,45",
    );
    assert_eq!(user.json(&["analyze", "regions.csv", "--guess"])["kpis"][0]["value"], 100.0);
    assert_eq!(user.json(&["analyze", "regions.csv", "--answer", "total-rows=keep"])["kpis"][0]["value"], 200.0);
}

#[test]
fn an_average_of_averages_is_weighted() {
    let dashboard = overview("school,pupils,average score\nAsh,10,90.5\nBirch,30,50.5\nCedar,60,60.5");
    assert_eq!(figure(&dashboard, "Overall average score"), 60.5);
}

#[test]
fn two_columns_that_could_be_sales_are_the_check_question() {
    let user = User::new();
    user.write("orders.csv", "order id,net,gross\nA1,10.00,12.00\nA2,20.00,24.00\nA3,5.00,6.00");
    user.run(&["analyze", "orders.csv"]).exits(3).says("Which column should count as sales?");
    let dashboard = user.json(&["analyze", "orders.csv", "--answer", "meaning:sales=gross"]);
    assert_eq!(figure(&dashboard, "Sales"), 42.0);
}

#[test]
fn identical_rows_go_only_where_an_otherwise_unique_id_proves_them_repeats() {
    let rows = "A1,Tea,3.50\nA2,Tea,3.50\nA2,Tea,3.50\nA3,Cake,4.00\nA4,Soup,6.00";
    let proven = overview(format!("order id,item,sales\n{rows}"));
    assert_eq!((changes(&proven), &proven["kpis"][0]["value"]), (vec![("removed", 1)], &json!(17.0)));
    // An order may have several lines, so two alike may both be real.
    let unproven = overview(format!("order id,item,sales\n{rows}\nA4,Tea,3.50"));
    assert_eq!((changes(&unproven), &unproven["kpis"][0]["value"]), (vec![("kept", 1)], &json!(24.0)));
}

#[test]
fn spellings_are_merged_blanks_labelled_and_a_value_corrected_only_on_proof() {
    let dashboard = overview(table("shop,quantity,price,total", 40, |row| {
        let shop = if row == 0 {
            "north"
        } else if row == 1 {
            ""
        } else {
            ["North", "South"][row % 2]
        };
        let (quantity, price) = (1 + row % 3, 2.5 + row as f64 / 4.0);
        format!("{shop},{},{price},{}", if row == 9 { 100 } else { quantity }, quantity as f64 * price)
    }));
    assert_eq!(changes(&dashboard), [("edited", 1); 3]);
    assert_says(&dashboard["changes"], "Corrected extreme values that break quantity × price = total");
    assert_says(&dashboard["charts"][0], "(blank)");
}

#[test]
fn an_unfinished_last_month_is_no_fall() {
    let months = (1..).zip([31, 28, 31, 30, 31, 30, 31, 31, 6]);
    let days: Vec<_> =
        months.flat_map(|(month, last)| (1..=last).map(move |day| format!("2025-{month:02}-{day:02}"))).collect();
    let dashboard = overview(table("date,sales", days.len(), |row| format!("{},{}", days[row], 100 + row * 37 % 11)));
    assert_says(&dashboard["charts"][0]["note"], "Only partly covered: September 2025");
    assert_says(&dashboard["kpis"], "in August 2025");
    let words = [&dashboard["answer"], &dashboard["findings"], &dashboard["kpis"]].map(Value::to_string).concat();
    assert!(!words.contains("fell") && !words.contains("in September"), "{words}");
}

#[test]
fn a_budget_is_held_against_what_was_spent() {
    let dashboard = overview("Team,Budget,Actual\nDesign,100,140\nLegal,300,290\nSupport,200,205");
    assert_eq!(figure(&dashboard, "Actual less budget"), 35.0);
    assert_says(&dashboard["charts"], r#"["Design",40.0]"#);
}

#[test]
fn an_orders_total_on_each_of_its_lines_counts_once() {
    let dashboard = overview(
        "Order ID,Product,Order total\n101,Mug,30\n101,Cap,30\n102,Mug,12\n103,Cap,45\n103,Mug,45\n104,Cap,18",
    );
    assert_eq!((changes(&dashboard), &dashboard["kpis"][0]["value"]), (vec![("edited", 2)], &json!(105.0)));
    assert!(!dashboard["charts"].to_string().contains("Mug"), "an order's total is no product's");
}

#[test]
fn a_firm_called_total_stays_in() {
    let dashboard = overview("Merchant,Amount\nTotal Fuels,80.50\nGrocer,20.00\nCafe,4.50\nBaker,9.00");
    assert_eq!(dashboard["kpis"][0]["value"], 114.0);
}

#[test]
fn a_discount_is_taken_off_an_amount_that_the_file_does_not_give() {
    let dashboard = overview("Order ID,Qty,Unit price,Discount %\nA1,2,10.50,0\nA2,1,40.00,25\nA3,3,5.00,10");
    assert_eq!(figure(&dashboard, "Sales"), 21.0 + 30.0 + 13.5);
}

#[test]
fn a_stock_is_added_up_on_its_latest_date_and_never_over_time() {
    let dashboard = overview(table("Country,Year,Population", 8, |row| {
        format!("{},{},{}", ["Aland", "Dorne"][row % 2], 2021 + row / 2, [100, 500][row % 2] + row)
    }));
    assert_eq!(figure(&dashboard, "Latest population"), 613.0);
    assert_says(&dashboard["answer"], "Population stood at 613 in 2024");
    assert_says(&dashboard["charts"][0], r#"["2021",601.0]"#);
}

#[test]
fn a_budget_in_rows_of_its_own_is_not_added_to_what_was_spent() {
    let dashboard =
        overview("Team,Scenario,Amount\nDesign,Budget,100\nDesign,Actual,140\nLegal,Budget,300\nLegal,Actual,290");
    assert_eq!(figure(&dashboard, "Total amount"), 430.0);
    assert_says(&dashboard["answer"], "where scenario is Actual");
}
