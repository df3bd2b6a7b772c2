//! The bundled schemas have no descriptions, which would triple their size. Here they get them back.

use crdcheck_diagnostics::Source;
use crdcheck_yaml::Node;
use rustc_hash::FxHashMap;

pub struct Descriptions(Source);

impl Descriptions {
    pub fn read(json: String) -> Result<Descriptions, String> {
        let descriptions = Descriptions(Source::parse("descriptions", json));
        if let Some(error) = descriptions.0.first_error() {
            return Err(error);
        }
        if descriptions.types().is_none() {
            return Err("it holds no descriptions".to_owned());
        }
        Ok(descriptions)
    }

    /// The text of `schemas`, with a `description` at the start of each type and field that has one.
    pub fn added_to(&self, schemas: &Source) -> String {
        let types = self.types().into_iter().flat_map(Node::entries);
        let types: FxHashMap<&str, Node> = types.map(|entry| (entry.name, entry.value)).collect();
        let definitions = schemas.first_root().and_then(|root| root.get("definitions"));

        let mut text = Insertions { old: schemas.text(), copied: 0, new: String::new() };
        for definition in definitions.into_iter().flat_map(Node::entries) {
            let Some(of_type) = types.get(definition.name) else { continue };
            text.describe(definition.value, of_type.get("description"));
            for property in definition.value.get("properties").into_iter().flat_map(Node::entries) {
                text.describe(property.value, of_type.get("fields").and_then(|fields| fields.get(property.name)));
            }
        }
        text.new + &text.old[text.copied..]
    }

    fn types(&self) -> Option<Node<'_>> {
        self.0.first_root()?.get("types")
    }
}

struct Insertions<'a> {
    old: &'a str,
    copied: usize,
    new: String,
}

impl Insertions<'_> {
    /// Schemas come in the order of the text.
    fn describe(&mut self, schema: Node, description: Option<Node>) {
        let Some(quoted) = description.map(Node::source).filter(|source| source.starts_with('"')) else { return };
        let after_brace = schema.span().start as usize + 1;
        let comma = if schema.is_empty() { "" } else { "," };
        self.new.extend([&self.old[self.copied..after_brace], "\"description\":", quoted, comma]);
        self.copied = after_brace;
    }
}
