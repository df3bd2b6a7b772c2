//! The core names API paths; the package fetches them and hands the answers in.

use crdcheck_core::catalog::cluster::{Cluster, Failure};
use wasm_bindgen::prelude::*;

use crate::checker::Checker;

#[wasm_bindgen]
impl Checker {
    /// Forgets all earlier answers.
    #[wasm_bindgen(js_name = openCluster)]
    pub fn open_cluster(&mut self) {
        self.workspace.set_cluster(Some(Cluster::with_version()));
    }

    #[wasm_bindgen(js_name = clusterRequests)]
    pub fn cluster_requests(&self) -> Vec<String> {
        self.workspace.cluster_requests().into_iter().map(|request| request.path).collect()
    }

    /// `status` is HTTP's, or 0 when there was no answer and `text` says why. Returns what to tell the user, if the
    /// cluster is of no further use.
    #[wasm_bindgen(js_name = clusterReply)]
    pub fn cluster_reply(&mut self, path: &str, status: u16, text: String) -> Option<String> {
        let reply = match status {
            0 => Err(Failure::Other(text)),
            200..300 => Ok(text),
            _ => Err(Failure::from_status(status)),
        };
        self.workspace.cluster_reply(path, reply).err()
    }

    #[wasm_bindgen(js_name = clusterNotice)]
    pub fn cluster_notice(&self) -> Option<String> {
        Some(self.workspace.cluster_notices().join("; ")).filter(|notices| !notices.is_empty())
    }
}
