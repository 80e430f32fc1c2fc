//! What stands on the core: games to watch and to play, the tutor, and blind chess.

pub mod blind;
pub mod bots;
pub mod play;
pub mod replay;
pub mod training;
pub mod tutor;
pub mod viewer;
