//! What can be made of an open document: types, schemas and a reference of its CRDs, or a CRD of its JSON Schema.

use crdcheck_core::types;
use lsp_types::Uri;
use serde::{Deserialize, Serialize};

use crate::server::Server;
use crate::uri;

/// The argument of `crdcheck.server.generate`.
#[derive(Deserialize)]
pub struct Generate {
    uri: Uri,
    format: Format,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Typescript,
    JsonSchema,
    Markdown,
    Crd,
}

#[derive(Serialize)]
pub struct Generated {
    /// A file name that would suit it.
    name: String,
    text: String,
}

impl Server {
    pub(crate) fn generate(&self, Generate { uri, format }: Generate) -> Result<Vec<Generated>, String> {
        let name = uri::to_name(&uri);
        let file = self.project.workspace().file(&name).ok_or("that document is not open")?;
        let files = match format {
            Format::Typescript => vec![("types.ts".to_owned(), types::typescript(&[file])?)],
            Format::JsonSchema => types::json_schemas(&[file])?,
            Format::Markdown => vec![("reference.md".to_owned(), types::markdown(&[file])?)],
            Format::Crd => {
                let crd = crdcheck_ide::converted_crd(file).ok_or("found no JSON Schema that can be converted")?;
                vec![("crd.yaml".to_owned(), crd)]
            }
        };
        Ok(files.into_iter().map(|(name, text)| Generated { name, text }).collect())
    }
}
