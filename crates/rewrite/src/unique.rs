//! `uniqueItems`.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_yaml::{Entry, Fragment};

use crate::draft::string;
use crate::keywords::LIST_TYPE;
use crate::subschema::{RootCause, Subschema};

pub static UNIQUE_ITEMS: Code = Code {
    name: "unique-items",
    severity: Severity::Error,
    summary: "A CRD cannot have `uniqueItems: true`.",
    explanation: "`x-kubernetes-list-type: set` refuses repeats too. It also makes server-side apply merge the list item by \
        item, so the fix is unsafe. Objects in a set must be atomic; if one field identifies them, `x-kubernetes-list-type: map` \
        suits them better.",
    example: Example::Schema {
        bad: "type: array\nuniqueItems: true\nitems: {type: string}",
        good: "type: array\nx-kubernetes-list-type: set\nitems: {type: string}",
    },
};

pub fn explain<'a>(subschema: Subschema<'a>, keyword: Entry<'a>) -> Option<RootCause> {
    keyword.value.as_bool().filter(|&is_set| is_set)?;
    let message = format!("{} uses `uniqueItems`, which a CRD does not allow", subschema.label());
    let cause = subschema.cause(&UNIQUE_ITEMS, keyword, message);
    let mut draft = subschema.draft();
    let mut items = draft.map("items");
    let removal = match subschema.text(LIST_TYPE) {
        Some("set" | "map") => Some(("its list type already refuses repeats", true)),
        _ if !subschema.is_structural => Some(("only the schema outside the branches can make the list a set", false)),
        _ if items.flag("nullable") == Some(true) => {
            Some(("a set refuses repeats, but its items cannot be nullable", false))
        }
        _ => None,
    };
    if let Some((help, is_safe)) = removal {
        draft.remove("uniqueItems");
        return Some(cause.help(help).fix(subschema, "Remove `uniqueItems`", is_safe, draft));
    }
    draft.swap("uniqueItems", LIST_TYPE, string("set"));
    if items.text("type") == Some("object") {
        items.set_after("type", "x-kubernetes-map-type", string("atomic"));
        draft.set("items", Fragment::from(items));
    }
    Some(cause.help(format!("use `{LIST_TYPE}: set`")).fix(subschema, "Make the list a set", false, draft))
}
