//! Quick fixes that say where a kind's schema is to come from, or have a template rendered.

use crdcheck_core::config::{self, ConfigFile};
use crdcheck_core::yaml::{self, Edit, Fragment, edit};
use crdcheck_core::{AMBIGUOUS_CRD, Finding, Manifest, Source, Span, TEMPLATE, UNKNOWN_KIND, wording};
use crdcheck_project::{paths, render};
use lsp_types::{CodeAction, CodeActionKind, Command, WorkspaceEdit};

use crate::outbox::untyped;
use crate::protocol::{AddSchemaParams, RENDER, USE_CATALOG, USE_CLUSTER, client_command};
use crate::server::Server;
use crate::uri;

impl Server {
    pub(crate) fn schema_actions(&mut self, file: &Manifest, finding: &Finding) -> Vec<CodeAction> {
        let mut actions = if finding.code == &UNKNOWN_KIND {
            self.ways_to_a_schema(file, finding)
        } else if finding.code == &AMBIGUOUS_CRD {
            self.choices_of_crd(file, finding)
        } else if finding.code == &TEMPLATE {
            Vec::from_iter(self.way_to_render(file))
        } else {
            Vec::new()
        };
        for action in &mut actions {
            action.kind = Some(CodeActionKind::QuickFix);
            action.diagnostics = Some(vec![self.diagnostic(file, finding)]);
        }
        actions
    }

    fn ways_to_a_schema(&self, file: &Manifest, finding: &Finding) -> Vec<CodeAction> {
        // The finding points at a CRD that is there and does not count.
        let mut actions = Vec::from_iter(crd_files(finding).filter_map(|crd| self.action_that_names(file, crd, "CRD")));
        let has = |command| self.client.has_command(command);
        if self.catalogs.is_empty() {
            let command = if has(client_command::USE_CATALOG) { client_command::USE_CATALOG } else { USE_CATALOG };
            actions.push(command_action("Download schemas from the public catalog", command));
        }
        if has(client_command::USE_CLUSTER) {
            actions.push(command_action("Take schemas from a cluster…", client_command::USE_CLUSTER));
        } else if self.access.is_host() && !self.cluster.is_on {
            actions.push(command_action("Take schemas from kubectl's current context", USE_CLUSTER));
        }
        if has(client_command::CHOOSE_SCHEMA_FILE) {
            actions.push(command_action("Take the schema from a file…", client_command::CHOOSE_SCHEMA_FILE));
        }
        actions
    }

    fn way_to_render(&self, file: &Manifest) -> Option<CodeAction> {
        let roots = render::roots(self.project.workspace(), &[file.name()]);
        if self.project.renders() || roots.iter().all(|root| root.kind != render::RootKind::Chart) {
            return None;
        }
        let title = "Render the chart with Helm, and check that";
        if self.client.has_command(client_command::RENDER) {
            Some(command_action(title, client_command::RENDER))
        } else {
            self.access.is_host().then(|| command_action(title, RENDER))
        }
    }

    /// A folder settles all its kinds at once, so it is named unless the other CRD or the resource is in it too.
    fn choices_of_crd(&self, file: &Manifest, finding: &Finding) -> Vec<CodeAction> {
        let [used, unused] = Vec::from_iter(crd_files(finding))[..] else { return Vec::new() };
        if used == unused {
            return Vec::new();
        }
        let choose = |(crd, rival): (&str, &str)| match paths::parent(crd) {
            Some(folder) if !paths::is_within(rival, folder) && !paths::is_within(file.name(), folder) => {
                self.action_that_names(file, folder, "CRDs")
            }
            _ => self.action_that_names(file, crd, "CRD"),
        };
        [(used, unused), (unused, used)].into_iter().filter_map(choose).collect()
    }

    fn action_that_names(&self, file: &Manifest, schema: &str, noun: &str) -> Option<CodeAction> {
        let Naming { config, path, edit } = self.naming(file.name(), schema).ok()?;
        let command = self.client.has_command(client_command::SAVE).then(|| Command {
            title: "Save".to_owned(),
            command: client_command::SAVE.to_owned(),
            arguments: Some(vec![untyped(self.uri_of(&config))]),
            tooltip: None,
        });
        let title = format!("Use the {noun} in `{}`", wording::shorten(&path, 100));
        Some(CodeAction { title, edit: Some(edit), command, ..Default::default() })
    }

    /// The answer to `crdcheck/addSchema`.
    pub(crate) fn add_schema(&self, params: &AddSchemaParams) -> Result<WorkspaceEdit, String> {
        let (document, schema) = (uri::to_name(&params.text_document.uri), uri::to_folder_name(&params.schema));
        Ok(self.naming(&document, &schema)?.edit)
    }

    /// Adds to `schemas` in a document's config. Where it has none, its workspace folder gets one.
    fn naming(&self, document: &str, schema: &str) -> Result<Naming, String> {
        let existing = self.project.config_above(document);
        let in_root = || {
            let root =
                paths::ancestors(document).find(|folder| self.project.roots().iter().any(|root| root == folder))?;
            self.client.creates_files.then(|| (format!("{root}/{}", config::FILE_NAME), ""))
        };
        let is_new = existing.is_none();
        let (config, text) = existing.or_else(in_root).ok_or("the document is in no workspace folder")?;
        let folder = paths::parent(&config).unwrap_or_default();
        let path = paths::relative(folder, schema).unwrap_or_else(|| schema.to_owned());
        let source = Source::parse(&config, text.to_owned());
        let edits = edits_that_name(&source, &path)?;
        let edit = if is_new {
            self.new_file(&config, yaml::edit::apply("", &edits))
        } else {
            self.workspace_edit(&source, edits)
        };
        Ok(Naming { config, path, edit })
    }
}

struct Naming {
    config: String,
    /// As the config has it.
    path: String,
    edit: WorkspaceEdit,
}

fn crd_files(finding: &Finding) -> impl Iterator<Item = &str> {
    finding.related.iter().filter_map(|related| Some(related.source.as_ref()?.name.as_str()))
}

fn command_action(title: &str, command: &str) -> CodeAction {
    let command = Command { title: title.to_owned(), command: command.to_owned(), arguments: None, tooltip: None };
    CodeAction { title: title.to_owned(), command: Some(command), ..Default::default() }
}

fn edits_that_name(config: &Source, path: &str) -> Result<Vec<Edit>, String> {
    let text = config.text();
    let old = ConfigFile::read(text).map_err(|error| format!("{} has an error: {error}", config::FILE_NAME))?;
    if old.config.schemas.iter().any(|named| named == path) {
        return Err(format!("{} names it already", config::FILE_NAME));
    }
    let item = Fragment::Str(path.to_owned());
    let edits = match config.first_root().filter(|root| !root.is_null()) {
        Some(root) => match root.get("schemas") {
            Some(list) => edit::update(list, &Fragment::List(list.items().map(Fragment::Copy).chain([item]).collect())),
            None => edit::insert_entry(root, "schemas", &Fragment::List(vec![item])),
        },
        None => {
            let entry = edit::to_yaml(&Fragment::Map(vec![("schemas".to_owned(), Fragment::List(vec![item]))]));
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            let entry = format!("{gap}{entry}").replace('\n', crdcheck_ide::line_end(text));
            vec![Edit { span: Span::at(text.len() as u32), text: entry }]
        }
    };
    match ConfigFile::read(&edit::apply(text, &edits)) {
        Ok(new) if new.config.schemas.len() > old.config.schemas.len() => Ok(edits),
        _ => Err(format!("add {} to `schemas` in {} yourself", wording::code(path), config::FILE_NAME)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_config_keeps_its_layout() {
        let named = |text: &str| {
            edits_that_name(&Source::parse("", text.to_owned()), "crds").map(|edits| edit::apply(text, &edits))
        };
        assert_eq!(named("schemas: [a] # ours\n").unwrap(), "schemas: [a, crds] # ours\n");
        assert_eq!(named("schemas:\r\n- a\r\nexclude: []").unwrap(), "schemas:\r\n- a\r\n- crds\r\nexclude: []");
        for text in ["", "# ours", "---\n", "schemas:\n", "schemas: []\n", "version: 1", "{version: 1}"] {
            assert_eq!(ConfigFile::read(&named(text).expect(text)).unwrap().config.schemas, ["crds"]);
        }
        assert!(named("schemas: [crds]").unwrap_err().contains("already"));
        assert!(named("schema: []").unwrap_err().contains("has an error"));
    }
}
