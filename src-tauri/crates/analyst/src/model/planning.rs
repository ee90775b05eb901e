//! The steps before the analysis, each one call with no tools: what a row is, and the plan.

use serde::Deserialize;
use serde_json::json;
use workings_analysis::{Message, Plan, PlanItem, Shown};
use workings_reader::{Check, CheckOption};

use super::{Model, ModelError, agent, calls, prompts};
use crate::{Desk, Draft, Error, Impression, MEANING};

const FORMS: [(&str, Shown); 6] = [
    ("over time", Shown::OverTime),
    ("ranking", Shown::Ranking),
    ("one number", Shown::OneNumber),
    ("comparison", Shown::Comparison),
    ("spread", Shown::Spread),
    ("table", Shown::Table),
];
const MOST_ITEMS: usize = 12;

#[derive(Deserialize)]
struct Said {
    row: String,
    questions: Vec<String>,
    doubt: Option<Doubt>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Doubt {
    term: String,
    question: String,
    /// The likeliest first.
    options: Vec<String>,
}

impl Model {
    pub(super) fn first_impression(&self, desk: &Desk) -> Result<Impression, Error> {
        let mut conversation = self.converse(desk, "guide", "")?;
        conversation.say(&prompts::render("impression", &json!({}))?);
        let said = calls::objects(conversation.reply()?.text()).find_map(|object| Said::deserialize(object).ok());
        let Said { row, mut questions, doubt } = said.ok_or(ModelError::Unhelpful("describe the data"))?;
        questions.truncate(4);
        Ok(Impression { one_row: row, questions, check: doubt.and_then(Doubt::check) })
    }

    /// Drafts a plan, or changes `earlier` as `request` asks.
    pub(super) fn draft(&self, desk: &Desk, earlier: Option<&Plan>, request: Option<&str>) -> Result<Draft, Error> {
        let mut conversation = self.converse(desk, "guide", request.unwrap_or_default())?;
        conversation.say(&prompts::render("plan", &json!({ "plan": earlier.map(lines), "request": request }))?);
        let reply = conversation.reply()?;
        let (mut items, said) = read(reply.text());
        let question = earlier.map_or(request.map(Into::into), |plan| plan.question.clone());
        let text = match (items.is_empty(), earlier, request) {
            (false, ..) if said.is_empty() => "Here is the plan.".into(),
            (false, ..) => said,
            (true, Some(_), _) => format!("{said}\n\nThe plan is as it was.").trim().into(),
            // A question is a plan of one line.
            (true, None, Some(question)) => {
                items.push(PlanItem { text: question.into(), ..PlanItem::default() });
                "The plan is to answer just that.".into()
            }
            (true, None, None) => return Err(ModelError::Unhelpful("give a plan").into()),
        };
        let mut known = agent::known_already(desk, request.unwrap_or_default())?;
        known.learn_all(&json!((1..=MOST_ITEMS).collect::<Vec<_>>()), &[]);
        let unverified = agent::unverified(known.untraced(&text));
        let plan = (!items.is_empty()).then_some(Plan { question, items });
        Ok(Draft { plan, message: Message { text, unverified, work: Some(conversation.work), ..Message::default() } })
    }
}

impl Doubt {
    fn check(self) -> Option<Check> {
        let is_sound = self.options.len() > 1 && !self.term.is_empty() && !self.question.is_empty();
        let guess = self.options.first().filter(|_| is_sound)?.clone();
        let options = self.options.into_iter().take(4).map(|label| CheckOption { id: label.clone(), label }).collect();
        Some(Check { id: format!("{MEANING}:{}", self.term), question: self.question, options, guess })
    }
}

/// The plan in the form in which a model writes it.
pub fn lines(plan: &Plan) -> Vec<String> {
    let line = |item: &PlanItem| {
        let form = FORMS.iter().find(|(_, shown)| *shown == item.shown).map_or("", |(name, _)| name);
        let note = item.note.as_ref().map(|note| format!(" | cannot: {note}")).unwrap_or_default();
        format!("{} | {form}{note}", item.text)
    };
    plan.items.iter().map(line).collect()
}

pub fn item(line: &str) -> PlanItem {
    let mut item = PlanItem::default();
    let mut text = Vec::new();
    for part in line.split('|').map(str::trim) {
        match (FORMS.iter().find(|(name, _)| part.eq_ignore_ascii_case(name)), part.strip_prefix("cannot:")) {
            (Some((_, shown)), _) => item.shown = *shown,
            (_, Some(reason)) => item.note = Some(reason.trim().into()),
            _ => text.push(part),
        }
    }
    PlanItem { text: text.join(" | "), ..item }
}

/// The items of the list in a reply, and its other words. Code has no place in either.
fn read(reply: &str) -> (Vec<PlanItem>, String) {
    let (mut items, mut said) = (Vec::new(), Vec::new());
    let is_marker = |word: &str| {
        ["-", "*", "•"].contains(&word)
            || word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok())
    };
    for (number, part) in reply.split("```").enumerate() {
        for line in part.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match line.split_once(' ').filter(|(marker, _)| is_marker(marker)) {
                Some((_, text)) => items.push(item(text)),
                None if number % 2 == 0 => said.push(line),
                None => {}
            }
        }
    }
    items.truncate(MOST_ITEMS);
    (items, said.join(" "))
}
