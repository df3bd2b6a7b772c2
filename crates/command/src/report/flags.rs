//! Help in the command line's own terms. The checks name no flag, since an editor and a page have none.

use crdcheck_core::{Finding, SUPPLY_A_SCHEMA, TEMPLATE, UNDOWNLOADED_MODELINE};

pub fn name_in_help(finding: &mut Finding) {
    let Some(help) = &mut finding.help else { return };
    let with_flags = if finding.code == &TEMPLATE {
        "use `--render`, or pipe the chart in: `helm template --include-crds . | crdcheck check -`"
    } else if help == SUPPLY_A_SCHEMA {
        "supply its CRD beside this file or with `--schema`, or use `--catalog` or `--cluster`"
    } else if help == UNDOWNLOADED_MODELINE {
        "it may be newer than the catalog; `--download-modelines` uses the schema that this file names"
    } else {
        return;
    };
    *help = with_flags.to_owned();
}
