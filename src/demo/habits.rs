//! The mistakes that are planted in the demo's games, and that pirc should find.

use shakmaty::{Chess, Position};

use super::book::{KINGS_INDIAN, MODERN, Opening, PIRC, moves};
use crate::chess::Side;

/// One move that loses at least 10 points of win probability in each of its positions.
#[derive(Debug)]
pub struct Habit {
    pub name: &'static str,
    /// In SAN.
    pub mistake: &'static str,
    /// A sound move, in SAN. It need not be the engine's first choice.
    pub better: &'static str,
    /// How many games have the mistake.
    pub games: usize,
    /// How many more reach one of its positions and have the better move.
    pub avoided: usize,
    /// Each branch ends in one of its positions.
    pub(super) opening: Opening,
}

impl Habit {
    /// Where it is played: one position, or a few that look alike.
    pub fn positions(&self) -> Vec<Chess> {
        let reach = |branch| {
            let mut position = Chess::default();
            for played in moves(&format!("{} {branch}", self.opening.orders[0])) {
                position.play_unchecked(played);
            }
            position
        };
        self.opening.branches.iter().map(reach).collect()
    }

    /// The side that plays it.
    pub fn side(&self) -> Side {
        self.positions()[0].turn().into()
    }
}

pub const HABITS: &[Habit] = &[
    Habit {
        name: "walks into Bxf7+",
        mistake: "Nd7",
        better: "e6",
        games: 7,
        avoided: 1,
        opening: Opening { orders: MODERN, branches: &["Nc3 a6 Bc4", "c3 a6 Bc4"] },
    },
    Habit {
        name: "takes the knight's retreat and allows e5",
        mistake: "Nbd7",
        better: "O-O",
        games: 8,
        avoided: 2,
        opening: Opening { orders: PIRC, branches: &["Nf3 Bg7 Bc4"] },
    },
    Habit {
        name: "opens the centre with the knight pinned",
        mistake: "e5",
        better: "h6",
        games: 6,
        avoided: 1,
        opening: Opening { orders: PIRC, branches: &["Bg5 Bg7 Qd2"] },
    },
    Habit {
        name: "lets b4 trap the knight",
        mistake: "Na5",
        better: "Nb8",
        games: 7,
        avoided: 1,
        opening: Opening {
            orders: PIRC,
            branches: &["Nf3 Bg7 Be2 O-O O-O Bg4 Be3 Nc6 d5", "Nf3 Bg7 Be2 O-O O-O Nc6 d5"],
        },
    },
    Habit {
        name: "drops the h-pawn to queen and bishop",
        mistake: "h6",
        better: "c5",
        games: 8,
        avoided: 1,
        opening: Opening {
            orders: KINGS_INDIAN,
            branches: &["f3 O-O Bg5 Nbd7 Qd2", "Be2 O-O Bg5 Nbd7 Qd2", "f3 O-O Bg5 a6 Qd2"],
        },
    },
    Habit {
        name: "tries a fork trick that has no fork",
        mistake: "Nxe4",
        better: "Re8",
        games: 5,
        avoided: 2,
        opening: Opening {
            orders: KINGS_INDIAN,
            branches: &["Nf3 O-O Be2 e5 O-O exd4 Nxd4", "Nf3 O-O Be2 e5 Be3 exd4 Nxd4"],
        },
    },
    Habit {
        name: "trusts a pin that Bb4+ breaks",
        mistake: "Nxd5",
        better: "e3",
        games: 5,
        avoided: 2,
        opening: Opening {
            orders: &["d4 d5 c4 e6 Nc3 Nf6", "d4 Nf6 c4 e6 Nc3 d5", "d4 e6 c4 d5 Nc3 Nf6"],
            branches: &["Bg5 Nbd7 cxd5 exd5"],
        },
    },
];
