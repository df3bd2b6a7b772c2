//! A warning that is the same for every object of a kind is shown on one closed file, and on none while an open one has it.

use std::collections::{BTreeMap, BTreeSet};

use crdcheck_core::{AMBIGUOUS_CRD, Finding, Manifest, UNKNOWN_KIND, wording};
use crdcheck_project::render::object_at;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Topic {
    code: &'static str,
    /// The group for two CRDs, and the whole `apiVersion` for none.
    api: String,
    kind: String,
}

#[derive(Default)]
pub struct Repeats {
    /// The first file of a topic speaks for the others.
    files: BTreeMap<Topic, BTreeSet<String>>,
    topics: BTreeMap<String, BTreeSet<Topic>>,
    /// The speakers whose topics have gained or lost a file. They are checked last, so that it happens once.
    pub stale_speakers: BTreeSet<String>,
}

impl Topic {
    /// An error is shown wherever it is, and so is a slip that has a fix.
    fn of(file: &Manifest, finding: &Finding) -> Option<Topic> {
        if ![&UNKNOWN_KIND, &AMBIGUOUS_CRD].contains(&finding.code) || finding.is_error() || !finding.fixes.is_empty() {
            return None;
        }
        let object = object_at(file, finding.span.start)?;
        let api = if finding.code == &AMBIGUOUS_CRD { object.group_and_version().0 } else { object.api_version };
        Some(Topic { code: finding.code.name, api: api.to_owned(), kind: object.kind.to_owned() })
    }
}

impl Repeats {
    /// A file has been closed or has gone, or has just been opened.
    pub fn forget(&mut self, name: &str) {
        self.set(name, BTreeSet::new());
    }

    fn set(&mut self, name: &str, topics: BTreeSet<Topic>) {
        let old = self.topics.remove(name).unwrap_or_default();
        for topic in old.symmetric_difference(&topics) {
            let files = self.files.entry(topic.clone()).or_default();
            self.stale_speakers.extend(files.first().cloned());
            if !files.remove(name) {
                files.insert(name.to_owned());
            }
            match files.first() {
                Some(speaker) => drop(self.stale_speakers.insert(speaker.clone())),
                None => drop(self.files.remove(topic)),
            }
        }
        if !topics.is_empty() {
            self.topics.insert(name.to_owned(), topics);
        }
    }

    /// Takes note of a file's findings, and leaves those that it is to show. `open` names the open documents.
    pub fn thin_out(&mut self, file: &Manifest, findings: &mut Vec<Finding>, open: &[&str]) {
        self.set(file.name(), findings.iter().filter_map(|finding| Topic::of(file, finding)).collect());
        if open.contains(&file.name()) {
            return;
        }
        let mut said = BTreeSet::new();
        findings.retain_mut(|finding| {
            let Some(topic) = Topic::of(file, finding) else { return true };
            let files = &self.files[&topic];
            if files.first().is_none_or(|speaker| speaker != file.name())
                || open.iter().any(|name| files.contains(*name))
            {
                return false;
            }
            if files.len() > 1 {
                finding.message += &format!(" (also in {})", wording::count(files.len() - 1, "other file"));
            }
            said.insert(topic)
        });
    }
}
