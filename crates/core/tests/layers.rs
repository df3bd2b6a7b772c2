//! The compiler keeps crates from importing each other in a circle. This test does the same for modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;

/// A parser or an evaluator is one recursion that is spread over several files.
const RECURSIVE_CRATES: [&str; 3] = ["cel", "regex", "yaml"];

/// The names that lead from a crate's root to a module or an item.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

/// The paths that one file mentions, as they are written.
#[derive(Default)]
struct Mentions {
    used: Vec<Names>,
    /// What `pub use` passes on, by its new name. The file itself does not depend on it.
    exported: BTreeMap<String, Names>,
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for (name, path) in leaves(&item.tree, Vec::new()) {
            match item.vis {
                syn::Visibility::Inherited => self.used.push(path),
                _ => drop(self.exported.insert(name, path)),
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    /// A module within a file holds tests or re-exports.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

fn leaves(tree: &syn::UseTree, prefix: Names) -> Vec<(String, Names)> {
    let with = |name: &syn::Ident| [prefix.clone(), vec![name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree, with(&path.ident)),
        syn::UseTree::Name(leaf) => vec![(leaf.ident.to_string(), with(&leaf.ident))],
        syn::UseTree::Rename(leaf) => vec![(leaf.rename.to_string(), with(&leaf.ident))],
        syn::UseTree::Glob(_) => vec![("*".to_owned(), prefix)],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, prefix.clone())).collect(),
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Mentions>);

impl Crate {
    fn add(&mut self, module: Names, text: &str) {
        self.0.entry(module).or_default().visit_file(&syn::parse_file(text).unwrap());
    }

    fn read(&mut self, folder: &Path, module: &Names) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = [module.clone(), vec![name.to_owned()]].concat();
            if path.is_dir() {
                self.read(&path, &child);
            } else if path.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
                let is_own_file = matches!(name, "lib" | "main" | "mod");
                self.add(if is_own_file { module.clone() } else { child }, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    /// The module that declares what a path names, through any re-exports. `None` for another crate's.
    fn owner(&self, from: &Names, path: &[String]) -> Option<Names> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [module.clone(), vec![name.clone()]].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ if let Some(target) = self.0[&module].exported.get(name) => return self.owner(&module, target),
                _ => break,
            }
        }
        Some(module)
    }

    /// One circle of files, or of the files and folders that lie side by side.
    fn circle(&self) -> Option<Vec<String>> {
        let (mut files, mut siblings) = (Graph::new(), Graph::new());
        for (from, mentions) in &self.0 {
            for to in mentions.used.iter().filter_map(|path| self.owner(from, path)).filter(|to| to != from) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    siblings.entry(from[..=fork].to_vec()).or_default().insert(to[..=fork].to_vec());
                }
                files.entry(from.clone()).or_default().insert(to);
            }
        }
        let circle = [files, siblings].iter().find_map(|graph| {
            let mut cleared = BTreeSet::new();
            graph.keys().find_map(|start| search(graph, vec![start.clone()], &mut cleared))
        });
        Some(circle?.iter().map(|module| format!("crate::{}", module.join("::"))).collect())
    }
}

fn search(graph: &Graph, trail: Vec<Names>, cleared: &mut BTreeSet<Names>) -> Option<Vec<Names>> {
    let (here, earlier) = trail.split_last()?;
    if let Some(start) = earlier.iter().position(|module| module == here) {
        return Some(trail[start..].to_vec());
    }
    if !cleared.insert(here.clone()) {
        return None;
    }
    graph.get(here)?.iter().find_map(|next| search(graph, [trail.clone(), vec![next.clone()]].concat(), cleared))
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for folder in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap().map(|entry| entry.unwrap()) {
        let (name, mut modules) = (folder.file_name().into_string().unwrap(), Crate::default());
        if !RECURSIVE_CRATES.contains(&name.as_str()) {
            modules.read(&folder.path().join("src"), &Vec::new());
            circles.extend(modules.circle().map(|circle| format!("in {name}: {}", circle.join(" → "))));
        }
    }
    assert!(circles.is_empty(), "move what both need into a file of its own:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let mut modules = Crate::default();
    modules.add(vec![], "mod a; mod b; pub use a::A;");
    modules.add(vec!["a".to_owned()], "pub struct A(crate::b::B);");
    modules.add(vec!["b".to_owned()], "pub struct B;");
    assert_eq!(modules.circle(), None);
    modules.add(vec!["b".to_owned()], "use crate::A;");
    assert_eq!(modules.circle().unwrap(), ["crate::a", "crate::b", "crate::a"]);
}
