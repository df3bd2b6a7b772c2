//! The stored objects that make a check an update.

use std::sync::Arc;

use crdcheck_diagnostics::wording;
use crdcheck_model::{Manifest, Object};
use rustc_hash::{FxHashMap, FxHashSet};

/// Group, kind, namespace and name.
type Key = [String; 4];
/// `None` where objects of several namespaces share a key.
type Objects = FxHashMap<Key, Option<(Arc<Manifest>, usize)>>;

/// Stands for whichever namespace has an object of the name.
const ANY_NAMESPACE: &str = "";

#[derive(Default)]
pub struct Previous {
    files: Vec<Arc<Manifest>>,
    names: FxHashSet<String>,
    objects: Objects,
}

impl Previous {
    pub fn set(&mut self, manifest: Manifest) -> Result<(), String> {
        let at = self.position(manifest.name());
        self.remove(manifest.name());
        manifest.source.first_error().map_or(Ok(()), Err)?;
        if manifest.objects().len() == 0 && manifest.strays().next().is_some() {
            return Err("it holds no object with `apiVersion` and `kind`".to_owned());
        }
        self.names.insert(manifest.name().to_owned());
        let manifest = Arc::new(manifest);
        // The last file that has an object wins, and replacing one does not move it.
        let at = at.unwrap_or(self.files.len());
        self.files.insert(at, manifest);
        for file in &self.files[at..] {
            index(&mut self.objects, file);
        }
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        let Some(at) = self.position(name) else { return };
        self.names.remove(name);
        self.files.remove(at);
        self.objects.clear();
        self.files.iter().for_each(|file| index(&mut self.objects, file));
    }

    fn position(&self, name: &str) -> Option<usize> {
        // Nearly every name is new, and a search for each would take quadratic time.
        if self.names.contains(name) { self.files.iter().position(|file| file.name() == name) } else { None }
    }

    /// Names the stored object that this one replaces.
    pub fn label_of_replaced(&self, object: Object) -> Option<String> {
        self.find(object, true).map(|(_, stored)| label(stored))
    }

    pub fn labels_except(&self, mut known: FxHashSet<String>) -> Vec<String> {
        let labels = self.files.iter().flat_map(|file| file.objects()).map(label);
        labels.filter(|label| known.insert(label.clone())).collect()
    }

    pub fn find(&self, object: Object, is_namespaced: bool) -> Option<(&Manifest, Object<'_>)> {
        if self.objects.is_empty() || object.meta("name").is_empty() {
            return None;
        }
        // Without a namespace, the object goes to the one that kubectl is given.
        let is_open = !is_namespaced || object.meta("namespace").is_empty();
        let get = |namespace| self.objects.get(&key(object, namespace));
        let in_any = || if is_open { get(ANY_NAMESPACE) } else { None };
        let (file, index) = get(namespace_of(object)).or_else(in_any)?.as_ref()?;
        Some((file, file.object(*index)))
    }
}

fn index(objects: &mut Objects, file: &Arc<Manifest>) {
    for (index, object) in file.objects().enumerate() {
        let (stored, namespace) = (Some((file.clone(), index)), namespace_of(object));
        let is_alone = objects.get(&key(object, ANY_NAMESPACE)).is_none_or(|other| {
            other.as_ref().is_some_and(|(file, index)| namespace_of(file.object(*index)) == namespace)
        });
        objects.insert(key(object, ANY_NAMESPACE), if is_alone { stored.clone() } else { None });
        objects.insert(key(object, namespace), stored);
    }
}

fn label(object: Object) -> String {
    let (namespace, name) = (object.meta("namespace"), object.meta("name"));
    let slash = if namespace.is_empty() { "" } else { "/" };
    wording::shorten(&format!("{} {namespace}{slash}{name}", object.kind), 400)
}

fn namespace_of(object: Object<'_>) -> &str {
    Some(object.meta("namespace")).filter(|namespace| !namespace.is_empty()).unwrap_or("default")
}

fn key(object: Object, namespace: &str) -> Key {
    [object.group_and_version().0, object.kind, namespace, object.meta("name")].map(str::to_owned)
}
