//! What the rules of one part of a pod need to know of the rest.

use crate::vocabulary::Field;

#[derive(Clone, Copy)]
pub struct Pod<'a> {
    pub metadata: Field<'a>,
    pub spec: Field<'a>,
    /// A Pod gets some defaults and rules that a template does not.
    pub is_template: bool,
    /// The `volumeClaimTemplates` of the StatefulSet that owns it. Skipped for any other owner.
    pub claim_templates: Field<'a>,
    pub containers: Field<'a>,
    pub init_containers: Field<'a>,
    pub ephemeral_containers: Field<'a>,
}

impl<'a> Pod<'a> {
    pub fn new(owner: Field<'a>, is_template: bool) -> Pod<'a> {
        let spec = owner.get("spec");
        Pod {
            metadata: owner.get("metadata"),
            spec,
            is_template,
            claim_templates: spec.when(false),
            containers: spec.get("containers"),
            init_containers: spec.get("initContainers"),
            ephemeral_containers: spec.get("ephemeralContainers"),
        }
    }

    pub fn all_containers(&self) -> Vec<Field<'a>> {
        let mut all = Vec::new();
        for list in [self.init_containers, self.containers, self.ephemeral_containers] {
            all.extend(list.items());
        }
        all
    }

    pub fn uses_host_network(&self) -> bool {
        self.spec.get("hostNetwork").is_true()
    }

    pub fn has_user_namespace(&self) -> bool {
        self.spec.get("hostUsers").unless_dropped().bool() == Some(false)
    }
}

/// An init container that keeps running.
pub fn is_sidecar(container: Field) -> bool {
    container.get("restartPolicy").str() == "Always"
}
