use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::{SAMPLE, UNSURE_DATES, User, items};

/// The sample's distinct rows, read without the product's reader.
fn sales() -> Vec<BTreeMap<&'static str, &'static str>> {
    let mut lines = SAMPLE.lines();
    let names: Vec<_> = lines.next().unwrap().split(',').collect();
    let distinct: BTreeSet<_> = lines.collect();
    distinct.into_iter().map(|line| names.iter().copied().zip(line.split(',')).collect()).collect()
}

fn cents(value: &Value) -> i64 {
    (value.as_f64().unwrap() * 100.0).round() as i64
}

fn cents_by(key: impl Fn(&BTreeMap<&str, &'static str>) -> &'static str) -> BTreeMap<&'static str, i64> {
    let mut sums = BTreeMap::new();
    for sale in sales() {
        *sums.entry(key(&sale)).or_default() += sale["total"].replace(['€', '.'], "").parse::<i64>().unwrap();
    }
    sums
}

#[test]
fn the_samples_figures_equal_an_independent_computation() {
    let user = User::new();
    let dashboard = user.json(&["analyze", "--sample", "--into", "cafe"]);

    assert_eq!(dashboard["rowsTotal"], SAMPLE.lines().count() - 1);
    assert_eq!(dashboard["rowsUsed"], sales().len());
    assert_eq!(dashboard["unverified"], json!([]));
    let blank_payments = sales().iter().filter(|sale| sale["payment"].is_empty()).count() as u64;
    let changes: Vec<_> =
        items(&dashboard["changes"]).map(|it| (it["kind"].as_str().unwrap(), it["rows"].as_u64().unwrap())).collect();
    assert_eq!(changes, [("removed", 3), ("edited", blank_payments), ("kept", 1)]);

    assert_eq!(cents(&dashboard["kpis"][0]["value"]), cents_by(|_| "all")["all"]);
    let drawn: Vec<BTreeMap<_, _>> = items(&dashboard["charts"])
        .flat_map(|chart| items(&chart["series"]))
        .map(|series| items(&series["points"]).filter_map(|it| Some((it[0].as_str()?, cents(&it[1])))).collect())
        .collect();
    for expected in
        [cents_by(|sale| &sale["date"][..7]), cents_by(|sale| sale["shop"]), cents_by(|sale| sale["product"])]
    {
        assert!(drawn.contains(&expected), "no chart shows {expected:?}");
    }

    for file in ["analysis.json", "analysis/analysis.py", "plan.md", "report.md", "results.xlsx", "versions/1"] {
        assert!(user.path("cafe").join(file).exists(), "{file} is missing");
    }
    assert_eq!(serde_json::from_str::<Value>(&user.read("cafe/dashboard.json")).unwrap(), dashboard);
    assert!(user.read("cafe/plan.md").contains("[x]") && !user.read("cafe/plan.md").contains("[ ]"));
    assert_eq!(user.json(&["rerun", "cafe"]), dashboard);
}

#[test]
fn an_open_question_names_the_flag_that_answers_it() {
    let user = User::new();
    user.write("sales.csv", UNSURE_DATES);
    let command = ["analyze", "sales.csv", "--into", "out"];
    let asked = user.run(&command).exits(3).says("--guess").err;
    let answer = asked.split_whitespace().find(|word| word.ends_with("=mdy")).unwrap();

    user.run(&[&command[..], &["--answer", answer]].concat()).exits(0);
    assert!(user.read("out/analysis.json").contains("mdy"));
    user.run(&["analyze", "sales.csv", "--guess"]).exits(0).says("Guessed");
    assert_eq!(user.read("sales.csv"), UNSURE_DATES);
    assert_eq!(user.read("out/data/sales.csv"), UNSURE_DATES);
}

#[test]
fn a_refused_file_leaves_nothing_and_a_used_folder_is_left_alone() {
    let user = User::new();
    user.write("nothing.csv", "");
    user.run(&["analyze", "nothing.csv"]).exits(2).says("nothing.csv is empty");
    assert_eq!(user.path("home/Analyses").read_dir().unwrap().count(), 0);
    user.run(&["analyze", "--sample", "--into", "."]).exits(2).says("already holds files");
    assert!(user.path("nothing.csv").exists());
}

#[test]
fn names_and_values_never_become_code() {
    let user = User::new();
    let (name, value) = (r#"a'""); raise SystemExit #{1/0}\"#, r#"'''""""""{x}\N"#);
    let rows: String = (0..30).map(|row| format!("\"{value}{}\",{}.50\n", row % 3, 10 + row)).collect();
    user.write("odd.csv", format!("\"{name}\",sales\n{rows}"));
    let dashboard = user.json(&["analyze", "odd.csv"]);
    assert_eq!(dashboard["charts"][0]["series"][0]["points"][0], json!([r#"'''"""{x}\N2"#, 260.0]));
}
