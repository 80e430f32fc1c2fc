//! What a move spoils for its own side, short of losing material.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, File, Position, Role, Square, attacks};

use super::features::is_spent;
use super::line::{Line, Step};
use super::pieces::{Placed, balance, defenders, rank, relative};
use super::structure::{self as st, is_centre_file, is_undeveloped, pawns};

/// A piece stands as it does after the move, unless that is said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    ForfeitsCastling,
    /// The f-pawn leaves a diagonal to the king's side, which the line's move at `ply` takes.
    OpensDiagonal {
        ply: usize,
    },
    LoosensKing,
    /// The mover no longer guards the squares around its king, on which two enemy pieces bear.
    LeavesKing,

    BlocksPawn {
        pawn: Placed,
    },
    ShutsIn {
        bishop: Placed,
    },
    TakesSquare {
        knight: Placed,
    },
    RimKnight,
    Retreats,
    /// The mover has less room than where the better move puts it.
    Cramped,
    /// The mover no longer guards `ward`, which the reply attacks.
    Loosens {
        ward: Placed,
    },

    EarlyQueen,
    MovesAgain,
    SlowPawn,
    /// A rook moves while the smaller pieces are at home.
    Waits,
    /// A pawn is taken while the pieces are at home.
    Greed,
    /// The answer to the check is a useful move.
    IdleCheck,

    /// The recapture brings a piece out.
    HelpsDevelop,
    /// The recapture brings a pawn to the centre.
    HelpsCentre,
    /// The recapture brings the queen to the centre, and nothing drives her off.
    HelpsQueen,
    GivesBishop,
    TradesBehind,

    /// A centre pawn leaves for a side file, or is exchanged for a pawn from there.
    GivesUpCentre,
    /// A centre pawn in the enemy half is exchanged for one that stood further back.
    GivesUpWedge,
    /// The mover, which could have taken, goes past and is stopped by `pawn`.
    Closes {
        pawn: Placed,
    },
    /// The mover takes, and is then doubled or isolated.
    WeakensPawns {
        isolated: bool,
    },
    /// No pawn can attack the square any more on which `knight` can stand next.
    Hole {
        knight: Placed,
    },

    KingStrays,
}

impl Flaw {
    /// How much of a reason it is, from 0 to 100.
    pub fn weight(self) -> i32 {
        match self {
            Self::ForfeitsCastling => 72,
            Self::OpensDiagonal { .. } => 64,
            Self::BlocksPawn { pawn } if is_centre_file(pawn.square) => 58,
            Self::Hole { .. } => 52,
            Self::LoosensKing
            | Self::LeavesKing
            | Self::GivesUpWedge
            | Self::HelpsCentre
            | Self::KingStrays
            | Self::Loosens { .. } => 50,
            Self::HelpsDevelop | Self::HelpsQueen | Self::IdleCheck => 48,
            Self::EarlyQueen | Self::ShutsIn { .. } | Self::Greed | Self::GivesUpCentre => 45,
            Self::WeakensPawns { isolated: true } | Self::TakesSquare { .. } | Self::SlowPawn => 42,
            Self::Cramped
            | Self::GivesBishop
            | Self::MovesAgain
            | Self::Closes { .. }
            | Self::TradesBehind => 40,
            Self::Waits | Self::RimKnight | Self::Retreats | Self::BlocksPawn { .. } => 34,
            Self::WeakensPawns { .. } => 28,
        }
    }

    /// Whether it is against principles wherever it is done, even at no cost.
    pub fn is_vice(self) -> bool {
        matches!(self, Self::ForfeitsCastling | Self::EarlyQueen)
            || matches!(self, Self::BlocksPawn { pawn } if is_centre_file(pawn.square))
    }

    /// The piece that suffers, if that is not the mover.
    pub fn piece(self) -> Option<Placed> {
        match self {
            Self::BlocksPawn { pawn: piece }
            | Self::ShutsIn { bishop: piece }
            | Self::TakesSquare { knight: piece }
            | Self::Loosens { ward: piece }
            | Self::Closes { pawn: piece } => Some(piece),
            _ => None,
        }
    }

    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// The flaws of a line's first move, the weightiest first.
pub fn flaws(line: &Line) -> Vec<Flaw> {
    let Some(step) = line.step(0) else { return Vec::new() };
    let all = [for_king(line, &step), for_pieces(line, &step), for_time(line, &step)];
    let all = all.into_iter().chain([of_exchange(line, &step), for_pawns(line, &step)]);
    let mut flaws: Vec<Flaw> = all.flatten().flatten().collect();
    flaws.sort_by_key(|flaw| -flaw.weight());
    flaws
}

/// The opponent's first two moves.
fn replies(line: &Line) -> impl Iterator<Item = Step<'_>> {
    [1, 3].into_iter().filter_map(|ply| line.step(ply))
}

fn for_king(line: &Line, step: &Step) -> Vec<Option<Flaw>> {
    let (before, color) = (step.before.board(), step.piece.color);
    let is_king = step.was.role == Role::King && !step.played.is_castle();
    if is_spent(step.after.board(), !color) {
        let strays = st::centre_distance(step.piece.square) > st::centre_distance(step.was.square);
        return vec![(is_king && strays && step.victim.is_none()).then_some(Flaw::KingStrays)];
    }
    let gap = relative(color, Square::F2);
    let is_home =
        before.king_of(color).is_some_and(|king| rank(color, king) == 1 && king.file() >= File::E);
    let uses = |reply: &Step| {
        let reach = reply.after.board().attacks_from(reply.piece.square);
        let is_diagonal =
            attacks::bishop_attacks(gap, Bitboard::EMPTY).contains(reply.piece.square);
        matches!(reply.piece.role, Role::Bishop | Role::Queen)
            && is_diagonal
            && reach.contains(gap)
            && !reply.after.board().occupied().contains(gap)
            && !line.is_taken(reply.ply)
    };
    let guards = |board: &Board| {
        st::around_king(board, color, color) & (board.knights() | board.bishops() | board.queens())
    };
    let leaves = guards(before).contains(step.was.square)
        && !guards(step.after.board()).contains(step.piece.square)
        && !step.before.castles().has_color(color)
        && step.is_unforced()
        && st::around_king(line.board(2), color, !color).more_than_one();
    let opens = step.was.role == Role::Pawn && step.was.square == gap && is_home;
    let loosens = st::shelter(before, color).contains(step.was.square)
        && before.by_piece((!color).queen()).any()
        && (step.was.square.file() == File::G
            && before.king_of(color).is_some_and(|it| it.file() > File::E)
            && st::undeveloped(before, color).iter().all(|it| it.square.file() != File::F)
            || rank(color, step.piece.square) > 3 && step.was.square.file() != File::F);
    vec![
        (is_king && step.before.castles().has_color(color)).then_some(Flaw::ForfeitsCastling),
        replies(line).filter(|_| opens).find(uses).map(|it| Flaw::OpensDiagonal { ply: it.ply }),
        loosens.then_some(Flaw::LoosensKing),
        leaves.then_some(Flaw::LeavesKing),
    ]
}

fn for_pieces(line: &Line, step: &Step) -> Vec<Option<Flaw>> {
    let (before, after, color) = (step.before.board(), step.after.board(), step.piece.color);
    let (square, height) = (step.piece.square, rank(color, step.piece.square));
    if line.is_taken(0) || is_spent(after, color) {
        return Vec::new();
    }
    let behind = square.offset(color.fold_wb(-8, 8)).and_then(|at| Placed::at(after, at));
    let is_stuck = |pawn: &Placed| {
        let hems = st::undeveloped(after, color).iter().any(|it| {
            it.role == Role::Bishop
                && it.square.distance(pawn.square) == 1
                && st::scope(after, *it) == 0
        });
        (pawn.color, pawn.role, height) == (color, Role::Pawn, 3)
            && step.was.is_piece()
            && (is_centre_file(square) && hems
                || square.file() == File::C
                    && (pawns(after, color).contains(relative(color, Square::D4))
                        || pawns(after, !color).contains(relative(color, Square::D5)))
                    && !pawns(after, color).contains(relative(color, Square::E4)))
    };
    let home = match relative(color, square) {
        Square::F3 => Placed::at(after, relative(color, Square::G1)),
        _ => None,
    };
    let knight = home.filter(|it| (it.color, it.role) == (color, Role::Knight));
    let is_rim = matches!(square.file(), File::A | File::H) && step.piece.role == Role::Knight;
    let retreats = step.was.is_minor() && height == 1 && rank(color, step.was.square) > 1;
    let is_left = |ward: &Placed| {
        ward.role != Role::King
            && ward.stands_on(before)
            && defenders(before, *ward).contains(step.was.square)
            && defenders(after, *ward).is_empty()
            && line.step(1).is_some_and(|reply| reply.piece.value() >= ward.value())
    };
    let hit = line
        .step(1)
        .filter(|it| !line.is_taken(1) && it.victim.is_none())
        .map(|reply| reply.new_targets());
    vec![
        hit.into_iter().flatten().find(is_left).map(|ward| Flaw::Loosens { ward }),
        behind.filter(is_stuck).map(|pawn| Flaw::BlocksPawn { pawn }),
        st::freed_bishop(after, before, color)
            .filter(|_| st::break_target(step).is_none())
            .map(|bishop| Flaw::ShutsIn { bishop }),
        knight
            .filter(|_| step.piece.role != Role::Knight)
            .map(|knight| Flaw::TakesSquare { knight }),
        (is_rim && step.victim.is_none()).then_some(Flaw::RimKnight),
        retreats.then_some(Flaw::Retreats),
    ]
}

fn for_time(line: &Line, step: &Step) -> Vec<Option<Flaw>> {
    let (after, color, was) = (step.after.board(), step.piece.color, step.was);
    let lags = st::undeveloped(after, color).len() >= 2 && after.occupied().count() >= 24;
    let is_idle = lags && step.is_unforced() && !step.after.is_check();
    let comes_out = was.role == Role::Queen
        && rank(color, was.square) == 1
        && rank(color, step.piece.square) > 2;
    let is_wing = matches!(was.square.file(), File::A | File::F | File::H)
        && step.new_targets().is_empty()
        && st::break_target(step).is_none();
    let grabs = step.victim.is_some_and(|it| it.role == Role::Pawn)
        && !line.is_taken(0)
        && balance(step.before.board(), color) >= 0;
    let helps = line.step(1).is_some_and(|reply| {
        is_undeveloped(reply.was) && !line.is_taken(1)
            || reply.is_push() && reply.new_targets().contains(&step.piece)
    });
    vec![
        (is_idle && comes_out).then_some(Flaw::EarlyQueen),
        (is_idle && was.is_minor() && !is_undeveloped(was)).then_some(Flaw::MovesAgain),
        (is_idle && step.is_push() && is_wing).then_some(Flaw::SlowPawn),
        (is_idle && was.role == Role::Rook).then_some(Flaw::Waits),
        (lags && grabs && was.is_piece()).then_some(Flaw::Greed),
        (step.after.is_check() && step.victim.is_none() && helps).then_some(Flaw::IdleCheck),
    ]
}

fn of_exchange(line: &Line, step: &Step) -> Vec<Option<Flaw>> {
    let is_even = step.victim.map(Placed::value) == Some(step.was.value()) && line.is_taken(0);
    let Some(back) = line.step(1).filter(|_| is_even && !line.is_taken(1)) else {
        return Vec::new();
    };
    let (before, after, color) = (step.before.board(), back.after.board(), step.piece.color);
    let centres = back.was.role == Role::Pawn
        && Bitboard::CENTER.contains(back.piece.square)
        && st::centre_pawns(after, !color) > st::centre_pawns(before, !color);
    let enthrones = back.was.role == Role::Queen
        && Bitboard::CENTER.contains(back.piece.square)
        && step.was.is_minor()
        && line.step(2).is_some_and(|next| !next.new_targets().contains(&back.piece));
    let gives_pair = st::has_bishop_pair(before, color)
        && step.was.role == Role::Bishop
        && st::has_bishop_pair(after, !color);
    let is_wedge = step.was.role == Role::Pawn
        && is_centre_file(step.was.square)
        && rank(color, step.was.square) == 5
        && back.was.is_piece();
    let cedes = step.was.role == Role::Pawn
        && st::centre_pawns(before, color) > 0
        && st::centre_pawns(after, color) == 0
        && st::centre_pawns(after, !color) >= st::centre_pawns(before, !color).max(1);
    vec![
        is_undeveloped(back.was).then_some(Flaw::HelpsDevelop),
        centres.then_some(Flaw::HelpsCentre),
        enthrones.then_some(Flaw::HelpsQueen),
        gives_pair.then_some(Flaw::GivesBishop),
        (step.was.is_piece() && balance(before, color) <= -2 && !step.before.is_check())
            .then_some(Flaw::TradesBehind),
        cedes.then_some(Flaw::GivesUpCentre),
        is_wedge.then_some(Flaw::GivesUpWedge),
    ]
}

fn for_pawns(line: &Line, step: &Step) -> Vec<Option<Flaw>> {
    let (before, after, color) = (step.before.board(), step.after.board(), step.piece.color);
    if step.was.role != Role::Pawn || step.played.is_promotion() || line.is_taken(0) {
        return Vec::new();
    }
    let (square, file) = (step.piece.square, step.piece.square.file());
    let had_choice = before.attacks_from(step.was.square).intersects(pawns(before, !color));
    let ahead = square.offset(color.fold_wb(8, -8)).and_then(|at| Placed::at(after, at));
    let wall = ahead.filter(|it| (it.color, it.role) == (!color, Role::Pawn));
    let isolated = st::is_isolated(after, color, file);
    let weakens = step.victim.is_some()
        && (st::is_doubled(after, color, file) && !st::is_doubled(before, color, file)
            || isolated && !st::is_isolated(before, color, step.was.square.file()));
    let is_given_up = |&at: &Square| {
        (5..=6).contains(&rank(!color, at))
            && st::is_hole(after, !color, at)
            && !st::is_hole(before, !color, at)
    };
    let visited =
        replies(line).filter(|it| it.piece.role == Role::Knight).map(|it| it.piece.square);
    let knights = after.by_piece((!color).knight()).into_iter();
    let near = knights
        .flat_map(|knight| after.attacks_from(knight) & Bitboard::CENTER & !after.occupied());
    let reply = line.step(1).filter(|it| it.piece.role == Role::Knight);
    let aimed_at =
        reply.map_or(Bitboard::EMPTY, |it| it.after.board().attacks_from(it.piece.square));
    let aimed_at = aimed_at.into_iter().filter(|&at| is_centre_file(at) && rank(!color, at) == 6);
    let hole = visited
        .chain(aimed_at)
        .filter(is_given_up)
        .chain(near.filter(is_given_up).min_by_key(|at| at.file()))
        .next();
    vec![
        wall.filter(|_| had_choice && step.is_push() && st::is_central(square))
            .map(|pawn| Flaw::Closes { pawn }),
        weakens.then_some(Flaw::WeakensPawns { isolated }),
        hole.map(|square| Flaw::Hole {
            knight: Placed { color: !color, role: Role::Knight, square },
        }),
    ]
}
