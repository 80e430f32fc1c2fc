//! Where a server listens, and whom it lets in.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use axum::http::Uri;
use jiff::SignedDuration;

use crate::base::diagnostic::{Diagnostic, Result};

pub struct Settings {
    pub address: SocketAddr,
    pub base: BasePath,
    pub public: Option<PublicUrl>,
    /// With accounts.
    pub club: Option<Club>,
    /// How long a game that only guests have is kept after its last change.
    pub guests_games_last: SignedDuration,
    pub hides_names: bool,
}

#[derive(Clone, Copy)]
pub struct Club {
    pub most_users: usize,
    pub wants_new_owner: bool,
    /// Whether anyone may register, without an invitation.
    pub is_open: bool,
}

/// Empty, or with a slash before it and none after.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BasePath(String);

impl BasePath {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for BasePath {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split('/').filter(|part| !part.is_empty());
        let is_plain = |part: &str| {
            !part.starts_with('.')
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
        };
        if !parts.clone().all(is_plain) {
            return Err("write a path of letters, digits and dashes, such as /chess");
        }
        Ok(Self(parts.map(|part| format!("/{part}")).collect()))
    }
}

/// The address that people type, where that is a proxy's or a name of this computer.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// As browsers send it: `https://chess.example.org`.
    pub origin: String,
    pub host: String,
    pub base: BasePath,
}

impl PublicUrl {
    pub fn is_secure(&self) -> bool {
        self.origin.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HOW: &str = "write it in full, such as https://chess.example.org";
        let uri: Uri = text.parse().map_err(|_| HOW)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(HOW),
        };
        let host = uri.host().ok_or(HOW)?.to_lowercase();
        let port = uri.port_u16().filter(|&port| port != usual_port);
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self { origin: format!("{scheme}://{host}{port}"), host, base: uri.path().parse()? })
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<()> {
        if self.club.is_none() && (self.public.is_some() || !self.address.ip().is_loopback()) {
            return Err(Diagnostic::new(
                "a server that other computers can reach needs --accounts",
            )
            .hint("without accounts, whoever connects has all of your games"));
        }
        if self
            .public
            .as_ref()
            .is_some_and(|it| it.base != self.base && it.base != BasePath::default())
        {
            return Err(Diagnostic::new("the path of --public-url is not the --base-path")
                .hint("give the path in only one of them"));
        }
        Ok(())
    }

    pub(super) fn url(&self, port: u16) -> String {
        let own = Some(self.address.ip()).filter(|ip| !ip.is_unspecified());
        let own = SocketAddr::new(own.unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)), port);
        let origin =
            self.public.as_ref().map_or_else(|| format!("http://{own}"), |it| it.origin.clone());
        format!("{origin}{}/", self.base.as_str())
    }

    /// Where other computers find a server that listens on all of this one's `addresses`.
    pub(super) fn nearby_url(
        &self,
        port: u16,
        addresses: impl FnOnce() -> Vec<IpAddr>,
    ) -> Option<String> {
        let is_open = self.public.is_none() && self.address.ip().is_unspecified();
        let is_private = |it: &IpAddr| matches!(it, IpAddr::V4(it) if it.is_private());
        let local = is_open.then(addresses)?.into_iter().find(is_private)?;
        Some(format!("http://{local}:{port}{}/", self.base.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_server_on_all_addresses_names_its_own_in_the_local_network() {
        let nearby = |bind: &str, public: Option<&str>| {
            let settings = Settings {
                address: SocketAddr::new(bind.parse().unwrap(), 0),
                base: "chess".parse().unwrap(),
                public: public.map(|it| it.parse().unwrap()),
                club: None,
                guests_games_last: SignedDuration::ZERO,
                hides_names: false,
            };
            settings.nearby_url(80, || {
                ["127.0.0.1", "192.168.1.20"].map(|it| it.parse().unwrap()).into()
            })
        };
        assert_eq!(nearby("0.0.0.0", None).unwrap(), "http://192.168.1.20:80/chess/");
        assert_eq!(nearby("127.0.0.1", None), None);
        assert_eq!(nearby("0.0.0.0", Some("https://chess.example.org")), None);
    }
}
