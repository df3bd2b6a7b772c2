//! The workspace's side of [`crate::cluster`]. A host loops: ask for the requests, fetch, hand in the replies.

use crdcheck_model::Manifest;
use crdcheck_order::Order;
use rustc_hash::FxHashSet;

use super::Workspace;
use crate::cluster::{Cluster, Failure, Request};
use crate::sources::Files;

impl Workspace {
    /// Turns a cluster on or off. A new one forgets what was fetched.
    pub fn set_cluster(&mut self, cluster: Option<Cluster>) {
        self.catalog.cluster = cluster;
    }

    /// What to fetch next for the workspace's files. A path is named until it is answered.
    pub fn cluster_requests(&self) -> Vec<Request> {
        self.cluster_requests_of(&mut self.files().flat_map(|file| self.kinds_to_check(file)))
    }

    pub fn cluster_requests_for(&self, file: &Manifest) -> Vec<Request> {
        self.cluster_requests_of(&mut self.kinds_to_check(file).into_iter())
    }

    /// The same for kinds, each given after its `apiVersion`.
    pub fn cluster_requests_of(&self, kinds: &mut dyn Iterator<Item = (&str, &str)>) -> Vec<Request> {
        let Some(cluster) = &self.catalog.cluster else { return Vec::new() };
        let request = |(api_version, kind)| self.catalog.cluster_request(api_version, kind, self);
        let mut requests: Vec<Request> = FxHashSet::from_iter(kinds).into_iter().filter_map(request).collect();
        if self.versions.is_none() {
            requests.extend(cluster.version_request());
        }
        requests.order();
        requests.dedup();
        requests
    }

    /// The `(apiVersion, kind)` of those objects of a file that need a schema, and get none from its config.
    pub fn kinds_to_check<'a>(&self, file: &'a Manifest) -> FxHashSet<(&'a str, &'a str)> {
        if !self.is_checked(file) {
            return FxHashSet::default();
        }
        let needy = file.objects().filter(|object| self.needs_schema(*object));
        let mut kinds: FxHashSet<_> = needy.map(|object| (object.api_version, object.kind)).collect();
        if let Some(folder) = self.config_folder(file.name()) {
            kinds.retain(|(api_version, kind)| !self.catalog.config_supplies(folder, api_version, kind));
        }
        kinds
    }

    /// The error is the one message to show. After it, the cluster asks for nothing more.
    pub fn cluster_reply(&mut self, path: &str, reply: Result<String, Failure>) -> Result<(), String> {
        self.catalog.cluster.as_mut().map_or(Ok(()), |cluster| cluster.reply(path, reply))
    }

    /// Hands in what was stored under a request's cache key. `false` means that it is damaged and has to be fetched.
    pub fn cluster_cached(&mut self, path: &str, text: String) -> bool {
        self.catalog.cluster.as_mut().is_some_and(|cluster| cluster.cached(path, text))
    }

    /// What the user should know about the cluster's schemas: that they are lossy.
    pub fn cluster_notice(&self) -> Option<&'static str> {
        self.catalog.cluster.as_ref()?.notice()
    }

    /// That, and whether its version is one that we do not know.
    pub fn cluster_notices(&self) -> Vec<String> {
        let version = self.catalog.cluster.as_ref().and_then(Cluster::version);
        let of_version = version.filter(|&version| version != version.nearest_known()).map(|version| {
            format!(
                "the cluster runs Kubernetes {version}; the nearest that crdcheck knows is {}",
                version.nearest_known()
            )
        });
        of_version.into_iter().chain(self.cluster_notice().map(str::to_owned)).collect()
    }
}
