//! What is said where a newer version of Kubernetes gives another verdict.

use crdcheck_diagnostics::{Code, Example, Severity, wording};
use crdcheck_model::{Change, KubernetesVersion, changes};
use crdcheck_regex::{Addition, Syntax, TooNew};

pub static REFUSED_BY_NEWER_VERSION: Code = Code {
    name: "refused-by-newer-version",
    severity: Severity::Warning,
    summary: "This version of Kubernetes accepts it, but a newer one will not.",
    explanation: "From 1.36, a number must fit its `format`, and an integer must fit `int64`. So must the schema's \
        `minimum`, `maximum` and `multipleOf`, or else every value is refused. 1.36 also refuses `example` and \
        `externalDocs` on the root's `metadata` and in the branches of an int-or-string. The formats `k8s-short-name` \
        and `k8s-long-name` apply to defaults from 1.34, and to resources from 1.35.",
    example: Example::Schema {
        bad: "type: integer\nformat: int32\nmaximum: 4294967295",
        good: "type: integer\nformat: int64\nmaximum: 4294967295",
    },
};

/// The message for something that is too new.
pub fn needs(subject: &str, change: Change) -> String {
    format!("{subject} needs Kubernetes {}", change.since)
}

/// The syntax of patterns, which comes with the Go compiler that built the server.
pub fn pattern_syntax(version: KubernetesVersion) -> Syntax {
    Syntax {
        has_angle_bracket_groups: version.has(changes::ANGLE_BRACKET_GROUPS),
        has_class_aliases: version.has(changes::UNICODE_CLASS_ALIASES),
    }
}

pub fn pattern_needs(too_new: &TooNew) -> String {
    match too_new.addition {
        Addition::AngleBracketGroup => needs("`(?<name>…)` in a pattern", changes::ANGLE_BRACKET_GROUPS),
        Addition::ClassAlias => {
            needs(&format!("{} in a pattern", wording::code(&too_new.written)), changes::UNICODE_CLASS_ALIASES)
        }
    }
}
