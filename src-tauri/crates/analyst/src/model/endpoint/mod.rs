//! One OpenAI-compatible endpoint, and a blocking exchange with it that Stop can end.

mod address;
mod quirks;
mod stream;
mod transport;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use address::Address;
use async_openai::Client;
use async_openai::config::OpenAIConfig;
use futures_util::StreamExt;
pub use quirks::{Quirks, is_about_length};
use serde_json::Value;
pub use stream::Reply;
use tokio::runtime::Runtime;
use tokio::time::{sleep, timeout};
use workings_sandbox::Stop;

use super::ModelError;
use crate::Error;

/// Far more events than the longest reply that is asked for has tokens.
const MOST_EVENTS: usize = 50_000;
const RETRIES: u32 = 4;
/// A server that asks for a longer wait is better reported than waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(90);

#[derive(Clone, PartialEq)]
pub struct Connection {
    pub address: Address,
    pub model: String,
    pub key: Option<String>,
    /// How long the endpoint may be silent.
    pub patience: Duration,
    /// The first pause before trying again; each is twice the last.
    pub backoff: Duration,
    pub second_opinion: bool,
}

impl Connection {
    pub fn new(address: Address, model: String, key: Option<String>) -> Self {
        // A model on this computer may first have to be loaded, and then reads its prompt slowly.
        let patience = Duration::from_secs(if address.is_local() { 300 } else { 120 });
        Self { address, model, key, patience, backoff: Duration::from_secs(1), second_opinion: false }
    }
}

pub struct Endpoint {
    pub connection: Connection,
    client: Client<OpenAIConfig>,
    runtime: Runtime,
    quirks: Mutex<Quirks>,
}

impl Endpoint {
    pub fn new(connection: Connection) -> Result<Self, ModelError> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(|error| ModelError::Unreachable {
            url: connection.address.to_string(),
            cause: error.to_string(),
        })?;
        let client = transport::client(&connection.address, connection.key.as_deref())?;
        Ok(Self { connection, client, runtime, quirks: Mutex::default() })
    }

    pub fn quirks(&self) -> MutexGuard<'_, Quirks> {
        self.quirks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn models(&self) -> Result<Vec<String>, ModelError> {
        let ask = || async { self.patiently(self.client.models().list_byot()).await?.map_err(transport::cause) };
        let mut retries = 0;
        let list: Value = loop {
            match self.runtime.block_on(ask()) {
                Ok(list) => break list,
                Err(error) => std::thread::sleep(self.pause_after(error, retries)?),
            }
            retries += 1;
        };
        let models = list["data"].as_array().ok_or(ModelError::NotAModel)?;
        let mut names: Vec<String> = models.iter().filter_map(|model| Some(model["id"].as_str()?.into())).collect();
        names.sort_unstable();
        Ok(names)
    }

    /// Sends one request, once.
    pub fn exchange(&self, request: &Value, stop: &Stop) -> Result<Reply, Error> {
        Ok(self.until(stop, self.receive(request))??)
    }

    /// How long to wait before trying again, or the error back if that would not help.
    pub fn pause_after(&self, error: ModelError, retries: u32) -> Result<Duration, ModelError> {
        let pause = error.pause(self.connection.backoff * 2u32.pow(retries));
        pause.filter(|pause| retries < RETRIES && *pause <= LONGEST_PAUSE).ok_or(error)
    }

    pub fn wait(&self, pause: Duration, stop: &Stop) -> Result<(), Error> {
        self.until(stop, async { sleep(pause).await })
    }

    async fn receive(&self, request: &Value) -> Result<Reply, ModelError> {
        let chat = self.client.chat();
        let mut chunks =
            self.patiently(chat.create_stream_byot::<_, Value>(request)).await?.map_err(transport::cause)?;
        let mut reply = Reply::default();
        for _ in 0..MOST_EVENTS {
            match self.patiently(chunks.next()).await? {
                Some(Ok(chunk)) => reply.add(&chunk)?,
                _ if reply.finish.is_some() => return Ok(reply),
                _ => return Err(ModelError::Cut),
            }
        }
        Err(ModelError::Endless)
    }

    async fn patiently<T>(&self, work: impl Future<Output = T>) -> Result<T, ModelError> {
        let patience = self.connection.patience;
        timeout(patience, work).await.map_err(|_| ModelError::Stalled(patience))
    }

    fn until<T>(&self, stop: &Stop, work: impl Future<Output = T>) -> Result<T, Error> {
        let stopped = async {
            while !stop.is_stopped() {
                sleep(Duration::from_millis(20)).await;
            }
        };
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                () = stopped => Err(workings_analysis::Error::Stopped.into()),
                done = work => Ok(done),
            }
        })
    }
}
