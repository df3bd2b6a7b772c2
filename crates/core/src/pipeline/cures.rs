//! Whether Kustomize, Flux or Argo CD may change what a finding is about. It rebuilds nothing: it asks only whether
//! some setting or patch reaches that place, and in doubt the answer is yes.

use std::sync::Arc;

use crdcheck_checks::decode::{UNKNOWN_FIELD, WRONG_TYPE};
use crdcheck_checks::resource::FORMAT_MISMATCH;
use crdcheck_diagnostics::{Absence, Finding, Source};
use crdcheck_model::builds::{Build, Lineage, Patch, Tool, may_select, operations};
use crdcheck_model::trail::{Turn, is_same_scalar, merge_key, trail};
use crdcheck_model::{Manifest, Object, may_be_built_in, text_of};
use crdcheck_yaml::{Kind, Node, Style};

use super::kustomize::is_own_annotation;

/// What a build can put on all its objects.
struct Marks {
    settings: &'static [&'static str],
    /// Parts of the names of the fields that those settings write to.
    fields: &'static [&'static str],
}

const LABELS: Marks =
    Marks { settings: &["commonLabels", "labels", "commonMetadata"], fields: &["selector", "labels", "Labels"] };
const ANNOTATIONS: Marks = Marks { settings: &["commonAnnotations", "commonMetadata"], fields: &["annotations"] };

/// The builds that one file's objects go through.
pub struct Cures<'a> {
    file_name: &'a str,
    lineage: Lineage<'a>,
    named_file: &'a dyn NamedFiles,
    /// The patches that parents add to the Flux objects in the lineage.
    handed_down: Vec<Patch>,
    parents_substitute: bool,
    parents_set_namespace: bool,
}

/// The files that kustomizations name, as far as they are known.
pub trait NamedFiles {
    fn get(&self, name: &str) -> Option<&Arc<Manifest>>;
}

/// The place that a finding is about.
struct Fault<'a> {
    object: Object<'a>,
    finding: &'a Finding,
    node: Node<'a>,
    trail: Vec<Turn<'a>>,
    is_built_in: bool,
}

impl<'a> Cures<'a> {
    pub fn new(file_name: &'a str, lineage: Lineage<'a>, named_file: &'a dyn NamedFiles) -> Cures<'a> {
        let mut cures = Cures {
            file_name,
            lineage,
            named_file,
            handed_down: Vec::new(),
            parents_substitute: false,
            parents_set_namespace: false,
        };
        let patches = cures.lineage.parents.iter().flat_map(|build| &build.patches);
        for source in Vec::from_iter(patches.filter_map(|patch| cures.source_of(patch).cloned())) {
            cures.parents_substitute |= source.text().contains("postBuild");
            cures.parents_set_namespace |= source.text().contains("targetNamespace");
            let entries = documents(&source).flat_map(Node::descendants).filter(|node| node.get("patch").is_some());
            cures.handed_down.extend(entries.map(|entry| Patch::new(&source, entry)));
        }
        cures
    }

    /// Whether `${VAR}` is replaced.
    pub fn substitutes(&self) -> bool {
        self.parents_substitute || self.lineage.builds.iter().any(|build| build.substitutes)
    }

    /// Whether a kustomization reads the file, and what applies that kustomization is not in sight.
    pub fn has_unknown_user(&self) -> bool {
        let builds = &self.lineage.builds;
        !builds.is_empty() && builds.iter().all(|build| build.tool != Tool::Flux || build.is_of_whole_source)
    }

    /// Whether a text holds the `$(name)` of one of the `vars`.
    pub fn expands(&self, text: &str) -> bool {
        let mut names = text.split("$(").skip(1).filter_map(|rest| rest.split(')').next());
        !self.lineage.builds.is_empty() && names.any(|name| self.lineage.vars.contains(name))
    }

    pub fn may_cure(&self, object: Object, finding: &Finding) -> bool {
        let Some(node) = finding.node.map(|id| object.node.tree().node(id)) else { return false };
        let is_built_in = may_be_built_in(object.group_and_version().0);
        let mut fault = Fault { object, finding, node, trail: trail(object.node, node), is_built_in };
        // Of a built-in kind, another field of the same map may make the absent one needless.
        if let Some(Absence::Missing { name, .. }) = &finding.absence
            && !is_built_in
        {
            fault.trail.push(Turn::Field(name));
        }
        let mut patches = self.lineage.builds.iter().flat_map(|build| &build.patches).chain(&self.handed_down);
        (self.parents_set_namespace && fault.is_about_namespace())
            || self.lineage.builds.iter().any(|build| self.settings_may_cure(build, &fault))
            || patches.any(|patch| self.patch_may_cure(patch, &fault))
    }

    fn settings_may_cure(&self, build: &Build, fault: &Fault) -> bool {
        let has = |names: &[&str]| names.iter().any(|name| build.setting(name).is_some());
        if fault.finding.code == &UNKNOWN_FIELD {
            return false;
        }
        (build.settings().is_some() && fault.is_cured_by_reading())
            || (has(&["namespace", "targetNamespace"]) && fault.is_about_namespace())
            || (has(&["namePrefix", "nameSuffix"]) && fault.is_about_ends_of_name())
            || fault.is_about_marks(build, &LABELS)
            || fault.is_about_marks(build, &ANNOTATIONS)
            || fault.is_generated_over(build)
            || (has(&["images"]) && fault.field() == "image")
            || (has(&["replicas"]) && fault.field() == "replicas")
            || (has(&["transformers"]) && !fault.has_wrong_shape())
            || self.replacements_may_cure(build, fault)
    }

    fn replacements_may_cure(&self, build: &Build, fault: &Fault) -> bool {
        let mut replacements = Vec::from_iter(build.setting("replacements").into_iter().flat_map(Node::items));
        for name in &build.replacement_files {
            let Some(file) = self.named_file.get(name) else { return !fault.has_wrong_shape() };
            replacements.extend(documents(&file.source).flat_map(|root| root.items().chain([root])));
        }
        let targets = replacements.iter().filter_map(|replacement| replacement.get("targets")).flat_map(Node::items);
        let mut selected =
            targets.filter(|target| target.get("select").is_none_or(|select| may_select(select, fault.object)));
        selected.any(|target| match target.get("fieldPaths") {
            Some(paths) => {
                paths.items().filter_map(Node::as_str).any(|path| fault.is_reached(&field_path(path), false))
            }
            None => fault.is_reached(&["metadata", "name"], false),
        })
    }

    fn patch_may_cure(&self, patch: &Patch, fault: &Fault) -> bool {
        if patch.file.as_deref() == Some(self.file_name) {
            return false;
        }
        let Some(source) = self.source_of(patch) else {
            let may_apply = patch.target().is_none_or(|target| may_select(target, fault.object));
            return may_apply && fault.finding.code != &UNKNOWN_FIELD && !fault.has_wrong_shape();
        };
        documents(source).filter(|document| patch.may_apply(*document, fault.object)).any(|document| {
            // The trail leads to the anchor, and the patch may be aimed at an alias.
            if fault.node.is_shared() && !fault.node.is_alias() && document.source().contains(fault.field()) {
                return true;
            } else if document.kind() == Kind::Map {
                return fault.is_merged_over(document);
            }
            operations(document).iter().any(|operation| {
                fault.is_reached(&Vec::from_iter(operation.path.iter().map(String::as_str)), operation.removes)
            })
        })
    }

    fn source_of<'p>(&'p self, patch: &'p Patch) -> Option<&'p Arc<Source>> {
        match &patch.file {
            Some(name) => self.named_file.get(name).map(|file| &file.source),
            None => patch.inline(),
        }
    }
}

impl Fault<'_> {
    /// The name of the field that is wrong or absent.
    fn field(&self) -> &str {
        match &self.finding.absence {
            Some(Absence::Missing { name, .. }) => name,
            _ => self.trail.last().map_or("", |turn| turn.name()),
        }
    }

    fn is_at(&self, path: &[&str]) -> bool {
        self.trail.iter().map(|turn| turn.name()).eq(path.iter().copied())
    }

    /// It rests on several values, so a change anywhere in the object may cure it.
    fn is_of_several_values(&self) -> bool {
        match &self.finding.absence {
            // A mount lacks `volumes` in another map, and a Secret's key may be in `data` or in `stringData`.
            Some(Absence::Missing { map, .. }) if self.is_built_in => {
                (*map != self.node.id() && !self.node.is_null()) || self.object.kind == "Secret"
            }
            Some(_) => false,
            None => self.finding.needs_whole,
        }
    }

    fn has_wrong_shape(&self) -> bool {
        self.finding.code == &WRONG_TYPE && matches!(self.node.kind(), Kind::Map | Kind::List)
    }

    /// Kustomize quotes an object's own annotations and the words that kubectl takes for booleans, and adds a time to
    /// a bare date.
    fn is_cured_by_reading(&self) -> bool {
        let is_date = self.node.style() == Style::Plain && self.node.source().split('-').map(str::len).eq([4, 2, 2]);
        let is_word = self.node.kind() == Kind::Bool && self.node.source().len() <= 3;
        (self.finding.code == &WRONG_TYPE && (is_word || is_own_annotation(self.node)) && !self.has_wrong_shape())
            || (self.finding.code == &FORMAT_MISMATCH && is_date)
    }

    fn is_about_namespace(&self) -> bool {
        self.is_at(&["metadata", "namespace"])
            || (self.is_built_in && self.field() == "namespace")
            || (self.object.kind == "Namespace" && self.is_at(&["metadata", "name"]))
    }

    /// A prefix or a suffix mends only how a name starts or ends, here and where it is referred to.
    fn is_about_ends_of_name(&self) -> bool {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-.".contains(&byte);
        let is_sound_inside = self.node.as_str().is_some_and(|name| name.len() < 63 && name.bytes().all(is_allowed));
        is_sound_inside && (self.field() == "name" || self.field().ends_with("Name"))
    }

    fn is_about_marks(&self, build: &Build, marks: &Marks) -> bool {
        let is_written = |field: &str| marks.fields.iter().any(|name| field.contains(name));
        if !is_written(self.field()) && !self.finding.causes.iter().any(|cause| is_written(&cause.field)) {
            return false;
        }
        let is_own_key = |node: Node| node.is_key() && node.as_str() == Some(self.field());
        let mut settings = marks.settings.iter().filter_map(|name| build.setting(name));
        settings.any(|setting| self.finding.needs_whole || setting.descendants().any(is_own_key))
    }

    /// Whether a generator merges its data into this ConfigMap or Secret, or replaces it.
    fn is_generated_over(&self, build: &Build) -> bool {
        let generators = match self.object.kind {
            "ConfigMap" => build.setting("configMapGenerator"),
            "Secret" => build.setting("secretGenerator"),
            _ => None,
        };
        let is_aimed_here = |generator: Node| {
            matches!(text_of(generator, "behavior"), "merge" | "replace")
                && text_of(generator, "name").contains(self.object.meta("name"))
        };
        let is_in_metadata = self.trail.first().is_some_and(|turn| turn.name() == "metadata");
        !is_in_metadata && generators.into_iter().flat_map(Node::items).any(is_aimed_here)
    }

    /// Whether writing or removing the value at a path may cure it.
    fn is_reached(&self, path: &[&str], removes: bool) -> bool {
        let is_on_the_way = self.trail.iter().zip(path).all(|(turn, step)| turn.may_be(step));
        if self.finding.code == &UNKNOWN_FIELD {
            return is_on_the_way && (path.len() < self.trail.len() || (removes && path.len() == self.trail.len()));
        }
        let is_appended = path.last() == Some(&"-") && path.len() <= self.trail.len();
        (is_on_the_way && !is_appended) || self.is_of_several_values()
    }

    /// Whether a strategic merge patch may cure it.
    fn is_merged_over(&self, mut patch: Node) -> bool {
        if self.is_of_several_values() {
            return true;
        }
        // These only say which object is meant.
        if self.is_at(&["metadata", "name"]) || self.is_at(&["metadata", "namespace"]) {
            return patch.get("$patch").is_some();
        }
        for turn in &self.trail {
            if patch.is_null() || patch.get("$patch").is_some() || patch.get("$retainKeys").is_some() {
                return true;
            }
            let next = match *turn {
                Turn::Field(name) => patch.get(name),
                Turn::Item(item) => {
                    let Some((key, value)) = merge_key(item).filter(|_| self.is_built_in) else { return true };
                    let is_it = |other: &Node| match other.get(key) {
                        Some(own) => is_same_scalar(own, value),
                        None => other.get("$patch").is_some(),
                    };
                    patch.items().find(is_it)
                }
            };
            let Some(next) = next else { return false };
            patch = next;
        }
        self.finding.code != &UNKNOWN_FIELD || patch.is_null() || patch.get("$patch").is_some()
    }
}

fn documents(source: &Source) -> impl Iterator<Item = Node<'_>> {
    source.tree.documents().filter_map(|document| document.root())
}

/// The steps of a replacement's path. A step in brackets may hold dots.
fn field_path(path: &str) -> Vec<&str> {
    let (mut steps, mut rest) = (Vec::new(), path);
    while !rest.is_empty() {
        rest = rest.trim_start_matches('.');
        let (step, after) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']').unwrap_or((inside, "")),
            None => rest.split_once('.').unwrap_or((rest, "")),
        };
        // An escaped dot goes on with the same key, which is not worth putting together.
        if step.ends_with('\\') {
            break;
        }
        steps.push(step);
        rest = after;
    }
    steps
}
