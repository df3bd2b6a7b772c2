//! "Convert to a CRD", for a file that holds a bare JSON Schema.

use crdcheck_core::convert::{CrdNames, convert, is_bare_schema};
use crdcheck_core::{Manifest, wording};

pub const CONVERT_TITLE: &str = "Convert to a CRD";

/// The group is a stand-in, and the kind comes from the title. What was loosened is said in comments at the top.
pub fn converted_crd(file: &Manifest) -> Option<String> {
    let root = file.source.first_root().filter(|root| is_bare_schema(*root))?;
    let title = root.get("title").and_then(|title| title.as_str()).unwrap_or_default();
    let title = title.strip_suffix("Spec").unwrap_or(title);
    let is_kind = title.len() < 50
        && title.starts_with(|c: char| c.is_ascii_uppercase())
        && title.chars().all(|c| c.is_ascii_alphanumeric());
    let names = CrdNames {
        group: "example.com".to_owned(),
        kind: if is_kind { title } else { "Example" }.to_owned(),
        version: "v1".to_owned(),
        plural: None,
        is_namespaced: true,
    };
    let conversion = convert(&names, &file.source, None).ok()?;
    let mut text = String::new();
    for loosened in &conversion.loosened {
        let remark = format!("{}: {}", loosened.path, loosened.message);
        text.extend(["# ", &remark.replace(|c| !wording::is_printable(c), " "), "\n"]);
    }
    Some(text + &conversion.crd)
}
