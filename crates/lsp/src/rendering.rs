//! Runs Kustomize and Helm for the project. Only a command or the editor's own start-up options turn this on.

use crdcheck_core::{Manifest, wording};
use crdcheck_project::Output;
use crdcheck_project::render::{self, Root, RootKind};

use crate::needs::{Access, Need, Purpose};
use crate::protocol::{RenderParams, RenderRequest, Rendered};
use crate::server::Server;
use crate::uri;

impl Server {
    pub(crate) fn start_rendering_roots(&mut self) {
        for root in self.project.take_roots_to_render() {
            self.begin_progress("Rendering");
            let is_chart = root.kind == RootKind::Chart;
            let helm_flags = if is_chart { render::helm_flags(self.project.workspace(), &root) } else { Vec::new() };
            let purpose = Purpose::Rendering(root.clone());
            match self.access {
                Access::Host { .. } => self.outbox.need(Need::Render { root, helm_flags }, purpose),
                Access::Client => {
                    let (tool, flags) = if is_chart {
                        ("helm", helm_flags)
                    } else {
                        ("kustomize", vec![render::kustomize_flag(&root)])
                    };
                    let params = RenderParams { tool: tool.to_owned(), folder: uri::from_name(root.folder()), flags };
                    self.outbox.request::<RenderRequest>(params, purpose);
                }
            }
        }
    }

    pub(crate) fn client_rendered(&mut self, root: Root, result: Result<Rendered, String>) {
        let output = match result {
            Ok(Rendered { output, wrapper }) => Ok(Output {
                text: output,
                wrapper_folder: wrapper.as_ref().map(uri::to_folder_name).unwrap_or_default(),
            }),
            Err(why) => Err(format!("cannot render {}: {}", root.file, wording::shorten(&why, 2000))),
        };
        self.rendered(root, output);
    }

    pub(crate) fn rendered(&mut self, root: Root, output: Result<Output, String>) {
        if let Err(message) = &output {
            self.outbox.complain(wording::shorten(message, 600));
        }
        self.project.rendered(root, output);
    }

    /// An output may hold kinds that none of its files names.
    pub(crate) fn fetch_schemas_for_outputs(&mut self) {
        let workspace = self.project.workspace();
        let requests = |output: &Manifest| workspace.cluster_requests_for(output);
        let requests = self.project.outputs().flat_map(requests).collect();
        self.fetch_all(requests);
    }
}
