//! A container's mounts and block devices.

use crdcheck_diagnostics::Reason;

use super::volumes::Volumes;
use crate::vocabulary::grammar::{path_without_backsteps, relative_path};
use crate::vocabulary::{Field, Seen};

pub fn check<'a>(container: Field<'a>, volumes: &Volumes<'a>) {
    let mounts = container.get("volumeMounts");
    let mut paths = Seen::default();
    let kept = mounts.items().filter(|mount| !volumes.is_dropped(mount.get("name").str()));
    for (index, mount) in kept.enumerate() {
        let mount = mount.reported_at(mounts.item(index));
        volumes.find(mount.get("name"));
        let path = mount.get("mountPath");
        path.required();
        paths.unique(path).reason(Reason::Invalid);
        // The server's paths for the rest leave out the index.
        check_options(mount.reported_at(mounts), container);
        let (sub_path, expression) = (mount.get("subPath"), mount.get("subPathExpr"));
        if !sub_path.is_empty() {
            expression.unless_empty().excluded_by(sub_path).reason(Reason::Invalid);
        }
    }
    check_devices(container.get("volumeDevices"), mounts, volumes);
}

fn check_options(mount: Field, container: Field) {
    mount.get("subPath").matches(relative_path);
    mount.get("subPathExpr").matches(relative_path);
    let propagation = mount.get("mountPropagation").if_set();
    propagation.one_of(&["None", "HostToContainer", "Bidirectional"]);
    if propagation.str() == "Bidirectional" && !container.get("securityContext").get("privileged").is_true() {
        propagation.conflicts("can be `Bidirectional` only in a privileged container").reason(Reason::Forbidden);
    }
    let recursive = mount.get("recursiveReadOnly").gated().if_set();
    if recursive.one_of(&["Disabled", "IfPossible", "Enabled"]).is_fault() || recursive.str() == "Disabled" {
        return;
    }
    if !mount.get("readOnly").is_true() {
        recursive.forbidden("without `readOnly: true`");
    } else if propagation.is_set() && propagation.str() != "None" {
        recursive.excluded_by(propagation);
    }
}

fn check_devices<'a>(devices: Field<'a>, mounts: Field<'a>, volumes: &Volumes<'a>) {
    if devices.is_empty() {
        return;
    }
    let (mut names, mut paths) = (Seen::default(), Seen::default());
    for mount in mounts.items() {
        names.earlier(mount.get("name").str(), mount.get("name"));
        paths.earlier(mount.get("mountPath").str(), mount.get("mountPath"));
    }
    for device in devices.items().filter(|device| !volumes.is_dropped(device.get("name").str())) {
        let (name, path) = (device.get("name"), device.get("devicePath"));
        let is_claim =
            |volume: Field| ["persistentVolumeClaim", "ephemeral", "spec"].iter().any(|name| volume.get(name).is_set());
        if let Some(volume) = volumes.find(name).filter(|volume| !is_claim(*volume)) {
            name.conflicts("must name a claim to be a block device").related(volume, "the volume");
        }
        path.required().matches(path_without_backsteps);
        for (seen, field) in [(&mut names, name), (&mut paths, path)] {
            let first = seen.get(field.str()).unwrap_or(field);
            seen.unique(field).reason(Reason::Invalid).also(first, Reason::Invalid);
        }
    }
}
