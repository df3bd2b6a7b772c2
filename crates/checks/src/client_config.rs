//! Where a webhook is called: a CRD's conversion and the admission configurations share these rules.

use crdcheck_diagnostics::{Code, Finding, Reason};
use crdcheck_formats::NameRule;
use crdcheck_formats::url::Url;
use crdcheck_model::Path;

/// Checks a `clientConfig`.
pub fn check(path: &Path, code: &'static Code, findings: &mut Vec<Finding>) {
    let (url, service) = (path.get("url"), path.get("service"));
    match (url.present(), service.present()) {
        (Some(_), None) => findings.extend(url_fault(&url, code)),
        (None, Some(_)) => check_service(&service, code, findings),
        (None, None) => {
            let message = "set exactly one of `url`, `service`; found neither";
            findings.push(path.error(code, Reason::Required, message).needs_whole());
        }
        (Some(_), Some(_)) => {
            let finding = path.error(code, Reason::Required, "set exactly one of `url`, `service`; found both");
            findings.push(finding.at(url.key_span()).related(service.key_span(), "`service` is set here"));
        }
    }
}

fn url_fault(path: &Path, code: &'static Code) -> Option<Finding> {
    let url = match Url::parse(path.str()) {
        Ok(url) => url,
        Err(problem) => return Some(path.error(code, Reason::Required, format!("`url` is not a URL: {problem}"))),
    };
    let faults = [
        (url.scheme != "https", "must start with `https://`"),
        (url.host.is_empty(), "must name a host"),
        (url.user.is_some(), "must not hold a user name or password"),
        (url.query.is_some_and(|query| !query.is_empty()), "must not have a query"),
        (!url.fragment.is_empty(), "must not have a fragment"),
    ];
    let (_, fault) = faults.into_iter().find(|(is_faulty, _)| *is_faulty)?;
    Some(path.error(code, Reason::Invalid, format!("a webhook's `url` {fault}")))
}

fn check_service(service: &Path, code: &'static Code, findings: &mut Vec<Finding>) {
    for (name, other) in [("name", "namespace"), ("namespace", "name")] {
        if service.get(name).str().is_empty() {
            let mut finding = service.get(name).required(code);
            // The server reports each of the two on the other.
            let sibling = service.get(other);
            finding.causes[0].field = sibling.field();
            if service.get(name).node().is_none() && sibling.node().is_some() {
                finding.span = sibling.key_span();
                finding.message = format!("a service needs a `{name}` beside its `{other}`");
            }
            findings.push(finding);
        }
    }
    let port = service.get("port");
    if let Some(number) = port.node().and_then(|node| node.as_i64()).filter(|number| !(1..=65535).contains(number)) {
        findings.push(port.error(code, Reason::Invalid, format!("`port` must be from 1 to 65535; found {number}")));
    }
    let path = service.get("path");
    let problem = match path.str().strip_prefix('/') {
        _ if matches!(path.str(), "" | "/") => None,
        None => Some("`path` must start with `/`".to_owned()),
        Some(rest) => (rest.strip_suffix('/').unwrap_or(rest).split('/'))
            .find_map(|segment| NameRule::DnsSubdomain.problem(segment))
            .map(|problem| format!("each segment of `path` {problem}")),
    };
    findings.extend(problem.map(|message| path.error(code, Reason::Invalid, message)));
}
