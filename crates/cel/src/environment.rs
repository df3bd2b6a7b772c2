//! What an expression may refer to. A CRD's rules and an admission policy have other variables, and each version of
//! Kubernetes has other libraries, so both are the host's to say.

use crate::host::{ShapeId, Shapes};

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub shapes: &'a dyn Shapes,
    /// The first is the main one: the cost estimate looks up every size in it, as the server's does.
    pub variables: &'a [Variable],
    pub libraries: Libraries,
}

/// Two variables of one shape have the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: &'static str,
    pub shape: ShapeId,
    /// It is an `optional` of that shape.
    pub is_optional: bool,
}

impl Variable {
    pub const fn new(name: &'static str, shape: ShapeId) -> Variable {
        Variable { name, shape, is_optional: false }
    }
}

/// Functions and macros that Kubernetes added together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    /// The operators, conversions and macros of CEL itself.
    Standard,
    Regex,
    Strings,
    Optional,
    /// `first`, `last` and `unwrap`.
    OptionalLists,
    Lists,
    Sets,
    Urls,
    Quantity,
    Network,
    Semver,
    Format,
    Authorizer,
    AuthorizerSelectors,
    /// `all(key, value, …)`, `transformMap` and the like.
    TwoVariableLoops,
    /// `sort`, `slice` and the like.
    ListExtensions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Libraries(u32);

impl Libraries {
    pub const ALL: Libraries = Libraries(u32::MAX);

    #[must_use]
    pub const fn without(self, library: Library) -> Libraries {
        Libraries(self.0 & !(1 << library as u32))
    }

    pub fn has(self, library: Library) -> bool {
        self.0 & (1 << library as u32) != 0
    }
}
