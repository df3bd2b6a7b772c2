//! Gets the workspace the files that it asks for: from catalogs, modelines and kustomizations.

use crdcheck_core::{Needs, Reference, Referrer, Workspace};
use crdcheck_model::file_names::is_url;
use crdcheck_project::read_references;

use crate::arguments::Check;
use crate::console::Console;
use crate::disk;
use crate::download::{Downloader, without_credentials};
use crate::parallel::Pool;
use crate::setup::Names;

/// A schema that may be there and cannot be had is a problem of the run.
pub fn resolve(
    pool: Pool,
    console: &Console,
    arguments: &Check,
    names: &mut Names,
    workspace: &mut Workspace,
    needs: &Needs,
) {
    let may_download = |reference: &Reference| {
        is_url(&reference.address)
            && (reference.referrer == Referrer::Catalog
                || (reference.referrer == Referrer::Modeline && arguments.download_modelines))
    };
    let mut downloader = Downloader::new(pool.host, arguments.access.timeout());
    let mut failures = Vec::new();
    loop {
        let (remote, local): (Vec<_>, Vec<_>) = workspace.wanted(needs).into_iter().partition(may_download);
        if remote.is_empty() && local.is_empty() {
            break;
        }
        for (reference, retrieved) in read_references(local, &|request| disk::answer(pool, request)) {
            // A modeline is only a hint for editors, so a bad one is a warning on its object.
            if let (Err(why), Referrer::Catalog) = (workspace.set_referenced(&reference, retrieved), reference.referrer)
            {
                failures.push(format!("cannot take a schema from {}: {why}", names.shown(&reference.address)));
            }
        }
        for reference in &remote {
            names.add(&reference.address, without_credentials(&reference.address));
        }
        downloader.get_all(console, &remote, &mut |reference, retrieved| {
            let outcome = workspace.set_referenced(reference, retrieved);
            failures.extend(
                outcome.as_ref().err().map(|why| format!("cannot get {}: {why}", names.shown(&reference.address))),
            );
            outcome.is_ok()
        });
    }
    downloader.finish(console);
    report(console, &failures);
}

/// When the network is down, every kind fails alike.
fn report(console: &Console, failures: &[String]) {
    const MAX_SHOWN: usize = 5;
    failures.iter().take(MAX_SHOWN).for_each(|failure| console.problem(failure));
    if failures.len() > MAX_SHOWN {
        console.problem(&format!("and so for {} more schemas", failures.len() - MAX_SHOWN));
    }
}
