use serde_json::Value;

use crate::support::{faults, files, samples};

#[test]
fn every_sample_file_gives_its_known_answer() {
    let mut failures = Vec::new();
    for line in std::fs::read_to_string(samples().join("truth.jsonl")).unwrap().lines() {
        let truth: Value = serde_json::from_str(line).unwrap();
        let name = truth["file"].as_str().unwrap();
        let read = files(&[(name, &std::fs::read(samples().join("files").join(name)).unwrap())]).read(&[]);
        let found = match (read, truth["refuse"] == true) {
            (Ok(table), false) => faults(table.look(), &truth),
            (Ok(_), true) => vec!["not refused".into()],
            (Err(error), false) => vec![error.to_string()],
            (Err(_), true) => Vec::new(),
        };
        failures.extend(found.into_iter().map(|fault| format!("{name}: {fault}")));
    }
    assert_eq!(failures, Vec::<String>::new());
}
