//! What depends on a pod's operating system.

use super::view::Pod;
use crate::vocabulary::Field;
use crate::vocabulary::grammar::{dns_subdomain, unless};

/// The fields of either kind of security context that mean nothing on Windows.
const LINUX_ONLY: &str = "allowPrivilegeEscalation appArmorProfile capabilities fsGroup fsGroupChangePolicy privileged \
    readOnlyRootFilesystem runAsGroup runAsUser seLinuxChangePolicy seLinuxOptions seccompProfile \
    supplementalGroups supplementalGroupsPolicy";

pub fn check(pod: &Pod) {
    let mut contexts = vec![pod.spec.get("securityContext")];
    contexts.extend(pod.all_containers().iter().map(|container| container.get("securityContext")));
    check_host_process(pod, contexts[0], &contexts[1..]);

    let os = pod.spec.get("os").if_set();
    let name = os.get("name").required();
    name.reported_at(os).one_of(&["linux", "windows"]);
    if name.str() == "linux" {
        for context in contexts {
            context.get("windowsOptions").forbidden("in a Linux pod").related(name, "the operating system");
        }
    } else if name.str() == "windows" {
        let mut fields = vec![contexts[0].get("sysctls").unless_empty()];
        fields.extend(["hostUsers", "shareProcessNamespace"].map(|name| pod.spec.get(name).unless_dropped()));
        fields.extend(["hostPID", "hostIPC"].map(|name| pod.spec.get(name).unless_empty()));
        for context in contexts {
            fields.extend(LINUX_ONLY.split(' ').map(|name| context.get(name).unless_dropped()));
            // Without its gate, this one is reset rather than dropped.
            fields.push(context.get("procMount"));
        }
        for field in fields {
            field.forbidden("in a Windows pod").related(name, "the operating system");
        }
    }
}

/// Either all containers are processes of the host, or none is.
fn check_host_process<'a>(pod: &Pod<'a>, of_pod: Field<'a>, of_containers: &[Field<'a>]) {
    let flag = |context: Field<'a>| context.get("windowsOptions").get("hostProcess");
    let (shared, mut hosted) = (flag(of_pod), Vec::new());
    for own in of_containers.iter().map(|context| flag(*context)) {
        if own.is_set() && shared.is_set() && own.bool() != shared.bool() {
            own.conflicts("must be the same as the pod's").related(shared, "the pod's");
        }
        hosted.extend([if own.is_set() { own } else { shared }].into_iter().filter(|flag| flag.is_true()));
    }
    let Some(&first) = hosted.first() else { return };
    if hosted.len() < of_containers.len() {
        first.reported_at(pod.spec).conflicts("must be true for all of a pod's containers or for none");
    }
    if !pod.uses_host_network() {
        let outcome = pod.spec.get("hostNetwork").conflicts("must be true in a pod with `hostProcess` containers");
        outcome.related(first, "set here");
    }
}

pub fn check_windows_options(options: Field) {
    options.get("gmsaCredentialSpecName").if_set().matches(dns_subdomain);
    let credentials = options.get("gmsaCredentialSpec").if_set();
    credentials.matches(|text| unless((1..=64 * 1024).contains(&text.len()), "must hold from 1 byte to 64 KiB"));
    options.get("runAsUserName").if_set().matches(windows_user);
}

/// `DOMAIN\user`, or the user alone.
fn windows_user(text: &str) -> Option<&'static str> {
    let (domain, user) = text.split_once('\\').map_or((None, text), |(domain, user)| (Some(domain), user));
    let is_domain = |domain: &str| {
        let is_net_bios = (1..=15).contains(&domain.chars().count())
            && !domain.starts_with('.')
            && !domain.contains(|c| "/:*?\"<>|".contains(c));
        let labels_fit = domain.len() < 256 && domain.split('.').all(|label| label.len() <= 63);
        is_net_bios
            || (labels_fit && domain.split('.').all(|label| dns_subdomain(&label.to_ascii_lowercase()).is_none()))
    };
    let is_user = user.len() <= 104
        && !user.chars().all(|c| c == '.' || c == ' ')
        && !user.contains(|c| "\"/\\:;|=,+*?<>@[]".contains(c));
    let is_fine = is_user && domain.is_none_or(is_domain) && !text.contains(|c: char| c.is_ascii_control());
    unless(is_fine, "must be a Windows user, as in `ContainerUser` or `DOMAIN\\user`")
}
