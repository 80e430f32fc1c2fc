//! Blind chess: each side sees only its own pieces, and a moderator announces the rest.
//!
//! **Invariant:** the true position is private to `game`. Until the end, [`Game::view`] is the only
//! way out for it, to people and to bots alike.

mod game;
mod moderator;
#[cfg(test)]
mod tests;
mod tries;
mod view;

pub use game::{Game, Mode, Thought};
pub use moderator::{Announced, Objection, announce, rule};
pub use tries::Try;
pub use view::{Heard, ShownView, View};
