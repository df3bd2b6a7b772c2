//! The list of the codes for root causes.

use crdcheck_diagnostics::Code;

use crate::{bounds, constant, enumeration, keys, null, objects, references, tagged, types, unique, wrapper};

pub static CODES: &[&Code] = &[
    &enumeration::ENUM_AS_ONE_OF,
    &constant::CONST_KEYWORD,
    &types::TYPE_LIST,
    &null::NULL_BRANCH,
    &types::INT_OR_STRING_UNION,
    &types::MIXED_TYPES,
    &wrapper::ALL_OF_WRAPPER,
    &tagged::TAGGED_UNION,
    &tagged::TYPED_BRANCHES,
    &references::SCHEMA_REF,
    &references::RECURSIVE_REF,
    &unique::UNIQUE_ITEMS,
    &objects::CLOSED_OBJECT,
    &bounds::NUMERIC_EXCLUSIVE_BOUND,
    &keys::PROPERTY_NAMES_KEYWORD,
];
