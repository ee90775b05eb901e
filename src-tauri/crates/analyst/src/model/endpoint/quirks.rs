//! What an endpoint will take, learnt from its refusals. There is no branch for any provider.

use serde_json::{Map, Value, json};

/// Room for a long script after a reasoning model's thinking.
const REPLY_TOKENS: usize = 12_000;

#[derive(Clone)]
pub struct Quirks {
    parameters: Map<String, Value>,
    takes_tools: bool,
    /// The most tokens that a request may have, by our estimate.
    pub context: usize,
}

impl Default for Quirks {
    fn default() -> Self {
        // Left out, the temperature would be 1 and the reply without limit.
        let parameters = [
            ("temperature", json!(0.2)),
            ("max_tokens", json!(REPLY_TOKENS)),
            ("stream_options", json!({ "include_usage": true })),
            ("stream", json!(true)),
        ];
        let parameters = parameters.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { parameters, takes_tools: true, context: 24_000 }
    }
}

impl Quirks {
    pub fn request(&self, model: &str, messages: Vec<Value>, tools: &[Value]) -> Value {
        let mut request = json!({ "model": model, "messages": messages });
        if self.takes_tools && !tools.is_empty() {
            request["tools"] = tools.into();
        }
        self.parameters.iter().for_each(|(name, value)| request[name] = value.clone());
        request
    }

    /// Changes what the complaint names, and says whether anything did change. Each change is made only once.
    pub fn adapt(&mut self, complaint: &str, request: &Value) -> bool {
        let words: Vec<_> = complaint.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let names = |word: &str| words.iter().any(|said| said.eq_ignore_ascii_case(word));
        if let Some(refused) = self.parameters.keys().find(|name| names(name)).cloned() {
            self.parameters.shift_remove(&refused);
            match refused.as_str() {
                "max_tokens" if names("max_completion_tokens") => {
                    self.parameters.insert("max_completion_tokens".into(), json!(REPLY_TOKENS))
                }
                "stream" => self.parameters.shift_remove("stream_options"),
                _ => None,
            };
            return true;
        }
        if request.get("tools").is_none() || !(names("tools") || names("tool") && names("support")) {
            return false;
        }
        // A model that will not use tools while it reasons is told not to reason.
        if names("reasoning_effort") && request.get("reasoning_effort").is_none() {
            self.parameters.insert("reasoning_effort".into(), json!("none"));
        } else {
            self.takes_tools = false;
        }
        true
    }
}

pub fn is_about_length(complaint: &str) -> bool {
    // Servers written in Go say these of a request that timed out or was dropped.
    let complaint = complaint.to_lowercase().replace("context deadline", "").replace("context cancel", "");
    ["context", "too long", "too many tokens", "token count"].iter().any(|words| complaint.contains(words))
}
