//! Reads JSON Schema, drafts 4 to 2020-12 and the dialects of OpenAPI and of CRDs, as demands.

use std::rc::Rc;

use crdcheck_diagnostics::wording;
use crdcheck_yaml::{Entry, Kind, Node, NodeId};

use super::demand::{Demand, Fields, Items, Json, Written};
use super::pointer::Resolver;
use super::refusal::{MAX_BYTES, MAX_DEPTH, MAX_SCHEMAS, MAX_WIDTH, Refusal};
use super::type_set::TypeSet;
use crate::keywords::{INT_OR_STRING, PRESERVE};

/// A map whose keys are listed becomes fields, up to this many.
const MAX_LISTED_KEYS: usize = 64;

type Read<T> = Result<T, Refusal>;

/// `levels` is how often a schema is written out within itself.
pub fn read<'a>(resolver: &Resolver<'a>, schema: Node<'a>, levels: usize) -> Read<Demand<'a>> {
    Reader { resolver, levels, open: Vec::new(), count: 0, bytes: 0 }.schema(schema)
}

struct Reader<'a, 'r> {
    resolver: &'r Resolver<'a>,
    levels: usize,
    open: Vec<NodeId>,
    count: usize,
    bytes: usize,
}

impl<'a> Reader<'a, '_> {
    fn schema(&mut self, schema: Node<'a>) -> Read<Demand<'a>> {
        let schema = schema.resolved();
        if let Some(passes) = schema.as_bool() {
            return Ok(if passes { Demand::ANYTHING } else { Demand::NOTHING });
        }
        expect(schema, schema.kind() == Kind::Map, "a schema")?;
        self.bytes += schema.entries().map(own_bytes).sum::<usize>();
        if self.open.iter().filter(|id| **id == schema.id()).count() >= self.levels {
            let types = schema.get("type").map_or(Ok(TypeSet::ALL), types)?;
            let null = if is_set(schema, "nullable") { TypeSet::NULL } else { TypeSet::NONE };
            return Ok(Demand::all(vec![Demand::Written(Written(schema)), Demand::Types(types | null), Demand::Cut]));
        }
        self.count += 1;
        let is_wide = schema.entries().any(|it| it.value.len() > MAX_WIDTH && !crate::keywords::is_store(it));
        if self.count > MAX_SCHEMAS || self.bytes > MAX_BYTES || self.open.len() >= MAX_DEPTH || is_wide {
            return Err(Refusal::too_large(schema));
        }
        self.open.push(schema.id());
        let mut parts = vec![Demand::Written(Written(schema))];
        for keyword in schema.entries() {
            parts.extend(self.keyword(schema, keyword)?);
        }
        parts.extend(self.fields(schema)?);
        parts.extend(self.items(schema)?);
        if let Some(others) = schema.get("unevaluatedProperties") {
            parts.extend(unevaluated(&parts, self.schema(others)?));
        }
        self.open.pop();
        Ok(if is_set(schema, "nullable") { or_null(parts) } else { Demand::all(parts) })
    }

    fn list(&mut self, schemas: Node<'a>) -> Read<Vec<Demand<'a>>> {
        expect(schemas, schemas.kind() == Kind::List, "a list of schemas")?;
        schemas.items().map(|schema| self.schema(schema)).collect()
    }

    fn named(&mut self, schemas: Option<Node<'a>>) -> Read<Vec<(&'a str, Demand<'a>)>> {
        let Some(schemas) = schemas else { return Ok(Vec::new()) };
        expect(schemas, schemas.kind() == Kind::Map, "a map of schemas")?;
        schemas.entries().map(|entry| Ok((entry.name, self.schema(entry.value)?))).collect()
    }

    fn optional(&mut self, schema: Option<Node<'a>>) -> Read<Option<Demand<'a>>> {
        schema.map(|schema| self.schema(schema)).transpose()
    }

    fn keyword(&mut self, schema: Node<'a>, Entry { name, value, .. }: Entry<'a>) -> Read<Option<Demand<'a>>> {
        Ok(Some(match name {
            "$ref" | "$dynamicRef" | "$recursiveRef" => {
                let missing = || Refusal::new(value, format!("{} names no schema in this file", wording::value(value)));
                self.schema(self.resolver.resolve(value).ok_or_else(missing)?)?
            }
            "type" => Demand::Types(types(value)?),
            INT_OR_STRING if is_set(schema, name) => Demand::Types(TypeSet::INT_OR_STRING),
            "const" => Demand::Members([Json(value)].into()),
            "enum" => {
                expect(value, value.kind() == Kind::List, "a list")?;
                Demand::Members(value.items().map(Json).collect())
            }
            "required" => required(value)?,
            "allOf" => Demand::all(self.list(value)?),
            "anyOf" => Demand::any(self.list(value)?),
            "oneOf" => Demand::OneOf(self.list(value)?.into()),
            "not" => self.schema(value)?.negated(),
            "if" => self.conditional(schema, value)?,
            "dependencies" | "dependentRequired" | "dependentSchemas" => self.dependencies(value)?,
            "contains" => self.contains(schema, value)?,
            "default" if value.is_null() => return Ok(None),
            "minimum" if is_set(schema, "exclusiveMinimum") => limit("exclusiveMinimum", value)?,
            "maximum" if is_set(schema, "exclusiveMaximum") => limit("exclusiveMaximum", value)?,
            "exclusiveMinimum" | "exclusiveMaximum" if value.kind() == Kind::Bool => return Ok(None),
            "uniqueItems" if !is_set(schema, name) => return Ok(None),
            PRESERVE | INT_OR_STRING => return Ok(None),
            _ if TypeSet::judged_by(name) != TypeSet::NONE => limit(name, value)?,
            _ if name == "default" || name.starts_with("x-kubernetes-") => Demand::Outer(name, Json(value)),
            _ => return Ok(None),
        }))
    }

    fn conditional(&mut self, schema: Node<'a>, condition: Node<'a>) -> Read<Demand<'a>> {
        let (condition, mut parts) = (self.schema(condition)?, Vec::new());
        if let Some(then) = self.optional(schema.get("then"))? {
            parts.push(Demand::any(vec![condition.clone().negated(), then]));
        }
        if let Some(otherwise) = self.optional(schema.get("else"))? {
            // The double negation keeps the condition's fields from being taken for a variant's declarations.
            parts.push(Demand::any(vec![condition.negated().negated(), otherwise]));
        }
        Ok(Demand::all(parts))
    }

    fn dependencies(&mut self, dependencies: Node<'a>) -> Read<Demand<'a>> {
        let mut parts = Vec::new();
        for Entry { name, value, .. } in dependencies.entries() {
            let then = if value.kind() == Kind::List { required(value)? } else { self.schema(value)? };
            let present = Demand::all(vec![Demand::Types(TypeSet::OBJECT), Demand::Required([name].into())]);
            parts.push(Demand::any(vec![present.negated(), then]));
        }
        Ok(Demand::all(parts))
    }

    fn contains(&mut self, schema: Node<'a>, item: Node<'a>) -> Read<Demand<'a>> {
        let count = |keyword| schema.get(keyword).and_then(Node::as_i64);
        let (item, least, most) = (self.schema(item)?, count("minContains").unwrap_or(1), count("maxContains"));
        let mut parts = Vec::new();
        if least > 0 {
            let none = Demand::Items(Rc::new(Items { first: Vec::new(), others: item.clone().negated() }));
            parts.push(Demand::all(vec![Demand::Types(TypeSet::ARRAY), none]).negated());
        }
        if least > 1 || most.is_some() {
            parts.push(Demand::Count(Rc::new(item), least, most));
        }
        Ok(Demand::all(parts))
    }

    fn fields(&mut self, schema: Node<'a>) -> Read<Vec<Demand<'a>>> {
        let mut fields = Fields {
            named: self.named(schema.get("properties"))?.into_iter().collect(),
            patterned: self.named(schema.get("patternProperties"))?,
            others: self.optional(schema.get("additionalProperties"))?,
        };
        if fields.others.is_none() && preserves(schema) {
            fields.others = Some(Demand::ANYTHING);
        }
        let mut keys = self.optional(schema.get("propertyNames"))?;
        if let Some(listed) = keys.as_ref().and_then(Demand::listed)
            && listed.len() <= MAX_LISTED_KEYS
            && fields.named.is_empty()
            && fields.patterned.is_empty()
        {
            let value = fields.others.replace(Demand::NOTHING).unwrap_or(Demand::ANYTHING).without_default();
            fields.named = listed.iter().filter_map(|key| Some((key.0.as_str()?, value.clone()))).collect();
            keys = None;
        }
        let mut parts = Vec::from_iter(keys.map(|keys| Demand::Keys(Rc::new(keys))));
        if fields != Fields::default() {
            parts.push(Demand::Fields(Rc::new(fields)));
        }
        Ok(parts)
    }

    fn items(&mut self, schema: Node<'a>) -> Read<Option<Demand<'a>>> {
        let (first, others) = match schema.get("items") {
            Some(list) if list.kind() == Kind::List => (Some(list), schema.get("additionalItems")),
            others => (schema.get("prefixItems"), others),
        };
        let others = others.or(schema.get("unevaluatedItems"));
        if first.is_none() && others.is_none() {
            return Ok(None);
        }
        let is_composed =
            ["allOf", "anyOf", "oneOf", "$ref", "contains", "if"].iter().any(|it| schema.get(it).is_some());
        if is_composed && others.is_some_and(|others| others.key().and_then(Node::as_str) == Some("unevaluatedItems")) {
            return Ok(Some(Demand::Lost("`unevaluatedItems` is not checked")));
        }
        let first = first.map_or(Ok(Vec::new()), |first| self.list(first))?;
        let most = schema.get("maxItems").and_then(Node::as_i64);
        let is_full = !first.is_empty() && most.is_some_and(|most| most <= first.len() as i64);
        let others = if is_full { Demand::NOTHING } else { self.optional(others)?.unwrap_or(Demand::ANYTHING) };
        Ok(Some(Demand::Items(Rc::new(Items { first, others }))))
    }
}

/// The text of a keyword without the schemas in it, which are counted as they are read.
fn own_bytes(keyword: Entry) -> usize {
    let of_value = if crate::keywords::is_store(keyword) {
        0
    } else if crate::keywords::subschemas(keyword).next().is_some() {
        keyword.value.entries().map(|field| field.name.len()).sum()
    } else {
        keyword.value.resolved().source().len()
    };
    keyword.name.len() + of_value
}

fn is_set(schema: Node, flag: &str) -> bool {
    schema.get(flag).and_then(Node::as_bool) == Some(true)
}

/// On a list, the flag reaches the items.
fn preserves(schema: Node) -> bool {
    let is_items = schema.key().and_then(Node::as_str) == Some("items");
    is_set(schema, PRESERVE) || (is_items && schema.parent().is_some_and(preserves))
}

fn expect(value: Node, holds: bool, wanted: &str) -> Read<()> {
    if holds {
        Ok(())
    } else {
        Err(Refusal::new(value, format!("expected {wanted}; found {}", wording::typed_value(value))))
    }
}

fn types(written: Node) -> Read<TypeSet> {
    let names = if written.kind() == Kind::List { written.items().collect() } else { vec![written] };
    let mut types = TypeSet::NONE;
    for name in names {
        let named = if name.is_null() { Some(TypeSet::NULL) } else { name.as_str().and_then(TypeSet::named) };
        expect(name, named.is_some(), "the name of a JSON type")?;
        types = types | named.unwrap_or(TypeSet::NONE);
    }
    Ok(types)
}

fn required(names: Node<'_>) -> Read<Demand<'_>> {
    expect(names, names.kind() == Kind::List && names.items().all(|it| it.as_str().is_some()), "a list of names")?;
    Ok(Demand::Required(names.items().filter_map(Node::as_str).collect()))
}

fn limit<'a>(keyword: &'a str, value: Node<'a>) -> Read<Demand<'a>> {
    match keyword {
        "pattern" | "format" => expect(value, value.as_str().is_some(), "a string")?,
        "multipleOf" => expect(value, value.as_f64().is_some_and(|it| it > 0.0), "a number above 0")?,
        "uniqueItems" => {}
        _ => expect(value, value.as_f64().is_some_and(f64::is_finite), "a number")?,
    }
    Ok(Demand::Limit(keyword, Json(value)))
}

/// `nullable: true` lets null past every keyword but `enum`, both in OpenAPI and on the server.
fn or_null(parts: Vec<Demand>) -> Demand {
    let is_outside = |part: &Demand| matches!(part, Demand::Members(_) | Demand::Written(_) | Demand::Outer(..));
    let (mut outside, inside): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_outside);
    outside.push(Demand::any(vec![Demand::all(inside), Demand::Types(TypeSet::NULL)]));
    Demand::all(outside)
}

/// `unevaluatedProperties` is `additionalProperties` for all the fields that the schemas beside it name.
fn unevaluated<'a>(siblings: &[Demand<'a>], others: Demand<'a>) -> Vec<Demand<'a>> {
    let (mut all, mut is_open, mut has_variants) = (Fields::default(), false, false);
    Demand::all(siblings.to_vec()).each(&mut |demand| match demand {
        Demand::Fields(fields) => {
            fields.named.iter().for_each(|field| all.named.push(field.0, Demand::ANYTHING));
            all.patterned.extend(fields.patterned.iter().map(|field| (field.0, Demand::ANYTHING)));
            is_open |= fields.others.as_ref().is_some_and(|others| !others.is_nothing());
        }
        Demand::AnyOf(_) | Demand::OneOf(_) => has_variants = true,
        Demand::Cut => is_open = true,
        _ => {}
    });
    let mut demands = Vec::new();
    if has_variants {
        demands.push(Demand::Lost("`unevaluatedProperties` lets the fields of every branch pass"));
    }
    if !is_open {
        demands.push(Demand::Fields(Rc::new(Fields { others: Some(others), ..all })));
    }
    demands
}
