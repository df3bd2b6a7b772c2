//! A set of JSON types.

use std::ops::{BitAnd, BitOr, Sub};

use crdcheck_yaml::{Kind, Node};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TypeSet(u8);

impl TypeSet {
    pub const NONE: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const INTEGER: Self = Self(4);
    /// The numbers that are not whole.
    pub const FRACTION: Self = Self(8);
    pub const STRING: Self = Self(16);
    pub const ARRAY: Self = Self(32);
    pub const OBJECT: Self = Self(64);
    pub const NUMBER: Self = Self(Self::INTEGER.0 | Self::FRACTION.0);
    pub const INT_OR_STRING: Self = Self(Self::INTEGER.0 | Self::STRING.0);
    pub const ALL: Self = Self(127);

    const NAMES: [(&str, Self); 7] = [
        ("null", Self::NULL),
        ("boolean", Self::BOOLEAN),
        ("integer", Self::INTEGER),
        ("number", Self::NUMBER),
        ("string", Self::STRING),
        ("array", Self::ARRAY),
        ("object", Self::OBJECT),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    /// The one `type` that has these values.
    pub fn name(self) -> Option<&'static str> {
        let whole = if self.meets(Self::FRACTION) { self | Self::INTEGER } else { self };
        Self::NAMES.iter().find(|row| row.1 == whole).map(|row| row.0)
    }

    /// Whether a CRD can declare it. Rules see no other values.
    pub fn is_declarable(self) -> bool {
        let solid = self - Self::NULL;
        solid.name().is_some() || solid == Self::INT_OR_STRING
    }

    pub fn of(value: Node) -> Self {
        match value.kind() {
            Kind::Null => Self::NULL,
            Kind::Bool => Self::BOOLEAN,
            Kind::Float if value.as_f64().is_some_and(|number| number.fract() != 0.0) => Self::FRACTION,
            Kind::Int | Kind::Float => Self::INTEGER,
            Kind::String => Self::STRING,
            Kind::List => Self::ARRAY,
            Kind::Map => Self::OBJECT,
        }
    }

    /// The type that a keyword judges by itself, if it is such a keyword.
    pub fn judged_by(keyword: &str) -> Self {
        match keyword {
            "minLength" | "maxLength" | "pattern" | "format" => Self::STRING,
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => Self::NUMBER,
            "minItems" | "maxItems" | "uniqueItems" => Self::ARRAY,
            "minProperties" | "maxProperties" => Self::OBJECT,
            _ => Self::NONE,
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    pub fn covers(self, other: Self) -> bool {
        other - self == Self::NONE
    }
}

impl BitOr for TypeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for TypeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for TypeSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
