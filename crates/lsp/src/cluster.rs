//! Schemas from a cluster. Only a command or the editor's own start-up options turn this on, never a setting.

use crdcheck_core::Manifest;
use crdcheck_core::cluster::{Cluster, Failure, Request, VERSION_PATH, kubectl_arguments};
use lsp_types::MessageType;

use crate::needs::{Access, Fetch, Need, Purpose};
use crate::protocol::{FetchParams, FetchRequest};
use crate::server::{Fetches, Server};

impl Server {
    /// Also a refresh. `None` is kubectl's current context.
    pub(crate) fn use_cluster(&mut self, context: Option<&str>) {
        self.set_cluster(Some(Cluster::with_version()), context);
    }

    pub(crate) fn stop_using_cluster(&mut self) {
        self.set_cluster(None, None);
    }

    fn set_cluster(&mut self, cluster: Option<Cluster>, context: Option<&str>) {
        let generation = self.cluster.generation + 1;
        self.cluster =
            Fetches { is_on: cluster.is_some(), context: context.map(str::to_owned), generation, ..Fetches::default() };
        self.project.workspace_mut().set_cluster(cluster);
        self.recheck_everything();
    }

    /// Returns whether the file still waits for one.
    pub(crate) fn fetch_schemas_for(&mut self, file: &Manifest) -> bool {
        let requests = self.project.workspace().cluster_requests_for(file);
        let waits = !requests.is_empty();
        self.fetch_all(requests);
        waits
    }

    pub(crate) fn fetch_all(&mut self, requests: Vec<Request>) {
        for request in requests {
            let may_start = self.cluster.has_answered || self.cluster.under_way.is_empty();
            if may_start && self.cluster.under_way.insert(request.path.clone()) {
                let use_cache = request.cache_key.is_some();
                self.fetch(Fetch { request, generation: self.cluster.generation, use_cache });
            }
        }
    }

    fn fetch(&mut self, fetch: Fetch) {
        let (context, request, use_cache) = (self.cluster.context.clone(), fetch.request.clone(), fetch.use_cache);
        let purpose = Purpose::Fetching(fetch);
        match self.access {
            Access::Host { .. } => self.outbox.need(Need::Fetch { context, request, use_cache }, purpose),
            Access::Client => {
                let arguments = kubectl_arguments(context.as_deref(), &request.path);
                let params = FetchParams { arguments, cache_key: request.cache_key, use_cache };
                self.outbox.request::<FetchRequest>(params, purpose);
            }
        }
    }

    pub(crate) fn fetched(&mut self, fetch: Fetch, result: Result<String, Failure>) {
        if fetch.generation != self.cluster.generation {
            return;
        }
        let path = &fetch.request.path;
        match result {
            Ok(text) if fetch.use_cache => {
                if !self.project.workspace_mut().cluster_cached(path, text) {
                    return self.fetch(Fetch { use_cache: false, ..fetch });
                }
            }
            result => {
                self.note_whether_it_answers(path, &result);
                if let Err(message) = self.project.workspace_mut().cluster_reply(path, result) {
                    self.outbox.show(MessageType::Error, &message);
                    self.cluster.failure = Some(message);
                }
            }
        }
        self.cluster.under_way.remove(path);
        for notice in self.project.workspace().cluster_notices() {
            self.outbox.complain(notice);
        }
        self.recheck_everything();
    }

    /// The check goes on without the cluster's version, which may be all that a document asks for.
    fn note_whether_it_answers(&mut self, path: &str, result: &Result<String, Failure>) {
        match result {
            Err(failure @ Failure::Other(_)) if path == VERSION_PATH && self.cluster.failure.is_none() => {
                self.cluster.failure = Some(failure.message(path));
            }
            Err(Failure::Other(_)) => {}
            _ => self.cluster.has_answered = true,
        }
    }
}
