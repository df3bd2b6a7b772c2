//! Why a kind has no schema, and what may have been meant.

use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::{CRD_API_VERSION, CRD_KIND, Document, Path, split_api_version};
use crdcheck_order::Order;
use crdcheck_yaml::{Fragment, Tree};

use super::index::CrdIndex;
use super::lookup::Location;
use super::report::UNKNOWN_KIND;

const MAX_GUESSES_IN_FILE: usize = 50;

pub enum Guess {
    Kind(String),
    ApiVersion(String),
    /// The workspace has its CRD, in a file that is excluded, or is a patch or a chart's template.
    CrdDoesNotCount(Location),
}

/// The sources whose kinds one file can use.
pub struct Candidates<'a> {
    pub crds: Vec<&'a CrdIndex>,
    pub documents: Vec<&'a Document>,
    /// Each `(apiVersion, kind)`.
    pub built_in: Vec<(String, String)>,
}

impl Candidates<'_> {
    pub fn guess(&self, api_version: &str, kind: &str, has_schema: &dyn Fn(&str, &str) -> bool) -> Option<Guess> {
        let (group, version) = split_api_version(api_version);
        let of_crds = self.crds.iter().flat_map(|crds| crds.kinds_in(group)).map(String::as_str);
        let siblings = self.others().filter(|other| other.0 == api_version).map(|other| other.1).chain(of_crds);
        if let Some(sibling) = wording::nearest(kind, siblings).filter(|sibling| has_schema(api_version, sibling)) {
            return Some(Guess::Kind(sibling.to_owned()));
        }

        let mut homes = Vec::from_iter(self.others().filter(|other| other.1 == kind).map(|other| other.0.to_owned()));
        homes.extend(self.crds.iter().flat_map(|crds| crds.api_versions_of(kind)));
        homes.order();
        // Many projects have a `Certificate` or a `Cluster`, so another group is offered only if it is nearly the same.
        let is_close = |home: &&str| {
            group.is_empty()
                || split_api_version(home).0 == group
                || (!group.contains('.') && !home.contains('.') && home.ends_with(version))
        };
        let homes = || homes.iter().map(String::as_str);
        let home = wording::nearest(api_version, homes()).or_else(|| homes().find(is_close))?;
        has_schema(home, kind).then(|| Guess::ApiVersion(home.to_owned()))
    }

    /// Each `(apiVersion, kind)` that is not from a CRD.
    fn others(&self) -> impl Iterator<Item = (&str, &str)> {
        let built_in = self.built_in.iter().map(|(api_version, kind)| (api_version.as_str(), kind.as_str()));
        let of_documents = self.documents.iter().flat_map(|document| document.kind_names());
        built_in.chain([(CRD_API_VERSION, CRD_KIND)]).chain(of_documents)
    }
}

/// Adds a guess to each finding about an unknown kind. That takes time, so it is done once the repeats are gone.
pub fn suggest_kinds(tree: &Tree, guess: &dyn Fn(&str, &str) -> Option<Guess>, findings: &mut [Finding]) {
    for finding in findings.iter_mut().filter(|finding| finding.code == &UNKNOWN_KIND).take(MAX_GUESSES_IN_FILE) {
        let Some(object) = finding.node.and_then(|kind| tree.node(kind).parent()) else { continue };
        let root = Path::root(object);
        let (api_version, kind) = (root.get("apiVersion"), root.get("kind"));
        let offer = |path: &Path, name: String| {
            let helped = finding.clone().help(format!("did you mean {}?", wording::code(&name)));
            path.offer(helped, format!("Change to {}", wording::code(&name)), &Fragment::Str(name))
        };
        *finding = match guess(api_version.str(), kind.str()) {
            Some(Guess::Kind(name)) => offer(&kind, name),
            Some(Guess::ApiVersion(name)) => offer(&api_version, name),
            Some(Guess::CrdDoesNotCount(crd)) => (finding.clone())
                .help(
                    "its CRD is in a file that is excluded, a patch or a template; name that under `schemas` to use it",
                )
                .related_in(&crd.source, crd.span, "the CRD"),
            None => continue,
        };
    }
}
