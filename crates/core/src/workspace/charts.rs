//! What a Helm chart makes of the files in its folder.

use crdcheck_model::file_names;
use rustc_hash::FxHashSet;

pub const CHART_FILE: &str = "Chart.yaml";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChartPart {
    Template,
    /// It lies in `files`, where templates read it.
    Fragment,
    Values,
}

#[derive(Default)]
pub struct Charts {
    /// With the final slash.
    folders: FxHashSet<String>,
}

impl Charts {
    pub fn add(&mut self, name: &str) {
        if let (folder, CHART_FILE) = file_names::split(name) {
            self.folders.insert(folder.to_owned());
        }
    }

    pub fn remove(&mut self, name: &str) {
        if let (folder, CHART_FILE) = file_names::split(name) {
            self.folders.remove(folder);
        }
    }

    /// By the nearest chart above the file.
    pub fn part(&self, name: &str) -> Option<ChartPart> {
        if self.folders.is_empty() {
            return None;
        }
        let mut starts = name.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]);
        let path = &name[starts.find(|&start| self.folders.contains(&name[..start]))?..];
        match path.split_once('/') {
            Some(("templates", _)) => Some(ChartPart::Template),
            Some(("files", _)) => Some(ChartPart::Fragment),
            Some(("ci" | "values", _)) => Some(ChartPart::Values),
            None if path.contains("values") => Some(ChartPart::Values),
            _ => None,
        }
    }
}
