//! Environment variables, and the downward API that they share with volumes.

use crdcheck_cel::Quantity;
use crdcheck_diagnostics::Reason;
use crdcheck_formats::{NameRule, lowered};
use crdcheck_model::changes;

use crate::vocabulary::grammar::{
    data_key, dns_label, dns_subdomain, path_without_backsteps, plain_variable_name, qualified_name, variable_name,
};
use crate::vocabulary::{Field, Seen};

const SOURCES: [&str; 4] = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"];
const VARIABLE_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
pub const FILE_FIELDS: &[&str] =
    &["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"];
/// The server knows these, and offers them to neither.
const OTHER_FIELDS: &[&str] = &["spec.restartPolicy", "spec.schedulerName", "status.phase", "spec.host"];
const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.memory",
    "limits.ephemeral-storage",
    "requests.cpu",
    "requests.memory",
    "requests.ephemeral-storage",
];

pub fn check(container: Field, volumes: Field) {
    let grammar = if container.has(changes::RELAXED_VARIABLE_NAMES) { variable_name } else { plain_variable_name };
    let mut names = Seen::default();
    for variable in container.get("env").items() {
        let (name, value) = (variable.get("name").required(), variable.get("value"));
        name.matches(grammar);
        check_source(variable.get("valueFrom"), value);
        check_file_reference(variable.get("valueFrom").get("fileKeyRef").if_set().unless_dropped(), volumes);
        // `PATH: $(PATH):/opt` builds on the earlier one.
        let extends_itself = value.str().split("$(").skip(1).any(|rest| rest.split(')').next() == Some(name.str()));
        names.warn_if_repeated(name.when(!extends_itself), ", and hides the earlier value");
    }
    let imports = container.get("envFrom");
    for import in imports.items() {
        import.get("prefix").matches(grammar);
        for name in ["configMapRef", "secretRef"] {
            import
                .get(name)
                .if_set()
                .get("name")
                .required()
                .matches(|name| NameRule::DnsSubdomain.prefix_problem(name));
        }
        import.reported_at(imports).holds_just_one_of(&["configMapRef", "secretRef"]);
    }
}

fn check_source(source: Field, value: Field) {
    if !source.is_set() {
        return;
    }
    let file = source.get("fileKeyRef");
    if !file.is_dropped() {
        source.holds_just_one_of(&[&SOURCES[..], &["fileKeyRef"]].concat());
    } else if source.len() == 1 && file.is_set() {
        file.gated();
    } else {
        source.holds_just_one_of(&SOURCES);
    }
    if !value.is_empty() {
        source.excluded_by(value).reason(Reason::Invalid);
    }
    check_field_reference(source.get("fieldRef").if_set(), VARIABLE_FIELDS);
    check_resource_reference(source.get("resourceFieldRef").if_set());
    for name in ["configMapKeyRef", "secretKeyRef"] {
        let reference = source.get(name).if_set();
        reference.get("name").matches(dns_subdomain);
        reference.get("key").required().matches(data_key);
    }
}

fn check_file_reference(reference: Field, volumes: Field) {
    reference.get("key").required().matches(variable_name);
    reference.get("path").required().matches(path_without_backsteps);
    let name = reference.get("volumeName").required();
    if name.is_skipped() {
        return;
    }
    name.matches(dns_label);
    match volumes.items().find(|volume| volume.get("name").str() == name.str()) {
        // A volume with no source is an `emptyDir`.
        Some(volume) if volume.get("emptyDir").is_set() || volume.len() == 1 => name.passes(),
        Some(volume) => name.conflicts("must name an `emptyDir` volume").related(volume, "the volume"),
        None => name.not_found_in(volumes),
    };
}

pub fn check_field_reference(reference: Field, allowed: &[&str]) {
    let (path, version) = (reference.get("fieldPath").required(), reference.get("apiVersion"));
    if version.str_or("v1") != "v1" {
        path.conflicts("can be read only with `apiVersion: v1`").related(version, "the version");
        return;
    }
    match path.str().strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        Some((map @ ("metadata.labels" | "metadata.annotations"), key)) => {
            let key = if map == "metadata.labels" { key.to_owned() } else { lowered(key) };
            if let Some(problem) = qualified_name(&key) {
                path.reported_at(reference).malformed(&format!("has a key that {problem}"));
            }
        }
        _ if path.str() == "spec.host" && allowed.contains(&"spec.nodeName") => {}
        _ => {
            let is_known = [VARIABLE_FIELDS, FILE_FIELDS, OTHER_FIELDS].iter().any(|list| list.contains(&path.str()));
            path.one_of(allowed).reason(if is_known { Reason::NotSupported } else { Reason::Invalid });
        }
    }
}

pub fn check_resource_reference(reference: Field) {
    let (resource, divisor) = (reference.get("resource").required(), reference.get("divisor"));
    let is_huge_pages =
        ["limits.hugepages-", "requests.hugepages-"].iter().any(|start| resource.str().starts_with(start));
    if resource.when(!is_huge_pages).one_of(RESOURCES).is_fault() || resource.is_skipped() {
        return;
    }
    let Some(amount) = divisor.thousandths().filter(|amount| *amount != 0) else { return };
    let (units, problem) = match resource.str().ends_with(".cpu") {
        true => ("1m 1", "must be `1m` or `1` for CPU"),
        false => ("1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei", "must be one of a unit, such as `1`, `1k` or `1Mi`"),
    };
    if !units.split(' ').any(|unit| Quantity::parse(unit).is_ok_and(|unit| unit.thousandths() == amount)) {
        divisor.jointly().invalid(problem);
    }
}
