//! What every request of pirc's has in common: the system's certificates and its proxy.

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

/// A school's or a firm's network has certificates that only the system knows.
pub fn config_for(url: &str) -> ConfigBuilder<AgentScope> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let config = Agent::config_builder().tls_config(tls);
    match url.parse::<Uri>().unwrap_or_default().host() {
        Some("127.0.0.1" | "localhost" | "[::1]") => config.proxy(None),
        _ => config,
    }
}

/// Whether the other side was reached, but no secure connection could be agreed on.
pub fn is_tls_failure(error: &ureq::Error) -> bool {
    match error {
        ureq::Error::Tls(_) | ureq::Error::Rustls(_) | ureq::Error::Pem(_) => true,
        // This is how rustls reports a failed handshake, and a socket never does.
        ureq::Error::Io(error) => error.kind() == std::io::ErrorKind::InvalidData,
        _ => false,
    }
}
