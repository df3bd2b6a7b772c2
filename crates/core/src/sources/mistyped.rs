//! What to say when a keyword of an object's schema could not be read.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{Object, Path, SchemaSet, value_span};
use crdcheck_yaml::Node;

pub static MISTYPED_KEYWORD: Code = Code {
    name: "mistyped-keyword",
    severity: Severity::Warning,
    summary: "A keyword in the kind's OpenAPI schema or schema file has the wrong type, so the object is checked without it.",
    explanation: "An example is `\"maximum\": \"64\"`, where the number is in quotes. If the keyword says what a value \
        holds, as `type` and `properties` do, anything is accepted there. Mend the schema, or fetch it again. Under \
        `--strict` this is an error.",
    example: Example::None,
};

pub fn finding(schemas: &SchemaSet, object: Object, is_strict: bool) -> Option<Finding> {
    let (first, tree) = (schemas.mistyped.first()?, &schemas.source.tree);
    let message = format!(
        "{} is checked only in part: {} in its schema must be {}",
        wording::code(object.kind),
        name_of(tree.node(first.value)),
        first.expected
    );
    let mut finding = Path::root(object.node).get("kind").finding(&MISTYPED_KEYWORD, message);
    for mistyped in &schemas.mistyped {
        let span = value_span(tree.node(mistyped.value));
        finding = finding.related_in(&schemas.source, span, format!("this must be {}", mistyped.expected));
    }
    Some(if is_strict { finding.severity(Severity::Error) } else { finding })
}

fn name_of(value: Node) -> String {
    value.as_entry().map_or_else(|| "an item".to_owned(), |entry| wording::code(entry.name))
}
