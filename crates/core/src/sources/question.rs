//! A kind that one file asks about, and how each sort of source answers.

use crdcheck_checks::{Context, crd};
use crdcheck_model::{Crd, Document, Manifest, split_api_version};

use super::index::distance;
use super::lookup::{Location, Lookup};
use super::supplied::Supplied;

/// A file of the workspace as it will be read, if its CRDs count.
pub type Governing<'a> = &'a dyn Fn(&Manifest) -> Option<&Manifest>;

pub struct Question<'a> {
    pub file: &'a Manifest,
    pub api_version: &'a str,
    pub kind: &'a str,
    /// The folder of the config that applies to the file.
    pub config: Option<&'a str>,
    pub governing: Governing<'a>,
    /// Whether that config applies to another file too.
    pub shares_config: &'a dyn Fn(&str) -> bool,
    pub context: Context<'a>,
}

/// Each gives `None` if the source does not know the kind at this version.
impl Question<'_> {
    pub fn ask_supplied(&self, supplied: &Supplied) -> Option<Lookup> {
        let (group, _) = split_api_version(self.api_version);
        let of_crds = supplied.crds_of(group, self.kind).find_map(|crd| self.ask_crd(crd));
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

    pub fn ask_nearest(&self, crds: &[&Crd]) -> Option<Lookup> {
        if let [only] = crds {
            return self.ask_crd(only);
        }
        let (file, (_, version)) = (self.file.name(), split_api_version(self.api_version));
        let candidates = || crds.iter().copied().filter(|crd| crd.version(version).is_some());
        let rank = |crd: &&'_ Crd| (crd.source.name != file, distance(file, &crd.source.name));
        let by_nearness = |a: &&Crd, b: &&Crd| rank(a).cmp(&rank(b)).then_with(|| a.source.name.cmp(&b.source.name));
        let nearest = candidates().min_by(by_nearness)?;
        let mut lookup = self.ask_crd(nearest)?;
        // A CRD in the resource's own file leaves no doubt, unless the file has two.
        let is_rival = |crd: &&Crd| {
            (nearest.source.name != file || crd.source.name == file) && crd.fingerprint() != nearest.fingerprint()
        };
        if let Lookup::Found { rivals, .. } = &mut lookup {
            let others = candidates().filter(|crd| !std::ptr::eq(*crd, nearest));
            let rival = others.filter(is_rival).min_by(by_nearness);
            *rivals = rival.map(|rival| Box::new([nearest, rival].map(Location::of)));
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
