//! A pod's volumes, and the sources that only a pod can have.

use crdcheck_diagnostics::{Reason, wording};
use crdcheck_model::changes;
use rustc_hash::FxHashMap;

use super::environment::{FILE_FIELDS, check_field_reference, check_resource_reference};
use super::view::Pod;
use crate::storage::{claim, sources};
use crate::vocabulary::codes::DOUBTFUL_VALUE;
use crate::vocabulary::grammar::{dns_label, dns_subdomain, projected_path, relative_path};
use crate::vocabulary::{Field, Outcome, Seen, labels};

/// In the order in which the server looks for one. A volume with none is an `emptyDir`.
const SOURCES: &str = "emptyDir hostPath gitRepo gcePersistentDisk awsElasticBlockStore secret nfs iscsi glusterfs \
    flocker persistentVolumeClaim rbd cinder cephfs quobyte downwardAPI fc flexVolume configMap azureFile \
    vsphereVolume photonPersistentDisk portworxVolume azureDisk storageos projected scaleIO csi ephemeral image";

/// The volumes that containers can mount.
pub struct Volumes<'a> {
    list: Field<'a>,
    /// Each with its first fault.
    by_name: FxHashMap<&'a str, (Field<'a>, Outcome<'a>)>,
    dropped: Seen<'a>,
}

impl<'a> Volumes<'a> {
    pub fn check(pod: &Pod<'a>) -> Volumes<'a> {
        let list = pod.spec.get("volumes");
        let (mut by_name, mut claims, mut names) = (FxHashMap::default(), Seen::default(), Seen::default());
        // The server puts a StatefulSet's claims first, in the place of any volumes with their names.
        let mut places = (0..).map(|index| list.item(index));
        for template in pod.claim_templates.items() {
            let name = template.get("metadata").get("name");
            if claims.earlier(name.str(), name).is_none() {
                let place = places.next().unwrap_or(list);
                let fault = name.reported_at(place.get("name")).fails(check_name);
                if name.is_empty() {
                    fault.also(place.get("persistentVolumeClaim").get("claimName"), Reason::Required);
                }
                by_name.insert(name.str(), (template, fault));
            }
        }
        // It drops an `image` volume, and its mounts too, unless a gate is on.
        let mut dropped = Seen::default();
        let mut kept = Vec::new();
        for volume in list.items() {
            let (name, image) = (volume.get("name"), volume.get("image"));
            if image.is_set() && image.is_dropped() {
                image.gated();
                dropped.earlier(name.str(), volume);
            } else if claims.get(name.str()).is_none() {
                kept.push(volume);
            }
        }
        for (volume, place) in kept.into_iter().zip(places) {
            let (volume, name) = (volume.reported_at(place), volume.get("name").str());
            let fault = volume.fails(|volume| check_volume(volume, pod));
            names.unique(volume.get("name").unless_empty());
            let known = by_name.entry(name).or_insert((volume, fault));
            if known.1.is_fault() && !fault.is_fault() {
                *known = (volume, fault);
            }
        }
        Volumes { list, by_name, dropped }
    }

    pub fn is_dropped(&self, name: &str) -> bool {
        self.dropped.get(name).is_some()
    }

    /// The sound volume that a mount or a device names.
    pub fn find(&self, name: Field<'a>) -> Option<Field<'a>> {
        if name.is_empty() {
            name.missing("").also(name, Reason::NotFound);
            return None;
        }
        let Some(&(volume, fault)) = self.by_name.get(name.str()) else {
            name.not_found_in(self.list);
            return None;
        };
        // The server forgets a volume that has a fault.
        if fault.also(name, Reason::NotFound).is_fault() { None } else { Some(volume) }
    }
}

fn check_volume<'a>(volume: Field<'a>, pod: &Pod<'a>) {
    let name = volume.get("name");
    check_name(name);
    let source = sources::choose(volume, SOURCES, "");
    match source.name() {
        "emptyDir" => {
            source.get("sizeLimit").not_negative_quantity().reason(Reason::Forbidden);
        }
        "gitRepo" => {
            source.requires(&["repository"]);
            source.get("directory").matches(relative_path);
        }
        "persistentVolumeClaim" => source.requires(&["claimName"]),
        "secret" | "configMap" | "downwardAPI" => {
            check_mode(source.get("defaultMode"));
            check_files(source, if source.name() == "secret" { "secretName" } else { "name" });
            warn_of_overlaps(&paths_of(source));
        }
        "projected" => check_projected(source),
        "image" => {
            source.get("reference").when(!pod.is_template).required();
            source.get("pullPolicy").unless_empty().one_of(&["Always", "IfNotPresent", "Never"]);
        }
        "ephemeral" => {
            check_claim_template(source.get("volumeClaimTemplate").must_be_set());
            let pod_name = pod.metadata.get("name").when(!pod.is_template).str();
            if pod_name.len() + 1 + name.str().len() > 253 && dns_subdomain(pod_name).is_none() {
                name.conflicts("and the pod's name make a claim's name of over 253 characters");
            }
        }
        _ => sources::check_inline(source, name),
    }
}

fn check_name(name: Field) {
    name.required().matches(dns_label);
}

fn check_mode(mode: Field) {
    if mode.int().is_some_and(|bits| !(0..=0o777).contains(&bits)) {
        let outcome = mode.invalid("must be from 0 to 0777 in octal, which is 511");
        if let Some(Ok(bits @ 0..=0o777)) = mode.int().map(|digits| i64::from_str_radix(&digits.to_string(), 8)) {
            outcome
                .help(&format!("without a leading zero the number is decimal; 0{bits:o} is {bits}"))
                .offer_number(bits);
        }
    }
}

/// The files that a Secret, a ConfigMap or the downward API fills.
fn check_files<'a>(source: Field<'a>, name_field: &'a str) {
    let is_downward = source.name() == "downwardAPI";
    source.when(!is_downward).get(name_field).required();
    for file in source.get("items").items() {
        let file = if is_downward { file.reported_at(source) } else { file };
        file.get("path").required().matches(projected_path);
        check_mode(file.get("mode"));
        if is_downward { check_downward_file(file) } else { file.requires(&["key"]) }
    }
}

fn check_downward_file(file: Field) {
    let (field, resource) = (file.get("fieldRef").if_set(), file.get("resourceFieldRef").if_set());
    check_field_reference(field, FILE_FIELDS);
    if field.is_set() {
        resource.reported_at(file).excluded_by(field).reason(Reason::Invalid);
    } else if resource.is_set() {
        resource.requires(&["containerName"]);
        check_resource_reference(resource);
    } else {
        file.needs_one_of(&["fieldRef", "resourceFieldRef"]);
    }
}

fn check_projected(projected: Field) {
    check_mode(projected.get("defaultMode"));
    let (mut taken, mut paths) = (Seen::default(), Vec::new());
    for item in projected.get("sources").items() {
        let mut first = None;
        for source in ["secret", "configMap", "downwardAPI", "serviceAccountToken"].map(|name| item.get(name)) {
            if !source.is_set() {
                continue;
            }
            match first {
                Some(first) => {
                    source.reported_at(item).excluded_by(first);
                }
                None => first = Some(source),
            }
            if source.name() == "serviceAccountToken" {
                source.get("expirationSeconds").if_set().between(600, 1 << 32);
                let path = source.get("path").reported_at(projected.get("path")).required();
                path.since(changes::LOCAL_TOKEN_PATHS).matches(projected_path);
                paths.push(path);
                continue;
            }
            check_files(source, "name");
            for path in paths_of(source) {
                if !taken.unique(path.unless_empty().reported_at(projected)).reason(Reason::Invalid).is_fault() {
                    paths.push(path);
                }
            }
        }
        item.get("clusterTrustBundle").if_set().needs_gate("ClusterTrustBundleProjection");
        item.get("podCertificate").if_set().needs_gate("PodCertificateRequest");
        if item.entries().all(|source| !source.is_set()) {
            item.jointly().warn(&DOUBTFUL_VALUE, "has no source, so it adds nothing to the volume");
        }
    }
    warn_of_overlaps(&paths);
}

fn paths_of(source: Field) -> Vec<Field> {
    source.get("items").items().map(|file| file.get("path")).collect()
}

/// One file has the path of another, or of a folder that holds another.
fn warn_of_overlaps(paths: &[Field]) {
    let (mut files, mut folders) = (Seen::default(), Seen::default());
    for &path in paths.iter().filter(|path| !path.is_empty()) {
        let text = path.str().trim_end_matches('/');
        let mut other = files.earlier(text, path).or(folders.get(text));
        for (end, _) in text.match_indices('/') {
            other = other.or(files.get(&text[..end]));
            folders.earlier(&text[..end], path);
        }
        if let Some(other) = other {
            let problem = format!("overlaps {} in the same volume", wording::code(other.str()));
            path.jointly().warn(&DOUBTFUL_VALUE, &problem).related(other, "the other path");
        }
    }
}

fn check_claim_template(template: Field) {
    let metadata = template.get("metadata");
    labels::check_labels(metadata.get("labels"));
    labels::check_annotations(metadata.get("annotations"));
    for name in metadata.entries().map(Field::name).filter(|name| !matches!(*name, "labels" | "annotations")) {
        metadata.get(name).unless_empty().forbidden("in the template of an ephemeral volume");
    }
    claim::check_template_spec(template.get("spec"));
}
