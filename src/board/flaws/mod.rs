//! What is wrong with the played move itself, where it loses no material.

mod alone;

use std::mem::discriminant;

use shakmaty::{File, Role, Square, attacks};

use super::line::{Line, Step};
use super::pieces::{Placed, rank};
use super::structure::{self as st, is_central};
use alone::on_its_own;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    ForfeitsCastling,
    /// The f-pawn moves, and the reply is a check along the diagonal that it opens.
    OpensDiagonal,
    /// A pawn in front of the castled king moves.
    LoosensKing,
    /// It takes a pawn, and the opponent gets one back at this ply.
    Grab {
        ply: usize,
    },
    /// The better move takes the same piece with another one.
    OtherCapture {
        victim: Placed,
    },
    /// A bishop takes a knight and is taken. It was `asked` if it stood attacked.
    GivesBishop {
        asked: bool,
    },
    /// An exchange whose recapture brings this piece forward.
    HelpfulTrade {
        piece: Placed,
    },
    /// An exchange of central pawns, which may open a diagonal for an enemy bishop.
    ReleasesTension {
        frees: Option<Placed>,
    },
    Trades {
        victim: Placed,
    },
    /// A push past the pawn that could have been taken.
    Closes {
        pawn: Placed,
    },
    /// It leaves this bishop `room` squares to go to.
    ShutsIn {
        bishop: Placed,
        room: usize,
    },
    /// A piece stands in front of a pawn that should move, and so may hold up a bishop.
    BlocksPawn {
        pawn: Placed,
        bishop: Option<Placed>,
    },
    /// It occupies the square to which this knight would naturally develop.
    TakesSquare {
        knight: Placed,
    },
    /// The reply goes to a square that the moved piece was guarding, and could not safely before.
    Unguards {
        square: Square,
    },
    /// The moved piece was defending `ward`, which the reply attacks.
    Loosens {
        ward: Placed,
    },
    /// No pawn can guard `square` any more, and the knight's move at `ply` reaches or eyes it.
    Hole {
        square: Square,
        ply: usize,
    },
    /// A check that is blocked by a pawn or a developing move.
    IdleCheck,
    RimKnight,
    EarlyQueen,
    Retreats,
    MovesAgain,
    /// A pawn move away from the centre, with pieces still to develop.
    SlowPawn,
    /// One step, where the better move is two with the same pawn.
    Timid,
    /// The better move takes the same piece elsewhere.
    OtherSquare,
}

impl Flaw {
    /// How much of a page it can carry, out of 100.
    pub fn weight(self) -> i32 {
        match self {
            Self::ForfeitsCastling | Self::OtherCapture { .. } => 88,
            Self::Grab { .. } | Self::OpensDiagonal => 80,
            Self::BlocksPawn { bishop: Some(_), .. } | Self::Loosens { .. } => 74,
            Self::Hole { .. } => 72,
            Self::GivesBishop { asked: false } | Self::Unguards { .. } => 69,
            Self::HelpfulTrade { .. } | Self::ReleasesTension { frees: Some(_) } => 67,
            Self::BlocksPawn { pawn, .. } if pawn.square.file() == File::C => 69,
            Self::ReleasesTension { .. } | Self::Timid | Self::TakesSquare { .. } => 63,
            Self::ShutsIn { room: 2.., .. } => 46,
            Self::ShutsIn { .. } | Self::Closes { .. } | Self::IdleCheck => 59,
            Self::GivesBishop { .. } | Self::LoosensKing | Self::EarlyQueen => 55,
            Self::RimKnight | Self::SlowPawn => 51,
            Self::BlocksPawn { .. } | Self::MovesAgain | Self::Trades { .. } => 48,
            Self::Retreats | Self::OtherSquare => 45,
        }
    }
}

/// The flaws of the first move of `bad` that the first move of `good` is free of, weightiest first.
pub fn flaws(bad: &Line, good: &Line) -> Vec<Flaw> {
    let (Some(played), Some(best)) = (bad.step(0), good.step(0)) else {
        return Vec::new();
    };
    let shared = on_its_own(good, &best);
    let mut flaws = on_its_own(bad, &played);
    flaws.retain(|flaw| !shared.iter().any(|other| discriminant(other) == discriminant(flaw)));
    flaws.extend(beside_best(&played, &best));
    flaws.extend(in_the_way(bad, &played, good));
    flaws.sort_by_key(|flaw| -flaw.weight());
    flaws
}

/// The flaws that show only next to the better line.
fn beside_best(played: &Step, best: &Step) -> Option<Flaw> {
    let (piece, color) = (played.piece, played.piece.color);
    if let Some(victim) = played.victim {
        return (best.victim == Some(victim) && best.was != played.was)
            .then_some(Flaw::OtherCapture { victim });
    }
    let further = rank(color, best.piece.square) > rank(color, piece.square);
    match piece.role {
        _ if best.was != played.was || best.victim.is_some() => None,
        Role::Pawn => (further && is_central(piece.square)).then_some(Flaw::Timid),
        Role::King => None,
        _ => Some(Flaw::OtherSquare),
    }
}

/// The move of the better line that the played piece now stands in the way of.
fn in_the_way(bad: &Line, played: &Step, good: &Line) -> Option<Flaw> {
    let (piece, color) = (played.victim.is_none().then_some(played.piece)?, played.piece.color);
    // The square counts as taken only if the bad line never gets the other piece moving.
    let stuck = |other: Placed| bad.follow(other.square, 0, bad.plies()) == Some(other.square);
    good.steps_of(color)
        .take(2)
        .filter(|s| s.was != played.was && s.was.stands_on(bad.board(0)) && stuck(s.was))
        .find_map(|step| {
            let path = attacks::between(step.was.square, step.piece.square).with(step.piece.square);
            if step.is_push()
                && piece.is_piece()
                && is_central(piece.square)
                && path.contains(piece.square)
                && (step.ply == 0 || piece.square.file() == File::C)
            {
                Some(Flaw::BlocksPawn { pawn: step.was, bishop: None })
            } else {
                let wanted = step.was.role == Role::Knight
                    && st::is_undeveloped(step.was)
                    && step.piece.square == piece.square;
                (wanted && piece.role != Role::Knight)
                    .then_some(Flaw::TakesSquare { knight: step.was })
            }
        })
}
