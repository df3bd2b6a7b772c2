//! Fetching what the core asks of a cluster, through kubectl and a cache on disk.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::time::Duration;

use crdcheck_core::Workspace;
use crdcheck_core::catalog::cluster::{Cluster, Failure, Request, kubectl_arguments};
use crdcheck_core::yaml::limits::MAX_FILE_BYTES;

use crate::console::Console;
use crate::parallel::Pool;
use crate::{Attempt, Host, paths};

pub const DEFAULT_TIMEOUT_SECONDS: u16 = 15;
/// kubectl mostly waits, so this need not follow the cores.
pub const REQUESTS_AT_ONCE: usize = 4;
/// The last step is the version of the cache's format.
const CACHE: &str = "crdcheck/openapi-1";

#[derive(Clone, Copy)]
pub struct Kubectl<'a> {
    pub host: &'a dyn Host,
    pub context: Option<&'a str>,
    pub timeout: Duration,
}

impl Kubectl<'_> {
    pub fn get(self, path: &str) -> Result<String, Failure> {
        let other = |why: &str| Failure::Other(why.to_owned());
        let output = self.host.kubectl(&kubectl_arguments(self.context, path), self.timeout);
        let output = output.map_err(|error| match error.kind() {
            ErrorKind::NotFound => other("kubectl is not on PATH"),
            ErrorKind::TimedOut => other(&format!("no answer within {} s", self.timeout.as_secs())),
            _ => other(&format!("cannot run kubectl: {error}")),
        })?;
        if !output.success {
            return Err(Failure::from_kubectl(&String::from_utf8_lossy(&output.stderr)));
        }
        String::from_utf8(output.stdout).map_err(|_| other("its answer is not text"))
    }

    /// Fetches until the workspace has what the cluster knows of these kinds, each given with its `apiVersion`.
    pub(crate) fn resolve(
        self,
        console: &Console,
        workspace: &mut Workspace,
        kinds: &BTreeSet<(String, String)>,
    ) -> Attempt {
        workspace.set_cluster(Some(Cluster::default()));
        let (cache, pool) = (Cache::new(self.host), Pool { host: self.host, threads: REQUESTS_AT_ONCE });
        loop {
            let mut requests =
                workspace.cluster_requests_of(&mut kinds.iter().map(|(version, kind)| (&**version, &**kind)));
            if requests.is_empty() {
                break;
            }
            requests.retain(|request| {
                !cache.read(request).is_some_and(|text| workspace.cluster_cached(&request.path, text))
            });
            let (total, mut done) = (requests.len(), 0);
            let fetch = |request: Request| (self.get(&request.path), request);
            pool.each(requests, fetch, |(reply, request)| {
                reply.iter().for_each(|text| cache.write(&request, text));
                done += 1;
                console.progress("Fetching", done, total);
                workspace.cluster_reply(&request.path, reply)
            })?;
        }
        workspace.cluster_notice().into_iter().for_each(|notice| console.note(notice));
        Ok(())
    }
}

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
        String::from_utf8(self.host.read(&self.path(request)?, MAX_FILE_BYTES).ok()?).ok()
    }

    pub fn write(&self, request: &Request, text: &str) {
        let _ = self.path(request).map(|path| self.host.write(&path, text.as_bytes()));
    }

    fn path(&self, request: &Request) -> Option<String> {
        Some(paths::join(self.folder.as_ref()?, request.cache_key.as_ref()?))
    }
}
