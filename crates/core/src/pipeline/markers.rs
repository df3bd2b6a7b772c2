//! An edit of a generated CRD is lost, so its findings name the marker to change in the Go source.

use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::Object;
use crdcheck_yaml::Node;

const ANNOTATION: &str = "controller-gen.kubebuilder.io/version";

/// Keywords whose marker is `+kubebuilder:validation:` and the keyword with a capital.
const VALIDATIONS: [&str; 15] = [
    "maxItems",
    "minItems",
    "maxLength",
    "minLength",
    "maxProperties",
    "minProperties",
    "maximum",
    "minimum",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "multipleOf",
    "uniqueItems",
    "pattern",
    "format",
    "enum",
];

const OTHERS: [(&str, &str); 17] = [
    ("type", "+kubebuilder:validation:Type="),
    ("required", "+kubebuilder:validation:Required"),
    ("default", "+kubebuilder:default="),
    ("nullable", "+nullable"),
    ("x-kubernetes-validations", "+kubebuilder:validation:XValidation"),
    ("x-kubernetes-list-type", "+listType="),
    ("x-kubernetes-list-map-keys", "+listMapKey="),
    ("x-kubernetes-map-type", "+mapType="),
    ("x-kubernetes-preserve-unknown-fields", "+kubebuilder:pruning:PreserveUnknownFields"),
    ("x-kubernetes-embedded-resource", "+kubebuilder:validation:EmbeddedResource"),
    ("additionalPrinterColumns", "+kubebuilder:printcolumn"),
    ("selectableFields", "+kubebuilder:selectablefield"),
    ("scale", "+kubebuilder:subresource:scale"),
    ("storage", "+kubebuilder:storageversion"),
    ("shortNames", "+kubebuilder:resource:shortName="),
    ("categories", "+kubebuilder:resource:categories="),
    ("scope", "+kubebuilder:resource:scope="),
];

pub fn advise(crd: Object, findings: &mut [Finding]) {
    let annotations = crd.node.get("metadata").and_then(|metadata| metadata.get("annotations"));
    if annotations.and_then(|all| all.get(ANNOTATION)).is_none() {
        return;
    }
    for finding in findings {
        let mut markers = of_fix(finding);
        if markers.is_empty() {
            markers.extend(finding.node.and_then(|node| of_place(crd.node.tree().node(node))));
        }
        if !markers.is_empty() {
            let markers = wording::all(markers.iter().map(|marker| format!("`{marker}`")));
            let advice = format!("controller-gen wrote this file, so make the change in Go, with {markers}");
            finding.help = Some(finding.help.take().map_or(advice.clone(), |help| format!("{help}; {advice}")));
        }
    }
}

/// `value` is used only by the markers that take one.
fn marker(keyword: &str, value: &str) -> Option<String> {
    if VALIDATIONS.contains(&keyword) {
        return Some(format!("+kubebuilder:validation:{}{}={value}", keyword[..1].to_ascii_uppercase(), &keyword[1..]));
    }
    let (_, marker) = OTHERS.iter().find(|(known, _)| *known == keyword)?;
    Some(if marker.ends_with('=') { format!("{marker}{value}") } else { (*marker).to_owned() })
}

/// The markers for the keywords that the finding's fix adds, each on a line of its own.
fn of_fix(finding: &Finding) -> Vec<String> {
    let edits = finding.fixes.iter().take(1).flat_map(|fix| &fix.edits);
    let added = edits.filter_map(|edit| edit.text.trim().split_once(": ")).filter(|(_, value)| !value.contains('\n'));
    let mut markers: Vec<String> =
        added.filter_map(|(keyword, value)| marker(keyword, &wording::shorten(value, 40))).collect();
    markers.dedup();
    markers
}

/// The marker for the outermost keyword around a node. A field may have the name of a keyword.
fn of_place(node: Node) -> Option<String> {
    let mut names: Vec<&str> = node.ancestors().filter_map(|node| Some(node.as_entry()?.name)).collect();
    while let Some(name) = names.pop() {
        if name == "properties" {
            names.pop();
        } else if let Some(marker) = marker(name, "…") {
            return Some(marker);
        }
    }
    None
}
