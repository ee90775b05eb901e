//! Random tables, written in random dialects by another CSV library, are read back exactly.

use jiff::civil::{Date, date};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::csv;

#[derive(Clone, Debug)]
struct Style {
    delimiter: u8,
    line_end: &'static str,
    quote_all: bool,
    /// The grouping mark and the decimal mark.
    marks: (&'static str, &'static str),
    /// What stands before and after a negative amount.
    minus: (&'static str, &'static str),
    currency: &'static str,
    dates: &'static str,
    title: &'static str,
    encoding: &'static str,
}

fn styles() -> impl Strategy<Value = Style> {
    let marks = select(&[("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), ("\u{a0}", ",")]);
    let dates = select(&["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%-m/%-d/%Y", "%d-%b-%y", "%B %-d, %Y", "%Y年%-m月%-d日"]);
    let parts = (
        select(b",;\t|"),
        select(&["\n", "\r\n", "\r"]),
        any::<bool>(),
        marks,
        select(&[("-", ""), ("−", ""), ("(", ")"), ("", "-")]),
        select(&["", "$", "€ ", "CHF "]),
        dates,
        select(&["", "Sales report", "Exported: today, by Ann"]),
        select(&["utf-8", "utf-8 with a mark", "utf-16"]),
    );
    parts.prop_map(|(delimiter, line_end, quote_all, marks, minus, currency, dates, title, encoding)| Style {
        delimiter,
        line_end,
        quote_all,
        marks,
        minus,
        currency,
        dates,
        title,
        encoding,
    })
}

type Record = (Date, String, Option<i64>, u16);

fn records() -> impl Strategy<Value = Vec<Record>> {
    let day = (2000_i16..2040, 1_i8..=12, 1_i8..=28).prop_map(|(year, month, day)| date(year, month, day));
    let pieces = select(&["ab", "é", "東", " ", ",", ";", "\t", "|", "\"", "'", "\n", "\r\n", "7", "\\", "="]);
    let text = vec(pieces, 0..6).prop_map(|pieces| format!("x{}z", pieces.concat()));
    vec((day, text, proptest::option::weighted(0.9, -99_999_999_i64..99_999_999), 0..1000_u16), 1..30)
}

fn amount(cents: i64, style: &Style) -> String {
    let digits = (cents.abs() / 100).to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let (before, after) = if cents < 0 { style.minus } else { ("", "") };
    format!("{before}{}{}{}{:02}{after}", style.currency, groups.join(style.marks.0), style.marks.1, cents.abs() % 100)
}

fn write(records: &[Record], style: &Style) -> Vec<u8> {
    let line_end =
        if let [byte] = style.line_end.as_bytes() { ::csv::Terminator::Any(*byte) } else { ::csv::Terminator::CRLF };
    let quoting = if style.quote_all { ::csv::QuoteStyle::Always } else { ::csv::QuoteStyle::Necessary };
    let title =
        if style.title.is_empty() { String::new() } else { [style.title, style.line_end, style.line_end].concat() };
    let mut writer = ::csv::WriterBuilder::new()
        .delimiter(style.delimiter)
        .terminator(line_end)
        .quote_style(quoting)
        .from_writer(title.into_bytes());
    writer.write_record(["day", "note", "paid", "code"]).unwrap();
    for (day, note, cents, code) in records {
        let paid = cents.map_or(String::new(), |cents| amount(cents, style));
        writer.write_record([&day.strftime(style.dates).to_string(), note, &paid, &format!("{code:05}")]).unwrap();
    }
    let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    match style.encoding {
        "utf-8" => text.into_bytes(),
        "utf-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => format!("\u{feff}{text}").into_bytes(),
    }
}

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_table_is_read_back_exactly(mut records in records(), style in styles()) {
        // One date that settles the order, in the last row.
        records.push((date(2026, 1, 31), "last".into(), Some(1), 1));
        let table = csv(write(&records, &style)).read(&[]).unwrap();
        let shown = |(day, note, cents, code): &Record| {
            vec![day.to_string(), note.clone(), cents.map_or(String::new(), |cents| (cents as f64 / 100.0).to_string()), format!("{code:05}")]
        };
        prop_assert_eq!(table.rows(0..99), records.iter().map(shown).collect::<Vec<_>>());
        prop_assert_eq!(&table.look().checks, &[]);
    }
}
