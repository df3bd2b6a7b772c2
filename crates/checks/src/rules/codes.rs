//! The codes of CEL rules.

use crdcheck_diagnostics::{Code, Example, Severity};

use crate::expression::{CEL_INVALID_CONSTANT, CEL_SYNTAX, CEL_TYPE, CEL_UNKNOWN_NAME};

pub static CODES: &[&Code] = &[
    &INVALID_RULE_ENTRY,
    &UNTYPED_RULE,
    &CEL_SYNTAX,
    &CEL_UNKNOWN_NAME,
    &CEL_TYPE,
    &CEL_INVALID_CONSTANT,
    &MISPLACED_OLD_SELF,
    &UNGUARDED_OPTIONAL_FIELD,
    &IMPOSSIBLE_COMPARISON,
    &REMOVABLE_IMMUTABLE_FIELD,
    &RULE_COST,
    &SCHEMA_COST,
    &RULE_FAILED,
    &RULE_ERROR,
];

pub static INVALID_RULE_ENTRY: Code = Code {
    name: "invalid-rule-entry",
    severity: Severity::Error,
    summary: "An entry of `x-kubernetes-validations` lacks its `rule`, or has a bad `message`, `reason` or `fieldPath`.",
    explanation: "A `message` is one line, and a rule of several lines must have one. A `fieldPath` starts with a dot at the \
        schema that holds the rule, names declared fields or a map's keys, and cannot enter a list.",
    example: Example::Schema {
        bad: "type: integer\nx-kubernetes-validations:\n  - rule: self > 0\n    reason: Forbidden",
        good: "type: integer\nx-kubernetes-validations:\n  - rule: self > 0\n    reason: FieldValueForbidden",
    },
};

pub static UNTYPED_RULE: Code = Code {
    name: "untyped-rule",
    severity: Severity::Error,
    summary: "A rule stands on a schema that has no type.",
    explanation: "CEL cannot see a value without a `type`, nor a list or a map of such values. The server answers with an \
        internal error.",
    example: Example::Schema {
        bad: "x-kubernetes-preserve-unknown-fields: true\nx-kubernetes-validations:\n  - rule: self == oldSelf",
        good: "type: object\nx-kubernetes-preserve-unknown-fields: true\nx-kubernetes-validations:\n  - rule: self == oldSelf",
    },
};

pub static MISPLACED_OLD_SELF: Code = Code {
    name: "misplaced-old-self",
    severity: Severity::Error,
    summary: "A rule uses `oldSelf` where there can be none, or sets `optionalOldSelf` without using it.",
    explanation: "The server pairs a list's items with the stored ones only if the list has `x-kubernetes-list-type: map`.",
    example: Example::Schema {
        bad: "type: array\nitems:\n  type: integer\n  x-kubernetes-validations:\n    - rule: self == oldSelf",
        good: "type: array\nitems:\n  type: integer\nx-kubernetes-validations:\n  - rule: self == oldSelf",
    },
};

pub static UNGUARDED_OPTIONAL_FIELD: Code = Code {
    name: "unguarded-optional-field",
    severity: Severity::Warning,
    summary: "A rule reads an optional field without testing whether it is set.",
    explanation: "Reading an absent field is an error, so the server refuses a resource that leaves the field out, with \
        \"no such key\". There is no warning if the rule tests the field anywhere or refuses an empty one, if another rule \
        beside it demands the field, or if the rule's `message` or `reason` says that something is required.",
    example: Example::Schema {
        bad: "type: object\nproperties:\n  replicas: {type: integer}\nx-kubernetes-validations:\n  - rule: self.replicas > 0",
        good: "type: object\nproperties:\n  replicas: {type: integer}\nx-kubernetes-validations:\n  - rule: '!has(self.replicas) || self.replicas > 0'",
    },
};

pub static IMPOSSIBLE_COMPARISON: Code = Code {
    name: "impossible-comparison",
    severity: Severity::Warning,
    summary: "A rule compares a field with a string that the field's `enum` does not allow.",
    explanation: "The comparison always comes out the same way, so the rule does not do what it seems to. Usually the \
        string is misspelt, or the member has been renamed.",
    example: Example::Schema {
        bad: "type: string\nenum: [TCP, UDP]\nx-kubernetes-validations:\n  - rule: self != 'udp'",
        good: "type: string\nenum: [TCP, UDP]\nx-kubernetes-validations:\n  - rule: self != 'UDP'",
    },
};

pub static REMOVABLE_IMMUTABLE_FIELD: Code = Code {
    name: "removable-immutable-field",
    severity: Severity::Warning,
    summary: "`self == oldSelf` stands on an optional field.",
    explanation: "A transition rule runs only when the field is in both the stored object and the update. One update can \
        remove the field, and the next can give it another value. Require the field, or have a rule on its parent keep it.",
    example: Example::Schema {
        bad: "type: object\nproperties:\n  zone:\n    type: integer\n    x-kubernetes-validations:\n      - rule: self == oldSelf",
        good: "type: object\nrequired: [zone]\nproperties:\n  zone:\n    type: integer\n    x-kubernetes-validations:\n      - rule: self == oldSelf",
    },
};

pub static RULE_COST: Code = Code {
    name: "rule-cost",
    severity: Severity::Error,
    summary: "The estimated cost of a rule or a `messageExpression` is over 10,000,000.",
    explanation: "The server estimates the worst case, and multiplies it by the number of values that the rule may run on. A \
        list, map or string without a limit is taken to fill a 3 MiB request. The fix adds limits that fit; check that they \
        suit your data. The result of `string(…)`, `orValue(…)` and a few other functions has no size that the server \
        knows, so no limit helps a rule that joins, searches or loops over one.",
    example: Example::Schema {
        bad: "type: array\nitems:\n  type: string\n  x-kubernetes-validations:\n    - rule: self.contains('=')",
        good: "type: array\nmaxItems: 100\nitems:\n  type: string\n  maxLength: 253\n  x-kubernetes-validations:\n    - rule: self.contains('=')",
    },
};

pub static SCHEMA_COST: Code = Code {
    name: "schema-cost",
    severity: Severity::Error,
    summary: "The estimated costs of one version's rules add up to over 100,000,000.",
    explanation: "Each rule may be within its own budget. The related locations are the dearest ones.",
    example: Example::None,
};

pub static RULE_FAILED: Code = Code {
    name: "rule-failed",
    severity: Severity::Error,
    summary: "A value breaks a rule of its schema.",
    explanation: "The message is that of the rule's author. Rules run after defaults are applied, and only on an object whose \
        types, sizes, enums and required fields are in order. A rule that uses `oldSelf` runs only in an update, unless it \
        sets `optionalOldSelf`. In an update, any other rule is only a warning while its value stays unchanged.",
    example: Example::Resource {
        schema: "type: integer\nx-kubernetes-validations:\n  - rule: self % 2 == 1\n    message: must be odd",
        bad: "2",
        good: "3",
    },
};

pub static RULE_ERROR: Code = Code {
    name: "rule-error",
    severity: Severity::Error,
    summary: "A rule cannot be evaluated on a value.",
    explanation: "The server refuses a value on which a rule fails, as by reading an absent field or dividing by zero. It also \
        stops at a cost of 1,000,000 for one evaluation, and of 10,000,000 for one object.",
    example: Example::Resource {
        schema: "type: integer\nx-kubernetes-validations:\n  - rule: 12 % self == 0",
        bad: "0",
        good: "3",
    },
};
