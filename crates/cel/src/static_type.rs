//! Types that no schema describes: what an expression gives, and what the server declares in Go.

use crate::types::{Form, Type, Types};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StaticType {
    /// Known only at run time.
    Dyn,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    Authorizer,
    List(Box<StaticType>),
    Map(Box<[StaticType; 2]>),
}

/// The types that a result keeps.
const SIMPLE: [(StaticType, Type); 9] = [
    (StaticType::Null, Type::NULL),
    (StaticType::Bool, Type::BOOL),
    (StaticType::Int, Type::INT),
    (StaticType::Uint, Type::UINT),
    (StaticType::Double, Type::DOUBLE),
    (StaticType::String, Type::STRING),
    (StaticType::Bytes, Type::BYTES),
    (StaticType::Duration, Type::DURATION),
    (StaticType::Timestamp, Type::TIMESTAMP),
];

/// A chain of variables can nest lists without end, so deeper parts become `dyn`.
const MAX_PARTS: u32 = 64;

impl StaticType {
    /// As the server remembers a result: objects, optionals and the types of libraries become `dyn`.
    pub(crate) fn of_result(ty: Type, types: &mut Types) -> StaticType {
        let ty = types.settle(ty);
        StaticType::of(ty, types, &mut 0)
    }

    fn of(ty: Type, types: &Types, parts: &mut u32) -> StaticType {
        *parts += 1;
        match types.form(ty) {
            _ if *parts > MAX_PARTS => StaticType::Dyn,
            Form::List(item) => StaticType::List(Box::new(StaticType::of(item, types, parts))),
            Form::Map(key, value) => StaticType::Map(Box::new([key, value].map(|ty| StaticType::of(ty, types, parts)))),
            _ => SIMPLE.into_iter().find(|simple| simple.1 == ty).map_or(StaticType::Dyn, |simple| simple.0),
        }
    }

    pub(crate) fn add_to(&self, types: &mut Types) -> Type {
        let form = match self {
            StaticType::Authorizer => return Type::AUTHORIZER,
            StaticType::List(item) => Form::List(item.add_to(types)),
            StaticType::Map(parts) => Form::Map(parts[0].add_to(types), parts[1].add_to(types)),
            _ => return SIMPLE.iter().find(|simple| simple.0 == *self).map_or(Type::DYN, |simple| simple.1),
        };
        types.add(form)
    }
}
