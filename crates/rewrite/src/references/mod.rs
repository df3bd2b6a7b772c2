//! `$ref`, with `definitions` or `$defs`.

mod expand;

use crdcheck_diagnostics::{Code, Example, Severity, wording};
use crdcheck_yaml::{Entry, Node, edit};

use crate::claims::Claims;
use crate::keywords::is_store;
use crate::offer::Offers;
use crate::subschema::{RootCause, Subschema, touches_shared};
use expand::{Expander, Failure};

pub static SCHEMA_REF: Code = Code {
    name: "schema-ref",
    severity: Severity::Error,
    summary: "A CRD cannot use `$ref`, `definitions` or `$defs`.",
    explanation: "Each schema must be written out where it is used. The fix does that for references within the same \
        version's schema. It is offered while the result is at most 100 times the size of the schema, 3 MiB and 100 schemas deep.",
    example: Example::Schema {
        bad: "type: array\nitems: {$ref: \"#/definitions/Port\"}\ndefinitions:\n  Port: {type: integer}",
        good: "type: array\nitems: {type: integer}",
    },
};

pub static RECURSIVE_REF: Code = Code {
    name: "recursive-ref",
    severity: Severity::Error,
    summary: "A `$ref` leads to a schema that contains itself.",
    explanation: "A CRD cannot be recursive. Write out as many levels as you need, and end with \
        `x-kubernetes-preserve-unknown-fields: true`, which leaves the rest unchecked.",
    example: Example::Schema {
        bad: "$ref: \"#/definitions/Tree\"\ndefinitions:\n  Tree:\n    type: object\n    properties:\n      child: {$ref: \"#/definitions/Tree\"}",
        good: "type: object\nproperties:\n  child: {type: object, x-kubernetes-preserve-unknown-fields: true}",
    },
};

/// A `$ref`, or a keyword that stores definitions.
pub struct Reference<'a> {
    pub subschema: Subschema<'a>,
    pub keyword: Entry<'a>,
    /// The schema and the junctor around it, whose faults cannot be judged until it is inlined.
    pub waiting: Option<(Node<'a>, Entry<'a>)>,
}

/// Each `$ref` gets a finding that inlines it. The first also stands for the definitions, and its fix does everything.
pub fn explain<'a>(root: Node<'a>, found: &[Reference<'a>], claims: &mut Claims<'a>, offers: &Offers<'a>) {
    let (mut stores, references): (Vec<_>, Vec<_>) = found.iter().partition(|found| is_store(found.keyword));
    let mut expander = Expander::new(root);
    let mut is_first = true;
    for &Reference { subschema, keyword, waiting } in references {
        let Some(pointer) = keyword.value.as_str() else { continue };
        let mut taken = claims.take(subschema.node, keyword, true);
        taken.extend(waiting.into_iter().flat_map(|(schema, junctor)| claims.take(schema, junctor, true)));
        if taken.is_empty() {
            continue;
        }
        taken.extend(stores.drain(..).flat_map(|store| claims.take(store.subschema.node, store.keyword, false)));
        let whole = std::mem::take(&mut is_first).then_some(root);
        let finding = inline(subschema, keyword, pointer, whole, &mut expander).finding;
        claims
            .replace(taken, if finding.code == &RECURSIVE_REF { offers.rewrite(subschema, finding) } else { finding });
    }
    for &Reference { subschema, keyword, .. } in stores {
        let message = format!("a CRD cannot have `{}`, and nothing refers to these", keyword.name);
        let mut draft = subschema.draft();
        draft.remove(keyword.name);
        let cause = subschema.cause(&SCHEMA_REF, keyword, message).fix(
            subschema,
            format!("Remove `{}`", keyword.name),
            keyword.value.is_empty(),
            draft,
        );
        claims.settle(subschema.node, keyword, cause);
    }
}

fn inline<'a>(
    subschema: Subschema<'a>,
    keyword: Entry<'a>,
    pointer: &str,
    whole: Option<Node<'a>>,
    expander: &mut Expander<'a>,
) -> RootCause {
    let name = wording::code(pointer.rsplit('/').next().unwrap_or(pointer));
    let mut cause = subschema.cause(
        &SCHEMA_REF,
        keyword,
        format!("{} refers to {name} with `$ref`, which a CRD does not allow", subschema.label()),
    );
    if let Some(root) = whole.map(Node::resolved)
        && let Ok((inlined, is_exact)) = Expander::new(root).everything()
    {
        let edits = edit::update(root, &inlined);
        cause.finding = cause.finding.fix("Inline every `$ref`", is_exact && !touches_shared(root, &edits), edits);
    }
    match expander.one(subschema.node) {
        Ok((draft, is_exact)) => {
            cause.help("write the schema out in its place").fix(subschema, format!("Inline {name}"), is_exact, draft)
        }
        Err(Failure::Recursive(again)) => {
            let message = format!("{} refers to {name}, which is recursive, and a CRD cannot be", subschema.label());
            let help = "write out a few levels, then end with `x-kubernetes-preserve-unknown-fields: true`";
            let cause = subschema.cause(&RECURSIVE_REF, keyword, message).help(help);
            RootCause { finding: cause.finding.related(again.span(), "this leads back to a schema around it"), ..cause }
        }
        Err(Failure::Unresolved(target)) => {
            let pointer = target.as_str().unwrap_or_default();
            let place = if pointer.starts_with('#') { "names no schema here" } else { "is in another document" };
            cause.help(format!("write the schema out in its place; {} {place}", wording::code(pointer)))
        }
        Err(Failure::TooLarge) => {
            cause.help("write the schema out in its place; a fix stops at 100 times the size, 3 MiB or 100 levels")
        }
        Err(Failure::Conflict(conflict)) => cause.blocked_by(&conflict),
    }
}
