//! `# yaml-language-server: $schema=…` comments.

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{NodeId, directives};

use crate::file_names;

const MARKER: &str = "yaml-language-server:";

/// Told without parsing the file.
pub fn may_have_modeline(text: &str) -> bool {
    directives(text, MARKER).next().is_some()
}

/// The root of each document that has a modeline, in order, with the file or URL that it names.
pub fn read(source: &Source) -> Vec<(NodeId, String)> {
    let (text, mut found, mut start) = (source.text(), Vec::new(), 0);
    if !may_have_modeline(text) {
        return found;
    }
    for root in source.tree.documents().filter_map(|document| document.root()) {
        // A comment above the `---` belongs to the document too.
        let end = root.span().end as usize;
        let written = text.get(start..end).unwrap_or_default().lines().rev().find_map(address_in);
        found.extend(written.map(|address| (root.id(), resolve(&source.name, address))));
        start = end;
    }
    found
}

/// An indented one is most often in a string, such as a file that a ConfigMap holds.
fn address_in(line: &str) -> Option<&str> {
    let comment = line.trim_start_matches('\u{feff}').trim_start_matches("--- ").strip_prefix('#')?;
    let (_, rest) = comment.trim_start().strip_prefix(MARKER)?.split_once("$schema=")?;
    rest.split_whitespace().next().filter(|address| *address != "none")
}

fn resolve(file: &str, address: &str) -> String {
    let address = address.trim_end_matches('#');
    if file_names::is_url(address) {
        return address.to_owned();
    }
    file_names::join(file_names::split(file).0, &address.trim_start_matches("file://").replace('\\', "/"))
}
