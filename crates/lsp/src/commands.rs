//! `workspace/executeCommand`.

use crdcheck_core::words;
use serde_json::Value;

use crate::needs::Purpose;
use crate::rpc::{self, Loudness, object};
use crate::{Server, uri};

const CHECK_WORKSPACE: &str = "crdcheck.server.checkWorkspace";
const USE_CLUSTER: &str = "crdcheck.server.useCluster";
const STOP_USING_CLUSTER: &str = "crdcheck.server.stopUsingCluster";
pub const CREATE_EXAMPLE: &str = "crdcheck.server.createExample";
pub const ALL: [&str; 4] = [CHECK_WORKSPACE, USE_CLUSTER, STOP_USING_CLUSTER, CREATE_EXAMPLE];

impl Server {
    pub(crate) fn execute(&mut self, id: Value, params: &Value) {
        let argument = &params["arguments"][0];
        match params["command"].as_str().unwrap_or_default() {
            CHECK_WORKSPACE => {
                self.begin_progress("Checking the workspace");
                self.read_everything();
                return self.verdicts.waiting.push(id);
            }
            USE_CLUSTER => self.use_cluster(argument.as_str()),
            STOP_USING_CLUSTER => self.stop_using_cluster(),
            CREATE_EXAMPLE if self.create_example(argument).is_some() => {}
            CREATE_EXAMPLE => return self.outbox.refuse(&id, rpc::INVALID_PARAMS, "there is no CRD at that place"),
            _ => return self.outbox.refuse(&id, rpc::INVALID_PARAMS, "unknown command"),
        }
        self.outbox.reply(&id, &Value::Null);
    }

    /// The last resort of a step: once nothing is under way either, the background work is over.
    pub(crate) fn finish_workspace_check(&mut self) -> bool {
        if self.index.is_busy() || self.configs.awaited_settings > 0 || !self.cluster.under_way.is_empty() {
            return false;
        }
        self.end_progress();
        for id in std::mem::take(&mut self.verdicts.waiting) {
            let is_checked = |name| !self.workspace.is_excluded(name);
            let files =
                self.workspace.files().filter(|file| file.objects().len() > 0 && is_checked(file.name())).count();
            let errors: usize = self.verdicts.shown.values().map(|shown| shown.errors).sum();
            let warnings: usize = self.verdicts.shown.values().map(|shown| shown.warnings).sum();
            let [files_text, errors_text, warnings_text] = [(files, "file"), (errors, "error"), (warnings, "warning")]
                .map(|(count, noun)| words::count(count, noun));
            self.outbox.show(Loudness::Info, &format!("{errors_text} and {warnings_text} in {files_text}"));
            self.outbox.reply(&id, &object! {"files": files, "errors": errors, "warnings": warnings});
        }
        false
    }

    /// Asks the client to make a new file beside the CRD's. `place` has a `textDocument` and a `position`.
    fn create_example(&mut self, place: &Value) -> Option<()> {
        let name = uri::to_name(place["textDocument"]["uri"].as_str()?);
        let file = self.open_file(&name)?;
        let text = crdcheck_ide::example_resource(&self.workspace, &file, Some(self.offset_in(&file, place)))?;
        let (stem, _) = name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((&name, ""));
        let numbered = (2..).map(|number| format!("{stem}.example-{number}.yaml"));
        let mut names = std::iter::once(format!("{stem}.example.yaml")).chain(numbered);
        let free = names.find(|name| !self.index.listed.contains(name) && !self.documents.contains_key(name))?;

        let uri = uri::from_name(&free);
        let start = || object! {"line": 0, "character": 0};
        let edit = object! {"range": object! {"start": start(), "end": start()}, "newText": text};
        let mut document = object! {"uri": uri.as_str()};
        document["version"] = Value::Null;
        let changes = vec![
            object! {"kind": "create", "uri": uri.as_str()},
            object! {"textDocument": document, "edits": vec![edit]},
        ];
        let params = object! {"label": crdcheck_ide::EXAMPLE_TITLE, "edit": object! {"documentChanges": changes}};
        self.outbox.request("workspace/applyEdit", params, Purpose::ShowDocument { uri });
        Some(())
    }

    pub(crate) fn example_created(&mut self, uri: &str, applied: bool) {
        let name = uri::to_name(uri);
        if !applied {
            self.outbox.show(Loudness::Error, &format!("{} could not be created", uri::file_name(&name)));
        } else if self.client.shows_documents {
            self.outbox.request("window/showDocument", object! {"uri": uri, "takeFocus": true}, Purpose::Nothing);
        } else {
            self.outbox.show(Loudness::Info, &format!("the example is in {}", uri::file_name(&name)));
        }
    }
}
