//! The sound opening lines that the demo's games start with.

use fastrand::Rng;
use shakmaty::{Chess, Move};

use crate::chess::notation::parse_line;

/// Several ways to one position, and several ways on from it.
#[derive(Debug)]
pub struct Opening {
    pub orders: &'static [&'static str],
    pub branches: &'static [&'static str],
}

impl Opening {
    /// The branches take turns, and the move order is left to chance.
    pub fn line(&self, nth: usize, rng: &mut Rng) -> String {
        let order = self.orders[rng.usize(..self.orders.len())];
        format!("{order} {}", self.branches[nth % self.branches.len()])
    }
}

/// The moves of one of the demo's own lines.
pub fn moves(line: &str) -> Vec<Move> {
    parse_line(&Chess::default(), line).expect("the demo's lines are tested to be legal")
}

pub const PIRC: &[&str] = &[
    "e4 d6 d4 Nf6 Nc3 g6",
    "d4 d6 e4 Nf6 Nc3 g6",
    "e4 d6 Nc3 Nf6 d4 g6",
    "e4 g6 d4 d6 Nc3 Nf6",
    "d4 Nf6 Nc3 d6 e4 g6",
];

pub const MODERN: &[&str] =
    &["e4 g6 d4 Bg7 Nf3 d6", "d4 g6 e4 Bg7 Nf3 d6", "e4 d6 d4 g6 Nf3 Bg7", "Nf3 g6 e4 Bg7 d4 d6"];

pub const KINGS_INDIAN: &[&str] = &[
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6",
    "c4 Nf6 Nc3 g6 e4 d6 d4 Bg7",
    "d4 g6 c4 Bg7 Nc3 d6 e4 Nf6",
    "d4 d6 c4 Nf6 Nc3 g6 e4 Bg7",
];

pub const AS_BLACK: &[Opening] = &[
    Opening {
        orders: PIRC,
        branches: &[
            "f4 Bg7 Nf3 O-O Bd3 Nc6",
            "Be3 c6 Qd2 b5 Bd3 Nbd7",
            "g3 Bg7 Bg2 O-O Nge2 e5",
            "Be3 Bg7 Qd2 c6 f3 b5",
            "Nf3 Bg7 h3 O-O Be3 c6",
            "f4 Bg7 Nf3 O-O Be2 c5",
        ],
    },
    Opening {
        orders: KINGS_INDIAN,
        branches: &[
            "f3 O-O Be3 e5 d5 Nh5",
            "f4 O-O Nf3 c5 d5 e6",
            "Nf3 O-O h3 e5 d5 a5",
            "Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7",
        ],
    },
    Opening { orders: MODERN, branches: &["c3 Nf6 Bd3 O-O O-O Nc6", "Nc3 a6 Be3 Nd7 Qd2 b5"] },
    Opening {
        orders: &["d4 Nf6 Nf3 g6", "Nf3 Nf6 d4 g6", "Nf3 g6 d4 Nf6"],
        branches: &[
            "Bf4 Bg7 e3 d6 h3 O-O Be2 Nbd7",
            "c4 Bg7 g3 O-O Bg2 d6 O-O Nbd7",
            "Bg5 Bg7 Nbd2 O-O c3 d6",
        ],
    },
];

pub const AS_WHITE: &[Opening] = &[
    Opening {
        orders: &["e4 e5 Nf3 Nc6 Bc4", "e4 e5 Bc4 Nc6 Nf3"],
        branches: &["Bc5 c3 Nf6 d3 d6", "Nf6 d3 Be7 O-O O-O", "Bc5 O-O Nf6 d3 h6", "h6 d4 exd4"],
    },
    Opening {
        orders: &["e4 c5 Nf3", "Nf3 c5 e4"],
        branches: &[
            "d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
            "Nc6 Bb5 g6 O-O Bg7",
            "e6 d4 cxd4 Nxd4 Nc6 Nc3 Qc7",
            "d6 Bb5+ Bd7 Bxd7+ Qxd7",
        ],
    },
    Opening {
        orders: &["e4"],
        branches: &[
            "c6 d4 d5 e5 Bf5 Nf3 e6",
            "d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6",
            "e6 d4 d5 e5 c5 c3 Nc6 Nf3 Bd7",
            "e5 Nf3 d6 d4 exd4 Nxd4 Nf6",
            "e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5",
        ],
    },
    Opening {
        orders: &["d4 d5 c4"],
        branches: &[
            "c6 Nf3 Nf6 Nc3 e6",
            "dxc4 Nf3 Nf6 e3 e6 Bxc4 c5",
            "e6 Nc3 Nf6 Nf3 Be7 Bf4 O-O",
        ],
    },
];
