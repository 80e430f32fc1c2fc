//! `pirc blind`

mod play;
mod selfplay;

use clap::Subcommand;
use jiff::Timestamp;

use self::play::PlayArgs;
use self::selfplay::SelfplayArgs;
use super::Session;
use super::args::EngineArgs;
use crate::base::diagnostic::Result;
use crate::base::hash::Token;
use crate::blind::{Game, Mode};
use crate::bots::Stable;
use crate::games::Name;
use crate::play::Seat;

#[derive(Subcommand)]
pub enum BlindCommand {
    /// Play a bot, seeing only your own pieces
    #[command(after_help = "Example:\n  pirc blind play tracker --color black")]
    Play(PlayArgs),
    /// Let two bots play each other, with each colour in turn
    #[command(after_help = "Example:\n  pirc blind selfplay tracker casual --games 10")]
    Selfplay(SelfplayArgs),
}

pub(super) fn run(session: &mut Session, command: &BlindCommand) -> Result<()> {
    match command {
        BlindCommand::Play(args) => play::run(session, args),
        BlindCommand::Selfplay(args) => selfplay::run(session, args),
    }
}

/// It works anywhere.
fn stable(session: &mut Session, args: &EngineArgs) -> Result<Stable> {
    let engine = if session.is_outside() { args.plain() } else { session.open(args)?.engine };
    Ok(Stable::new(engine, session.stop.clone()))
}

/// White's name, then Black's.
fn game(mode: Mode, names: [&str; 2]) -> Result<Game> {
    let seats = names.map(|name| Seat::Taken { name: Name::new(name), by: None });
    Game::new(Token::random()?, Timestamp::now(), mode, seats).map_err(|refusal| refusal.explain())
}
