//! Putting a reply together from its streamed pieces.

use serde_json::{Map, Value, json};

use crate::model::ModelError;

#[derive(Default)]
pub struct Reply {
    /// Every field but the calls. Those that we do not know go back as they came, for they may be signatures.
    fields: Map<String, Value>,
    pub calls: Vec<Call>,
    pub finish: Option<String>,
    pub prompt_tokens: Option<usize>,
    pub total_tokens: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Call {
    pub id: String,
    pub name: String,
    pub arguments: String,
    index: Value,
    fields: Map<String, Value>,
}

impl Reply {
    pub fn add(&mut self, chunk: &Value) -> Result<(), ModelError> {
        let choice = &chunk["choices"][0];
        if let Some(error) = [&chunk["error"], &choice["error"]].into_iter().find(|error| !error.is_null()) {
            let status = error["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(500);
            return Err(ModelError::from_response(status, &error.to_string(), None));
        }
        let count = |name| chunk["usage"][name].as_u64().map(|count| count as usize);
        self.prompt_tokens = count("prompt_tokens").or(self.prompt_tokens);
        self.total_tokens = count("total_tokens").or(self.total_tokens);
        let whole = choice["message"].as_object();
        let finish = choice["finish_reason"].as_str().filter(|finish| !finish.is_empty()).or(whole.map(|_| "stop"));
        self.finish = finish.map(Into::into).or(self.finish.take());
        for (name, piece) in choice["delta"].as_object().or(whole).into_iter().flatten() {
            match name.as_str() {
                "role" => {}
                "tool_calls" => piece.as_array().into_iter().flatten().for_each(|piece| self.add_to_call(piece)),
                _ => extend(&mut self.fields, name, piece),
            }
        }
        Ok(())
    }

    /// An index may be missing, or the same for every call. So a call also begins with a new id, or with a name after
    /// whole arguments.
    fn add_to_call(&mut self, piece: &Value) {
        let (id, name) = (text(&piece["id"]), text(&piece["function"]["name"]));
        let goes_on = |call: &Call| {
            if id.is_empty() || call.id.is_empty() { name.is_empty() || call.parsed().is_none() } else { id == call.id }
        };
        let last = self.calls.iter().rposition(|call| call.index == piece["index"]);
        let at = last.filter(|&at| goes_on(&self.calls[at])).unwrap_or_else(|| {
            self.calls.push(Call { id: id.into(), index: piece["index"].clone(), ..Call::default() });
            self.calls.len() - 1
        });
        let call = &mut self.calls[at];
        if call.name != name {
            call.name += name;
        }
        match &piece["function"]["arguments"] {
            object @ Value::Object(_) => call.arguments = object.to_string(),
            more => call.arguments += text(more),
        }
        let is_unknown = |(field, _): &(&String, _)| !["id", "index", "type", "function"].contains(&field.as_str());
        piece
            .as_object()
            .into_iter()
            .flatten()
            .filter(is_unknown)
            .for_each(|(field, it)| extend(&mut call.fields, field, it));
    }

    /// Gives an id to each call that came without one.
    pub fn number_calls(&mut self, turn: usize) {
        let unnamed = self.calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty());
        unnamed.for_each(|(number, call)| call.id = format!("call_{turn}_{number}"));
    }

    /// What the model said, without the thinking that some put before it.
    pub fn text(&self) -> &str {
        let content = self.fields.get("content").map_or("", text);
        content.rsplit("</think>").next().filter(|said| !said.contains("<think>")).unwrap_or_default().trim()
    }

    /// The reply as a message of the conversation.
    pub fn replayed(&self) -> Value {
        let mut message = self.fields.clone();
        message.insert("role".into(), "assistant".into());
        if self.calls.is_empty() {
            // Some servers refuse a message with nothing in it.
            message.insert("content".into(), if self.text().is_empty() { "…" } else { self.text() }.into());
        } else {
            message.insert("tool_calls".into(), self.calls.iter().map(Call::replayed).collect());
        }
        message.into()
    }
}

impl Call {
    fn parsed(&self) -> Option<Value> {
        serde_json::from_str(&self.arguments).ok()
    }

    /// Arguments that were cut short would make the server refuse the whole conversation.
    fn replayed(&self) -> Value {
        let arguments = if self.parsed().is_some() { &self.arguments } else { "{}" };
        let mut call =
            json!({ "id": self.id, "type": "function", "function": { "name": self.name, "arguments": arguments } });
        self.fields.iter().for_each(|(name, value)| call[name] = value.clone());
        call
    }
}

fn extend(fields: &mut Map<String, Value>, name: &str, piece: &Value) {
    match (fields.get_mut(name), piece) {
        (_, Value::Null) => {}
        (Some(Value::String(text)), Value::String(more)) => text.push_str(more),
        (Some(Value::Array(items)), Value::Array(more)) => items.extend_from_slice(more),
        _ => drop(fields.insert(name.into(), piece.clone())),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
