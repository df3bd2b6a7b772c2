use std::fs;
use std::path::Path;

use crdcheck_core::code::Example;
use crdcheck_core::diagnostic::Range;
use crdcheck_core::{Config, Feature, Options, Safety, Workspace};

pub const SIZE_SCHEMA: &str =
    "type: object\nrequired: [size]\nproperties:\n  size: {type: integer}\n  name: {type: string}";

pub fn crd(schema: &str) -> String {
    Example::crd_with(schema)
}

pub fn widget(spec: &str) -> String {
    Example::resource_with(spec)
}

pub fn workspace(files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::default();
    files.iter().for_each(|(name, text)| workspace.set(name, (*text).to_owned()));
    workspace
}

pub fn strict(mut workspace: Workspace) -> Workspace {
    workspace.set_options(Options { strict: true, ..Options::default() });
    workspace
}

pub fn with_feature(mut workspace: Workspace, feature: Feature) -> Workspace {
    workspace.set_options(Options { features: [feature].into_iter().collect(), ..Options::default() });
    workspace
}

pub fn configured(mut workspace: Workspace, folder: &str, config: &str) -> Workspace {
    workspace.set_config(folder, Some(Config::parse(config).unwrap()));
    workspace
}

/// Each diagnostic as `severity code`.
pub fn said(workspace: &Workspace, file: &str) -> Vec<String> {
    workspace.check(file).iter().map(|found| format!("{} {}", found.severity.name(), found.code)).collect()
}

pub fn fixed(workspace: &Workspace, file: &str, safety: Safety) -> String {
    workspace.fix(file, safety).unwrap().text
}

/// What is said of `new` when it replaces `old`.
pub fn update(crd: &str, old: &str, new: &str) -> Vec<String> {
    let mut files = workspace(&[("a.yaml", new)]);
    files.set_schema("crd.yaml", crd.to_owned()).unwrap();
    files.set_previous("old.yaml", old.to_owned()).unwrap();
    said(&files, "a.yaml")
}

/// The part of an ASCII text that a range covers.
pub fn marked(text: &str, range: Range) -> &str {
    &text[range.start.offset as usize..range.end.offset as usize]
}

pub const NOTHING: [&str; 0] = [];

/// The name and text of each file below a folder of `examples`, sorted.
pub fn examples(folder: &str) -> Vec<(String, String)> {
    let (mut found, mut pending) =
        (Vec::new(), vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(folder)]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            found.push((path.to_str().unwrap().replace('\\', "/"), fs::read_to_string(path).unwrap()));
        }
    }
    assert!(!found.is_empty());
    found.sort();
    found
}
