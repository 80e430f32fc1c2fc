//! What pirc says about a move: statements are chosen, then checked, then put into English.
//!
//! **Invariant:** only `english` builds sentences, and only from statements that `check` has passed.
//! Nothing reads a sentence back: whoever must say less leaves out statements.

mod account;
mod check;
mod choose;
mod english;
mod page;

pub use account::{Account, Reason};
pub use english::{
    Coach, NOVICE, PoorLine, Prospect, Reader, Telling, Voice, in_hundred, name, verdict,
};
pub use page::{Case, Draft, DrillCase, PositionCase, draft, draft_position};

#[cfg(test)]
pub mod tests;
