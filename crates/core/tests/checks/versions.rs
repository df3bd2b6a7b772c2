//! Choosing versions of Kubernetes. What each version says of an object is in the recorded verdicts.

use crdcheck_core::cluster::{Cluster, Failure};
use crdcheck_core::config::ConfigFile;
use crdcheck_core::{Config, Diagnostic, KubernetesVersion, Severity, VersionRange, Workspace};

/// Served from 1.33.
const SERVICE_CIDR: &str =
    "apiVersion: networking.k8s.io/v1\nkind: ServiceCIDR\nmetadata: {name: a}\nspec: {cidrs: [10.1.0.0/16]}\n";
/// A field from 1.34.
const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: b}]\n  hostnameOverride: ''\n";

fn checked(versions: &str, text: &str) -> Vec<Diagnostic> {
    let mut workspace = Workspace::default();
    workspace.set_versions(Some(versions.parse().unwrap()));
    workspace.set("a.yaml", text.to_owned());
    workspace.check("a.yaml")
}

fn messages(versions: &str, text: &str) -> Vec<String> {
    checked(versions, text).into_iter().map(|diagnostic| diagnostic.message).collect()
}

#[test]
fn a_version_is_read_as_people_and_clusters_write_it() {
    for (text, read) in [
        ("1.31", Ok("1.31")),
        ("v1.31.4", Ok("1.31")),
        ("v1.31.4-eks-2d5f260", Ok("1.31")),
        ("v1.30.5-gke.1014001", Ok("1.30")),
        ("v1.33.1+k3s1", Ok("1.33")),
        ("1.30-1.34", Ok("1.30-1.34")),
        ("v1.30.1 - v1.34.0", Ok("1.30-1.34")),
        ("1.3", Err("crdcheck knows Kubernetes 1.29 to 1.36, not 1.3")),
        ("1.30-1.37", Err("crdcheck knows Kubernetes 1.29 to 1.36, not 1.37")),
        ("1.34-1.30", Err("a range starts with its oldest version, as in 1.30-1.34")),
        ("1.30-", Err("`1.30-` is neither a version such as 1.31 nor a range such as 1.30-1.34")),
    ] {
        let result = text.parse::<VersionRange>().map(|range| range.to_string());
        assert_eq!(result.as_deref().map_err(String::as_str), read, "{text}");
    }
}

#[test]
fn a_config_keeps_the_zero_of_1_30() {
    let read = |text| ConfigFile::read(text).map(|file| file.kubernetes_version.unwrap().to_string());
    assert_eq!(read("kubernetes-version: 1.30").unwrap(), "1.30");
    assert_eq!(read("\nkubernetes-version: 1.20").unwrap_err().line, 2);
}

#[test]
fn each_version_has_its_own_kinds() {
    for version in VersionRange::KNOWN.versions() {
        let workspace = Workspace::default();
        let built_in = workspace.catalog.bundled.at(version);
        let kinds = built_in.kinds();
        assert!(kinds.len() > 50, "{version}");
        assert!(kinds.iter().all(|(api_version, kind)| built_in.find(api_version, kind).is_some()), "{version}");
    }
    assert_eq!(messages("1.33", SERVICE_CIDR), [""; 0]);
    assert_eq!(messages("1.32", SERVICE_CIDR), ["`networking.k8s.io/v1` ServiceCIDR needs Kubernetes 1.33"]);
}

#[test]
fn a_range_gives_each_diagnostic_once_with_its_versions() {
    assert_eq!(
        messages("1.30-1.34", SERVICE_CIDR),
        ["`networking.k8s.io/v1` ServiceCIDR needs Kubernetes 1.33 (Kubernetes 1.30 to 1.32)"]
    );
    let found = messages("1.32-1.35", &format!("{POD}  colour: red\n"));
    let endings: Vec<_> = found.iter().map(|message| message.rsplit_once(" (").unwrap().1).collect();
    assert_eq!(endings, ["Kubernetes 1.32 to 1.33)", "Kubernetes 1.32 to 1.35)"], "{found:?}");
}

#[test]
fn an_error_names_the_version_that_would_not_give_it() {
    let found = checked("1.31", &format!("{POD}  colour: red\n"));
    let names_a_version =
        |index: usize| found[index].help.as_deref().is_some_and(|help| help.contains("no error from"));
    assert!(found[0].help.as_ref().unwrap().ends_with("this is no error from Kubernetes 1.34 on"), "{found:?}");
    assert!(!names_a_version(1));
    assert!(checked("1.31-1.32", POD)[0].help.as_ref().unwrap().ends_with("from Kubernetes 1.34 on"));
    assert_eq!(checked("1.31-1.34", SERVICE_CIDR)[0].help, None);
}

#[test]
fn the_oldest_version_comes_with_what_holds_it_there() {
    let mut workspace = Workspace::default();
    workspace.set("a.yaml", format!("{SERVICE_CIDR}---\n{SERVICE_CIDR}colour: red\n"));
    let file = workspace.file("a.yaml").unwrap();
    let oldest = workspace.oldest_version(file, file.object(0)).unwrap();
    assert_eq!((oldest.version, oldest.obstacles[0].code.name), (KubernetesVersion::minor(33), "future-version"));
    assert!(workspace.oldest_version(file, file.object(1)).is_none());
}

#[test]
fn a_choice_comes_before_the_config_and_that_before_the_cluster() {
    let mut workspace = Workspace::default();
    let judging = |workspace: &Workspace| ["a/x.yaml", "b/x.yaml"].map(|name| workspace.versions_for(name).to_string());
    workspace.set_cluster(Some(Cluster::with_version()));
    assert_eq!(workspace.cluster_requests()[0].path, "/version");
    workspace.cluster_reply("/version", Ok(r#"{"gitVersion": "v1.27.3-eks-a5565ad"}"#.to_owned())).unwrap();
    assert_eq!(judging(&workspace), ["1.29", "1.29"]);
    assert_eq!(
        workspace.cluster_notices(),
        ["the cluster runs Kubernetes 1.27; the nearest that crdcheck knows is 1.29"]
    );

    workspace.set_config("a", Some(Config::default()));
    workspace.set_config_versions("a", "1.31".parse().ok());
    assert_eq!(judging(&workspace), ["1.31", "1.29"]);
    workspace.set_versions("1.35".parse().ok());
    assert_eq!(judging(&workspace), ["1.35", "1.35"]);
}

#[test]
fn a_cluster_that_hides_its_version_gets_the_default() {
    let mut workspace = Workspace::default();
    workspace.set_cluster(Some(Cluster::with_version()));
    workspace.cluster_reply("/version", Err(Failure::Forbidden)).unwrap();
    assert_eq!((workspace.cluster_requests(), workspace.versions_for("a.yaml")), (Vec::new(), VersionRange::default()));
}

#[test]
fn a_kind_of_a_later_version_is_an_error_only_once_a_version_is_chosen() {
    let policy = "apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingAdmissionPolicy\nmetadata: {name: a}\n";
    let mut workspace = Workspace::default();
    workspace.set("a.yaml", policy.to_owned());
    assert_eq!(workspace.check("a.yaml")[0].severity, Severity::Warning);
    assert_eq!(workspace.summary(workspace.file("a.yaml").unwrap()).unchecked, 1);
    assert_eq!(checked("1.34", policy)[0].severity, Severity::Error);
}
