//! Downloads of schema files, with retries and a cache on disk.

use std::io::ErrorKind;
use std::time::Duration;

use crdcheck_core::{MAX_REFERENCED_BYTES, Reference, Retrieved, wording};
use crdcheck_project::{READ_LIMIT, paths};

use crate::cache::cache_folder;
use crate::console::Console;
use crate::host::{Host, Response};

/// The last step is the version of the cache's format. A file there has a line with the time of the download, in
/// seconds since 1970, and then the body. For a 404 it has no body.
const CACHE: &str = "crdcheck/downloads-1";
/// For this long the server is not asked again.
const FRESH_FOR: Duration = Duration::from_secs(24 * 60 * 60);
/// Before each further attempt, unless the server names a pause.
const PAUSES: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(1), Duration::from_secs(2)];
const MAX_PAUSE: Duration = Duration::from_secs(30);

pub struct Downloader<'a> {
    host: &'a dyn Host,
    timeout: Duration,
    cache: Option<String>,
    /// Why each old copy had to do.
    stale: Vec<String>,
}

struct Cached {
    is_fresh: bool,
    body: Option<String>,
}

impl<'a> Downloader<'a> {
    pub fn new(host: &'a dyn Host, timeout: Duration) -> Downloader<'a> {
        let cache = cache_folder(host).map(|folder| paths::join(&folder, CACHE));
        Downloader { host, timeout, cache, stale: Vec::new() }
    }

    /// `take` says whether what it was given is of use. Only that is cached.
    pub fn get_all(
        &mut self,
        console: &Console,
        wanted: &[Reference],
        take: &mut dyn FnMut(&Reference, Retrieved) -> bool,
    ) {
        let mut missing = Vec::new();
        for reference in wanted {
            match self.cached(&reference.address) {
                Some(Cached { is_fresh: true, body }) => {
                    log::info!("took {} from the cache", without_credentials(&reference.address));
                    take(reference, Ok(body));
                }
                old => missing.push((reference, old)),
            }
        }
        let urls: Vec<&str> = missing.iter().map(|(reference, _)| reference.address.as_str()).collect();
        let downloaded = self.download(console, &urls);
        for ((reference, old), retrieved) in missing.into_iter().zip(downloaded) {
            match (retrieved, old) {
                (Ok(body), _) => {
                    let entry = format!("{}\n{}", self.host.now().as_secs(), body.as_deref().unwrap_or_default());
                    if let (true, Some(path)) = (take(reference, Ok(body)), self.cache_path(&reference.address)) {
                        // The cache only saves time, so a failure to write it is passed over.
                        let _ = self.host.write(&path, entry.as_bytes());
                    }
                }
                (Err(why), Some(old)) => {
                    self.stale.push(why);
                    take(reference, Ok(old.body));
                }
                (Err(why), None) => drop(take(reference, Err(why))),
            }
        }
    }

    pub fn finish(self, console: &Console) {
        if let Some(why) = self.stale.first() {
            let schemas = wording::count(self.stale.len(), "schema");
            console.note(&format!("took {schemas} from an earlier download, since a new one failed: {why}"));
        }
    }

    /// One result for each URL.
    fn download(&self, console: &Console, urls: &[&str]) -> Vec<Retrieved> {
        let mut results: Vec<Retrieved> = vec![Err("there was no answer".to_owned()); urls.len()];
        let (mut open, mut pauses): (Vec<usize>, _) = ((0..urls.len()).collect(), PAUSES.into_iter());
        while !open.is_empty() {
            console.progress("Downloading", urls.len() - open.len(), urls.len());
            let batch: Vec<String> = open.iter().map(|&at| urls[at].to_owned()).collect();
            batch.iter().for_each(|url| log::info!("downloading {}", without_credentials(url)));
            let responses = self.host.download(&batch, self.timeout, MAX_REFERENCED_BYTES + 1);
            let mut asked_pause = None;
            for (at, response) in std::mem::take(&mut open).into_iter().zip(responses) {
                if let Ok(Response { status: 429 | 500..600, retry_after, .. }) = &response {
                    asked_pause = asked_pause.max(*retry_after);
                    open.push(at);
                }
                results[at] = self.read(response);
            }
            match pauses.next() {
                Some(pause) if !open.is_empty() => self.host.sleep(asked_pause.unwrap_or(pause).min(MAX_PAUSE)),
                _ => break,
            }
        }
        results
    }

    fn read(&self, response: std::io::Result<Response>) -> Retrieved {
        match response {
            Ok(Response { status: 200, body, .. }) => Ok(Some(String::from_utf8_lossy(&body).into_owned())),
            Ok(Response { status: 404, .. }) => Ok(None),
            Ok(Response { status, .. }) => Err(format!("the server answered with status {status}")),
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                Err(format!("no answer within {} s", self.timeout.as_secs()))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    fn cached(&self, url: &str) -> Option<Cached> {
        let text = String::from_utf8(self.host.read(&self.cache_path(url)?, READ_LIMIT).ok()?).ok()?;
        let (seconds, body) = text.split_once('\n')?;
        let age = self.host.now().checked_sub(Duration::from_secs(seconds.parse().ok()?));
        let body = if body.is_empty() { None } else { Some(body.to_owned()) };
        Some(Cached { is_fresh: age.is_some_and(|age| age < FRESH_FOR), body })
    }

    fn cache_path(&self, url: &str) -> Option<String> {
        Some(paths::join(self.cache.as_ref()?, &sha1_smol::Sha1::from(url).digest().to_string()))
    }
}

/// A URL without its user, password and query, which may be secret.
pub fn without_credentials(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let host = authority.rsplit('@').next().unwrap_or(authority);
    format!("{scheme}://{host}{}", path.split('?').next().unwrap_or(path))
}
