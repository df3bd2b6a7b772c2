//! The cache of a cluster's documents.

use crdcheck_core::cluster::Request;
use crdcheck_project::{READ_LIMIT, paths};

use crate::host::Host;

/// The last step is the version of the cache's format.
const CACHE: &str = "crdcheck/openapi-1";

/// Where the user's programs keep their caches.
pub fn cache_folder(host: &dyn Host) -> Option<String> {
    let variable = |name| host.variable(name).filter(|value| !value.is_empty());
    let home = || variable("HOME").map(|home| format!("{home}/.cache"));
    variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(home)
        .map(|folder| folder.replace('\\', "/"))
}

/// Documents by their hash. It only saves time, so a failure to read or write it is passed over.
pub struct Cache<'a> {
    host: &'a dyn Host,
    folder: Option<String>,
}

impl<'a> Cache<'a> {
    pub fn new(host: &'a dyn Host) -> Cache<'a> {
        Cache { host, folder: cache_folder(host).map(|folder| paths::join(&folder, CACHE)) }
    }

    pub fn read(&self, request: &Request) -> Option<String> {
        String::from_utf8(self.host.read(&self.path(request)?, READ_LIMIT).ok()?).ok()
    }

    pub fn write(&self, request: &Request, text: &str) {
        let _ = self.path(request).map(|path| self.host.write(&path, text.as_bytes()));
    }

    fn path(&self, request: &Request) -> Option<String> {
        Some(paths::join(self.folder.as_ref()?, request.cache_key.as_ref()?))
    }
}
