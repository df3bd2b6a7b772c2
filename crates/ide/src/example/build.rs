//! Builds a value from a schema. Wherever there is a choice, the first option is the smallest or the most natural.

use crdcheck_model::{Additional, Junctor, Schema, Type, text_of};
use crdcheck_yaml::Fragment;
use rustc_hash::FxHashMap;

use super::scalars;
use crate::model;

/// Field names and list indexes. That of a choice ends with what the choice is about.
pub type Address = Vec<String>;
pub type Choices = FxHashMap<Address, usize>;

pub struct Point {
    pub path: Address,
    pub options: usize,
}

/// A schema may ask for a million items.
const MAX_VALUES: usize = 2000;
/// A type in an OpenAPI document may require itself.
const MAX_DEPTH: usize = 64;

pub fn object(schema: Schema, api_version: &str, kind: &str, choices: &Choices) -> (Fragment<'static>, Vec<Point>) {
    let mut builder = Builder::new(choices);
    let mut object = builder.value(vec![schema], true);
    if let Fragment::Map(fields) = &mut object {
        for ((_, value), text) in fields.iter_mut().zip([api_version, kind]) {
            *value = Fragment::Str(text.to_owned());
        }
    }
    (object, builder.points)
}

/// A part of an object, with the first option of every choice.
pub fn least_value(schema: Schema) -> Fragment<'static> {
    Builder::new(&Choices::default()).value(vec![schema], false)
}

struct Builder<'a> {
    choices: &'a Choices,
    points: Vec<Point>,
    path: Address,
    /// The strings and numbers in the rules above, which are often the values that they want.
    literals: Vec<String>,
    values: usize,
    /// Tells the items of a list apart.
    serial: usize,
}

impl<'a> Builder<'a> {
    fn new(choices: &'a Choices) -> Self {
        Builder { choices, points: Vec::new(), path: Vec::new(), literals: Vec::new(), values: 0, serial: 0 }
    }

    fn choose(&mut self, topic: &str, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        let path = [self.path.as_slice(), &[topic.to_owned()]].concat();
        let choice = self.choices.get(&path).map_or(0, |choice| choice % options);
        self.points.push(Point { path, options });
        choice
    }

    fn below<T>(&mut self, step: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step.to_owned());
        let result = work(self);
        self.path.pop();
        result
    }

    /// `schemas` all apply to the value; the first is the one that declares it.
    fn value(&mut self, mut schemas: Vec<Schema>, is_root: bool) -> Fragment<'static> {
        if self.path.len() > MAX_DEPTH {
            return Fragment::Null;
        }
        self.values += 1;
        let mut next = 0;
        while let Some(&schema) = schemas.get(next) {
            next += 1;
            schemas.extend(schema.branches(Junctor::AllOf));
            for junctor in [Junctor::AnyOf, Junctor::OneOf] {
                let mut branches = schema.branches(junctor);
                let choice = self.choose(&format!("{}{next}", junctor.keyword()), branches.len());
                schemas.extend(branches.nth(choice));
            }
        }
        let outer_literals = self.literals.len();
        for rule in schemas.iter().flat_map(|schema| schema.rules()) {
            self.literals.extend(scalars::literals(text_of(rule, "rule")));
        }
        let ty = schemas.iter().map(|schema| schema.ty).find(|ty| *ty != Type::Unset).unwrap_or_default();
        let has_enum = schemas.iter().any(|schema| schema.allowed.is_some());
        let is_open = ty == Type::Unset && schemas.first().is_some_and(|schema| !schema.int_or_string);
        let value = match ty {
            _ if is_root => self.fields(&schemas, true),
            Type::Array if !has_enum => self.items(&schemas),
            _ if !has_enum && (ty == Type::Object || is_open) => self.fields(&schemas, false),
            _ => self.scalar(&schemas, ty),
        };
        self.literals.truncate(outer_literals);
        value
    }

    fn scalar(&mut self, schemas: &[Schema], ty: Type) -> Fragment<'static> {
        let mut candidates = scalars::candidates(schemas, ty, self.serial, &self.literals);
        let choice = self.choose("value", candidates.len());
        candidates.swap_remove(choice)
    }

    fn fields(&mut self, schemas: &[Schema], is_root: bool) -> Fragment<'static> {
        let declared = schemas[0];
        let of_field = |name: &str| -> Vec<Schema> { schemas.iter().filter_map(|schema| schema.field(name)).collect() };
        let mut fields = Vec::new();
        if is_root || declared.embedded_resource {
            for (name, fallback) in [("apiVersion", "v1"), ("kind", "ConfigMap")] {
                let allowed = declared.property(name).and_then(|field| model::enum_values(field).first()?.as_str());
                fields.push((name.to_owned(), Fragment::Str(allowed.unwrap_or(fallback).to_owned())));
            }
            let of_name: Vec<_> =
                of_field("metadata").iter().filter_map(|metadata| metadata.property("name")).collect();
            let name =
                self.below("metadata", |this| this.below("name", |this| this.value_of_type(of_name, Type::String)));
            fields.push(("metadata".to_owned(), Fragment::Map(vec![("name".to_owned(), name)])));
        }

        let fewest = schemas.iter().filter_map(|schema| schema.min_properties).max().unwrap_or(0).max(0) as usize;
        let mut names: Vec<&str> = declared.properties().map(|(name, _)| name).collect();
        let required: Vec<&str> = schemas.iter().flat_map(|schema| &schema.required).map(|name| &**name).collect();
        let mut short_by = fewest.saturating_sub(required.len() + fields.len());
        names.extend(required.iter().filter(|name| declared.property(name).is_none()));
        for name in names {
            if self.values > MAX_VALUES || fields.iter().any(|(written, _)| written == name) {
                continue;
            }
            let is_required = required.contains(&name);
            // Leaving out `spec` would silence its rules, and show nothing.
            let is_needed = is_required || (is_root && name == "spec");
            let value = self.below(name, |this| {
                let is_present = is_needed || (short_by > 0) != (this.choose("presence", 2) == 1);
                is_present.then(|| this.value(of_field(name), false))
            });
            if let Some(value) = value {
                short_by = short_by.saturating_sub(usize::from(!is_required));
                fields.push((name.to_owned(), value));
            }
        }

        if declared.preserve_unknown || matches!(declared.additional, Additional::Schema(_) | Additional::Allowed) {
            let missing = fewest.saturating_sub(fields.len()) + self.choose("size", 3);
            for index in (0..missing).take(MAX_VALUES.saturating_sub(self.values)) {
                let keys = declared.property_names().into_iter().collect();
                let key = self.numbered(index, |this| {
                    this.below(&format!("key {index}"), |this| this.value_of_type(keys, Type::String))
                });
                if let Fragment::Str(key) = key {
                    let value = self.below(&key, |this| this.value(of_field(&key), false));
                    fields.push((key, value));
                }
            }
        }
        Fragment::Map(fields)
    }

    fn value_of_type(&mut self, schemas: Vec<Schema>, ty: Type) -> Fragment<'static> {
        if schemas.is_empty() { self.scalar(&[], ty) } else { self.value(schemas, false) }
    }

    fn items(&mut self, schemas: &[Schema]) -> Fragment<'static> {
        let fewest = schemas.iter().filter_map(|schema| schema.min_items).max().unwrap_or(0).max(0) as usize;
        let most = schemas.iter().filter_map(|schema| schema.max_items).min().unwrap_or(i64::MAX).max(0) as usize;
        let usual = fewest.max(1).min(most);
        let count = [usual, usual + 1, fewest, usual + 2][self.choose("size", 4)];
        let of_item: Vec<_> = schemas.iter().filter_map(|schema| schema.items()).collect();
        let mut items = Vec::new();
        while items.len() < count && self.values <= MAX_VALUES {
            let index = items.len();
            let item = |this: &mut Self| this.below(&index.to_string(), |this| this.value(of_item.clone(), false));
            items.push(self.numbered(index, item));
        }
        Fragment::List(items)
    }

    fn numbered<T>(&mut self, index: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.serial += index;
        let result = work(self);
        self.serial -= index;
        result
    }
}
