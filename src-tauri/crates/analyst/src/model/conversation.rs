//! The messages of one request to the analyst, and the calls to the model that they lead to.

use serde_json::{Value, json};
use workings_analysis::Work;
use workings_sandbox::Stop;

use super::endpoint::{Endpoint, Reply, is_about_length};
use super::history::History;
use super::{ModelError, budget};
use crate::{Error, Progress};

/// What is left of a cell's output once there is no room for it.
const FADED: usize = 200;

pub struct Conversation<'a> {
    endpoint: &'a Endpoint,
    stop: &'a Stop,
    progress: &'a (dyn Fn(Progress) + Sync),
    system: String,
    pub history: History,
    pub tools: Vec<Value>,
    messages: Vec<Value>,
    /// The server's count of the first prompt's tokens, for each of our estimate.
    token_rate: Option<f64>,
    /// The server dropped part of a prompt without a word.
    pub overflowed: bool,
    pub work: Work,
}

impl<'a> Conversation<'a> {
    pub fn new(
        endpoint: &'a Endpoint,
        stop: &'a Stop,
        progress: &'a (dyn Fn(Progress) + Sync),
        system: String,
    ) -> Self {
        let (history, tools, messages, work) = Default::default();
        Self { endpoint, stop, progress, system, history, tools, messages, token_rate: None, overflowed: false, work }
    }

    pub fn say(&mut self, text: &str) {
        self.messages.push(json!({ "role": "user", "content": text }));
    }

    pub fn answer_call(&mut self, id: &str, result: &str) {
        self.messages.push(json!({ "role": "tool", "tool_call_id": id, "content": result }));
    }

    /// Adds to the last message, since some servers refuse two in a row from one side.
    pub fn remind(&mut self, text: &str) {
        if let Some(Value::String(last)) = self.messages.last_mut().map(|message| &mut message["content"]) {
            *last += &format!("\n\n{text}");
        }
    }

    /// The model's next reply. A refused parameter is adapted and a passing fault waited out.
    pub fn reply(&mut self) -> Result<Reply, Error> {
        let (mut retries, mut refused, context) = (0, Vec::new(), self.endpoint.quirks().context);
        loop {
            let request = self.request();
            self.work.sent.push(request.clone());
            let error = match self.endpoint.exchange(&request, self.stop) {
                Ok(reply) => return Ok(self.record(reply, size(&request))),
                Err(Error::Model(error)) => error,
                Err(error) => return Err(error),
            };
            // If no shorter request will do either, later chats are not to be held to its size.
            let restore = |_: &ModelError| self.endpoint.quirks().context = context;
            // A server that refused every remedy in turn would otherwise be asked for ever.
            if !refused.contains(&request) && self.adapt(&error, &request).inspect_err(restore)? {
                refused.push(request);
                continue;
            }
            let pause = self.endpoint.pause_after(error, retries)?;
            (self.progress)(Progress::Text("The model is not answering; trying again".into()));
            self.endpoint.wait(pause, self.stop)?;
            retries += 1;
        }
    }

    fn adapt(&self, error: &ModelError, request: &Value) -> Result<bool, ModelError> {
        let Some(complaint) = error.complaint() else { return Ok(false) };
        if self.endpoint.quirks().adapt(complaint, request) {
            return Ok(true);
        }
        if !is_about_length(complaint) {
            return Ok(false);
        }
        self.endpoint.quirks().context = size(request) * 2 / 3;
        if size(&self.request()) < size(request) {
            Ok(true)
        } else {
            Err(ModelError::TooLong { said: complaint.into() })
        }
    }

    /// What must give way first: earlier talk, then the oldest output of this request's own cells.
    fn request(&self) -> Value {
        let quirks = self.endpoint.quirks().clone();
        let with = |earlier: Vec<Value>, messages: &[Value]| {
            let system = json!({ "role": "system", "content": self.system });
            let all = [system].into_iter().chain(earlier).chain(messages.iter().cloned());
            quirks.request(&self.endpoint.connection.model, all.collect(), &self.tools)
        };
        let mut messages = self.messages.clone();
        for older in 1..messages.len().saturating_sub(1) {
            if size(&with(Vec::new(), &messages)) > quirks.context && messages[older]["role"] != "assistant" {
                messages[older]["content"] =
                    budget::cut(messages[older]["content"].as_str().unwrap_or_default(), FADED).into();
            }
        }
        let room = quirks.context.saturating_sub(size(&with(Vec::new(), &messages)));
        with(self.history.messages(room), &messages)
    }

    fn record(&mut self, mut reply: Reply, estimate: usize) -> Reply {
        reply.number_calls(self.messages.len());
        let replayed = reply.replayed();
        self.work.tokens += reply.total_tokens.unwrap_or_else(|| estimate + budget::tokens(&replayed.to_string()));
        self.messages.push(replayed);
        // A prompt that has grown, while the server's count of it has not, was cut to fit.
        if let Some(counted) = reply.prompt_tokens.filter(|&counted| counted >= 2000) {
            let rate = *self.token_rate.get_or_insert(counted as f64 / estimate as f64);
            if (counted as f64) < 0.75 * rate * estimate as f64 {
                self.overflowed = true;
                self.endpoint.quirks().context = (counted as f64 / rate) as usize;
            }
        }
        reply
    }
}

fn size(request: &Value) -> usize {
    budget::tokens(&request.to_string())
}
