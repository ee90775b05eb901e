//! What the Settings page asks for, and is shown.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::KeyKept;

/// Not `Debug`, since it may hold a key.
#[derive(Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum SettingsAction {
    Show,
    /// What would leave this computer; show it before `Connect`.
    Notice {
        url: String,
    },
    /// With no key, the one stored for this address is used.
    Models {
        url: String,
        key: Option<String>,
    },
    /// Fails with what is wrong. It sends none of the user's data.
    Test {
        url: String,
        key: Option<String>,
        model: String,
    },
    Connect {
        url: String,
        key: Option<String>,
        model: String,
        second_opinion: bool,
    },
    /// Goes back to the built-in analyst, and forgets the key.
    Disconnect,
}

impl std::fmt::Debug for SettingsAction {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("SettingsAction").finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum SettingsReply {
    Settings(SettingsView),
    /// None for an address on this computer.
    Notice(Option<String>),
    Models(Vec<String>),
    Works,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SettingsView {
    pub presets: Vec<Preset>,
    pub connected: Option<Connected>,
    pub key: Option<KeyKept>,
    /// Set by `WORKINGS_BASE_URL`, which comes before anything chosen here.
    pub from_environment: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Connected {
    pub url: String,
    pub model: String,
    pub second_opinion: bool,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Preset {
    pub name: &'static str,
    pub url: &'static str,
    pub needs_key: bool,
}

pub const PRESETS: [Preset; 7] = [
    Preset { name: "OpenAI", url: "https://api.openai.com/v1", needs_key: true },
    Preset { name: "Gemini", url: "https://generativelanguage.googleapis.com/v1beta/openai", needs_key: true },
    Preset { name: "Anthropic", url: "https://api.anthropic.com/v1", needs_key: true },
    Preset { name: "OpenRouter", url: "https://openrouter.ai/api/v1", needs_key: true },
    Preset { name: "Ollama", url: "http://localhost:11434/v1", needs_key: false },
    Preset { name: "LM Studio", url: "http://localhost:1234/v1", needs_key: false },
    Preset { name: "llama.cpp", url: "http://localhost:8080/v1", needs_key: false },
];
