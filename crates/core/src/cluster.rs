//! Schemas from a cluster, without I/O: this names the API paths that it wants, and a host hands in the replies.
//!
//! OpenAPI v3 comes first: the index, then the group-versions in use. Only if the index is a 404 does it get a kind's
//! CRD by name and, failing that, OpenAPI v2. It never lists CRDs.

use std::sync::Arc;

use crdcheck_diagnostics::{Source, wording};
use crdcheck_model::{Document, KubernetesVersion, Manifest, Origin};
use crdcheck_yaml::Node;
use rustc_hash::FxHashMap;

pub const INDEX_PATH: &str = "/openapi/v3";
pub const V2_PATH: &str = "/openapi/v2";
pub const VERSION_PATH: &str = "/version";
/// How the names of the files that `crdcheck pull` saves end.
pub const PULLED_SUFFIX: &str = ".openapi.json";
/// Every API server has this.
const CORE_PATH: &str = "/api/v1";
const CRDS_PATH: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
/// The names of a cluster's texts start with this, and go on with their API path.
pub const NAME_PREFIX: &str = "cluster:";
pub const LOSSY_NOTICE: &str = "the cluster has no OpenAPI v3; schemas from its OpenAPI v2 are lossy (no defaults, `nullable` or `oneOf`), so less is checked";

/// A `GET` of JSON.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Request {
    pub path: String,
    /// A file name that changes whenever the reply does, if there is one.
    pub cache_key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    NotFound,
    Forbidden,
    Other(String),
}

impl Failure {
    pub fn from_status(status: u16) -> Failure {
        match status {
            404 => Failure::NotFound,
            403 => Failure::Forbidden,
            401 => Failure::Other("you are not logged in (status 401)".to_owned()),
            _ => Failure::Other(format!("it answered with status {status}")),
        }
    }

    /// kubectl gives the status only as text, after any lines of logging.
    pub fn from_kubectl(stderr: &str) -> Failure {
        let mut lines = stderr.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_verdict =
            |line: &&str| ["error", "Error", "Unable", "The connection"].iter().any(|start| line.starts_with(start));
        match lines
            .clone()
            .rfind(is_verdict)
            .or_else(|| lines.next_back())
            .unwrap_or("kubectl failed and gave no reason")
        {
            line if line.starts_with("Error from server (NotFound)") => Failure::NotFound,
            line if line.starts_with("Error from server (Forbidden)") => Failure::Forbidden,
            line => Failure::Other(line.trim_start_matches("error: ").to_owned()),
        }
    }

    pub fn message(&self, path: &str) -> String {
        let why = match self {
            Failure::NotFound => "it is not there (status 404)".to_owned(),
            Failure::Forbidden => "you may not read it (status 403)".to_owned(),
            Failure::Other(why) => wording::shorten(why, 240),
        };
        format!("cannot get {} from the cluster: {why}", without_query(path))
    }
}

/// The arguments with which kubectl fetches a path.
pub fn kubectl_arguments(context: Option<&str>, path: &str) -> Vec<String> {
    // A `kuberc` may give `get` defaults that `--raw` refuses, unless those flags are given.
    let arguments = ["get", "--raw", path, "--output=", "--selector=", "--watch=false"].map(str::to_owned);
    arguments.into_iter().chain(context.map(|context| format!("--context={context}"))).collect()
}

#[derive(Default)]
pub struct Cluster {
    /// By API path. `None` is a refusal that has a fallback.
    replies: FxHashMap<String, Option<Reply>>,
    has_failed: bool,
    asks_for_version: bool,
}

enum Reply {
    /// By `apiVersion`.
    Index(FxHashMap<String, Request>),
    Document(Document),
    /// Each kind's plural.
    Discovery(FxHashMap<String, String>),
    Crd(Arc<Manifest>),
    Version(KubernetesVersion),
}

/// Where a cluster has a kind's schema.
pub enum Held<'a> {
    Document(&'a Document),
    Crd(&'a Arc<Manifest>),
}

impl Cluster {
    /// One that is also asked for its version of Kubernetes, which then judges where no other is chosen.
    pub fn with_version() -> Cluster {
        Cluster { asks_for_version: true, ..Cluster::default() }
    }

    /// The next thing to fetch for a kind.
    pub fn request_for(&self, api_version: &str, kind: &str, is_built_in: &dyn Fn() -> bool) -> Option<Request> {
        if self.has_failed { None } else { self.locate(api_version, kind, is_built_in).err() }
    }

    pub fn find(&self, api_version: &str, kind: &str, is_built_in: &dyn Fn() -> bool) -> Option<Held<'_>> {
        self.locate(api_version, kind, is_built_in).ok()?
    }

    /// Whether all has been fetched that tells if the cluster has a built-in kind.
    pub fn has_answered(&self, api_version: &str, kind: &str) -> bool {
        self.locate(api_version, kind, &|| true).is_ok()
    }

    /// What the index lists, by `apiVersion`.
    pub fn group_versions(&self) -> Option<&FxHashMap<String, Request>> {
        if let Some(Reply::Index(index)) = self.replies.get(INDEX_PATH)? { Some(index) } else { None }
    }

    /// Every `(apiVersion, kind)` in the documents fetched so far.
    pub fn kinds(&self) -> Vec<(String, String)> {
        self.documents().flat_map(Document::kinds).collect()
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.replies.values().flatten().filter_map(|reply| match reply {
            Reply::Document(document) => Some(document),
            _ => None,
        })
    }

    pub fn notice(&self) -> Option<&'static str> {
        self.replies.contains_key(V2_PATH).then_some(LOSSY_NOTICE)
    }

    /// As the cluster gives it, which may be none that we know.
    pub fn version(&self) -> Option<KubernetesVersion> {
        if let Some(Reply::Version(version)) = self.replies.get(VERSION_PATH)? { Some(*version) } else { None }
    }

    pub fn version_request(&self) -> Option<Request> {
        let is_wanted = self.asks_for_version && !self.has_failed && !self.replies.contains_key(VERSION_PATH);
        is_wanted.then(|| Request { path: VERSION_PATH.to_owned(), cache_key: None })
    }

    /// The error is the one message to show. After it, nothing more is asked for.
    pub fn reply(&mut self, path: &str, reply: Result<String, Failure>) -> Result<(), String> {
        let read = reply.and_then(|text| read(path, text).map_err(Failure::Other));
        let has_fallback = |failure: &Failure| match failure {
            // The default version stands in, and reports say which one judged.
            _ if path == VERSION_PATH => true,
            Failure::NotFound => path == INDEX_PATH || path.starts_with("/apis/"),
            Failure::Forbidden => path.starts_with(CRDS_PATH),
            Failure::Other(_) => false,
        };
        if let Some(failure) = read.as_ref().err().filter(|failure| !has_fallback(failure)) {
            self.has_failed = true;
            return Err(failure.message(path));
        }
        self.replies.insert(path.to_owned(), read.ok());
        Ok(())
    }

    /// Takes a stored reply, unless it is damaged.
    pub fn cached(&mut self, path: &str, text: String) -> bool {
        read(path, text).map(|reply| self.replies.insert(path.to_owned(), Some(reply))).is_ok()
    }

    /// `Err` is what has to be fetched to tell.
    fn locate(
        &self,
        api_version: &str,
        kind: &str,
        is_built_in: &dyn Fn() -> bool,
    ) -> Result<Option<Held<'_>>, Request> {
        let get = |path: &str| self.replies.get(path).ok_or_else(|| Request { path: path.to_owned(), cache_key: None });
        // What a file says must not be able to name any other path.
        let Some(prefix) = api_path(api_version) else { return Ok(None) };
        let reply = if let Some(Reply::Index(index)) = get(INDEX_PATH)? {
            let Some(request) = index.get(api_version) else { return Ok(None) };
            self.replies.get(&request.path).ok_or_else(|| request.clone())?
        } else if let Some((group, _)) = api_version.split_once('/')
            && !is_built_in()
        {
            let Some(Reply::Discovery(plurals)) = get(&format!("/{prefix}"))? else {
                // The 404 means that the group is not there only if some API server gave it.
                return get(CORE_PATH).map(|_| None);
            };
            let Some(plural) = plurals.get(kind) else { return Ok(None) };
            match get(&format!("{CRDS_PATH}/{plural}.{group}"))? {
                None => get(V2_PATH)?,
                crd => crd,
            }
        } else {
            get(V2_PATH)?
        };
        Ok(match reply {
            Some(Reply::Document(document)) => Some(Held::Document(document)),
            Some(Reply::Crd(manifest)) => Some(Held::Crd(manifest)),
            _ => None,
        })
    }
}

fn read(path: &str, text: String) -> Result<Reply, String> {
    let name = format!("{NAME_PREFIX}{}", without_query(path));
    let unexpected = |what: &str| format!("its answer is not {what}");
    if path.starts_with(CRDS_PATH) {
        let manifest = Manifest::parse(&name, text);
        let is_crd = !manifest.crds().is_empty() && manifest.source.first_error().is_none();
        return if is_crd { Ok(Reply::Crd(Arc::new(manifest))) } else { Err(unexpected("a CRD")) };
    }
    let source = Arc::new(Source::parse(name, text));
    let root = if source.first_error().is_none() { source.first_root() } else { None };
    let field = |name| root?.get(name);
    if path == INDEX_PATH {
        field("paths").map(read_index).ok_or_else(|| unexpected("an OpenAPI index"))
    } else if path == VERSION_PATH {
        let version = field("gitVersion").and_then(|version| KubernetesVersion::read(version.as_str()?));
        version.map(Reply::Version).ok_or_else(|| unexpected("a version"))
    } else if path.starts_with("/openapi/") {
        Document::open(&source, Origin::Cluster)
            .and_then(Result::ok)
            .map(Reply::Document)
            .ok_or_else(|| unexpected("an OpenAPI document"))
    } else {
        field("resources").map(read_discovery).ok_or_else(|| unexpected("a list of API resources"))
    }
}

fn read_index(paths: Node) -> Reply {
    let requests = paths.entries().filter_map(|entry| {
        let api_version = entry.name.strip_prefix("apis/").or_else(|| entry.name.strip_prefix("api/"))?;
        api_path(api_version).filter(|path| path == entry.name)?;
        let url = entry.value.get("serverRelativeURL").and_then(|url| url.as_str()).unwrap_or_default();
        let is_hash =
            |hash: &&str| (1..=128).contains(&hash.len()) && hash.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let hash = url.split_once("?hash=").map(|(_, hash)| hash).filter(is_hash);
        let request = Request {
            path: format!(
                "{INDEX_PATH}/{}{}",
                entry.name,
                hash.map(|hash| format!("?hash={hash}")).unwrap_or_default()
            ),
            cache_key: hash.map(|hash| format!("{:.100}-{hash}.json", api_version.replace('/', "_"))),
        };
        Some((api_version.to_owned(), request))
    });
    Reply::Index(requests.collect())
}

fn read_discovery(resources: Node) -> Reply {
    let plurals = resources.items().filter_map(|resource| {
        let text = |name| Some(resource.get(name)?.as_str()?.to_owned());
        Some((text("kind")?, text("name").filter(|plural| is_path_step(plural))?))
    });
    Reply::Discovery(plurals.collect())
}

/// `apis/G/V`, or `api/v1`.
fn api_path(api_version: &str) -> Option<String> {
    match api_version.split_once('/') {
        None => (api_version == "v1").then(|| "api/v1".to_owned()),
        Some((group, version)) => (is_path_step(group) && is_path_step(version)).then(|| format!("apis/{api_version}")),
    }
}

fn is_path_step(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    text.len() <= 253 && text.starts_with(is_plain) && text.chars().all(|c| is_plain(c) || matches!(c, '.' | '-'))
}

fn without_query(path: &str) -> &str {
    path.split('?').next().unwrap_or(path)
}
