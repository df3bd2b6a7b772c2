//! PersistentVolumeClaim, and the templates of one.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use crate::resource_names;
use crate::vocabulary::codes::DEPRECATED_FIELD;
use crate::vocabulary::grammar::{dns_label, dns_subdomain};
use crate::vocabulary::{Field, labels};

const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";
const CROSS_NAMESPACE_GATE: &str = "CrossNamespaceVolumeDataSource";

pub fn check(claim: Field) {
    let spec = claim.get("spec");
    check_spec(spec);
    let (source, reference) = (spec.get("dataSource"), spec.get("dataSourceRef"));
    // Without the gate, a source in another namespace is dropped.
    let namespace = reference.get("namespace").unless_empty();
    namespace.needs_gate(CROSS_NAMESPACE_GATE);
    // The server copies a lone source to the other field.
    match (source.is_set(), reference.is_set() && namespace.is_empty()) {
        (true, true) => check_sources(spec),
        (true, false) if is_kept(source) => {
            source.fails(check_source).explains(&|| check_source(source.reported_at(reference)))
        }
        (false, true) => reference.fails(check_source).explains(&|| check_source(reference.reported_at(source))),
        _ => {}
    }
    warn_of_class_annotation(claim);
    if claim.is_update() {
        check_update(claim, spec);
    }
}

/// The server drops a lone `dataSource` that is neither a claim nor a snapshot.
fn is_kept(source: Field) -> bool {
    matches!(
        (source.get("apiGroup").str(), source.get("kind").str()),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    )
}

pub fn warn_of_class_annotation(object: Field) {
    let annotation = object.get("metadata").get("annotations").key(CLASS_ANNOTATION).if_set();
    annotation.warn(&DEPRECATED_FIELD, "is deprecated; use `spec.storageClassName`").on_key();
}

pub fn check_template_spec(spec: Field) {
    check_spec(spec);
    check_sources(spec);
}

fn check_spec(spec: Field) {
    check_modes(spec);
    labels::check_selector(spec.get("selector"));
    spec.get("volumeAttributesClassName").unless_empty().gated().matches(dns_subdomain);
    let resources = spec.get("resources");
    check_size(resources.get("requests").key("storage").reported_at(resources.key("storage")).must_be_set());
}

/// What a claim and a volume have in common.
pub fn check_modes(spec: Field) {
    const MODES: &[&str] = &["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"];
    let modes = spec.get("accessModes").required();
    for mode in modes.items().map(|mode| mode.reported_at(modes)) {
        mode.one_of(MODES);
        if mode.str() == "ReadWriteOncePod" && MODES[..3].iter().any(|other| modes.contains(other)) {
            mode.conflicts("is `ReadWriteOncePod`, which must be the only mode").reason(Reason::Forbidden);
        }
    }
    spec.get("volumeMode").if_set().one_of(&["Filesystem", "Block"]);
    spec.get("storageClassName").unless_empty().matches(dns_subdomain);
}

pub fn check_size(size: Field) {
    if !size.positive_quantity().is_fault() {
        resource_names::check_quantity(size);
    }
}

fn check_sources(spec: Field) {
    let (source, reference) = (spec.get("dataSource").if_set(), spec.get("dataSourceRef").if_set());
    check_source(source);
    check_source(reference);
    let namespace = reference.get("namespace").unless_empty();
    if namespace.is_set() {
        // A template keeps this field whatever the gate, and only its claims lose it.
        if !namespace.matches(dns_label).is_fault() {
            namespace.needs_gate(CROSS_NAMESPACE_GATE);
        }
        source.reported_at(spec).excluded_by(namespace).reason(Reason::Invalid);
    } else if reference.is_set() && differ(source, reference) {
        source
            .reported_at(spec)
            .conflicts("must be the same as `dataSourceRef`")
            .related(reference, "the other source");
    }
}

fn differ(source: Field, other: Field) -> bool {
    source.get("apiGroup").is_set() != other.get("apiGroup").is_set()
        || ["apiGroup", "kind", "name"].iter().any(|name| source.get(name).str() != other.get(name).str())
}

fn check_source_stays(spec: Field) {
    let is_foreign = !spec.get("dataSourceRef").get("namespace").stored().is_empty();
    let old = effective_source(spec.stored(), false);
    // Once a claim has a source, the server drops nothing from an update.
    let source = effective_source(spec, old.is_set());
    let is_moved = old.is_set() && source.get("namespace").is_set() != old.get("namespace").is_set();
    if !is_foreign && (differ(source, old) || is_moved) {
        let place = if source.is_set() { source } else { spec.get("dataSource") };
        place.reported_at(spec).cannot_change("cannot change in an update").reason(Reason::Forbidden);
    }
}

fn effective_source(spec: Field, keeps_all: bool) -> Field {
    let (source, reference) = (spec.get("dataSource"), spec.get("dataSourceRef"));
    if reference.is_set() && (keeps_all || reference.get("namespace").is_empty()) {
        return reference;
    }
    source.when(keeps_all || is_kept(source))
}

fn check_source(source: Field) {
    source.requires(&["name", "kind"]);
    let (group, kind) = (source.get("apiGroup"), source.get("kind"));
    group.unless_empty().ratcheted().matches(dns_subdomain);
    if group.is_empty() && kind.str() != "PersistentVolumeClaim" {
        kind.reported_at(source).conflicts("must be `PersistentVolumeClaim` when there is no `apiGroup`");
    }
}

fn check_update(claim: Field, spec: Field) {
    // A previous version that is a file has no status, and its claim is most likely bound by now.
    let is_bound = claim.get("status").get("phase").stored().str_or("Bound") == "Bound";
    let mut free = vec!["dataSource", "dataSourceRef"];
    check_source_stays(spec);
    if spec.get("volumeName").stored().is_empty() {
        free.push("volumeName");
    }
    // A claim without a class may get one, which must be that of its annotation, if it had one.
    let (class, annotation) =
        (spec.get("storageClassName"), claim.get("metadata").get("annotations").key(CLASS_ANNOTATION));
    let gets_class = class.is_set()
        && !class.stored().is_set()
        && (!annotation.stored().is_set() || annotation.stored().str() == class.str());
    if gets_class {
        free.push("storageClassName");
    }
    if is_bound {
        free.extend(["storage", "volumeAttributesClassName"]);
    }
    let fault = spec.immutable_but(&free).reason(Reason::Forbidden);
    if spec.get("volumeMode").is_changed() {
        fault.also(claim.get("volumeMode"), Reason::Invalid);
    }

    let size = spec.get("resources").get("requests").get("storage");
    let capacity = claim.get("status").get("capacity").get("storage").stored();
    let is_lowered = size.thousandths() < size.stored().thousandths();
    if is_lowered && !size.has(changes::SHRINKING_CLAIMS) {
        size.cannot_change("cannot be lowered").reason(Reason::Forbidden);
    } else if is_lowered && size.thousandths() <= capacity.thousandths().or(Some(0)) {
        size.cannot_change("can be lowered only to more than the claim's present capacity").reason(Reason::Forbidden);
    }
    let is_replaced = gets_class && !annotation.is_set();
    annotation.when(!is_replaced && annotation.str() != annotation.stored().str()).immutable();
}
