//! Finds the schema that a `$ref` names: by JSON pointer, `$id` or anchor.

use crdcheck_yaml::{Kind, Node};

use super::named::Named;
use crate::keywords::{is_store, subschemas};

/// A map with more entries than this holds fields or definitions, and is no schema.
const MAX_KEYWORDS: usize = 64;

pub struct Resolver<'a> {
    root: Node<'a>,
    /// Each `$id` and anchor as written, with its schema.
    names: Named<'a, Node<'a>>,
    /// The entries of every `$defs` and `definitions`.
    definitions: Named<'a, Node<'a>>,
}

impl<'a> Resolver<'a> {
    pub fn new(root: Node<'a>) -> Self {
        let (mut names, mut definitions, mut pending) = (Vec::new(), Named::default(), vec![root]);
        while let Some(schema) = pending.pop() {
            for keyword in schema.entries() {
                if matches!(keyword.name, "$id" | "id" | "$anchor" | "$dynamicAnchor") {
                    names.extend(keyword.value.as_str().map(|name| (name.trim_matches('#'), schema)));
                } else if is_store(keyword) {
                    keyword.value.entries().for_each(|it| definitions.push(it.name, it.value));
                    pending.extend(keyword.value.entries().map(|it| it.value).filter(|it| !it.is_alias()));
                } else if !keyword.value.is_alias() {
                    pending.extend(subschemas(keyword).map(|it| it.1).filter(|it| !it.is_alias()));
                }
            }
        }
        Self { root, names: names.into_iter().collect(), definitions }
    }

    pub fn resolve(&self, reference: Node<'a>) -> Option<Node<'a>> {
        let text = reference.as_str()?;
        let (document, fragment) = text.split_once('#').unwrap_or((text, ""));
        let fragment = percent_decoded(fragment)?;
        if !fragment.is_empty() && !fragment.starts_with('/') {
            return self.named(&fragment);
        }
        let steps: Vec<_> =
            fragment.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
        let follow = |base| steps.iter().try_fold(base, |node, name| self.step(node, name));
        let found = if document.is_empty() {
            // A generator may have nested a whole document, whose definitions are then nearer than the root.
            let has_own = |base: &Node| base.len() <= MAX_KEYWORDS && base.get("$id").is_some() && !steps.is_empty();
            let nested = reference.ancestors().filter(has_own).find_map(follow);
            nested.or_else(|| follow(self.root)).or_else(|| reference.ancestors().find_map(follow))
        } else {
            follow(self.named(document)?)
        };
        found.filter(|schema| matches!(schema.kind(), Kind::Map | Kind::Bool)).map(Node::resolved)
    }

    /// Either of the two may be relative to a base URL.
    fn named(&self, name: &str) -> Option<Node<'a>> {
        let ends_in = |url: &str, end: &str| {
            url.strip_suffix(end.trim_start_matches(['.', '/'])).is_some_and(|base| base.ends_with('/'))
        };
        let relative = || self.names.iter().find(|own| ends_in(own.0, name) || ends_in(name, own.0));
        self.names.get(name).or_else(|| relative().map(|own| &own.1)).copied()
    }

    fn step(&self, node: Node<'a>, name: &str) -> Option<Node<'a>> {
        if node.kind() == Kind::List {
            return node.item(name.parse().ok()?);
        }
        let is_own = |definition: &Node| definition.parent().is_some_and(|store| store.id() == node.id());
        self.definitions.all(name).into_iter().copied().find(is_own).or_else(|| node.get(name))
    }
}

pub fn percent_decoded(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(part.get(..2)?, 16).ok()?);
        bytes.extend_from_slice(&part.as_bytes()[2..]);
    }
    String::from_utf8(bytes).ok()
}
