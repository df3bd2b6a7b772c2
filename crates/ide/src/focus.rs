//! From a place in the text to what is expected there.

use crdcheck_builtin as builtin;
use crdcheck_checks::{EditedExpression, rules};
use crdcheck_core::{Features, Lookup, Manifest, Object, Origin, Workspace};
use crdcheck_model::{Junctor, Schema, SharedDefinition};
use crdcheck_yaml::{Kind, Node, Span};

use crate::model::Model;

/// The object that a cursor is in or, between two of one document, the one before it.
pub fn object_at(file: &Manifest, offset: u32) -> Option<Object<'_>> {
    let document = file.source.tree.document_at(offset).span();
    let mut own = file.objects().filter(|object| document.contains(object.node.span().start));
    own.clone().rfind(|object| object.node.span().start <= offset).or_else(|| own.next())
}

pub fn definition_of(
    workspace: &Workspace,
    file: &Manifest,
    api_version: &str,
    kind: &str,
) -> Option<SharedDefinition> {
    if let Lookup::Found { definition, .. } = workspace.lookup(file, api_version, kind) {
        Some(definition)
    } else {
        None
    }
}

/// The name that a schema is written under, or else its start.
pub fn name_span(schema: Schema) -> Option<Span> {
    let node = schema.node()?;
    Some(node.key().map_or(Span::at(node.span().start), Node::span))
}

/// An object with its schema, which a [`Focus`] borrows from.
pub struct GovernedObject<'a> {
    /// The file that `object` was read from.
    file: &'a Manifest,
    pub object: Object<'a>,
    definition: Option<SharedDefinition>,
    /// For an admission policy, the first kind that it matches.
    matched: Option<SharedDefinition>,
    pub features: Features,
}

/// A value, or the value of a key.
pub struct Focus<'a> {
    pub model: Option<Model<'a>>,
    /// What is expected of the nearest map around it.
    pub parent: Option<Model<'a>>,
    /// The fields that lead to it; lists add nothing.
    pub names: Vec<&'a str>,
    /// The innermost schema of a CRD that it is, or lies in.
    pub written: Option<Written<'a>>,
}

#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub schema: Schema<'a>,
    /// The schema that declares the same value outside every junctor.
    pub structural: Option<Schema<'a>>,
    pub in_junctor: bool,
    /// It describes the whole object.
    pub is_root: bool,
    /// It describes the `metadata` of the whole object.
    pub is_metadata: bool,
    pub is_required: bool,
    /// How many of the focus's names lead to it.
    pub depth: usize,
}

impl<'a> GovernedObject<'a> {
    /// `node` is of `file`, which may be a piece of `whole`.
    pub fn around(
        workspace: &Workspace,
        whole: &Manifest,
        file: &'a Manifest,
        node: Node<'a>,
    ) -> Option<GovernedObject<'a>> {
        let object = object_at(file, node.span().start)?;
        node.ancestors().find(|above| above.id() == object.node.id())?;
        let definition =
            if object.is_crd() { None } else { definition_of(workspace, whole, object.api_version, object.kind) };
        let matched = workspace.matched_kinds(whole, object).and_then(|kinds| Some(kinds.into_iter().next()?.1));
        let features = workspace.options_for(whole.name()).features;
        Some(GovernedObject { file, object, definition, matched, features })
    }

    /// The CEL expression that a value is, if it is one.
    pub fn expression<'s>(&'s self, focus: &Focus<'s>, value: Node<'s>) -> Option<EditedExpression<'s>> {
        match focus.rule_owner() {
            Some(owner) => rules::edited_rule(owner.set.root(), value, self.features),
            None => {
                let matched = self.matched.as_ref().map(|kind| kind.schemas.root());
                builtin::edited_expression(self.object, value, matched, self.features.version())
            }
        }
    }

    pub fn root(&self) -> Option<Model<'_>> {
        match &self.definition {
            Some(definition) => Some(Model::of_root(definition.schemas.root())),
            None => self.object.is_crd().then(Model::of_crd),
        }
    }

    /// Its schema is written in a file that a user can open. A CRD's fields lead only into the CRD itself.
    pub fn has_schema_file(&self) -> bool {
        self.definition.as_ref().is_none_or(|definition| matches!(definition.origin, Origin::Crd | Origin::OpenApi))
    }

    pub fn focus(&self, node: Node<'a>) -> Focus<'_> {
        let value = if node.is_key() { node.as_entry().map_or(node, |entry| entry.value) } else { node };
        let path: Vec<Node> = value.ancestors().take_while(|node| node.id() != self.object.node.id()).collect();

        let mut focus = Focus { model: self.root(), parent: None, names: Vec::new(), written: None };
        let mut is_merging = false;
        for &step in path.iter().rev() {
            match step.as_entry() {
                // What is merged into a map is expected to be like that map.
                Some(entry) if entry.key.source() == "<<" => is_merging = step.kind() == Kind::List,
                None if std::mem::take(&mut is_merging) => {}
                Some(entry) => focus.enter_field(entry.name),
                None => focus.model = focus.model.and_then(Model::items),
            }
            if focus.model.is_some_and(Model::is_keywords) {
                focus.enter_schema(self.schema_written_at(step, focus.written));
            }
        }
        focus
    }

    fn schema_written_at(&self, node: Node, outer: Option<Written<'a>>) -> Option<Schema<'a>> {
        let is_here = |schema: &Schema| schema.node == Some(node.id());
        if let Some(outer) = outer {
            return outer.schema.set.iter().find(is_here);
        }
        let crd = self.file.crd_at(self.object.node)?;
        let version = crd.versions().iter().find(|version| node.ancestors().any(|above| above.id() == version.node))?;
        Some(crd.definition(version)?.schemas.root()).filter(is_here)
    }
}

impl<'a> Focus<'a> {
    fn enter_field(&mut self, name: &'a str) {
        self.parent = self.model;
        self.names.push(name);
        self.model = match self.written {
            // These hold values of the schema that they stand in.
            Some(written) if matches!(name, "default" | "example") && self.parent.is_some_and(Model::is_keywords) => {
                Some(Model::of(written.schema))
            }
            _ => self.model.and_then(|model| model.field(name)),
        };
    }

    fn enter_schema(&mut self, schema: Option<Schema<'a>>) {
        let Some(schema) = schema else { return };
        let depth = self.names.len();
        let mut written = Written {
            schema,
            structural: Some(schema),
            in_junctor: false,
            is_root: true,
            is_metadata: false,
            is_required: false,
            depth,
        };
        if let Some(outer) = self.written {
            let steps = &self.names[outer.depth..];
            let is_branch = Junctor::ALL.iter().any(|junctor| steps == [junctor.keyword()]);
            written.in_junctor = outer.in_junctor || is_branch;
            written.is_root = outer.is_root && is_branch;
            written.is_metadata = outer.is_root && steps == ["properties", "metadata"];
            written.is_required = matches!(steps, ["properties", name] if outer.schema.requires(name));
            if written.in_junctor {
                written.structural = outer.structural.and_then(|structural| match steps {
                    ["properties", name] => structural.field(name),
                    ["items"] => structural.items(),
                    _ => is_branch.then_some(structural),
                });
            }
        }
        self.written = Some(written);
    }

    /// The innermost written schema, with the keywords that lead from it to here.
    pub fn keywords(&self) -> Option<(Written<'a>, &[&'a str])> {
        self.written.map(|written| (written, &self.names[written.depth..]))
    }

    /// The schema whose `self` a CEL expression here reads.
    fn rule_owner(&self) -> Option<Schema<'a>> {
        let (written, keywords) = self.keywords()?;
        matches!(keywords, ["x-kubernetes-validations", "rule" | "messageExpression"]).then_some(written.schema)
    }

    /// The schema whose properties a name here chooses from.
    pub fn named_object(&self) -> Option<Schema<'a>> {
        match self.keywords()? {
            (written, ["required"]) => written.structural,
            (written, ["x-kubernetes-list-map-keys"]) => written.schema.items(),
            _ => None,
        }
    }

    /// The schema that a dotted path here starts from.
    pub fn path_root(&self, node: Node, governed: &GovernedObject<'a>) -> Option<Schema<'a>> {
        if let Some((written, keywords)) = self.keywords() {
            return (keywords == ["x-kubernetes-validations", "fieldPath"]).then_some(written.schema);
        }
        let ["spec", "versions", .., "jsonPath" | "specReplicasPath" | "statusReplicasPath" | "labelSelectorPath"] =
            self.names[..]
        else {
            return None;
        };
        governed.schema_written_at(node.ancestors().find_map(|node| node.get("schema")?.get("openAPIV3Schema"))?, None)
    }

    pub fn name(&self) -> &'a str {
        self.names.last().copied().unwrap_or_default()
    }

    pub fn parent_name(&self) -> &'a str {
        self.names.iter().rev().nth(1).copied().unwrap_or_default()
    }
}
