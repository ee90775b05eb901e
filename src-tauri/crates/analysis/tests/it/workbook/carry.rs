use std::fs;

use workings_analysis::workbook::{Edit, carry_over};

use super::*;
use crate::shop::{SCRIPT, Shop, assert_says, run};

const NEXT_MONTH: [(&str, f64); 3] = [("Dock", 1.5), ("Hill", 2.0), ("Mill", 4.0)];

#[test]
fn the_user_s_sheets_come_along_and_read_the_new_data() {
    let folder = Folder::new();
    let mut old = folder.path("results.xlsx");
    as_saved_by_excel(&old);
    let mut sizes = Vec::new();
    for name in ["1.xlsx", "2.xlsx", "3.xlsx"] {
        let new = folder.sales(name, &NEXT_MONTH);
        assert_eq!(carry_over(&old, &new).unwrap(), [""; 0]);
        assert_eq!(open(&new).sheet_names(), ["Data", BY_SHOP, "Changes", "Mine"]);
        assert_has_what_excel_added(&new);
        assert_eq!(cell(&new, "Mine", 2, 1), 7.5);
        let row = Editor::open(&new, "en").unwrap().read("Data", "A2:B2").unwrap().concat();
        assert_eq!([&row[0].text, &row[1].text], ["Dock", "€1.50"]);
        assert_eq!(parts(&new, "xl/charts/").matches("<c:chartSpace").count(), 2);
        assert!(!parts(&new, "").contains("Old shop"));
        sizes.push(parts(&new, "xl/s").len());
        old = new;
    }
    assert_eq!(sizes[0], sizes[2], "styles and texts pile up");
}

#[test]
fn a_run_keeps_an_edited_workbook_once_and_its_notes_always() {
    let shop = Shop::analysed();
    shop.analysis.edit_workbook(&[Edit::Note { text: "Ask about Hill".into() }], &run()).unwrap();
    let run_again = || {
        shop.commit(SCRIPT).unwrap();
        shop.analysis.finish(&run()).unwrap();
        assert_eq!(cell(&shop.path("results.xlsx"), "Notes", 1, 1), "Ask about Hill");
        shop.notices()
    };
    assert_says(run_again(), "versions/kept/results.xlsx");
    assert_eq!(run_again(), "");
}

#[test]
fn edits_to_generated_sheets_do_not() {
    let folder = Folder::new();
    let (old, new) = (folder.small(), folder.sales("new.xlsx", &NEXT_MONTH));
    Spreadsheet::open(&old).save(|model| model.set_user_input(0, 2, 2, "99")).unwrap();
    let fresh = fs::read(&new).unwrap();
    carry_over(&old, &new).unwrap();
    assert_eq!(fs::read(&new).unwrap(), fresh);
}

#[test]
fn the_user_hears_of_a_name_that_was_taken_and_a_sheet_that_went() {
    let folder = Folder::new();
    let old = folder.small();
    let mut sheet = Spreadsheet::open(&old);
    sheet.save(|model| model.new_sheet().and_then(|()| model.rename_sheet(3, "Top"))).unwrap();
    sheet.save(|model| model.set_user_input(3, 1, 1, "='Sales by shop'!B2")).unwrap();
    let top = charts(json!([{"title": "Top", "series": [{"name": "A", "points": [["x", 1]]}]}]));
    let (new, _) = folder.write("new.xlsx", vec![("a", texts(&["b"]))], &top);

    let notices = carry_over(&old, &new).unwrap().join("\n");
    assert_says(&notices, "this run’s is called “Top 2”");
    assert_says(&notices, "your sheet “Top” read the sheet “Sales by shop”");
    assert_eq!(open(&new).sheet_names(), ["Data", "Top 2", "Changes", "Top"]);
    assert_says(parts(&new, "xl/charts/").replace("&apos;", "'"), "'Top 2'!$B$2");
    assert_eq!(cell(&new, "Top", 1, 1), Data::Empty, "a stale result stayed");
}

#[test]
fn no_stale_result_stays_beside_data_that_is_too_large_to_compute() {
    let folder = Folder::new();
    let (old, new) = (folder.path("results.xlsx"), folder.large("new.xlsx"));
    as_saved_by_excel(&old);
    carry_over(&old, &new).unwrap();
    assert_eq!(cell(&new, "Mine", 2, 1), Data::Empty);
    assert_eq!(Editor::open(&new, "en").unwrap().read("Data", "B99001").unwrap()[0][0].text, "€99,000");
}
