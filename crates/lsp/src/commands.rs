//! `workspace/executeCommand`.

use crdcheck_core::wording;
use crdcheck_project::paths;
use lsp_types::json_rpc::Id;
use lsp_types::{
    ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, CreateFile, ErrorCodes, ExecuteCommandParams,
    ExecuteCommandRequest, MessageType, Range, ShowDocumentParams, ShowDocumentRequest, TextDocumentPositionParams,
    TextEdit, Uri, WorkspaceEdit,
};

use crate::actions::document_change;
use crate::needs::Purpose;
use crate::outbox::untyped;
use crate::protocol::{
    CHECK_WORKSPACE, COMPARE_WITH, CREATE_EXAMPLE, STOP_USING_CLUSTER, USE_CLUSTER, WorkspaceSummary,
};
use crate::server::Server;
use crate::uri;

impl Server {
    pub(crate) fn execute(&mut self, id: Id, params: ExecuteCommandParams) {
        let argument = params.arguments.into_iter().flatten().next().unwrap_or_default();
        match params.command.as_str() {
            CHECK_WORKSPACE => {
                self.begin_progress("Checking the workspace");
                self.project.keep_all_files();
                return self.verdicts.waiting.push(id);
            }
            USE_CLUSTER => self.use_cluster(argument.as_str()),
            STOP_USING_CLUSTER => self.stop_using_cluster(),
            COMPARE_WITH => {
                let argument = serde_json::from_value(argument).map_err(|error| error.to_string());
                if let Err(why) = argument.and_then(|argument| self.compare_with(argument)) {
                    return self.outbox.refuse(id, ErrorCodes::InvalidParams, &why);
                }
            }
            CREATE_EXAMPLE => {
                if serde_json::from_value(argument).ok().and_then(|at| self.create_example(&at)).is_none() {
                    return self.outbox.refuse(id, ErrorCodes::InvalidParams, "there is no CRD at that place");
                }
            }
            _ => return self.outbox.refuse(id, ErrorCodes::InvalidParams, "unknown command"),
        }
        self.outbox.reply::<ExecuteCommandRequest>(id, None);
    }

    /// The last resort of a step: once nothing is under way either, the background work is over.
    pub(crate) fn finish_workspace_check(&mut self) -> bool {
        if self.project.is_busy() || self.awaited_settings > 0 || !self.cluster.under_way.is_empty() {
            return false;
        }
        self.progress.end(&mut self.outbox);
        for id in std::mem::take(&mut self.verdicts.waiting) {
            let workspace = self.project.workspace();
            let checked =
                workspace.files().filter(|file| file.objects().len() > 0 && !workspace.is_excluded(file.name()));
            let files = checked.count();
            let errors: usize = self.verdicts.shown.values().map(|shown| shown.errors).sum();
            let warnings: usize = self.verdicts.shown.values().map(|shown| shown.warnings).sum();
            let [files_text, errors_text, warnings_text] = [(files, "file"), (errors, "error"), (warnings, "warning")]
                .map(|(count, noun)| wording::count(count, noun));
            self.outbox.show(MessageType::Info, &format!("{errors_text} and {warnings_text} in {files_text}"));
            self.outbox.reply::<ExecuteCommandRequest>(id, Some(untyped(WorkspaceSummary { files, errors, warnings })));
        }
        false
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
        let changes = vec![
            CreateFile { uri: uri.clone(), options: None, annotation_id: None }.into(),
            document_change(uri.clone(), None, vec![TextEdit { range: Range::default(), new_text }]),
        ];
        let params = ApplyWorkspaceEditParams {
            label: Some(crdcheck_ide::EXAMPLE_TITLE.to_owned()),
            edit: WorkspaceEdit { document_changes: Some(changes), ..Default::default() },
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
