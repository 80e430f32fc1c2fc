//! The deeds that build a position: development, the centre, good squares, and play in an ending.

use shakmaty::{Bitboard, Board, CastlingSide, File, Move, Position, Role, Square};

use super::Deed;
use crate::board::features::is_spent;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, attackers, pieces_on, rank};
use crate::board::structure::{self as st, is_central, is_centre_file, pawns};

pub(super) fn deeds(line: &Line, step: &Step) -> Vec<Deed> {
    let stays = !line.is_taken(step.ply);
    let own = match step.was.role {
        Role::Pawn => of_pawn(step, stays, line.board(step.ply + 2)),
        Role::King => of_king(step),
        _ if stays => of_piece(step),
        _ => Vec::new(),
    };
    let (before, after, color) = (step.before.board(), step.after.board(), step.piece.color);
    let reach = after.attacks_from(step.piece.square) & !before.attacks_from(step.was.square);
    let contested = pieces_on(after, reach & after.pawns() & Bitboard::CENTER).into_iter();
    let mut contested = contested.filter(|_| stays && step.was.role != Role::King);
    let bears = contested.find_map(|pawn| match pawn.color == color {
        true => {
            attackers(after, pawn.square, !color).any().then_some(Deed::Supports { ward: pawn })
        }
        false => (step.was.is_piece() && !step.new_targets().contains(&pawn))
            .then_some(Deed::Presses { target: pawn }),
    });
    // A pawn's support shows its purpose. A piece's shows only if the line goes on with the push.
    let prepares = |push: &Move| {
        let is_next = line.moves().get(step.ply + 2) == Some(push) && is_central(push.to());
        let is_plain = step.was.role == Role::Pawn && is_centre_file(push.to());
        let is_push =
            push.role() == Role::Pawn && !push.is_capture() && rank(color, push.to()) >= 4;
        is_push && reach.contains(push.to()) && (is_next || is_plain)
    };
    let pushes = pieces::pass(step.after).filter(|_| stays).map(|again| again.legal_moves());
    let push =
        pushes.into_iter().flatten().filter(prepares).map(Move::to).min_by_key(|to| to.file());
    let blocked =
        step.piece.square.offset(color.fold_wb(8, -8)).and_then(|at| Placed::at(after, at));
    let passer = blocked.filter(|&it| it.color != color && st::is_passed(after, it) && stays);
    let others = [
        bears,
        push.map(|square| Deed::Prepares { pawn: Placed { color, role: Role::Pawn, square } }),
        st::freed_bishop(before, after, color).map(|bishop| Deed::Frees { bishop }),
        passer.map(|pawn| Deed::Blockades { pawn }),
    ];
    own.into_iter().chain(others).flatten().collect()
}

/// `then` is the board after the reply.
fn of_pawn(step: &Step, stays: bool, then: &Board) -> Vec<Option<Deed>> {
    let (before, after, color) = (step.before.board(), step.after.board(), step.piece.color);
    let (square, advances) = (step.piece.square, stays && step.is_push());
    let (height, was_passed) = (rank(color, square), st::is_passed(before, step.was));
    let is_middlegame = !is_spent(after, color);
    let hit = st::break_target(step);
    let target =
        hit.filter(|it| is_central(it.square) && rank(!color, it.square) > 3 && is_middlegame);
    let builds = st::has_centre(after, color) && !st::has_centre(before, color);
    let cover = st::shelter(after, !color).into_iter();
    let kings = after.king_of(color).zip(after.king_of(!color));
    let is_race = kings.is_some_and(|(own, other)| {
        own.file().distance(other.file()) >= 4 && other.file().distance(square.file()) <= 2
    });
    let storms = height >= 4
        && !is_central(square)
        && after.by_piece(color.queen()).any()
        && (cover.filter(|at| rank(!color, *at) == 3).any(|at| at.distance(square) <= 2)
            || is_race);
    let centre = advances && is_centre_file(square) && is_middlegame;
    vec![
        target.map(|target| Deed::Breaks { target }),
        (builds && st::has_centre(then, color)).then_some(Deed::BuildsCentre),
        hit.filter(|_| target.is_none()).map(|target| Deed::Challenges { target }),
        denied(step).filter(|_| advances).map(|visitor| Deed::Denies { visitor }),
        (centre && height == 4 && !builds && target.is_none()).then_some(Deed::Occupies),
        (centre && height == 5).then_some(Deed::GainsSpace),
        (advances && storms).then_some(Deed::Storms),
        (stays && !was_passed && st::is_passed(after, step.piece)).then_some(Deed::MakesPasser),
        (advances && was_passed && (height >= 5 || !is_middlegame)).then_some(Deed::PushesPasser),
    ]
}

/// The knight or bishop, where it would stand, that a step of a rook's pawn keeps out.
fn denied(step: &Step) -> Option<Placed> {
    let (before, color) = (step.before.board(), step.piece.color);
    let is_step =
        matches!(step.was.square.file(), File::A | File::H) && rank(color, step.piece.square) == 3;
    let square = step.after.board().attacks_from(step.piece.square).first().filter(|_| is_step)?;
    let visitors = pieces_on(before, attackers(before, square, !color)).into_iter();
    let visitor =
        visitors.filter(|_| !before.occupied().contains(square)).find(|it| it.is_minor())?;
    Some(Placed { square, ..visitor })
}

fn of_king(step: &Step) -> Vec<Option<Deed>> {
    let (board, color, square) = (step.after.board(), step.piece.color, step.piece.square);
    let is_pawn_ending = board.occupied() == board.kings() | board.pawns();
    let faces = board.king_of(!color).is_some_and(|other| {
        other.distance(square) == 2
            && (other.file() == square.file() || other.rank() == square.rank())
    });
    let nears = st::centre_distance(square) < st::centre_distance(step.was.square);
    vec![
        step.played.is_castle().then_some(Deed::Castles),
        (is_pawn_ending && faces).then_some(Deed::Opposition),
        (nears && is_spent(board, !color) && step.is_unforced()).then_some(Deed::Centralises),
    ]
}

fn of_piece(step: &Step) -> Vec<Option<Deed>> {
    let (before, after, color) = (step.before.board(), step.after.board(), step.piece.color);
    let (role, square, height) =
        (step.piece.role, step.piece.square, rank(color, step.piece.square));
    let is_outpost = role == Role::Knight && height >= 5 && st::is_outpost(after, color, square);
    let comes_in = height >= 5 && rank(color, step.was.square) < 5 && step.victim.is_none();
    let reach = if role == Role::Knight && step.is_safe() {
        after.attacks_from(square)
    } else {
        Bitboard::EMPTY
    };
    let is_post = |&at: &Square| {
        is_centre_file(at)
            && rank(color, at) == 6
            && st::is_hole(after, color, at)
            && !(after.occupied() | step.before.board().occupied()).contains(at)
    };
    let post = reach.into_iter().filter(|_| !is_spent(after, color)).find(is_post);
    let bishops = pieces_on(after, reach & after.by_piece((!color).bishop())).into_iter();
    let bishop =
        bishops.filter(|_| st::has_bishop_pair(after, !color)).find(|it| !st::is_undeveloped(*it));
    let is_rook = role == Role::Rook && step.victim.is_none();
    let takes_file = !pawns(after, color).intersects(Bitboard::from_file(square.file()))
        && step.was.square.file() != square.file();
    let clears = CastlingSide::ALL.into_iter().any(|side| {
        let path = step.after.castles().path(color, side);
        step.after.castles().has(color, side)
            && path.contains(step.was.square)
            && !path.intersects(after.occupied())
    });
    let prey = pawns(after, !color).into_iter().any(|at| at.rank() == square.rank());
    let develops = st::is_undeveloped(step.was) && after.occupied().count() > 20;
    let [old, raiders] = [before, after].map(|board| st::around_king(board, !color, color));
    let joins = raiders.contains(square)
        && raiders.count() > old.count().max(1)
        && raiders.intersects(after.queens())
        && step.is_safe()
        && !step.after.castles().has_color(!color);
    let gains_room = st::scope(after, step.piece) >= st::scope(before, step.was) + 3;
    vec![
        develops.then_some(Deed::Develops),
        clears.then_some(Deed::ReadiesCastling),
        is_outpost.then_some(Deed::Outpost),
        post.map(|square| Deed::HeadsFor { post: Placed { square, ..step.piece } }),
        bishop.map(|bishop| Deed::Harries { bishop }),
        (comes_in && role == Role::Knight && !is_outpost && is_central(square))
            .then_some(Deed::Invades),
        (is_rook && takes_file && height <= 2).then_some(Deed::TakesFile),
        (is_rook && comes_in && height == 7 && prey).then_some(Deed::SeventhRank),
        st::barred_castling(step).filter(|_| !step.after.is_check()).map(|_| Deed::BarsCastling),
        joins.then_some(Deed::JoinsAttack),
        (gains_room && !develops && step.is_unforced() && height > 1 && role != Role::Queen)
            .then_some(Deed::Activates),
    ]
}
