//! An admission expression that is being written.

use crdcheck_model::{KubernetesVersion, Object, Schema};
use crdcheck_yaml::Node;

use super::environment::{Declarations, Role};
use crdcheck_checks::expression::{EditedExpression, language};

/// `None` unless `scalar` is an expression of this policy or webhook configuration. `matched` is the schema of a kind
/// that it applies to.
pub fn edited_expression<'a>(
    object: Object<'a>,
    scalar: Node<'a>,
    matched: Option<Schema<'a>>,
    version: KubernetesVersion,
) -> Option<EditedExpression<'a>> {
    let is_known = matches!(
        object.kind,
        "ValidatingAdmissionPolicy" | "ValidatingWebhookConfiguration" | "MutatingWebhookConfiguration"
    );
    if !is_known || object.api_version != "admissionregistration.k8s.io/v1" || scalar.is_key() {
        return None;
    }
    let (key, list) = (scalar.as_entry()?.name, scalar.parent()?.parent()?.as_entry()?.name);
    let (role, ..) = Role::ALL.into_iter().find(|(_, its_list, its_key)| (*its_list, *its_key) == (list, key))?;
    let offset = if role == Role::Variable { scalar.span().start } else { u32::MAX };
    let declarations = Declarations::typed(object.node.get("spec"), offset, matched, version);
    let variables = declarations.variables(role);
    Some(EditedExpression::new(scalar, Box::new(declarations.types), variables, language(version, false)))
}
