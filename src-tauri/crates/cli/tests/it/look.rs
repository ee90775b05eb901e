use serde_json::json;

use crate::support::{UNSURE_DATES, User};

#[test]
fn a_european_file_is_profiled_and_nothing_is_written() {
    let user = User::new();
    user.write("umsatz.csv", b"Stadt;Betrag\nK\xf6ln;1.234,56\nM\xfcnchen;-20,33\nD\xfcsseldorf;5,00\n");
    let look = user.json(&["look", "umsatz.csv"]);
    assert_eq!((&look["rows"], &look["delimiter"]), (&json!(3), &json!(";")));
    assert_eq!(look["columns"][0]["examples"][0], "Köln");
    assert_eq!((&look["columns"][1]["min"], &look["columns"][1]["max"]), (&json!(-20.33), &json!(1234.56)));
    assert!(!user.path("home").exists());
}

#[test]
fn an_open_check_is_reported_until_a_flag_answers_it() {
    let user = User::new();
    user.write("sales.csv", UNSURE_DATES);
    let answer = format!("{}=mdy", user.json(&["look", "sales.csv"])["checks"][0]["id"].as_str().unwrap());
    assert!(user.run(&["look", "sales.csv"]).exits(0).out.contains(&answer));
    let look = user.json(&["look", "sales.csv", "--answer", &answer]);
    assert_eq!((&look["checks"], &look["columns"][0]["max"]), (&json!([]), &json!("2025-05-03")));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let user = User::new();
    user.write("nothing.csv", "");
    for file in ["nothing.csv", "missing.csv"] {
        assert_eq!(user.run(&["look", file]).exits(2).says(file).out, "");
    }
}

#[test]
fn a_cell_cannot_steer_the_terminal() {
    let user = User::new();
    let rows = "Tea and scones for two,1\nCoffee and a slice of cake,2\n".repeat(20);
    user.write("sales.csv", format!("name,count\n\u{1b}[2Jgone,3\n{rows}"));
    let printed = user.run(&["look", "sales.csv"]).exits(0).out;
    assert!(printed.contains("[2Jgone") && !printed.contains('\u{1b}'), "{printed}");
}
