//! The field that a cursor is on, however it is named there. Hover describes it, and definition goes to it.

use crdcheck_cel::Description;
use crdcheck_model::Schema;
use crdcheck_yaml::{Kind, Node, Span};

use crate::focus::{Focus, GovernedObject};
use crate::model::Model;

pub enum Target<'a> {
    /// A key, or a value that stands beside one.
    Field(Focus<'a>),
    /// A property that a CRD names in `required`, in a list's keys or in a path.
    Named { name: String, schema: Schema<'a>, is_required: bool },
    /// A part of a CEL expression.
    Expression {
        description: Description,
        /// Where its value is declared.
        schema: Option<Schema<'a>>,
    },
}

pub fn at<'a>(governed: &'a GovernedObject<'a>, node: Node<'a>, offset: u32) -> Option<(Span, Target<'a>)> {
    let focus = governed.focus(node);
    if node.is_key() {
        return Some((node.span(), Target::Field(focus)));
    } else if matches!(node.kind(), Kind::Map | Kind::List) && !node.is_alias() {
        return None;
    }
    let named = |object: Schema<'a>, name: &str| {
        Some(Target::Named { name: name.to_owned(), schema: object.field(name)?, is_required: object.requires(name) })
    };
    if let Some(expression) = governed.expression(&focus, node) {
        let description = expression.describe(node.string_offset(offset)?)?;
        let schema = description.origin.as_ref().and_then(|&(_, shape)| expression.schema(shape));
        Some((node.source_span(description.span.range()), Target::Expression { description, schema }))
    } else if let Some(object) = focus.named_object() {
        Some((node.span(), named(object, node.as_str()?)?))
    } else if let Some(root) = focus.path_root(node, governed) {
        let (path, cursor) = (node.as_str()?, node.string_offset(offset)?);
        let (object, start) = path_step(root, &path[..cursor])?;
        let end = path[cursor..].find(['.', '[']).map_or(path.len(), |at| cursor + at);
        Some((node.source_span(start..end), named(object, &path[start..end])?))
    } else {
        // A CRD's values are mostly prose, which a hover would only cover.
        (!governed.object.is_crd()).then(|| (node.span(), Target::Field(focus)))
    }
}

/// For the start of a path such as `.a.b[0].c`: the object that its last name is a field of, and where that name starts.
pub fn path_step<'a>(root: Schema<'a>, path: &str) -> Option<(Schema<'a>, usize)> {
    let (mut schema, mut rest) = (root, path.strip_prefix('.')?);
    while let Some(end) = rest.find(['.', '[']) {
        schema = schema.field(&rest[..end])?;
        rest = &rest[end..];
        while rest.starts_with('[') {
            (schema, rest) = (Model::of(schema).element().schema()?, rest.split_once(']')?.1);
        }
        rest = rest.strip_prefix('.')?;
    }
    Some((schema, path.len() - rest.len()))
}
