//! Next month's file.

use std::fs;

use workings_analysis::{ChangeKind, NewData, Revision, Value};
use workings_reader::Reading;

use crate::shop::{ALL, FEBRUARY, JANUARY, SCRIPT, Shop, assert_says, run, sales, unheard};

const TOTAL: &str = "import workings as w\nw.kpi('Total', w.load().total.sum())";

fn answering(id: &str, option: &str) -> Reading {
    Reading { sheet: None, answers: [(id.into(), option.into())].into() }
}

#[test]
fn new_data_takes_the_place_of_the_old_and_the_card_says_what_moved() {
    let shop = Shop::analysed();
    let dashboard = shop.replace("february.csv", FEBRUARY).unwrap();
    assert_eq!((sales(&dashboard), &dashboard.kpis[0].previous), (150.0, &Some(Value::Number(100.0))));
    assert_eq!(dashboard.caveats, ["New in “shop” since the earlier data: “Park”.", "No longer in “shop”: “Hill”."]);
    assert_eq!((shop.read("data/february.csv").as_str(), shop.path("data/january.csv").exists()), (FEBRUARY, false));
    assert_eq!(shop.revise(Revision::default()).unwrap(), dashboard);
}

#[test]
fn a_missing_renamed_or_retyped_column_stops_the_run_by_name() {
    let shop = Shop::analysed();
    let before = shop.results();
    let cases = [
        ("id,date,total\nB1,2025-02-02,50\nB2,2025-02-13,60\n".into(), "The column “shop” is missing."),
        ("who,job,town\nAnn,cook,Oslo\nBo,vet,Riga\n".into(), "It may belong in an analysis of its own."),
        (FEBRUARY.replace("total", "amount"), "“total” is missing, and “amount” is new."),
        ("id,date,shop,tax,Totals\nB1,2025-02-02,Quay,5,50\nB2,2025-02-13,Park,6,60\n".into(), "“Totals” is new"),
        (FEBRUARY.replace(",50", ",high").replace(",100", ",low"), "“total” held numbers, and now holds text."),
    ];
    for (data, expected) in cases {
        assert_says(shop.replace("february.csv", &data).unwrap_err(), expected);
        assert_says(shop.add("february.csv", &data).unwrap_err(), expected);
    }
    assert_eq!(shop.results(), before);
    assert_eq!(fs::read_dir(shop.path("data")).unwrap().count(), 1);

    let data = Some(NewData::Replace(vec![shop.file("february.csv", &FEBRUARY.replace("total", "amount"))]));
    let renamed = shop.revise(Revision { data, reading: answering("name:amount", "total"), ..Revision::default() });
    assert_eq!(sales(&renamed.unwrap()), 150.0);
}

#[test]
fn a_script_that_fails_on_new_data_leaves_the_old_data_and_results_whole() {
    let shop = Shop::with(JANUARY);
    shop.commit(&format!("{SCRIPT}\nassert len(sales) > 2")).unwrap();
    let before = shop.results();
    assert_says(shop.replace("january.csv", FEBRUARY).unwrap_err(), "The script failed");
    assert_eq!(shop.results(), before);
}

#[test]
fn rows_that_two_files_share_are_listed_and_counted_once() {
    let shop = Shop::analysed();
    let dashboard =
        shop.add("january.csv", &format!("{FEBRUARY}A4,2025-01-21,Quay,40\nA1,2025-01-02,Quay,11\n")).unwrap();
    assert_eq!((sales(&dashboard), dashboard.rows_used, dashboard.rows_total), (261.0, 7, 9));
    for (id, number) in [("overlap", 4), ("overlap-of-ids", 5)] {
        let rows = shop.analysis.change_rows(id, ALL, &run()).unwrap().unwrap().rows;
        let places: Vec<_> = rows.iter().map(|row| (row.file.as_deref(), row.number)).collect();
        assert_eq!(places, [(Some("january (2).csv"), Some(number))]);
    }
    let counted_twice = shop.switch("overlap", false).unwrap();
    assert_eq!(sales(&counted_twice), 301.0);
    assert_says(counted_twice.caveats.concat(), "2 rows may be counted twice");
}

#[test]
fn an_added_file_may_bring_a_column_that_the_next_one_lacks_again() {
    let shop = Shop::analysed();
    let tipped = "id,date,shop,tip,total\nB1,2025-02-02,Quay,5,50\nA4,2025-01-21,Quay,4,40\n";
    let dashboard = shop.add("february.csv", tipped).unwrap();
    assert_eq!(sales(&dashboard), 150.0);
    assert_says(dashboard.caveats.concat(), "The column “tip” is new");
    assert_eq!(sales(&shop.add("march.csv", "id,date,shop,total\nC1,2025-03-02,Quay,7\n").unwrap()), 157.0);
}

#[test]
fn a_copied_sheet_counts_once_and_another_month_with_the_same_rows_counts_too() {
    for (names, total) in [(["Jan", "Jan (2)"], 3.0), (["Jan", "Feb"], 6.0)] {
        let rows = "<Row><Cell>shop<Cell>total<Row><Cell>Quay<Cell>1<Row><Cell>Hill<Cell>2";
        let sheets = names.map(|name| format!("<Worksheet Name='{name}'><Table>{rows}</Table></Worksheet>"));
        let shop = Shop::with(&format!("<Workbook>{}</Workbook>", sheets.concat()));
        assert_eq!(sales(&shop.commit(TOTAL).unwrap()), total);
    }
}

#[test]
fn shared_rows_with_no_date_or_id_are_kept_and_listed() {
    let shop = Shop::with("shop,total\nQuay,1\nHill,2\n");
    shop.commit(TOTAL).unwrap();
    let dashboard = shop.add("more.csv", "shop,total\nQuay,1\nHill,5\n").unwrap();
    assert_eq!((sales(&dashboard), dashboard.changes[0].kind, dashboard.changes[0].rows), (9.0, ChangeKind::Kept, 1));
}

#[test]
fn shared_rows_with_only_a_date_go_where_the_files_agree_on_those_dates() {
    for (more, total, kind) in [
        ("2025-03-01,Tea,2\n2025-03-01,Bun,3\n2025-03-02,Soup,6\n", 19.0, ChangeKind::Kept),
        ("2025-03-02,Tea,2\n2025-03-02,Soup,6\n2025-03-03,Bun,3\n", 17.0, ChangeKind::Removed),
    ] {
        let shop = Shop::with("date,item,total\n2025-03-01,Tea,2\n2025-03-01,Cake,4\n2025-03-02,Tea,2\n");
        shop.commit(TOTAL).unwrap();
        let dashboard = shop.add("more.csv", &format!("date,item,total\n{more}")).unwrap();
        assert_eq!((sales(&dashboard), dashboard.changes[0].kind, dashboard.changes[0].rows), (total, kind, 1));
    }
}

#[test]
fn a_stored_answer_is_reused_unless_the_new_file_contradicts_it() {
    let shop = Shop::with("date,total\n01/02/2025,1\n03/01/2025,2\n");
    let check = shop.analysis.tables().unwrap()[0].table.look().checks[0].id.clone();
    shop.analysis.set_reading("january", answering(&check, "mdy"), &unheard).unwrap();
    shop.commit("import workings as w\nw.kpi('Months', w.load().date.dt.month.sum())").unwrap();

    assert_eq!(sales(&shop.replace("open.csv", "date,total\n04/01/2025,1\n05/02/2025,2\n").unwrap()), 9.0);
    let day_first = "date,total\n25/06/2025,1\n01/07/2025,2\n";
    assert_says(shop.add("other.csv", day_first).unwrap_err(), "writes “date” in another way");
    assert_eq!(sales(&shop.replace("other.csv", day_first).unwrap()), 13.0);
    assert_eq!(shop.analysis.tables().unwrap()[0].reading, Reading::default());
}

#[test]
fn an_added_file_in_another_order_and_dialect_is_read_as_it_was_written() {
    let shop = Shop::with(&JANUARY.replace(",40", ",40.25"));
    shop.commit(SCRIPT).unwrap();
    let reordered = "total;shop;date;id\n50;Quay;02.02.2025;B1\n100;Hill;13.02.2025;B2\n40.25;Quay;21.01.2025;A4\n";
    assert_eq!(sales(&shop.add("february.csv", reordered).unwrap()), 250.25);
    let commas = "id;date;shop;total\nC1;2025-03-01;Quay;1.000,50\nC2;2025-03-02;Hill;2,25\n";
    assert_eq!(sales(&shop.add("march.csv", commas).unwrap()), 1253.0);
}

#[test]
fn a_claim_in_fixed_words_is_doubted_on_new_data_and_one_with_a_condition_goes() {
    let shop = Shop::with(JANUARY);
    let claims = "w.finding('Mornings are busier')\nw.finding('Sales are small', holds=sales.total.max() < 50)";
    let before = shop.commit(&format!("{SCRIPT}{claims}")).unwrap();
    assert_eq!((before.findings.len(), before.caveats.len()), (2, 0));
    let after = shop.replace("february.csv", FEBRUARY).unwrap();
    assert_eq!(after.findings.len(), 1);
    assert_says(after.caveats.concat(), "“Mornings are busier” was written for earlier data");
}

#[test]
fn a_corrected_header_row_does_not_cost_the_next_file_its_own() {
    let shop = Shop::with(&format!("a,b,c,d\n{JANUARY}"));
    shop.analysis.set_reading("january", answering("header", "2"), &unheard).unwrap();
    shop.commit(TOTAL).unwrap();
    assert_eq!(sales(&shop.replace("february.csv", FEBRUARY).unwrap()), 150.0);
}

#[test]
fn a_reader_that_finds_another_table_in_the_same_file_stops_the_run() {
    let shop = Shop::analysed();
    shop.write("analysis.json", &shop.read("analysis.json").replace("\"sum\": 120.0", "\"sum\": 12000.0"));
    assert_says(shop.commit(SCRIPT).unwrap_err(), "the sum of “total” was 12,000, and is now 120");
    assert_eq!(sales(&shop.replace("january.csv", JANUARY).unwrap()), 100.0);
}

#[test]
fn files_put_in_data_by_hand_are_never_passed_over_in_silence() {
    let shop = Shop::analysed();
    shop.write("data/february.csv", FEBRUARY);
    assert_says(shop.commit(SCRIPT).unwrap().caveats.concat(), "Not read, though in data/: “february.csv”");
    shop.write("data/march.csv", FEBRUARY);
    fs::remove_file(shop.path("data/january.csv")).unwrap();
    assert_says(shop.commit(SCRIPT).unwrap_err(), "it is not clear what takes its place");
    fs::remove_file(shop.path("data/march.csv")).unwrap();
    assert_eq!(shop.analysis.out_of_date().unwrap(), ["data/february.csv has changed. Run again to use it."]);
}

#[test]
fn before_the_first_run_data_is_replaced_and_an_answer_forgotten_without_one() {
    let shop = Shop::with(JANUARY);
    let adopt = |revision| shop.analysis.revise(&revision, &unheard).unwrap().adopt().unwrap();
    let data = Some(NewData::Replace(vec![shop.file("february.csv", FEBRUARY)]));
    adopt(Revision { data, reading: answering("name:total", "sum"), ..Revision::default() });
    adopt(Revision { forget: vec!["name:total".into()], ..Revision::default() });
    assert_eq!(shop.analysis.tables().unwrap()[0].files, ["february.csv"]);
    assert_eq!(sales(&shop.commit(TOTAL).unwrap()), 150.0);
}
