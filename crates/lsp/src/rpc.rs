//! JSON-RPC.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::needs::{Need, Purpose, Ticket};

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
pub const NOT_INITIALIZED: i32 = -32002;
pub const CANCELLED: i32 = -32800;
pub const CONTENT_MODIFIED: i32 = -32801;

/// Like `json!` for one object, at a fraction of its code size.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::rpc::object_of(&mut [$(($key, serde_json::Value::from($value))),*])
    };
}
pub(crate) use object;

/// Null fields are left out, as LSP wants of optional ones.
#[inline(never)]
pub fn object_of(fields: &mut [(&str, Value)]) -> Value {
    let mut object = serde_json::Map::new();
    for (key, value) in fields.iter_mut().filter(|(_, value)| !value.is_null()) {
        object.insert((*key).to_owned(), value.take());
    }
    Value::Object(object)
}

/// Empty unless the value is a list.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn into_string(value: Value) -> Option<String> {
    if let Value::String(text) = value { Some(text) } else { None }
}

/// Moves a part out, which matters for a document's text.
pub fn take(value: &mut Value, pointer: &str) -> Value {
    value.pointer_mut(pointer).map(Value::take).unwrap_or_default()
}

pub struct Request {
    pub id: Value,
    pub method: String,
    pub params: Value,
}

#[derive(Clone, Copy)]
pub enum Loudness {
    Error = 1,
    Warning = 2,
    Info = 3,
}

#[derive(Default)]
pub struct Outbox {
    pub messages: Vec<String>,
    pub needs: Vec<(Ticket, Need)>,
    /// Why each unanswered request or need was sent.
    pub awaited: BTreeMap<u64, Purpose>,
    last_id: u64,
}

impl Outbox {
    pub fn notify(&mut self, method: &str, params: Value) {
        self.messages.push(object! {"jsonrpc": "2.0", "method": method, "params": params}.to_string());
    }

    pub fn request(&mut self, method: &str, params: Value, purpose: Purpose) {
        let id = self.await_answer(purpose);
        self.messages.push(object! {"jsonrpc": "2.0", "id": id, "method": method, "params": params}.to_string());
    }

    pub fn await_answer(&mut self, purpose: Purpose) -> u64 {
        self.last_id += 1;
        self.awaited.insert(self.last_id, purpose);
        self.last_id
    }

    pub fn reply(&mut self, id: &Value, result: &Value) {
        self.messages.push(format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#));
    }

    pub fn refuse(&mut self, id: &Value, code: i32, message: &str) {
        let error = object! {"code": code, "message": message};
        self.messages.push(format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{error}}}"#));
    }

    pub fn show(&mut self, loudness: Loudness, message: &str) {
        // VS Code makes a link of `[text](command:...)` in a notification.
        let message = format!("crdcheck: {}", message.replace("](", "] ("));
        self.notify("window/showMessage", object! {"type": loudness as u8, "message": message});
    }
}
