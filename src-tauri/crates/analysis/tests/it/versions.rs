//! Earlier runs.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use workings_analysis::{Analysis, FIRST_CHAT, Revision, Tick};

use crate::shop::{FEBRUARY, JANUARY, SCRIPT, Shop, assert_says, plan, run, sales};

#[test]
fn versions_are_listed_compared_and_restored_with_one_copy_of_each_file() {
    let mut shop = Shop::analysed();
    let first = shop.results();
    shop.switch("repeats", false).unwrap();
    shop.write("data/january.csv", FEBRUARY);
    shop.commit(&SCRIPT.replace("came to", "were")).unwrap();
    shop.replace("unfit.csv", "a,b\n1,2\n3,4\n").unwrap_err();

    let comparison = shop.analysis.compare(1, 3).unwrap();
    assert_eq!(comparison.figures[0].percent().as_deref(), Some("+50%"));
    assert_says(comparison.differences.join("\n"), "Rows used went from 4 to 2\nNo longer: Removed repeats (1 row)");
    assert_says(comparison.script, "+w.answer(f\"Sales were");

    assert_eq!(shop.analysis.restore(1).unwrap(), 4);
    assert_eq!(shop.results()[1..], first[1..]);
    assert_eq!(shop.read("data/january.csv"), JANUARY);
    let what: Vec<_> = shop.analysis.versions().unwrap().iter().map(|version| version.what.join("; ")).collect();
    let expected = [
        "Restored version 1",
        "Other data: “january.csv”; Script changed",
        "Switched off “Removed repeats”",
        "First run",
    ];
    assert_eq!(what, expected);

    assert_eq!(shop.reopen(), "");
    assert_eq!(fs::read_dir(shop.path("versions/data")).unwrap().count(), 2);
    assert!(shop.analysis.restore(9).unwrap_err().is_refusal());
}

#[test]
fn a_version_is_described_by_what_came_into_its_plan_and_left_it() {
    let (shop, mut plan) = (Shop::analysed(), plan());
    plan.items[1].text = "Tips".into();
    shop.analysis.try_script(&format!("{SCRIPT}\n"), &run()).unwrap().commit(&plan).unwrap();
    assert_eq!(shop.analysis.versions().unwrap()[0].what, ["Added “Tips”", "Dropped “Profit”"]);
}

#[test]
fn an_edited_workbook_is_kept_before_the_next_takes_its_place() {
    let shop = Shop::analysed();
    shop.analysis.finish(&run()).unwrap();
    shop.commit(SCRIPT).unwrap();
    shop.analysis.finish(&run()).unwrap();
    assert_eq!(shop.notices(), "");

    shop.write("results.xlsx", "edited");
    shop.commit(SCRIPT).unwrap();
    shop.analysis.finish(&run()).unwrap();
    assert_says(shop.notices(), "results.xlsx had been edited");
    assert_eq!(shop.read("versions/kept/results.xlsx"), "edited");
}

#[test]
fn a_renamed_analysis_keeps_its_results_and_takes_nobodys_folder() {
    let shop = Shop::analysed();
    let dashboard = shop.dashboard();
    fs::create_dir(shop.scratch.path().join("Q1-Q2")).unwrap();
    let renamed = shop.analysis.rename("Q1/Q2").unwrap();
    assert_eq!((renamed.name().as_str(), renamed.dashboard().unwrap()), ("Q1-Q2 (2)", Some(dashboard)));
    assert!(!shop.analysis.dir().exists());
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

/// The fixture was saved when format 1 was new, less its cache and workbook. It must never be made afresh.
#[test]
fn a_folder_of_format_1_opens_whole() {
    let scratch = TempDir::new().unwrap();
    let dir = scratch.path().join("Shop");
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"), &dir);
    let shop = Shop { analysis: Analysis::open(&dir).unwrap(), scratch };

    let saved = shop.dashboard();
    assert_eq!((sales(&saved), saved.charts.len(), saved.changes[0].off), (150.0, 1, false));
    assert_eq!(shop.analysis.tables().unwrap()[0].reading.answers["date-order"], "dmy");
    assert_eq!(shop.analysis.plan().unwrap().unwrap().items[0].tick, Tick::Answered);
    assert!(!shop.analysis.messages(FIRST_CHAT).unwrap().is_empty());
    assert_eq!(shop.analysis.versions().unwrap().len(), 3);
    shop.analysis.finish(&run()).unwrap();
    assert_eq!((shop.notices(), shop.analysis.out_of_date().unwrap()), (String::new(), Vec::new()));

    assert_eq!(shop.revise(Revision::default()).unwrap().kpis, saved.kpis);
    shop.analysis.restore(2).unwrap();
    assert_eq!(sales(&shop.revise(Revision::default()).unwrap()), 30.0);
}
