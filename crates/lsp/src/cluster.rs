//! Schemas from a cluster. Only a command or the editor's own start-up options turn this on, never a setting.

use std::collections::BTreeSet;

use crdcheck_core::Manifest;
use crdcheck_core::catalog::cluster::{Cluster, Failure, Request};

use crate::Server;
use crate::needs::{Need, Purpose};
use crate::rpc::Loudness;

#[derive(Default)]
pub struct Fetches {
    context: Option<String>,
    /// Answers to an earlier one are from another cluster, or out of date.
    generation: u32,
    pub under_way: BTreeSet<String>,
}

pub struct Fetch {
    request: Request,
    generation: u32,
    use_cache: bool,
}

impl Server {
    /// Also a refresh. `None` is kubectl's current context.
    pub(crate) fn use_cluster(&mut self, context: Option<&str>) {
        self.set_cluster(Some(Cluster::default()), context);
    }

    pub(crate) fn stop_using_cluster(&mut self) {
        self.set_cluster(None, None);
    }

    fn set_cluster(&mut self, cluster: Option<Cluster>, context: Option<&str>) {
        let generation = self.cluster.generation + 1;
        self.cluster = Fetches { context: context.map(str::to_owned), generation, under_way: BTreeSet::new() };
        self.workspace.set_cluster(cluster);
        self.recheck_everything();
    }

    /// Returns whether the file still waits for one.
    pub(crate) fn fetch_schemas_for(&mut self, file: &Manifest) -> bool {
        let requests = self.workspace.cluster_requests_for(file);
        let waits = !requests.is_empty();
        for request in requests {
            if self.cluster.under_way.insert(request.path.clone()) {
                let use_cache = request.cache_key.is_some();
                self.fetch(Fetch { request, generation: self.cluster.generation, use_cache });
            }
        }
        waits
    }

    fn fetch(&mut self, fetch: Fetch) {
        let need = Need::Fetch {
            context: self.cluster.context.clone(),
            request: fetch.request.clone(),
            use_cache: fetch.use_cache,
        };
        self.need(need, Purpose::Fetching(fetch));
    }

    pub(crate) fn fetched(&mut self, fetch: Fetch, result: Result<String, Failure>) {
        if fetch.generation != self.cluster.generation {
            return;
        }
        let path = &fetch.request.path;
        match result {
            Ok(text) if fetch.use_cache => {
                if !self.workspace.cluster_cached(path, text) {
                    return self.fetch(Fetch { use_cache: false, ..fetch });
                }
            }
            result => {
                if let Err(message) = self.workspace.cluster_reply(path, result) {
                    self.outbox.show(Loudness::Error, &message);
                }
            }
        }
        self.cluster.under_way.remove(path);
        if let Some(notice) = self.workspace.cluster_notice() {
            self.complain(notice.to_owned());
        }
        self.recheck_everything();
    }
}
