//! Makes requests politely, repeats those worth repeating and says why the others failed.

use std::io::Read;
use std::time::Duration;

use jiff::Timestamp;
use ureq::config::RedirectAuthHeaders;
use ureq::http::Response;
use ureq::{Agent, Body};

use super::agent;
use super::sites::{Host, Sites};
use crate::base::diagnostic::Diagnostic;

const MAX_REPLY_BYTES: u64 = 256 << 20;
/// The waits between attempts, in seconds.
const BACKOFF: [u64; 3] = [1, 2, 4];
/// If a site asks for more patience than this, the user is told instead.
const MAX_WAIT: Duration = Duration::from_secs(600);

pub const CONTACT: &str = "the site may turn away a program that gives no address to write to, or a VPN: \
    add contact = \"YOUR E-MAIL ADDRESS\" to player.toml, or set PIRC_CONTACT";

/// Why an attempt failed. Replies and ureq's errors repeat the account's name, so none is kept.
pub enum Fault {
    Status {
        code: u16,
        retry_after: Option<Duration>,
    },
    Unreachable,
    Tls,
    Stalled,
    CutShort,
    /// Not the format that was asked for, such as a page of HTML.
    Garbled,
    TooLarge,
    BadRequest,
    Redirects,
    /// A fault on this computer.
    Local(Diagnostic),
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Local(diagnostic)
    }
}

impl From<ureq::Error> for Fault {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::Stalled,
            ureq::Error::Http(_) | ureq::Error::BadUri(_) => Self::BadRequest,
            ureq::Error::TooManyRedirects | ureq::Error::RedirectFailed => Self::Redirects,
            error if agent::is_tls_failure(&error) => Self::Tls,
            _ => Self::Unreachable,
        }
    }
}

impl Fault {
    /// The fault behind a failed read of a reply's body.
    pub fn in_body(error: std::io::Error) -> Self {
        match ureq::Error::from(error) {
            ureq::Error::Timeout(_) => Self::Stalled,
            _ => Self::CutShort,
        }
    }
}

pub struct Client<'a> {
    agent: Agent,
    sites: &'a Sites,
    host: &'a Host,
    progress: &'a mut dyn FnMut(&str),
    /// An attempt sets it if it has brought something new, even though it then failed.
    pub has_advanced: bool,
}

impl<'a> Client<'a> {
    pub fn new(sites: &'a Sites, host: &'a Host, progress: &'a mut dyn FnMut(&str)) -> Self {
        let config = agent::config_for(&host.origin)
            .http_status_as_error(false)
            .user_agent(sites.user_agent(host))
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .timeout_resolve(Some(sites.idle))
            .timeout_connect(Some(sites.idle))
            .timeout_per_write(Some(sites.idle))
            .timeout_per_read(Some(sites.idle));
        Self { agent: config.build().into(), sites, host, progress, has_advanced: false }
    }

    pub fn now(&self) -> Timestamp {
        self.sites.clock.now()
    }

    pub fn say(&mut self, news: &str) {
        (self.progress)(&format!("{}: {news}", self.host.name));
    }

    /// One attempt. Only 200 and 304 are replies; redirects are followed.
    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> Result<Response<Body>, Fault> {
        let mut request = self.agent.get(format!("{}{path}", self.host.origin));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        if let Some(token) = &self.host.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let reply = request.call()?;
        let is_conditional = headers.iter().any(|(name, _)| name.starts_with("If-"));
        match reply.status().as_u16() {
            200 => Ok(reply),
            304 if is_conditional => Ok(reply),
            code => Err(Fault::Status { code, retry_after: self.retry_after(&reply) }),
        }
    }

    fn retry_after(&self, reply: &Response<Body>) -> Option<Duration> {
        let value = header(reply, "Retry-After")?;
        value.parse().ok().map(Duration::from_secs).or_else(|| {
            let moment = jiff::fmt::rfc2822::parse(&value).ok()?.timestamp();
            moment.duration_since(self.now()).try_into().ok()
        })
    }

    /// Repeats `attempt` while its fault may pass. Only failures without any progress add up.
    pub fn retry<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let waits = || BACKOFF.into_iter().map(Duration::from_secs);
        let mut backoff = waits();
        loop {
            let fault = match attempt(self) {
                Ok(value) => return Ok(value),
                Err(fault) => fault,
            };
            if std::mem::take(&mut self.has_advanced) {
                backoff = waits();
            }
            let asked = match fault {
                Fault::Status { code: 429, retry_after } => {
                    retry_after.unwrap_or_default().max(self.host.cool_off)
                }
                Fault::Status { code: 408 | 500.., retry_after } => retry_after.unwrap_or_default(),
                Fault::Unreachable | Fault::Stalled | Fault::CutShort | Fault::Garbled => {
                    Duration::ZERO
                }
                _ => return Err(fault),
            };
            let Some(wait) = backoff.next().map(|wait| wait.max(asked)).filter(|&w| w <= MAX_WAIT)
            else {
                return Err(fault);
            };
            self.say(&format!("{}; trying again in {} s", describe(&fault).0, wait.as_secs()));
            self.sites.clock.sleep(wait);
        }
    }

    /// The error for a user who wanted `what`.
    pub fn explain(&self, what: &str, fault: Fault) -> Diagnostic {
        if let Fault::Local(diagnostic) = fault {
            return diagnostic;
        }
        let (cause, hint) = describe(&fault);
        Diagnostic::new(format!("cannot download {what} from {}: {cause}", self.host.name))
            .hint(hint)
    }
}

/// A fault's cause and a hint.
fn describe(fault: &Fault) -> (String, &'static str) {
    const LATER: &str = "try again later; what was downloaded is kept";
    let (cause, hint) = match fault {
        Fault::Status { code, retry_after } => {
            let cause = match code {
                401 | 403 => "access is refused",
                404 => "it was not found",
                410 => "it is gone for good",
                429 => "there were too many requests",
                500.. => "the site is in trouble",
                _ => "the reply is unexpected",
            };
            let hint = if *code == 403 { CONTACT } else { LATER };
            let wait =
                retry_after.map(|wait| format!(", asking for a wait of {} s", wait.as_secs()));
            return (format!("{cause} (HTTP {code}{})", wait.unwrap_or_default()), hint);
        }
        Fault::Unreachable => ("the connection failed", "check your network and any proxy"),
        Fault::Tls => (
            "the secure connection (TLS) failed: the certificate is not trusted, or the answer is not TLS",
            "check this computer's clock; if your network or virus scanner inspects traffic, add its certificate to the system's",
        ),
        Fault::Stalled => ("the site stopped answering", LATER),
        Fault::CutShort => ("the reply was cut short", LATER),
        Fault::Garbled => (
            "the reply is not what was asked for",
            "sign in to the network if it asks, or try later",
        ),
        Fault::TooLarge => ("the reply is too large", "export the games from the site as PGN"),
        Fault::BadRequest => ("no valid request can be made", "check the PIRC_ variables"),
        Fault::Redirects => ("the redirects lead nowhere", LATER),
        Fault::Local(diagnostic) => (diagnostic.message.as_str(), LATER),
    };
    (cause.to_owned(), hint)
}

pub fn header(reply: &Response<Body>, name: &str) -> Option<String> {
    Some(reply.headers().get(name)?.to_str().ok()?.trim().to_owned())
}

/// A whole body. The limit applies after decompression, which ureq's own does not.
pub fn body(reply: Response<Body>) -> Result<Vec<u8>, Fault> {
    if reply.body().content_length() > Some(MAX_REPLY_BYTES) {
        return Err(Fault::TooLarge);
    }
    let mut bytes = Vec::new();
    let mut reader = reply.into_body().into_reader().take(MAX_REPLY_BYTES + 1);
    reader.read_to_end(&mut bytes).map_err(Fault::in_body)?;
    if reader.limit() == 0 { Err(Fault::TooLarge) } else { Ok(bytes) }
}
