//! Values at run time. They borrow from the host's data, from the program, or from the evaluation's arena.

use std::borrow::Cow;
use std::cell::Cell;
use std::net::IpAddr;

use crate::functions::Function;
use crate::library::network::Cidr;
use crate::library::semver::Semver;
use crate::library::time::Timestamp;
use crate::library::url::UrlParts;
use crate::{Json, Kind, Quantity, ShapeId, Span, View};

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    /// An error is a value, since `||` and `&&` can outvote it.
    Error(&'a Fault<'a>),
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(&'a str),
    Bytes(&'a [u8]),
    /// Nanoseconds.
    Duration(i64),
    Timestamp(Timestamp),
    List(&'a [Value<'a>]),
    Map(&'a [(Value<'a>, Value<'a>)]),
    Data(Data<'a>),
    Optional(Option<&'a Value<'a>>),
    Type(&'static str),
    Url(&'a UrlParts<'a>),
    /// The server cannot compare with the result of `add` or `sub` on the right, so that is marked.
    Quantity {
        quantity: &'a Quantity,
        is_computed: bool,
    },
    Ip(&'a IpAddr),
    Cidr(&'a Cidr),
    Semver(&'a Semver<'a>),
    Format(Function),
}

pub(crate) struct Fault<'a> {
    pub message: &'a str,
    pub span: Cell<Option<Span>>,
    /// The data lacks a field or a key.
    pub is_absence: bool,
}

/// What a function says when it fails.
pub(crate) type Problem = Cow<'static, str>;
pub(crate) type Answer<'a> = Result<Value<'a>, Problem>;

/// A list, map or object in the host's data.
#[derive(Clone, Copy)]
pub(crate) struct Data<'a> {
    pub json: &'a dyn Json,
    pub shape: ShapeId,
    pub kind: Kind,
    /// It has enough entries to be worth an index.
    pub is_large: bool,
}

/// The shape of data that has lost its declared type, as anything does that the server takes out of an optional
/// variable. Names are then not unescaped, formats not applied, and sets are ordinary lists.
pub(crate) const RAW: ShapeId = ShapeId(u32::MAX);

impl Data<'_> {
    pub fn len(&self) -> usize {
        match self.json.view() {
            View::List(length) | View::Object(length) => length,
            _ => 0,
        }
    }

    pub fn is_raw(&self) -> bool {
        self.shape == RAW
    }
}

/// A scalar as Go's maps tell them apart: `1` is not `1.0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Identity<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(u64),
    String(&'a str),
    Duration(i64),
    Timestamp(i64, u32),
    Type(&'static str),
}

impl<'a> Value<'a> {
    pub fn fault(self) -> Option<&'a Fault<'a>> {
        if let Value::Error(fault) = self { Some(fault) } else { None }
    }

    pub fn is_error(self) -> bool {
        matches!(self, Value::Error(_))
    }

    pub fn is_index(self) -> bool {
        matches!(self, Value::String(_) | Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::Bool(_))
    }

    /// `None` unless it is a list.
    pub fn list_len(self) -> Option<usize> {
        match self {
            Value::List(items) => Some(items.len()),
            Value::Data(data) if data.kind.is_list() => Some(data.len()),
            _ => None,
        }
    }

    /// `None` unless it is a map or an object.
    pub fn map_len(self) -> Option<usize> {
        match self {
            Value::Map(entries) => Some(entries.len()),
            Value::Data(data) if matches!(data.kind, Kind::Map | Kind::Object) => Some(data.len()),
            _ => None,
        }
    }

    pub fn size(self) -> Option<usize> {
        match self {
            Value::String(text) => Some(text.chars().count()),
            Value::Bytes(bytes) => Some(bytes.len()),
            _ => self.list_len().or_else(|| self.map_len()),
        }
    }

    pub fn identity(self) -> Option<Identity<'a>> {
        Some(match self {
            Value::Null => Identity::Null,
            Value::Bool(value) => Identity::Bool(value),
            Value::Int(value) => Identity::Int(value),
            Value::Uint(value) => Identity::Uint(value),
            Value::Double(value) if !value.is_nan() => Identity::Double((value + 0.0).to_bits()),
            Value::String(text) => Identity::String(text),
            Value::Duration(nanos) => Identity::Duration(nanos),
            Value::Timestamp(time) => Identity::Timestamp(time.seconds, time.nanos),
            Value::Type(name) => Identity::Type(name),
            _ => return None,
        })
    }

    pub fn type_name(self) -> &'static str {
        match self {
            Value::Error(_) => "error",
            Value::Null => "null_type",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Uint(_) => "uint",
            Value::Double(_) => "double",
            Value::String(_) => "string",
            Value::Bytes(_) => "bytes",
            Value::Duration(_) => "google.protobuf.Duration",
            Value::Timestamp(_) => "google.protobuf.Timestamp",
            Value::Data(data) if data.kind == Kind::Untyped => "unknown",
            Value::Data(data) if data.kind.is_list() => "list",
            Value::List(_) => "list",
            Value::Map(_) | Value::Data(_) => "map",
            Value::Optional(_) => "optional_type",
            Value::Type(_) => "type",
            Value::Url(_) => "kubernetes.URL",
            Value::Quantity { .. } => "kubernetes.Quantity",
            Value::Ip(_) => "net.IP",
            Value::Cidr(_) => "net.CIDR",
            Value::Semver(_) => "kubernetes.Semver",
            Value::Format(_) => "kubernetes.NamedFormat",
        }
    }
}

impl<'a> Identity<'a> {
    /// `None` for a list or an object.
    pub fn of(view: View<'a>) -> Option<Identity<'a>> {
        Some(match view {
            View::Null => Identity::Null,
            View::Bool(value) => Identity::Bool(value),
            View::Int(value) => Identity::Int(value),
            View::Float(value) => Identity::Double((value + 0.0).to_bits()),
            View::Str(text) => Identity::String(text),
            View::List(_) | View::Object(_) | View::Foreign => return None,
        })
    }
}

pub(crate) fn no_overload(function: Function, args: &[Value]) -> Problem {
    let types: Vec<&str> = args.iter().map(|arg| arg.type_name()).collect();
    format!("`{}` cannot be applied to {}", function.name(), types.join(" and ")).into()
}
