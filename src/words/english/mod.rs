//! Puts checked statements into English. No other module builds a sentence about a move.

mod deeds;
mod flaws;
mod headline;
mod own_games;
mod page;
mod repertoire;
mod rubric;
mod tactics;
mod text;
mod voice;
mod weakness;

pub(super) use headline::{Headline, Moral};
pub(super) use page::Exception;
pub use repertoire::{PoorLine, Prospect};
pub use text::Telling;
pub use voice::{NOVICE, Reader, Voice, name, verdict};
pub use weakness::{Coach, in_hundred};
