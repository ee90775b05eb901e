//! The `WORKINGS_` variables about a model. No other program's are read.

use std::path::PathBuf;
use std::time::Duration;

use workings_analyst::Address;

use super::{Connected, given};

#[derive(Default)]
pub struct Environment {
    pub settings: Option<PathBuf>,
    pub connected: Option<Connected>,
    pub patience: Option<Duration>,
    key: Option<String>,
}

impl Environment {
    pub fn read() -> Self {
        let variable = |name| given(std::env::var(name).ok());
        let connected = variable("WORKINGS_BASE_URL").map(|url| Connected {
            url,
            model: variable("WORKINGS_MODEL").unwrap_or_default(),
            second_opinion: variable("WORKINGS_SECOND_OPINION").is_some_and(|value| value != "0"),
        });
        let seconds = variable("WORKINGS_MODEL_TIMEOUT").and_then(|seconds| seconds.parse().ok());
        Self {
            settings: variable("WORKINGS_SETTINGS").map(PathBuf::from),
            connected,
            patience: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            key: variable("WORKINGS_API_KEY"),
        }
    }

    /// The environment's key is for the environment's address and no other.
    pub fn key_for(&self, address: &Address) -> Option<String> {
        let own: Address = self.connected.as_ref()?.url.parse().ok()?;
        self.key.clone().filter(|_| own == *address)
    }
}
