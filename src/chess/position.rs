//! Positions and moves in the compact forms that are stored and compared.

use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use shakmaty::fen::{Epd, Fen};
use shakmaty::packed::{PackedSetup, PackedUciMove};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

use super::Ply;
use crate::base::diagnostic::Diagnostic;

/// A legal position without its history: no counters, and en passant only where it can be played.
///
/// It is stored as shakmaty packs it. Here those bytes are three words, which compare faster.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "PackedSetup", into = "PackedSetup")]
pub struct PositionKey([u64; 3]);

impl TryFrom<PackedSetup> for PositionKey {
    type Error = &'static str;

    fn try_from(packed: PackedSetup) -> Result<Self, Self::Error> {
        let (used, mut words) = (packed.as_bytes(), [[0; 8]; 3]);
        let room = words.as_flattened_mut().get_mut(..used.len());
        room.ok_or("more than 32 pieces")?.copy_from_slice(used);
        Ok(Self(words.map(u64::from_be_bytes)))
    }
}

impl From<PositionKey> for PackedSetup {
    fn from(key: PositionKey) -> Self {
        Self::try_from_bytes(key.0.map(u64::to_be_bytes).as_flattened())
            .expect("a packed position may be longer than this")
    }
}

impl PositionKey {
    pub fn of(position: &Chess) -> Self {
        let packed =
            PackedSetup::pack_standard_normalized(&position.to_setup(EnPassantMode::Legal));
        (packed.ok().and_then(|packed| packed.try_into().ok()))
            .expect("a legal position has at most 32 pieces")
    }

    /// The position, with its counters reset.
    pub fn position(&self) -> Chess {
        self.position_at(Ply(0))
    }

    /// The position, numbered as it is after `ply` half-moves.
    pub fn position_at(&self, ply: Ply) -> Chess {
        self.unpack(ply).expect("it was legal when it was packed")
    }

    /// The position of a key that comes from elsewhere, if it is a legal one.
    pub fn checked(&self) -> Option<Chess> {
        self.unpack(Ply(0))
    }

    fn unpack(&self, ply: Ply) -> Option<Chess> {
        let mut setup = PackedSetup::from(self.clone()).unpack_standard().ok()?;
        setup.fullmoves = NonZeroU32::new(ply.move_number().into()).unwrap_or(NonZeroU32::MIN);
        setup.position(CastlingMode::Standard).ok()
    }

    /// The first four fields of a FEN.
    pub fn epd(&self) -> String {
        Epd::from_position(&self.position(), EnPassantMode::Legal).to_string()
    }
}

impl fmt::Debug for PositionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.epd())
    }
}

/// A move in two bytes. It displays as UCI, with castling as `e1g1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PackedMove([u8; 2]);

impl PackedMove {
    /// The move in `position`, if it is legal there.
    pub fn to_move(self, position: &Chess) -> Option<Move> {
        self.uci().to_move(position).ok()
    }

    pub fn uci(self) -> UciMove {
        PackedUciMove::from_bytes(self.0).unpack()
    }
}

impl From<Move> for PackedMove {
    fn from(played: Move) -> Self {
        Self(PackedUciMove::pack(played.to_uci(CastlingMode::Standard)).to_bytes())
    }
}

impl fmt::Display for PackedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci().fmt(f)
    }
}

impl fmt::Debug for PackedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Plays `moves` from `start`, as far as they are legal.
///
/// There is one more position than there are moves: position `k` is the one before move `k`.
pub fn replay(start: &Chess, moves: &[PackedMove]) -> (Vec<Chess>, Vec<Move>) {
    let mut position = start.clone();
    let mut positions = vec![position.clone()];
    let mut played = Vec::with_capacity(moves.len());
    for packed in moves {
        let Some(next) = packed.to_move(&position) else {
            break;
        };
        position.play_unchecked(next);
        positions.push(position.clone());
        played.push(next);
    }
    (positions, played)
}

/// One that a user has given. The hint is left to the caller, who knows how it was given.
pub fn typed_fen(text: &str) -> Result<Chess, Diagnostic> {
    parse_fen(text).map_err(|why| Diagnostic::new(format!("this is not a position: {why}")))
}

/// Reads a FEN or an EPD. The error says what is wrong with it.
pub fn parse_fen(text: &str) -> Result<Chess, String> {
    let fen: Fen = text.trim().parse().map_err(|error| format!("{error}"))?;
    fen.into_position(CastlingMode::Standard)
        .or_else(shakmaty::PositionError::ignore_invalid_ep_square)
        .map_err(|error| error.to_string())
}

/// A move in a position, whatever the game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Choice {
    pub position: PositionKey,
    pub played: PackedMove,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::after;

    #[test]
    fn a_transposition_has_the_same_key() {
        assert_eq!(
            PositionKey::of(&after("1. e4 d6 2. d4 Nf6")),
            PositionKey::of(&after("1. d4 Nf6 2. e4 d6")),
        );
    }

    #[test]
    fn en_passant_counts_only_where_it_is_legal() {
        let can_take = PositionKey::of(&after("1. e4 e6 2. e5 d5"));
        let cannot = PositionKey::of(&after("1. e4 d5 2. e5 e6"));
        assert_ne!(can_take, cannot);
        assert!(can_take.epd().ends_with(" d6"));
        assert!(PositionKey::of(&after("1. e4")).epd().ends_with(" -"));
    }
}
