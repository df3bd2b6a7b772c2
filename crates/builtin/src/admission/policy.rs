//! ValidatingAdmissionPolicy.

use crdcheck_diagnostics::Reason;
use crdcheck_formats::lowered;
use crdcheck_model::split_api_version;

use super::environment::{Declarations, Role};
use super::expressions::{check_conditions, check_expression};
use super::matching::check_match_resources;
use crate::vocabulary::codes::INVALID_VALUE;
use crate::vocabulary::{Field, grammar};

const MAX_AUDIT_ANNOTATIONS: usize = 20;
const MAX_VALUE_EXPRESSION_BYTES: usize = 5120;

pub fn check_policy(object: Field) {
    let spec = object.get("spec");
    spec.get("failurePolicy").if_set().one_of(&["Fail", "Ignore"]);
    let param_kind = spec.get("paramKind").if_set();
    param_kind.get("apiVersion").required().matches(api_version);
    param_kind.get("kind").required().matches(kind);
    let constraints = spec.get("matchConstraints").must_be_set();
    constraints.get("resourceRules").required();
    check_match_resources(constraints);

    let mut declarations =
        Declarations::of_policy(spec.node(), object.stored().node(), object.context().options.version());
    let conditions = spec.get("matchConditions");
    check_conditions(
        if spec.get("paramKind").is_changed() { conditions } else { conditions.ratcheted() },
        &declarations,
    );
    for variable in spec.get("variables").items() {
        let name = variable.get("name");
        if !is_blank(name) {
            name.matches(identifier);
        }
        if let Some(result) = check_expression(variable.get("expression"), Role::Variable, &declarations) {
            declarations.types.declare_variable(name.str(), result);
        }
    }

    let (validations, annotations) = (spec.get("validations"), spec.get("auditAnnotations"));
    if validations.is_empty() && annotations.is_empty() {
        validations.missing("unless there are `auditAnnotations`").also(annotations, Reason::Required);
    }
    for validation in validations.items() {
        check_validation(validation, &declarations);
    }
    annotations.max_items(MAX_AUDIT_ANNOTATIONS).reason(Reason::Invalid);
    annotations.unique_by("key");
    for annotation in annotations.items() {
        check_audit_annotation(annotation, &declarations);
    }
}

/// Reports a field that is absent or holds only white space.
fn is_blank(field: Field) -> bool {
    field.str().trim().is_empty() && field.missing("").is_fault()
}

fn check_validation(validation: Field, declarations: &Declarations) {
    check_expression(validation.get("expression"), Role::Validation, declarations);
    let computed = validation.get("messageExpression").unless_empty();
    if computed.str().trim().is_empty() {
        computed.invalid("must not be blank").removable();
    } else {
        check_expression(computed, Role::Message, declarations);
    }
    let message = validation.get("message").unless_empty();
    if message.str().trim().is_empty() {
        message.invalid("must not be blank").removable();
    } else if message.str().trim().contains(['\n', '\r']) {
        let one_line = message.str().split_whitespace().collect::<Vec<_>>().join(" ");
        message.error(&INVALID_VALUE, Reason::Invalid, "a `message` must be a single line").offer(&one_line);
    }
    validation.get("reason").if_set().one_of(&["Forbidden", "Invalid", "RequestEntityTooLarge"]);
}

fn check_audit_annotation(annotation: Field, declarations: &Declarations) {
    annotation.get("key").matches(annotation_key);
    let value = annotation.get("valueExpression");
    if value.str().trim().len() > MAX_VALUE_EXPRESSION_BYTES {
        value.max_bytes(MAX_VALUE_EXPRESSION_BYTES).reason(Reason::Required);
    } else {
        check_expression(value, Role::AuditValue, declarations);
    }
}

fn annotation_key(key: &str) -> Option<&'static str> {
    grammar::unless(!key.contains('/'), "must not hold `/`, since the policy's name becomes its prefix")
        .or(grammar::qualified_name(key))
}

fn api_version(text: &str) -> Option<&'static str> {
    let (group, version) = split_api_version(text);
    let is_fine =
        (group.is_empty() || grammar::dns_subdomain(group).is_none()) && grammar::dns_1035_label(version).is_none();
    grammar::unless(is_fine, "must be a version or `group/version`, as in `example.com/v1`")
}

fn kind(text: &str) -> Option<&'static str> {
    grammar::dns_1035_label(&lowered(text)).map(|_| "must be up to 63 letters, digits and `-`, and start with a letter")
}

fn identifier(name: &str) -> Option<&'static str> {
    let is_word = grammar::is_made_of(name, "_") && !name.starts_with(|first: char| first.is_ascii_digit());
    grammar::unless(is_word, "must be made of letters, digits and `_`, and not start with a digit")
        .or(grammar::unless(!crdcheck_cel::is_reserved(name), "must not be a word that CEL reserves"))
}
