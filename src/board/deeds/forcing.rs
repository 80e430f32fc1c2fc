//! The deeds of checks, captures and threats, and the answers to them.

use shakmaty::{Bitboard, Position, Role, attacks};

use super::Deed;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed, attackers, balance, hangs, pieces_on};
use crate::board::structure::{self as st, pawns};
use crate::board::tactics::uncovered;

pub(super) fn deeds(line: &Line, step: &Step) -> Vec<Deed> {
    let reply = line.step(step.ply + 1);
    let recapture = reply.filter(|_| step.victim.is_some() && line.is_taken(step.ply));
    let mut deeds = Vec::from_iter(reply.and_then(|reply| on_king(line, step, &reply)));
    deeds.extend(recapture.iter().flat_map(|back| of_exchange(step, back)));
    if (!line.is_taken(step.ply) || step.is_push() && step.is_safe())
        && (step.is_safe() || reply.is_some() && step.victim.is_none_or(|it| !it.is_piece()))
    {
        deeds.extend(threats(step, reply));
    }
    let takes_centre = step.victim.is_some_and(|victim| {
        victim.role == Role::Pawn && Bitboard::CENTER.contains(victim.square)
    });
    deeds.extend((takes_centre && !line.takes_back(step.ply)).then_some(Deed::TakesCentrePawn));
    deeds.extend(defences(step));
    deeds
}

fn on_king(line: &Line, step: &Step, reply: &Step) -> Option<Deed> {
    let takes = reply.victim == Some(step.piece);
    let has_queen = reply.after.board().by_piece(step.piece.color.queen()).any();
    let gained = |ply| line.gained(step.piece.color, ply);
    let comes_back = (step.ply + 3..=step.ply + 5).any(|ply| gained(ply) >= gained(step.ply));
    let is_sacrifice =
        !comes_back && step.was.is_piece() && step.victim.is_some_and(|it| it.role == Role::Pawn);
    match reply.was.role {
        Role::King if takes && is_sacrifice && has_queen => Some(Deed::DrawsKingOut),
        Role::King if takes || step.after.is_check() => {
            step.after.castles().has_color(reply.was.color).then_some(Deed::DisplacesKing)
        }
        _ => None,
    }
}

fn threats(step: &Step, reply: Option<Step>) -> Vec<Deed> {
    let (board, color) = (step.after.board(), step.piece.color);
    let mater = step.mater().filter(|_| pieces::mate_in_one(step.before).is_none());
    let is_trapped = |target: Placed| {
        target.is_piece()
            && step.piece.value() < target.value()
            && !st::is_undeveloped(target)
            && target.role != Role::Rook
            && pieces::safe_squares(board, target).is_empty()
            && pieces::pin_to_king(board, target).is_none()
            && reply.is_none_or(|it| it.victim != Some(step.piece))
    };
    let attack = match step.new_targets()[..] {
        [first, second, ..] if second.is_piece() || first.role == Role::King => {
            Some(Deed::AttacksTwo { targets: [first, second] })
        }
        [target] if is_trapped(target) => Some(Deed::Traps { target }),
        [target, ..]
            if target.is_piece()
                && reply.is_some_and(|it| it.was == target && it.victim.is_none()) =>
        {
            Some(Deed::Chases { target })
        }
        [target, ..] if target.role != Role::King => Some(Deed::Attacks { target }),
        _ => None,
    };
    let hit = pieces_on(board, board.attacks_from(step.piece.square) & board.by_color(!color));
    let mut pins =
        hit.into_iter().filter(|it| it.is_piece()).filter_map(|front| pieces::pin_on(board, front));
    let pin =
        pins.find(|pin| pin.by == step.piece && pin.back.role >= Role::Queen).and_then(|pin| {
            match pieces::pin_on(step.before.board(), pin.front) {
                None => Some(Deed::Pins(pin)),
                Some(old) => {
                    (old.by == step.was && old.back == pin.back).then_some(Deed::KeepsPin(pin))
                }
            }
        });
    let uncovers = uncovered(step).filter(|(_, target)| target.role != Role::King);
    let all = [
        mater.map(|mater| Deed::ThreatensMate { mater }),
        attack,
        pin,
        uncovers.map(|(by, target)| Deed::Uncovers { by, target }),
    ];
    all.into_iter().flatten().collect()
}

fn of_exchange(step: &Step, back: &Step) -> Vec<Deed> {
    let (before, after) = (step.before.board(), back.after.board());
    let (color, file) = (step.piece.color, back.piece.square.file());
    let is_even = step.victim.map(Placed::value) == Some(step.was.value());
    let has_queen = after.by_piece(color.queen()).any();
    // Pawns are spoilt only if nothing else can take back.
    let mut recaptures =
        back.before.capture_moves().into_iter().filter(|it| it.to() == back.piece.square);
    let must = recaptures.all(|it| it.role() == Role::Pawn);
    let strips = must
        && st::shelter(before, !color).contains(back.was.square)
        && back.was.square.file() == shakmaty::File::G;
    let doubles =
        must && st::is_doubled(after, !color, file) && !st::is_doubled(before, !color, file);
    let isolated = st::is_isolated(after, !color, file);
    let isolates =
        must && !doubles && isolated && !st::is_isolated(before, !color, back.was.square.file());
    let wins_pair = st::has_bishop_pair(before, !color)
        && !st::has_bishop_pair(after, !color)
        && st::has_bishop_pair(after, color);
    let all = [
        (strips && has_queen, Deed::StripsKing),
        (doubles, Deed::Doubles { pawn: back.piece, isolated }),
        (isolates && pawns(after, !color).count() > 3, Deed::Isolates { pawn: back.piece }),
        (wins_pair, Deed::WinsBishopPair),
        (step.was.is_minor() && pieces::rank(!color, step.piece.square) > 4, Deed::TradesIntruder),
        (step.was.is_piece() && balance(before, color) >= 2, Deed::Simplifies),
    ];
    all.into_iter().filter(|&(holds, _)| holds && is_even).map(|(_, deed)| deed).collect()
}

/// What it does for the dearest piece that could be taken, and against a mate or a pin.
fn defences(step: &Step) -> Vec<Deed> {
    let (before, after, color) = (step.before.board(), step.after.board(), step.piece.color);
    let saves = |ward: Placed| {
        let enemies = attackers(before, ward.square, !color);
        let shields = |by| attacks::between(by, ward.square).contains(step.piece.square);
        match step.victim {
            victim if ward == step.was => match victim {
                Some(victim)
                    if enemies.contains(victim.square) && !step.is_safe()
                        || step.was.role == Role::Pawn =>
                {
                    (victim.value() >= ward.value()).then_some(Deed::Liquidates)
                }
                _ => step.is_safe().then_some(Deed::Rescues),
            },
            _ if !ward.stands_on(after) || hangs(after, ward) => None,
            Some(victim) if enemies.contains(victim.square) => Some(Deed::RemovesAttacker { ward }),
            _ if enemies.into_iter().any(shields) => Some(Deed::Shields { ward }),
            _ => (pieces::force(after, ward.square, color)
                > pieces::force(before, ward.square, color))
            .then_some(Deed::Guards { ward }),
        }
    };
    let stops_mate = pieces::mate_threat(step.before).is_some()
        && !step.after.is_check()
        && pieces::mate_in_one(step.after).is_none();
    let is_unpinned = |piece: &Placed| {
        piece.is_piece()
            && piece.stands_on(after)
            && pieces::pin_on(before, *piece).is_some_and(|pin| pin.back.role >= Role::Queen)
            && pieces::pin_on(after, *piece).is_none()
    };
    let unpinned = pieces_on(before, before.by_color(color)).into_iter().find(is_unpinned);
    let all = [
        stops_mate.then_some(Deed::StopsMate),
        pieces::hanging(before, color).into_iter().rev().find_map(saves),
        unpinned.filter(|_| step.victim.is_none()).map(|piece| Deed::Unpins { piece }),
    ];
    all.into_iter().flatten().collect()
}
