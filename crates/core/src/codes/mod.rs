//! The list of all codes. Each is declared beside its check.

#[cfg(test)]
mod tests;

use crdcheck_builtin as builtin;
use crdcheck_checks::{crd, decode, documents, metadata, resource, rules};
use crdcheck_diagnostics::{Code, CodeGroup};

use crate::{comparison, pipeline, sources, testing};

/// Every code, under the headings of the reference.
static GROUPS: &[CodeGroup] = &[
    ("Files", FILE_CODES),
    ("Finding a schema", sources::CODES),
    ("Fields and types", decode::CODES),
    ("Metadata", metadata::CODES),
    ("CRDs", crd::CODES),
    ("Schemas in a CRD", crd::SCHEMA_CODES),
    ("JSON Schema that a CRD cannot hold", crdcheck_rewrite::CODES),
    ("JSON Schema that a CRD reads differently", &[&crdcheck_rewrite::JSON_SCHEMA_MEANING]),
    ("Resources", resource::CODES),
    ("Built-in kinds", builtin::CODES),
    ("CEL rules", rules::CODES),
    ("Tests of a CRD", testing::CODES),
    ("Changes of a CRD", comparison::CODES),
];

static FILE_CODES: &[&Code] = &[
    &documents::SYNTAX,
    &documents::ENCODING,
    &documents::REPEATED_KEY,
    &documents::IGNORED_TEXT,
    &documents::NOT_AN_OBJECT,
    &pipeline::KUSTOMIZE_REFUSES,
    &pipeline::TEMPLATE,
    &pipeline::PLACEHOLDER,
    &documents::LIMIT,
    &pipeline::BAD_IGNORE,
    &pipeline::UNUSED_IGNORE,
    &pipeline::TOO_MANY,
];

/// What [`Code::all`] reads. Its declaration says why it takes the linker.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
fn crdcheck_code_groups() -> &'static [CodeGroup] {
    GROUPS
}
