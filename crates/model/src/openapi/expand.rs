//! From a kind's schema, with its references, to a tree like a CRD's. Whatever is unclear becomes "anything".

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{Kind, Node, NodeId};
use rustc_hash::FxHashMap;

use super::converted::{self, Provenance};
use super::mistyped;
use super::type_names::{SpecialType, type_name};
use crate::definition::{Loss, ServedAs};
use crate::schema::{Additional, Keywords, Mistyped, Reader, Resolver, SchemaId, SchemaSet, Type, VALIDATIONS};

/// Schemas in one kind, with references written out. A Pod has about 1,300.
const MAX_SCHEMAS: usize = 100_000;
/// Schemas within schemas, references included.
const MAX_DEPTH: usize = 200;
/// How many keywords of the wrong type are named for one kind.
const MAX_MISTYPED: usize = 20;
/// Above this, v2 rounds an integer.
const MAX_EXACT: f64 = (1u64 << 53) as f64;

/// The named schemas.
pub type Types = FxHashMap<Box<str>, NodeId>;

pub fn expand(
    source: &Arc<Source>,
    types: &Types,
    root: Node,
    served_as: ServedAs,
    loss: Loss,
    provenance: Option<Provenance>,
) -> Result<SchemaSet, String> {
    let (open, count, refusal, mistyped) = Default::default();
    let expander = Expander { types, served_as, loss, provenance, open, count, refusal, mistyped };
    let mut reader = Reader::new(source, Some(&expander));
    let root = expander.read(&mut reader, source.tree.node(root.id()));
    if let Some(refusal) = expander.refusal.take() {
        return Err(refusal);
    }
    let mut schemas = reader.finish(root);
    schemas.mistyped = expander.mistyped.take();
    Ok(schemas)
}

struct Expander<'a> {
    types: &'a Types,
    served_as: ServedAs,
    loss: Loss,
    /// Set for a file that holds one kind's schema.
    provenance: Option<Provenance>,
    /// The schemas that are being read, outermost first.
    open: RefCell<Vec<NodeId>>,
    count: Cell<usize>,
    /// Why the kind has no schema after all.
    refusal: RefCell<Option<String>>,
    mistyped: RefCell<Vec<Mistyped>>,
}

impl<'a> Resolver<'a> for Expander<'_> {
    fn read(&self, reader: &mut Reader<'a>, node: Node<'a>) -> SchemaId {
        let id = reader.reserve();
        self.fill(reader, id, node);
        id
    }
}

impl Expander<'_> {
    fn fill<'a>(&self, reader: &mut Reader<'a>, id: SchemaId, node: Node<'a>) {
        if self.is_over_a_limit(node) || self.open.borrow().contains(&node.id()) {
            return self.give_up(reader, id);
        }
        if self.note_mistyped(node) && mistyped::leaves_shape_unknown(node) {
            return accept_anything(reader.keywords(id));
        }
        self.open.borrow_mut().push(node.id());
        match reference(node) {
            None => {
                reader.fill(id, node);
                read_exclusive_bounds(reader.keywords(id), node);
                drop_nameless(reader.keywords(id));
                match self.provenance {
                    Some(provenance) => converted::mend(reader, id, node, provenance, self.is_in_branch(node)),
                    None => self.mend(reader.keywords(id), node),
                }
            }
            Some(name) => {
                match self.types.get(&*name).map(|&target| node.tree().node(target)) {
                    // The server puts this in place of what the CRD said, and checks metadata by its own rules.
                    _ if self.served_as == ServedAs::CustomResource && name.ends_with("meta.v1.ObjectMeta") => {
                        let is_of_a_resource = self.is_in_resource(node);
                        *reader.keywords(id) =
                            Keywords { ty: Type::Object, preserve_unknown: !is_of_a_resource, ..Keywords::default() };
                    }
                    Some(target) => self.fill(reader, id, target),
                    None => self.give_up(reader, id),
                }
                self.add_what_the_field_says(reader.keywords(id), node);
            }
        }
        self.open.borrow_mut().pop();
    }

    /// For a reference that cannot be followed. At the root, that would leave nothing to check.
    fn give_up(&self, reader: &mut Reader, id: SchemaId) {
        if id.index() == 0 {
            self.refusal
                .borrow_mut()
                .get_or_insert_with(|| "its `$ref` leads to no schema in the same file".to_owned());
        }
        accept_anything(reader.keywords(id));
    }

    /// Says whether the schema has a keyword of the wrong type.
    fn note_mistyped(&self, node: Node) -> bool {
        let (mut noted, mut has_any) = (self.mistyped.borrow_mut(), false);
        for found in mistyped::find(node) {
            has_any = true;
            if noted.len() < MAX_MISTYPED && !noted.contains(&found) {
                noted.push(found);
            }
        }
        has_any
    }

    fn is_in_branch(&self, node: Node) -> bool {
        let is_branch = |schema: Node| {
            let is_negated = schema.as_entry().is_some_and(|entry| entry.name == "not");
            is_negated || schema.parent().is_some_and(|parent| parent.kind() == Kind::List)
        };
        self.open.borrow().iter().any(|&id| is_branch(node.tree().node(id)))
    }

    /// Whether a property belongs to the root or to an embedded resource.
    fn is_in_resource(&self, property: Node) -> bool {
        let owner = property.parent().and_then(|properties| properties.parent());
        owner.is_some_and(|owner| {
            self.open.borrow()[0] == owner.id() || owner.get("x-kubernetes-embedded-resource").is_some()
        })
    }

    fn is_over_a_limit(&self, node: Node) -> bool {
        let mut refusal = self.refusal.borrow_mut();
        self.count.set(self.count.get() + weight(node));
        if refusal.is_none() && self.count.get() > MAX_SCHEMAS {
            *refusal = Some(format!("its references expand to more than {MAX_SCHEMAS} schemas"));
        } else if refusal.is_none() && self.open.borrow().len() >= MAX_DEPTH {
            *refusal = Some(format!("its schemas and references nest more than {MAX_DEPTH} deep"));
        }
        refusal.is_some()
    }

    fn add_what_the_field_says(&self, schema: &mut Keywords, field: Node) {
        let said = |keyword| field.get(keyword).filter(|value| !value.is_null());
        schema.node = schema.node.or(Some(field.id()));
        schema.description = said("description").map(|text| text.id()).or(schema.description);
        if self.served_as == ServedAs::CustomResource {
            schema.default = said("default").map(|value| value.id()).or(schema.default);
            schema.nullable |= said("nullable").and_then(|flag| flag.as_bool()) == Some(true);
        }
    }

    /// Undoes what publishing did to a schema.
    fn mend(&self, schema: &mut Keywords, node: Node) {
        let is_bare_object =
            schema.ty == Type::Object && schema.properties.is_empty() && schema.additional == Additional::Unset;
        match SpecialType::named(type_name(node)) {
            Some(special @ (SpecialType::Quantity | SpecialType::IntOrString)) => {
                *schema = Keywords { node: schema.node, description: schema.description, ..Keywords::default() };
                schema.int_or_string = self.served_as == ServedAs::BuiltIn || special == SpecialType::IntOrString;
                schema.preserve_unknown = !schema.int_or_string;
            }
            Some(SpecialType::Anything) => accept_anything(schema),
            _ if self.served_as == ServedAs::BuiltIn => {
                // Most defaults are Go's zero values.
                schema.default = None;
                schema.preserve_unknown |= is_bare_object || schema.ty == Type::Unset;
            }
            _ if self.loss == Loss::Defaults => {
                // A nullable node lost its type and children, and a preserving root its flag.
                let is_blank = schema.ty == Type::Unset && !schema.int_or_string;
                schema.preserve_unknown |= is_blank || (is_bare_object && self.open.borrow().len() == 1);
                schema.nullable |= schema.ty == Type::Unset;
                let is_rounded = |value: Node| value.as_f64().is_some_and(|number| number.abs() >= MAX_EXACT);
                schema.allowed = schema.allowed.filter(|&list| !node.tree().node(list).items().any(is_rounded));
            }
            _ => {}
        }
    }
}

/// How many schemas one counts as. Its names are copied at each use, so many or long ones count for more.
fn weight(schema: Node) -> usize {
    let (mut names, mut bytes) = (schema.len(), 0);
    for keyword in schema.entries() {
        match keyword.name {
            "required" | "x-kubernetes-list-map-keys" | "type" | VALIDATIONS => {
                names += keyword.value.len();
                bytes += keyword.value.items().filter_map(Node::as_str).map(str::len).sum::<usize>();
            }
            "properties" => {
                bytes += keyword.value.entries().map(|field| field.name.len().saturating_sub(64)).sum::<usize>()
            }
            "pattern" => bytes += keyword.value.as_str().map_or(0, str::len),
            _ => {}
        }
    }
    1 + names / 16 + bytes / 2048
}

/// Since draft 6 and OpenAPI 3.1, an exclusive bound is a number of its own and not a flag on the other.
fn read_exclusive_bounds(schema: &mut Keywords, node: Node) {
    let number = |keyword| node.get(keyword).and_then(|value| value.as_f64());
    if let Some(bound) = number("exclusiveMinimum")
        && schema.minimum.is_none_or(|minimum| minimum <= bound)
    {
        (schema.minimum, schema.exclusive_minimum) = (Some(bound), true);
    }
    if let Some(bound) = number("exclusiveMaximum")
        && schema.maximum.is_none_or(|maximum| maximum >= bound)
    {
        (schema.maximum, schema.exclusive_maximum) = (Some(bound), true);
    }
}

/// A member of `required` that is no string was read as an empty name.
fn drop_nameless(schema: &mut Keywords) {
    if schema.required.iter().any(|name| name.is_empty()) {
        schema.required = schema.required.iter().filter(|name| !name.is_empty()).cloned().collect();
    }
}

fn accept_anything(schema: &mut Keywords) {
    let (node, description) = (schema.node, schema.description);
    *schema = Keywords { node, description, preserve_unknown: true, nullable: true, ..Keywords::default() };
}

/// The name of the type that a schema refers to: by `$ref` in v2, and in v3 by an `allOf` of that alone.
fn reference(schema: Node) -> Option<String> {
    let wrapped = || {
        schema
            .get("allOf")
            .filter(|all| all.len() == 1 && schema.get("properties").is_none())?
            .items()
            .next()?
            .get("$ref")
    };
    let pointer = schema.get("$ref").or_else(wrapped)?.as_str()?;
    let name =
        ["#/components/schemas/", "#/definitions/", "#/$defs/"].iter().find_map(|start| pointer.strip_prefix(start));
    Some(name.unwrap_or(pointer).replace("~1", "/").replace("~0", "~"))
}
