//! Hover.

use crdcheck_cel::Description;
use crdcheck_core::{Manifest, Workspace};
use crdcheck_diagnostics::wording::shorten;
use crdcheck_model::Schema;
use crdcheck_yaml::Span;

use crate::card::{Card, Fact};
use crate::focus::{Focus, GovernedObject};
use crate::model::Model;
use crate::oldest_version;
use crate::target::{self, Target};

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    pub card: Card,
}

pub fn hover(workspace: &Workspace, file: &Manifest, offset: u32) -> Option<Hover> {
    let node = file.source.tree.node_at(offset)?;
    let governed = GovernedObject::around(workspace, file, file, node)?;
    let (span, target) = target::at(&governed, node, offset)?;
    let card = match target {
        Target::Field(focus) if governed.object.is_crd() && focus.names == ["kind"] => {
            Card { facts: oldest_version::facts(workspace, file, governed.object), ..of_field(&focus, &governed)? }
        }
        Target::Field(focus) => of_field(&focus, &governed)?,
        Target::Named { name, schema, is_required } => Card::of(Model::of(schema), &[&name], is_required),
        Target::Expression { description, schema } => of_expression(node.as_str()?, description, schema),
    };
    Some(Hover { span, card })
}

fn of_field(focus: &Focus, governed: &GovernedObject) -> Option<Card> {
    let (model, parent, name) = (focus.model?, focus.parent?, focus.name());
    let mut card = match focus.keywords() {
        Some((written, [])) if focus.parent_name() == "properties" && !parent.is_keywords() => {
            Card::of(Model::of(written.structural.unwrap_or(written.schema)), &[name], written.is_required)
        }
        Some((_, ["default" | "example"])) => Card::of_keyword(name, model),
        _ if !parent.explains(name) => Card { description: String::new(), ..Card::of(model, &[name], false) },
        _ => Card::of(model, &focus.names, !parent.is_keywords() && parent.requires(focus.parent_name(), name)),
    };
    if let Some(change) = parent.lacks(name, governed.features.version()) {
        card.description = format!("{} It needs Kubernetes {}.", card.description, change.since);
    }
    if focus.names == ["kind"]
        && let Some(root) =
            governed.root().filter(|root| root.schema().is_some_and(|schema| schema.description.is_some()))
    {
        card = Card::of(root, &[governed.object.kind], false);
    }
    Some(card)
}

fn of_expression(rule: &str, description: Description, schema: Option<Schema>) -> Card {
    let text = rule.get(description.span.range()).unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut card = schema.map(|schema| Card::of(Model::of(schema), &[], false)).unwrap_or_default();
    card.title = format!("{}: {}", shorten(&text, 80), description.type_name);
    if let Some(function) = description.function {
        card.description = function.summary.to_owned();
        card.facts =
            function.signatures.into_iter().map(|value| Fact { label: "signature".to_owned(), value }).collect();
    }
    card
}
