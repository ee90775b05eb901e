use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use serde_json::json;

use crate::support::{Files, files};

/// Rows of cells with commas between them. What parses as a number is stored as one.
fn sheet(name: &str, rows: &[&str]) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.split(',')) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number),
                Err(_) => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    sheet
}

fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Files {
    let mut book = Workbook::new();
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    files(&[("book.xlsx", &book.save_to_buffer().unwrap())])
}

#[test]
fn matching_sheets_are_offered_stacked_first() {
    let file = book([
        sheet("About", &["These are the sales of our shops for the year."]),
        sheet("Jan", &["shop,qty", "Quay,4", "Hill,6"]),
        sheet("Feb", &["qty,shop", "5,Mill"]),
        sheet("Staff", &["name,age", "Ann,30"]),
        sheet("Total", &["shop,qty", "Quay,4", "Hill,6", "Mill,5"]),
    ]);
    let columns = ["shop", "qty", "source sheet"];
    file.gives(
        &[],
        json!({"sheets": ["All of them", "Jan", "Feb", "Staff", "Total"], "columns": columns, "sums": {"qty": 15}}),
    );
    file.gives(&["sheet=feb"], json!({"rows": 1}));
    assert!(file.refusal(&["sheet=Mar"]).contains("All of them, Jan, Feb, Staff and Total"));
}

#[test]
fn a_series_of_sheets_may_gain_a_column_and_is_not_stacked_with_its_total() {
    let file = book([
        sheet("Jan", &["shop,qty", "Quay,14", "Hill,26"]),
        sheet("Feb", &["shop,qty", "Quay,11", "Hill,22"]),
        sheet("Mar", &["shop,qty,note", "Quay,10,rain", "Hill,20"]),
        sheet("Spring", &["shop,qty", "Quay,35", "Hill,68"]),
    ]);
    file.gives(&[], json!({"sums": {"qty": 103}, "guesses": {"total-sheets": "aside"}}));
    assert_eq!(file.look(&[]).stacked, ["Jan", "Feb", "Mar"]);
    file.gives(&["total-sheets=keep"], json!({"sums": {"qty": 206}}));
}

#[test]
fn a_sheet_with_nothing_but_its_total_adds_no_rows() {
    let file = book([
        sheet("Jan", &["day,shop,qty", "2026-01-13,Quay,4", "2026-01-14,Hill,6", "Total,,10"]),
        sheet("Feb", &["day,shop,qty", "2026-02-13,Quay,5", "2026-02-14,Hill,2", "Total,,7"]),
        sheet("Mar", &["day,shop,qty", ",,0", ",,0", "Total,,0"]),
    ]);
    file.gives(&[], json!({"rows": 4, "kinds": {"day": "date"}}));
}

#[test]
fn sheets_are_periods_if_each_names_its_own() {
    let are_periods =
        |names: &str| workings_reader::are_periods(&names.split('|').map(String::from).collect::<Vec<_>>());
    assert!(["Jan|Feb", "Pay 2025|Pay 2026", "Q1|Q2", "Week 1|Week 2", "2026-01|2026-02"].into_iter().all(are_periods));
    assert!(!["Jan|Jan (2)", "Jan|Copy of Jan", "Sheet 1|Sheet 2", "North|South"].into_iter().any(are_periods));
}

#[test]
fn a_format_says_what_a_number_is() {
    let mut cells = sheet("Data", &["paid,share,zip,worked,at,plain"]);
    let formatted = [
        (1.125, "[$€-407] #,##0.00"),
        (0.1169, "0.0%"),
        (1234.0, "00000"),
        (1.25, "[h]:mm:ss"),
        (0.75, "hh:mm"),
        (1.125, "[$-409]0.000"),
    ];
    for (column, (number, code)) in (0..).zip(formatted) {
        cells.write_with_format(1, column, number, &Format::new().set_num_format(code)).unwrap();
    }
    let expected = json!({
        "sums": {"paid": 1.125, "share": 0.1169, "worked": 30, "plain": 1.125}, "currency": {"paid": "EUR", "plain": null},
        "percent": {"share": true}, "examples": {"zip": "01234", "at": "18:00:00"}, "check": false
    });
    book([cells]).gives(&[], expected);
}

#[test]
fn a_format_can_be_all_that_tells_a_debit_from_a_credit() {
    let mut cells = sheet("Data", &["party,owed", "Quay", "Hill"]);
    for (row, amount, code) in [(1, 30, "0.00\" Dr\""), (2, 100, "0.00\" Cr\"")] {
        cells.write_with_format(row, 1, amount, &Format::new().set_num_format(code)).unwrap();
    }
    book([cells]).gives(&[], json!({"sums": {"owed": 70}, "changes": {"signs:owed": 1}}));
}

#[test]
fn a_formula_without_a_value_is_not_zero() {
    let mut cells = sheet("Data", &["shop,qty", "Quay,4", "Hill"]);
    cells.write(2, 1, Formula::new("=B2*2")).unwrap();
    book([cells]).gives(&[], json!({"rows": 2, "min": {"qty": 4}, "changes": {"formulas:qty": 1}}));
}

#[test]
fn a_total_that_was_never_worked_out_is_set_aside() {
    let mut cells = sheet("Data", &["shop,qty", "Quay,4", "Hill,6", "Total"]);
    cells.write(3, 1, Formula::new("=SUM(B2:B3)")).unwrap();
    book([cells]).gives(&[], json!({"rows": 2, "changes": {"totals": 1}}));
}

#[test]
fn a_clock_format_hides_no_days() {
    let mut cells = sheet("Data", &["who,hours", "Ann", "Bo"]);
    for (row, days) in [(1, 0.5), (2, 1.25)] {
        cells.write_with_format(row, 1, days, &Format::new().set_num_format("h:mm")).unwrap();
    }
    book([cells]).gives(&[], json!({"sums": {"hours": 42}}));
}

#[test]
fn a_merged_label_outlives_the_subtotal_beside_it() {
    let mut cells = sheet("Data", &["area,shop,qty", ",Total,10", ",Quay,4", ",Hill,6"]);
    cells.merge_range(1, 0, 3, 0, "North", &Format::new()).unwrap();
    book([cells]).gives(&[], json!({"rows": 2, "blanks": {"area": 0}}));
}

#[test]
fn stored_results_are_read_and_errors_are_listed() {
    let mut cells = sheet("Data", &["shop,qty", "Quay", "Hill", "Mill"]);
    for (row, result) in (1..).zip(["0", "#DIV/0!", "5"]) {
        cells.write(row, 1, Formula::new("=C1").set_result(result)).unwrap();
    }
    book([cells]).gives(&[], json!({"min": {"qty": 0}, "sums": {"qty": 5}, "changes": {"missing:qty": 1}}));
}

#[test]
fn a_merged_label_is_repeated_and_a_merged_amount_is_not() {
    let mut cells = sheet("Data", &["order,item,postage", ",tea", ",bun", "B,jam,2"]);
    cells.merge_range(1, 0, 2, 0, "A", &Format::new()).unwrap();
    cells.merge_range(1, 2, 2, 2, "", &Format::new()).unwrap().write(1, 2, 5).unwrap();
    book([cells]).gives(&[], json!({"rows": 3, "blanks": {"order": 0}, "sums": {"postage": 7}}));
}

#[test]
fn a_stray_cell_in_the_far_corner_is_set_aside() {
    let mut cells = sheet("Data", &["shop,qty", "Quay,4", "Hill,6"]);
    cells.write(1_048_575, 16_383, "x").unwrap();
    book([cells]).gives(&[], json!({"rows": 2, "columns": ["shop", "qty"], "changes": {"notes": 1}}));
}

#[test]
fn csv_text_left_in_one_column_is_split() {
    book([sheet("Data", &["shop;qty", "Quay;4", "Hill;6"])]).gives(&[], json!({"sums": {"qty": 10}}));
}

/// Written record by record, with numbers stored in each of the format's ways and as a formula's result.
#[test]
fn a_binary_workbook_is_read() {
    files(&[("sales.xlsb", include_bytes!("sales.xlsb").as_slice())])
        .gives(&[], json!({"rows": 3, "sums": {"paid": 7.625}, "dates": {"day": ["2026-01-13", "2026-01-15"]}}));
}
