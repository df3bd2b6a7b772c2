//! A schema's `properties`, in the order written and quick to find.

use rustc_hash::FxHashMap;

use super::id::SchemaId;
use crate::name::is_same_name;

pub struct Property {
    pub name: Box<str>,
    pub schema: SchemaId,
}

#[derive(Default)]
pub struct Properties {
    list: Box<[Property]>,
    /// Only where a scan would be slow.
    index: Option<FxHashMap<Box<str>, u32>>,
    defaulted: Box<[u32]>,
}

impl Properties {
    pub fn new(list: Vec<Property>, has_default: impl Fn(SchemaId) -> bool) -> Properties {
        let numbered = || list.iter().zip(0..);
        let index = (list.len() > 32).then(|| numbered().map(|(property, at)| (property.name.clone(), at)).collect());
        let defaulted = numbered().filter(|(property, _)| has_default(property.schema)).map(|(_, at)| at).collect();
        Properties { list: list.into(), index, defaulted }
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Property> {
        match &self.index {
            Some(index) => index.get(name).map(|&at| &self.list[at as usize]),
            None => self.list.iter().find(|property| is_same_name(&property.name, name)),
        }
    }

    /// The properties that have a default.
    #[inline]
    pub fn defaulted(&self) -> impl ExactSizeIterator<Item = &Property> {
        self.defaulted.iter().map(|&at| &self.list[at as usize])
    }
}

impl std::ops::Deref for Properties {
    type Target = [Property];

    fn deref(&self) -> &[Property] {
        &self.list
    }
}
