use serde_json::json;

use crate::support::{all_give, csv};

#[test]
fn the_delimiter_is_found() {
    all_give(&[
        ("a;b\n1,5;2,5\n3,5;4,5\n", json!({"delimiter": ";", "sums": {"a": 5}})),
        ("1,5;2,5\n3,5;4,5\n", json!({"delimiter": ";", "rows": 2})),
        ("name\tnote\nAnn\tred, green, blue\nBo\tred, blue, pink\n", json!({"delimiter": "\t"})),
        ("id,tags\n1,a;b;c\n2,d;e;f\n3,g;h;i\n", json!({"delimiter": ","})),
        ("id,path\n1,a|b|c|d\n2,e|f|g|h\n3,i|j|k|l\n", json!({"delimiter": ","})),
        ("id|name\n1|Lee, Ann\n2|Ray, Bo\n", json!({"delimiter": "|"})),
        ("a:b:c\nx:1:2\ny:3:4\n", json!({"delimiter": ":", "sums": {"c": 6}})),
        ("a^b\nx^1\ny^3\n", json!({"delimiter": "^"})),
        ("x y\n1.5 2\n2.5 3\n", json!({"delimiter": " ", "sums": {"y": 5}})),
        ("   x     y\n 1.5     2\n12.5    30\n", json!({"columns": ["x", "y"], "sums": {"y": 32}})),
        (
            "Shop name    Units sold\nOld Town     4\nQuay         16\nMill Lane    2\n",
            json!({"sums": {"Units sold": 22}}),
        ),
        (
            "Day         Shop        Out      In\n2026-01-05  Old Town  12.50\n2026-01-06  Pay              500.00\n",
            json!({"sums": {"Out": 12.5, "In": 500}}),
        ),
        ("a, b, c\n1, \"x, y\", 3\n4, \"z\", 6\n", json!({"columns": ["a", "b", "c"], "examples": {"b": "x, y"}})),
        ("'id','name'\n'1','Lee, Ann'\n'2','Bo'\n", json!({"columns": ["id", "name"], "sums": {"id": 3}})),
        ("\"sep=|\"\na|b\n1,2|3\n", json!({"delimiter": "|", "rows": 1})),
        ("a,b\r\r\n1,2\r\r\n3,4\r\r\n", json!({"rows": 2, "changes": {}})),
        (
            "\"shop,qty,note\"\n\"Quay,4,\"\"a, b\"\"\"\n\"Hill,6,c\"\n",
            json!({"columns": ["shop", "qty", "note"], "sums": {"qty": 10}}),
        ),
    ]);
}

#[test]
fn one_column_is_not_cut_up() {
    all_give(&[
        ("Full name\nAnn Lee\nBo Ray\nCy Fox\n", json!({"columns": ["Full name"], "rows": 3})),
        ("name\nLee, Ann\nRay, Bo\nFox, Cy\n", json!({"columns": ["name"], "rows": 3})),
        ("when\n2026-01-05 10:00:00\n2026-01-06 11:30:00\n", json!({"kinds": {"when": "date"}})),
        ("Amount paid\n1,200.50\n3,400.00\n", json!({"sums": {"Amount paid": 4600.5}})),
        ("link\nhttp://a.example/x\nhttp://b.example/y\n", json!({"columns": ["link"]})),
        (
            "comment\nThe coffee was cold, and late too\nI would come here again any day\n",
            json!({"columns": ["comment"]}),
        ),
        ("4\n5\n6\n", json!({"sums": {"column1": 15}})),
        ("day\nMar 5, 2026\nMar 6, 2026\n", json!({"kinds": {"day": "date"}})),
    ]);
}

#[test]
fn a_stray_quote_costs_no_row() {
    all_give(&[
        ("item,qty\n\"24 screen,2\ncable,3\nplug,4\n", json!({"rows": 3, "sums": {"qty": 9}})),
        ("item,qty\n\"24 screen,2\n\"cable\",3\n\"plug\",4\n", json!({"rows": 3, "sums": {"qty": 9}})),
        (
            "item,qty,note\n\"Big\" Joe,2,\"a\"\nx,3,b\n",
            json!({"examples": {"item": "\"Big\" Joe"}, "sums": {"qty": 5}}),
        ),
        (
            "item,qty\n\"say \"hi\", twice\",2\nx,3\n",
            json!({"examples": {"item": "say \"hi\", twice"}, "sums": {"qty": 5}}),
        ),
        (
            "\"item\",\"qty\"\n\"24\" screen\",\"2\"\n\"x\",\"3\"\n",
            json!({"examples": {"item": "24\" screen"}, "sums": {"qty": 5}}),
        ),
        ("\"item\",\"qty\"\n\"screen 24\"\",\"2\"\n\"x\",\"3\"\n", json!({"rows": 2, "sums": {"qty": 5}})),
        ("item,qty\n\"a \\\"b\\\", c\",2\nx,3\n", json!({"examples": {"item": "a \"b\", c"}, "sums": {"qty": 5}})),
        ("item,qty\n\"24 screen,2\ncable,3\npipe 5\",4\nplug,1\n", json!({"rows": 4, "sums": {"qty": 10}})),
        ("name,town,qty\nAnn,Oslo,1\nBo,\",2\nCy,\",3\nDi,Riga,4\n", json!({"rows": 4, "sums": {"qty": 10}})),
        ("id,note\n1,\"two lines\nand, a comma\"\n2,b\n", json!({"rows": 2})),
        ("\u{feff}\"a\",\"b\"\n\"x\",1\n\u{feff}\"a\",\"b\"\n\"y\",2\n", json!({"rows": 2})),
        ("path,qty\n\"C:\\dir\\\",2\n\"D:\\\",3\n", json!({"examples": {"path": "C:\\dir\\"}, "sums": {"qty": 5}})),
    ]);
}

#[test]
fn line_breaks_in_quotes_survive_the_cut_between_pieces() {
    let row = format!("1,\"{}\"\n", "a line, of a note\n".repeat(40));
    csv(format!("n,note\n{}", row.repeat(4000)))
        .gives(&[], json!({"rows": 4000, "sums": {"n": 4000}, "distinct": {"note": 1}}));
}

#[test]
fn a_pound_sign_is_not_taken_for_a_letter() {
    csv(b"day,shop,paid\n05 Jan 2026,TESCO,\xa312.50\n")
        .gives(&[], json!({"sums": {"paid": 12.5}, "currency": {"paid": "GBP"}}));
}

#[test]
fn the_last_row_can_settle_encoding_order_and_mark() {
    let mut text =
        format!("day;town;paid\n{}", "01/02/2026;Bonn and a long way round;1.250\n".repeat(10_000)).into_bytes();
    text.extend(b"01/13/2026;M\xfcnchen Gr\xf6\xdfe;0.5\n");
    let expected = json!({
        "dates": {"day": ["2026-01-02", "2026-01-13"]}, "examples": {"town": "München Größe"}, "sums": {"paid": 12_500.5}, "check": false
    });
    csv(text).gives(&[], expected);
}

#[test]
fn row_names_with_no_heading_stand_apart_where_spaces_separate() {
    let text = "\"a\" \"b\" \"c\"\n\"x\" 10 20 37\n\"y\" 11 25 31\n\"z\" 12 22 32\n\"w\" 5 7 9\n";
    all_give(&[(text, json!({"rows": 4, "sums": {"a": 38, "c": 109}}))]);
}
