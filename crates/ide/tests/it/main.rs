//! `§` marks the cursor in these tests.

mod actions;
mod admission;
mod completion;
mod examples;
mod guesses;
mod half_typed;
mod navigation;
mod skeletons;
mod typing;
mod versions;

use crdcheck_core::code::Example;
use crdcheck_core::{Manifest, Workspace};

const WIDGET_SPEC: &str = "\
type: object
required: [size, ports]
properties:
  paused: {type: boolean, description: Stops it.}
  size: {type: string, enum: [small, 'no', 'a, b'], default: small}
  mode: {type: string, nullable: true, allOf: [{enum: [fast, safe]}]}
  ports:
    type: array
    maxItems: 8
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name, port]
      properties:
        tls: {type: boolean}
        name: {type: string, maxLength: 15, pattern: '^[a-z]+$'}
        port: {type: integer, minimum: 1, maximum: 65535}
  limits:
    type: object
    additionalProperties: {type: object, properties: {max: {x-kubernetes-int-or-string: true}}}
";

const FILE: &str = "/repo/file.yaml";

/// A workspace with the Widget CRD and one file, and the cursor in that file.
struct Editor {
    workspace: Workspace,
    offset: u32,
}

impl Editor {
    fn new(text: &str) -> Editor {
        let mut workspace = Workspace::default();
        if !text.contains("kind: CustomResourceDefinition") {
            workspace.set("/repo/crd.yaml", Example::crd_with(WIDGET_SPEC));
        }
        workspace.set(FILE, text.replace('§', ""));
        Editor { workspace, offset: text.find('§').unwrap_or(0) as u32 }
    }

    fn file(&self) -> &Manifest {
        self.workspace.file(FILE).unwrap()
    }

    fn text(&self) -> &str {
        self.file().source.text()
    }
}

fn widget(spec: &str) -> String {
    Example::resource_with(spec)
}

fn crd(spec_schema: &str) -> String {
    Example::crd_with(spec_schema)
}
