//! What a reply asks to have done. Small models fail at the tool protocol, so a call is also taken from their text.

use serde::Deserialize;
use serde_json::{Deserializer, Value};
use workings_analysis::workbook::Edit;

use super::endpoint::Reply;

pub const RUN_PYTHON: &str = "run_python";
pub const WRITE_ANALYSIS: &str = "write_analysis";
pub const WORKBOOK: &str = "workbook";

#[derive(Deserialize)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
pub enum Task {
    RunPython {
        code: String,
    },
    WriteAnalysis {
        #[serde(alias = "code")]
        script: String,
        #[serde(default)]
        plan: Option<Vec<String>>,
    },
    Workbook {
        sheet: Option<String>,
        range: Option<String>,
        #[serde(default)]
        edits: Vec<Edit>,
    },
}

pub struct Asked {
    /// None for a call that was written as text.
    pub id: Option<String>,
    pub task: serde_json::Result<Task>,
}

/// Calls are told by their presence, since some servers finish them with "stop".
pub fn asked(reply: &Reply) -> Vec<Asked> {
    if reply.calls.is_empty() {
        return in_text(reply.text()).map(|task| Asked { id: None, task }).into_iter().collect();
    }
    let calls = reply.calls.iter();
    calls
        .map(|call| Asked { id: Some(call.id.clone()), task: task(&call.name, &call.arguments.as_str().into()) })
        .collect()
}

fn task(name: &str, arguments: &Value) -> serde_json::Result<Task> {
    let arguments = match arguments.as_str().map(str::trim) {
        Some("") => serde_json::json!({}),
        Some(text) => serde_json::from_str(text)?,
        None => arguments.clone(),
    };
    Task::deserialize(serde_json::json!({ "name": name, "arguments": arguments }))
}

fn in_text(text: &str) -> Option<serde_json::Result<Task>> {
    let written = objects(text).find_map(|object| {
        let name = object["name"].as_str().filter(|name| [RUN_PYTHON, WRITE_ANALYSIS, WORKBOOK].contains(name))?;
        Some(task(name, object.get("arguments").or(object.get("parameters"))?))
    });
    written.or_else(|| fenced(text).map(Ok))
}

/// A block that gives the card's answer is the whole script. Any others are one cell.
fn fenced(text: &str) -> Option<Task> {
    let parts: Vec<_> = text.split("```").collect();
    // The last part follows no closing fence, so a block that was cut short is never run.
    let blocks = parts[..parts.len() - 1].iter().skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let is_python = |language: &str, code: &str| language.trim().starts_with("py") || code.contains("w.answer(");
    let blocks: Vec<_> = blocks.filter(|(language, code)| is_python(language, code)).map(|(_, code)| code).collect();
    match blocks.iter().rfind(|code| code.contains("w.answer(")) {
        Some(script) => Some(Task::WriteAnalysis { script: (*script).into(), plan: None }),
        None => (!blocks.is_empty()).then(|| Task::RunPython { code: blocks.concat() }),
    }
}

/// The JSON objects in a text, whatever stands around them.
pub fn objects(text: &str) -> impl Iterator<Item = Value> {
    text.match_indices('{').filter_map(|(start, _)| Deserializer::from_str(&text[start..]).into_iter().next()?.ok())
}
