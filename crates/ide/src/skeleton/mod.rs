//! The least that the server accepts: from a template for a built-in kind, and from the schema for any other.

mod shape;
mod templates;

pub use shape::{Field, Skeleton, unmarked};

use crdcheck_core::{Manifest, Workspace};
use crdcheck_yaml::Fragment;

use crate::example;
use crate::focus::{self, Focus, GovernedObject};
use crate::model::{Form, Model};
use templates::Template;

/// How often the skeletons of one answer may be checked, in all, in search of what their CEL rules want.
pub const MAX_ATTEMPTS: usize = 200;

pub fn has_template(api_version: &str, kind: &str) -> bool {
    Template::of(api_version, kind).is_some()
}

/// The fields of a new object, after its `apiVersion` and `kind`. Without `attempts`, no schema is read.
pub fn of_kind(workspace: &Workspace, file: &Manifest, api_version: &str, kind: &str, attempts: usize) -> Vec<Field> {
    if let Some(template) = Template::of(api_version, kind).and_then(|template| template.part(&[], None)) {
        return template.into_fields();
    }
    let definition = if attempts > 0 { focus::definition_of(workspace, file, api_version, kind) } else { None };
    let Some(definition) = definition else {
        let name = Field::new("name", Skeleton::Pattern("<example>".to_owned()));
        return vec![Field::new("metadata", Skeleton::Fields(vec![name]))];
    };
    let object = example::least_object(workspace, file, definition.schemas.root(), (api_version, kind), attempts);
    let mut fields = Skeleton::of(object).into_fields();
    fields.retain(|field| !matches!(&*field.name, "apiVersion" | "kind"));
    fields
}

/// Makes the skeletons for the parts of one object.
#[derive(Clone, Copy)]
pub struct Skeletons<'a> {
    pub workspace: &'a Workspace,
    pub file: &'a Manifest,
    pub governed: &'a GovernedObject<'a>,
}

impl Skeletons<'_> {
    /// What a map that has nothing yet should get: the `required` fields, and any that the server wants besides.
    pub fn for_blank(self, focus: &Focus, model: Model, required: &[&str]) -> Vec<Field> {
        let object = self.governed.object;
        let is_custom = !has_template(object.api_version, object.kind) && model.schema().is_some();
        let whole = || of_kind(self.workspace, self.file, object.api_version, object.kind, MAX_ATTEMPTS);
        let mut fields = match focus.names[..] {
            [] if is_custom => whole(),
            ["spec"] if is_custom && focus.model.is_some_and(|spec| spec.form() == Form::Fields) => {
                take(&mut whole(), "spec").map_or(Vec::new(), |spec| spec.value.into_fields())
            }
            _ => self.template_part(focus).unwrap_or_else(|| of_model(model, focus.name())).into_fields(),
        };
        for name in required {
            if fields.iter().all(|field| field.name != *name) {
                fields.push(of_field(model, name));
            }
        }
        fields
    }

    /// The fields of these names.
    pub fn named(self, focus: &Focus, model: Model, names: &[&str]) -> Vec<Field> {
        let mut known = self.template_part(focus).map_or(Vec::new(), Skeleton::into_fields);
        names.iter().map(|name| take(&mut known, name).unwrap_or_else(|| of_field(model, name))).collect()
    }

    /// The schema in a CRD's template is only an example, so it has no say in one that a user has begun.
    fn template_part(self, focus: &Focus) -> Option<Skeleton> {
        let object = self.governed.object;
        if focus.names.contains(&"openAPIV3Schema") {
            return None;
        }
        Template::of(object.api_version, object.kind)?.part(&focus.names, Some(object.node))
    }
}

fn take(fields: &mut Vec<Field>, name: &str) -> Option<Field> {
    Some(fields.remove(fields.iter().position(|field| field.name == name)?))
}

fn of_field(parent: Model, name: &str) -> Field {
    let value = match parent.field(name) {
        _ if parent.is_keywords() && name == "type" => Skeleton::Pattern("<object>".to_owned()),
        Some(model) => of_model(model, name),
        None => Skeleton::Pattern("<>".to_owned()),
    };
    Field::new(name, value)
}

/// `own_name` is that of the nearest field around the value.
fn of_model(model: Model, own_name: &str) -> Skeleton {
    if let Some(schema) = model.schema() {
        return Skeleton::of(example::least_value(schema));
    }
    if let Some(items) = model.items() {
        return Skeleton::List(vec![of_model(items, own_name)]);
    }
    let required = model.required_names(own_name);
    match model.values().into_iter().next() {
        _ if !required.is_empty() => Skeleton::Fields(required.iter().map(|name| of_field(model, name)).collect()),
        _ if model.form() == Form::Fields => Skeleton::Sample(Fragment::Map(Vec::new())),
        Some(Fragment::Str(choice)) => Skeleton::Sample(Fragment::Str(choice)),
        Some(Fragment::Bool(flag)) => Skeleton::Sample(Fragment::Bool(flag)),
        _ => Skeleton::Pattern("<>".to_owned()),
    }
}
