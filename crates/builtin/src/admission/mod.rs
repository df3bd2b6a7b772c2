//! The group `admissionregistration.k8s.io`: webhooks, admission policies and their bindings.

mod binding;
mod editor;
mod environment;
mod expressions;
mod matching;
mod object_fields;
mod policy;
mod types;
mod webhooks;

pub use binding::check_binding;
pub use editor::edited_expression;
pub use object_fields::{UNKNOWN_OBJECT_FIELD, check_object_fields, matched_resources};
pub use policy::check_policy;
pub use webhooks::{INVALID_WEBHOOK, check_webhooks};
