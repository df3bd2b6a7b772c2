//! The codes for a value that its schema refuses. A CRD's `default` raises them too.

use crdcheck_diagnostics::{Code, Example, Severity};

pub static MISSING_FIELD: Code = Code {
    name: "missing-field",
    severity: Severity::Error,
    summary: "A required field is absent.",
    explanation: "Defaults are applied first, so a field that has one is never missing. A field set to `null` counts \
        as absent unless it is nullable. A create ignores `status` if it is a subresource, so requiring it can never pass.",
    example: Example::Resource {
        schema: "type: object\nrequired: [image]\nproperties:\n  image: {type: string}",
        bad: "{}",
        good: "image: nginx",
    },
};

pub static NOT_IN_ENUM: Code = Code {
    name: "not-in-enum",
    severity: Severity::Error,
    summary: "A value is not one of those that `enum` lists.",
    explanation: "Case matters. `null` fails every `enum`, even one that is nullable and lists `null`; to allow both, \
        put the `enum` inside `allOf`, which the server skips for `null`.",
    example: Example::Resource { schema: "type: string\nenum: [Always, Never]", bad: "always", good: "Always" },
};

pub static OUT_OF_RANGE: Code = Code {
    name: "out-of-range",
    severity: Severity::Error,
    summary: "A number breaks `minimum`, `maximum` or `multipleOf`.",
    explanation: "For a whole number the server first cuts the bound to a whole number, so `0` passes `minimum: 0.5`, \
        and `multipleOf: 0.1` refuses `2`. For a fraction it divides in floating point, so `multipleOf: 0.01` refuses \
        `19.99`. Formats such as `int32` set a range only from Kubernetes 1.36.",
    example: Example::Resource { schema: "type: integer\nminimum: 1", bad: "0", good: "1" },
};

pub static WRONG_SIZE: Code = Code {
    name: "wrong-size",
    severity: Severity::Error,
    summary: "A string, a list or a map is too long or too short.",
    explanation: "A string's length is counted in Unicode code points. A map's size includes the fields that defaults add.",
    example: Example::Resource {
        schema: "type: array\nmaxItems: 2\nitems: {type: string}",
        bad: "[a, b, c]",
        good: "[a, b]",
    },
};

pub static PATTERN_MISMATCH: Code = Code {
    name: "pattern-mismatch",
    severity: Severity::Error,
    summary: "A string does not match its `pattern`.",
    explanation: "Patterns are Go regular expressions, and match anywhere in the string unless they are anchored. \
        `\\d`, `\\w` and `\\s` are ASCII only.",
    example: Example::Resource { schema: "type: string\npattern: ^v[0-9]+$", bad: "version1", good: "v1" },
};

pub static FORMAT_MISMATCH: Code = Code {
    name: "format-mismatch",
    severity: Severity::Error,
    summary: "A string does not have its `format`.",
    explanation: "The server's tests are matched exactly, oddities included: `hostname` refuses `box-kite` (a name \
        without a dot may have a dash only in second place), `byte` refuses the empty string, and `uri` needs a scheme \
        or a leading slash.",
    example: Example::Resource { schema: "type: string\nformat: ipv4", bad: "10.0.0.256", good: "10.0.0.1" },
};
