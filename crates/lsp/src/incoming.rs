//! Reads the client's messages, and forgives what real clients get wrong.

use lsp_types::Uri;
use lsp_types::json_rpc::Id;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A request has an `id` and a `method`, a notification only the latter, and a response only the former.
#[derive(Deserialize)]
pub struct Incoming {
    pub id: Option<Id>,
    pub method: Option<String>,
    #[serde(default)]
    pub params: Value,
    #[serde(default)]
    pub result: Value,
    pub error: Option<ResponseError>,
}

#[derive(Deserialize)]
pub struct ResponseError {
    pub message: Option<String>,
}

/// Its parameters are given their type when its turn comes, which a cancellation may prevent.
pub struct PendingRequest {
    pub id: Id,
    pub method: String,
    pub params: Value,
}

pub enum Queued {
    Request(PendingRequest),
    /// A notification about a document, which came after a request that is not answered yet.
    Change {
        method: String,
        params: Value,
    },
}

pub fn parse(json: &str) -> serde_json::Result<Incoming> {
    let mut message: Incoming = serde_json::from_str(json).or_else(|_| serde_json::from_str(&mend(json)))?;
    clamp_positions(&mut message.params);
    add_unused_fields(message.method.as_deref().unwrap_or_default(), &mut message.params);
    Ok(message)
}

/// A part of a message on its own, so that a slip in one part does not cost the others.
pub fn part<T: DeserializeOwned>(value: &Value, pointer: &str) -> Option<T> {
    T::deserialize(value.pointer(pointer)?).ok()
}

/// Some clients write a huge number for the end of a line or of the text.
fn clamp_positions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(clamp_positions),
        Value::Object(fields) => {
            for (name, field) in fields {
                match (name.as_str(), field.as_f64()) {
                    ("line" | "character", Some(number)) => *field = (number as u32).into(),
                    _ => clamp_positions(field),
                }
            }
        }
        _ => {}
    }
}

/// LSP requires these fields, but the server can do without them, so a message that lacks one is not lost.
fn add_unused_fields(method: &str, params: &mut Value) {
    let mut add = |pointer: &str, name: &str, default: Value| {
        if let Some(Value::Object(fields)) = params.pointer_mut(pointer)
            && fields.get(name).is_none_or(Value::is_null)
        {
            fields.insert(name.to_owned(), default);
        }
    };
    match method {
        "textDocument/didOpen" | "textDocument/didChange" => {
            add("/textDocument", "version", 0.into());
            add("/textDocument", "languageId", "yaml".into());
        }
        "textDocument/codeAction" => {
            add("", "context", Value::Object(Default::default()));
            add("/context", "diagnostics", Value::Array(Vec::new()));
        }
        "textDocument/completion" => add("/context", "triggerKind", 1.into()),
        _ => {}
    }
}

/// JavaScript sends half a surrogate pair as an escape that Rust refuses. Dropping that message would leave the two
/// sides with different texts, so it becomes U+FFFD, which is as wide.
fn mend(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_lone) = match unit(rest) {
            Some(0xD800..0xDC00) if matches!(unit(&rest[6..]), Some(0xDC00..0xE000)) => (12, false),
            Some(0xD800..0xE000) => (6, true),
            _ => (rest.ceil_char_boundary(2), false),
        };
        mended.push_str(if is_lone { "\u{fffd}" } else { &rest[..length] });
        rest = &rest[length..];
    }
    mended + rest
}

impl PendingRequest {
    pub fn document(&self) -> Option<Uri> {
        document_of(&self.params)
    }
}

pub fn document_of(params: &Value) -> Option<Uri> {
    part(params, "/textDocument/uri")
}
