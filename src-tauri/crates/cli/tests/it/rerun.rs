//! `workings rerun`: switches, next month's file, and edits by hand.

use serde_json::Value;

use crate::support::{UNSURE_DATES, User, items};

const JANUARY: &str = "id,date,shop,total\nA1,2025-01-02,Quay,10\nA2,2025-01-03,Hill,20\nA2,2025-01-03,Hill,20\n";
const FEBRUARY: &str = "id,date,shop,total\nB1,2025-02-02,Quay,50\nB2,2025-02-13,Park,100\n";

const SCRIPT: &str = r#"import workings as w
sales = w.load()
sales = w.change("Removed repeats", sales, sales.drop_duplicates(), id="repeats")
w.kpi("Sales", w.cleaned(sales).total.sum())
"#;

/// An analysis in `shop`, whose script the user has replaced with their own.
pub fn shop() -> User {
    let user = User::new();
    user.write("january.csv", JANUARY);
    user.write("february.csv", FEBRUARY);
    user.run(&["analyze", "january.csv", "--into", "shop"]).exits(0);
    user.write("shop/analysis/analysis.py", SCRIPT);
    assert_eq!(sales(&user.json(&["rerun", "shop"])), 30.0);
    user
}

pub fn sales(dashboard: &Value) -> f64 {
    dashboard["kpis"][0]["value"].as_f64().unwrap()
}

#[test]
fn a_change_is_switched_off_and_on() {
    let user = shop();
    let before = user.read("shop/dashboard.json");
    assert_eq!(sales(&user.json(&["rerun", "shop", "--without", "repeats"])), 50.0);
    user.run(&["rerun", "shop", "--with", "repeats"]).exits(0);
    assert_eq!(user.read("shop/dashboard.json"), before);
    user.run(&["rerun", "shop", "--without", "nothing"]).exits(2).says("“repeats”");
}

#[test]
fn each_of_the_samples_changes_opens_and_is_switched_off_and_on() {
    let user = User::new();
    let before = user.json(&["analyze", "--sample", "--into", "cafe"]);
    let switchable: Vec<_> = items(&before["changes"]).filter(|change| change["kind"] != "kept").collect();
    assert!(switchable.len() >= 2);
    for change in switchable {
        let id = change["id"].as_str().unwrap();
        assert_eq!(user.json(&["change", "cafe", id])["rows"]["total"], change["rows"]);
        let without = user.json(&["rerun", "cafe", "--without", id]);
        assert!(items(&without["changes"]).any(|change| change["id"] == id && change["off"] == true));
        assert_eq!(user.json(&["rerun", "cafe", "--with", id]), before);
    }
}

#[test]
fn next_months_file_is_added_refused_or_put_in_by_hand() {
    let user = shop();
    user.write("overlapping.csv", format!("{FEBRUARY}A1,2025-01-02,Quay,10\n"));
    let added = user.json(&["rerun", "shop", "--add", "overlapping.csv"]);
    assert_eq!((sales(&added), &added["kpis"][0]["previous"]), (180.0, &30.0.into()));
    assert!(items(&added["changes"]).any(|change| change["id"] == "overlap" && change["rows"] == 1));

    user.write("renamed.csv", FEBRUARY.replace("total", "amount"));
    user.run(&["rerun", "shop", "--data", "renamed.csv"]).exits(2).says("name:amount=total");
    assert_eq!(sales(&user.json(&["rerun", "shop", "--data", "renamed.csv", "--answer", "name:amount=total"])), 150.0);

    user.write("shop/data/renamed.csv", JANUARY);
    assert_eq!(sales(&user.json(&["rerun", "shop"])), 30.0);
}

#[test]
fn a_new_file_with_an_open_question_changes_nothing_until_it_is_answered() {
    let user = User::new();
    user.write("clear.csv", UNSURE_DATES.replace("01/02", "21/02"));
    user.write("unsure.csv", UNSURE_DATES);
    user.run(&["analyze", "clear.csv", "--into", "shop"]).exits(0);
    user.run(&["rerun", "shop", "--data", "unsure.csv"]).exits(3).says("--answer");
    assert!(!user.path("shop/data/unsure.csv").exists());
    user.run(&["rerun", "shop", "--data", "unsure.csv", "--guess"]).exits(0);
    assert_eq!(user.read("shop/data/unsure.csv"), UNSURE_DATES);
}
