//! An endpoint on a free port that gives the replies it is told to, in order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

pub struct Server {
    mock: MockServer,
    replies: Arc<Mutex<VecDeque<ResponseTemplate>>>,
    heard: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub fn start() -> Self {
        let (replies, heard) = (Arc::<Mutex<VecDeque<_>>>::default(), Arc::<Mutex<Vec<_>>>::default());
        let (queue, log) = (replies.clone(), heard.clone());
        let respond = move |request: &Request| {
            log.lock().unwrap().push(request.clone());
            queue.lock().unwrap().pop_front().unwrap_or_else(|| refusal(418, json!("No reply was scripted")))
        };
        let mock = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mock = MockServer::builder().start().await;
            Mock::given(matchers::any()).respond_with(respond).mount(&mock).await;
            mock
        });
        Self { mock, replies, heard }
    }

    pub fn url(&self) -> String {
        format!("{}/v1", self.mock.uri())
    }

    pub fn will(&self, replies: impl IntoIterator<Item = ResponseTemplate>) {
        self.replies.lock().unwrap().extend(replies);
    }

    /// The requests since this was last called.
    pub fn heard(&self) -> Vec<Request> {
        std::mem::take(&mut self.heard.lock().unwrap())
    }

    pub fn sent(&self) -> Vec<Value> {
        self.heard().iter().map(|request| request.body_json().unwrap()).collect()
    }
}

/// Each chunk is followed by a comment line, as some servers send.
pub fn events(chunks: impl IntoIterator<Item = Value>) -> ResponseTemplate {
    let body: String = chunks.into_iter().map(|chunk| format!("data: {chunk}\n\n: still here\n\n")).collect();
    ResponseTemplate::new(200).set_body_raw(body, "text/event-stream")
}

pub fn delta(delta: Value) -> Value {
    json!({ "choices": [{ "index": 0, "delta": delta }] })
}

pub fn finish(reason: &str) -> Value {
    json!({ "choices": [{ "index": 0, "delta": {}, "finish_reason": reason }], "service_tier": "unheard-of" })
}

pub fn stream(deltas: impl IntoIterator<Item = Value>, reason: &str) -> ResponseTemplate {
    events(deltas.into_iter().map(delta).chain([finish(reason)]))
}

pub fn text(text: &str) -> ResponseTemplate {
    stream(text.split_inclusive(' ').map(|word| json!({ "role": "assistant", "content": word })), "stop")
}

pub fn call(name: &str, arguments: Value) -> ResponseTemplate {
    let function = json!({ "name": name, "arguments": arguments.to_string() });
    stream([json!({ "tool_calls": [{ "index": 0, "id": "c1", "function": function }] })], "tool_calls")
}

pub fn cell(code: &str) -> ResponseTemplate {
    call("run_python", json!({ "code": code }))
}

pub fn script(script: &str) -> ResponseTemplate {
    call("write_analysis", json!({ "script": script }))
}

pub fn refusal(status: u16, body: Value) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_json(body)
}
