//! Fetching what the core asks of a cluster, through kubectl and a cache on disk.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::time::Duration;

use crdcheck_core::Workspace;
use crdcheck_core::cluster::{Failure, Request, kubectl_arguments};

use crate::arguments::Access;
use crate::cache::Cache;
use crate::console::Console;
use crate::host::Host;
use crate::parallel::Pool;
use crate::status::Attempt;

/// kubectl mostly waits, so this need not follow the cores.
pub const REQUESTS_AT_ONCE: usize = 4;

#[derive(Clone, Copy)]
pub struct Kubectl<'a> {
    pub host: &'a dyn Host,
    pub context: Option<&'a str>,
    pub timeout: Duration,
}

impl<'a> Kubectl<'a> {
    pub fn new(host: &'a dyn Host, access: &'a Access) -> Kubectl<'a> {
        Kubectl { host, context: access.context.as_deref(), timeout: access.timeout() }
    }

    pub fn get(self, path: &str) -> Result<String, Failure> {
        let reply = self.get_raw(path);
        // Up to 1.33, `kubectl get --raw` drops the path of the server's URL, as behind Rancher or a gateway.
        if reply == Err(Failure::NotFound)
            && let Some(prefix) = self.path_of_server()
        {
            return self.get_raw(&format!("{prefix}{path}"));
        }
        reply
    }

    fn path_of_server(self) -> Option<String> {
        let arguments =
            ["config", "view", "--minify", "--output=jsonpath={.clusters[0].cluster.server}"].map(str::to_owned);
        let arguments: Vec<_> =
            arguments.into_iter().chain(self.context.map(|name| format!("--context={name}"))).collect();
        let url = String::from_utf8(self.host.run("kubectl", &arguments, self.timeout).ok()?.stdout).ok()?;
        let (_, path) = url.trim().trim_end_matches('/').split_once("://")?.1.split_once('/')?;
        Some(format!("/{path}"))
    }

    fn get_raw(self, path: &str) -> Result<String, Failure> {
        let other = |why: &str| Failure::Other(why.to_owned());
        log::info!("asking the cluster for {path}");
        let output = self.host.run("kubectl", &kubectl_arguments(self.context, path), self.timeout);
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

    /// Fetches until the workspace has the cluster's version and what it knows of these kinds, each given with its `apiVersion`.
    pub fn resolve(self, console: &Console, workspace: &mut Workspace, kinds: &BTreeSet<(String, String)>) -> Attempt {
        let (cache, pool) = (Cache::new(self.host), Pool { host: self.host, threads: REQUESTS_AT_ONCE });
        loop {
            let mut requests =
                workspace.cluster_requests_of(&mut kinds.iter().map(|(version, kind)| (&**version, &**kind)));
            if requests.is_empty() {
                break;
            }
            requests.retain(|request| {
                let is_cached = cache.read(request).is_some_and(|text| workspace.cluster_cached(&request.path, text));
                if is_cached {
                    log::info!("took {} from the cache", request.path);
                }
                !is_cached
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
        Ok(())
    }
}
