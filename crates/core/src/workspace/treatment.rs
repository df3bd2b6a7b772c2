//! Whether a file is checked, and as what.

use crdcheck_checks::documents;
use crdcheck_model::{Manifest, file_names};

use super::Workspace;
use super::charts::ChartPart;
use crate::pipeline::{Role, is_near_miss};

/// The output of `kustomize build` or `helm template` is checked as a file of this name in the folder that was built.
pub const OUTPUT_FILE: &str = "<rendered>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Check(Role),
    /// It is no YAML until a template engine has run.
    Template,
    /// It holds no object, but something that was meant to be one.
    NearMiss,
    Skip,
}

impl Workspace {
    pub(super) fn treatment(&self, file: &Manifest) -> Treatment {
        let name = file.name();
        if self.is_excluded(name) {
            return Treatment::Skip;
        } else if is_output(name) {
            let is_empty = file.source.tree.documents().all(|document| document.root().is_none());
            return if is_empty { Treatment::Skip } else { Treatment::Check(Role::Resource) };
        } else if self.options.strict {
            return Treatment::Check(Role::Resource);
        }
        let (part, is_patch) = (self.charts.part(name), self.builds.is_patch(name));
        if self.builds.is_data(name) || (part == Some(ChartPart::Values) && !has_metadata(file)) {
            Treatment::Skip
        } else if file.has_template_braces() {
            Treatment::Template
        } else if let Some(part @ (ChartPart::Template | ChartPart::Fragment)) = part {
            treatment_in_chart(file, part)
        } else if file.is_manifest() || documents::hides_a_manifest(file) || self.is_broken_kustomization(file) {
            Treatment::Check(if is_patch { Role::Patch } else { Role::Resource })
        } else if !is_patch && file.strays().any(|(node, _)| is_near_miss(node)) {
            Treatment::NearMiss
        } else {
            Treatment::Skip
        }
    }

    /// It needs no `kind`. Without its syntax error, the errors that its patches would have cured make no sense.
    fn is_broken_kustomization(&self, file: &Manifest) -> bool {
        self.builds.has_any_in(file.name()) && file.source.first_error().is_some()
    }

    pub(super) fn is_checked(&self, file: &Manifest) -> bool {
        matches!(self.treatment(file), Treatment::Check(_))
    }

    pub(super) fn is_read_by_kustomize(&self, name: &str) -> bool {
        !self.options.strict && !is_stream(name) && self.builds.is_read_by_kustomize(name)
    }

    /// The file as its first reader will read it.
    pub(super) fn as_read<'a>(&self, file: &'a Manifest) -> &'a Manifest {
        if self.is_read_by_kustomize(file.name()) { file.as_kustomize_reads().unwrap_or(file) } else { file }
    }

    /// The same for a file whose CRDs are finished. Those of a template, a patch or an excluded file are not.
    pub(super) fn with_finished_crds<'a>(&self, file: &'a Manifest) -> Option<&'a Manifest> {
        match self.treatment(file) {
            Treatment::Check(Role::Resource | Role::Fragment) => Some(self.as_read(file)),
            Treatment::Template if self.charts.part(file.name()).is_none() => Some(file),
            _ => None,
        }
    }
}

fn is_output(name: &str) -> bool {
    name.ends_with(OUTPUT_FILE)
}

/// An output, or `<stdin>`. No kustomization can read it, or mean it as a patch.
pub fn is_stream(name: &str) -> bool {
    name.ends_with('>')
}

fn has_metadata(file: &Manifest) -> bool {
    file.objects().any(|object| !object.meta("name").is_empty())
}

/// What is sound YAML as it stands can be checked for what is there.
fn treatment_in_chart(file: &Manifest, part: ChartPart) -> Treatment {
    let is_sound = file.is_manifest() && file.source.first_error().is_none() && file.strays().next().is_none();
    let is_helper = file_names::split(file.name()).1.starts_with('_');
    if !is_sound || is_helper {
        Treatment::Template
    } else if part == ChartPart::Fragment {
        Treatment::Check(Role::Fragment)
    } else if file.source.text().contains("{{") {
        Treatment::Check(Role::Template)
    } else {
        Treatment::Check(Role::Resource)
    }
}
