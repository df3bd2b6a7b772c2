//! The names of types, and the protobuf messages that every CEL environment can build.

use super::Checker;
use crate::error::brief;
use crate::functions::{self, Pattern};
use crate::syntax::{Element, Expr, Meaning, Selection, Syntax};
use crate::types::{Form, Type};
use crate::{Error, ErrorKind, Library};

const ANY_LIST: Pattern = Pattern::List(&functions::DYN);
const ANY_MAP: Pattern = Pattern::Map(&functions::STRING, &functions::DYN);

static TYPE_NAMES: &[(&str, Pattern)] = &[
    ("bool", functions::BOOL),
    ("int", functions::INT),
    ("uint", functions::UINT),
    ("double", functions::DOUBLE),
    ("string", functions::STRING),
    ("bytes", functions::BYTES),
    ("list", ANY_LIST),
    ("map", Pattern::Map(&functions::DYN, &functions::DYN)),
    ("null_type", Pattern::Is(Type::NULL)),
    ("type", Pattern::Meta(&functions::DYN)),
    ("optional_type", Pattern::Optional(&functions::DYN)),
    ("net.IP", functions::IP),
    ("net.CIDR", functions::CIDR),
];

pub(crate) struct Message {
    pub name: &'static str,
    pub value: Pattern,
    pub fields: &'static [(&'static str, Pattern)],
}

macro_rules! message {
    ($name:literal, $value:expr $(, $field:ident: $ty:expr)*) => {
        Message { name: concat!("google.protobuf.", $name), value: $value, fields: &[$((stringify!($field), $ty)),*] }
    };
}

static MESSAGES: &[Message] = {
    use functions::{BOOL, BYTES, DOUBLE, DURATION, DYN, INT, STRING, TIMESTAMP, UINT};
    &[
        message!("BoolValue", BOOL, value: BOOL),
        message!("BytesValue", BYTES, value: BYTES),
        message!("DoubleValue", DOUBLE, value: DOUBLE),
        message!("FloatValue", DOUBLE, value: DOUBLE),
        message!("Int32Value", INT, value: INT),
        message!("Int64Value", INT, value: INT),
        message!("StringValue", STRING, value: STRING),
        message!("UInt32Value", UINT, value: UINT),
        message!("UInt64Value", UINT, value: UINT),
        message!("Duration", DURATION, seconds: INT, nanos: INT),
        message!("Timestamp", TIMESTAMP, seconds: INT, nanos: INT),
        message!("ListValue", ANY_LIST, values: ANY_LIST),
        message!("Struct", ANY_MAP, fields: ANY_MAP),
        message!("Empty", Pattern::Is(Type::EMPTY)),
        message!("Any", DYN, type_url: STRING, value: BYTES),
        message!("Value", DYN, null_value: INT, number_value: DOUBLE, string_value: STRING, bool_value: BOOL,
            struct_value: ANY_MAP, list_value: ANY_LIST),
    ]
};

impl Message {
    pub fn named(name: &str) -> Option<&'static Message> {
        MESSAGES.iter().find(|message| message.name == name)
    }
}

/// The name, if it is that of a type.
pub(crate) fn type_name(name: &str) -> Option<&'static str> {
    TYPE_NAMES.iter().map(|known| known.0).find(|known| *known == name)
}

fn starts_a_qualified_name(mut node: Expr) -> bool {
    for _ in 0..3 {
        let Syntax::Select { operand, mode: Selection::Plain, .. } = node.syntax else { break };
        node = operand;
    }
    matches!(node.name(), Some("google" | "net"))
}

fn dotted(node: Expr) -> String {
    match node.syntax {
        Syntax::Select { operand, field, .. } => format!("{}.{field}", dotted(operand)),
        _ => node.name().unwrap_or_default().to_owned(),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn qualified_global(&mut self, node: Expr<'a>) -> Option<Type> {
        starts_a_qualified_name(node).then(|| self.global(node, &dotted(node)))?
    }

    pub(super) fn global(&mut self, node: Expr<'a>, name: &str) -> Option<Type> {
        if name == "google.protobuf.NullValue.NULL_VALUE" {
            node.meaning.set(Meaning::Zero);
            return Some(Type::INT);
        }
        let (name, ty) = match TYPE_NAMES.iter().find(|known| known.0 == name) {
            Some((name, pattern)) => (*name, self.types.instantiate(pattern, &mut [None; 2])),
            None => Message::named(name).map(|message| (message.name, self.message_type(message)))?,
        };
        let library = match name {
            "optional_type" => Library::OptionalTypeName,
            "net.IP" | "net.CIDR" => Library::Network,
            _ => Library::Standard,
        };
        if !self.language.has(library) {
            return Some(self.unavailable(node, name, library));
        }
        node.meaning.set(Meaning::TypeName(name));
        Some(self.types.add(Form::Meta(ty)))
    }

    fn message_type(&mut self, message: &Message) -> Type {
        let ty = self.types.instantiate(&message.value, &mut [None; 2]);
        if let [("value", _)] = message.fields { self.types.add(Form::Wrapper(ty)) } else { ty }
    }

    pub(super) fn message(&mut self, node: Expr<'a>, name: &str, fields: &'a [Element<'a>]) -> Type {
        let Some(message) = Message::named(name) else {
            let error =
                Error::new(ErrorKind::Type, node.token, format!("`{}` cannot be built with `{{…}}`", brief(name)));
            return self.report(error);
        };
        for field in fields {
            self.check(field.value);
            let given = self.element_type(field);
            let key = field.key.unwrap_or(field.value);
            let Some((_, pattern)) = message.fields.iter().find(|known| Some(known.0) == key.name()) else {
                return self.report(Error::new(ErrorKind::Type, key.span, format!("`{name}` has no such field")));
            };
            let wanted = self.types.instantiate(pattern, &mut [None; 2]);
            if !self.types.fits(wanted, given) {
                self.wrong_type(field.value.span, &format!("expected {pattern}"), given);
            }
        }
        self.message_type(message)
    }
}
