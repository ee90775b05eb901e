use serde_json::json;

use crate::support::{csv, files};

#[test]
fn an_answer_closes_its_check() {
    let file = csv("d;n\n03/04/2026;1.250\n05/02/2026;2.500\n");
    let answers = ["date-order=mdy", "decimal-mark=point"];
    file.gives(&answers, json!({"check": false, "dates": {"d": ["2026-03-04", "2026-05-02"]}, "sums": {"n": 3.75}}));
    let settled: Vec<_> = file.look(&answers).settled.into_iter().map(|check| check.guess).collect();
    assert_eq!(settled, ["mdy", "point"]);

    csv("shop,qty\nQuay,40\nHill,57\nMill,12\nTotal,115\n")
        .gives(&["total-rows=keep"], json!({"rows": 4, "check": false}));
    let mixed = csv("a,n\nx,$5\ny,€7\nz,$1\n");
    mixed.gives(&["currencies:n=split"], json!({"sums": {"n ($)": 6, "n (EUR)": 7}, "changes": {}}));
    mixed.gives(&["currencies:n=together"], json!({"sums": {"n": 13}, "currency": {"n": null}}));
}

#[test]
fn the_reading_can_be_corrected() {
    let file = csv("a,b\n007,5\n8,6\n");
    file.gives(&["header=none"], json!({"rows": 3, "columns": ["column1", "column2"]}));
    file.gives(&["header=2"], json!({"rows": 1, "columns": ["007", "5"], "changes": {"titles": 1}}));
    file.gives(&["delimiter=none"], json!({"columns": ["a,b"]}));
    file.gives(
        &["kind:a=number", "name:a=code", "currency:b=eur"],
        json!({"sums": {"code": 15}, "currency": {"b": "EUR"}}),
    );
    file.gives(&["kind:b=text", "meaning:b=anything"], json!({"kinds": {"b": "text"}}));
    csv("t,n\n1767225600,1\n").gives(&["kind:t=date"], json!({"min": {"t": "2026-01-01"}}));
    csv(b"a,b\n\xe8aj,1\n").gives(&["encoding=windows-1250"], json!({"examples": {"a": "čaj"}}));
    csv(b"a\0,\0b\0\n\0x\0,\x001\0\n\0").gives(&["encoding=utf-16le"], json!({"sums": {"b": 1}}));
}

#[test]
fn an_answer_that_the_file_disproves_is_reported_and_not_used() {
    let file = csv("d,e,town,n,paid\n01/13/2026,02/03/2026,Köln,1.5,$2\n");
    let stale = [
        "date-order=dmy",
        "decimal-mark=comma",
        "encoding=latin1",
        "delimiter=;",
        "kind:town=number",
        "currency:paid=EUR",
    ];
    for answer in stale {
        let expected = json!({
            "contradicted": [answer.split('=').next()], "min": {"e": "2026-02-03"}, "examples": {"town": "Köln"},
            "sums": {"n": 1.5}, "currency": {"paid": "$"}
        });
        file.gives(&[answer], expected);
    }
}

#[test]
fn a_mistyped_answer_is_refused_with_the_choices() {
    let file = csv("a,b\nx,1\n");
    for (answer, hint) in [
        ("dates=dmy", "date-order"),
        ("date-order=day", "dmy, mdy"),
        ("kind:c=text", "a and b"),
        ("header=9", "past the end"),
        ("encoding=klingon", "windows-1252"),
        ("currency:b=pounds", "EUR"),
        ("sheet=Data", "no sheets"),
    ] {
        let refusal = file.refusal(&[answer]);
        assert!(refusal.contains(hint), "{refusal}");
    }
}

#[test]
fn a_renamed_column_can_still_be_stacked() {
    let both = files(&[("jan.csv", b"shop,paid\nQuay,4\n"), ("feb.csv", b"shop,amount\nHill,6\n")]);
    assert!(both.refusal(&[]).contains("it lacks paid, and it adds amount"));
    both.gives(&["name:amount=paid"], json!({"sums": {"paid": 10}}));
}
