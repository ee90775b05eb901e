//! The prompts in `resources/prompts`, filled in.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Value, json};

use super::profile;
use crate::{Desk, Error, MEANING};

const KIT: &str = include_str!("../../../../../docs/kit.md");
const REQUIREMENTS: &str = include_str!("../../../../../resources/requirements.txt");
const TOOLS: &str = include_str!("../../../../../resources/prompts/tools.json");

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../../../resources/prompts/", $name, ".md")))),*] };
}

static PROMPTS: LazyLock<Environment> = LazyLock::new(|| {
    let mut prompts = Environment::new();
    prompts.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    prompts.add_filter("sealed", profile::sealed);
    let files = files!(
        "data",
        "guide",
        "impression",
        "plan",
        "analyst",
        "analyze",
        "follow-up",
        "results",
        "reminders",
        "review"
    );
    files.into_iter().for_each(|(name, text)| prompts.add_template(name, text).expect("the tests render every prompt"));
    prompts
});

pub fn render(name: &str, values: &Value) -> Result<String, Error> {
    let text = PROMPTS.get_template(name).and_then(|prompt| prompt.render(Serde(values)));
    Ok(text.map_err(Error::Prompt)?.trim().into())
}

/// One of the short things that the loop tells a model.
pub fn reminder(about: &str, detail: impl serde::Serialize) -> Result<String, Error> {
    render("reminders", &json!({ "about": about, "detail": detail }))
}

/// A system prompt, with the data described.
pub fn system(name: &str, desk: &Desk, request: &str) -> Result<String, Error> {
    let tables = desk.analysis.tables()?;
    let answers = tables.iter().flat_map(|named| &named.reading.answers).filter(|(id, _)| id.starts_with(MEANING));
    let meanings: Vec<_> = answers
        .chain(desk.guess.map(|check| (&check.id, &check.guess)))
        .map(|(id, option)| [id[MEANING.len()..].trim_start_matches([':', '-']), option].map(profile::quoted))
        .collect();
    // The manual's first part is the whole kit in brief.
    let kit = KIT.split("\n## ").next().and_then(|part| part.split_once('\n')).unwrap_or_default().1.trim();
    render(
        name,
        &json!({ "profile": profile::describe(&tables, request), "meanings": meanings, "kit": kit, "libraries": libraries() }),
    )
}

pub fn tools(names: &[&str]) -> Vec<Value> {
    let all: Value = serde_json::from_str(TOOLS).expect("the tests send every tool");
    names
        .iter()
        .map(|name| {
            let mut function = all[name].clone();
            function["name"] = json!(name);
            json!({ "type": "function", "function": function })
        })
        .collect()
}

/// Where a pin depends on the Python, the older version is named.
fn libraries() -> Vec<String> {
    let pinned =
        |name| REQUIREMENTS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix("==")?.split(' ').next());
    let names = ["pandas", "numpy", "scipy", "statsmodels", "scikit-learn"];
    names.into_iter().filter_map(|name| Some(format!("{name} {}", pinned(name)?))).collect()
}
