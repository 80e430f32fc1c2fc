//! `pirc serve`

use std::net::{IpAddr, SocketAddr};

use clap::Args;
use jiff::SignedDuration;
use serde_json::json;

use super::args::EngineArgs;
use super::terminal::{BOLD, GOOD};
use super::{Session, desktop};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::storage::Folder;
use crate::ui::serve::{BasePath, Club, PublicUrl, Server, Settings};
use crate::viewer::ProjectSnapshot;

#[derive(Args)]
pub struct ServeArgs {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = crate::facts::VIEWER_PORT)]
    port: u16,
    /// The address to listen on, such as 0.0.0.0 for all; it needs --accounts [default: loopback]
    #[arg(long, value_name = "ADDRESS", aliases = ["host", "address"], value_parser = address)]
    bind: Option<IpAddr>,
    /// Serve everything under this path, such as /chess
    #[arg(long, value_name = "PATH")]
    base_path: Option<BasePath>,
    /// Open the pages in your browser
    #[arg(long)]
    open: bool,
    /// Show no names, as for a screenshot or a class
    #[arg(long)]
    hide_names: bool,
    #[command(flatten)]
    engine: EngineArgs,
    /// Let people register and sign in, each with their own games
    #[arg(long, help_heading = CLUB)]
    accounts: bool,
    /// Let anyone register, without an invitation from the owner
    #[arg(long, requires = "accounts", help_heading = CLUB)]
    open_registration: bool,
    /// How many accounts there may be
    #[arg(long, value_name = "N", default_value_t = 100, help_heading = CLUB)]
    max_users: usize,
    /// How long a guest's game is kept after its last move, such as 30m, 24h or 7d
    #[arg(long, value_name = "TIME", default_value = "24h", value_parser = time, help_heading = CLUB)]
    anonymous_game_ttl: SignedDuration,
    /// The address that people type, if it has a name in it or leads to a proxy
    #[arg(long, value_name = "URL", help_heading = CLUB)]
    public_url: Option<PublicUrl>,
    /// Print a link that makes its user the owner, even if there is one already
    #[arg(long, requires = "accounts", help_heading = CLUB)]
    new_owner: bool,
}

/// Where the last server of this project listened.
const ADDRESS: &str = "store/serve.url";
const CLUB: &str = "For a club or a family";

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let number = if text == "localhost" { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    number.parse().map_err(|_| "write an address such as 0.0.0.0, without a port")
}

/// A bare number is hours, so that nobody loses a game after 24 seconds.
fn time(text: &str) -> Result<SignedDuration, &'static str> {
    let text = if text.parse::<u32>().is_ok() { format!("{text}h") } else { text.to_owned() };
    let days = jiff::SpanRelativeTo::days_are_24_hours();
    let time = text.parse::<jiff::Span>().and_then(|span| span.to_duration(days)).ok();
    time.filter(SignedDuration::is_positive).ok_or("write a time such as 30m, 24h or 7d")
}

pub(super) fn run(session: &mut Session, args: &ServeArgs) -> Result<()> {
    let place = session.settle_in()?;
    let opens = args.open || place.is_some() && !session.terminal.json && desktop::is_there();
    let opened = session.open(&args.engine)?;
    if opens
        && Folder::of(&opened.project).lock().is_err()
        && let Some(running) = opened.project.source(ADDRESS)?
    {
        session.terminal.answer(&format!("pirc is running already, at {}", running.text));
        return browse(&running.text);
    }
    let public_base = || args.public_url.as_ref().map(|url| url.base.clone());
    let settings = Settings {
        address: SocketAddr::new(args.bind.unwrap_or([127, 0, 0, 1].into()), args.port),
        base: args.base_path.clone().or_else(public_base).unwrap_or_default(),
        public: args.public_url.clone(),
        club: args.accounts.then_some(Club {
            most_users: args.max_users,
            wants_new_owner: args.new_owner,
            is_open: args.open_registration,
        }),
        guests_games_last: args.anonymous_game_ttl,
        hides_names: args.hide_names,
    };
    let snapshot = ProjectSnapshot::read(&opened.project, args.engine.effort)?;
    let server = Server::bind(settings, snapshot, opened.engine, session.stop.clone())?;

    let terminal = &session.terminal;
    terminal.warn(&server.warnings);
    terminal.json(&json!({"url": server.url, "owner_url": server.owner_url}));
    terminal.answer(&format!(
        "{GOOD}Open{GOOD:#} {BOLD}{}{BOLD:#} in your browser. Ctrl-C stops.",
        server.url
    ));
    if let Some(url) = server.nearby_url() {
        terminal.answer(&format!("Others on your network open {url}"));
    }
    if let Some(link) = &server.owner_url {
        terminal.answer(&format!(
            "To be the owner, who sees this project's games, register or sign in at\n  {link}"
        ));
    }
    place
        .iter()
        .for_each(|it| terminal.say(&format!("Your games and brochures are kept in {it}.")));
    // Only a second double click reads it.
    drop(opened.project.write(ADDRESS, server.url.as_bytes()));
    if opens {
        let url = server.owner_url.clone().unwrap_or_else(|| server.url.clone());
        // A browser in the terminal would not return, and the address has been printed anyway.
        std::thread::spawn(move || browse(&url));
    }
    server.run()
}

fn browse(url: &str) -> Result<()> {
    webbrowser::open(url)
        .map_err(|_| Diagnostic::new("cannot start a browser").hint("open that address in yours"))
}
