//! Plain requests with no model, against figures worked out here from the sample's text.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{SAMPLE, User, items};

struct Sale {
    month: &'static str,
    shop: &'static str,
    product: &'static str,
    total: f64,
    payment: &'static str,
}

fn sales() -> Vec<Sale> {
    let distinct: BTreeSet<_> = SAMPLE.lines().skip(1).collect();
    let sale = |line: &'static str| {
        let cells: Vec<_> = line.split(',').collect();
        let total = cells[6].trim_start_matches('€').parse().unwrap();
        Sale { month: &cells[1][..7], shop: cells[2], product: cells[3], total, payment: cells[7] }
    };
    distinct.into_iter().map(sale).collect()
}

fn total(chosen: impl Fn(&Sale) -> bool) -> f64 {
    sales().iter().filter(|sale| chosen(sale)).map(|sale| sale.total).sum()
}

#[track_caller]
pub fn assert_close(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found} is not {expected}");
}

/// The reply to a follow-up, and the card after it, on which nothing may be unverified.
#[track_caller]
pub fn ask(user: &User, text: &str) -> (String, Value) {
    let asked = user.json(&["ask", "out", text]);
    assert_eq!(asked["dashboard"]["unverified"], json!([]), "{text}");
    (asked["reply"].as_str().unwrap().into(), asked["dashboard"].clone())
}

pub fn last(list: &Value) -> &Value {
    items(list).last().unwrap()
}

#[test]
fn a_question_is_narrowed_and_broken_down_and_the_card_follows() {
    let user = User::new();
    let card = user.json(&["analyze", "--sample", "--into", "out", "--ask", "how many orders in March"]);
    let count = |month| sales().iter().filter(|sale| sale.month == month).count();
    assert_close(&card["kpis"][0]["value"], count("2025-03") as f64);

    let (reply, card) = ask(&user, "what about April?");
    assert!(reply.starts_with(card["answer"].as_str().unwrap()), "{reply}");
    assert!(reply.contains(&count("2025-04").to_string()) && reply.contains("in April”"), "{reply}");

    ask(&user, "sales by shop for tea");
    let (_, card) = ask(&user, "break it down by month");
    let series = &last(&card["charts"])["series"];
    assert_eq!(items(series).count(), 3);
    for shop in items(series) {
        for point in items(&shop["points"]).filter(|point| !point[1].is_null()) {
            assert_close(&point[1], total(|it| it.product == "Tea" && shop["name"] == it.shop && point[0] == it.month));
        }
    }
    assert_eq!(user.json(&["rerun", "out"]), card);
}

#[test]
fn shares_comparisons_and_averages_per_day_are_right() {
    let user = User::new();
    let ask = "what share of tea sales was paid by cash, and average daily sales at Riverside";
    let edits =
        ["--edit", "compare March with April", "--edit", "top 3 orders", "--edit", "how many different payments"];
    let card = user.json(&[&["analyze", "--sample", "--ask", ask][..], &edits].concat());
    assert_eq!(card["unverified"], json!([]));

    let tea = total(|sale| sale.product == "Tea");
    assert_close(&card["kpis"][0]["value"], total(|sale| sale.product == "Tea" && sale.payment == "Cash") / tea);
    assert_close(&card["kpis"][1]["value"], total(|sale| sale.shop == "Riverside") / 365.0);
    assert_close(&card["kpis"][2]["value"], 3.0);
    for (point, month) in items(&card["charts"][0]["series"][0]["points"]).zip(["2025-03", "2025-04"]) {
        assert_close(&point[1], total(|sale| sale.month == month));
    }
    let largest = sales().iter().map(|sale| sale.total).fold(0.0, f64::max);
    assert_eq!(last(&card["charts"][1]["series"])["points"][0][1], format!("€{largest:.2}"));
}

#[test]
fn rows_are_left_out_in_the_ledger_and_put_back() {
    let user = User::new();
    let before = user.json(&["analyze", "--sample", "--into", "out", "--ask", "total sales"]);
    let (reply, card) = ask(&user, "leave out orders over 20");
    let large = sales().iter().filter(|sale| sale.total > 20.0).count();
    assert!(reply.starts_with(&format!("Left out {large} rows where total is over 20.")), "{reply}");
    assert_eq!(card["rowsUsed"], sales().len() - large);
    assert_close(&card["kpis"][0]["value"], total(|sale| sale.total <= 20.0));

    assert!(ask(&user, "leave out orders over 1").0.contains("every row"));
    assert_eq!(ask(&user, "put them back").1, before);
}

#[test]
fn what_is_not_understood_is_named_and_nothing_else_is_answered() {
    let user = User::new();
    user.run(&["analyze", "--sample", "--ask", "sales by region"]).exits(2).says("“region”").says("Sales by shop");

    let card = user.json(&["analyze", "--sample", "--into", "out", "--ask", "profit by shop"]);
    assert!(user.read("out/plan.md").contains("[!]") && user.read("out/plan.md").contains("no cost column"));
    assert_eq!((&card["kpis"], &card["charts"]), (&json!([]), &json!([])));

    let asked = user.json(&["ask", "out", "sales for coffee"]);
    assert_eq!(asked["dashboard"], card);
    let (_, card) = ask(&user, asked["suggestions"][0].as_str().unwrap());
    assert_close(&card["kpis"][0]["value"], total(|sale| sale.product == "Iced coffee"));
}

#[test]
fn no_request_mixes_currencies() {
    let user = User::new();
    let rows: String =
        (0..30).map(|row| format!("{},{}.50\n", ["EUR", "EUR", "USD", "GBP", "EUR"][row % 5], 10 + row)).collect();
    user.write("fees.csv", format!("currency,amount\n{rows}"));
    let edits = [
        "--edit",
        "total amount for USD or GBP",
        "--edit",
        "what share of amount is USD",
        "--edit",
        "top 2 rows in GBP",
    ];
    let card =
        user.json(&[&["analyze", "fees.csv", "--into", "out", "--ask", "total amount in USD"][..], &edits].concat());
    assert_close(&card["kpis"][0]["value"], (2..30).step_by(5).map(|row| f64::from(row) + 10.5).sum());
    assert_eq!(user.read("out/plan.md").matches("would mix figures").count(), 2);
    assert!(!card["answer"].as_str().unwrap().contains('€'), "{}", card["answer"]);
}

#[test]
fn a_follow_up_that_the_data_cannot_answer_leaves_the_cards_answer() {
    let user = User::new();
    let before = user.json(&["analyze", "--sample", "--into", "out", "--ask", "total sales"]);
    let (reply, card) = ask(&user, "what was my profit?");
    assert!(reply.starts_with("The table has no cost column"), "{reply}");
    assert_eq!(card["answer"], before["answer"]);
}

#[test]
fn a_saved_plan_that_names_the_amount_before_its_discount_goes_on_working() {
    let user = User::new();
    user.write("sales.csv", "Shop,Qty,Price,Discount %\nNorth,2,10.50,0\nSouth,1,40.00,25\nNorth,3,5.00,10\n");
    user.json(&["analyze", "sales.csv", "--guess", "--into", "out"]);
    user.write("out/analysis.json", user.read("out/analysis.json").replace("amount after discount", "Qty × Price"));
    let reply = user.json(&["ask", "out", "how many rows by shop"])["reply"].to_string();
    assert!(reply.contains("“amount after discount” in place of “Qty × Price”"), "{reply}");
    assert!(!user.read("out/plan.md").contains("[!]"));
}

#[test]
fn a_follow_up_that_replaces_another_script_says_what_its_figures_were() {
    let user = User::new();
    user.write("paid.csv", "shop,amount\nQuay,10\nHill,25\nQuay,40\n");
    user.json(&["analyze", "paid.csv", "--into", "out", "--ask", "total amount"]);
    user.write("out/analysis/analysis.py", "import workings as w\nw.kpi('Largest', w.load()['amount'].max())\n");
    user.json(&["rerun", "out"]);

    let (reply, _) = ask(&user, "total amount by shop");
    assert!(reply.contains("Key figures have changed: before, Largest was 40."), "{reply}");
    assert!(!ask(&user, "average amount").0.contains("before"));
}
