use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use workings_reader::{Look, ReadError, Reading, Table};

/// Files in a folder that lasts as long as this does.
pub struct Files {
    pub paths: Vec<PathBuf>,
    pub folder: TempDir,
}

pub fn files(contents: &[(&str, &[u8])]) -> Files {
    let folder = TempDir::new().unwrap();
    let paths: Vec<_> = contents.iter().map(|(name, _)| folder.path().join(name)).collect();
    paths.iter().zip(contents).for_each(|(path, (_, bytes))| std::fs::write(path, bytes).unwrap());
    Files { paths, folder }
}

pub fn csv(text: impl AsRef<[u8]>) -> Files {
    files(&[("data.csv", text.as_ref())])
}

pub fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

impl Files {
    /// With answers such as `header=2`, where `sheet=…` chooses the sheet.
    pub fn read(&self, answers: &[&str]) -> Result<Table, ReadError> {
        let pairs = answers.iter().map(|answer| answer.split_once('=').unwrap());
        let mut reading =
            Reading { sheet: None, answers: pairs.map(|(id, option)| (id.into(), option.into())).collect() };
        reading.sheet = reading.answers.remove("sheet");
        workings_reader::read(&self.paths, &reading, &|_| ControlFlow::Continue(()))
    }

    #[track_caller]
    pub fn look(&self, answers: &[&str]) -> Look {
        self.read(answers).unwrap().look().clone()
    }

    #[track_caller]
    pub fn refusal(&self, answers: &[&str]) -> String {
        match self.read(answers) {
            Err(error @ ReadError::Refused { .. }) => error.to_string(),
            other => panic!("not refused: {other:?}"),
        }
    }

    #[track_caller]
    pub fn gives(&self, answers: &[&str], expected: Value) {
        assert_eq!(faults(&self.look(answers), &expected), Vec::<String>::new());
    }
}

/// How the look differs from what is expected. Only the keys that are present are compared.
pub fn faults(look: &Look, expected: &Value) -> Vec<String> {
    let mut faults = Vec::new();
    let mut compare = |what: String, got: Value, want: &Value| {
        let close = got.as_f64().zip(want.as_f64()).is_some_and(|(got, want)| (got - want).abs() <= 1e-12 * want.abs());
        faults.extend((!close && got != *want).then(|| format!("{what} is {got}, not {want}")));
    };
    for (key, want) in expected.as_object().unwrap() {
        let whole = match key.as_str() {
            "file" => continue,
            "rows" => json!(look.rows),
            "width" => json!(look.columns.len()),
            "delimiter" => json!(look.delimiter),
            "sheets" => json!(look.sheets),
            "columns" => look.columns.iter().map(|column| json!(column.name)).collect(),
            "check" => json!(!look.checks.is_empty()),
            "guesses" => look.checks.iter().map(|check| (check.id.clone(), json!(check.guess))).collect(),
            "changes" => look.changes.iter().map(|change| (change.id.clone(), json!(change.rows))).collect(),
            "contradicted" => look.contradicted.iter().map(|answer| json!(answer.id)).collect(),
            _ => {
                for (name, want) in want.as_object().unwrap() {
                    let column = look.columns.iter().find(|column| column.name == *name).map(|column| json!(column));
                    compare(
                        format!("{key}[{name}]"),
                        column.map_or(json!("no such column"), |column| fact(&column, key, want)),
                        want,
                    );
                }
                continue;
            }
        };
        compare(key.clone(), whole, want);
    }
    faults
}

fn fact(column: &Value, key: &str, want: &Value) -> Value {
    let day = |end: &str| column[end].as_str().map(|moment| moment[..10].to_owned());
    match key {
        "kinds" => column["kind"].clone(),
        "sums" => column["sum"].clone(),
        "dates" => json!([day("min"), day("max")]),
        "examples" if column[key].as_array().unwrap().contains(want) => want.clone(),
        _ => column[key].clone(),
    }
}

/// Reads each text, and reports every one that does not give what stands beside it.
#[track_caller]
pub fn all_give(cases: &[(&str, Value)]) {
    let report = |(text, expected): &(&str, Value)| {
        let faults =
            csv(text).read(&[]).map_or_else(|error| vec![error.to_string()], |table| faults(table.look(), expected));
        (!faults.is_empty()).then(|| format!("{text:?}\n    {}\n", faults.join("; ")))
    };
    let failures: String = cases.iter().filter_map(report).collect();
    assert!(failures.is_empty(), "{failures}");
}
