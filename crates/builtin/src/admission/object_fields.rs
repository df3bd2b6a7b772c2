//! A field that a policy reads and the matched kinds do not have. The server says so only later, in the policy's status.

use crdcheck_cel::Error;
use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{KubernetesVersion, Object, Path, Schema};
use crdcheck_yaml::Node;

use super::environment::{DIALECT, Declarations, Role};
use crdcheck_checks::expression::CompiledText;

pub static UNKNOWN_OBJECT_FIELD: Code = Code {
    name: "unknown-object-field",
    severity: Severity::Warning,
    summary: "An admission policy reads a field that none of the kinds that it matches has.",
    explanation: "The server accepts the policy. Reading the field then fails on every request, and `has(…)` is always \
        false. There is no warning if `resourceRules` has a wildcard, a subresource, or a resource whose schema is not known.",
    example: Example::File {
        bad: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {name: small}\nspec:\n  \
            matchConstraints:\n    resourceRules:\n      \
            - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}\n  \
            validations:\n    - expression: object.spec.replica < 5",
        good: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {name: small}\nspec:\n  \
            matchConstraints:\n    resourceRules:\n      \
            - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}\n  \
            validations:\n    - expression: object.spec.replicas < 5",
    },
};

/// Each expression is compiled once for each kind.
const MAX_RESOURCES: usize = 32;

/// Each resource that a policy's rules name, with the `apiVersion`s that it may have. `None` if the object is no
/// policy, or its rules may match what they do not name.
pub fn matched_resources(policy: Object<'_>) -> Option<Vec<(&str, Vec<String>)>> {
    if (policy.api_version, policy.kind) != ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy") {
        return None;
    }
    let mut matched = Vec::new();
    for rule in policy.node.get("spec")?.get("matchConstraints")?.get("resourceRules")?.items() {
        let names = |key| {
            let names: Vec<_> = rule.get(key)?.items().map(Node::as_str).collect::<Option<_>>()?;
            (names.len() <= MAX_RESOURCES && !names.iter().any(|name| name.contains(['*', '/']))).then_some(names)
        };
        let mut api_versions = Vec::new();
        for group in names("apiGroups")? {
            let slash = if group.is_empty() { "" } else { "/" };
            api_versions.extend(names("apiVersions")?.iter().map(|version| format!("{group}{slash}{version}")));
        }
        matched.extend(names("resources")?.into_iter().map(|resource| (resource, api_versions.clone())));
        if matched.len() > MAX_RESOURCES {
            return None;
        }
    }
    Some(matched)
}

/// `kinds` has the name and the schema of every kind that the policy matches.
pub fn check_object_fields(policy: Object, kinds: &[(&str, Schema)], version: KubernetesVersion) -> Vec<Finding> {
    let (spec, mut findings) = (policy.node.get("spec"), Vec::new());
    let of_each: Vec<_> =
        kinds.iter().map(|&(_, schema)| Declarations::typed(spec, u32::MAX, Some(schema), version)).collect();
    let names = wording::either(kinds.iter().map(|(kind, _)| wording::code(kind)));
    for (role, list, key) in Role::ALL {
        let items = spec.and_then(|spec| spec.get(list)).into_iter().flat_map(Node::items);
        for node in items.filter_map(|item| item.get(key)) {
            let mut by_kind = of_each.iter().map(|declarations| lacking_fields(node, role, declarations, &names));
            let Some(mut lacking) = by_kind.next() else { continue };
            // A policy for several kinds often reads a field of only one, after testing `object.kind`.
            for others in by_kind {
                lacking.retain(|finding| others.iter().any(|other| other.span == finding.span));
            }
            findings.append(&mut lacking);
        }
    }
    findings
}

fn lacking_fields(node: Node, role: Role, declarations: &Declarations, kind_names: &str) -> Vec<Finding> {
    let Some(source) = node.as_str() else { return Vec::new() };
    let variables = declarations.variables(role);
    let environment = declarations.environment(&variables, source);
    let compilation = crdcheck_cel::compile(source, role.result(), &environment);
    let text = CompiledText { node, environment, compilation: &compilation, dialect: &DIALECT };
    let is_about_object =
        |error: &&Error| text.lacking_object(error).is_some_and(|shape| declarations.types.is_of_object(shape));
    let start = |error: &Error, _, _| {
        let message = format!("there is no field {} here in {kind_names}", wording::code(&source[error.span.range()]));
        Path::root(node).finding(&UNKNOWN_OBJECT_FIELD, message)
    };
    let errors = compilation.result.as_ref().err().into_iter().flatten();
    errors.filter(is_about_object).map(|error| text.error(error, &start)).collect()
}
