use serde_json::{Value, json};

use crate::support::{all_give, csv, faults};

/// Each case is the cells of one column `v`, with bars between them.
#[track_caller]
fn columns_give(key: &str, cases: &[(&str, Value)]) {
    let fault = |(cells, want): &(&str, Value)| {
        let rows: String = cells.split('|').map(|cell| format!("x\t{cell}\n")).collect();
        let found = faults(&csv(format!("k\tv\n{rows}")).look(&["header=1"]), &json!({key: {"v": want}}));
        found.first().map(|fault| format!("{cells}: {fault}\n"))
    };
    let failures: String = cases.iter().filter_map(fault).collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn numbers() {
    columns_give(
        "sums",
        &[
            ("1.234,-|12,50|3,--", json!(1249.5)),
            ("Fr. 12.–|Fr.3.50", json!(15.5)),
            ("+1 200,5|- 0,5", json!(1200)),
            ("-.5|.25|3.", json!(2.75)),
            ("1e3|2.5E-1", json!(1000.25)),
            ("USD -5.00|$7.00|2.00 USD", json!(4)),
            ("R$ 1.234,56|-R$ 4,56", json!(1230)),
            ("1 200,00 zł|5,50 zł", json!(1205.5)),
            ("kr 1.234,50|12,00 kr.", json!(1246.5)),
            ("Rp1.250.000|Rp750.000", json!(2_000_000)),
            ("100.00 CR|30.00 DR", json!(70)),
            ("100.00|30.00 CR|5.00", json!(75)),
            ("12,00 S|30,00 H", json!(18)),
            ("(12.5%)|50 %", json!(0.375)),
            ("▲1,200円|3,000円", json!(1800)),
            ("'-5.5|6", json!(0.5)),
            ("000012.50|000001.25", json!(13.75)),
            ("0.1|0.2|0.30000000000000004", json!(0.6)),
            ("5|6|7|about 9", json!(18)),
            ("$5.00|$ -|$2.00", json!(7)),
            ("26:30:00|01:15:00", json!(27.75)),
            ("2:30:00|1 day, 2:00:00|0 days 01:30:00|1.01:00:00", json!(55)),
            ("PT1H30M|P1DT2H", json!(27.5)),
            ("1h 30m|45m|2 hours", json!(4.25)),
            ("１２３|△２３|٥", json!(105)),
            ("\\1,200|\\800", json!(2000)),
            ("120|135*", json!(255)),
            ("980 [p]|1,200.5[4]|5.5 e|[c]|14 (r)", json!(2200)),
            ("12.5 C|11.0", json!(23.5)),
            ("1.5|inf|2.5", json!(4)),
        ],
    );
}

#[test]
fn what_only_looks_like_a_number_stays_text() {
    let cases = [
        "+4915112345678|+4915112345679",
        "1001|1002|C1003|1004|C1005|1006",
        "1|2|3|4|5+|5+",
        "10.0.0.1|192.168.100.200|10.0.0.2",
        "1.2.3|1.10.2|2.0.11",
        "R100|R200",
        "1-5|6-10|11-20",
        "2010-11|2011-12|2012-13",
        "2010/11|2011/12",
        "09:15|17:30",
        "F|F|F",
        "NO|NO",
        "1234567890123456|1234567890123457",
        "May|June",
        "5m|10m",
        "H2.05|H1.12",
        "4980****|4981****",
        "30 days|60 days",
        "CAD-001|CAD-002",
        "Jan-05|Jan-06|Jan-07",
        "Jan-30|Jan-31|Feb-01|Feb-02",
        "09.2026|10.2026",
        "01.05|02.05|14.05",
        "13.05.|14.05.",
        "08.30|17.45",
        "1404/10/23|1404/02/31",
        "[x]|[x]",
        "2025-11|2025-12|2025-13|2025-14",
        "2024-01|2024-02|2024-03|2024-04|2025-01",
        "4.11111E+15|5.50001E+15",
    ];
    columns_give("kinds", &cases.map(|cells| (cells, json!("text"))));
}

#[test]
fn dates() {
    let march = [
        "2026/3/5",
        "2026.03.05.",
        "5. 3. 2026",
        "05.03.26",
        "5th March 2026",
        "Thursday, March 5, 2026",
        "05MAR2026",
        "5-Mar-26",
        "5 de marzo de 2026",
        "jeu. 5 mars 2026",
        "5 marca 2026",
        "5 марта 2026 г.",
        "2026. március 5.",
        "5 mrt 2026",
        "2026年3月5日(木)",
        "2026년 3월 5일",
        "2026. 3. 5.",
        "令和8年3月5日",
        "115/03/05",
        "2569-03-05",
        "民國115年3月5日",
        "R08.03.05",
        "2026年3月5日 星期四",
        "２０２６年３月５日",
        "20260305|20260305",
        "2026-03-05T00:00:00Z",
    ];
    columns_give("min", &march.map(|cell| (cell, json!("2026-03-05"))));
    let afternoon = [
        "2026-03-05 2:05 PM",
        "2026-03-05T14:05:00.000+01:00",
        "Thu, 05 Mar 2026 14:05:00 GMT",
        "Thu Mar  5 14:05:00 2026",
        "Mar 5, 2026 at 2:05pm",
        "05.03.2026, 14:05 Uhr",
        "2026-03-05-14.05.00",
        "2026/3/5 下午 2:05",
        "2026年3月5日 14時05分",
        "05/Mar/2026:14:05:00 +0000",
        "2026-03-05 14:05:00 PST",
        "5 mars 2026 à 14h05",
        "2026년 3월 5일 14시 05분",
        "Thu Mar 05 2026 14:05:00 GMT+0100 (Central European Time)",
        "2026-03-05 14:05:00 +0000 UTC",
        "2026-03-05T14:05:00+01:00[Europe/Paris]",
        "2026-03-05 14:05 Europe/Berlin",
        "20260305T140500Z",
        "14:05 2026-03-05",
    ];
    columns_give("min", &afternoon.map(|cell| (cell, json!("2026-03-05T14:05:00"))));
    columns_give(
        "dates",
        &[
            ("Jan-26|Feb-26", json!(["2026-01-01", "2026-02-01"])),
            ("Nov-25|Dec-25|Jan-26", json!(["2025-11-01", "2026-01-01"])),
            ("Dec-23|Jun-24|Dec-24|Jun-25|Dec-25", json!(["2023-12-01", "2025-12-01"])),
            ("01/2026|02/2026", json!(["2026-01-01", "2026-02-01"])),
            ("2011-11|2011-12", json!(["2011-11-01", "2011-12-01"])),
            ("2026-02-28|2026-02-30|2026-03-01|2026-03-02", json!(["2026-02-28", "2026-03-02"])),
            ("2026-01-01|46024|2026-01-03", json!(["2026-01-01", "2026-01-03"])),
            ("24/03/05|24/03/18|24/03/29|24/04/02", json!(["2024-03-05", "2024-04-02"])),
        ],
    );
}

#[test]
fn a_name_says_what_digits_are() {
    let kind = |kinds: Value| json!({"kinds": kinds});
    all_give(&[
        ("n,created\n1,1767225600\n2,1767312000\n3,1767398400\n", json!({"min": {"created": "2026-01-01"}})),
        ("n,Born\n1,15/03/45\n2,20/07/62\n3,25/05/09\n", json!({"dates": {"Born": ["1945-03-15", "2009-05-25"]}})),
        ("n,Sort code\n1,20-11-05\n2,30-12-19\n3,11-01-22\n", kind(json!({"Sort code": "text"}))),
        ("n,version\n1,1.10\n2,1.9\n3,1.1\n", json!({"distinct": {"version": 3}})),
        ("n,Room\n1,101\n2,102\n3,12A\n4,104\n", json!({"blanks": {"Room": 0}})),
        ("n,Number of guests\n1,2\n2,3\n3,ask\n", kind(json!({"Number of guests": "number"}))),
        ("n,Week\n1,2026-01\n2,2026-02\n3,2026-03\n", kind(json!({"Week": "text"}))),
        ("n,Quarter\n1,2025-01\n2,2025-02\n3,2025-04\n", kind(json!({"Quarter": "text"}))),
        ("n,Invoice\n1,1/2026\n2,2/2026\n", kind(json!({"Invoice": "text"}))),
        ("n,Month\n1,202512\n2,202601\n", json!({"dates": {"Month": ["2025-12-01", "2026-01-01"]}})),
        ("n,Date\n1,260113\n2,260114\n", kind(json!({"Date": "text"}))),
        ("n,EAN\n1,4.00638E+12\n2,40063813\n", json!({"kinds": {"EAN": "text"}, "changes": {"digits:EAN": 1}})),
        ("n,GDP\n1,4.00638E+12\n2,2000000\n", json!({"kinds": {"GDP": "number"}, "changes": {"digits:GDP": 1}})),
        ("n,Date\n1,050113\n2,050114\n3,051201\n", kind(json!({"Date": "text"}))),
        ("n,Due date amount\n1,45000\n2,32000\n", json!({"sums": {"Due date amount": 77000}})),
        ("n,Pay to date\n1,45000\n2,46000\n3,38000\n", kind(json!({"Pay to date": "number"}))),
    ]);
}

#[test]
fn a_question_is_asked_only_where_two_readings_are_honest() {
    all_give(&[
        ("d,n\n01/01/2026,1\n02/02/2026,2\n", json!({"guesses": {}})),
        ("d;n\n01.02.2026;1\n03.02.2026;2\n", json!({"guesses": {}, "dates": {"d": ["2026-02-01", "2026-02-03"]}})),
        ("d,n\n03/01/2026,1\n03/02/2026,2\n03/04/2026,1\n", json!({"guesses": {"date-order": "mdy"}})),
        ("d,n\n01/03/2026,$1\n02/03/2026,$2\n04/03/2026,$1\n", json!({"guesses": {"date-order": "dmy"}})),
        (
            "d,n\n1/1/26,1\n2/1/26,1\n3/1/26,1\n4/1/26,1\n5/1/26,1\n6/1/26,1\n",
            json!({"guesses": {"date-order": "mdy"}}),
        ),
        (
            "d,n\n13/01/2026,1\n01/14/2026,2\n15/01/2026,2\n",
            json!({"guesses": {"date-order": "dmy"}, "changes": {"unread:d": 1}}),
        ),
        ("a,n\nx,\"1,250\"\ny,900\n", json!({"guesses": {}, "sums": {"n": 2150}})),
        ("a;n\nx;$1,250\ny;$2,500\n", json!({"guesses": {}, "sums": {"n": 3750}})),
        ("a;n\nx;1,250\ny;2,500\n", json!({"guesses": {"decimal-mark": "comma"}})),
        ("a,n\nx,1.250\ny,2.500\n", json!({"guesses": {"decimal-mark": "point"}})),
        ("a,n\nx,0.250\ny,2.500\n", json!({"guesses": {}})),
        ("a;n;m\nx;1.250;1,5\ny;2.500;2\n", json!({"guesses": {}, "sums": {"n": 3750}})),
        ("a;n\nx;1.5\ny;2,5\nz;3,5\n", json!({"guesses": {"decimal-mark": "comma"}, "changes": {"unread:n": 1}})),
        (
            "a,n\nx,$5\ny,€7\nz,$1\n",
            json!({"guesses": {"currencies:n": "$"}, "sums": {"n": 6}, "changes": {"currencies:n": 1}}),
        ),
        (
            "t,n\n2026-03-28T10:00+01:00,1\n2026-03-30T10:00+02:00,1\n",
            json!({"guesses": {}, "max": {"t": "2026-03-30T10:00:00"}}),
        ),
        (
            "t,n\n2026-03-28T10:00-05:00,1\n2026-03-30T10:00+02:00,1\n",
            json!({"guesses": {"offsets:t": "utc"}, "max": {"t": "2026-03-30T08:00:00"}}),
        ),
        ("a;n\nx;1.200 €\ny;950 €\n", json!({"guesses": {}, "sums": {"n": 2150}})),
        (
            "d,n\n2026-01-02,1\n2026-11-02,1\n13/02/2026,1\n20/02/2026,1\n",
            json!({"guesses": {"swapped:d": "undo"}, "dates": {"d": ["2026-02-01", "2026-02-20"]}}),
        ),
        ("d,n\n2026-01-05,1\n2026-01-12,1\n15/01/2026,1\n20/01/2026,1\n", json!({"guesses": {}})),
        ("a,lap\nx,45:30\ny,1:02:10\n", json!({"guesses": {"duration:lap": "minutes"}})),
    ]);
}

#[test]
fn each_option_shows_its_effect() {
    let look = csv("d;n\n03/04/2026;1.250\n05/02/2026;2.500\n").look(&[]);
    let labels: Vec<_> =
        look.checks.iter().flat_map(|check| &check.options).map(|option| option.label.as_str()).collect();
    assert_eq!(
        labels,
        [
            "A point marks decimals: 1.250 is 1.25",
            "A comma marks decimals: 1.250 is 1250",
            "Day first: 03/04/2026 is 3 April 2026",
            "Month first: 03/04/2026 is 4 March 2026",
        ]
    );
}

#[test]
fn text_is_flagged_and_left_as_written() {
    columns_give(
        "spellings",
        &[("North|north|North|New  York|New York|South", json!([["North", "north"], ["New  York", "New York"]]))],
    );
    columns_give(
        "list",
        &[
            ("['a', 'b']|[]|['c']", json!(true)),
            ("tea; bun|bun|bun; tea; jam", json!(true)),
            ("Lee, Ann|Ray, Bo|Fox, Cy", json!(false)),
        ],
    );
    columns_give(
        "blanks",
        &[
            ("male|NA|female", json!(1)),
            ("EMEA|NA|APAC", json!(0)),
            ("a|NULL|-|None", json!(1)),
            ("ja|nein|n/a", json!(1)),
        ],
    );
    columns_give(
        "currency",
        &[("5 €|6 €", json!("EUR")), ("$5|$6", json!("$")), ("$5|6 CAD", json!("CAD")), ("5|6", json!(null))],
    );
}

#[test]
fn a_placeholder_is_blank_where_it_stands_far_from_the_rest() {
    columns_give(
        "blanks",
        &[
            ("2025-03-01|9999-12-31|1900-01-01|2025-06-30", json!(2)),
            ("31.12.9999|13.03.2025|01.01.0001", json!(2)),
            ("1970-01-01 00:00:00|2025-06-30 10:00:00", json!(1)),
            ("13/01/2026|14/01/0226|15/01/2026", json!(1)),
            ("1970-01-01|1970-02-01|1971-05-01", json!(0)),
            ("1900-01-01|1950-01-01|2000-01-01", json!(0)),
            ("4.5|-9999|-3|-999.9", json!(2)),
            ("1|5|99|3|99", json!(2)),
            ("1|5|99|3", json!(0)),
            ("-45|-99|20", json!(0)),
            ("$4|-$99|$20", json!(0)),
        ],
    );
    let file = csv("n,rain,price\n1,-999,-999\n2,4,5\n3,6,7\n");
    let expected =
        json!({"sums": {"rain": 10}, "guesses": {"placeholders:rain": "blank"}, "changes": {"missing:rain": 1}});
    file.gives(&[], expected);
    file.gives(&["placeholders:rain=keep"], json!({"sums": {"rain": -989}, "changes": {}}));
}

#[test]
fn a_zero_is_one_value_on_either_side() {
    all_give(&[("item,amount\nTea,0.00 Cr\nPie,0.00 Dr\nJam,1.50 Dr\n", json!({"distinct": {"amount": 2}}))]);
}
