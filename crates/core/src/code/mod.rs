//! Diagnostic codes. Each is declared beside its check, with the explanation and examples that
//! `crdcheck explain` and `docs/rules.md` show and the tests run.

mod example;
mod reference;
#[cfg(test)]
mod tests;

pub use example::Example;
pub use reference::reference;

use crate::Severity;

#[derive(Debug)]
pub struct Code {
    pub name: &'static str,
    /// The usual severity. A finding may differ, as where the server drops a keyword that it refuses elsewhere.
    pub severity: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// Markdown: why the server cares, and what to do.
    pub explanation: &'static str,
    pub example: Example,
}

impl PartialEq for Code {
    fn eq(&self, other: &Code) -> bool {
        self.name == other.name
    }
}

/// Every code, under the headings of the reference.
pub static GROUPS: &[(&str, &[&Code])] = &[
    ("Files", crate::workspace::CODES),
    ("Finding a schema", crate::catalog::CODES),
    ("Fields and types", crate::decode::CODES),
    ("Metadata", crate::metadata::CODES),
    ("CRDs", crate::crd::CODES),
    ("Schemas in a CRD", crate::crd::schema::CODES),
    ("JSON Schema that a CRD cannot hold", crate::fix::CODES),
    ("Resources", crate::resource::CODES),
    ("Built-in kinds", crate::builtin::CODES),
    ("CEL rules", crate::rules::CODES),
];

impl Code {
    pub fn all() -> impl Iterator<Item = &'static Code> {
        GROUPS.iter().flat_map(|(_, codes)| codes.iter().copied())
    }

    pub fn named(name: &str) -> Option<&'static Code> {
        Code::all().find(|code| code.name == name)
    }
}
