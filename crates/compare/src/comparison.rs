//! Two sets of files, whose CRDs are matched by name.

use std::sync::Arc;

use crdcheck_checks::{Context, Memo};
use crdcheck_core::comparison::REMOVED_FROM_API;
use crdcheck_core::wording::shorten;
use crdcheck_core::{Diagnostic, Finding, Manifest, Object, Source, Workspace};
use crdcheck_model::{Crd, Path};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::objects;
use crate::upgrade::{self, Break};
use crate::witness::Witness;

/// A diagnostic as `--format json` and the npm package give it.
#[derive(Clone, Debug, Serialize)]
pub struct BreakDiagnostic {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    #[serde(flatten)]
    pub witness: Option<Witness>,
}

impl BreakDiagnostic {
    pub fn new(source: &Source, Break { finding, witness }: Break) -> BreakDiagnostic {
        BreakDiagnostic { diagnostic: Diagnostic::new(source, finding), witness }
    }
}

/// The first CRD of each name, for each way that its file's path ends. Every path ends in the empty string.
struct ByName<'a>(FxHashMap<(&'a str, &'a str), &'a Crd>);

pub struct Comparison<'a> {
    /// It lends its options and configs. The files need not be in it.
    workspace: &'a Workspace,
    old: ByName<'a>,
    new: ByName<'a>,
    /// The name of the old CRD for each group and kind.
    names: FxHashMap<(&'a str, &'a str), &'a str>,
    memo: Memo,
}

pub fn name_of(crd: &Crd) -> &str {
    crd.node().get("metadata").map_or("", |metadata| crdcheck_model::text_of(metadata, "name"))
}

/// The endings of a file's path that are made of whole names, the longest first.
fn endings(crd: &Crd) -> impl Iterator<Item = &str> {
    let path = crd.source.name.as_str();
    [path].into_iter().chain(path.match_indices(['/', ':']).map(|(at, _)| &path[at + 1..])).chain([""])
}

impl<'a> ByName<'a> {
    fn new(files: &'a [Arc<Manifest>]) -> ByName<'a> {
        let mut crds = FxHashMap::default();
        for crd in files.iter().flat_map(|file| file.crds()) {
            for ending in endings(crd) {
                crds.entry((name_of(crd), ending)).or_insert(crd);
            }
        }
        ByName(crds)
    }

    fn first(&self, name: &str) -> Option<&'a Crd> {
        self.0.get(&(name, "")).copied()
    }

    /// Where a name has several CRDs, as with two release channels, the one whose path is most like this one's.
    fn partner(&self, crd: &Crd) -> Option<&'a Crd> {
        endings(crd).find_map(|ending| self.0.get(&(name_of(crd), ending)).copied())
    }
}

impl<'a> Comparison<'a> {
    pub fn new(workspace: &'a Workspace, old: &'a [Arc<Manifest>], new: &'a [Arc<Manifest>]) -> Comparison<'a> {
        let names = old.iter().flat_map(|file| file.crds()).map(|crd| ((&*crd.group, &*crd.kind), name_of(crd)));
        Comparison {
            workspace,
            old: ByName::new(old),
            new: ByName::new(new),
            names: names.collect(),
            memo: Memo::default(),
        }
    }

    fn context(&self, file: &Manifest) -> Context<'_> {
        Context { options: self.workspace.options_for(file.name()), memo: &self.memo }
    }

    /// The old CRD that a new one replaces.
    pub fn predecessor(&self, new: &Crd) -> Option<&'a Crd> {
        self.old.partner(new)
    }

    /// What the CRDs in one of the new files break.
    pub fn of_new(&self, file: &Manifest) -> Vec<Break> {
        let whole = file.crds().iter().filter(|new| !new.is_broken);
        let pairs = whole.filter_map(|new| Some((self.predecessor(new).filter(|old| !old.is_broken)?, new)));
        self.finish(file, pairs.flat_map(|(old, new)| upgrade::breaks(old, new, self.context(file))).collect())
    }

    /// The CRDs in one of the old files that are gone.
    pub fn of_old(&self, file: &Manifest) -> Vec<Break> {
        let removal = |crd: &Crd| {
            let message = format!("the CRD `{}` is gone", shorten(name_of(crd), 100));
            let finding = Path::root(crd.node()).get("metadata").get("name").finding(&REMOVED_FROM_API, message);
            Break::from(finding.help("deleting a CRD from a cluster deletes all its objects"))
        };
        self.finish(
            file,
            file.crds().iter().filter(|crd| self.new.first(name_of(crd)).is_none()).map(removal).collect(),
        )
    }

    /// The old CRD of an object's kind.
    pub fn crd_of(&self, object: Object) -> Option<&'a Crd> {
        self.old.first(self.names.get(&(object.group_and_version().0, object.kind))?)
    }

    /// The objects in a file that the upgrade would refuse or prune.
    pub fn of_objects(&self, file: &Manifest) -> Vec<Break> {
        let mut findings = Vec::new();
        for object in file.objects().filter(|object| !object.is_broken) {
            let Some(old) = self.crd_of(object) else { continue };
            findings.extend(objects::findings(object, old, self.new.partner(old), self.context(file)));
        }
        self.finish(file, findings.into_iter().map(Break::from).collect())
    }

    /// Applies ignore comments and severities, as a check does.
    fn finish(&self, file: &Manifest, breaks: Vec<Break>) -> Vec<Break> {
        let key = |finding: &Finding| (finding.span, finding.message.clone());
        let mut witnesses: FxHashMap<_, _> = breaks.iter().map(|it| (key(&it.finding), it.witness.clone())).collect();
        let findings = self.workspace.finish_without_check(file, breaks.into_iter().map(|it| it.finding).collect());
        findings
            .into_iter()
            .map(|finding| Break { witness: witnesses.remove(&key(&finding)).flatten(), finding })
            .collect()
    }
}

/// Compares two texts. CRDs that are gone are marked in the old one, and all else in the new one.
pub fn compare(workspace: &Workspace, old: Arc<Manifest>, new: Arc<Manifest>) -> Vec<BreakDiagnostic> {
    let (old, new) = ([old], [new]);
    let comparison = Comparison::new(workspace, &old, &new);
    let of_new = comparison.of_new(&new[0]).into_iter().map(|found| BreakDiagnostic::new(&new[0].source, found));
    let of_old = comparison.of_old(&old[0]).into_iter().map(|found| BreakDiagnostic::new(&old[0].source, found));
    of_new.chain(of_old).collect()
}
