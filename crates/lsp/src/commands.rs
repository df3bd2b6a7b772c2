//! `workspace/executeCommand`.

use crdcheck_core::wording;
use crdcheck_project::paths;
use lsp_types::json_rpc::Id;
use lsp_types::{
    ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, ErrorCodes, ExecuteCommandParams, ExecuteCommandRequest,
    MessageType, ShowDocumentParams, ShowDocumentRequest, TextDocumentPositionParams, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::needs::Purpose;
use crate::outbox::untyped;
use crate::protocol::{
    APPLY_EDIT, CHECK_WORKSPACE, COMPARE_WITH, CREATE_EXAMPLE, GENERATE, RENDER, STOP_RENDERING, STOP_USING_CATALOG,
    STOP_USING_CLUSTER, USE_CATALOG, USE_CLUSTER, WorkspaceSummary,
};
use crate::server::Server;
use crate::{catalogs, uri};

impl Server {
    pub(crate) fn execute(&mut self, id: Id, params: ExecuteCommandParams) {
        if params.command == CHECK_WORKSPACE {
            self.begin_progress("Checking the workspace");
            self.project.keep_all_files();
            return self.verdicts.waiting.push(id);
        }
        let argument = params.arguments.into_iter().flatten().next().unwrap_or_default();
        match self.run_command(&params.command, argument) {
            Ok(result) => self.outbox.reply::<ExecuteCommandRequest>(id, result),
            Err(why) => self.outbox.refuse(id, ErrorCodes::InvalidParams, &why),
        }
    }

    fn run_command(&mut self, command: &str, argument: Value) -> Result<Option<Value>, String> {
        match command {
            USE_CLUSTER => self.use_cluster(argument.as_str()),
            STOP_USING_CLUSTER => self.stop_using_cluster(),
            USE_CATALOG => self.use_catalogs(&[argument.as_str().unwrap_or(catalogs::PUBLIC).to_owned()])?,
            STOP_USING_CATALOG => self.use_catalogs(&[])?,
            RENDER => self.project.set_rendering(true),
            STOP_RENDERING => self.project.set_rendering(false),
            COMPARE_WITH => self.compare_with(typed(argument)?)?,
            GENERATE => return Ok(Some(untyped(self.generate(typed(argument)?)?))),
            CREATE_EXAMPLE if self.client.creates_files => {
                self.create_example(&typed(argument)?).ok_or("there is no CRD at that place")?;
            }
            APPLY_EDIT if self.client.applies_edits => {
                let params = ApplyWorkspaceEditParams { label: None, edit: typed(argument)?, metadata: None };
                self.outbox.request::<ApplyWorkspaceEditRequest>(params, Purpose::Nothing);
            }
            CREATE_EXAMPLE | APPLY_EDIT => return Err("the client cannot apply that edit".to_owned()),
            _ => return Err("unknown command".to_owned()),
        }
        Ok(None)
    }

    /// The last resort of a step: once nothing is under way either, the background work is over.
    pub(crate) fn finish_background_work(&mut self) -> bool {
        if self.project.is_busy() || self.activity().is_some() {
            return false;
        }
        self.progress.end(&mut self.outbox);
        if std::mem::take(&mut self.verdicts.has_said_it_is_busy) {
            self.announce_new_status();
        }
        for id in std::mem::take(&mut self.verdicts.waiting) {
            let summary = self.workspace_summary();
            self.outbox.show(MessageType::Info, &in_words(&summary));
            self.outbox.reply::<ExecuteCommandRequest>(id, Some(untyped(summary)));
        }
        false
    }

    fn workspace_summary(&self) -> WorkspaceSummary {
        let (workspace, shown) = (self.project.workspace(), &self.verdicts.shown);
        let counted = workspace.files().filter(|file| file.objects().len() > 0 && !workspace.is_excluded(file.name()));
        let is_rendered = |name| self.project.traced_for(name).is_some_and(|traced| traced.covers(name));
        let as_written = workspace.files().filter(|file| !is_rendered(file.name())).map(|file| &**file);
        WorkspaceSummary {
            files: counted.count(),
            errors: shown.values().map(|shown| shown.errors).sum(),
            warnings: shown.values().map(|shown| shown.warnings).sum(),
            unchecked: as_written.chain(self.project.outputs()).map(|file| workspace.summary(file).unchecked).sum(),
        }
    }

    /// Asks the client to make a new file beside the CRD's.
    fn create_example(&mut self, at: &TextDocumentPositionParams) -> Option<()> {
        let name = uri::to_name(&at.text_document.uri);
        let file = self.open_file(&name)?;
        let offset = self.offset_in(&file, at.position);
        let new_text = crdcheck_ide::example_resource(self.project.workspace(), &file, Some(offset))?;
        let (stem, _) = name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((&name, ""));
        let numbered = (2..).map(|number| format!("{stem}.example-{number}.yaml"));
        let mut names = std::iter::once(format!("{stem}.example.yaml")).chain(numbered);
        let free = names.find(|name| !self.project.is_listed(name) && !self.documents.contains_key(name))?;

        let uri = uri::from_name(&free);
        let params = ApplyWorkspaceEditParams {
            label: Some(crdcheck_ide::EXAMPLE_TITLE.to_owned()),
            edit: self.new_file(&free, new_text),
            metadata: None,
        };
        self.outbox.request::<ApplyWorkspaceEditRequest>(params, Purpose::ShowDocument { uri });
        Some(())
    }

    pub(crate) fn example_created(&mut self, uri: Uri, is_applied: bool) {
        let name = uri::to_name(&uri);
        if !is_applied {
            self.outbox.show(MessageType::Error, &format!("{} could not be created", paths::file_name(&name)));
        } else if self.client.shows_documents {
            let params = ShowDocumentParams { uri, take_focus: Some(true), external: None, selection: None };
            self.outbox.request::<ShowDocumentRequest>(params, Purpose::Nothing);
        } else {
            self.outbox.show(MessageType::Info, &format!("the example is in {}", paths::file_name(&name)));
        }
    }
}

fn typed<T: DeserializeOwned>(argument: Value) -> Result<T, String> {
    serde_json::from_value(argument).map_err(|error| error.to_string())
}

fn in_words(summary: &WorkspaceSummary) -> String {
    let [files, errors, warnings] = [(summary.files, "file"), (summary.errors, "error"), (summary.warnings, "warning")]
        .map(|(count, noun)| wording::count(count, noun));
    match summary.unchecked {
        0 => format!("{errors} and {warnings} in {files}"),
        unchecked => {
            format!("{errors} and {warnings} in {files}; {} could not be checked", wording::count(unchecked, "object"))
        }
    }
}
