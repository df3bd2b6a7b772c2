//! Says why a message speaks of `false` where the file has `n`, or finds `0400` to be less than 300.

use crdcheck_diagnostics::{Finding, wording};
use crdcheck_yaml::{Node, Tree};

/// Explains each key and value in a finding's message that YAML reads differently from how it is written.
pub fn explain(tree: &Tree, finding: &mut Finding) {
    let Some(node) = finding.node.map(|id| tree.node(id)).or_else(|| tree.node_at(finding.span.start)) else { return };
    // A message names a field, and at most the one around it.
    for key in node.ancestors().filter_map(Node::key).take(2) {
        explain_one(key, finding);
    }
    explain_one(node, finding);
}

fn explain_one(node: Node, finding: &mut Finding) {
    let Some(read) = wording::reading(node) else { return };
    let written = node.resolved().source();
    let shows = |text: &str| ['`', '['].iter().any(|end| finding.message.contains(&format!("`{text}{end}")));
    let shows_read =
        shows(&read) || (node.is_null() && ["null", "no value"].iter().any(|is| finding.message.contains(is)));
    let is_octal = matches!(written.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'7', ..])
        && !written.contains(['8', '9', '.', 'e', 'E']);
    let why = format!(
        "YAML 1.1 reads {}{} as {}{}",
        if node.is_key() { "the key " } else { "" },
        wording::code(written),
        if is_octal { "octal, which is " } else { "" },
        wording::code(&read),
    );
    match (shows(written), shows_read) {
        (false, false) => {}
        (false, true) => finding.message += &format!(" ({why})"),
        // A check that shows both spellings of a key has said why.
        (true, true) if node.is_key() => {}
        (true, _) => finding.help = Some(finding.help.iter().fold(why, |why, help| format!("{why}; {help}"))),
    }
}
