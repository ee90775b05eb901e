use std::fs;

use arrow_array::types::Int8Type;
use arrow_array::{BooleanArray, DictionaryArray, DurationSecondArray, Int64Array, TimestampSecondArray};
use workings_analysis::workbook::ShownCell;

use super::*;
use crate::shop::assert_says;

fn mixed() -> Vec<(&'static str, ArrayRef)> {
    vec![
        ("total", Arc::new(Float64Array::from(vec![1234.5, f64::NAN]))),
        ("day", Arc::new(TimestampSecondArray::from(vec![1_735_689_600, -2_524_521_600]))),
        ("id", Arc::new(Int64Array::from(vec![7, 1_234_567_890_123_456_789]))),
        ("=note", texts(&["=1+1", "007"])),
        ("shop", Arc::new([Some("Café"), None].into_iter().collect::<DictionaryArray<Int8Type>>())),
        ("paid", Arc::new(BooleanArray::from(vec![true, false]))),
        ("took", Arc::new(DurationSecondArray::from(vec![129_600, 5]))),
    ]
}

#[test]
fn values_keep_their_kinds_and_text_stays_text() {
    let folder = Folder::new();
    let (path, notice) = folder.write("results.xlsx", mixed(), &Dashboard::default());
    let data = |row, column| cell(&path, "Data", row, column);
    assert_eq!((data(2, 1), data(3, 1), notice), (Data::Float(1234.5), Data::Empty, None));
    assert!(matches!(data(2, 2), Data::DateTime(day) if day.as_f64() == 45_658.0));
    assert!(matches!(data(2, 7), Data::DateTime(took) if took.is_duration() && took.as_f64() == 1.5));
    // Excel has no dates before 1900, and rounds a number to 15 digits.
    let kept_as_text = [data(3, 2), data(3, 3), data(1, 4), data(2, 4), data(3, 4), data(2, 5)];
    assert_eq!(kept_as_text, ["1890-01-01", "1234567890123456789", "=note", "=1+1", "007", "Café"]);
    assert_eq!((data(2, 3), data(2, 6)), (Data::Float(7.0), Data::Bool(true)));
    assert!(open(&path).worksheet_formula("Data").unwrap().is_empty());
    assert_says(parts(&path, "xl/styles"), "&quot;€&quot;#,##0.00");
    assert_says(parts(&path, "xl/worksheets/sheet1"), "state=\"frozen\"");
}

#[test]
fn a_csv_export_is_safe_to_open() {
    let folder = Folder::new();
    assert_eq!(
        workbook::write_table(&folder.path("out.csv"), &folder.arrow(mixed()), &[], &Stop::default()).unwrap(),
        2
    );
    let expected = "\u{feff}total,day,id,'=note,shop,paid,took\n\
        1234.5,2025-01-01,7,'=1+1,Café,TRUE,36:00:00\n\
        ,1890-01-01,1234567890123456789,007,,FALSE,0:00:05\n";
    assert_eq!(fs::read_to_string(folder.path("out.csv")).unwrap(), expected);
}

/// Every write to this device fails as on a full disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_in_plain_words() {
    let folder = Folder::new();
    for path in ["out.csv", "out.xlsx"].map(|name| folder.path(name)) {
        std::os::unix::fs::symlink("/dev/full", &path).unwrap();
        let written = workbook::write_table(&path, &folder.arrow(mixed()), &[], &Stop::default());
        assert_says(written.unwrap_err(), "the disk is full. Free some space");
    }
}

#[test]
fn each_chart_has_a_valid_sheet_with_its_table_and_a_native_chart() {
    let series =
        json!([{"name": "A", "points": [["2025-02", 2]]}, {"name": "B", "points": [["2025-01", 1], ["2025-02", 3]]}]);
    let long = "=(What: sells/most?) in the 😀😀 whole of the year";
    let dashboard = charts(json!([
        {"title": long, "type": "line", "axis": "time", "series": series},
        {"title": long, "type": "scatter", "axis": "number", "series": [{"name": "A", "points": [[1, 5], [1, 6]]}]},
        {"title": "data", "type": "table", "series": series},
        {"title": "'", "type": "bar"},
    ]));
    let folder = Folder::new();
    let (path, _) = folder.write("results.xlsx", mixed(), &dashboard);
    let names = open(&path).sheet_names();
    assert_eq!(
        names,
        ["Data", "=(What sells most ) in the 😀…", "=(What sells most ) in the… 2", "Data 2", "’", "Changes"]
    );
    assert_eq!([2, 3].map(|column| cell(&path, &names[1], 2, column)), [Data::Empty, Data::Float(1.0)]);
    assert!(matches!(cell(&path, &names[1], 3, 1), Data::DateTime(month) if month.as_f64() == 45_689.0));
    assert_eq!([2, 3].map(|row| cell(&path, &names[2], row, 2)), [5.0, 6.0]);
    let drawn = parts(&path, "xl/charts/");
    assert_eq!(drawn.matches("<c:chartSpace").count(), 2);
    assert_says(&drawn, "!$C$2:$C$3</c:f>");
}

#[test]
fn a_skipped_period_is_an_empty_row_so_that_the_chart_has_its_gap() {
    let cases: [(&[&str], &[&str]); 7] = [
        (&["2024-11", "2025-01"], &["Nov 2024", "Dec 2024", "Jan 2025"]),
        (&["2024-Q4", "2025-Q2"], &["2024-Q4", "2025-Q1", "2025-Q2"]),
        (&["1990", "2000", "2020"], &["1990", "2000", "2010", "2020"]),
        (&["2025-01-06", "2025-01-13", "2025-01-27"], &["2025-01-06", "2025-01-13", "2025-01-20", "2025-01-27"]),
        (&["2025-01-03", "2025-01-20", "2025-03-02"], &["2025-01-03", "2025-01-20", "2025-03-02"]),
        (&["2025-01-01T09:00", "2025-01-01T10:30"], &["2025-01-01 09:00:00", "2025-01-01 10:30:00"]),
        (&["2025-01", "Total"], &["2025-01", "Total"]),
    ];
    for (places, expected) in cases {
        let points: Vec<_> = places.iter().map(|place| json!([place, 1])).collect();
        let series = json!([{"name": "A", "points": points}]);
        let dashboard = charts(json!([{"type": "line", "axis": "time", "series": series}]));
        let folder = Folder::new();
        let mut editor = Editor::open(&folder.write("results.xlsx", mixed(), &dashboard).0, "en").unwrap();
        let rows = editor.read(&editor.sheet_names()[1], &format!("A2:B{}", expected.len() + 1)).unwrap();
        assert_eq!(rows.iter().map(|row| &row[0].text).collect::<Vec<_>>(), expected);
        assert_eq!(rows.iter().filter(|row| row[1].number.is_some()).count(), places.len());
    }
}

#[test]
fn the_answer_goes_along_with_its_figures_caveats_and_warnings() {
    let dashboard = json!({
        "answer": "=Up 3.4 times", "rowsUsed": 1250, "rowsTotal": 1204, "caveats": ["No costs"],
        "kpis": [{"label": "Sales", "value": 48210.5, "format": "currency:EUR", "change": 0.12, "compare": "last year"}],
        "findings": [{"text": "Quay leads", "confidence": "high"}],
        "unverified": [{"text": "3.4", "where": "answer"}],
    });
    let folder = Folder::new();
    let (path, _) = folder.write("results.xlsx", mixed(), &serde_json::from_value(dashboard).unwrap());
    let rows = Editor::open(&path, "en").unwrap().read("Answer", "A1:D13").unwrap();
    let line = |row: &Vec<ShownCell>| row.iter().map(|cell| format!("{} ", cell.text)).collect::<String>();
    let expected = [
        "Answer",
        "=Up 3.4 times",
        "Unverified: 3.4 was typed, not computed from the data.",
        "Based on 1,250 rows, from 1,204 in the file.",
        "",
        "Key figures Value Change Compared with",
        "Sales €48,210.50 +12.0% last year",
        "",
        "Findings Confidence",
        "Quay leads High",
        "",
        "Caveats",
        "No costs",
    ];
    assert_eq!(rows.iter().map(|row| line(row).trim().to_owned()).collect::<Vec<_>>(), expected);
    assert_eq!(cell(&path, "Answer", 7, 2), 48210.5);
}

#[test]
fn a_table_that_no_sheet_can_hold_goes_whole_to_exports() {
    let long = "x".repeat(32_768);
    let rows: ArrayRef = Arc::new(BooleanArray::from(vec![true; 1_048_576]));
    for (column, why) in [(rows, "1,048,575 rows"), (texts(&[&long]), "32,767 characters")] {
        let folder = Folder::new();
        let (path, notice) = folder.write("results.xlsx", vec![("a", column.clone())], &Dashboard::default());
        let export = fs::read_dir(folder.path("exports")).unwrap().next().unwrap().unwrap();
        assert_eq!(fs::read_to_string(export.path()).unwrap().lines().count(), column.len() + 1);
        assert_says(notice.as_ref().unwrap(), why);
        assert_says(notice.as_ref().unwrap(), export.file_name().to_str().unwrap());
        assert_eq!(cell(&path, "Data", 1, 1), *notice.unwrap());
        let refusal =
            workbook::write_table(&folder.path("out.xlsx"), &folder.path("cleaned.arrow"), &[], &Stop::default());
        assert_says(refusal.unwrap_err(), why);
    }
}
