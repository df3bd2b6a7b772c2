//! Pairing an update with the stored object. A value that is unchanged need not meet its schema.

use crdcheck_model::{Data, FieldIndex, ListType, Schema, Value};
use rustc_hash::FxHashMap;

/// The values of a map list's key fields.
pub type ItemKey<'a> = Vec<Option<Value<'a>>>;

pub fn item_key<'a>(list: Schema, item: Value<'a>) -> ItemKey<'a> {
    list.list_map_keys.iter().map(|name| item.get(name)).collect()
}

/// The stored items of a list, by key. Only those of a map list can be paired, and only if they have every key.
pub struct OldItems<'s, 'a> {
    list: Schema<'s>,
    by_key: FxHashMap<ItemKey<'a>, Value<'a>>,
}

impl<'s, 'a> OldItems<'s, 'a> {
    pub fn new(list: Schema<'s>, old: Value<'a>) -> Self {
        let items = if list.list_type == ListType::Map { old.items() } else { &[] };
        let is_scalar = |part: Value| !matches!(part.data, Data::Null | Data::List(_) | Data::Object(_));
        let is_usable = |key: &ItemKey| key.iter().all(|part| part.is_some_and(is_scalar));
        // The first of two with one key wins.
        let objects = items.iter().rev().filter(|item| matches!(item.data, Data::Object(_)));
        OldItems {
            list,
            by_key: objects.map(|&item| (item_key(list, item), item)).filter(|(key, _)| is_usable(key)).collect(),
        }
    }

    pub fn partner(&self, item: Value<'a>) -> Option<Value<'a>> {
        let may_pair = !self.by_key.is_empty() && matches!(item.data, Data::Object(_));
        may_pair.then(|| self.by_key.get(&item_key(self.list, item)).copied()).flatten()
    }
}

/// A map list may be reordered. An object with a field that its schema does not describe always counts as changed.
pub fn unchanged(schema: Schema, new: Value, old: Value) -> bool {
    match (new.data, old.data, schema.items()) {
        (Data::Object(fields), Data::Object(old_fields), _) if fields.len() == old_fields.len() => {
            let old_fields = FieldIndex::new(old_fields);
            fields.iter().all(|field| {
                schema
                    .field(field.name)
                    .zip(old_fields.get(field.name))
                    .is_some_and(|(child, old)| unchanged(child, field.value, old))
            })
        }
        (Data::List(items), Data::List(old_items), Some(child)) if schema.list_type == ListType::Map => {
            let partners = OldItems::new(schema, old);
            items.len() == old_items.len()
                && items.iter().all(|&item| partners.partner(item).is_some_and(|old| unchanged(child, item, old)))
        }
        _ => new == old,
    }
}
