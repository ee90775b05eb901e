//! Files to hand on, from the card and from a session.

use std::fs;

use workings_analysis::{Error, Export, Run};
use workings_sandbox::Stop;

use crate::shop::{JANUARY, SCRIPT, Shop, assert_says, run};

fn exported(shop: &Shop, name: &str) -> String {
    let path = shop.scratch.path().join(name);
    shop.analysis.export(&path, &run()).unwrap();
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

#[test]
fn the_users_text_stays_text_in_every_export() {
    let shop = Shop::with(&JANUARY.replace("Quay", "=1+1").replace("Hill", "</script>[a](b)").replace(",40", ",-40"));
    shop.commit(SCRIPT).unwrap();
    assert_says(exported(&shop, "out.md"), r"| &lt;/script>\[a\](b) | 20 |");
    assert_says(exported(&shop, "out.CSV"), "A4,2025-01-21,'=1+1,-40");
    let page = exported(&shop, "out.html");
    assert_says(&page, r"\u003c/script>[a](b)");
    assert!(!page.contains("A4,") && !page.contains("__WORKINGS_DATA__"));
    assert!(exported(&shop, "out.xlsx").starts_with("PK"));
    assert!(shop.analysis.export(&shop.path("out.pdf"), &run()).unwrap_err().is_refusal());
}

#[test]
fn a_typed_number_is_marked_wherever_it_goes() {
    let shop = Shop::with(JANUARY);
    shop.commit(&format!("{SCRIPT}\nw.kpi('Target', 98765)\nw.chart('Plan', {{'May': 4321, 'June': 8765}})\n"))
        .unwrap();
    let report = exported(&shop, "out.md");
    assert_says(&report, "**98,765**. **Unverified: 98765 was typed");
    assert_says(&report, "**Unverified: 4321; 8765 were typed");
    assert_says(exported(&shop, "out.html"), r#""text":"98765""#);
    exported(&shop, "out.xlsx");
    let texts = crate::workbook::parts(&shop.scratch.path().join("out.xlsx"), "xl/sharedStrings");
    assert_says(&texts, "Unverified: 98765 was typed");
    assert_says(&texts, "Unverified: 4321; 8765 were typed");
}

#[test]
fn a_dashboard_edited_by_hand_shows_what_it_holds_and_says_so() {
    let mut shop = Shop::analysed();
    shop.write("dashboard.json", r#"{"answer": "All is well", "charts": [{"type": "sunburst"}], "mine": 1}"#);
    shop.reopen();
    let report = exported(&shop, "out.md");
    assert_says(&report, "All is well");
    assert_says(&report, "dashboard.json was edited by hand");
}

#[test]
fn a_session_remembers_its_variables_and_saves_tables_under_free_names() {
    let shop = Shop::with(JANUARY);
    let mut session = shop.analysis.session(&run()).unwrap();
    session.cell("large = df[df.total > 25]", &run()).unwrap();
    assert_says(session.cell("nothing", &run()).unwrap().error.unwrap(), "NameError");
    let executed = session.cell("w.export('../large', large)\nlarge.total.sum()", &run()).unwrap();
    assert_says(&executed.output, "70");

    let saved = [(); 2].map(|()| session.save(&executed.exports[0], run().stop).unwrap());
    assert_eq!(
        saved,
        ["-large.csv", "-large (2).csv"].map(|file| Export { file: file.into(), rows: 2, rows_total: 5 })
    );
    assert_says(shop.read("exports/-large.csv"), "A4,2025-01-21,Quay,40");
    assert_eq!(fs::read_dir(shop.path("exports")).unwrap().count(), 2);
}

#[test]
fn stop_ends_the_writing_of_the_workbook_or_an_export_and_leaves_no_part_of_it() {
    let shop = Shop::analysed();
    // With the cleaned table in the cache, nothing but the writing is left to stop.
    exported(&shop, "whole.csv");
    let stop = Stop::default();
    stop.stop();
    for name in ["exports/part.csv", "exports/part.xlsx"] {
        assert!(matches!(shop.analysis.export(&shop.path(name), &Run { stop: &stop, ..run() }), Err(Error::Stopped)));
    }
    assert!(fs::read_dir(shop.path("exports")).unwrap().next().is_none() && !shop.path("results.xlsx").exists());
    assert!(exported(&shop, "whole.xlsx").starts_with("PK"));
}
