//! From a kind's schema, with its references, to a tree like a CRD's. Whatever is unclear becomes "anything".

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_yaml::{Kind, Node, NodeId};
use rustc_hash::FxHashMap;

use super::converted::{self, Provenance};
use super::type_names::{SpecialType, type_name};
use crate::definition::{Loss, ServedAs};
use crate::schema::{Additional, Keywords, Reader, Resolver, SchemaId, SchemaSet, Type};

/// Schemas in one kind, with references written out. A Pod has about 1,300.
const MAX_SCHEMAS: usize = 100_000;
/// Schemas within schemas, references included.
const MAX_DEPTH: usize = 200;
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
    let (open, count, excess) = Default::default();
    let expander = Expander { types, served_as, loss, provenance, open, count, excess };
    let mut reader = Reader::new(source, Some(&expander));
    let root = expander.read(&mut reader, source.tree.node(root.id()));
    expander.excess.take().map_or_else(|| Ok(reader.finish(root)), Err)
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
    excess: RefCell<Option<String>>,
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
            return accept_anything(reader.keywords(id));
        }
        self.open.borrow_mut().push(node.id());
        match reference(node) {
            None => {
                reader.fill(id, node);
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
                    None => accept_anything(reader.keywords(id)),
                }
                self.add_what_the_field_says(reader.keywords(id), node);
            }
        }
        self.open.borrow_mut().pop();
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
        let mut excess = self.excess.borrow_mut();
        // Lists of names are copied too, so a long one counts as many.
        self.count.set(self.count.get() + 1 + node.get("required").map_or(0, |names| names.len() / 16));
        if excess.is_none() && self.count.get() > MAX_SCHEMAS {
            *excess = Some(format!("its references expand to more than {MAX_SCHEMAS} schemas"));
        } else if excess.is_none() && self.open.borrow().len() >= MAX_DEPTH {
            *excess = Some(format!("its schemas and references nest more than {MAX_DEPTH} deep"));
        }
        excess.is_some()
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
