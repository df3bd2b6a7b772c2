//! Code actions.

use crdcheck_core::yaml::Edit;
use crdcheck_core::{Finding, Manifest, Safety};
use crdcheck_ide::{self as ide, Action, ActionKind, EXAMPLE_TITLE};
use serde_json::Value;

use crate::rpc::{items, object};
use crate::{Server, commands, uri};

const QUICK_FIX: &str = "quickfix";
const REFACTOR: &str = "refactor";
const FIX_ALL: &str = "source.fixAll.crdcheck";
pub const KINDS: [&str; 3] = [QUICK_FIX, REFACTOR, FIX_ALL];

const AUTOMATIC_TRIGGER: u8 = 2;

impl Server {
    pub(crate) fn code_actions(&mut self, file: &Manifest, params: &Value) -> Option<Value> {
        let only = items(&params["context"]["only"]);
        let covers = |kind: &str, prefix: &str| {
            kind.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let wants =
            |kind: &str| only.is_empty() || only.iter().filter_map(Value::as_str).any(|prefix| covers(kind, prefix));
        let span = self.client.encoding.span(file.source.text(), &params["range"]);
        let findings = self.findings(file.name());

        // An example goes into a file of its own where the client can make one.
        let creates_files = self.client.creates_files && uri::ancestors(file.name()).next().is_some();
        let mut offers = match creates_files || !wants(REFACTOR) {
            true => ide::finding_actions(file, &findings, span),
            false => ide::actions(&self.workspace, file, &findings, span),
        };
        let kind_of = |action: &Action| if action.kind == ActionKind::Example { REFACTOR } else { QUICK_FIX };
        offers.retain(|action| wants(kind_of(action)));
        let is_on_safe_fix = offers.iter().any(|action| action.preferred);
        let mut actions = Vec::new();
        for action in offers {
            actions.push(object! {
                "kind": kind_of(&action),
                "title": action.title,
                "isPreferred": action.preferred.then_some(true),
                "diagnostics": action.finding.map(|index| vec![self.diagnostic(file, &findings[index])]),
                "edit": self.workspace_edit(file, action.edits),
            });
        }
        if creates_files && wants(REFACTOR) && ide::offers_example(file, span.start) {
            let place =
                object! {"textDocument": params["textDocument"].clone(), "position": params["range"]["start"].clone()};
            let command =
                object! {"title": EXAMPLE_TITLE, "command": commands::CREATE_EXAMPLE, "arguments": vec![place]};
            actions.push(object! {"title": EXAMPLE_TITLE, "kind": REFACTOR, "command": command});
        }

        // Fixing everything takes several checks, and editors ask for actions whenever the cursor moves.
        let has_safe_fix = |finding: &&Finding| finding.fixes.iter().any(|fix| fix.safe);
        let fixable = findings.iter().filter(has_safe_fix).count();
        let is_asked_for =
            wants(FIX_ALL) && (!only.is_empty() || params["context"]["triggerKind"] != AUTOMATIC_TRIGGER);
        let kind = if is_on_safe_fix && fixable > 1 && (!is_asked_for || only.is_empty()) {
            Some(QUICK_FIX)
        } else {
            (is_asked_for && fixable > 0).then_some(FIX_ALL)
        };
        if let Some(kind) = kind {
            let edit = self.workspace_edit(file, ide::fix_all(&self.workspace, file, Safety::Safe));
            let after_fixes =
                actions.iter().rposition(|action| action["isPreferred"] == true).map_or(actions.len(), |at| at + 1);
            actions
                .insert(after_fixes, object! {"title": "Fix all that can be fixed safely", "kind": kind, "edit": edit});
        }
        Some(actions.into())
    }

    fn workspace_edit(&self, file: &Manifest, edits: Vec<Edit>) -> Value {
        let edit =
            |edit: Edit| object! {"range": self.client.encoding.range(&file.source, edit.span), "newText": edit.text};
        let edits: Value = edits.into_iter().map(edit).collect();
        let uri = self.uri_of(file.name());
        if self.client.versioned_edits {
            let document =
                object! {"uri": uri, "version": self.documents.get(file.name()).map(|document| document.version)};
            object! {"documentChanges": vec![object! {"textDocument": document, "edits": edits}]}
        } else {
            let mut changes = object! {};
            changes[uri] = edits;
            object! {"changes": changes}
        }
    }
}
