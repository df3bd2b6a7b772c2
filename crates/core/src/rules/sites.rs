//! The schemas of a CRD that have rules at or below them, and what their place means for a rule.

use std::ops::Deref;

use crdcheck_cel::{ShapeId, Shapes};

use super::shapes::{REQUEST_BYTES, SchemaShapes, limit_of, shape_of};
use crate::options::Features;
use crate::schema::{ListType, PROPERTY_NAMES, Schema, Type};

#[derive(Clone, Copy)]
enum Way<'a> {
    Root,
    Property(&'a str),
    Items,
    Values,
    Keys,
}

pub struct Place<'a> {
    pub schema: Schema<'a>,
    /// The type of `self`; `None` if rules can have none here.
    pub shape: Option<ShapeId>,
    parent: Option<usize>,
    way: Way<'a>,
    /// It or a schema around it has rules.
    is_in_scope: bool,
}

pub struct Sites<'a> {
    pub shapes: SchemaShapes<'a>,
    /// The server's path to the root.
    pub root_field: String,
    /// In the order of the text.
    places: Vec<Place<'a>>,
}

#[derive(Clone, Copy)]
pub struct Site<'s> {
    pub sites: &'s Sites<'s>,
    place: &'s Place<'s>,
}

impl<'s> Deref for Site<'s> {
    type Target = Place<'s>;

    fn deref(&self) -> &Place<'s> {
        self.place
    }
}

impl<'a> Sites<'a> {
    pub fn new(root: Schema<'a>, root_field: String, features: Features) -> Sites<'a> {
        let shapes = SchemaShapes::new(root.set, features);
        let (mut places, mut pending) = (Vec::<Place>::new(), vec![(root, None, Way::Root)]);
        while let Some((schema, parent, way)) = pending.pop() {
            // Below a rule, a type is taken from the one above, which matters within a resource's metadata.
            let above = parent.map(|parent: usize| &places[parent]).filter(|parent| parent.is_in_scope);
            let shape = match (above.map(|above| above.shape), way) {
                (Some(None), _) => None,
                (Some(Some(object)), Way::Property(name)) => shapes.field(object, name).or(Some(shape_of(schema))),
                _ => Some(shape_of(schema)),
            };
            let shape = shape.filter(|&shape| shapes.is_visible(shape));
            let is_in_scope = above.is_some() || schema.rules.is_some();
            let others =
                [(shapes.key_schema(schema), Way::Keys), (schema.items(), Way::Items), (schema.values(), Way::Values)];
            let children = schema.properties().map(|(name, child)| (Some(child), Way::Property(name))).chain(others);
            let first = pending.len();
            pending.extend(children.filter_map(|(child, way)| {
                child.filter(|child| child.has_rules_within).map(|child| (child, Some(places.len()), way))
            }));
            pending[first..].reverse();
            places.push(Place { schema, shape, parent, way, is_in_scope });
        }
        Sites { shapes, root_field, places }
    }

    pub fn with_rules(&self) -> impl Iterator<Item = Site<'_>> {
        self.places.iter().filter(|place| place.schema.rules.is_some()).map(|place| Site { sites: self, place })
    }
}

impl<'s> Site<'s> {
    /// This site, then each one around it.
    fn chain(self) -> impl Iterator<Item = Site<'s>> {
        std::iter::successors(Some(self), |site| {
            site.parent.map(|parent| Site { sites: site.sites, place: &site.sites.places[parent] })
        })
    }

    fn spell(self, start: &str, step: impl Fn(Way) -> String) -> String {
        let mut steps: Vec<String> = self.chain().map(|site| step(site.way)).collect();
        steps.push(start.to_owned());
        steps.reverse();
        steps.concat()
    }

    /// The server's path to the schema.
    pub fn field(self) -> String {
        self.spell(&self.sites.root_field, |way| match way {
            Way::Root => String::new(),
            Way::Property(name) => format!(".properties[{name}]"),
            Way::Items => ".items".to_owned(),
            Way::Values => ".additionalProperties".to_owned(),
            Way::Keys => format!(".{PROPERTY_NAMES}"),
        })
    }

    /// The path to the value in a resource: `spec.rules[].name`.
    pub fn label(self) -> String {
        let path = self.spell("", |way| match way {
            Way::Root => String::new(),
            Way::Property(name) => format!(".{name}"),
            Way::Items => "[]".to_owned(),
            Way::Values | Way::Keys => ".*".to_owned(),
        });
        path.strip_prefix('.').unwrap_or(&path).to_owned()
    }

    /// The lists and maps around it, from the nearest.
    pub fn containers(self) -> impl Iterator<Item = Schema<'s>> {
        let around = self.chain().skip(1).map(|site| site.place.schema);
        around.filter(|schema| matches!(schema.ty, Type::Array | Type::Object) && limit_of(*schema).is_some())
    }

    /// How often the estimate assumes that a rule here runs.
    pub fn repeats(self, shapes: &SchemaShapes) -> u64 {
        let bounded = self.containers().try_fold(1, |sum: u64, schema| Some(sum.saturating_mul(shapes.limit(schema)?)));
        bounded.unwrap_or_else(|| REQUEST_BYTES / (self.shape.map_or(0, |shape| shapes.min_bytes(shape)) + 1))
    }

    /// The outermost list around it whose items cannot be paired with those of the stored object.
    pub fn unpaired_list(self) -> Option<Schema<'s>> {
        self.containers().filter(|schema| schema.ty == Type::Array && schema.list_type != ListType::Map).last()
    }
}
