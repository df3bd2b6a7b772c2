//! A `--previous` object that nothing replaces. Its update was meant to be checked, and was checked as a create.

use crdcheck_core::{Workspace, wording};

use crate::arguments::Check;
use crate::console::Console;
use crate::inputs::{self, File};
use crate::parallel::Pool;

pub fn report(pool: Pool, console: &Console, arguments: &Check, workspace: &Workspace, files: &[File]) {
    // Rendering may give objects other names than their files do.
    if arguments.previous.is_empty() || arguments.quiet || arguments.render {
        return;
    }
    let replaced = inputs::map(pool, workspace, files, |file| workspace.replaced_by(file));
    let unmatched = workspace.stored_objects_except(replaced.into_iter().flatten().collect());
    if !unmatched.is_empty() {
        let (count, names) = (wording::count(unmatched.len(), "object"), wording::all(unmatched));
        console.note(&format!("nothing has the kind, namespace and name of {count} in --previous: {names}"));
    }
}
