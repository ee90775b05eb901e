//! Reads a `dashboard.json` that was edited, or written by another release.

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::{Change, Chart, Dashboard, Finding, Kpi, Series, Unverified};

impl Dashboard {
    /// Whatever can be understood of the text. `None` if it is not a JSON object at all.
    pub fn salvage(text: &str) -> Option<Self> {
        let mut json: Json = serde_json::from_str(text).ok().filter(Json::is_object)?;
        for chart in json.get_mut("charts").and_then(Json::as_array_mut).into_iter().flatten() {
            prune_each::<Series>(chart, "series");
        }
        prune_each::<Chart>(&mut json, "charts");
        prune_each::<Kpi>(&mut json, "kpis");
        prune_each::<Finding>(&mut json, "findings");
        prune_each::<Change>(&mut json, "changes");
        prune_each::<Unverified>(&mut json, "unverified");
        prune::<Self>(&mut json);
        serde_json::from_value(json).ok()
    }
}

fn prune_each<T: DeserializeOwned>(parent: &mut Json, key: &str) {
    if let Some(items) = parent.get_mut(key).and_then(Json::as_array_mut) {
        items.retain(Json::is_object);
        items.iter_mut().for_each(prune::<T>);
    }
}

/// Drops the fields that a `T` cannot hold. Every field has a default, so each can be tried alone.
fn prune<T: DeserializeOwned>(object: &mut Json) {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|key, value| serde_json::from_value::<T>(json!({ key: value })).is_ok());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_what_it_holds() {
        let text = r#"{"answer": "Up", "rowsUsed": "many", "caveats": null, "later": 1, "findings": [3],
            "charts": [{"title": "T", "type": "sunburst", "series": [{"name": 1, "points": [["a", 2]]}]}]}"#;
        let dashboard = Dashboard::salvage(text).unwrap();
        assert_eq!((dashboard.answer.as_str(), dashboard.findings.len()), ("Up", 0));
        assert_eq!((dashboard.charts[0].title.as_str(), dashboard.charts[0].series[0].points.len()), ("T", 1));
        assert_eq!(Dashboard::salvage(&text[..40]), None);
    }
}
