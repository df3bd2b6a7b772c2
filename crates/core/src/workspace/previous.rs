//! The stored objects that make a check an update.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Manifest;
use crate::manifest::Object;

/// Group, kind, namespace and name.
type Key = [String; 4];

#[derive(Default)]
pub struct Previous {
    files: Vec<Arc<Manifest>>,
    objects: FxHashMap<Key, (Arc<Manifest>, usize)>,
}

impl Previous {
    pub fn set(&mut self, manifest: Manifest) -> Result<(), String> {
        let place = self.files.iter().position(|file| file.name() == manifest.name());
        self.remove(manifest.name());
        manifest.source.first_error().map_or(Ok(()), Err)?;
        if manifest.objects().len() == 0 && manifest.strays().next().is_some() {
            return Err("it holds no object with `apiVersion` and `kind`".to_owned());
        }
        let manifest = Arc::new(manifest);
        // The last file that has an object wins, and replacing one does not move it.
        let place = place.unwrap_or(self.files.len());
        self.files.insert(place, manifest);
        for file in &self.files[place..] {
            index(&mut self.objects, file);
        }
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        let Some(at) = self.files.iter().position(|file| file.name() == name) else { return };
        self.files.remove(at);
        self.objects.clear();
        self.files.iter().for_each(|file| index(&mut self.objects, file));
    }

    pub fn find(&self, object: Object, is_namespaced: bool) -> Option<(&Manifest, Object<'_>)> {
        if self.objects.is_empty() || object.meta("name").is_empty() {
            return None;
        }
        let exact = self.objects.get(&key(object, object.meta("namespace")));
        let (file, index) = exact.or_else(|| self.objects.get(&key(object, "")).filter(|_| !is_namespaced))?;
        Some((file, file.object(*index)))
    }
}

fn index(objects: &mut FxHashMap<Key, (Arc<Manifest>, usize)>, file: &Arc<Manifest>) {
    for (index, object) in file.objects().enumerate() {
        objects.insert(key(object, object.meta("namespace")), (file.clone(), index));
    }
}

fn key(object: Object, namespace: &str) -> Key {
    let namespace = if namespace.is_empty() { "default" } else { namespace };
    [object.group_and_version().0, object.kind, namespace, object.meta("name")].map(str::to_owned)
}
