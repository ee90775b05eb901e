//! Why a model gave no result, in words that name the next step.

use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("“{0}” is not the address of a model. It should look like http://localhost:1234/v1, with no key in it.")]
    Address(String),
    #[error("The key has characters in it that no key has. Copy it again.")]
    MalformedKey,
    #[error("Could not reach {url}: {cause}. Check the address, and that the server is running.")]
    Unreachable { url: String, cause: String },
    #[error("The server refused the key ({status}): {said} Check that it is the key for this address.")]
    Unauthorised { status: u16, said: String },
    #[error("The server has no such model or address (404): {said} Check both; most addresses end in /v1.")]
    NotFound { said: String },
    #[error("The server sends requests on to another address ({0}). If you trust that one, enter it instead.")]
    Redirected(u16),
    #[error("The server is limiting requests (429): {said} Wait a little, or check your plan's quota.")]
    Limited { said: String, wait: Option<Duration> },
    #[error("The server could not answer ({status}): {said} Try again in a while.")]
    Unavailable { status: u16, said: String, wait: Option<Duration> },
    #[error("The server refused the request ({status}): {said}")]
    Rejected { status: u16, said: String },
    #[error("The model's context is too small for this. Raise its context length to 8,000 tokens or more. {said}")]
    TooLong { said: String },
    #[error("The model's reply broke off before its end.")]
    Cut,
    #[error("The model said nothing for {} seconds.", .0.as_secs())]
    Stalled(Duration),
    #[error("The model's reply went on without end.")]
    Endless,
    #[error("What answers at this address is not an OpenAI-compatible model. Most addresses end in /v1.")]
    NotAModel,
    #[error("The model did not {0}. It may be too small for this work.")]
    Unhelpful(&'static str),
    #[error("The model had not finished after {calls} turns, so it was stopped.{last}")]
    Unfinished { calls: usize, last: String },
    #[error("This computer cannot confine a model's code, so a model cannot analyse here.")]
    Unconfined,
}

impl ModelError {
    /// Reads a failed response. Servers agree on no shape for its body, so the first message in it is taken.
    pub(super) fn from_response(status: u16, body: &str, wait: Option<Duration>) -> Self {
        let parsed = serde_json::from_str(body).ok();
        let said = sentence(parsed.as_ref().and_then(message).unwrap_or(body));
        match status {
            300..=399 => Self::Redirected(status),
            401 | 403 => Self::Unauthorised { status, said },
            404 => Self::NotFound { said },
            429 => Self::Limited { said, wait },
            408 | 500.. => Self::Unavailable { status, said, wait },
            _ => Self::Rejected { status, said },
        }
    }

    /// What the server said, where it may name something in the request that it will not take.
    pub(super) fn complaint(&self) -> Option<&str> {
        match self {
            Self::Rejected { said, .. } | Self::NotFound { said } | Self::Unavailable { status: 500, said, .. } => {
                Some(said)
            }
            _ => None,
        }
    }

    /// How long to wait before trying again, if that may help.
    pub(super) fn pause(&self, backoff: Duration) -> Option<Duration> {
        match self {
            Self::Limited { wait, .. } | Self::Unavailable { wait, .. } => Some(wait.unwrap_or(backoff)),
            Self::Cut => Some(backoff),
            _ => None,
        }
    }
}

fn message(body: &serde_json::Value) -> Option<&str> {
    let inner = [&body[0], &body["error"], &body["message"], &body["detail"]];
    body.as_str().or_else(|| inner.into_iter().filter(|part| !part.is_null()).find_map(message))
}

fn sentence(text: &str) -> String {
    let text = super::budget::cut(text.trim(), 400);
    if text.is_empty() { "it gave no reason.".into() } else { format!("{}.", text.trim_end_matches('.')) }
}
