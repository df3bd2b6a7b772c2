//! A CRD in a file, read as far as it has been needed.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use bumpalo::Bump;
use crdcheck_diagnostics::{Source, wording};
use crdcheck_yaml::{Kind, Node, NodeId, Span};

use crate::crd_fields;
use crate::definition::{Definition, Loss, Origin, Scale, ServedAs, SharedDefinition};
use crate::equality::decodes_alike;
use crate::object::{Object, text_of};
use crate::path::{Path, Step};
use crate::schema::SchemaSet;
use crate::value::Value;

pub struct Crd {
    pub source: Arc<Source>,
    pub group: String,
    pub kind: String,
    /// Its document has a syntax error.
    pub is_broken: bool,
    node: NodeId,
    versions: Vec<Version>,
    fingerprint: OnceLock<u64>,
}

pub struct Version {
    pub name: String,
    pub index: usize,
    pub served: bool,
    pub storage: bool,
    /// Its entry in `spec.versions`.
    pub node: NodeId,
    definition: OnceLock<Option<SharedDefinition>>,
}

impl Crd {
    pub fn new(source: &Arc<Source>, object: Object) -> Crd {
        let root = Path::root(object.node);
        let spec = root.get("spec");
        let version = |(index, entry): (usize, Path)| Version {
            name: entry.get("name").str().to_owned(),
            index,
            served: entry.get("served").is_true(),
            storage: entry.get("storage").is_true(),
            node: entry.id.unwrap_or(object.node.id()),
            definition: OnceLock::new(),
        };
        Crd {
            source: source.clone(),
            group: spec.get("group").str().to_owned(),
            kind: spec.get("names").get("kind").str().to_owned(),
            is_broken: object.is_broken,
            node: object.node.id(),
            versions: spec.get("versions").items().enumerate().map(version).collect(),
            fingerprint: OnceLock::new(),
        }
    }

    pub fn node(&self) -> Node<'_> {
        self.source.tree.node(self.node)
    }

    /// Where to point at it: its `spec.names.kind`.
    pub fn span(&self) -> Span {
        Path::root(self.node()).get("spec").get("names").get("kind").span()
    }

    /// No CRD is in the core group.
    pub fn is_in(&self, group: &str) -> bool {
        self.group == group && !group.is_empty()
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn version(&self, name: &str) -> Option<&Version> {
        self.versions.iter().find(|version| version.name == name)
    }

    /// A field of a version's entry, unless it is null.
    pub fn part(&self, version: &Version, name: &str) -> Option<Node<'_>> {
        self.source.tree.node(version.node).get(name).filter(|part| !part.is_null())
    }

    pub fn has_status(&self, version: &Version) -> bool {
        self.part(version, "subresources").and_then(|all| all.get("status")).is_some_and(|status| !status.is_null())
    }

    /// `None` if the version has no schema.
    pub fn definition<'a>(&self, version: &'a Version) -> Option<&'a SharedDefinition> {
        version.definition.get_or_init(|| self.define(version).map(Arc::new)).as_ref()
    }

    /// Equal for CRDs whose `spec` is the same data.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let arena = Bump::new();
            rustc_hash::FxBuildHasher.hash_one(self.node().get("spec").map(|spec| Value::read(spec, &arena)))
        })
    }

    /// Whether all versions agree on this field. The server then moves it up into `spec`, and reports it there.
    pub fn shares(&self, name: &str) -> bool {
        let (Some((first, others)), Some(go_type)) = (self.versions.split_first(), crd_fields::VERSION.field(name))
        else {
            return false;
        };
        others.iter().all(|other| decodes_alike(self.part(first, name), self.part(other, name), go_type))
    }

    /// The versions in which the server checks a field: only the first if they all share it.
    pub fn distinct_versions(&self, is_shared: bool) -> impl Iterator<Item = &Version> {
        self.versions.iter().take(if is_shared { 1 } else { usize::MAX })
    }

    /// Calls `visit` with the server's path for a field of a version.
    pub fn at_part<T>(
        &self,
        spec: &Path,
        version: &Version,
        name: &str,
        is_shared: bool,
        visit: impl FnOnce(&Path) -> T,
    ) -> T {
        let list = spec.get("versions");
        if is_shared {
            let entry = spec.child(Step::Root, Some(version.node));
            visit(&entry.get_as(name, if name == "schema" { "validation" } else { name }))
        } else {
            visit(&list.child(Step::Index(version.index), Some(version.node)).get(name))
        }
    }

    fn define(&self, version: &Version) -> Option<Definition> {
        let schema =
            self.part(version, "schema")?.get("openAPIV3Schema").filter(|schema| schema.kind() == Kind::Map)?;
        let scale =
            self.part(version, "subresources").and_then(|all| all.get("scale")).filter(|scale| !scale.is_null());
        let is_deprecated = self.part(version, "deprecated").and_then(|flag| flag.as_bool()) == Some(true);
        let warning = self.part(version, "deprecationWarning").and_then(|text| text.as_str());
        let usual_warning = || {
            format!(
                "{} {} is deprecated",
                wording::code(&format!("{}/{}", self.group, version.name)),
                wording::code(&self.kind)
            )
        };
        Some(Definition {
            schemas: SchemaSet::read(&self.source, schema),
            served_as: ServedAs::CustomResource,
            origin: Origin::Crd,
            namespaced: Some(self.node().get("spec").is_none_or(|spec| text_of(spec, "scope") != "Cluster")),
            has_status: self.has_status(version),
            scale: scale.map(|scale| Scale {
                spec_replicas: text_of(scale, "specReplicasPath").to_owned(),
                status_replicas: text_of(scale, "statusReplicasPath").to_owned(),
                label_selector: scale.get("labelSelectorPath").and_then(|path| path.as_str()).map(str::to_owned),
            }),
            deprecation: is_deprecated.then(|| warning.map_or_else(usual_warning, |text| wording::shorten(text, 256))),
            loss: Loss::None,
        })
    }
}
