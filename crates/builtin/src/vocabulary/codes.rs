//! The codes of the rules, one for each sort of fault.

use crdcheck_diagnostics::{Code, Example, Severity};

pub static REQUIRED_FIELD: Code = Code {
    name: "required-field",
    severity: Severity::Error,
    summary: "A built-in kind lacks a field that the server requires.",
    explanation: "An empty string, an empty list and often `0` count as missing too. Some fields are required only \
        because of another one, which the message then names.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: web}]",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx}]",
    },
};

pub static UNSUPPORTED_VALUE: Code = Code {
    name: "unsupported-value",
    severity: Severity::Error,
    summary: "A field of a built-in kind has a value that is not one of its choices.",
    explanation: "The message lists the choices. Case matters.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  \
            ports: [{port: 80, protocol: tcp}]",
        good: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  \
            ports: [{port: 80, protocol: TCP}]",
    },
};

pub static MALFORMED_VALUE: Code = Code {
    name: "malformed-value",
    severity: Severity::Error,
    summary: "A name, a path, an address or a schedule in a built-in kind is not spelled as the server requires.",
    explanation: "Most names of parts, such as containers and volumes, are up to 63 lower-case letters, digits and \
        `-`. A port's name has at most 15.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: Web_Server, image: nginx}]",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web-server, image: nginx}]",
    },
};

pub static INVALID_VALUE: Code = Code {
    name: "invalid-value",
    severity: Severity::Error,
    summary: "A value in a built-in kind is out of range, too long, or otherwise refused.",
    explanation: "The message says what the server takes there.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 80800}]",
        good: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 8080}]",
    },
};

pub static CONFLICTING_FIELDS: Code = Code {
    name: "conflicting-fields",
    severity: Severity::Error,
    summary: "Two fields of a built-in kind do not go together.",
    explanation: "Each value would be fine by itself. Change or remove one of them. The other side may be a default, \
        as with a Service whose `type` is left out.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  \
            ports: [{port: 80, nodePort: 30080}]",
        good: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  type: NodePort\n  \
            ports: [{port: 80, nodePort: 30080}]",
    },
};

pub static DUPLICATE_ENTRY: Code = Code {
    name: "duplicate-entry",
    severity: Severity::Error,
    summary: "A list in a built-in kind repeats something that must be unique.",
    explanation: "Containers, volumes and ports each need a name of their own, and two mounts of one container cannot \
        share a path.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  \
            ports: [{name: web, port: 80}, {name: web, port: 443}]",
        good: "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  \
            ports: [{name: http, port: 80}, {name: https, port: 443}]",
    },
};

pub static UNKNOWN_REFERENCE: Code = Code {
    name: "unknown-reference",
    severity: Severity::Error,
    summary: "A field names a volume, a claim or a container that its pod does not have.",
    explanation: "Only names within one object are looked up. A ConfigMap or a Secret that does not exist is no error \
        to the server.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, volumeMounts: [{name: cache, mountPath: /cache}]}]",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, volumeMounts: [{name: cache, mountPath: /cache}]}]\n  \
            volumes: [{name: cache, emptyDir: {}}]",
    },
};

pub static SELECTOR_MISMATCH: Code = Code {
    name: "selector-mismatch",
    severity: Severity::Error,
    summary: "A workload's selector does not select the pods of its own template.",
    explanation: "The template must have every label that the selector asks for, and may have more.",
    example: Example::File {
        bad: "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  \
            selector: {matchLabels: {app: web}}\n  template:\n    metadata: {labels: {app: shop}}\n    \
            spec: {containers: [{name: web, image: nginx}]}",
        good: "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  \
            selector: {matchLabels: {app: web}}\n  template:\n    metadata: {labels: {app: web}}\n    \
            spec: {containers: [{name: web, image: nginx}]}",
    },
};

pub static DEPRECATED_FIELD: Code = Code {
    name: "deprecated-field",
    severity: Severity::Warning,
    summary: "A built-in kind uses a field, a label or an annotation that is deprecated.",
    explanation: "The server accepts it and sends a warning. Some of these no longer have any effect. The message \
        names the successor, if there is one.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx}]\n  nodeSelector: {beta.kubernetes.io/os: linux}",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx}]\n  nodeSelector: {kubernetes.io/os: linux}",
    },
};

pub static IGNORED_FIELD: Code = Code {
    name: "ignored-field",
    severity: Severity::Warning,
    summary: "A field of a built-in kind has no effect.",
    explanation: "The server accepts it and sends a warning: another field, or a later item of the same list, \
        overrides it.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, env: [{name: MODE, value: a}, {name: MODE, value: b}]}]",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, env: [{name: MODE, value: b}]}]",
    },
};

pub static DOUBTFUL_VALUE: Code = Code {
    name: "doubtful-value",
    severity: Severity::Warning,
    summary: "A value in a built-in kind is accepted, but is probably not what was meant.",
    explanation: "The server sends a warning for it. For instance, `100m` of memory is a tenth of a byte.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, resources: {limits: {memory: 100m}}}]",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, resources: {limits: {memory: 100Mi}}}]",
    },
};

pub static GATED_FIELD: Code = Code {
    name: "gated-field",
    severity: Severity::Warning,
    summary: "The server honours this only with a feature gate that is off by default.",
    explanation: "Without the gate, the server drops the field in silence or refuses the object. A cluster may \
        have the gate on, so this is no error. If yours does, ignore this code.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  \
            containers: [{name: web, image: nginx, restartPolicy: Never}]",
        good: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  restartPolicy: Never\n  \
            containers: [{name: web, image: nginx}]",
    },
};
