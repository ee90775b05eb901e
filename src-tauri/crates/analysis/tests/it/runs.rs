//! Running a script, and the files that a commit leaves.

use std::fs;
use std::sync::Mutex;

use workings_analysis::{Analysis, Error, Run};
use workings_sandbox::Stop;

use crate::shop::{JANUARY, SCRIPT, Shop, assert_says, plan, run, sales};

#[test]
fn a_run_publishes_nothing_until_it_is_committed_and_then_every_file() {
    let shop = Shop::with(JANUARY);
    let heard = Mutex::new(Vec::new());
    let on_chart = |chart| heard.lock().unwrap().push(chart);
    let trial = shop.analysis.try_script(SCRIPT, &Run { on_chart: &on_chart, ..run() }).unwrap();
    assert_eq!(heard.lock().unwrap()[0].series, trial.dashboard.charts[0].series);
    assert!(!shop.path("dashboard.json").exists());

    assert_eq!(trial.commit(&plan()).unwrap(), 1);
    let dashboard = shop.dashboard();
    assert_eq!((sales(&dashboard), dashboard.rows_used, dashboard.rows_total), (100.0, 4, 5));
    assert_eq!(shop.read("analysis/analysis.py"), SCRIPT);
    assert_says(
        shop.read("plan.md"),
        "- [x] Sales by shop (comparison)\n- [!] Profit (comparison): The file has no cost",
    );
    for line in ["Based on 4 of 5 rows.", "- Sales: **€100**", "- Removed repeats (1 row removed)", "| Quay | 50 |"] {
        assert_says(shop.read("report.md"), line);
    }
    shop.analysis.finish(&run()).unwrap();
    assert!(shop.path("results.xlsx").exists());
}

#[test]
fn a_failed_or_stopped_run_changes_nothing() {
    let shop = Shop::analysed();
    let before = shop.results();
    assert_says(shop.commit("import workings as w\nw.load().profit").unwrap_err(), "failed at line 2");

    let stop = Stop::default();
    let stopping = Run { stop: &stop, on_chart: &|_| stop.stop(), ..run() };
    let endless = format!("{SCRIPT}\nwhile True: pass");
    assert!(matches!(shop.analysis.try_script(&endless, &stopping), Err(Error::Stopped)));
    assert_eq!(shop.results(), before);
}

#[test]
fn a_second_run_on_the_folder_is_turned_away_while_the_first_is_open() {
    let shop = Shop::with(JANUARY);
    let trial = shop.analysis.try_script(SCRIPT, &run()).unwrap();
    let other = Analysis::open(shop.analysis.dir()).unwrap();
    assert!(matches!(other.try_script(SCRIPT, &run()), Err(Error::Busy)));
    trial.commit(&plan()).unwrap();
    assert_eq!(other.version().unwrap(), Some(1));
    other.save_plan(&plan()).unwrap();
}

#[test]
fn a_script_edited_by_hand_runs_and_is_kept_if_another_replaces_it() {
    let shop = Shop::analysed();
    let edited = SCRIPT.replace("sales.total.sum(), format", "sales.total.max(), format");
    shop.write("analysis/analysis.py", &format!("\u{feff}{edited}"));
    assert_eq!(sales(&shop.commit(&shop.analysis.script().unwrap().unwrap()).unwrap()), 40.0);
    assert_eq!(shop.notices(), "");

    shop.write("analysis/analysis.py", "# mine");
    shop.commit(SCRIPT).unwrap();
    assert_eq!(shop.read("versions/kept/analysis.py"), "# mine");
}

#[test]
fn data_replaced_by_hand_is_read_under_the_same_name_or_another() {
    let shop = Shop::analysed();
    shop.write("data/january.csv", &JANUARY.replace(",40", ",41"));
    assert_eq!(sales(&shop.commit(SCRIPT).unwrap()), 101.0);

    fs::remove_file(shop.path("data/january.csv")).unwrap();
    shop.write("data/later.csv", &JANUARY.replace(",40", ",42"));
    assert_eq!(sales(&shop.commit(SCRIPT).unwrap()), 102.0);
    assert_eq!(shop.analysis.tables().unwrap()[0].files, ["later.csv"]);
}

#[test]
fn opening_finishes_a_commit_and_restores_what_is_lost() {
    let mut shop = Shop::with(JANUARY);
    let uncommitted = shop.read("analysis.json");
    shop.commit(SCRIPT).unwrap();
    let whole = shop.results();

    shop.write("analysis.json", &uncommitted);
    fs::remove_file(shop.path("dashboard.json")).unwrap();
    assert_eq!(shop.reopen(), "");
    assert_eq!(shop.results(), whole);

    shop.write("analysis.json", "{\"format\": 1, \"tab");
    shop.write("dashboard.json", "");
    fs::remove_file(shop.path("report.md")).unwrap();
    assert_says(shop.reopen(), "analysis.json was restored from version 1, because it was damaged");
    assert_eq!(shop.results(), whole);
    assert_eq!(shop.read("versions/kept/analysis.json"), "{\"format\": 1, \"tab");

    shop.analysis.finish(&run()).unwrap();
    assert!(shop.path("results.xlsx").exists());
}
