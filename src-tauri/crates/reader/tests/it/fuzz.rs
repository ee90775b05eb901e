//! Whatever the bytes, the reader gives a table whose counts agree, or a refusal. `PROPTEST_CASES` makes the run longer.

use std::sync::LazyLock;

use arrow_array::Array;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::round_trip::seeded;
use crate::support::{csv, samples};

const PIECES: &[&str] = &[
    ",",
    ",",
    ";",
    "\t",
    "|",
    " ",
    "  ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\"",
    "\"\"",
    "'",
    "\\",
    "=",
    "sep=",
    "#",
    "0",
    "1",
    "12",
    "31",
    "2026",
    "99999999999999999999",
    "20260131",
    ".",
    "-",
    "−",
    "+",
    "/",
    ":",
    "e",
    "E",
    "e308",
    "%",
    "(",
    ")",
    "$",
    "€",
    "kr",
    "CR",
    " S",
    "T",
    "Z",
    "PM",
    "Mar",
    "年",
    "月",
    "令和",
    "é",
    "\u{a0}",
    "\u{fdd0}",
    "\u{fdd1}",
    "\0",
    "Total",
    "Average",
    "NA",
    "yes",
    "name",
    "---",
    "{",
    "}",
    "[",
    "]",
    "{\"a\":",
    "null",
    "<table>",
    "</table>",
    "<tr>",
    "<td>",
    "<td rowspan=3>",
    "<th colspan=2>",
];

const ANSWERS: &[&[&str]] = &[&[], &[], &["header=2"], &["header=none"], &["delimiter=space"]];

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut paths: Vec<_> = samples().join("files").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).chain([crate::sources::parquet()]).collect()
});

fn pieces(most: usize) -> impl Strategy<Value = String> {
    vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

fn holds_together(bytes: &[u8], answers: &[&str]) {
    let Ok(table) = csv(bytes).read(answers) else { return };
    for (index, about) in table.look().columns.iter().enumerate() {
        let column = table.column(index);
        assert_eq!((column.len(), column.logical_null_count()), (table.look().rows, about.blanks));
        assert_eq!(table.distribution(index).is_empty(), about.distinct == 0);
    }
    assert_eq!(table.rows(0..table.look().rows).len(), table.look().rows);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text(text in pieces(60), answers in select(ANSWERS)) {
        holds_together(text.as_bytes(), answers);
    }

    #[test]
    fn any_cells(cells in vec(pieces(7), 1..5), kind in select(&["kind:v=number", "kind:v=date", "kind:v=boolean", "header=1"])) {
        let rows: String = cells.iter().map(|cell| format!("x,\"{}\"\n", cell.replace('"', ""))).collect();
        holds_together(format!("k,v\n{rows}").as_bytes(), &["header=1", kind]);
    }

    #[test]
    fn any_damage_to_a_sample(sample in any::<Index>(), edits in vec((any::<Index>(), 0..4_usize, pieces(3)), 1..5)) {
        let mut bytes = sample.get(&SAMPLES).clone();
        for (at, removed, added) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), added.bytes());
        }
        holds_together(&bytes, &[]);
    }
}
