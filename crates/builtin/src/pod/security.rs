//! The security contexts of a pod and of its containers.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::platform;
use super::view::Pod;
use crate::vocabulary::Field;
use crate::vocabulary::grammar::{relative_path, unless};

const MAX_ID: i64 = i32::MAX as i64;
const PROFILE_TYPES: &[&str] = &["RuntimeDefault", "Localhost", "Unconfined"];
const IPC_SYSCTLS: &str = "kernel.sem kernel.msg kernel.msgmax kernel.msgmnb kernel.msgmni kernel.shm kernel.shmall \
    kernel.shmmax kernel.shmmni kernel.shm_rmid_forced";

pub fn check_pod(pod: &Pod) {
    let (spec, context) = (pod.spec, pod.spec.get("securityContext"));
    let shares_processes = spec.get("shareProcessNamespace");
    if shares_processes.is_true() && spec.get("hostPID").is_true() {
        let reported = shares_processes.reported_at(context.get("shareProcessNamespace"));
        reported.excluded_by(spec.get("hostPID")).reason(Reason::Invalid);
    }
    if spec.get("hostUsers").bool() == Some(false) && spec.get("hostUsers").gated().is_set() {
        check_user_namespace(pod);
    }
    if !context.is_set() {
        return;
    }
    check_common(context);
    context.get("fsGroup").between(0, MAX_ID);
    for group in context.get("supplementalGroups").items() {
        group.between(0, MAX_ID);
    }
    context.get("fsGroupChangePolicy").if_set().one_of(&["Always", "OnRootMismatch"]);
    context.get("supplementalGroupsPolicy").gated().if_set().one_of(&["Merge", "Strict"]);
    let relabelling = context.get("seLinuxChangePolicy").gated().if_set();
    if relabelling.str() == "MountOption" {
        relabelling.needs_gate("SELinuxMount");
    } else {
        relabelling.one_of(&["Recursive"]);
    }
    check_sysctls(context.get("sysctls"), pod);
}

pub fn check_container(context: Field, pod: &Pod) {
    if !context.is_set() {
        return;
    }
    check_common(context);
    let proc_mount = context.get("procMount").if_set();
    let proc_mount = proc_mount.when(proc_mount.str() != "Default").gated();
    proc_mount.one_of(&["Default", "Unmasked"]);
    if proc_mount.str() == "Unmasked" && !pod.has_user_namespace() {
        proc_mount.conflicts("can be `Unmasked` only with `hostUsers: false`");
    }
    let escalation = context.get("allowPrivilegeEscalation").reported_at(context);
    if escalation.bool() == Some(false) {
        let (privileged, added) = (context.get("privileged"), context.get("capabilities").get("add"));
        if privileged.is_true() {
            escalation
                .conflicts("cannot be false in a privileged container")
                .related(privileged, "made privileged here");
        } else if added.contains("CAP_SYS_ADMIN") {
            escalation.conflicts("cannot be false with `CAP_SYS_ADMIN`").related(added, "added here");
        }
    }
}

fn check_common(context: Field) {
    context.get("runAsUser").between(0, MAX_ID);
    context.get("runAsGroup").between(0, MAX_ID);
    local_profile(context.get("seccompProfile").if_set()).matches(relative_path);
    let name = local_profile(context.get("appArmorProfile").if_set()).required();
    name.matches(|name| unless(name.trim() == name, "must not start or end with a space"));
    name.max_bytes(4095);
    platform::check_windows_options(context.get("windowsOptions").if_set());
}

/// Checks a seccomp or AppArmor profile, and gives the name of its file, if it is to have one.
fn local_profile(profile: Field) -> Field {
    let (kind, name) = (profile.get("type"), profile.get("localhostProfile"));
    kind.required().one_of(PROFILE_TYPES);
    if kind.str() != "Localhost" {
        name.forbidden("unless `type` is `Localhost`").reason(Reason::Invalid);
        return name.when(false);
    }
    if !name.is_set() {
        name.missing("when `type` is `Localhost`");
    }
    name.if_set()
}

fn check_user_namespace(pod: &Pod) {
    const WHY: &str = "with `hostUsers: false`";
    for (name, reported) in [("hostNetwork", "hostNetwork"), ("hostPID", "HostPID"), ("hostIPC", "HostIPC")] {
        pod.spec.get(name).unless_empty().reported_as(reported).forbidden(WHY);
    }
    for container in pod.all_containers() {
        container.get("volumeDevices").since(changes::NO_DEVICES_IN_USER_NAMESPACES).unless_empty().forbidden(WHY);
    }
}

fn check_sysctls(sysctls: Field, pod: &Pod) {
    for sysctl in sysctls.items() {
        let name = sysctl.get("name").required();
        name.matches(sysctl_name);
        let dotted = name.str().replace('/', ".");
        let is_ipc = dotted.starts_with("fs.mqueue.") || IPC_SYSCTLS.split(' ').any(|known| known == dotted);
        if dotted.starts_with("net.") && pod.uses_host_network() {
            name.conflicts("is a network setting, which a pod with `hostNetwork` cannot change");
        } else if is_ipc && pod.spec.get("hostIPC").is_true() {
            name.conflicts("is an IPC setting, which a pod with `hostIPC` cannot change");
        }
    }
    sysctls.unique_by("name");
}

fn sysctl_name(name: &str) -> Option<&'static str> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_word = |word: &str| {
        word.starts_with(is_plain)
            && word.ends_with(is_plain)
            && word.chars().all(|c| is_plain(c) || c == '-' || c == '_')
    };
    unless(name.len() <= 253 && name.split(['.', '/']).all(is_word), "must be a name like `net.core.somaxconn`")
}
