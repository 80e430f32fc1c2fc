//! What one side gains in a line, short of material.

mod by_move;
mod lasting;

use std::mem::discriminant;

use shakmaty::{Color, File, Position, Role, Square};

use super::line::Line;
use super::pieces::{Pin, Placed};
use by_move::by_move;
use lasting::lasting;

/// A gain, and the ply of the move that brings it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain {
    pub ply: usize,
    pub kind: GainKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GainKind {
    /// The other king has to move, and can never castle.
    KingMoved {
        to: Square,
    },
    /// A bishop bears on a square that the other king needs to castle short.
    BarsCastling {
        square: Square,
    },
    /// A piece is given for less, to get at the king.
    Sacrifice {
        piece: Placed,
        victim: Placed,
    },
    MateThreat {
        on: Square,
    },
    /// A piece is taken, and the taker is not taken for it. The material may come back later.
    Takes {
        victim: Placed,
    },
    /// One move attacks two pieces in earnest.
    Double {
        targets: [Placed; 2],
    },
    /// A pawn in front of the other king is taken or drawn away.
    Shelter,
    /// A piece is attacked and moves.
    Chase {
        by: Placed,
        target: Placed,
        to: Square,
    },
    /// The other side's fianchettoed bishop is exchanged, and ours of that colour may be too.
    Fianchetto {
        bishop: Placed,
    },
    /// The h-pawn makes contact with the pawns in front of the king.
    Storm {
        pawn: Placed,
        target: Placed,
    },
    Outpost {
        piece: Placed,
    },
    /// A central pawn crosses the middle and stays there.
    Space {
        pawn: Placed,
    },
    Break {
        pawn: Placed,
        target: Placed,
    },
    /// A new pin that holds for a move at least.
    Pin(Pin),
    /// The other side is left with doubled pawns.
    Doubled {
        file: File,
        isolated: bool,
    },
    Isolated {
        pawn: Placed,
    },
    BishopPair,
    /// Pawns side by side on the d- and e-files.
    Centre,
    /// A piece comes to stay in the other half, or in the centre.
    Post {
        piece: Placed,
    },
    /// A move that makes the other side look after `target`.
    Pressure {
        by: Placed,
        target: Placed,
    },
    OpenFile {
        rook: Placed,
    },
    /// So many minor pieces are still at home on each side.
    Development {
        own: usize,
        other: usize,
    },
}

impl Gain {
    /// The ply of the gaining side's move, as a gain may only show in the answer to it.
    pub fn blow(self, line: &Line, color: Color) -> usize {
        if line.at(self.ply).turn() == color { self.ply } else { self.ply.saturating_sub(1) }
    }

    /// How much of a page it can carry, out of 100. The later it comes, the less it owes to the
    /// line's first move.
    pub fn weight(self, line: &Line, color: Color) -> i32 {
        let queens = line.end().board().by_piece(color.queen()).any();
        let weight = match self.kind {
            GainKind::Sacrifice { .. } => 95,
            GainKind::Takes { .. } => 80,
            GainKind::KingMoved { .. } if queens => 78,
            GainKind::Chase { by, target, .. } => {
                let moved = line.step(0).and_then(|s| line.follow(s.piece.square, 1, self.ply));
                let again = if moved == Some(target.square) { 8 } else { 0 };
                again + if by.role == Role::Pawn || target.role == Role::Queen { 72 } else { 50 }
            }
            GainKind::Doubled { isolated: true, .. } => 72,
            GainKind::Shelter | GainKind::Double { .. } => 66,
            GainKind::MateThreat { .. } | GainKind::Fianchetto { .. } => 64,
            GainKind::Storm { .. } | GainKind::Outpost { .. } | GainKind::KingMoved { .. } => 62,
            GainKind::Centre | GainKind::BarsCastling { .. } => 60,
            GainKind::Space { .. } | GainKind::BishopPair => 56,
            GainKind::Doubled { .. } | GainKind::Isolated { .. } => 54,
            GainKind::Pin(_) => 49,
            GainKind::Break { .. } | GainKind::Post { .. } => 46,
            GainKind::Development { .. } => return 43,
            GainKind::Pressure { .. } | GainKind::OpenFile { .. } => 41,
        };
        let delay = (self.blow(line, color) / 2) as i32;
        weight - delay * if self.kind.is_lasting() { 6 } else { 10 }
    }
}

impl GainKind {
    /// Whether it is still on the board when the line ends.
    pub fn is_lasting(self) -> bool {
        matches!(
            self,
            Self::KingMoved { .. }
                | Self::Shelter
                | Self::Fianchetto { .. }
                | Self::Outpost { .. }
                | Self::Doubled { .. }
                | Self::Isolated { .. }
                | Self::BishopPair
                | Self::Centre
                | Self::Development { .. }
        )
    }

    /// Whether the two would read as the same complaint.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Chase { by, target, .. }, Self::Chase { by: b, target: t, .. }) => {
                (by.role, by.square.file(), target.role) == (b.role, b.square.file(), t.role)
            }
            (Self::Space { pawn }, Self::Space { pawn: p } | Self::Break { pawn: p, .. })
            | (Self::Break { pawn, .. }, Self::Break { pawn: p, .. } | Self::Space { pawn: p }) => {
                pawn == p
            }
            (Self::Takes { victim }, Self::Takes { victim: v }) => victim == v,
            (Self::Post { piece }, Self::Post { piece: m }) => piece == m,
            (Self::Pressure { target, .. }, Self::Pressure { target: t, .. }) => target == t,
            _ => discriminant(&self) == discriminant(&other),
        }
    }
}

/// What `color` gains in `line`, the weightiest and earliest first.
pub fn gains(line: &Line, color: Color) -> Vec<Gain> {
    let mut gains = lasting(line, color);
    for step in line.steps_of(color) {
        gains.extend(by_move(line, &step).map(|kind| Gain { ply: step.ply, kind }));
    }
    gains.sort_by_key(|gain| (-gain.weight(line, color), gain.ply));
    gains
}
