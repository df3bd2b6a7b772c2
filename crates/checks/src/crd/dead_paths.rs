//! The warning for a printer column or a scale path that names a field which the schema does not have.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{Additional, Crd, Path, Schema, Type};

pub static DEAD_PATH: Code = Code {
    name: "dead-path",
    severity: Severity::Warning,
    summary: "A printer column or a path of the scale subresource leads to no field of the schema.",
    explanation: "The server does not check these paths, but it prunes the field that they name. The column is then \
        always empty, and scaling does nothing.",
    example: Example::Crd {
        line: "storage: true",
        bad: "storage: true\nadditionalPrinterColumns:\n  - {name: Spec, type: string, jsonPath: .sepc}",
        good: "storage: true\nadditionalPrinterColumns:\n  - {name: Spec, type: string, jsonPath: .spec}",
    },
};

pub fn check(crd: &Crd, findings: &mut Vec<Finding>) {
    let is_shared = std::cell::LazyCell::new(|| crd.shares("schema"));
    for version in crd.versions() {
        let entry = Path::root(crd.source.tree.node(version.node));
        let (columns, subresources) = (entry.get("additionalPrinterColumns"), entry.get("subresources"));
        let scale = subresources.get("scale");
        if columns.present().is_none() && scale.present().is_none() {
            continue;
        }
        // A schema that equals the first is not read again.
        let same = if *is_shared { &crd.versions()[0] } else { version };
        let Some(root) = crd.definition(same).map(|definition| definition.schemas.root()) else { continue };
        for column in columns.items() {
            findings.extend(fault(&column.get("jsonPath"), root, "the column is always empty"));
        }
        for name in ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"] {
            findings.extend(fault(&scale.get(name), root, "the scale subresource never sees a value"));
        }
    }
}

fn fault(path: &Path, root: Schema, effect: &str) -> Option<Finding> {
    let (mut rest, mut schema) = (path.str(), root);
    loop {
        if let Some(inside) = rest.strip_prefix('[') {
            (rest, schema) = (inside.split_once(']')?.1, schema.items()?);
            continue;
        }
        let after_dot = rest.strip_prefix('.')?;
        let name;
        (name, rest) = after_dot.split_at(after_dot.find(['.', '[']).unwrap_or(after_dot.len()));
        // Wildcards, escapes and the rest of JSONPath could lead anywhere.
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        let is_resource = schema.id == root.id || schema.embedded_resource;
        if !is_plain || schema.ty != Type::Object || (is_resource && matches!(name, "apiVersion" | "kind" | "metadata"))
        {
            return None;
        }
        match schema.field(name) {
            Some(field) => schema = field,
            None if schema.preserve_unknown || schema.additional != Additional::Unset => return None,
            None => {
                let message = format!("the schema has no {} there, so {effect}", wording::code(name));
                let nearest = wording::nearest(name, schema.properties().map(|(name, _)| name));
                let help = nearest.map(|nearest| format!("did you mean {}?", wording::code(nearest)));
                return Some(Finding { help, ..path.finding(&DEAD_PATH, message).needs_whole() });
            }
        }
    }
}
