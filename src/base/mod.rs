//! What every layer shares.

pub mod atomic;
pub mod diagnostic;
pub mod hash;
pub mod phrase;
pub mod text;
