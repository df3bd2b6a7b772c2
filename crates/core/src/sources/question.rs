//! A kind that one file asks about, and how each sort of source answers.

use crdcheck_checks::{Context, crd};
use crdcheck_model::{Crd, Document, Manifest, split_api_version};

use super::copies::{Copies, distance};
use super::lookup::{Location, Lookup};
use super::supplied::Supplied;

/// What the workspace knows of its files.
pub trait Files {
    fn named(&self, name: &str) -> Option<&Manifest>;

    /// The file as it will be read, if its CRDs count.
    fn governing<'a>(&self, file: &'a Manifest) -> Option<&'a Manifest>;

    /// The folder of the config that applies to a file.
    fn config_folder<'n>(&self, name: &'n str) -> Option<&'n str>;
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// It stands in for the workspace's file of its name.
    pub file: &'a Manifest,
    pub api_version: &'a str,
    pub kind: &'a str,
    pub files: &'a dyn Files,
    pub context: Context<'a>,
}

/// Each `ask_` gives `None` if the source does not know the kind at this version.
impl<'a> Question<'a> {
    pub fn group(&self) -> &'a str {
        split_api_version(self.api_version).0
    }

    pub fn config(&self) -> Option<&'a str> {
        self.files.config_folder(self.file.name())
    }

    pub fn ask_supplied(&self, supplied: &Supplied) -> Option<Lookup> {
        let of_crds = supplied.crds.crds_of(self.group(), self.kind).find_map(|crd| self.ask_crd(crd));
        of_crds.or_else(|| supplied.documents().find_map(|document| self.ask_document(document)))
    }

    pub fn ask_document(&self, document: &Document) -> Option<Lookup> {
        Some(document.find(self.api_version, self.kind)?.map_or_else(Lookup::OverLimit, Lookup::from))
    }

    pub fn ask_crd(&self, crd: &Crd) -> Option<Lookup> {
        let version = crd.version(split_api_version(self.api_version).1)?;
        Some(match crd.definition(version) {
            Some(definition) if !crd.is_broken && crd::is_usable(definition, self.context) => {
                if version.served {
                    definition.clone().into()
                } else {
                    unserved(crd)
                }
            }
            _ => Lookup::Broken(Location::of(crd)),
        })
    }

    /// A CRD in the resource's own file leaves no doubt, unless the file has two.
    pub fn ask_own_file(&self) -> Option<Lookup> {
        let mut crds = self.own_crds().filter(|crd| self.has_version(crd));
        let first = crds.next()?;
        self.ask_despite(first, crds.find(|crd| crd.fingerprint() != first.fingerprint()))
    }

    /// The workspace's other files. `supplied` is the first source of named schemas that has the kind.
    pub fn ask_other_files(&self, copies: &'a Copies, supplied: Option<&'a Supplied>) -> Option<Lookup> {
        // Another project's CRD does not get ahead of what the file's own config names.
        let project = supplied.and_then(|supplied| supplied.config.as_deref());
        let nearest = self.nearest(copies, project, &|crd| self.has_version(crd))?;
        let distance_to = |crd: &Crd| distance(self.file.name(), &crd.source.name);

        // To name one of the workspace's CRDs as a schema is to choose it.
        if let Some(supplied) = supplied
            && let Some(named) = self.first_named_in_workspace(supplied)
        {
            let is_better = supplied.has_file(&nearest.source.name) && distance_to(nearest) < distance_to(named);
            return self.ask_crd(if is_better { nearest } else { named });
        }
        let differs = |crd: &Crd| self.has_version(crd) && crd.fingerprint() != nearest.fingerprint();
        let rival = if copies.crds().nth(1).is_some() { self.nearest(copies, project, &differs) } else { None };
        match (supplied, rival) {
            (Some(supplied), Some(rival)) if distance_to(rival) == distance_to(nearest) => self.ask_supplied(supplied),
            _ => self.ask_despite(nearest, rival),
        }
    }

    /// The workspace's nearest CRD of the kind, whichever versions it has.
    pub fn nearest_of_any_version(&self, copies: Option<&'a Copies>) -> Option<&'a Crd> {
        self.own_crds().next().or_else(|| self.nearest(copies?, None, &|_| true))
    }

    fn nearest(&self, copies: &'a Copies, project: Option<&str>, wants: &dyn Fn(&Crd) -> bool) -> Option<&'a Crd> {
        copies.nearest(self.file.name(), project.unwrap_or_default(), wants, &|crd| {
            let name = crd.source.name.as_str();
            if name == self.file.name() || (project.is_some() && self.files.config_folder(name) != project) {
                return None;
            }
            self.crds_in(self.files.named(name)?).find(|crd| wants(crd))
        })
    }

    /// The workspace's text of it, which in an editor may be newer than the one that was supplied.
    fn first_named_in_workspace(&self, supplied: &'a Supplied) -> Option<&'a Crd> {
        let named = supplied.crds.crds_of(self.group(), self.kind).find(|crd| self.has_version(crd))?;
        self.crds_in(self.files.named(&named.source.name)?).find(|crd| self.has_version(crd))
    }

    fn own_crds(&self) -> impl Iterator<Item = &'a Crd> {
        self.crds_in(self.file)
    }

    /// Those of the kind, if they count.
    fn crds_in(&self, file: &'a Manifest) -> impl Iterator<Item = &'a Crd> + use<'a> {
        let (group, kind) = (self.group(), self.kind);
        let file = file.crds_of_kind(kind).next().and_then(|_| self.files.governing(file));
        file.into_iter().flat_map(move |file| file.crds_of_kind(kind)).filter(move |crd| crd.is_in(group))
    }

    fn has_version(&self, crd: &Crd) -> bool {
        crd.version(split_api_version(self.api_version).1).is_some()
    }

    fn ask_despite(&self, taken: &Crd, rival: Option<&Crd>) -> Option<Lookup> {
        let mut lookup = self.ask_crd(taken)?;
        if let Lookup::Found { rivals, .. } = &mut lookup {
            *rivals = rival.map(|rival| Box::new([taken, rival].map(Location::of)));
        }
        Some(lookup)
    }
}

/// For a CRD that has the kind and does not serve the version.
pub fn unserved(crd: &Crd) -> Lookup {
    if crd.is_broken {
        return Lookup::Broken(Location::of(crd));
    }
    let served = crd.versions().iter().filter(|version| version.served).map(|version| version.name.clone());
    Lookup::Unserved { crd: Location::of(crd), served: served.collect() }
}
