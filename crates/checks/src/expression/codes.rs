//! The codes of an expression that does not compile.

use crdcheck_diagnostics::{Code, Example, Severity};

pub static CEL_SYNTAX: Code = Code {
    name: "cel-syntax",
    severity: Severity::Error,
    summary: "A rule, or an expression of an admission policy or a webhook, is not valid CEL.",
    explanation: "An expression may have 100,000 characters and nest 250 levels deep. In a string, a pattern's backslash must \
        be doubled, unless the string is raw: `r'\\d+'`.",
    example: Example::Schema {
        bad: "type: integer\nx-kubernetes-validations:\n  - rule: self = 1",
        good: "type: integer\nx-kubernetes-validations:\n  - rule: self == 1",
    },
};

pub static CEL_UNKNOWN_NAME: Code = Code {
    name: "cel-unknown-name",
    severity: Severity::Error,
    summary: "An expression names a field, a variable or a function that it cannot see.",
    explanation: "Rules see the fields that `properties` declares with a type. In a field's name, `-` is written `__dash__`, \
        `.` is `__dot__`, `/` is `__slash__` and `__` is `__underscores__`. Of a resource's `metadata` they see only `name` \
        and `generateName`. If only a newer Kubernetes has the function, the message names the version. The version \
        before that one accepts it too, but only in a rule that it already stores.",
    example: Example::Schema {
        bad: "type: string\nx-kubernetes-validations:\n  - rule: self.startWith('a')",
        good: "type: string\nx-kubernetes-validations:\n  - rule: self.startsWith('a')",
    },
};

pub static CEL_TYPE: Code = Code {
    name: "cel-type",
    severity: Severity::Error,
    summary: "The types in an expression do not fit together.",
    explanation: "A rule must be a bool, and a `messageExpression` a string. CEL converts nothing by itself: `==` needs the \
        same type on both sides, so a `number` is compared with `1.0` and not with `1`. A string with the format `duration`, \
        `date`, `date-time` or `byte` is a duration, a timestamp or bytes. In an admission policy, \
        what is read from `object` or `params` has no type until it runs, so a result needs `bool(…)` or `string(…)`.",
    example: Example::Schema {
        bad: "type: number\nx-kubernetes-validations:\n  - rule: self != 0",
        good: "type: number\nx-kubernetes-validations:\n  - rule: self != 0.0",
    },
};

pub static CEL_INVALID_CONSTANT: Code = Code {
    name: "cel-invalid-constant",
    severity: Severity::Error,
    summary: "A pattern, duration, time, conversion or format string in an expression is invalid.",
    explanation: "The server evaluates these when it compiles the rule, even in a branch that is never taken. Patterns are \
        RE2, which has no look-around and no back-references. The largest unit of a duration is `h`.",
    example: Example::Schema {
        bad: "type: string\nformat: duration\nx-kubernetes-validations:\n  - rule: self <= duration('1d')",
        good: "type: string\nformat: duration\nx-kubernetes-validations:\n  - rule: self <= duration('24h')",
    },
};
