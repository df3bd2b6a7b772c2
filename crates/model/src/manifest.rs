//! A file, and the Kubernetes objects that kubectl would send from it.

use std::sync::{Arc, OnceLock};

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{Kind, Node, NodeId};
use rustc_hash::FxHashMap;

use crate::crd::Crd;
use crate::modeline;
use crate::object::{Object, text_of};

pub struct Manifest {
    pub source: Arc<Source>,
    objects: Vec<Slot>,
    strays: Vec<(NodeId, Stray)>,
    crds: Vec<Crd>,
    crds_by_kind: FxHashMap<String, Vec<usize>>,
    is_manifest: bool,
    has_template_braces: bool,
    modelines: OnceLock<Vec<(NodeId, String)>>,
    under_kustomize: OnceLock<Option<Box<Manifest>>>,
}

/// Why kubectl cannot send a document or a list's item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    NotAMap,
    Unidentified,
    ItemsNotAList,
    NestedList,
}

#[derive(Clone, Copy)]
struct Slot {
    node: NodeId,
    api_version: NodeId,
    kind: NodeId,
    /// The kind is that of the list around it, `List` included.
    is_inherited: bool,
    is_broken: bool,
}

impl Manifest {
    pub fn parse(name: &str, text: String) -> Manifest {
        Manifest::of(Arc::new(Source::parse(name, text)))
    }

    fn of(source: Arc<Source>) -> Manifest {
        let mut manifest = Manifest {
            source: source.clone(),
            objects: Vec::new(),
            strays: Vec::new(),
            crds: Vec::new(),
            crds_by_kind: FxHashMap::default(),
            is_manifest: false,
            has_template_braces: source.tree.braces_outside_scalars().is_some(),
            modelines: OnceLock::new(),
            under_kustomize: OnceLock::new(),
        };
        for document in source.tree.documents() {
            if let Some(root) = document.root().filter(|root| !root.is_null()) {
                manifest.add_document(root, !document.errors().is_empty());
            }
        }
        manifest.crds = manifest.objects().filter(Object::is_crd).map(|object| Crd::new(&source, object)).collect();
        for (index, crd) in manifest.crds.iter().enumerate() {
            manifest.crds_by_kind.entry(crd.kind.clone()).or_default().push(index);
        }
        manifest
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The file as Kustomize reads it, if that differs from how kubectl does.
    pub fn as_kustomize_reads(&self) -> Option<&Manifest> {
        let read = || Some(Source::of(self.name(), self.source.tree.as_kustomize_reads()?));
        self.under_kustomize.get_or_init(|| Some(Box::new(Manifest::of(Arc::new(read()?))))).as_deref()
    }

    /// The file or URL that an object's `# yaml-language-server: $schema=` comment names.
    pub fn modeline_of(&self, object: Object) -> Option<&str> {
        let modelines = self.modelines.get_or_init(|| modeline::read(&self.source));
        let at = modelines.binary_search_by_key(&object.node.id(), |(root, _)| *root).ok()?;
        Some(&modelines[at].1)
    }

    /// For a tool's output, which has lost its comments: gives each object the modeline that it was written with.
    pub fn set_modelines(&mut self, modelines: Vec<(NodeId, String)>) {
        self.modelines = OnceLock::from(modelines);
    }

    /// Some document has top-level `apiVersion` and `kind`.
    pub fn is_manifest(&self) -> bool {
        self.is_manifest
    }

    /// It has `{{` outside any scalar.
    pub fn has_template_braces(&self) -> bool {
        self.has_template_braces
    }

    /// In order, with the items of a list in its place.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Object<'_>> + DoubleEndedIterator + Clone {
        (0..self.objects.len()).map(|index| self.object(index))
    }

    pub fn object(&self, index: usize) -> Object<'_> {
        let (slot, tree) = (self.objects[index], &self.source.tree);
        let text = |id| tree.node(id).as_str().unwrap_or_default();
        let kind = if slot.is_inherited { item_kind(text(slot.kind)) } else { text(slot.kind) };
        Object { node: tree.node(slot.node), api_version: text(slot.api_version), kind, is_broken: slot.is_broken }
    }

    pub fn strays(&self) -> impl Iterator<Item = (Node<'_>, Stray)> {
        self.strays.iter().map(|&(id, stray)| (self.source.tree.node(id), stray))
    }

    pub fn crds(&self) -> &[Crd] {
        &self.crds
    }

    /// The CRD that is this object.
    pub fn crd_at(&self, object: Node) -> Option<&Crd> {
        let kind = object.get("spec").and_then(|spec| spec.get("names")).map_or("", |names| text_of(names, "kind"));
        self.crds_of_kind(kind).find(|crd| crd.node().id() == object.id())
    }

    pub fn crds_of_kind(&self, kind: &str) -> impl Iterator<Item = &Crd> + use<'_> {
        self.crds_by_kind.get(kind).into_iter().flatten().map(|&index| &self.crds[index])
    }

    fn add_document(&mut self, root: Node, is_broken: bool) {
        self.is_manifest |= root.get("apiVersion").is_some() && root.get("kind").is_some();
        let slot = match identify(root, is_broken) {
            Ok(slot) => slot,
            Err(stray) => return self.add_stray(root, stray, is_broken),
        };
        let Some(items) = root.get("items") else { return self.objects.push(slot) };
        if !matches!(items.kind(), Kind::List | Kind::Null) {
            self.add_stray(items, Stray::ItemsNotAList, is_broken);
        }
        let lends_kind = !item_kind(text_of(root, "kind")).is_empty();
        for item in items.items() {
            let is_bare =
                item.kind() == Kind::Map && text_of(item, "kind").is_empty() && text_of(item, "apiVersion").is_empty();
            match identify(item, is_broken) {
                Ok(_) if item.get("items").is_some_and(|items| items.kind() == Kind::List) => {
                    self.add_stray(item, Stray::NestedList, is_broken);
                }
                Ok(own) => self.objects.push(own),
                Err(_) if is_bare && lends_kind => {
                    self.objects.push(Slot { node: item.id(), is_inherited: true, ..slot })
                }
                Err(stray) => self.add_stray(item, stray, is_broken),
            }
        }
    }

    fn add_stray(&mut self, node: Node, stray: Stray, is_broken: bool) {
        if !is_broken {
            self.strays.push((node.id(), stray));
        }
    }
}

fn identify(node: Node, is_broken: bool) -> Result<Slot, Stray> {
    let name = |field| {
        let value = node.get(field).filter(|value| value.kind() == Kind::String && !value.is_empty_str());
        value.map(|value| value.id()).ok_or(if node.kind() == Kind::Map { Stray::Unidentified } else { Stray::NotAMap })
    };
    Ok(Slot { node: node.id(), api_version: name("apiVersion")?, kind: name("kind")?, is_inherited: false, is_broken })
}

fn item_kind(list_kind: &str) -> &str {
    list_kind.strip_suffix("List").unwrap_or(list_kind)
}
