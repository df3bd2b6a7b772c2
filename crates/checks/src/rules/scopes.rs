//! The schemas of a CRD that have rules at or below them, and what the schemas around each mean for its rules.

use std::ops::Deref;

use crdcheck_cel::{ShapeId, Shapes};
use crdcheck_model::{Features, Junctor, KubernetesVersion, ListType, PROPERTY_NAMES, Schema, Type};
use crdcheck_yaml::Node;

use super::shapes::{REQUEST_BYTES, SchemaShapes, is_container, shape_of};

#[derive(Clone, Copy)]
enum Way<'a> {
    Root,
    Property(&'a str),
    Items,
    Values,
    Keys,
    Branch(Junctor, usize),
}

pub struct ScopeData<'a> {
    pub schema: Schema<'a>,
    /// The type of `self`; `None` if rules can have none here.
    pub shape: Option<ShapeId>,
    parent: Option<usize>,
    way: Way<'a>,
    /// It or a schema around it has rules.
    is_in_scope: bool,
}

pub struct RuleScopes<'a> {
    pub shapes: SchemaShapes<'a>,
    /// The server's path to the root.
    pub root_field: String,
    /// In the order of the text.
    all: Vec<ScopeData<'a>>,
}

#[derive(Clone, Copy)]
pub struct RuleScope<'s> {
    pub scopes: &'s RuleScopes<'s>,
    data: &'s ScopeData<'s>,
}

impl<'s> Deref for RuleScope<'s> {
    type Target = ScopeData<'s>;

    fn deref(&self) -> &ScopeData<'s> {
        self.data
    }
}

impl<'a> RuleScopes<'a> {
    pub fn new(root: Schema<'a>, root_field: String, features: Features) -> RuleScopes<'a> {
        RuleScopes::collect(root, root_field, features, false)
    }

    /// Also those in the branches of junctors, where no rule may be.
    pub fn with_branches(root: Schema<'a>, root_field: String, features: Features) -> RuleScopes<'a> {
        RuleScopes::collect(root, root_field, features, true)
    }

    fn collect(root: Schema<'a>, root_field: String, features: Features, enters_branches: bool) -> RuleScopes<'a> {
        let shapes = SchemaShapes::new(root.set, features);
        let (mut all, mut pending) = (Vec::<ScopeData>::new(), vec![(root, None, Way::Root)]);
        while let Some((schema, parent, way)) = pending.pop() {
            // Below a rule, a type is taken from the one above, which matters within a resource's metadata.
            let above = parent.map(|parent: usize| &all[parent]).filter(|parent| parent.is_in_scope);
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
            let junctors: &[Junctor] = if enters_branches { &Junctor::ALL } else { &[] };
            let branches = junctors.iter().flat_map(|&junctor| {
                schema.branches(junctor).enumerate().map(move |(index, it)| (Some(it), Way::Branch(junctor, index)))
            });
            let first = pending.len();
            pending.extend(children.chain(branches).filter_map(|(child, way)| {
                child
                    .filter(|child| child.has_rules_within || enters_branches)
                    .map(|child| (child, Some(all.len()), way))
            }));
            pending[first..].reverse();
            all.push(ScopeData { schema, shape, parent, way, is_in_scope });
        }
        RuleScopes { shapes, root_field, all }
    }

    pub fn with_rules(&self) -> impl Iterator<Item = RuleScope<'_>> {
        self.all.iter().filter(|data| data.schema.rules.is_some()).map(|data| RuleScope { scopes: self, data })
    }
}

/// `items` and `additionalProperties` may stand beside any type, but rules see them only in a list or a map.
fn has_elements(schema: Schema) -> bool {
    !schema.int_or_string && (schema.ty == Type::Array || (schema.ty == Type::Object && schema.values().is_some()))
}

impl<'s> RuleScope<'s> {
    pub fn version(self) -> KubernetesVersion {
        self.scopes.shapes.features.version()
    }

    /// This scope, then each one around it.
    fn chain(self) -> impl Iterator<Item = RuleScope<'s>> {
        std::iter::successors(Some(self), |scope| {
            scope.parent.map(|parent| RuleScope { scopes: scope.scopes, data: &scope.scopes.all[parent] })
        })
    }

    fn spell(self, start: &str, step: impl Fn(Way) -> String) -> String {
        let mut steps: Vec<String> = self.chain().map(|scope| step(scope.way)).collect();
        steps.push(start.to_owned());
        steps.reverse();
        steps.concat()
    }

    /// The server's path to the schema.
    pub fn field(self) -> String {
        self.spell(&self.scopes.root_field, |way| match way {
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
        let chain: Vec<RuleScope> = self.chain().collect();
        let (mut values, mut are_checked) = (Vec::<(String, Node)>::new(), true);
        for scope in chain.into_iter().rev() {
            for (field, value) in std::mem::take(&mut values) {
                match scope.way {
                    Way::Property(name) => values.extend(value.get(name).map(|it| (format!("{field}.{name}"), it))),
                    Way::Items => {
                        values.extend(value.items().enumerate().map(|(at, it)| (format!("{field}[{at}]"), it)))
                    }
                    Way::Values => values.extend(value.entries().map(|it| (format!("{field}[{}]", it.name), it.value))),
                    _ => {}
                }
            }
            are_checked &= !matches!(scope.way, Way::Values);
            if are_checked && let Some(default) = scope.schema.default_value() {
                values.push((format!("{}.default", scope.field()), default));
            }
        }
        values.retain(|(_, value)| !value.is_null());
        values
    }

    /// The lists and maps around it, from the nearest.
    pub fn containers(self) -> impl Iterator<Item = Schema<'s>> {
        self.chain().skip(1).map(|scope| scope.data.schema).filter(|schema| is_container(*schema))
    }

    /// How often the estimate assumes that a rule here runs.
    pub fn repeats(self, shapes: &SchemaShapes) -> u64 {
        let bounded = self.containers().try_fold(1, |sum: u64, schema| Some(sum.saturating_mul(shapes.limit(schema)?)));
        bounded.unwrap_or_else(|| REQUEST_BYTES / (self.shape.map_or(0, |shape| shapes.min_bytes(shape)) + 1))
    }

    /// The outermost list around it whose items cannot be paired with those of the stored object.
    pub fn unpaired_list(self) -> Option<Schema<'s>> {
        // `items` counts whatever the `type` beside it.
        let lists = self.chain().zip(self.chain().skip(1)).filter(|(scope, _)| matches!(scope.way, Way::Items));
        lists.map(|(_, list)| list.data.schema).filter(|list| list.list_type != ListType::Map).last()
    }
}
