//! `--baseline` and `--write-baseline`: the errors that a repository had when it adopted crdcheck.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Mutex, PoisonError};

use crdcheck_core::{Finding, Manifest};
use crdcheck_project::{FilePath, READ_LIMIT, UNKNOWN_ENCODING, paths, read_text};
use serde::{Deserialize, Serialize};

use crate::arguments::Check;
use crate::fingerprint::Fingerprint;
use crate::host::Host;
use crate::saving;
use crate::status::Attempt;

const FORMAT_VERSION: u64 = 1;

/// How often each error occurs in one file.
type Errors = BTreeMap<Fingerprint, usize>;

pub struct Baseline {
    path: FilePath,
    is_written: bool,
    /// By a file's path from the baseline's folder.
    files: Mutex<BTreeMap<String, Errors>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    file: String,
    #[serde(flatten)]
    fingerprint: Fingerprint,
    count: usize,
}

impl Baseline {
    /// A baseline that is to be written is read too, since it may cover files that are not in this run.
    pub fn open(host: &dyn Host, current_folder: &str, arguments: &Check) -> Attempt<Option<Baseline>> {
        let Some(path) = arguments.baseline.as_ref().or(arguments.write_baseline.as_ref()) else { return Ok(None) };
        let (path, is_written) = (FilePath::typed(current_folder, path), arguments.write_baseline.is_some());
        let entries = match host.read(&path.shown, READ_LIMIT) {
            Err(error) if is_written && error.kind() == ErrorKind::NotFound => Vec::new(),
            read => parse(&read_text(&path, read)?.0, is_written)
                .map_err(|why| format!("cannot use {} as a baseline: {why}", path.shown))?,
        };
        let mut files: BTreeMap<String, Errors> = BTreeMap::new();
        for Entry { file, fingerprint, count } in entries {
            files.entry(file).or_default().insert(fingerprint, count);
        }
        Ok(Some(Baseline { path, is_written, files: Mutex::new(files) }))
    }

    /// Takes out the errors that are known, or all of them if the baseline is being written. Returns how many.
    pub fn excuse(&self, file: &Manifest, findings: &mut Vec<Finding>) -> usize {
        let (key, before) = (self.key(file.name()), findings.len());
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = files().remove(&key).unwrap_or_default();
        if self.is_written {
            let mut errors = Errors::new();
            for error in findings.extract_if(.., |finding| finding.is_error()) {
                *errors.entry(Fingerprint::of(file, &error)).or_default() += 1;
            }
            files().insert(key, errors);
        } else if !known.is_empty() {
            findings.retain(|finding| match known.get_mut(&Fingerprint::of(file, finding)) {
                Some(count @ 1..) if finding.is_error() => {
                    *count -= 1;
                    false
                }
                _ => true,
            });
        }
        before - findings.len()
    }

    /// One error on each line, in order, so that a change to it is easy to review.
    pub fn save(self, host: &dyn Host, is_complete: bool) -> Attempt {
        if !self.is_written {
            return Ok(());
        } else if !is_complete {
            return Err(format!("did not write {}, since the run is incomplete", self.path.shown));
        }
        let folder = paths::parent(&self.path.name).unwrap_or_default();
        let mut lines = Vec::new();
        for (file, errors) in self.files.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let is_gone = || !file.ends_with("<stdin>") && host.file_type(&paths::resolve(folder, &file)).is_err();
            if !errors.is_empty() && !is_gone() {
                let entries =
                    errors.into_iter().map(|(fingerprint, count)| Entry { file: file.clone(), fingerprint, count });
                lines.extend(
                    entries.flat_map(|entry| serde_json::to_string(&entry)).map(|line| format!("\n    {line}")),
                );
            }
        }
        let text = format!("{{\n  \"version\": {FORMAT_VERSION},\n  \"errors\": [{}\n  ]\n}}\n", lines.join(","));
        saving::save(host, &self.path.shown, &text)
    }

    fn key(&self, name: &str) -> String {
        let mut folders = paths::ancestors(&self.path.name).enumerate();
        let relative = folders.find_map(|(ups, folder)| Some("../".repeat(ups) + paths::below(folder, name)?));
        relative.unwrap_or_else(|| name.to_owned())
    }
}

fn parse(text: &str, is_written: bool) -> Result<Vec<Entry>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    #[derive(Deserialize)]
    struct Stored {
        errors: Vec<Entry>,
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        // As `touch` and `mktemp` leave it.
        return if is_written { Ok(Vec::new()) } else { Err("it is empty; fill it with --write-baseline".to_owned()) };
    } else if text.contains('\0') {
        return Err(UNKNOWN_ENCODING.to_owned());
    }
    let Versioned { version } = serde_json::from_str(text).map_err(|error| error.to_string())?;
    if version > FORMAT_VERSION {
        return Err(format!("version {version} needs a newer crdcheck; this one reads version {FORMAT_VERSION}"));
    } else if version < FORMAT_VERSION {
        return Err(format!("there is no version {version}; delete it, and make a new one with --write-baseline"));
    }
    serde_json::from_str(text).map(|Stored { errors }| errors).map_err(|error| error.to_string())
}
