//! What a reader calls a page: the letter or number that is printed on it.

use super::Facts;

/// Each counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Weakness(usize),
    Position(usize),
}

impl Mark {
    pub fn read(typed: &str) -> Option<Self> {
        match typed.to_ascii_uppercase().as_bytes() {
            [letter @ b'A'..=b'Z'] => Some(Self::Weakness((letter - b'A').into())),
            _ => typed.parse::<usize>().ok()?.checked_sub(1).map(Self::Position),
        }
    }
}

impl Facts {
    pub fn id_at(&self, mark: Mark) -> Option<&str> {
        match mark {
            Mark::Weakness(at) => self.weaknesses.get(at).map(|it| &*it.id),
            Mark::Position(at) => self.positions.get(at).map(|it| &*it.id),
        }
    }
}
