//! One entry of a list of patches.

use std::sync::{Arc, OnceLock};

use crdcheck_diagnostics::Source;
use crdcheck_regex::Regex;
use crdcheck_yaml::{Node, NodeId};

use crate::file_names;
use crate::object::{Object, text_of};

pub struct Patch {
    /// The text that holds the entry.
    pub owner: Arc<Source>,
    /// The file that holds the patch, unless it is written in the entry.
    pub file: Option<String>,
    entry: NodeId,
    inline: OnceLock<Option<Arc<Source>>>,
}

impl Patch {
    /// An entry is a path, a patch, or a map with one of those.
    pub fn new(owner: &Arc<Source>, entry: Node) -> Patch {
        let path = entry.get("path").unwrap_or(entry).as_str().filter(|path| !path.contains('\n'));
        let file = path.map(|path| file_names::join(file_names::split(&owner.name).0, path));
        Patch { owner: owner.clone(), file, entry: entry.id(), inline: OnceLock::new() }
    }

    pub fn target(&self) -> Option<Node<'_>> {
        self.owner.tree.node(self.entry).get("target").filter(|target| !target.is_null())
    }

    /// The string that holds a patch which is written in its entry.
    pub fn inline_string(&self) -> Option<Node<'_>> {
        if self.file.is_some() {
            return None;
        }
        let entry = self.owner.tree.node(self.entry);
        Some(entry.get("patch").unwrap_or(entry))
    }

    /// What that string holds.
    pub fn inline(&self) -> Option<&Arc<Source>> {
        let parse = || Some(Arc::new(Source::parse(&self.owner.name, self.inline_string()?.as_str()?.to_owned())));
        self.inline.get_or_init(parse).as_ref()
    }

    /// Whether a document of this patch may be applied to an object.
    pub fn may_apply(&self, document: Node, object: Object) -> bool {
        if let Some(target) = self.target() {
            return may_select(target, object);
        }
        let name = document.get("metadata").map_or("", |metadata| text_of(metadata, "name"));
        text_of(document, "kind") == object.kind && may_be_named(name, object)
    }
}

/// Whether a `target` or a `select` may pick an object. Labels and namespaces can be added on the way, so they are
/// taken to match.
pub fn may_select(selector: Node, object: Object) -> bool {
    let name = text_of(selector, "name");
    matches(text_of(selector, "kind"), object.kind)
        && matches(text_of(selector, "group"), object.group_and_version().0)
        && (may_be_named(name, object) || !is_plain(name) || name.is_empty())
}

/// A prefix or a suffix may have been added by then.
fn may_be_named(name: &str, object: Object) -> bool {
    name.contains(object.meta("name"))
}

fn is_plain(pattern: &str) -> bool {
    pattern.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.:".contains(&byte))
}

fn matches(pattern: &str, text: &str) -> bool {
    if is_plain(pattern) {
        return pattern.is_empty() || pattern == text;
    }
    Regex::new(&format!("^(?:{pattern})$")).map_or(true, |regex| regex.is_match(text))
}

/// One step of a JSON 6902 patch.
pub struct Operation<'a> {
    pub node: Node<'a>,
    pub path: Vec<String>,
    /// It takes away what is at the path.
    pub removes: bool,
}

/// None for a strategic merge patch, which is a map.
pub fn operations(document: Node<'_>) -> Vec<Operation<'_>> {
    let steps = |path: &str| path.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
    let mut found = Vec::new();
    for node in document.items() {
        let op = text_of(node, "op");
        if op == "move" {
            found.push(Operation { node, path: steps(text_of(node, "from")), removes: true });
        }
        if op != "test" {
            found.push(Operation { node, path: steps(text_of(node, "path")), removes: op == "remove" });
        }
    }
    found
}
