//! What `crdcheck compare` reports. Its checks lie above this crate, but configs and ignore comments name the codes.

use crdcheck_diagnostics::{Code, Example, Severity};

pub static CODES: &[&Code] = &[&BREAKING_CHANGE, &REMOVED_FROM_API, &POSSIBLE_BREAK, &BROKEN_OBJECT];

pub static BREAKING_CHANGE: Code = Code {
    name: "breaking-change",
    severity: Severity::Error,
    summary: "An object that the old CRD accepts is refused, or stored differently, under the new one.",
    explanation: "`crdcheck compare` shows such an object, the witness, which it has run through both CRDs. Undo the \
        change, make it in a new version, or accept it with `# crdcheck: ignore breaking-change -- REASON`.",
    example: Example::None,
};

pub static REMOVED_FROM_API: Code = Code {
    name: "removed-from-api",
    severity: Severity::Error,
    summary: "A CRD, a served version, a name or a subresource is gone.",
    explanation: "`crdcheck compare` reports it because clients and scripts that use it will get \"not found\". The \
        server itself takes such an update without a word.",
    example: Example::None,
};

pub static POSSIBLE_BREAK: Code = Code {
    name: "possible-break",
    severity: Severity::Warning,
    summary: "A change of a CRD may break its users, but there is no witness.",
    explanation: "`crdcheck compare` could neither find an object that breaks nor show that there is none, or the \
        change affects something other than a create or an update, such as a write to `/status` or a merge.",
    example: Example::None,
};

pub static BROKEN_OBJECT: Code = Code {
    name: "broken-object",
    severity: Severity::Error,
    summary: "One of your objects passes the old CRD, but the new one refuses or prunes it.",
    explanation: "`crdcheck compare --objects` reports it. Change the object before the CRD is upgraded. Faults that \
        it has under the old CRD too are left to `crdcheck check`.",
    example: Example::None,
};
