//! A kustomization, or an object that tells Flux or Argo CD to build a folder.

use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{Node, NodeId};

use super::patch::Patch;
use crate::file_names::{self, folder_of, folders_above, join};
use crate::manifest::Manifest;
use crate::object::text_of;

pub const KUSTOMIZATION_FILES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const PATCH_LISTS: [&str; 3] = ["patches", "patchesStrategicMerge", "patchesJson6902"];
/// The lists whose files tell Kustomize what to do, and are never sent.
const SETTINGS_LISTS: [&str; 5] = ["configurations", "crds", "generators", "transformers", "validators"];
const FLUX_GROUP: &str = "kustomize.toolkit.fluxcd.io";
const ARGO_GROUP: &str = "argoproj.io";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Kustomization,
    Component,
    Flux,
    ArgoCd,
}

pub struct Build {
    pub tool: Tool,
    pub source: Arc<Source>,
    /// The files and folders that it reads objects from.
    pub resources: Vec<String>,
    pub components: Vec<String>,
    pub patches: Vec<Patch>,
    /// The patches whose entries are commented out.
    pub optional_patches: Vec<String>,
    /// The same for resources.
    pub optional_resources: Vec<String>,
    /// The files that hold its `replacements`.
    pub replacement_files: Vec<String>,
    /// The files that it takes as data or as settings.
    pub data_files: Vec<String>,
    /// It names its source's root. That may well be another repository, so little follows from it.
    pub is_of_whole_source: bool,
    /// `${VAR}` is replaced in its output.
    pub substitutes: bool,
    settings: Option<NodeId>,
}

/// Told without parsing the file.
pub fn may_hold_builds(name: &str, text: &str) -> bool {
    let has = |needle: &str| memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some();
    KUSTOMIZATION_FILES.contains(&file_names::split(name).1)
        || has(FLUX_GROUP)
        || (has("argoproj.io/v1alpha1") && has("repoURL"))
}

impl Build {
    pub fn all_in(file: &Manifest) -> Vec<Build> {
        if KUSTOMIZATION_FILES.contains(&file_names::split(file.name()).1) {
            return vec![Build::kustomization(&file.source)];
        }
        let mut builds = Vec::new();
        for object in file.objects().filter(|object| matches!(object.kind, "Kustomization" | "Application")) {
            let Some(spec) = object.node.get("spec") else { continue };
            match (object.group_and_version().0, object.kind) {
                (FLUX_GROUP, "Kustomization") => builds.push(Build::flux(&file.source, spec)),
                (ARGO_GROUP, "Application") => {
                    let sources = spec.get("source").into_iter().chain(items(Some(spec), "sources"));
                    let of_folders = sources.filter(|source| source.get("path").is_some());
                    builds.extend(of_folders.map(|source| Build::argo_cd(&file.source, source)));
                }
                _ => {}
            }
        }
        builds
    }

    /// The map that holds `patches`, `namePrefix` and their like.
    pub fn settings(&self) -> Option<Node<'_>> {
        self.settings.map(|id| self.source.tree.node(id))
    }

    /// One of the settings, unless it is empty.
    pub fn setting(&self, name: &str) -> Option<Node<'_>> {
        self.settings()?
            .get(name)
            .filter(|value| !value.is_empty() || value.as_str().is_some_and(|text| !text.is_empty()))
    }

    pub fn is_kustomization(&self) -> bool {
        matches!(self.tool, Tool::Kustomization | Tool::Component)
    }

    pub fn folder(&self) -> &str {
        folder_of(&self.source.name)
    }

    fn new(tool: Tool, source: &Arc<Source>, settings: Option<Node>) -> Build {
        let entries = PATCH_LISTS.iter().flat_map(|list| items(settings, list));
        Build {
            tool,
            source: source.clone(),
            resources: Vec::new(),
            components: Vec::new(),
            patches: entries.map(|entry| Patch::new(source, entry)).collect(),
            optional_patches: Vec::new(),
            optional_resources: Vec::new(),
            replacement_files: Vec::new(),
            data_files: Vec::new(),
            is_of_whole_source: false,
            substitutes: false,
            settings: settings.map(Node::id),
        }
    }

    fn kustomization(source: &Arc<Source>) -> Build {
        let root = source.tree.documents().find_map(|document| document.root());
        let is_component = root.is_some_and(|root| text_of(root, "kind") == "Component");
        let mut build = Build::new(if is_component { Tool::Component } else { Tool::Kustomization }, source, root);
        let named = |path: &str| join(file_names::split(&source.name).0, path);
        build.resources = strings(root, "resources").chain(strings(root, "bases")).map(named).collect();
        build.components = strings(root, "components").map(named).collect();
        build.optional_patches = commented_out(source.text(), &PATCH_LISTS).map(named).collect();
        build.optional_resources = commented_out(source.text(), &["resources", "bases"]).map(named).collect();
        let replacements = items(root, "replacements").filter_map(|entry| entry.get("path")?.as_str());
        build.replacement_files = replacements.map(named).collect();

        let mut data: Vec<&str> = SETTINGS_LISTS.iter().flat_map(|list| strings(root, list)).collect();
        for generator in items(root, "configMapGenerator").chain(items(root, "secretGenerator")) {
            // An entry may be `KEY=PATH`.
            data.extend(strings(Some(generator), "files").filter_map(|entry| entry.rsplit('=').next()));
        }
        for chart in items(root, "helmCharts") {
            data.extend(chart.get("valuesFile").and_then(Node::as_str));
            data.extend(strings(Some(chart), "additionalValuesFiles"));
        }
        build.data_files = data.into_iter().map(named).collect();
        build
    }

    fn flux(source: &Arc<Source>, spec: Node) -> Build {
        let mut build = Build::new(Tool::Flux, source, Some(spec));
        build.read_folder(text_of(spec, "path"));
        build.substitutes = spec.get("postBuild").is_some_and(|post_build| {
            let has_some = |field| post_build.get(field).is_some_and(|variables| !variables.is_empty());
            has_some("substitute")
                || has_some("substituteFrom")
                || text_of(post_build, "substituteStrategy") == "Always"
        });
        build
    }

    fn argo_cd(source: &Arc<Source>, application_source: Node) -> Build {
        let mut build = Build::new(Tool::ArgoCd, source, application_source.get("kustomize"));
        build.read_folder(text_of(application_source, "path"));
        build.substitutes = application_source.get("plugin").is_some();
        build
    }

    /// The path starts at the root of a source, which may be any folder above the file.
    fn read_folder(&mut self, path: &str) {
        let path = path.trim_start_matches('/');
        self.is_of_whole_source = join("", path).is_empty();
        let top = if self.source.name.starts_with('/') { "/" } else { "" };
        let roots = folders_above(&self.source.name).map(|root| if root.is_empty() { top } else { root });
        self.resources = roots.map(|root| join(root, path)).collect();
        let in_folder =
            |folder: &String| Vec::from_iter(strings(self.settings(), "components").map(|path| join(folder, path)));
        self.components = self.resources.iter().flat_map(in_folder).collect();
    }
}

fn items<'a>(map: Option<Node<'a>>, list: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    map.and_then(|map| map.get(list)).into_iter().flat_map(Node::items)
}

fn strings<'a>(map: Option<Node<'a>>, list: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    items(map, list).filter_map(Node::as_str)
}

/// Scaffolds such as kubebuilder's ship files with their entries, or their whole list, commented out.
fn commented_out<'a>(text: &'a str, lists: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let mut is_in_list = false;
    text.lines().filter_map(move |line| {
        let comment = line.trim_start().strip_prefix('#').map(|comment| comment.strip_prefix(' ').unwrap_or(comment));
        if let Some((key, value)) = comment.unwrap_or(line).split_once(':')
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (comment.is_none() || value.trim().is_empty())
        {
            is_in_list = lists.contains(&key);
        }
        if !is_in_list {
            return None;
        }
        let entry = comment?.trim_start_matches([' ', '#']);
        let item = entry.strip_prefix("- ");
        item.unwrap_or(entry).strip_prefix("path:").or(item).map(str::trim)
    })
}
