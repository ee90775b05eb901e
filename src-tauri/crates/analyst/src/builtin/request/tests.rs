//! Each `.txt` file in `tests/requests` names its tables on its first line, and then has a case on each line:
//! requests said one after the other, parted by ` | `, then ` => ` and what the last of them comes to.
//! One that ends in … is a draft, and comes to its completions.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use workings_reader::Reading;

use super::{Request, complete, nearest, read};
use crate::builtin::plan::{Lines, Stage};
use crate::builtin::spec::Item;
use crate::builtin::suggestions;
use crate::builtin::tables::Tables;
use crate::builtin::wording::describe;

const SAMPLE: &str = "../../../../../resources/sample/cafe-sales.csv";

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/requests")
}

fn tables(files: &str) -> Tables {
    let reading = Reading::default();
    let read = |file| {
        let path = folder().join(file);
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, workings_reader::read(&[path], &reading, &|_| ControlFlow::Continue(())).unwrap())
    };
    let read: Vec<_> = files.split(' ').map(read).collect();
    Tables::read(&read.iter().map(|(name, table)| (name.as_str(), table, &reading)).collect::<Vec<_>>())
}

/// The reading, or after a question mark the refusal. What is offered then, and what is said back, must be readable.
fn outcome(requests: &str, tables: &Tables) -> String {
    let mut lines = Lines::new(tables);
    for text in requests.split(" | ") {
        if let Some(draft) = text.strip_suffix('…') {
            return complete(draft, &[], &tables.context(&lines.lines)).join(" / ");
        }
        (lines.read, lines.done) = (Vec::new(), Vec::new());
        if let Err(misread) = lines.apply(text, Stage::FollowUp) {
            let context = tables.context(&lines.lines);
            let offers = nearest(text, &misread, &[], &context);
            let nearest = offers.first().map(|offer| format!(" → {offer}")).unwrap_or_default();
            return format!("? {}{nearest}", misread.explain(text));
        }
    }
    let context = tables.context(&[]);
    let said = lines.lines.iter().filter(|line| line.latest && !lines.read.is_empty()).map(|line| {
        let text = describe(&line.item, context.roles);
        match (&line.item, read(&text, &context)) {
            (Item::Missing { reason, .. }, _) => format!("[!] {reason}"),
            (_, Ok(again))
                if again.iter().flat_map(Request::items).map(|it| describe(it, context.roles)).eq([text.clone()]) =>
            {
                text
            }
            (_, again) => format!("{text} (but that reads as {again:?})"),
        }
    });
    said.chain(lines.done.iter().cloned()).collect::<Vec<_>>().join(" + ")
}

#[test]
fn requests_are_read_as_listed() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let (mut count, mut wrong) = (0, Vec::new());
    for file in files.filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
        let text = fs::read_to_string(&file).unwrap();
        let (names, cases) = text.split_once('\n').unwrap();
        let tables = tables(names);
        for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (requests, expected) = case.split_once(" => ").unwrap_or((case, ""));
            let found = outcome(requests, &tables);
            wrong.extend(
                (found != expected).then(|| format!("{}: {requests} => {found}", file.file_name().unwrap().display())),
            );
            count += 1;
        }
    }
    assert!(count > 0 && wrong.is_empty(), "these were read otherwise:\n{}", wrong.join("\n"));
}

#[test]
fn the_suggested_questions_can_be_typed() {
    for files in [SAMPLE, "staff.csv", "bank.csv", "orders.csv customers.csv products.csv"] {
        let tables = tables(files);
        let context = tables.context(&[]);
        for (question, _) in suggestions::questions(context.roles) {
            let read = read(&question.to_lowercase(), &context);
            let items: Vec<_> = read.iter().flatten().flat_map(Request::items).collect();
            assert!(matches!(items[..], [item] if !matches!(item, Item::Missing { .. })), "{question}: {read:?}");
        }
    }
}

#[test]
fn no_jumble_of_words_breaks_the_grammar() {
    let tables = tables("orders.csv customers.csv products.csv");
    let mut lines = Lines::new(&tables);
    lines.add_overview();
    lines.apply("sales by segment in March", Stage::FollowUp).unwrap();
    let context = tables.context(&lines.lines);
    let own = "Lamp Trade segment quantity sales order_date 2 500 2024 March 31/12/2024 -3 é \" first Monday q4 0 999";
    let lists = include_str!("phrases.txt").split("\n[").skip(1);
    let mut words: Vec<_> = lists.filter_map(|list| list.split_once(']')?.1.split_whitespace().next()).collect();
    words.extend(own.split(' ').cycle().take(words.len()));
    let mut state = 1_usize;
    for _ in 0..3000 {
        let mut next = || {
            state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            state >> 16
        };
        let text: Vec<_> = (0..=next() % 5).map(|_| words[next() % words.len()]).collect();
        let text = text.join(" ");
        if let Err(misread) = read(&text, &context) {
            assert!(!misread.explain(&text).is_empty());
        }
    }
}
