//! What the first move of a line does, under the names of Lichess's puzzle themes.
//!
//! A motif belongs to the move itself or to its follow-up. Later ones owe too little to it.

use shakmaty::{Bitboard, Move, Position, Role, Square, attacks};

use super::line::{Line, Step};
use super::pieces::{self, Placed, attackers, defenders};
use super::tactics::wins;

/// `last` is the move before the line, if that is known.
pub fn motifs(line: &Line, last: Option<Move>) -> Vec<&'static str> {
    let Some(first) = line.step(0) else { return Vec::new() };
    let player = first.piece.color;
    let mate = line.steps_of(player).next_back().filter(|step| step.after.is_checkmate());
    let pays = mate.is_some() || line.gained(player, line.plies()) > 0;
    let mut found = vec![
        ("hangingPiece", is_gift(line, &first, last)),
        ("enPassant", first.played.is_en_passant()),
        ("castling", first.played.is_castle()),
    ];
    // What comes after the first piece is won is no motif of the move.
    let win = wins(line, 0, player).into_iter().find(|win| !win.is_slight());
    for step in line.steps_of(player).take(if pays { 2 } else { 1 }) {
        let is_decided = mate.is_none() && win.is_some_and(|win| win.until <= step.ply);
        let checkers = step.after.checkers();
        let is_uncovered =
            checkers.any() && !checkers.contains(step.piece.square) && !step.played.is_castle();
        found.extend([
            ("fork", forks(line, &step)),
            ("pin", pins(&step)),
            ("discoveredAttack", !is_decided && (is_uncovered || uncovers(line, &step))),
        ]);
    }
    let names = found.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| name);
    let mut names: Vec<_> = names.chain(mate.iter().flat_map(of_mate)).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The capture of a piece by the same side's next move.
fn sequel<'a>(line: &'a Line, step: &Step) -> Option<(Step<'a>, Placed)> {
    let next = line.step(step.ply + 2)?;
    next.victim.filter(|victim| victim.is_piece()).map(|victim| (next, victim))
}

/// Whether it takes a piece that nothing defends, and does not merely take back.
fn is_gift(line: &Line, first: &Step, last: Option<Move>) -> bool {
    let Some(victim) = first.victim.filter(|victim| victim.is_piece()) else { return false };
    defenders(first.before.board(), victim).is_empty()
        && !line.is_taken(0)
        && !last.is_some_and(|last| pieces::evens(last, victim))
        && line.gained(first.piece.color, 3) >= victim.value()
}

/// Two pieces, each dearer than the forking piece or loose. A follow-up must also win one of them.
fn forks(line: &Line, step: &Step) -> bool {
    let (board, by) = (step.after.board(), step.piece);
    let hit = pieces::pieces_on(
        board,
        board.attacks_from(by.square) & board.by_color(!by.color) & !board.pawns(),
    );
    let is_prey = |piece: &Placed| {
        piece.value() > by.value()
            || defenders(board, *piece).is_empty()
                && !board.attacks_from(piece.square).contains(by.square)
    };
    let prey: Vec<Placed> = hit.into_iter().filter(is_prey).collect();
    // Where only a pin or a trick protects the forking piece, Lichess names that instead.
    let takers = pieces::pieces_on(board, attackers(board, by.square, !by.color));
    let is_exposed = takers.first().is_some_and(|it| {
        it.value() < by.value() || pieces::force(board, by.square, by.color) == 0
    });
    let collects = sequel(line, step).is_some_and(|(_, victim)| prey.contains(&victim));
    prey.len() > 1
        && by.role != Role::King
        && !is_exposed
        && !step.after.is_checkmate()
        && (step.ply == 0 || collects)
}

/// A piece that is pinned to its king may not take what it could win, or cannot leave a cheaper attacker.
fn pins(step: &Step) -> bool {
    let (board, color) = (step.after.board(), step.piece.color);
    let others = pieces::pieces_on(board, board.by_color(!color)).into_iter();
    let mut pins = others.filter_map(|front| pieces::pin_to_king(board, front));
    pins.any(|pin| {
        let reach = board.attacks_from(pin.front.square);
        let spared = pieces::pieces_on(board, reach & board.by_color(color) & !board.kings());
        let is_spared = |piece: Placed| {
            piece != pin.by
                && (piece.value() > pin.front.value() || defenders(board, piece).is_empty())
        };
        let is_loose = defenders(board, pin.front).is_empty() && !reach.contains(pin.by.square);
        spared.into_iter().any(is_spared) || pin.front.value() > pin.by.value() || is_loose
    })
}

/// The move opens a line, along which the next one takes or mates.
fn uncovers(line: &Line, step: &Step) -> bool {
    let Some((reply, next)) = line.step(step.ply + 1).zip(line.step(step.ply + 2)) else {
        return false;
    };
    next.victim.is_some_and(|victim| {
        victim != reply.piece && (victim.is_piece() || next.after.is_checkmate())
    }) && next.was != step.piece
        && attacks::between(next.was.square, next.piece.square).contains(step.was.square)
        && !step.played.is_castle()
}

/// The mates that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mate {
    BackRank,
    Smothered,
    /// The queen takes on f7 or f2, backed by a bishop, before the king has moved.
    Scholars,
}

impl Mate {
    pub fn of(mate: &Step) -> Option<Self> {
        let (board, loser) = (mate.after.board(), !mate.piece.color);
        let king = board.king_of(loser).filter(|_| mate.after.is_checkmate())?;
        let checker = Placed::at(board, mate.after.checkers().single_square()?)?;
        let home = Bitboard::from_rank(loser.backrank());
        let open = attacks::king_attacks(king) & !board.by_color(loser);
        if checker.role == Role::Knight && open.is_empty() {
            Some(Self::Smothered)
        } else if checker.role == Role::Queen
            && [king, checker.square]
                == [Square::E1, Square::F2].map(|at| pieces::relative(loser, at))
            && defenders(board, checker).intersects(board.bishops())
            && board.occupied().count() >= 28
        {
            Some(Self::Scholars)
        } else {
            let is_along = home.contains(king) && home.contains(checker.square);
            (is_along && open.is_subset(home)).then_some(Self::BackRank)
        }
    }
}

fn of_mate(mate: &Step) -> Vec<&'static str> {
    let length = ["mateIn1", "mateIn2", "mateIn3", "mateIn4", "mateIn5"][(mate.ply / 2).min(4)];
    let (board, loser) = (mate.after.board(), !mate.piece.color);
    let ring = board.king_of(loser).map_or(Bitboard::EMPTY, attacks::king_attacks);
    let mut wall = (ring & !Bitboard::from_rank(loser.backrank())).into_iter();
    let pattern = Mate::of(mate).and_then(|pattern| match pattern {
        // Lichess counts it only where the king's own pieces alone keep it in.
        Mate::BackRank => {
            wall.all(|at| attackers(board, at, !loser).is_empty()).then_some("backRankMate")
        }
        Mate::Smothered => Some("smotheredMate"),
        Mate::Scholars => None,
    });
    ["mate", length].into_iter().chain(pattern).collect()
}
