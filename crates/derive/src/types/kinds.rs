//! The versions of some CRDs, each with a name of its own.

use crdcheck_model::Crd;
use crdcheck_yaml::Node;
use rustc_hash::FxHashSet;

use super::keywords::{subschema, text};

/// The names that the TypeScript module uses itself, and those that cannot name a type.
const RESERVED: &str = "Array ObjectMeta Record any await bigint boolean break case catch class const continue debugger \
    default delete do else enum export extends false finally for function if implements import in instanceof interface \
    let never new null number object package private protected public return static string super switch symbol this \
    throw true try type typeof undefined unknown var void while with yield";

pub struct KindVersion<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    pub version: &'a str,
    /// The kind, with a suffix unless this is the storage version of the first CRD to have that kind.
    pub type_name: String,
    pub is_namespaced: bool,
    pub has_status: bool,
    pub schema: Node<'a>,
}

impl KindVersion<'_> {
    pub fn api_version(&self) -> String {
        format!("{}/{}", self.group, self.version)
    }
}

/// Sorted by kind and group, so that no name depends on the order of the files. Of two copies, the first counts.
pub fn kind_versions<'a>(crds: impl IntoIterator<Item = &'a Crd>) -> Vec<KindVersion<'a>> {
    let mut all: Vec<_> =
        crds.into_iter().flat_map(|crd| crd.versions().iter().map(move |version| (crd, version))).collect();
    let mut seen = FxHashSet::default();
    all.retain(|(crd, version)| seen.insert((&crd.group, &crd.kind, &version.name)));
    // Storage versions choose their names first.
    all.sort_by_key(|(crd, version)| (!version.storage, &crd.kind, &crd.group));
    let mut taken: FxHashSet<String> = RESERVED.split(' ').map(str::to_owned).collect();
    let mut found = Vec::new();
    for (crd, version) in all {
        let Some(schema) = crd.part(version, "schema").and_then(|it| subschema(it, "openAPIV3Schema")) else {
            continue;
        };
        let kind = crd.kind.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let kind = if kind.starts_with(|c: char| c.is_ascii_alphabetic()) { kind } else { format!("_{kind}") };
        let (suffix, group) =
            (if version.storage { String::new() } else { pascal_case(&version.name) }, pascal_case(&crd.group));
        let numbered = (2..).map(|number| format!("{kind}{group}{suffix}_{number}"));
        let mut names = [format!("{kind}{suffix}"), format!("{kind}{group}{suffix}")].into_iter().chain(numbered);
        found.push(KindVersion {
            group: &crd.group,
            kind: &crd.kind,
            version: &version.name,
            type_name: names.find(|name| taken.insert(name.clone())).unwrap_or_default(),
            is_namespaced: crd.node().get("spec").is_none_or(|spec| text(spec, "scope") != "Cluster"),
            has_status: crd.has_status(version),
            schema,
        });
    }
    found.sort_by_key(|it| (it.kind, it.group));
    found
}

fn pascal_case(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}
