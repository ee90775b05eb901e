//! Keys, each tied to the address that it was entered for. They are never written to a file.

use std::collections::HashMap;
use std::collections::hash_map::Entry::Vacant;
use std::sync::Mutex;

use keyring::Entry;
use serde::Serialize;
use ts_rs::TS;
use workings_analyst::Address;

use crate::locked;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum KeyKept {
    Keychain,
    /// This computer has no keychain, so the key lasts until the app closes.
    Memory,
    Environment,
}

#[derive(Default)]
pub struct Keys(Mutex<HashMap<String, (String, KeyKept)>>);

impl Keys {
    pub fn get(&self, address: &Address) -> Option<(String, KeyKept)> {
        let mut held = locked(&self.0);
        if let Vacant(place) = held.entry(address.to_string()) {
            place.insert((entry(address).ok()?.get_password().ok()?, KeyKept::Keychain));
        }
        held.get(&address.to_string()).cloned()
    }

    pub fn set(&self, address: &Address, key: &str) {
        let stored = entry(address).and_then(|entry| entry.set_password(key));
        locked(&self.0)
            .insert(address.to_string(), (key.into(), stored.map_or(KeyKept::Memory, |()| KeyKept::Keychain)));
    }

    pub fn forget(&self, address: &Address) -> keyring::Result<()> {
        let kept = self.get(address).map(|(_, kept)| kept);
        locked(&self.0).remove(&address.to_string());
        if kept == Some(KeyKept::Keychain) { entry(address)?.delete_credential() } else { Ok(()) }
    }
}

fn entry(address: &Address) -> keyring::Result<Entry> {
    Entry::new("Workings", &address.to_string())
}
