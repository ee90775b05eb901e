//! The sample, saved again as other programs would, gives the same dashboard.

use serde_json::{Value, json};

use crate::support::{SAMPLE, User, items};

/// The sample with its cells rewritten and joined again.
fn resaved(delimiter: &str, rewrite: impl Fn(&str) -> String) -> String {
    SAMPLE.lines().map(|line| line.split(',').map(&rewrite).collect::<Vec<_>>().join(delimiter) + "\r\n").collect()
}

fn date_parts(cell: &str) -> Option<[&str; 3]> {
    cell.split('-').collect::<Vec<_>>().try_into().ok()
}

fn german() -> Vec<u8> {
    let text = resaved(";", |cell| match (date_parts(cell), cell.strip_prefix('€')) {
        (Some([year, month, day]), _) => format!("{day}.{month}.{year}"),
        (_, Some(amount)) => format!("{} €", amount.replace('.', ",")),
        _ => cell.to_owned(),
    });
    let in_windows_1252 = |c: char| if c == '€' { 0x80 } else { u8::try_from(c).unwrap() };
    format!("Umsätze 2025;;\r\n;;\r\n{text}").chars().map(in_windows_1252).collect()
}

fn american_unicode_text() -> Vec<u8> {
    let text = resaved("\t", |cell| match date_parts(cell) {
        Some([year, month, day]) => format!("{}/{}/{year}", month.trim_start_matches('0'), day.trim_start_matches('0')),
        None => format!("\"{cell}\""),
    });
    format!("\u{feff}{text}\r\nSource: the tills\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn json_lines() -> Vec<u8> {
    let names: Vec<_> = SAMPLE.lines().next().unwrap().split(',').collect();
    let record = |line: &str| Value::from_iter(names.iter().copied().zip(line.split(','))).to_string() + "\n";
    SAMPLE.lines().skip(1).map(record).collect::<String>().into()
}

#[test]
fn the_sample_gives_one_dashboard_however_it_is_saved() {
    let user = User::new();
    let card = |folder: &str, content: &[u8]| {
        user.write("sales.txt", content);
        let card = user.json(&["analyze", "sales.txt", "--into", folder]);
        let each = |list: &str, key: &str| items(&card[list]).map(|item| item[key].clone()).collect::<Value>();
        let figures =
            [each("kpis", "value"), each("charts", "title"), each("charts", "series"), each("findings", "text")];
        json!([card["answer"], card["rowsUsed"], card["rowsTotal"], figures])
    };
    let original = card("original", SAMPLE.as_bytes());
    for (name, content) in [("german", german()), ("american", american_unicode_text()), ("lines", json_lines())] {
        assert_eq!(card(name, &content), original, "{name}");
    }
}
