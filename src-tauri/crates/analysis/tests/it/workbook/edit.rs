use std::fs;

use workings_analysis::workbook::Edit;

use super::*;
use crate::shop::{Shop, assert_says, run};

fn edits(edits: serde_json::Value) -> Vec<Edit> {
    serde_json::from_value(edits).unwrap()
}

#[test]
fn an_edit_reaches_the_file_and_its_chart() {
    let folder = Folder::new();
    let path = folder.small();
    let mut sheet = Spreadsheet::open(&path);
    sheet.save(|model| model.set_user_input(1, 2, 2, "99")).unwrap();
    sheet.save(|model| model.set_user_input(1, 5, 2, "=SUM(B2:B4)")).unwrap();
    assert_eq!([2, 5].map(|row| cell(&path, BY_SHOP, row, 2)), [99.0, 129.0]);
    assert_says(parts(&path, "xl/charts/"), "<c:v>99</c:v>");
    assert_says(parts(&path, "xl/worksheets/sheet2"), "<drawing ");
    assert_says(parts(&path, "xl/worksheets/sheet1"), "<autoFilter ");
}

#[test]
fn a_sheet_that_an_edit_leaves_alone_is_not_written_again() {
    let folder = Folder::new();
    let path = folder.small();
    let data = parts(&path, "xl/worksheets/sheet1");
    Spreadsheet::open(&path).save(|model| model.new_sheet().and_then(|()| model.set_user_input(3, 1, 1, "1"))).unwrap();
    assert_eq!(parts(&path, "xl/worksheets/sheet1"), data);
    assert_eq!(parts(&path, "xl/worksheets/").matches("tabSelected").count(), 1);
}

#[test]
fn a_chart_follows_its_cells() {
    type Step = fn(&mut UserModel) -> Result<(), String>;
    let steps: [(Step, &str); 7] = [
        (|model| model.insert_rows(1, 1, 2), "'Sales by shop'!$B$4:$B$6"),
        (|model| model.insert_columns(1, 1, 1), "'Sales by shop'!$C$4:$C$6"),
        (|model| model.delete_rows(1, 6, 3), "'Sales by shop'!$C$4:$C$5"),
        (|model| model.undo(), "'Sales by shop'!$C$4:$C$6"),
        (|model| model.rename_sheet(1, "Bob's"), "'Bob''s'!$C$4:$C$6"),
        (|model| model.move_sheet(1, 2), "'Bob''s'!$C$4:$C$6"),
        (|model| model.delete_sheet(2).and_then(|()| model.undo()), "'Bob''s'!$C$4:$C$6"),
    ];
    let folder = Folder::new();
    let path = folder.small();
    let mut sheet = Spreadsheet::open(&path);
    for (step, values) in steps {
        sheet.save(step).unwrap();
        assert_says(parts(&path, "xl/charts/").replace("&apos;", "'"), values);
    }
    sheet.save(|model| model.delete_sheet(2).and_then(|()| model.new_sheet())).unwrap();
    assert_eq!(parts(&path, "xl/charts/"), "");
}

#[test]
fn what_excel_added_survives_an_edit() {
    let folder = Folder::new();
    let path = folder.path("results.xlsx");
    as_saved_by_excel(&path);
    let mut sheet = Spreadsheet::open(&path);
    sheet.save(|model| model.insert_rows(1, 3, 1).and_then(|()| model.set_user_input(0, 2, 2, "5"))).unwrap();
    assert_has_what_excel_added(&path);
    assert_eq!(cell(&path, "Mine", 2, 1), 5.0);
    for moved in ["<hyperlink ref=\"A4\"", "<comment ref=\"A5\"", "ref=\"A7:A9\"", "!$A$8:$A$9"] {
        assert_says(parts(&path, "xl/"), moved);
    }
    assert_says(sheet.save(|model| model.set_user_input(1, 7, 1, "Goal")).unwrap_err(), "only in Excel");
}

#[test]
fn a_mistyped_formula_is_saved_as_text() {
    let folder = Folder::new();
    let path = folder.small();
    Spreadsheet::open(&path).save(|model| model.set_user_input(0, 2, 3, "=1+*2")).unwrap();
    assert_eq!(cell(&path, "Data", 2, 3), "=1+*2");
}

#[test]
fn deleted_text_leaves_the_file() {
    let folder = Folder::new();
    let path = folder.sales("results.xlsx", &[("A", 1.0), ("B", 1.0), ("C", 1.0), ("Private", 1.0), ("D", 1.0)]);
    Spreadsheet::open(&path).save(|model| model.delete_rows(0, 5, 1)).unwrap();
    assert!(!parts(&path, "").contains("Private"));
    assert_eq!(cell(&path, "Data", 5, 1), "D");
}

#[test]
fn a_file_that_changed_meanwhile_is_not_overwritten_and_the_edit_is_kept() {
    let shop = Shop::analysed();
    let path = shop.path("results.xlsx");
    shop.analysis.open_workbook("en", &run()).unwrap();
    let mut sheet = Spreadsheet::open(&path);
    as_saved_by_excel(&path);
    let theirs = fs::read(&path).unwrap();
    assert!(!sheet.editor.is_current());

    let edited = sheet.edited(|model| model.set_user_input(0, 2, 1, "Mine"));
    let kept = shop.analysis.save_workbook(&mut sheet.editor, &edited).unwrap().unwrap();
    assert_eq!(fs::read(&path).unwrap(), theirs);
    assert_eq!(cell(&shop.analysis.dir().join(kept), "Data", 2, 1), "Mine");
}

#[test]
fn a_large_sheet_is_read_only_and_outlives_edits_beside_it() {
    let folder = Folder::new();
    let path = folder.large("results.xlsx");
    let mut sheet = Spreadsheet::open(&path);
    assert_eq!(sheet.editor.large_sheets(), ["Data"]);
    let summary = sheet.editor.summary("Data").unwrap();
    assert_eq!((summary.rows, summary.columns, summary.generated), (125_001, 2, true));
    let last = sheet.editor.read("Data", "A125001:B125002").unwrap().concat();
    assert_eq!(last.iter().map(|cell| &*cell.text).collect::<Vec<_>>(), ["Quay", "€125,000", "", ""]);

    sheet.save(|model| model.set_user_input(0, 6, 1, "=COUNT(Data!B:B)")).unwrap();
    assert_eq!(open(&path).sheet_names(), ["Data", BY_SHOP, "Changes"]);
    assert_says(parts(&path, "xl/worksheets/sheet2"), "<f>COUNT(Data!B:B)</f></c>");
    let mut editor = Editor::open(&path, "en").unwrap();
    assert!(editor.is_partial());
    assert_eq!(editor.read(BY_SHOP, "A6").unwrap()[0][0].number, None);
    let bold = edits(json!([{"edit": "bold", "sheet": "Data", "range": "A1", "bold": true}]));
    assert_says(editor.edit(&bold).unwrap_err(), "only in Excel");
}

#[test]
fn an_analyst_edits_and_reads() {
    let folder = Folder::new();
    let path = folder.small();
    let asked = edits(json!([
        {"edit": "addSheet", "name": "Totals"},
        {"edit": "values", "sheet": "Totals", "cell": "A1", "rows": [["=Total", 0.25]]},
        {"edit": "formula", "sheet": "Totals", "cell": "C1", "formula": "SUM(Data!B2:B4)*B1"},
        {"edit": "bold", "sheet": "totals", "range": "a1:c1", "bold": true},
        {"edit": "numberFormat", "sheet": "Totals", "range": "C1", "format": "0.0000"},
        {"edit": "note", "text": "First"},
        {"edit": "note", "text": "Second"},
    ]));
    Editor::open(&path, "en").unwrap().edit(&asked).unwrap();
    assert_eq!((cell(&path, "Totals", 1, 3), cell(&path, "Notes", 2, 1)), (Data::Float(15.125), "Second".into()));
    let mut sheet = Spreadsheet::open(&path);
    let row = sheet.editor.read("Totals", "A1:C1").unwrap().concat();
    assert_eq!(row.iter().map(|cell| &*cell.text).collect::<Vec<_>>(), ["=Total", "0.25", "15.1250"]);
    assert!(sheet.model.get_cell_style(3, 1, 3).unwrap().font.b);
}

#[test]
fn one_bad_edit_leaves_the_file_alone() {
    let folder = Folder::new();
    let path = folder.small();
    let before = fs::read(&path).unwrap();
    let formula = |formula| json!({"edit": "formula", "sheet": "Data", "cell": "C1", "formula": formula});
    for (bad, why) in [
        (json!({"edit": "bold", "sheet": "Nowhere", "range": "A1", "bold": true}), "no sheet named “Nowhere”"),
        (json!({"edit": "bold", "sheet": "Data", "range": "totals", "bold": true}), "not a cell or a range"),
        (json!({"edit": "bold", "sheet": "Data", "range": "A1:Z999999", "bold": true}), "Take a part"),
        (json!({"edit": "addSheet", "name": "data"}), "already a sheet"),
        (formula("=SUMM(B2)"), "not understood"),
        (formula("=1+*2"), "not understood"),
        (formula("=IFERROR(webservice(A2),0)"), "outside the workbook"),
    ] {
        let asked = edits(json!([{"edit": "note", "text": "Fine"}, bad]));
        assert_says(Editor::open(&path, "en").unwrap().edit(&asked).unwrap_err(), why);
    }
    assert_eq!(fs::read(&path).unwrap(), before);
}
