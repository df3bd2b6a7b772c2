//! Schemas from a cluster.

use std::collections::BTreeSet;

use crdcheck_core::Manifest;

use crate::Server;

#[derive(Default)]
pub struct Fetches {
    pub under_way: BTreeSet<String>,
}

pub struct Fetch;

impl Server {
    pub(crate) fn use_cluster(&mut self, _context: Option<&str>) {
        self.complain("this build cannot use a cluster".to_owned());
    }

    pub(crate) fn stop_using_cluster(&mut self) {}

    pub(crate) fn fetch_schemas_for(&mut self, _file: &Manifest) -> bool {
        false
    }

    pub(crate) fn fetched(&mut self, _fetch: Fetch, _result: Result<String, String>) {}
}
