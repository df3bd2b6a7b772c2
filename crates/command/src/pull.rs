//! `crdcheck pull`: a cluster's OpenAPI documents, saved as it serves them, for `--schema`.

use crdcheck_core::cluster::{Cluster, INDEX_PATH, LOSSY_NOTICE, PULLED_SUFFIX, V2_PATH};
use crdcheck_core::wording;
use crdcheck_project::paths;

use crate::cluster::{Kubectl, REQUESTS_AT_ONCE};
use crate::console::Console;
use crate::host::Stream;
use crate::parallel::Pool;
use crate::printable;
use crate::saving::save;
use crate::status::{Attempt, NO_ERRORS};

const V2_STEM: &str = "all";

pub fn run(kubectl: Kubectl, console: &Console, folder: &str) -> Attempt<u8> {
    let (host, mut cluster) = (kubectl.host, Cluster::default());
    cluster.reply(INDEX_PATH, kubectl.get(INDEX_PATH))?;
    let file_name = |stem: &str| format!("{}{PULLED_SUFFIX}", stem.replace('/', "_"));
    let mut wanted: Vec<(String, &str)> = match cluster.group_versions() {
        Some(index) => index.iter().map(|(api_version, request)| (file_name(api_version), &*request.path)).collect(),
        None => {
            console.note(LOSSY_NOTICE);
            vec![(file_name(V2_STEM), V2_PATH)]
        }
    };
    wanted.sort();

    let fetch = |(name, path): &(String, &str)| {
        let text = kubectl.get(path).map_err(|failure| failure.message(path))?;
        Cluster::default().reply(path, Ok(text.clone()))?;
        Ok((paths::join(folder, name), text))
    };
    let mut saved = 0;
    Pool { host, threads: REQUESTS_AT_ONCE }.each(wanted.iter().collect(), fetch, |fetched: Attempt<_>| {
        match fetched {
            Ok((file, text)) => {
                save(host, &file, &text)?;
                saved += 1;
            }
            // One aggregated API that is down should not cost all the others.
            Err(problem) => console.problem(&problem),
        }
        console.progress("Fetching", saved, wanted.len());
        Ok(())
    })?;

    let mut stale: Vec<_> = host.list(folder).unwrap_or_default().into_iter().map(|entry| entry.name).collect();
    stale.retain(|name| name.ends_with(PULLED_SUFFIX) && !wanted.iter().any(|(wanted, _)| wanted == name));
    stale.sort();
    if !stale.is_empty() {
        console.note(&format!(
            "this cluster does not serve what is in {}; delete what you no longer want",
            stale.join(", ")
        ));
    }
    let folder = printable::line(folder);
    let summary = format!("Saved {}; use them with --schema {folder}\n", wording::count(saved, "OpenAPI document"));
    console.print(Stream::Stdout, summary.as_bytes()).map(|()| NO_ERRORS)
}
