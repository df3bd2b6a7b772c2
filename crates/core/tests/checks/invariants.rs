//! What holds for any text. The fuzz targets use this too.

use crdcheck_core::yaml::{Edit, Node, edit};
use crdcheck_core::{Diagnostic, Finding, Manifest, Safety, Span, Workspace};

/// Checks a file, and that every range lies in its text on character boundaries.
pub fn sound_findings(workspace: &Workspace, file: &Manifest) -> Vec<Finding> {
    let findings = workspace.findings(file);
    for finding in &findings {
        let within = |text: &str, span: Span| assert!(text.get(span.range()).is_some(), "{span:?} of {finding:?}");
        within(file.source.text(), finding.span);
        for related in &finding.related {
            within(related.source.as_deref().unwrap_or(&file.source).text(), related.span);
        }
        finding.fixes.iter().flat_map(|fix| &fix.edits).for_each(|edit| within(file.source.text(), edit.span));
        let range = Diagnostic::new(&file.source, finding.clone()).range;
        assert!(range.start.offset <= range.end.offset && !finding.message.is_empty(), "{finding:?}");
    }
    findings
}

/// Tries up to `most` fixes, each alone, and says how many. Only text that parses has to parse afterwards.
pub fn check_each_fix(workspace: &Workspace, file: &Manifest, most: usize) -> usize {
    let findings = sound_findings(workspace, file);
    let fixes = findings.iter().flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix))).take(most);
    let mut count = 0;
    for (finding, fix) in fixes {
        let fixed = Manifest::parse(file.name(), spliced(file.source.text(), &fix.edits));
        let context = || format!("{:?} for {}:\n{}\ngives\n{}", fix.title, finding.code.name, text(file), text(&fixed));
        assert!(text(&fixed) != text(file), "{}", context());
        let after = sound_findings(workspace, &fixed);
        if parses(file) {
            assert!(parses(&fixed), "no longer parses after {}", context());
            assert!(!fix.safe || keeps_comments(file, &fixed), "a comment is lost by {}", context());
            assert!(is_removed(finding, &fix.edits, &after), "still there after {}", context());
        }
        count += 1;
    }
    count
}

/// Fixes until nothing applies, which a second time must change nothing.
pub fn check_fixing(workspace: &Workspace, file: &Manifest, safety: Safety) -> String {
    let once = Manifest::parse(file.name(), workspace.fix_file(file, safety).text);
    assert!(parses(&once) || !parses(file), "{}\nno longer parses as\n{}", text(file), text(&once));
    let twice = workspace.fix_file(&once, safety).text;
    assert!(twice == text(&once), "{}\ngives\n{}\nand then\n{twice}", text(file), text(&once));
    twice
}

fn text(file: &Manifest) -> &str {
    file.source.text()
}

fn parses(file: &Manifest) -> bool {
    file.source.first_error().is_none()
}

/// Applies edits from the last to the first, as an editor may, so no byte outside them can change.
fn spliced(text: &str, edits: &[Edit]) -> String {
    let mut sorted = edits.to_vec();
    sorted.sort_by_key(|edit| edit.span);
    assert!(sorted.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{sorted:?} overlap");
    let mut result = text.to_owned();
    sorted.iter().rev().for_each(|edit| result.replace_range(edit.span.range(), &edit.text));
    assert_eq!(result, edit::apply(text, edits));
    result
}

fn keeps_comments(file: &Manifest, fixed: &Manifest) -> bool {
    let roots = file.source.tree.documents().filter_map(|document| document.root());
    roots.flat_map(|root: Node| edit::comments(root)).all(|span| text(fixed).contains(&text(file)[span.range()]))
}

/// Whether the finding is gone from its place. A fix that rewrites the marked text may uncover a like fault in it, as
/// with a wrapper in a wrapper or `====`; [`check_fixing`] shows that this ends.
fn is_removed(finding: &Finding, edits: &[Edit], after: &[Finding]) -> bool {
    let start = finding.span.start;
    let before = edits.iter().filter(|edit| edit.span.end <= start);
    let place =
        before.fold(i64::from(start), |place, edit| place + edit.text.len() as i64 - i64::from(edit.span.len()));
    let is_rewritten = edits.iter().any(|edit| edit.span.start < finding.span.end && start < edit.span.end);
    let has_layers = crdcheck_rewrite::CODES.contains(&finding.code) || finding.code.name == "cel-syntax";
    let is_alike = |other: &Finding| other.code == finding.code && other.message == finding.message;
    (is_rewritten && has_layers) || !after.iter().any(|other| is_alike(other) && i64::from(other.span.start) == place)
}
