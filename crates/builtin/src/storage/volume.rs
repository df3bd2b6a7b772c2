//! PersistentVolume.

use crdcheck_diagnostics::Reason;

use super::{claim, sources};
use crate::nodes;
use crate::vocabulary::Field;
use crate::vocabulary::codes::{DEPRECATED_FIELD, REQUIRED_FIELD, UNSUPPORTED_VALUE};
use crate::vocabulary::grammar::dns_subdomain;

/// In the order in which the server looks for one.
const SOURCES: &str = "hostPath gcePersistentDisk awsElasticBlockStore glusterfs flocker nfs rbd quobyte cephfs iscsi \
    cinder fc flexVolume azureFile vsphereVolume photonPersistentDisk portworxVolume azureDisk scaleIO local storageos \
    csi";

pub fn check(volume: Field) {
    let spec = volume.get("spec");
    claim::check_modes(spec);
    claim::warn_of_class_annotation(volume);
    check_capacity(spec.get("capacity"));

    // The server overlooks that a `flexVolume` comes second.
    let source = sources::choose(spec, SOURCES, "flexVolume");
    if source.name() != "flexVolume" {
        sources::check_persistent(spec.get("flexVolume").if_set(), spec);
    }
    sources::check_persistent(source, volume.get("metadata").get("name"));
    if source.is_skipped() {
        spec.jointly().error(
            &REQUIRED_FIELD,
            Reason::Required,
            "`spec` needs a source, such as `csi`, `nfs` or `local`",
        );
    }
    let affinity = spec.get("nodeAffinity");
    nodes::check_selector(affinity.if_set().get("required").must_be_set());
    if source.name() == "local" && !affinity.is_set() {
        affinity.missing("for a `local` volume");
    }

    let policy = spec.get("persistentVolumeReclaimPolicy");
    policy.unless_empty().one_of(&["Retain", "Delete", "Recycle"]);
    if policy.str() == "Recycle" {
        let path = spec.get("hostPath").get("path").str();
        if path.starts_with('/') && path.split('/').all(|part| matches!(part, "" | ".")) {
            policy.conflicts("cannot be `Recycle` for the host's root").reason(Reason::Forbidden);
        } else {
            policy.warn(&DEPRECATED_FIELD, "is `Recycle`, which is deprecated; provision volumes dynamically");
        }
    }
    let attributes = spec.get("volumeAttributesClassName").gated();
    attributes.if_set().required().matches(dns_subdomain);
    if attributes.is_set() && !spec.get("csi").is_set() {
        spec.get("csi").missing("with `volumeAttributesClassName`");
    }
    if volume.is_update() {
        check_update(volume, spec);
    }
}

fn check_capacity(capacity: Field) {
    capacity.required();
    if capacity.len() != 1 || capacity.key("storage").path().id.is_none() {
        let place = if capacity.is_empty() { capacity } else { capacity.jointly() };
        place.error(&UNSUPPORTED_VALUE, Reason::NotSupported, "`capacity` must have `storage` and nothing else");
    }
    capacity.entries().for_each(claim::check_size);
}

fn check_update(volume: Field, spec: Field) {
    // A Secret for expanding the volume may be added.
    let is_added = !spec.get("csi").get("controllerExpandSecretRef").stored().is_set();
    let free: &[&str] = if is_added { &["controllerExpandSecretRef"] } else { &[] };
    for source in SOURCES.split(' ').map(|name| spec.get(name).reported_as("persistentvolumesource")) {
        if source.immutable_but(free).reason(Reason::Forbidden).is_fault() {
            break;
        }
    }
    spec.get("volumeMode").reported_at(volume.get("volumeMode")).immutable();
    // The server lets a deprecated label become its successor.
    let affinity = spec.get("nodeAffinity").reported_at(volume.get("nodeAffinity"));
    let had_beta_label = affinity.stored().node().is_some_and(|old| old.source().contains("beta.kubernetes.io/"));
    affinity.when(affinity.stored().is_set() && !had_beta_label).immutable();
    let attributes = spec.get("volumeAttributesClassName").unless_dropped();
    if attributes.stored().is_set() && !attributes.is_set() {
        attributes.cannot_change("cannot be removed once it is set").reason(Reason::Forbidden);
    }
}
