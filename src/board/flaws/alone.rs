//! The flaws that a move and its own line show, whatever else could have been played.

use shakmaty::{File, Position, Role, Square, attacks};

use super::Flaw;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, attackers, rank, relative};
use crate::board::structure::{self as st, is_central, is_centre_file};

pub(super) fn on_its_own(line: &Line, step: &Step) -> Vec<Flaw> {
    let mut flaws = Vec::from_iter(of_king(line, step));
    match step.victim {
        Some(victim) => flaws.extend(of_capture(line, step, victim)),
        None => flaws.extend(of_placement(step).into_iter().chain(of_time(line, step))),
    }
    flaws.extend(opened_square(line, step).map(|square| Flaw::Unguards { square }));
    flaws.extend(loosened(line, step).map(|ward| Flaw::Loosens { ward }));
    flaws.extend(hole(line, step));
    flaws
}

fn hole(line: &Line, step: &Step) -> Option<Flaw> {
    if !step.is_push() {
        return None;
    }
    let (before, after, them) = (step.before.board(), step.after.board(), !step.piece.color);
    let is_new = |&square: &Square| {
        is_central(square)
            && (5..=6).contains(&rank(them, square))
            && !after.pawns().contains(square)
            && st::is_hole(after, them, square)
            && !st::is_hole(before, them, square)
    };
    let mut jumps = line
        .steps_of(them)
        .take(2)
        .filter(|jump| jump.piece.role == Role::Knight && jump.victim.is_none());
    jumps.find_map(|jump| {
        let advances = rank(them, jump.piece.square) >= rank(them, jump.was.square).max(4);
        let eyed = attacks::knight_attacks(jump.piece.square).into_iter().filter(|&square| {
            // A knight does not head for a square where a minor piece would trade it off.
            let guards = attackers(jump.after.board(), square, !them);
            advances
                && !guards.intersects(jump.after.board().knights() | jump.after.board().bishops())
        });
        let square = [jump.piece.square].into_iter().chain(eyed).find(is_new)?;
        Some(Flaw::Hole { square, ply: jump.ply })
    })
}

fn of_king(line: &Line, step: &Step) -> Option<Flaw> {
    let (before, after, was) = (step.before.board(), step.after.board(), step.was);
    let color = was.color;
    if was.role == Role::King && !step.played.is_castle() && step.before.castles().has_color(color)
    {
        return Some(Flaw::ForfeitsCastling);
    }
    let king = after.king_of(color)?;
    if (was.role, relative(color, was.square)) == (Role::Pawn, Square::F2)
        && line.step(1).is_some_and(|reply| {
            reply.after.is_check()
                && attacks::between(reply.piece.square, king).contains(was.square)
        })
    {
        return Some(Flaw::OpensDiagonal);
    }
    let leaves = step.victim.is_some()
        && st::shelter(after, color).count() < st::shelter(before, color).count();
    let advances =
        step.is_push() && (rank(color, step.piece.square) >= 4 || was.square.file() == File::F);
    (st::shelter(before, color).contains(was.square)
        && !is_centre_file(was.square)
        && (leaves || advances))
        .then_some(Flaw::LoosensKing)
}

fn of_capture(line: &Line, step: &Step, victim: Placed) -> Option<Flaw> {
    let (before, was, color) = (step.before.board(), step.was, step.was.color);
    let Some(reply) = line.step(1).filter(|_| line.is_taken(0)) else {
        let extra =
            victim.role == Role::Pawn && was.is_piece() && pieces::balance(before, color) >= 0;
        let returned = line.steps_of(!color).take(3).find(|later| {
            later.victim.is_some() && !line.takes_back(later.ply) && !line.is_taken(later.ply)
        })?;
        return (extra && line.gained(color, line.plies()) <= 0)
            .then_some(Flaw::Grab { ply: returned.ply });
    };
    if victim.value() != was.value() {
        return None;
    }
    let freer = st::scope(reply.after.board(), reply.piece) > st::scope(before, reply.was);
    Some(
        if (was.role, victim.role) == (Role::Bishop, Role::Knight)
            && st::has_bishop_pair(before, color)
        {
            Flaw::GivesBishop { asked: pieces::hangs(before, was) }
        } else if reply.piece.is_piece()
            && rank(!color, reply.was.square) == 1
            && freer
            && reply.piece.role != Role::Rook
        {
            Flaw::HelpfulTrade { piece: reply.piece }
        } else if was.role == Role::Pawn && is_central(victim.square) {
            Flaw::ReleasesTension { frees: st::freed_bishop(before, reply.after.board(), !color) }
        } else {
            Flaw::Trades { victim }
        },
    )
}

fn of_placement(step: &Step) -> Vec<Flaw> {
    let (before, after, was, piece) =
        (step.before.board(), step.after.board(), step.was, step.piece);
    let color = piece.color;
    let mut flaws = Vec::new();
    let facing =
        pieces::pieces_on(before, before.attacks_from(was.square) & st::pawns(before, !color));
    if let Some(&pawn) = facing.first().filter(|_| step.is_push() && is_central(was.square)) {
        flaws.push(Flaw::Closes { pawn });
    }
    // A bishop on its home square has to wait for whatever stands on its diagonal.
    let bishops = pieces::pieces_on(after, after.by_piece(color.bishop()).without(piece.square));
    let shut = bishops.into_iter().find(|&bishop| {
        let (had, has) = (st::scope(before, bishop), st::scope(after, bishop));
        (step.is_push() || st::is_undeveloped(bishop)) && had >= has + 3 && has <= 2
    });
    flaws.extend(shut.map(|bishop| Flaw::ShutsIn { bishop, room: st::scope(after, bishop) }));
    let knight = Placed { color, role: Role::Knight, square: relative(color, Square::G1) };
    if step.is_push()
        && relative(color, piece.square) == Square::F3
        && knight.stands_on(before)
        && pieces::safe_squares(before, knight).contains(piece.square)
    {
        flaws.push(Flaw::TakesSquare { knight });
    }
    if piece.role == Role::Knight && matches!(piece.square.file(), File::A | File::H) {
        flaws.push(Flaw::RimKnight);
    }
    let behind = piece.square.offset(color.fold_wb(-8, 8)).and_then(|at| Placed::at(after, at));
    if let Some(pawn) = behind.filter(|pawn| (pawn.color, pawn.role) == (color, Role::Pawn))
        && piece.is_piece()
        && is_centre_file(pawn.square)
        && rank(color, pawn.square) == 2
    {
        let waits = |bishop: &Placed| {
            bishop.role == Role::Bishop
                && bishop.square.distance(pawn.square) == 1
                && after.attacks_from(bishop.square).contains(pawn.square)
                && st::scope(after, *bishop) == 0
        };
        let bishop = st::undeveloped(after, color).into_iter().find(waits);
        flaws.push(Flaw::BlocksPawn { pawn, bishop });
    }
    flaws
}

fn of_time(line: &Line, step: &Step) -> Option<Flaw> {
    let (before, after, was, piece) =
        (step.before.board(), step.after.board(), step.was, step.piece);
    if step.after.is_check() {
        let block = line.step(1).filter(|reply| reply.victim.is_none())?;
        return (block.is_push() || st::is_undeveloped(block.was)).then_some(Flaw::IdleCheck);
    }
    // A move that meets a threat or makes one has a purpose, even if it is the wrong one.
    let threatened = pieces::hanging(before, piece.color);
    if step.before.is_check()
        || threatened.iter().any(|&ward| ward == was || !pieces::hangs(after, ward))
    {
        return None;
    }
    let behind = st::undeveloped(after, piece.color).len() >= 2;
    let hits = after.attacks_from(piece.square).intersects(after.by_color(!piece.color));
    let on_wing = matches!(piece.square.file(), File::A | File::H | File::F);
    if piece.role == Role::Queen && behind {
        Some(Flaw::EarlyQueen)
    } else if piece.is_minor() && rank(piece.color, piece.square) < rank(piece.color, was.square) {
        Some(Flaw::Retreats)
    } else if piece.is_minor() && !st::is_undeveloped(was) && behind {
        Some(Flaw::MovesAgain)
    } else {
        (step.is_push() && on_wing && behind && !hits).then_some(Flaw::SlowPawn)
    }
}

fn opened_square(line: &Line, played: &Step) -> Option<Square> {
    let reply = line.step(1).filter(|reply| reply.victim.is_none())?;
    let square = reply.piece.square;
    let earlier = pieces::pass(played.before).filter(|passed| passed.is_legal(reply.played))?;
    (attackers(played.before.board(), square, played.piece.color).contains(played.was.square)
        && !played.after.board().attacks_from(played.piece.square).contains(square)
        && pieces::see(&earlier, reply.played) < pieces::see(reply.before, reply.played))
    .then_some(square)
}

fn loosened(line: &Line, played: &Step) -> Option<Placed> {
    let (before, after) = (played.before.board(), played.after.board());
    let reply = line.step(1).filter(|reply| reply.victim.is_none() && reply.is_safe())?;
    reply.new_targets().into_iter().find(|&ward| {
        ward.value() <= reply.piece.value()
            && ward.stands_on(before)
            && pieces::defenders(before, ward).contains(played.was.square)
            && pieces::defenders(after, ward).is_empty()
    })
}
