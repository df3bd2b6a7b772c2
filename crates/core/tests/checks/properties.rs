//! The invariants on the examples, cut short and damaged, and a workspace's answers after any edits.

use std::collections::BTreeSet;

use crdcheck_core::{Code, Config, Feature, Manifest, Options, Safety, Workspace};

use crate::invariants::{check_each_fix, check_fixing, sound_findings};
use crate::random::Random;
use crate::support::{crd, examples, widget, workspace};

/// Most changes keep the indentation, so that the text still parses and the deeper checks see it.
fn damage(random: &mut Random, text: &str, donor: &str) -> String {
    const NOISE: [&str; 14] = ["é", "😀", "\"", " #", "\r", "\t", ": ", "- ", "[", "}", "&a ", "*a", "\n", ""];
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let index = random.below(lines.len()).max(random.below(lines.len()));
    let (line, borrowed) = (lines[index].clone(), *random.pick(&donor.lines().collect::<Vec<_>>()));
    let indent = &line[..line.len() - line.trim_start().len()];
    let at = line.floor_char_boundary(random.below(line.len() + 1));
    lines[index] = match random.below(5) {
        0 => String::new(),
        1 => format!("{}{}{}", &line[..at], random.pick(&NOISE), &line[line.ceil_char_boundary(at + 1)..]),
        2 => format!("{}:{}", line.split(':').next().unwrap(), borrowed.split_once(':').map_or("", |it| it.1)),
        _ => format!("{indent}{}\n{line}", borrowed.trim_start()),
    };
    lines.join("\n") + "\n"
}

/// A workspace with the playground's schemas, so that its resources are checked too.
fn playground() -> Workspace {
    let mut workspace = Workspace::default();
    // A plain JSON Schema is there to be converted, and governs nothing.
    let is_schema = |(name, _): &(String, String)| name.contains("/schema.") && !name.contains("json-schema/");
    for (name, text) in examples("playground").into_iter().filter(is_schema) {
        workspace.set_schema(&name, text).unwrap();
    }
    workspace
}

#[test]
fn every_prefix_of_every_example_is_checked() {
    let workspace = playground();
    for (name, text) in examples("") {
        for (end, _) in text.char_indices() {
            sound_findings(&workspace, &Manifest::parse(&name, text[..end].to_owned()));
        }
    }
}

#[test]
fn fixes_of_damaged_examples_keep_the_invariants() {
    Random::for_each_seed().for_each(fix_damaged_examples);
}

fn fix_damaged_examples(mut random: Random) {
    let mut texts: Vec<_> = examples("").into_iter().map(|(_, text)| text).collect();
    texts.extend(Code::all().filter_map(|code| code.example.files()).map(|[bad, _]| bad));
    let (workspace, mut fixes) = (playground(), 0);
    for _ in 0..1000 {
        let mut text = random.pick(&texts).clone();
        for _ in 0..=random.below(3) {
            let donor = random.pick(&texts);
            text = damage(&mut random, &text, donor);
        }
        let file = Manifest::parse("a.yaml", text);
        fixes += check_each_fix(&workspace, &file, 8);
        check_fixing(&workspace, &file, *random.pick(&[Safety::Safe, Safety::Unsafe]));
    }
    assert!(fixes > 500, "only {fixes} fixes were tried");
}

/// CRDs that differ in what a cached rule depends on: its text, the types that it reads, and their sizes.
fn some_crd(random: &mut Random) -> String {
    let size =
        random.pick(&["{type: integer}", "{type: string}", "{type: integer, default: 7}", "{type: number}", "{}"]);
    let bound = random.pick(&["", "maxItems: 5, ", "maxItems: 900000, "]);
    let item = random.pick(&["{type: string}", "{type: string, maxLength: 3}", "{type: string, format: duration}"]);
    let rule = random.pick(&[
        "self.size > 2",
        "self.size >= oldSelf.size",
        "self.tags.all(a, a.matches('^[a-z]+$'))",
        "self.tags.all(a, self.tags.exists_one(b, a == b))",
        "self.sise > 2",
    ]);
    let optional = random.pick(&["", "", ", optionalOldSelf: true"]);
    let text = crd(&format!(
        "type: object\nx-kubernetes-validations: [{{rule: \"{rule}\"{optional}}}]\n\
         properties:\n  size: {size}\n  tags: {{type: array, {bound}items: {item}}}"
    ));
    let (from, to) = random.pick(&[("", ""), ("", ""), ("idget", "ombat"), ("served: true", "served: false")]);
    format!("{}{}", "# moved\n".repeat(random.below(3)), text.replace(from, to))
}

fn some_resource(random: &mut Random) -> String {
    let spec =
        random.pick::<&str>(&["size: 1", "size: 3", "size: big", "tags: [a, a]", "tags: [1s, Long]", "colour: red"]);
    widget(spec).replace("Widget", random.pick::<&str>(&["Widget", "Widget", "Wombat"]))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    File,
    Schema,
    Previous,
    Config,
}

fn some_input(random: &mut Random) -> (Role, &'static str, String) {
    let file = *random.pick(&["a.yaml", "b.yaml", "x/c.yaml", "x/templates/d.yaml", "y/e.yaml"]);
    match random.below(16) {
        0 => (Role::Schema, *random.pick(&["schema.yaml", "other.yaml"]), some_crd(random)),
        1 => (Role::Previous, *random.pick(&["old.yaml", "older.yaml"]), some_resource(random)),
        2 => (Role::Previous, "stored.yaml", some_crd(random)),
        3 => (
            Role::Config,
            *random.pick(&["", "x"]),
            random.pick(&["exclude: [c.yaml]", "placeholders: true"]).to_string(),
        ),
        4 => (Role::File, "x/Chart.yaml", "name: x".to_owned()),
        5 => (Role::File, "kustomization.yaml", format!("patches: [{{path: {file}}}]")),
        6 => (Role::File, file, format!("{}---\n{}", some_resource(random), some_crd(random))),
        7 => {
            let [text, donor] = [(); 2].map(|()| some_crd(random));
            (Role::File, file, damage(random, &text, &donor))
        }
        8..12 => (Role::File, file, some_crd(random)),
        _ => (Role::File, file, some_resource(random)),
    }
}

fn apply(workspace: &mut Workspace, role: Role, name: &str, text: Option<String>) {
    match (role, text) {
        (Role::File, Some(text)) => workspace.set(name, text),
        (Role::File, None) => workspace.remove(name),
        (Role::Schema, Some(text)) => workspace.set_schema(name, text).unwrap(),
        (Role::Schema, None) => workspace.remove_schema(name),
        (Role::Previous, Some(text)) => workspace.set_previous(name, text).unwrap(),
        (Role::Previous, None) => workspace.remove_previous(name),
        (Role::Config, text) => workspace.set_config(name, text.map(|text| Config::parse(&text).unwrap())),
    }
}

#[test]
fn a_workspace_answers_after_any_edits_as_a_fresh_one_does() {
    Random::for_each_seed().for_each(edit_and_compare);
}

fn edit_and_compare(mut random: Random) {
    let mut codes = BTreeSet::new();
    let (mut edited, mut inputs, mut options) = (workspace(&[]), Vec::new(), Options::default());
    for step in 0..600 {
        let (role, name, text) = some_input(&mut random);
        let text = (random.below(4) > 0).then_some(text);
        apply(&mut edited, role, name, text.clone());
        // Among schemas and stored objects the order counts, and a replaced one keeps its place.
        match inputs.iter().position(|(key, _)| *key == (role, name)) {
            Some(place) => inputs[place].1 = text,
            None => inputs.push(((role, name), text)),
        }
        inputs.retain(|(_, text)| text.is_some());
        if random.below(20) == 0 {
            let features = Feature::ALL.into_iter().filter(|_| random.below(2) == 0).collect();
            options = Options { strict: random.below(3) == 0, features };
            edited.set_options(options);
        }
        let mut fresh = Workspace::new(options);
        inputs.iter().for_each(|((role, name), text)| apply(&mut fresh, *role, name, text.clone()));
        for ((_, name), _) in inputs.iter().filter(|((role, _), _)| *role == Role::File) {
            let answer = edited.check(name);
            assert_eq!(answer, fresh.check(name), "{name} at step {step}");
            codes.extend(answer.iter().map(|diagnostic| diagnostic.code));
        }
    }
    assert!(codes.len() >= 12, "only {codes:?} came up");
}
