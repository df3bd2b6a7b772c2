//! The case files, whose format `tests/recorded/README.md` describes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    pub text: String,
    pub crd: Option<String>,
    pub previous: Option<String>,
    /// Only the recorder needs it, to store `previous`.
    #[serde(rename = "previous_crd")]
    _previous_crd: Option<String>,
    pub kubernetes: Option<String>,
    pub via: Option<String>,
    pub server: Answer,
}

#[derive(Deserialize)]
pub struct Answer {
    pub accepted: bool,
    pub causes: Vec<ServerCause>,
    pub warnings: Vec<String>,
}

#[derive(Deserialize)]
pub struct ServerCause {
    pub field: String,
    pub reason: String,
    pub message: String,
}

/// One file of cases.
pub struct Set {
    /// The file's path below `tests/recorded`, without `.jsonl`.
    pub name: String,
    pub cases: Vec<Case>,
    path: PathBuf,
}

impl Set {
    pub fn all() -> Vec<Set> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded");
        let mut sets = Vec::new();
        let mut pending = vec![root.clone()];
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "jsonl") {
                let name = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
                sets.push(Set::read(name, path));
            }
        }
        sets.sort_by(|a, b| a.name.cmp(&b.name));
        sets
    }

    fn read(name: String, path: PathBuf) -> Set {
        let mut cases = Vec::new();
        let mut ids = HashSet::new();
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            let case: Case = serde_json::from_str(line).unwrap_or_else(|error| {
                panic!("{name}.jsonl:{}: {error}; `npm run record -- --new` fills in `server`", index + 1)
            });
            assert!(ids.insert(case.id.clone()), "{name}.jsonl has two cases named {}", case.id);
            cases.push(case);
        }
        Set { name, cases, path }
    }

    pub fn crd_text(&self, crd: &str) -> String {
        if !is_path(crd) {
            return crd.to_owned();
        }
        fs::read_to_string(self.path.with_file_name(crd)).unwrap_or_else(|error| panic!("{crd}: {error}"))
    }
}

/// A case holds its CRD's text, or names a file.
pub fn is_path(crd: &str) -> bool {
    !crd.contains('\n') && !crd.starts_with('{')
}
