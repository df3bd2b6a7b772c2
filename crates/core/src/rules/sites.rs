//! The schemas of a CRD that have rules at or below them, and what their place means for a rule.

use std::ops::Deref;

use crdcheck_cel::{ShapeId, Shapes};
use crdcheck_yaml::Node;

use super::shapes::{REQUEST_BYTES, SchemaShapes, limit_of, shape_of};
use crate::options::Features;
use crate::schema::{Junctor, ListType, PROPERTY_NAMES, Schema, Type};

#[derive(Clone, Copy)]
enum Way<'a> {
    Root,
    Property(&'a str),
    Items,
    Values,
    Keys,
    Branch(Junctor, usize),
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
        Sites::collect(root, root_field, features, false)
    }

    /// Also those in the branches of junctors, where no rule may be.
    pub fn with_branches(root: Schema<'a>, root_field: String, features: Features) -> Sites<'a> {
        Sites::collect(root, root_field, features, true)
    }

    fn collect(root: Schema<'a>, root_field: String, features: Features, enters_branches: bool) -> Sites<'a> {
        let shapes = SchemaShapes::new(root.set, features);
        let (mut places, mut pending) = (Vec::<Place>::new(), vec![(root, None, Way::Root)]);
        while let Some((schema, parent, way)) = pending.pop() {
            // Below a rule, a type is taken from the one above, which matters within a resource's metadata.
            let above = parent.map(|parent: usize| &places[parent]).filter(|parent| parent.is_in_scope);
            let shape = match (above.map(|above| above.shape), way) {
                (Some(None), _) => None,
                (Some(Some(object)), Way::Property(name)) => shapes.field(object, name).or(Some(shape_of(schema))),
                (Some(_), Way::Items | Way::Values) if above.is_some_and(|above| !has_elements(above.schema)) => None,
                _ => Some(shape_of(schema)),
            };
            let shape = shape.filter(|&shape| shapes.is_visible(shape));
            let is_in_scope = above.is_some() || schema.rules.is_some();
            let others =
                [(shapes.key_schema(schema), Way::Keys), (schema.items(), Way::Items), (schema.values(), Way::Values)];
            let children = schema.properties().map(|(name, child)| (Some(child), Way::Property(name))).chain(others);
            let branches = Junctor::ALL.into_iter().filter(|_| enters_branches).flat_map(|junctor| {
                schema.branches(junctor).enumerate().map(move |(index, it)| (Some(it), Way::Branch(junctor, index)))
            });
            let first = pending.len();
            pending.extend(children.chain(branches).filter_map(|(child, way)| {
                child
                    .filter(|child| child.has_rules_within || enters_branches)
                    .map(|child| (child, Some(places.len()), way))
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

/// `items` and `additionalProperties` may stand beside any type, but rules see them only in a list or a map.
fn has_elements(schema: Schema) -> bool {
    !schema.int_or_string && (schema.ty == Type::Array || (schema.ty == Type::Object && schema.values().is_some()))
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
            Way::Branch(Junctor::Not, _) => ".not".to_owned(),
            Way::Branch(junctor, index) => format!(".{}[{index}]", junctor.keyword()),
        })
    }

    /// The path to the value in a resource: `spec.rules[].name`.
    pub fn label(self) -> String {
        let path = self.spell("", |way| match way {
            Way::Root | Way::Branch(..) => String::new(),
            Way::Property(name) => format!(".{name}"),
            Way::Items => "[]".to_owned(),
            Way::Values | Way::Keys => ".*".to_owned(),
        });
        path.strip_prefix('.').unwrap_or(&path).to_owned()
    }

    /// The values in defaults that a rule here runs on, with the server's paths to them.
    pub fn values_in_defaults(self) -> Vec<(String, Node<'s>)> {
        let chain: Vec<Site> = self.chain().collect();
        let (mut values, mut are_checked) = (Vec::<(String, Node)>::new(), true);
        for site in chain.into_iter().rev() {
            for (field, value) in std::mem::take(&mut values) {
                match site.way {
                    Way::Property(name) => values.extend(value.get(name).map(|it| (format!("{field}.{name}"), it))),
                    Way::Items => {
                        values.extend(value.items().enumerate().map(|(at, it)| (format!("{field}[{at}]"), it)))
                    }
                    Way::Values => values.extend(value.entries().map(|it| (format!("{field}[{}]", it.name), it.value))),
                    _ => {}
                }
            }
            are_checked &= !matches!(site.way, Way::Values);
            let default = site.schema.default_value().filter(|_| are_checked);
            values.extend(default.map(|value| (format!("{}.default", site.field()), value)));
        }
        values.retain(|(_, value)| !value.is_null());
        values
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
        // `items` counts whatever the `type` beside it.
        let lists = self.chain().zip(self.chain().skip(1)).filter(|(site, _)| matches!(site.way, Way::Items));
        lists.map(|(_, list)| list.place.schema).filter(|list| list.list_type != ListType::Map).last()
    }
}
