//! A finding's name. It stands for a position and a move, never for members, so it outlives them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::base::hash::ContentHash;
use crate::chess::{Choice, PositionKey};

const DIGITS: usize = 8;

/// Written as `habit-3fa91c2b`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FindingId {
    pub kind: Kind,
    anchor: String,
}

impl FindingId {
    pub fn new(kind: Kind, choice: &Choice) -> Self {
        Self { kind, anchor: anchor(choice) }
    }

    /// For a page that is about a position, whatever is played there.
    pub fn of_position(kind: Kind, position: &PositionKey) -> Self {
        Self { kind, anchor: ContentHash::of_bytes(position.epd().as_bytes()).short(DIGITS) }
    }

    /// Whether both stand for the same move, or position.
    pub fn is_like(&self, other: &Self) -> bool {
        self.anchor == other.anchor
    }

    /// The id of the same move in a finding of another kind.
    pub fn of_kind(&self, kind: Kind) -> Self {
        Self { kind, anchor: self.anchor.clone() }
    }

    pub fn names(&self, choice: &Choice) -> bool {
        self.anchor == anchor(choice)
    }
}

/// Users keep ids in their files, so this hashes plain text that no encoding can change.
fn anchor(choice: &Choice) -> String {
    let text = format!("{} {}", choice.position.epd(), choice.played);
    ContentHash::of_bytes(text.as_bytes()).short(DIGITS)
}

impl fmt::Display for FindingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.kind.name(), self.anchor))
    }
}

impl FromStr for FindingId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.trim().to_lowercase();
        let (kind, anchor) = text.split_once('-').ok_or(())?;
        let kind = Kind::ALL.into_iter().find(|known| known.name() == kind).ok_or(())?;
        let is_hash = anchor.len() == DIGITS && anchor.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash.then(|| Self { kind, anchor: anchor.to_owned() }).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{PositionKey, notation};

    #[test]
    fn an_id_never_changes() {
        let position = notation::after("1. e4 d6 2. d4");
        let played = notation::parse_move(&position, "b5").unwrap().into();
        let id =
            FindingId::new(Kind::Habit, &Choice { position: PositionKey::of(&position), played });
        expect_test::expect!["habit-7f0e06c4"].assert_eq(&id.to_string());
        assert_eq!(id.to_string().parse(), Ok(id));
    }
}
