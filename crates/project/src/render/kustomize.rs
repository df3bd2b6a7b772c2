//! Where a value in Kustomize's output was written. Kustomize names only the resource's file, so the rest is found by
//! looking for the same value at the same place: in the patches, then in the resource, then in the kustomizations.

use std::sync::Arc;

use crdcheck_core::yaml::{Kind, Node};
use crdcheck_core::{Manifest, Object, Source, Span};
use crdcheck_model::builds::{Build, Patch, operations};
use crdcheck_model::trail::{Turn, is_same_scalar, merge_key, trail};
use crdcheck_model::{key_span, text_of, value_span};

use crate::paths;

const ORIGIN: &str = "config.kubernetes.io/origin";

/// A kustomization for the folder `at` that builds `root` unchanged, and notes the file of each object.
pub fn wrapper(at: &str, root: &str) -> String {
    let up = "../".repeat(paths::ancestors(at).count());
    let path = format!("{up}{}", paths::split_scheme(root).1.trim_start_matches('/'));
    format!("resources: ['{}']\nbuildMetadata: [originAnnotations]\n", path.replace('\'', "''"))
}

/// The file that holds an object, or the kustomization that generates it. `None` if that is in another repository.
pub fn origin_of(object: Object, wrapper_folder: &str) -> Option<String> {
    let note = object.node.get("metadata")?.get("annotations")?.get(ORIGIN)?.as_str()?;
    let note = Source::parse("", note.to_owned());
    let note = note.first_root().filter(|note| note.get("repo").is_none())?;
    Some(paths::resolve(wrapper_folder, note.get("path").or(note.get("configuredIn"))?.as_str()?))
}

/// A key or a value of the output.
pub struct Sought<'a> {
    pub object: Object<'a>,
    pub node: Node<'a>,
    pub is_key: bool,
}

pub struct Search<'a> {
    pub origin: &'a Arc<Manifest>,
    /// Those between the root and the origin, the root first.
    pub builds: Vec<&'a Build>,
    pub read: &'a dyn Fn(&str) -> Option<Arc<Manifest>>,
}

/// A file's name, and a span in it.
pub type Written = (String, Span);

impl Search<'_> {
    pub fn find(&self, sought: &Sought) -> Written {
        let trail = trail(sought.object.node, sought.node);
        let resource = self.resource(sought, &trail);
        let in_origin = |span| (self.origin.name().to_owned(), span);
        let in_resource = || sought.follow(resource?.node, &trail).map(|node| in_origin(sought.span_of(node)));
        let in_patches = || self.in_patches(sought, resource.unwrap_or(sought.object), &trail);
        // A patch repeats these only to say which object it is for.
        let is_identity = matches!(
            Vec::from_iter(trail.iter().map(|turn| turn.name()))[..],
            ["apiVersion" | "kind"] | ["metadata", "name" | "namespace"]
        );
        let found = if is_identity || sought.is_collection() {
            in_resource().or_else(|| self.in_settings(sought)).or_else(in_patches)
        } else {
            in_patches().or_else(in_resource).or_else(|| self.in_settings(sought))
        };
        found.unwrap_or_else(|| in_origin(resource.map_or(Span::at(0), |resource| nearest(resource.node, &trail))))
    }

    /// The object of the origin that became this one. It may have been renamed on the way.
    fn resource(&self, sought: &Sought, trail: &[Turn]) -> Option<Object<'_>> {
        let (name, namespace) = (sought.object.meta("name"), sought.object.meta("namespace"));
        let likeness = |object: &Object| {
            let shared = if name.contains(object.meta("name")) { object.meta("name").len() } else { 0 };
            (shared, object.meta("namespace") == namespace, sought.follow(object.node, trail).is_some())
        };
        self.origin.objects().rev().filter(|object| object.kind == sought.object.kind).max_by_key(likeness)
    }

    /// The last patch that is applied has the last word.
    fn in_patches(&self, sought: &Sought, resource: Object, trail: &[Turn]) -> Option<Written> {
        let mut patches = self.builds.iter().flat_map(|build| build.patches.iter().rev());
        patches.find_map(|patch| match &patch.file {
            Some(name) => Some((name.clone(), sought.in_patch(patch, &(self.read)(name)?.source, resource, trail)?)),
            None => {
                let span = sought.in_patch(patch, patch.inline()?, resource, trail)?;
                Some((patch.owner.name.clone(), patch.inline_string()?.source_span(span.range())))
            }
        })
    }

    /// As in `namespace`, `labels` or a generator; or else in the source of a replacement.
    fn in_settings(&self, sought: &Sought) -> Option<Written> {
        let in_kustomization = |build: &&Build| {
            let node = build.settings()?.descendants().find(|node| sought.is_set_by(*node))?;
            Some((build.source.name.clone(), node.span()))
        };
        let in_resource_file = |name: &String| {
            let file = (self.read)(name)?;
            let mut values = file.objects().flat_map(|object| object.node.descendants());
            Some((name.clone(), value_span(values.find(|node| !node.is_key() && is_same_scalar(*node, sought.node))?)))
        };
        let replacing = self.builds.iter().filter(|build| build.setting("replacements").is_some());
        self.builds
            .iter()
            .find_map(in_kustomization)
            .or_else(|| replacing.flat_map(|build| &build.resources).find_map(in_resource_file))
    }
}

impl Sought<'_> {
    fn is_collection(&self) -> bool {
        !self.is_key && matches!(self.node.kind(), Kind::Map | Kind::List)
    }

    fn span_of(&self, node: Node) -> Span {
        if self.is_key { key_span(node) } else { value_span(node) }
    }

    fn is_set_by(&self, setting: Node) -> bool {
        let text = setting.as_str().unwrap_or_default();
        if self.is_key {
            let name = self.node.as_entry().map_or("", |entry| entry.name);
            return (setting.is_key() && text == name) || text.split_once('=').is_some_and(|(key, _)| key == name);
        }
        // An affix is to blame only if no name could hold it.
        let is_affix = setting.key().is_some_and(|key| matches!(key.as_str(), Some("namePrefix" | "nameSuffix")));
        let is_unfit = text.contains(|c: char| !c.is_ascii_lowercase() && !c.is_ascii_digit() && c != '-');
        let is_in_value = self.node.as_str().is_some_and(|value| value.contains(text));
        (!setting.is_key() && is_same_scalar(setting, self.node)) || (is_affix && is_unfit && is_in_value)
    }

    fn in_patch(&self, patch: &Patch, source: &Source, resource: Object, trail: &[Turn]) -> Option<Span> {
        let documents = source.tree.documents().rev().filter_map(|document| document.root());
        documents.filter(|document| patch.may_apply(*document, resource)).find_map(|document| {
            if document.kind() == Kind::Map {
                return self.follow(document, trail).map(|node| self.span_of(node));
            }
            operations(document).iter().rev().filter(|operation| !operation.removes).find_map(|operation| {
                let (way, rest) = trail.split_at_checked(operation.path.len())?;
                if !way.iter().zip(&operation.path).all(|(turn, step)| turn.may_be(step)) {
                    return None;
                }
                let is_named_by_path = rest.is_empty() && (self.is_key || text_of(operation.node, "op") == "copy");
                if is_named_by_path {
                    return operation.node.get("path").map(value_span);
                }
                self.follow(operation.node.get("value")?, rest).map(|node| self.span_of(node))
            })
        })
    }

    /// The node at the end of a trail, if it is the one that is sought.
    fn follow<'n>(&self, node: Node<'n>, trail: &[Turn]) -> Option<Node<'n>> {
        let Some((turn, rest)) = trail.split_first() else {
            let is_same = self.is_key
                || is_same_scalar(node, self.node)
                || (self.is_collection() && node.kind() == self.node.kind());
            return is_same.then_some(node);
        };
        counterparts(node, *turn).into_iter().find_map(|next| self.follow(next, rest))
    }
}

/// Where a turn of the output may lead in what was written, the likeliest first.
fn counterparts<'n>(node: Node<'n>, turn: Turn) -> Vec<Node<'n>> {
    let Turn::Item(item) = turn else { return Vec::from_iter(node.get(turn.name())) };
    if let Some((key, value)) = merge_key(item) {
        return node.items().filter(|other| other.get(key).is_some_and(|own| is_same_scalar(own, value))).collect();
    }
    let index = item.parent().and_then(|list| list.items().position(|other| other.id() == item.id()));
    index.and_then(|index| node.item(index)).into_iter().chain(node.items()).collect()
}

/// As far along a trail as the resource goes.
fn nearest(mut node: Node, trail: &[Turn]) -> Span {
    for turn in trail {
        let Some(&next) = counterparts(node, *turn).first() else { break };
        node = next;
    }
    value_span(node)
}
