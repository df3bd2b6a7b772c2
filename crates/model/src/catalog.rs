//! Where a catalog keeps the schema of a kind.

use crdcheck_diagnostics::wording;

use crate::options::KUBERNETES_VERSION;

const PUBLIC: &str = "https://raw.githubusercontent.com/datreeio/CRDs-catalog/main";
const LAYOUT: &str = "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";
const VARIABLES: [&str; 6] =
    ["Group", "ResourceKind", "ResourceAPIVersion", "KindSuffix", "NormalizedKubernetesVersion", "StrictSuffix"];

/// A folder or a URL with one JSON Schema file for each kind and version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaCatalog {
    template: String,
}

impl SchemaCatalog {
    /// The catalog of datreeio/CRDs-catalog, at its own address.
    pub fn public() -> SchemaCatalog {
        SchemaCatalog::in_folder(PUBLIC)
    }

    /// A folder or a URL in the public catalog's layout. With `""`, addresses start at the catalog's top.
    pub fn in_folder(folder: &str) -> SchemaCatalog {
        let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
        SchemaCatalog { template: format!("{folder}{slash}{LAYOUT}") }
    }

    /// A folder or a URL, or one of kubeconform's templates. The error is one line.
    pub fn at(location: &str) -> Result<SchemaCatalog, String> {
        if !location.contains("{{") {
            return Ok(SchemaCatalog::in_folder(location));
        }
        let mut pieces = location.split("{{");
        let mut template = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (action, rest) = piece.split_once("}}").ok_or("a `{{` in the catalog's template is not closed")?;
            let Some(variable) = action.trim().strip_prefix('.').filter(|name| VARIABLES.contains(name)) else {
                let known = VARIABLES.join(", .");
                return Err(format!("a catalog's template cannot hold {}; it knows .{known}", wording::code(action)));
            };
            template.extend(["{{.", variable, "}}", rest]);
        }
        Ok(SchemaCatalog { template })
    }

    /// The folder or URL that all its files lie below, with a final slash unless it is empty.
    pub fn top(&self) -> &str {
        crate::file_names::split(self.template.split("{{").next().unwrap_or_default()).0
    }

    /// `None` for names that no kind can have: a file must not be able to name any other path.
    pub fn address_of(&self, api_version: &str, kind: &str) -> Option<String> {
        // As in kubeconform, the core group goes by the name of its version.
        let (group, version) = api_version.split_once('/').unwrap_or((api_version, api_version));
        if ![group, version, kind].into_iter().all(is_path_step) {
            return None;
        }
        let first_label = group.split('.').next().unwrap_or(group);
        let suffix = if group == api_version { format!("-{version}") } else { format!("-{first_label}-{version}") };
        let release = format!("v{KUBERNETES_VERSION}.0");
        let values = [group, &kind.to_ascii_lowercase(), version, &suffix, &release, "-strict"];
        let fill = |text: String, (name, value): (&&str, &str)| text.replace(&format!("{{{{.{name}}}}}"), value);
        Some(VARIABLES.iter().zip(values).fold(self.template.clone(), fill))
    }
}

fn is_path_step(name: &str) -> bool {
    name.len() <= 200
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_catalog_has_its_own_address() {
        assert_eq!(
            SchemaCatalog::public().address_of("keda.sh/v1alpha1", "ScaledObject").unwrap(),
            "https://raw.githubusercontent.com/datreeio/CRDs-catalog/main/keda.sh/scaledobject_v1alpha1.json"
        );
    }

    #[test]
    fn templates_are_filled_as_by_kubeconform() {
        let template = "s/{{ .NormalizedKubernetesVersion }}{{.StrictSuffix}}/{{.ResourceKind}}{{ .KindSuffix }}.json";
        let catalog = SchemaCatalog::at(template).unwrap();
        assert_eq!(catalog.top(), "s/");
        assert_eq!(catalog.address_of("a.b.io/v2", "Kite").unwrap(), "s/v1.34.0-strict/kite-a-v2.json");
        assert_eq!(catalog.address_of("v1", "Kite").unwrap(), "s/v1.34.0-strict/kite-v1.json");
        assert!(SchemaCatalog::at("{{.Kind}}.json").is_err() && SchemaCatalog::at("{{.Group").is_err());
    }

    #[test]
    fn an_object_cannot_lead_out_of_the_catalog() {
        let catalog = SchemaCatalog::at("s").unwrap();
        for (api_version, kind) in [("../v1", "A"), ("a.io/v1", "../a"), ("a.io/v1/b", "A"), ("a.io/v1", "A?b")] {
            assert_eq!(catalog.address_of(api_version, kind), None);
        }
    }
}
