//! Old CRDs from git or from a cluster.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use crdcheck_compare::name_of;
use crdcheck_core::cluster::Failure;
use crdcheck_core::formats::NameRule;
use crdcheck_core::{Manifest, wording};
use crdcheck_project::{FilePath, FileType, paths, read_text};

use super::side::Side;
use crate::cluster::{Kubectl, REQUESTS_AT_ONCE};
use crate::host::Host;
use crate::parallel::Pool;
use crate::status::Attempt;

const GIT_TIMEOUT: Duration = Duration::from_secs(120);

/// A failure without a word, as of a search that finds nothing, gives no bytes.
fn git(host: &dyn Host, folder: &str, arguments: &[&str]) -> Attempt<Vec<u8>> {
    let arguments =
        ["-C", folder, "--literal-pathspecs"].into_iter().chain(arguments.iter().copied()).map(str::to_owned);
    let output = host.run("git", &Vec::from_iter(arguments), GIT_TIMEOUT).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "--base needs git, which is not on PATH".to_owned(),
        _ => format!("cannot run git: {error}"),
    })?;
    match String::from_utf8_lossy(&output.stderr).lines().next() {
        Some(complaint) if !output.success => Err(format!("git says: {}", wording::shorten(complaint, 200))),
        _ => Ok(output.stdout),
    }
}

/// The files with CRDs that a revision has at these paths.
pub fn from_git(host: &dyn Host, revision: &str, typed: &[String], new: &Side) -> Attempt<Vec<Arc<Manifest>>> {
    let current_folder = &new.names.current_folder;
    let new_names: BTreeSet<&str> = new.files.iter().map(|file| file.name()).collect();
    let (mut files, mut seen) = (Vec::new(), BTreeSet::new());
    for path in typed {
        let name = FilePath::typed(current_folder, path).name;
        let is_folder = matches!(host.file_type(path), Ok(FileType::Folder));
        let (folder, entry) = match paths::parent(&name) {
            Some(parent) if !is_folder => (parent, paths::file_name(&name)),
            _ => (name.as_str(), "."),
        };
        let tree = format!("{revision}^{{tree}}");
        let tree = git(host, folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", &tree])?;
        let tree = String::from_utf8_lossy(&tree).trim().to_owned();
        if tree.is_empty() {
            let revision = wording::code(revision);
            return Err(format!("git knows no revision {revision}; in a shallow clone, fetch it first"));
        }
        let search = ["grep", "--no-color", "--no-full-name", "-lzF", "CustomResourceDefinition", &tree, "--", entry];
        let listing = git(host, folder, &search)?;
        for line in String::from_utf8_lossy(&listing).split('\0') {
            let Some((_, relative)) = line.split_once(':') else { continue };
            let file = FilePath::named(Some(current_folder), &paths::resolve(folder, relative));
            let is_manifest = !is_folder || crdcheck_project::has_manifest_extension(relative);
            // What is left out of NEW must not look as if it were gone.
            let is_left_out = new.workspace.is_excluded(&file.name)
                || (!new_names.contains(&*file.name) && host.file_type(&file.shown).is_ok());
            if is_manifest && !is_left_out && seen.insert(file.name.clone()) {
                let bytes = git(host, folder, &["cat-file", "blob", &format!("{tree}:./{relative}")])?;
                let (text, _) = read_text(&file, Ok(bytes))?;
                files.push(Arc::new(Manifest::parse(&format!("{revision}:{}", file.shown), text)));
            }
        }
    }
    Ok(files)
}

/// The cluster's CRDs of the names that the new files have.
pub fn from_cluster(kubectl: Kubectl, new: &[Arc<Manifest>]) -> Attempt<Vec<Arc<Manifest>>> {
    let names = new.iter().flat_map(|file| file.crds()).map(name_of);
    let names: BTreeSet<&str> = names.filter(|name| NameRule::DnsSubdomain.accepts(name)).collect();
    let fetch = |name: &str| {
        let text = match kubectl.get(&format!("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{name}")) {
            Ok(text) => text,
            Err(Failure::NotFound) => return Ok(None),
            Err(Failure::Other(why)) => return Err(format!("cannot get the CRD {name} from the cluster: {why}")),
            Err(_) => return Err(format!("the cluster does not let you get the CRD {name}")),
        };
        // It comes on one line, where no place could be told from another.
        let text = serde_json::from_str(&text).map(|crd: serde_json::Value| format!("{crd:#}\n"));
        let text = text.map_err(|_| format!("the cluster's answer for the CRD {name} is not JSON"))?;
        Ok(Some(Arc::new(Manifest::parse(&format!("cluster:{name}"), text))))
    };
    let pool = Pool { host: kubectl.host, threads: REQUESTS_AT_ONCE };
    pool.map(Vec::from_iter(names), fetch).into_iter().filter_map(Result::transpose).collect()
}
