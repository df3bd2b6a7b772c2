//! What a schema may say depends on the schemas around it.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Root,
    /// The schema of a field, of a map's values or of a list's items.
    Part,
    /// At or below a junctor's branch, where a schema may only constrain.
    Branch,
    /// A branch of the one `anyOf` that may have types: integer or string.
    TypedBranch,
    /// Below a keyword that is refused anyway.
    Aside,
}

#[derive(Clone, Copy)]
pub struct Nesting {
    pub role: Role,
    /// Within `apiVersion`, `kind` or `metadata` of the object or of an embedded resource.
    pub in_identity: bool,
    /// Where a default is not allowed, in words.
    pub bars_defaults: Option<&'static str>,
    /// This schema's `anyOf` may be the typed one.
    pub may_type_any_of: bool,
}

impl Nesting {
    pub const ROOT: Nesting =
        Nesting { role: Role::Root, in_identity: false, bars_defaults: None, may_type_any_of: true };

    pub fn part(self) -> Nesting {
        let role = if self.role == Role::Root { Role::Part } else { self.role };
        Nesting { role, may_type_any_of: role == Role::Part, ..self }
    }
}
