//! Downloads. ureq follows redirects, and takes its proxy from `HTTPS_PROXY`, `NO_PROXY` and their like.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use crdcheck_command::Response;
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

/// It trusts the certificates that the system does, so a company's own authority works.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, and the other provider takes minutes to compile")]
pub fn agent(timeout: Duration) -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = roots.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::new_with_certs(&roots))
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("crdcheck/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .timeout_global(Some(timeout));
    config.build().into()
}

pub fn get(agent: &Agent, url: &str, limit: usize) -> io::Result<Response> {
    let mut response = agent.get(url).call().map_err(as_io)?;
    let retry_after = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
    let mut body = Vec::new();
    let read = response.body_mut().as_reader().take(limit as u64).read_to_end(&mut body);
    read.map_err(|error| as_io(error.into()))?;
    Ok(Response { status: response.status().as_u16(), retry_after: retry_after.map(Duration::from_secs), body })
}

fn as_io(error: ureq::Error) -> io::Error {
    match error {
        ureq::Error::Timeout(_) => ErrorKind::TimedOut.into(),
        other => other.into_io(),
    }
}
