use std::io::Write;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, Date32Array, Float64Array, Int64Array, RecordBatch, StringArray, TimestampMicrosecondArray,
};
use flate2::write::GzEncoder;
use parquet::arrow::ArrowWriter;
use serde_json::json;

use crate::support::{all_give, csv, files};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn parquet() -> Vec<u8> {
    let columns: [(&str, ArrayRef); 5] = [
        ("id", Arc::new(Int64Array::from(vec![9_007_199_254_740_993, 9_007_199_254_740_994]))),
        ("paid", Arc::new(Float64Array::from(vec![Some(1.125), None]))),
        ("day", Arc::new(Date32Array::from(vec![20_454, 20_455]))),
        ("at", Arc::new(TimestampMicrosecondArray::from(vec![0, 1]).with_timezone("Europe/Berlin"))),
        ("shop", Arc::new(StringArray::from(vec!["Quay", "Total"]))),
    ];
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn json_in_its_usual_shapes() {
    let two = json!({"columns": ["a", "b"], "sums": {"a": 4, "b": 6}});
    all_give(&[
        (r#"{"ok": true, "data": {"items": [{"a": 1, "b": 2}, {"b": 4, "a": 3}]}}"#, two.clone()),
        (r#"{"a": [1, 3], "b": [2, 4]}"#, two.clone()),
        (r#"{"a": {"0": 1, "1": 3}, "b": {"0": 2, "1": 4}}"#, two.clone()),
        (r#"{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}"#, two.clone()),
        (r#"{"columns": [{"name": "a"}, {"name": "b"}], "rows": [[1, 2], [3, 4]]}"#, two.clone()),
        (r#"[{"page": 1}, [{"a": 1, "b": 2}, {"a": 3, "b": 4}]]"#, two.clone()),
        (
            r#"[{"next": null, "results": [{"a": 1, "b": 2}, {"a": 3, "b": 4}, {"a": NaN, "b": -Infinity}]}]"#,
            two.clone(),
        ),
        (r#"{"ok": true, "a": [1, 3, 0], "b": [2, 4, 0]}"#, two.clone()),
        ("```json\n{\"a\": 1, \"b\": 2}\n{\"b\": 4, \"a\": 3}\n```", two.clone()),
        ("{\n\"a\": 1, \"b\": 2\n}\n{\n\"a\": 3, \"b\": 4\n}\n", two.clone()),
        (r#"[["a", "b"], [1, 2], [3, 4]]"#, two),
        (r#"{"x": {"a": 1}, "y": {"a": 3}}"#, json!({"columns": ["key", "a"], "rows": 2})),
        (
            r#"[{"p": 1.250, "id": 123456789012345678901}, {"p": 2.500}]"#,
            json!({"sums": {"p": 3.75}, "check": false, "examples": {"id": "123456789012345678901"}}),
        ),
        (
            r#"[{"u": null, "t": ["a", "b"]}, {"u": {"n": 1}, "t": []}, {}]"#,
            json!({"columns": ["t", "u.n"], "rows": 3, "list": {"t": true}}),
        ),
        (r#"{"staff": [{"n": 1}], "sales": [{"a": 1}, {"a": 2}]}"#, json!({"sheets": ["sales", "staff"], "rows": 2})),
        ("[id],[name]\n1,a\n", json!({"columns": ["[id]", "[name]"]})),
    ]);
}

#[test]
fn records_far_apart_share_their_columns() {
    let lines = "{\"a\": 1, \"note\": \"a line of some length\"}\n".repeat(30_000) + "{\"late\": 5, \"a\": 2}";
    let expected = json!({"columns": ["a", "note", "late"], "sums": {"a": 30_002, "late": 5}});
    csv(&lines).gives(&[], expected.clone());
    csv(format!("[{}]", lines.replace('\n', ","))).gives(&[], expected);
}

#[test]
fn tables_in_markup() {
    all_give(&[
        (
            "<table><tr><th>a<th>b<tr><td>x<td>12<sup>[1]</sup><tr><td>y<td><span style='display: none'>003</span>3\
             <tr><td>z<td x:num='1234.5'>1,235<tr><td>w<td>5<sup>2</sup></table>",
            json!({"sums": {"b": 1249.5}, "changes": {"unread:b": 1}}),
        ),
        (
            "<html><style>td>b{}</style><table><tr><td>Bank</table><table><tr><th>Shop<th>Caf&eacute;<br>sales\
             <tr><td rowspan=2>A&amp;B<td>1&nbsp;200,50<tr><td><b>3,00</b><tr><td colspan=1>Total<td>1 203,50</table>",
            json!({"columns": ["Shop", "Café sales"], "sums": {"Café sales": 1203.5}, "blanks": {"Shop": 0}, "examples": {"Shop": "A&B"}}),
        ),
        (
            r#"<?xml version="1.0"?><Workbook><Styles><Style ss:ID="a"/></Styles><Worksheet ss:Name="S"><Table>
             <Row><Cell><Data ss:Type="String">a</Data></Cell><Cell><Data ss:Type="String">b</Data></Cell></Row>
             <Row><Cell><Data ss:Type="String">x</Data></Cell><Cell><Data ss:Type="Number">1.125</Data></Cell></Row>
             <Row><Cell ss:Index="2"><Data ss:Type="Number">2.125</Data></Cell></Row></Table></Worksheet></Workbook>"#,
            json!({"rows": 2, "sums": {"b": 3.25}, "check": false}),
        ),
    ]);
}

#[test]
fn parquet_keeps_its_values() {
    let expected = json!({
        "rows": 2, "distinct": {"id": 2}, "sums": {"paid": 1.125}, "blanks": {"paid": 1}, "check": false,
        "min": {"day": "2026-01-01", "at": "1970-01-01T01:00:00"}
    });
    csv(parquet()).gives(&[], expected);
}

#[test]
fn gzip_is_unpacked() {
    csv(gzip(b"a;b\nx;1,5\n")).gives(&[], json!({"sums": {"b": 1.5}}));
    csv(gzip(b"{\"a\": 1}\n{\"a\": 2}\n")).gives(&[], json!({"sums": {"a": 3}}));
}

#[test]
fn stacked_files_keep_their_own_marks_and_orders() {
    let both = files(&[
        ("jan.csv", b"day,paid,qty\n01/13/2026,$2.40,5\n"),
        ("feb.csv", b"day;paid;qty\n03.02.2026;1.000,50 $;1.200\n"),
        ("mar.csv", b"day,paid,qty\n14/03/2026,$1.10,\"1,000\"\n"),
    ]);
    let expected = json!({
        "sums": {"paid": 1004, "qty": 2205}, "dates": {"day": ["2026-01-13", "2026-03-14"]}, "check": false, "changes": {}
    });
    both.gives(&[], expected);
    assert_eq!(both.read(&[]).unwrap().rows([1])[0][0], "2026-02-03");
}

#[test]
fn files_are_stacked_by_column_name() {
    let both =
        files(&[("jan.csv", b"shop,qty\nQuay,4\nHill,6\nTotal,10\n"), ("feb.csv", b"February\nQty;Shop\n5;Mill\n")]);
    both.gives(&[], json!({"columns": ["shop", "qty", "source file"], "sums": {"qty": 15}, "changes": {"totals:jan.csv": 1, "titles:feb.csv": 1}}));
    let table = both.read(&[]).unwrap();
    assert_eq!(table.rows([2]), [["Mill", "5", "feb.csv"]]);
    assert_eq!((table.source(2), table.source_row(2)), (Some("feb.csv"), 3));
}

#[test]
fn a_column_that_only_some_files_have_is_blank_in_the_others() {
    let both = files(&[("jan.csv", b"shop,qty\nQuay,4\nHill,6\n"), ("feb.csv", b"shop,tip,qty\nMill,1,5\n")]);
    both.gives(&[], json!({"sums": {"qty": 15, "tip": 1}, "changes": {"unshared:tip": 2}}));
}
