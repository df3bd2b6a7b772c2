//! From a file to its findings: what to skip, and which check each object gets.

use std::ops::Range;

use bumpalo::Bump;

use super::unfinished::{self, Unfinished};
use super::{Workspace, documents, placeholder, suppress, tidy};
use crate::catalog::{self, Flavour, Lookup};
use crate::manifest::Object;
use crate::path::Path;
use crate::{Code, Finding, Manifest, builtin, crd, resource, rules, size};

pub static CODES: &[&Code] = &[
    &documents::SYNTAX,
    &documents::ENCODING,
    &documents::REPEATED_KEY,
    &documents::IGNORED_TEXT,
    &documents::NOT_AN_OBJECT,
    &unfinished::TEMPLATE,
    &placeholder::PLACEHOLDER,
    &documents::LIMIT,
    &suppress::BAD_IGNORE,
    &tidy::TOO_MANY,
];

const MAX_REQUEST_BYTES: usize = 3 * 1024 * 1024;

enum Treatment {
    Check,
    Template,
    Skip,
}

fn treatment(workspace: &Workspace, file: &Manifest) -> Treatment {
    if workspace.is_excluded(file.name()) {
        Treatment::Skip
    } else if workspace.options.strict {
        Treatment::Check
    } else if file.has_template_braces() || workspace.folders.is_in_chart(file.name()) {
        Treatment::Template
    } else if file.is_manifest() || documents::hides_a_manifest(file) {
        Treatment::Check
    } else {
        Treatment::Skip
    }
}

pub fn is_checked(workspace: &Workspace, file: &Manifest) -> bool {
    matches!(treatment(workspace, file), Treatment::Check)
}

/// The findings that belong to no one object.
pub fn whole_file(workspace: &Workspace, file: &Manifest) -> Vec<Finding> {
    match treatment(workspace, file) {
        Treatment::Check => documents::check(file),
        Treatment::Template => unfinished::template_note(file).into_iter().collect(),
        Treatment::Skip => Vec::new(),
    }
}

pub fn objects(workspace: &Workspace, file: &Manifest, range: Range<usize>) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !is_checked(workspace, file) {
        return findings;
    }
    let mut checker = Checker {
        workspace,
        file,
        context: rules::Context { options: workspace.options_for(file.name()), memo: &workspace.memo },
        is_patch: workspace.folders.is_patch(file.name()),
        has_placeholders: workspace.config_for(file.name()).is_some_and(|(config, _)| config.placeholders),
        last_lookup: None,
        arena: Bump::new(),
    };
    let mut errors = 0;
    for object in range.map(|index| file.object(index)).filter(|object| !object.is_broken) {
        let mut found = checker.check(object);
        errors += found.iter().filter(|finding| finding.is_error()).count();
        findings.append(&mut found);
        if errors > tidy::MAX_ERRORS {
            break;
        }
    }
    findings
}

struct Checker<'a> {
    workspace: &'a Workspace,
    file: &'a Manifest,
    context: rules::Context<'a>,
    is_patch: bool,
    has_placeholders: bool,
    /// Objects of one kind tend to come in a row.
    last_lookup: Option<((&'a str, &'a str), Lookup)>,
    arena: Bump,
}

impl<'a> Checker<'a> {
    fn check(&mut self, object: Object<'a>) -> Vec<Finding> {
        let state = match self.context.options.strict {
            true => Unfinished::default(),
            false => Unfinished::of(object, self.is_patch, self.has_placeholders),
        };
        let mut findings = Vec::new();
        if state.is_local {
            return findings;
        }
        let previous =
            |is_namespaced| self.workspace.previous.find(object, is_namespaced).filter(|_| !state.is_partial);
        if size::exceeding(object.node, MAX_REQUEST_BYTES).is_some() {
            let message = "this object is over 3 MiB as JSON, which is the most that the server reads";
            findings.push(Path::root(object.node).finding(&documents::LIMIT, message));
        } else if object.is_crd() {
            let stored = previous(false).and_then(|(file, stored)| file.crd_at(stored.node));
            self.file
                .crd_at(object.node)
                .into_iter()
                .for_each(|new| crd::check(new, stored, self.context, &mut findings));
        } else if (object.api_version, object.kind) == (crd::REMOVED_API_VERSION, crd::KIND) {
            findings.push(crd::removed_version(object));
        } else {
            let key = (object.api_version, object.kind);
            let known = self.last_lookup.take().filter(|(last, _)| *last == key).map(|(_, lookup)| lookup);
            let lookup = known.unwrap_or_else(|| self.workspace.lookup(self.file, object.api_version, object.kind));
            catalog::report(&self.workspace.catalog, &lookup, object, self.context.options.strict, &mut findings);
            if let Lookup::Found { definition, .. } = &lookup {
                let previous = previous(definition.namespaced != Some(false)).map(|(_, stored)| stored.node);
                if definition.flavour == Flavour::BuiltIn {
                    builtin::check(object, definition, previous, self.context.options, &mut findings);
                } else {
                    let (is_partial, has_opaque_values) = (state.is_partial, state.has_opaque_values());
                    let request = resource::Request { context: self.context, previous, is_partial, has_opaque_values };
                    self.arena.reset();
                    resource::check(object.node, definition, request, &self.arena, &mut findings);
                }
            }
            self.last_lookup = Some((key, lookup));
        }
        findings.retain(|finding| state.can_tell(object, finding));
        tidy::fold_misspellings(findings)
    }
}
