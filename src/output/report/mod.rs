//! The reports, as text. They are safe to publish: none holds a name.

mod candidates;
mod error_lines;
mod flagged_games;
pub mod markdown;
mod overview;
pub mod repertoire;
mod standings;
mod verification;
pub mod weaknesses;

pub use candidates::{candidates, headline};
pub use error_lines::error_lines;
pub use flagged_games::flagged_games;
pub use overview::overview;
pub use repertoire::repertoire;
pub use standings::{Recurrence, Standing, standings};
pub use verification::verification;
pub use weaknesses::weaknesses;
