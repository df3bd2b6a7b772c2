//! The files that others refer to: a catalog's, a modeline's, and those that a kustomization names.

use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_model::{Manifest, SharedDefinition, read_schema_file};
use rustc_hash::FxHashMap;

use super::lookup::Lookup;

/// The largest schema in the public catalog has under 4 MiB.
pub const MAX_REFERENCED_BYTES: usize = 32 << 20;

/// A file that a workspace asks its host for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reference {
    /// A file's name, or a URL.
    pub address: String,
    pub referrer: Referrer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Referrer {
    Catalog,
    Modeline,
    Kustomization,
}

/// What a host found at an address: a text, nothing, or the reason why it cannot tell.
pub type Retrieved = Result<Option<String>, String>;

enum Answer {
    Read(Result<SharedDefinition, String>),
    /// The host has no such file for this referrer. It may download for a catalog what it would not for a modeline.
    Nothing(Referrer),
}

#[derive(Default)]
pub struct Referenced {
    schemas: FxHashMap<String, Answer>,
    of_kustomizations: FxHashMap<String, Option<Arc<Manifest>>>,
}

impl Referenced {
    /// The error says why a schema is of no use.
    pub fn set(&mut self, Reference { address, referrer }: &Reference, retrieved: Retrieved) -> Result<(), String> {
        let retrieved = match retrieved {
            Ok(Some(text)) if text.len() > MAX_REFERENCED_BYTES => {
                Err(format!("it is over the limit of {} MiB", MAX_REFERENCED_BYTES >> 20))
            }
            other => other,
        };
        if *referrer == Referrer::Kustomization {
            let file = retrieved.ok().flatten().map(|text| Arc::new(Manifest::parse(address, text)));
            self.of_kustomizations.insert(address.clone(), file);
            return Ok(());
        }
        let read = |text| read_schema_file(&Arc::new(Source::parse(address, text)));
        let schema = retrieved.transpose().map(|text| text.and_then(read));
        self.schemas.insert(address.clone(), schema.clone().map_or(Answer::Nothing(*referrer), Answer::Read));
        schema.transpose().map(drop)
    }

    pub fn has(&self, Reference { address, referrer }: &Reference) -> bool {
        match referrer {
            Referrer::Kustomization => self.of_kustomizations.contains_key(address),
            Referrer::Modeline => self.schemas.contains_key(address),
            Referrer::Catalog => !matches!(self.schemas.get(address), None | Some(Answer::Nothing(Referrer::Modeline))),
        }
    }

    pub fn remove(&mut self, address: &str) {
        self.schemas.remove(address);
        self.of_kustomizations.remove(address);
    }

    pub fn file(&self, name: &str) -> Option<&Arc<Manifest>> {
        self.of_kustomizations.get(name)?.as_ref()
    }

    /// `None` if there is no such file, or it has not been handed in.
    pub fn schema(&self, address: &str) -> Option<Lookup> {
        let Answer::Read(schema) = self.schemas.get(address)? else { return None };
        Some(match schema {
            Ok(definition) => definition.clone().into(),
            Err(why) => Lookup::OverLimit(format!("its schema file cannot be used: {why}")),
        })
    }
}
