//! The lines that say which objects were not checked, and what would cure that.

use std::cmp::Reverse;

use crdcheck_core::{Summary, UncheckedKind, UncheckedReason, wording};

use crate::arguments::Check;
use crate::printable;

const MAX_KINDS: usize = 50;

pub fn lines(summary: &Summary, arguments: &Check) -> String {
    let mut text = String::new();
    for group in summary.unchecked_kinds.chunk_by(|a, b| a.reason == b.reason) {
        let (reason, count) = (group[0].reason, group.iter().map(|kind| kind.count).sum::<u32>());
        text += &format!("Did not check {}, because {}:\n", wording::count(count, "object"), reason.because());
        let mut kinds = Vec::from_iter(group);
        kinds.sort_by_key(|kind| Reverse(kind.count));
        text.extend(
            kinds.iter().take(MAX_KINDS).map(|kind| format!("{:>6} {}\n", kind.count, printable::line(&name(kind)))),
        );
        if kinds.len() > MAX_KINDS {
            text += &format!("       and {} more kinds, which --format json lists\n", kinds.len() - MAX_KINDS);
        }
        text.extend(cure(reason, arguments).map(|help| format!("  help: {help}\n")));
    }
    text
}

fn name(unchecked: &UncheckedKind) -> String {
    match [&unchecked.kind, &unchecked.api_version].map(|part| wording::shorten(part, 100)) {
        [kind, _] if kind.is_empty() => "of no known kind".to_owned(),
        [kind, api_version] if api_version.is_empty() => kind,
        [kind, api_version] => format!("{kind} ({api_version})"),
    }
}

fn cure(reason: UncheckedReason, arguments: &Check) -> Option<&'static str> {
    match reason {
        UncheckedReason::NoSchema if arguments.catalogs.is_empty() => {
            Some("add --catalog public to download their schemas, name their CRDs with --schema, or use --cluster")
        }
        UncheckedReason::NoSchema => Some("no catalog has them; name their CRDs with --schema, or use --cluster"),
        UncheckedReason::Template if !arguments.render => Some("add --render to check what a Helm chart makes of them"),
        _ => None,
    }
}
