//! Go to definition.

use std::sync::Arc;

use crdcheck_core::{Manifest, Source, Workspace};
use crdcheck_yaml::Span;

use crate::focus::{self, GovernedObject};
use crate::target::{self, Target};

#[derive(Clone, Debug)]
pub struct Link {
    /// What the cursor is on.
    pub origin: Span,
    /// The file of the CRD or of the OpenAPI document.
    pub source: Arc<Source>,
    pub target: Span,
}

/// `None` also where the schema is no file's: a built-in kind's, or a cluster's.
pub fn definition(workspace: &Workspace, file: &Manifest, offset: u32) -> Option<Link> {
    let node = file.source.tree.node_at(offset)?;
    let governed = GovernedObject::around(workspace, file, file, node).filter(GovernedObject::has_schema_file)?;
    let (origin, target) = target::at(&governed, node, offset)?;
    let schema = match target {
        Target::Field(focus) if matches!(focus.names[..], ["apiVersion" | "kind"]) => governed.root()?.schema(),
        Target::Field(focus) => match focus.keywords() {
            // From a branch's property to its declaration.
            Some((written, [])) if written.in_junctor => written.structural,
            _ => focus.model?.schema(),
        },
        Target::Named { schema, .. } => Some(schema),
        Target::Expression { schema, .. } => schema,
    }?;
    Some(Link { origin, source: schema.set.source.clone(), target: focus::name_span(schema)? })
}
