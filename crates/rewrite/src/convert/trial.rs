//! Tries a draft on our own checks, which know what the server refuses and what a rule costs.

use crdcheck_checks::{Context, Memo, crd};
use crdcheck_diagnostics::Finding;
use crdcheck_model::{Manifest, Options, VALIDATIONS};
use crdcheck_yaml::{Fragment, Kind, Node, edit};

use crate::draft::{Draft, items, kind, string};

const START: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.a.b}
spec:
  group: a.b
  scope: Cluster
  names: {kind: A, plural: as}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
";
const INDENTATION: &str = "            ";

#[derive(Default)]
pub struct Trial {
    memo: Memo,
}

impl Trial {
    /// Calls `judge` with the schema as the server reads it, and its errors.
    fn run<T>(&self, schema: &Draft, judge: impl FnOnce(Node, &[Finding]) -> T) -> Option<T> {
        let mut text = START.to_owned();
        for line in edit::to_yaml(&owned(&schema.clone().into())).lines() {
            text.extend([INDENTATION, line, "\n"]);
        }
        let file = Manifest::parse("", text);
        let crd = file.crds().first()?;
        let report = crd::check(crd, None, Context { options: Options::default(), memo: &self.memo });
        let mut errors = report.decoded.into_findings();
        errors.extend(report.findings);
        errors.retain(Finding::is_error);
        let root = crd.part(crd.versions().first()?, "schema")?.get("openAPIV3Schema")?;
        Some(judge(root.get("properties")?.get("spec")?, &errors))
    }

    pub fn accepts_default(&self, schema: &Draft) -> bool {
        let is_sound = |node: Node, errors: &[Finding]| {
            let Some(default) = node.entry("default") else { return false };
            let span = default.key.span().cover(default.value.span());
            !errors.iter().any(|error| span.contains(error.span.start))
        };
        self.run(schema, is_sound).unwrap_or(false)
    }

    /// Drops the rules of ours that the server would refuse. `repeats` is how many such values one object can hold.
    pub fn afford_rules(&self, schema: &mut Draft, path: &str, repeats: u64, losses: &mut Vec<(String, String)>) {
        // Each round brings the total cost down by the few rules that its error names.
        const MAX_ROUNDS: usize = 50;
        for round in 0..=MAX_ROUNDS {
            if !drop_rules(&mut schema.clone(), None, path, &|_| true, &mut Vec::new()) {
                return;
            }
            let mut list = Draft::single("type", string("array"));
            list.set("maxItems", Fragment::Int(repeats.min(1 << 20) as i64));
            list.set("items", schema.clone().into());
            let has_dropped = self.run(&list, |list, errors| {
                let is_marked = |rule: Node| errors.iter().any(|error| rule.span().contains(error.span.start));
                let costliest =
                    errors.iter().filter(|error| error.code.name == "schema-cost").flat_map(|it| &it.related);
                let spans: Vec<_> = costliest.map(|related| related.span).collect();
                let is_named =
                    |rule: Node| round == MAX_ROUNDS || spans.iter().any(|it| rule.span().contains(it.start));
                drop_rules(schema, list.get("items"), path, &is_marked, losses)
                    || drop_rules(schema, list.get("items"), path, &is_named, losses)
            });
            if has_dropped != Some(true) {
                return;
            }
        }
    }
}

/// `node` is the draft as it was tried; without it every rule goes. The author's own rules, which are copies, stay.
fn drop_rules(
    schema: &mut Draft,
    node: Option<Node>,
    path: &str,
    is_refused: &dyn Fn(Node) -> bool,
    losses: &mut Vec<(String, String)>,
) -> bool {
    let before = losses.len();
    let mut kept = Vec::new();
    for (index, rule) in schema.list(VALIDATIONS).into_iter().enumerate() {
        if matches!(rule, Fragment::Map(_))
            && below(node, VALIDATIONS).and_then(|it| it.item(index)).is_none_or(is_refused)
        {
            let message = Draft::of(&rule).text("message").unwrap_or_default().to_owned();
            let advice = "bound the lists, maps and strings here and around it";
            losses.push((path.to_owned(), format!("the server cannot afford the rule \"{message}\"; {advice}")));
        } else {
            kept.push(rule);
        }
    }
    if losses.len() > before {
        if kept.is_empty() { drop(schema.remove(VALIDATIONS)) } else { schema.set(VALIDATIONS, Fragment::List(kept)) }
    }
    let mut descend = |child: &mut Fragment, node: Option<Node>, path: String| {
        if let Fragment::Map(entries) = child {
            let mut draft = Draft { entries: std::mem::take(entries) };
            drop_rules(&mut draft, node, &path, is_refused, losses);
            *entries = draft.entries;
        }
    };
    for (keyword, value) in &mut schema.entries {
        match (&**keyword, value) {
            ("items" | "additionalProperties", value) => descend(value, below(node, keyword), format!("{path}[*]")),
            ("properties", Fragment::Map(fields)) => {
                for (name, field) in fields {
                    descend(field, below(below(node, keyword), name), format!("{path}.{name}"));
                }
            }
            _ => {}
        }
    }
    losses.len() > before
}

fn below<'a>(node: Option<Node<'a>>, name: &str) -> Option<Node<'a>> {
    node?.get(name)
}

/// The same data, free of the spelling that it had in its source.
pub fn owned(fragment: &Fragment) -> Fragment<'static> {
    match (kind(fragment), fragment) {
        (Kind::List, _) => Fragment::List(items(fragment).iter().map(owned).collect()),
        (Kind::Map, _) => {
            Fragment::Map(Draft::of(fragment).entries.iter().map(|it| (it.0.clone(), owned(&it.1))).collect())
        }
        (Kind::String, _) => string(crate::draft::text(fragment).unwrap_or_default()),
        (Kind::Bool, Fragment::Copy(node)) => Fragment::Bool(node.as_bool() == Some(true)),
        (Kind::Int, Fragment::Copy(node)) => Fragment::Int(node.as_i64().unwrap_or_default()),
        (Kind::Float, Fragment::Copy(node)) => Fragment::Float(node.as_f64().unwrap_or_default()),
        (_, Fragment::Bool(flag)) => Fragment::Bool(*flag),
        (_, Fragment::Int(number)) => Fragment::Int(*number),
        (_, Fragment::Float(number)) => Fragment::Float(*number),
        _ => Fragment::Null,
    }
}
