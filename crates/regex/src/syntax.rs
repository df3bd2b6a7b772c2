//! What newer releases of Go have added to the syntax.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    pub has_angle_bracket_groups: bool,
    pub has_class_aliases: bool,
}

impl Syntax {
    pub const NEWEST: Syntax = Syntax { has_angle_bracket_groups: true, has_class_aliases: true };
}

/// A spelling that only a newer [`Syntax`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addition {
    /// `(?<name>…)`, beside `(?P<name>…)`.
    AngleBracketGroup,
    /// `\p{Letter}` or `\p{greek}`, beside `\p{L}` and `\p{Greek}`.
    ClassAlias,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooNew {
    pub addition: Addition,
    pub written: String,
    /// What means the same in every syntax.
    pub older_spelling: Option<String>,
}
