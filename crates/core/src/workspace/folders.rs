//! What a chart or a kustomization says about the files around it.

use crdcheck_model::Manifest;
use crdcheck_yaml::Node;
use rustc_hash::{FxHashMap, FxHashSet};

pub const CHART_FILE: &str = "Chart.yaml";
pub const KUSTOMIZATION_FILES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const PATCH_LISTS: [&str; 3] = ["patches", "patchesStrategicMerge", "patchesJson6902"];

#[derive(Default)]
pub struct Folders {
    /// With the final slash.
    charts: FxHashSet<String>,
    /// By kustomization.
    patches_named: FxHashMap<String, Vec<String>>,
    /// How many kustomizations name each patch.
    patches: FxHashMap<String, usize>,
}

impl Folders {
    pub fn add(&mut self, file: &Manifest) {
        let (folder, name) = split(file.name());
        if name == CHART_FILE {
            self.charts.insert(folder.to_owned());
        } else if KUSTOMIZATION_FILES.contains(&name) {
            let named: Vec<String> = patches_in(file).map(|patch| join(folder, patch)).collect();
            named.iter().for_each(|patch| *self.patches.entry(patch.clone()).or_default() += 1);
            self.patches_named.insert(file.name().to_owned(), named);
        }
    }

    pub fn remove(&mut self, file: &str) {
        if let (folder, CHART_FILE) = split(file) {
            self.charts.remove(folder);
        }
        for patch in self.patches_named.remove(file).unwrap_or_default() {
            if let Some(count @ 2..) = self.patches.remove(&patch) {
                self.patches.insert(patch, count - 1);
            }
        }
    }

    pub fn is_patch(&self, file: &str) -> bool {
        !self.patches.is_empty() && self.patches.contains_key(&join("", file))
    }

    pub fn is_in_chart(&self, file: &str) -> bool {
        !self.charts.is_empty() && file.match_indices("templates/").any(|(at, _)| self.charts.contains(&file[..at]))
    }
}

fn split(file: &str) -> (&str, &str) {
    file.split_at(file.rfind('/').map_or(0, |slash| slash + 1))
}

/// With `.` and `..` resolved.
fn join(folder: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split_terminator('/').chain(relative.split('/')) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn patches_in(kustomization: &Manifest) -> impl Iterator<Item = &str> {
    fn path(entry: Node<'_>) -> Option<&str> {
        entry.get("path").unwrap_or(entry).as_str().filter(|path| !path.contains('\n'))
    }
    let roots = kustomization.source.tree.documents().filter_map(|document| document.root());
    let lists = roots.flat_map(|root| PATCH_LISTS.map(|name| root.get(name))).flatten();
    lists.flat_map(|list| list.items()).filter_map(path).chain(optional_patches(kustomization.source.text()))
}

/// Scaffolds such as kubebuilder's ship patches with their entries, or their whole list, commented out.
fn optional_patches(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_list = false;
    text.lines().filter_map(move |line| {
        let comment = line.trim_start().strip_prefix('#').map(|comment| comment.strip_prefix(' ').unwrap_or(comment));
        if let Some((key, value)) = comment.unwrap_or(line).split_once(':')
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (comment.is_none() || value.trim().is_empty())
        {
            is_in_list = PATCH_LISTS.contains(&key);
        }
        if !is_in_list {
            return None;
        }
        let entry = comment?.trim_start_matches([' ', '#']).strip_prefix("- ")?;
        Some(entry.strip_prefix("path:").unwrap_or(entry).trim())
    })
}
