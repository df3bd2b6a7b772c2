//! `x-kubernetes-validations`: compiled and costed in a CRD, evaluated on a resource.

use bumpalo::Bump;

use crate::path::Path;
use crate::schema::Schema;
use crate::value::Value;
use crate::{Code, Finding, Options};

pub static CODES: &[&Code] = &[];

/// The programs of one schema set.
#[derive(Default)]
pub struct Compiled {}

/// Results that outlive an edit of the CRD.
#[derive(Default)]
pub struct Memo {}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: Options,
    pub memo: &'a Memo,
}

/// The CRD that an update replaces.
pub struct Stored<'a> {
    /// The root schema of each of its versions.
    pub schemas: Vec<Schema<'a>>,
    /// The version being checked has the same schema as before.
    pub unchanged: bool,
}

/// Checks the rules of one version's schema. `path` is at `openAPIV3Schema`. `findings` holds the errors found so
/// far in the CRD; `may_compile` is false when the schema is not structural or has a bad default.
pub fn check_schema(
    _root: Schema,
    _path: &Path,
    _may_compile: bool,
    _stored: Option<&Stored>,
    _context: Context,
    _findings: &mut Vec<Finding>,
) {
}

/// Runs the rules at and below `schema` on its own default. `path` is at the `default` keyword.
pub fn check_default<'a>(
    _schema: Schema<'a>,
    _value: Value<'a>,
    _path: &Path,
    _arena: &'a Bump,
    _context: Context,
    _findings: &mut Vec<Finding>,
) {
}

/// Runs the rules on a pruned and defaulted resource. `old` is the stored object of an update.
pub fn check_resource<'a>(
    _root: Schema<'a>,
    _value: Value<'a>,
    _old: Option<Value<'a>>,
    _path: &Path,
    _arena: &'a Bump,
    _context: Context,
    _findings: &mut Vec<Finding>,
) {
}
