//! The storage systems that a pod's volume and a PersistentVolume can both use.

use crdcheck_diagnostics::Reason;
use crdcheck_formats::lowered;

use crate::vocabulary::Field;
use crate::vocabulary::codes::DEPRECATED_FIELD;
use crate::vocabulary::grammar::{
    absolute_path, dns_label, dns_subdomain, driver_name, is_made_of, path_without_backsteps, unless,
};

/// What each source cannot do without.
const REQUIRED: &[(&str, &[&str])] = &[
    ("awsElasticBlockStore", &["volumeID"]),
    ("azureDisk", &["diskName"]),
    ("azureFile", &["secretName", "shareName"]),
    ("cephfs", &["monitors"]),
    ("cinder", &["volumeID"]),
    ("flexVolume", &["driver"]),
    ("gcePersistentDisk", &["pdName"]),
    ("glusterfs", &["endpoints", "path"]),
    ("iscsi", &["targetPortal"]),
    ("nfs", &["server"]),
    ("photonPersistentDisk", &["pdID"]),
    ("portworxVolume", &["volumeID"]),
    ("quobyte", &["volume"]),
    ("rbd", &["monitors", "image"]),
    ("scaleIO", &["gateway", "system", "volumeName"]),
    ("vsphereVolume", &["volumePath"]),
];

const REMOVED: [&str; 9] =
    ["cephfs", "flocker", "gitRepo", "glusterfs", "photonPersistentDisk", "quobyte", "rbd", "scaleIO", "storageos"];
const HOST_PATH_TYPES: &[&str] =
    &["Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice"];

/// The source that the server looks into, which is the first of `names`. Any other is refused, but for
/// the `tolerated` one.
pub fn choose<'a>(owner: Field<'a>, names: &str, tolerated: &str) -> Field<'a> {
    let written = || owner.entries().filter(|entry| entry.is_set() && entry.name() != "name").map(Field::name);
    let rank = |name: &str| names.split(' ').position(|known| known == name);
    let Some((_, first)) = written().filter_map(|name| Some((rank(name)?, name))).min() else {
        return owner.when(false);
    };
    let chosen = owner.get(first);
    for name in written().filter(|name| *name != first && *name != tolerated && rank(name).is_some()) {
        let reported = match name {
            "cephfs" => "cephFS",
            "downwardAPI" => "downwarAPI",
            name => name,
        };
        owner.get(name).reported_as(reported).excluded_by(chosen);
    }
    if REMOVED.contains(&first) {
        chosen.warn(&DEPRECATED_FIELD, "is a deprecated kind of volume, which nodes no longer mount");
    }
    if first == "gcePersistentDisk" { chosen.reported_as("persistentDisk") } else { chosen }
}

/// In a pod, whose own namespace holds any Secret.
pub fn check_inline(source: Field, volume_name: Field) {
    check_common(source);
    match source.name() {
        "cinder" | "storageos" => source.get("secretRef").if_set().requires(&["name"]),
        "csi" => {
            let name = source.get("nodePublishSecretRef").if_set().get("name").required();
            name.reported_at(source.get("name")).matches(dns_subdomain);
        }
        "iscsi" => check_target_length(source, volume_name, volume_name),
        _ => {}
    }
}

pub fn check_persistent(source: Field, volume_name: Field) {
    check_common(source);
    match source.name() {
        "azureFile" => {
            source.get("secretNamespace").if_set().required();
        }
        "cinder" | "storageos" => source.get("secretRef").if_set().requires(&["name", "namespace"]),
        "csi" => {
            source.requires(&["volumeHandle"]);
            for name in [
                "controllerPublishSecretRef",
                "controllerExpandSecretRef",
                "nodePublishSecretRef",
                "nodeExpandSecretRef",
            ] {
                let secret = source.get(name).if_set();
                secret.get("name").required().matches(dns_subdomain);
                secret.get("namespace").required().matches(dns_label);
            }
        }
        "glusterfs" => {
            source.get("endpointsNamespace").if_set().matches(dns_label);
        }
        "iscsi" => {
            source.get("secretRef").if_set().requires(&["name"]);
            check_target_length(source, volume_name, source.get("targetPortal").reported_as("targetportal"));
        }
        _ => {}
    }
}

fn check_common(source: Field) {
    if let Some((_, fields)) = REQUIRED.iter().find(|(name, _)| *name == source.name()) {
        source.requires(fields);
    }
    match source.name() {
        "awsElasticBlockStore" | "gcePersistentDisk" => {
            source.get("partition").between(0, 255);
        }
        "azureDisk" => check_azure_disk(source),
        "csi" => {
            let driver = source.get("driver");
            driver.required().max_bytes(63);
            driver.matches(driver_name);
        }
        "fc" => check_fibre_channel(source),
        "flexVolume" => {
            for option in source.get("options").entries() {
                option.key_matches(unreserved_key);
            }
        }
        "flocker" => check_flocker(source),
        "hostPath" | "local" => {
            source.get("path").required().matches(path_without_backsteps);
            source.get("type").unless_empty().one_of(HOST_PATH_TYPES);
        }
        "iscsi" => check_iscsi(source),
        "nfs" => {
            source.requires(&["path"]);
            source.get("path").matches(absolute_path);
        }
        "quobyte" => {
            source.get("registry").required().matches(hosts_and_ports);
            source.get("tenant").max_bytes(64).reason(Reason::Required);
        }
        "storageos" => {
            source.get("volumeName").required().matches(dns_label);
            source.get("volumeNamespace").unless_empty().matches(dns_label);
        }
        _ => {}
    }
}

fn check_azure_disk(disk: Field) {
    let (kind, uri) = (disk.get("kind").if_set(), disk.get("diskURI"));
    disk.get("cachingMode").if_set().one_of(&["None", "ReadOnly", "ReadWrite"]);
    kind.one_of(&["Shared", "Dedicated", "Managed"]);
    uri.required();
    let start = if kind.str() == "Managed" { "/subscriptions/" } else { "https://" };
    if !uri.str().starts_with(start) {
        uri.conflicts(&format!("must start with `{start}` for this `kind` of disk")).reason(Reason::NotSupported);
    }
}

fn check_fibre_channel(source: Field) {
    let (targets, identifiers) = (source.get("targetWWNs"), source.get("wwids"));
    if targets.is_empty() {
        targets.when(identifiers.is_empty()).missing("unless `wwids` is set");
        return;
    }
    targets.when(!identifiers.is_empty()).excluded_by(identifiers).reason(Reason::Invalid);
    source.get("lun").must_be_set().between(0, 255);
}

fn check_flocker(source: Field) {
    let (name, uuid) = (source.get("datasetName"), source.get("datasetUUID"));
    name.matches(|name| unless(!name.contains('/'), "must not hold `/`"));
    if name.is_empty() && uuid.is_empty() {
        source.needs_one_of(&["datasetName", "datasetUUID"]);
    } else if !name.is_empty() {
        uuid.unless_empty().reported_at(source).excluded_by(name).reason(Reason::Invalid);
    }
}

fn check_iscsi(source: Field) {
    source.get("iqn").required().matches(iscsi_name);
    source.get("initiatorName").if_set().reported_as("initiatorname").matches(iscsi_name);
    source.get("lun").between(0, 255);
    let secret = source.get("secretRef");
    if !secret.is_set() && (source.get("chapAuthDiscovery").is_true() || source.get("chapAuthSession").is_true()) {
        secret.missing("for CHAP authentication");
    }
}

fn check_target_length(source: Field, volume_name: Field, blamed: Field) {
    if source.get("initiatorName").is_set() && volume_name.str().len() + source.get("targetPortal").str().len() >= 64 {
        blamed.conflicts("is too long: with `initiatorName`, the volume's name and portal may have 63 characters");
    }
}

fn iscsi_name(text: &str) -> Option<&'static str> {
    let is_identifier = |length| text.get(4..).is_some_and(|rest| rest.len() == length && is_made_of(rest, ""));
    let is_fine = match text.get(..3) {
        Some("iqn") => text.match_indices("iqn.").any(|(start, _)| is_dated_name(&text[start + 4..])),
        Some("eui") => is_identifier(16),
        Some("naa") => is_identifier(32),
        _ => false,
    };
    unless(is_fine, "must be an iSCSI name, as in `iqn.2001-04.com.example:disk1`")
}

/// `2001-04.com.example:disk1`.
fn is_dated_name(text: &str) -> bool {
    let Some((date, (authority, name))) =
        text.split_once('.').and_then(|(date, rest)| Some((date, rest.split_once(':')?)))
    else {
        return false;
    };
    let is_date = date.len() == 7
        && date.bytes().enumerate().all(|(at, byte)| if at == 4 { byte == b'-' } else { byte.is_ascii_digit() });
    let is_name = !name.is_empty() && !name.contains(|c: char| ",;*&$|".contains(c) || c.is_ascii_whitespace());
    is_date && !authority.is_empty() && is_made_of(authority, "-.") && is_name
}

fn hosts_and_ports(text: &str) -> Option<&'static str> {
    let is_pair =
        |pair: &str| pair.rsplit_once(':').is_some_and(|(host, _)| !host.contains(':') || host.starts_with('['));
    unless(text.split(',').all(is_pair), "must be `host:port`, or several with commas between them")
}

fn unreserved_key(key: &str) -> Option<&'static str> {
    let domain = format!(".{}", lowered(key.split('/').next().unwrap_or(key)));
    unless(!domain.ends_with(".kubernetes.io") && !domain.ends_with(".k8s.io"), "has a domain that Kubernetes reserves")
}
