//! The loop: the model runs cells and scripts until it has an analysis or an answer.

use serde_json::json;
use workings_analysis::{Message, Plan, Unverified};

use super::calls::{self, Asked, RUN_PYTHON, Task, WORKBOOK, WRITE_ANALYSIS};
use super::conversation::Conversation;
use super::drafts::{self, Drafts};
use super::endpoint::Reply;
use super::notebook::Notebook;
use super::sessions::Recipe;
use super::trace::Known;
use super::{Model, ModelError, budget, history, planning, profile, prompts, sheets};
use crate::{Desk, Error, Progress};

const MOST_TURNS: usize = 12;
const MOST_TOKENS: usize = 200_000;
const MOST_CALLS_A_TURN: usize = 6;
/// How often a model that gives no work is asked again.
const NUDGES: usize = 2;
/// Tokens for the chat's earlier cells.
const EARLIER_CELLS: usize = 1000;

const OVERFLOWED: &str = "The model's context was too small, and its server dropped part of what it was sent. Raise \
                          its context length to 8,000 tokens or more (in Ollama: OLLAMA_CONTEXT_LENGTH).";

pub struct Agent<'a> {
    desk: &'a Desk<'a>,
    conversation: Conversation<'a>,
    notebook: Notebook<'a>,
    drafts: Drafts<'a>,
    known: Known,
    /// Words alone will not do.
    needs_script: bool,
    nudges: usize,
    has_recounted: bool,
}

impl<'a> Agent<'a> {
    pub fn analyze(model: &'a Model, desk: &'a Desk<'a>, plan: &'a Plan) -> Result<Message, Error> {
        (desk.progress)(Progress::RunStarted);
        let question = plan.question.as_deref().unwrap_or_default();
        let mut agent = Self::new(model, desk, plan.clone(), question, Recipe::new(desk, None, &[])?)?;
        agent.needs_script = true;
        agent.conversation.tools = prompts::tools(&[RUN_PYTHON, WRITE_ANALYSIS]);
        agent
            .conversation
            .say(&prompts::render("analyze", &json!({ "question": question, "plan": planning::lines(plan) }))?);
        agent.work()
    }

    pub fn follow_up(model: &'a Model, desk: &'a Desk<'a>, request: &'a str) -> Result<Message, Error> {
        let analysis = desk.analysis;
        let (plan, script) = (analysis.plan()?.unwrap_or_default(), analysis.script()?);
        let cells = history::cells(&analysis.messages(desk.chat)?, analysis.version()?);
        let mut earlier = budget::within(EARLIER_CELLS, cells.iter().rev().map(|cell| cell.code.clone()));
        earlier.reverse();
        let card = drafts::brief(&analysis.dashboard()?.unwrap_or_default());
        let values = json!({ "request": request, "plan": planning::lines(&plan), "script": script, "card": card, "cells": earlier });
        let mut agent = Self::new(model, desk, plan, request, Recipe::new(desk, script.as_deref(), &cells)?)?;
        cells.iter().for_each(|cell| agent.known.learn(&cell.output, &cell.typed));
        agent.conversation.tools = prompts::tools(&[RUN_PYTHON, WRITE_ANALYSIS, WORKBOOK]);
        agent.conversation.say(&prompts::render("follow-up", &values)?);
        agent.work()
    }

    fn new(model: &'a Model, desk: &'a Desk<'a>, plan: Plan, request: &'a str, recipe: Recipe) -> Result<Self, Error> {
        if !desk.sandbox.is_confined() {
            return Err(ModelError::Unconfined.into());
        }
        desk.sandbox.warm();
        Ok(Self {
            desk,
            conversation: model.converse(
                desk,
                "analyst",
                &format!("{request} {}", planning::lines(&plan).join(" ")),
            )?,
            notebook: Notebook::new(model, desk, recipe),
            drafts: Drafts::new(model, desk, plan, request),
            known: known_already(desk, request)?,
            needs_script: false,
            nudges: 0,
            has_recounted: false,
        })
    }

    fn work(mut self) -> Result<Message, Error> {
        let mut message = self.turns()?;
        self.notebook.close(&mut message)?;
        if self.conversation.overflowed {
            message.text += &format!("\n\n{OVERFLOWED}");
        }
        self.conversation.work.version = self.desk.analysis.version()?;
        Ok(Message { work: Some(self.conversation.work), ..message })
    }

    fn turns(&mut self) -> Result<Message, Error> {
        let mut turn = 0;
        while turn < MOST_TURNS && self.conversation.work.tokens < MOST_TOKENS {
            turn += 1;
            if turn == MOST_TURNS - 1 {
                self.conversation.remind(&prompts::reminder("finish", ())?);
            }
            self.tell_user("Thinking");
            let reply = self.conversation.reply()?;
            let asked = calls::asked(&reply);
            let done = if asked.is_empty() { self.hear(&reply)? } else { self.carry_out(asked)? };
            if let Some(message) = done {
                return Ok(message);
            }
        }
        let overflow = self.conversation.overflowed.then_some(OVERFLOWED);
        let last = self.drafts.failure.as_deref().into_iter().chain(overflow).map(|why| format!(" {why}")).collect();
        self.publish()?.ok_or(ModelError::Unfinished { calls: turn, last }.into())
    }

    fn carry_out(&mut self, asked: Vec<Asked>) -> Result<Option<Message>, Error> {
        for (number, Asked { id, task }) in asked.into_iter().enumerate() {
            let result = match task {
                _ if number >= MOST_CALLS_A_TURN => prompts::reminder("too-many", ())?,
                Err(error) => prompts::reminder("bad-call", error.to_string())?,
                Ok(Task::RunPython { code }) => {
                    self.tell_user("Looking at the data");
                    self.notebook.run(code, &mut self.conversation.work, &mut self.known)?
                }
                Ok(Task::WriteAnalysis { script, plan }) => {
                    self.tell_user("Running and checking the analysis");
                    match self.drafts.try_out(&script, plan, &mut self.conversation.work)? {
                        Some(faults) => faults,
                        None => return self.publish(),
                    }
                }
                Ok(Task::Workbook { sheet, range, edits }) => {
                    self.tell_user("Opening the workbook");
                    match sheets::visit(self.desk, &edits, sheet.as_deref(), range.as_deref()) {
                        Ok(shown) => {
                            // What the model has just written there is not computed.
                            self.known.learn(&shown, &[format!("{edits:?}")]);
                            prompts::reminder("workbook", json!({ "edits": edits.len(), "shown": shown }))?
                        }
                        Err(error @ workings_analysis::Error::Stopped) => return Err(error.into()),
                        Err(error) => prompts::reminder("bad-call", error.to_string())?,
                    }
                }
            };
            match id {
                Some(id) => self.conversation.answer_call(&id, &result),
                None => self.conversation.say(&result),
            }
        }
        self.desk.sandbox.warm();
        Ok(None)
    }

    /// A reply of words alone: the model has done all that it means to.
    fn hear(&mut self, reply: &Reply) -> Result<Option<Message>, Error> {
        if let Some(published) = self.publish()? {
            return Ok(Some(published));
        }
        let (text, was_cut) = (reply.text(), reply.finish.as_deref() == Some("length"));
        if self.needs_script || was_cut || text.is_empty() {
            self.nudges += 1;
            if self.nudges > NUDGES {
                return Err(ModelError::Unhelpful(if self.needs_script {
                    "write a script that runs"
                } else {
                    "answer"
                })
                .into());
            }
            self.conversation.say(&prompts::reminder("go-on", json!({ "cut": was_cut, "script": self.needs_script }))?);
            return Ok(None);
        }
        let untraced = self.known.untraced(text);
        if !untraced.is_empty() && !std::mem::replace(&mut self.has_recounted, true) {
            self.conversation.say(&prompts::reminder("untraced", untraced)?);
            return Ok(None);
        }
        let failed = self.drafts.failure.as_ref().map(|why| format!("\n\nThe analysis was not changed. {why}"));
        let text = format!("{text}{}", failed.unwrap_or_default());
        Ok(Some(Message { text, unverified: unverified(untraced), ..Message::default() }))
    }

    fn publish(&mut self) -> Result<Option<Message>, Error> {
        self.drafts.publish(&mut self.conversation.work)
    }

    fn tell_user(&self, text: &str) {
        (self.desk.progress)(Progress::Text(text.into()));
    }
}

/// The numbers of the profile, of the card, of the user's own words, and of earlier answers that were traced.
pub fn known_already(desk: &Desk, request: &str) -> Result<Known, Error> {
    let (analysis, mut known) = (desk.analysis, Known::default());
    known.learn(request, &[]);
    known.learn(&profile::describe(&analysis.tables()?, request), &[]);
    let texts = |marked: &[Unverified]| marked.iter().map(|number| number.text.clone()).collect::<Vec<_>>();
    if let Some(card) = analysis.dashboard()? {
        let figures: Vec<_> = card.kpis.iter().map(|kpi| (&kpi.value, kpi.change)).collect();
        let series: Vec<_> = card.charts.iter().map(|chart| &chart.series).collect();
        known.learn_all(&json!([drafts::brief(&card), figures, series]), &texts(&card.unverified));
    }
    let messages = analysis.messages(desk.chat)?;
    let asked = messages.iter().filter(|message| message.from == workings_analysis::Speaker::User);
    for message in asked.chain(history::still_true(&messages, analysis.version()?)) {
        known.learn(&message.text, &texts(&message.unverified));
    }
    Ok(known)
}

pub fn unverified(untraced: Vec<String>) -> Vec<Unverified> {
    untraced.into_iter().map(|text| Unverified { text, place: "reply".into(), index: None }).collect()
}
