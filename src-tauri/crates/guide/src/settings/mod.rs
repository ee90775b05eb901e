//! Which model is connected, if any: by the environment, or else in Settings.

mod commands;
mod environment;
mod keys;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use commands::{Connected, Preset, SettingsAction, SettingsReply, SettingsView};
use environment::Environment;
pub use keys::KeyKept;
use keys::Keys;
use serde::{Deserialize, Serialize};
use workings_analyst::{Address, Connection, Model};

use crate::{Problem, Result, locked};

pub(crate) struct Settings {
    pub is_off: bool,
    file: PathBuf,
    environment: Environment,
    keys: Keys,
    /// The model in use, with the connection that was asked for.
    model: Mutex<Option<(Connection, Arc<Model>)>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    connected: Option<Connected>,
    /// The addresses of which the user has been told what is sent there.
    told: Vec<String>,
}

impl Settings {
    pub fn at(file: PathBuf) -> Self {
        Self {
            is_off: false,
            file,
            environment: Environment::default(),
            keys: Keys::default(),
            model: Mutex::default(),
        }
    }

    /// The app's own, under whatever the environment says.
    pub fn usual() -> Self {
        let environment = Environment::read();
        let file = environment.settings.clone().unwrap_or_else(|| workings_sandbox::app_dir().join("settings.json"));
        Self { environment, ..Self::at(file) }
    }

    pub fn act(&self, action: SettingsAction) -> Result<SettingsReply> {
        match action {
            SettingsAction::Show => {}
            SettingsAction::Notice { url } => return Ok(SettingsReply::Notice(url.parse::<Address>()?.notice())),
            SettingsAction::Models { url, key } => {
                return Ok(SettingsReply::Models(self.candidate(&url, key, String::new())?.list()?));
            }
            SettingsAction::Test { url, key, model } => {
                return Ok(self.candidate(&url, key, model)?.test().map(|()| SettingsReply::Works)?);
            }
            SettingsAction::Connect { url, key, model, second_opinion } => {
                let address: Address = url.parse()?;
                given(key).iter().for_each(|key| self.keys.set(&address, key));
                self.store(|stored| {
                    stored.connected = Some(Connected { url: address.to_string(), model, second_opinion })
                })?;
                self.mark_told(&address)?;
            }
            SettingsAction::Disconnect => {
                let address = self.stored().connected.and_then(|connected| connected.url.parse().ok());
                self.store(|stored| stored.connected = None)?;
                let forgotten = address.iter().try_for_each(|address| self.keys.forget(address));
                forgotten.map_err(|error| Problem::failed(format!("The key is still in the keychain: {error}.")))?;
            }
        }
        let connected = self.connected();
        let key = connected.as_ref().and_then(|connected| self.key(&connected.url.parse().ok()?)).map(|(_, kept)| kept);
        let (presets, from_environment) = (commands::PRESETS.into(), self.environment.connected.is_some());
        Ok(SettingsReply::Settings(SettingsView { presets, connected, key, from_environment }))
    }

    pub fn connected(&self) -> Option<Connected> {
        self.environment.connected.clone().or_else(|| self.stored().connected).filter(|_| !self.is_off)
    }

    pub fn model(&self) -> Result<Option<Arc<Model>>> {
        let Some(connected) = self.connected() else { return Ok(None) };
        let wanted = Connection {
            second_opinion: connected.second_opinion,
            ..self.connection(&connected.url, None, connected.model)?
        };
        let mut held = locked(&self.model);
        if held.as_ref().is_none_or(|(connection, _)| *connection != wanted) {
            *held = Some((wanted.clone(), Arc::new(named(wanted)?)));
        }
        Ok(held.as_ref().map(|(_, model)| model.clone()))
    }

    /// What the user has yet to be told about this address.
    pub fn untold(&self, address: &Address) -> Option<String> {
        address.notice().filter(|_| !self.stored().told.contains(&address.to_string()))
    }

    pub fn mark_told(&self, address: &Address) -> Result<()> {
        self.untold(address).map_or(Ok(()), |_| self.store(|stored| stored.told.push(address.to_string())))
    }

    fn candidate(&self, url: &str, key: Option<String>, model: String) -> Result<Model> {
        // Someone is waiting at the Settings page, so a fault is reported sooner than it would be in the real work.
        Ok(Model::new(Connection { backoff: Duration::from_millis(100), ..self.connection(url, key, model)? })?)
    }

    fn connection(&self, url: &str, key: Option<String>, model: String) -> Result<Connection> {
        let address = url.parse()?;
        let key = given(key).or_else(|| self.key(&address).map(|(key, _)| key));
        let mut connection = Connection::new(address, model, key);
        connection.patience = self.environment.patience.unwrap_or(connection.patience);
        Ok(connection)
    }

    fn key(&self, address: &Address) -> Option<(String, KeyKept)> {
        let key = self.environment.key_for(address);
        key.map(|key| (key, KeyKept::Environment)).or_else(|| self.keys.get(address))
    }

    /// A file that is missing or damaged connects nothing, and Settings shows that.
    fn stored(&self) -> Stored {
        fs::read(&self.file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    fn store(&self, change: impl FnOnce(&mut Stored)) -> Result<()> {
        let mut stored = self.stored();
        change(&mut stored);
        let write = || {
            let folder = self.file.parent().unwrap_or(&self.file);
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec_pretty(&stored)?)?;
            file.persist(&self.file).map(drop).map_err(std::io::Error::from)
        };
        write().map_err(|error| Problem::failed(format!("Could not save {}: {error}.", self.file.display())))
    }
}

/// A server with only one model need not be told its name.
fn named(connection: Connection) -> Result<Model> {
    let model = Model::new(connection.clone())?;
    if !connection.model.is_empty() {
        return Ok(model);
    }
    match model.list()?.as_slice() {
        [only] => Ok(Model::new(Connection { model: only.clone(), ..connection })?),
        all => {
            Err(Problem::refused(format!("Choose a model in Settings, or with WORKINGS_MODEL: {}.", all.join(", "))))
        }
    }
}

fn given(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}
