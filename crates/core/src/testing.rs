//! The codes of examples that test a CRD.

use crdcheck_diagnostics::{Code, Example, Severity};

pub static CODES: &[&Code] = &[&UNMET_EXPECTATION, &IMPOSSIBLE_UPDATE, &UNTESTED_RULE];

pub static UNMET_EXPECTATION: Code = Code {
    name: "unmet-expectation",
    severity: Severity::Error,
    summary: "A line with `# crdcheck: expect CODE` does not get that diagnostic.",
    explanation: "The comment turns an example into a test: the diagnostic is then not reported, and its absence is. \
        Words after the code must be part of the message.",
    example: Example::Resource {
        schema: "type: integer\nmaximum: 10",
        bad: "10 # crdcheck: expect out-of-range",
        good: "11 # crdcheck: expect out-of-range at most 10",
    },
};

pub static IMPOSSIBLE_UPDATE: Code = Code {
    name: "impossible-update",
    severity: Severity::Error,
    summary: "An object with `# crdcheck: update` or `# crdcheck: update-status` has nothing to update.",
    explanation: "It replaces the last object above it in the file that has its kind, namespace and name and expects no \
        diagnostic, or else one from `--previous`. `update-status` also needs a CRD with the status subresource.",
    example: Example::Resource { schema: "type: integer", bad: "1 # crdcheck: update", good: "1" },
};

pub static UNTESTED_RULE: Code = Code {
    name: "untested-rule",
    severity: Severity::Warning,
    summary: "No example makes a CEL rule fail.",
    explanation: "`crdcheck test` reports it, since a rule that has never refused anything may be unable to. Add an \
        example with `# crdcheck: expect rule-failed`.",
    example: Example::None,
};
