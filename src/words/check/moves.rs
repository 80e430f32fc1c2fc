//! The checks on what one move is said to do.

use shakmaty::{Bitboard, Board, Color, Position, Role, attacks};

use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Pin, Placed, balance, rank};
use crate::board::structure as st;
use crate::board::tactics::Device;

fn reaches(board: &Board, piece: Placed, other: Placed) -> bool {
    piece.stands_on(board)
        && other.stands_on(board)
        && board.attacks_from(piece.square).contains(other.square)
}

pub(super) fn attacks_on(board: &Board, piece: Placed, target: Placed) -> bool {
    piece.color != target.color && reaches(board, piece, target)
}

pub(super) fn guards(board: &Board, piece: Placed, ward: Placed) -> bool {
    piece.color == ward.color && reaches(board, piece, ward)
}

/// How many pieces of `side` bear on the square of `piece`.
pub(super) fn count(board: &Board, piece: Placed, side: Color) -> usize {
    pieces::force(board, piece.square, side)
}

/// Whether `front` alone stands between the other two.
pub(super) fn pin_holds(board: &Board, Pin { by, front, back }: Pin) -> bool {
    attacks_on(board, by, front)
        && back.stands_on(board)
        && back.color == front.color
        && attacks::between(by.square, back.square) & board.occupied()
            == Bitboard::from(front.square)
}

/// Whether the side that has moved could mate with `mater` if it moved again.
fn threatens_mate(step: &Step, mater: Placed) -> bool {
    pieces::pass(step.after).is_some_and(|again| {
        let mates = |it: &shakmaty::Move| {
            it.to() == mater.square && pieces::after(&again, *it).is_checkmate()
        };
        again.legal_moves().iter().any(mates)
    })
}

pub(super) fn shows(line: &Line, step: &Step, device: Device) -> bool {
    let (before, after) = (step.before.board(), step.after.board());
    let hits = |target| attacks_on(after, step.piece, target);
    let reply = line.step(step.ply + 1);
    match device {
        Device::Fork { targets: [one, other] } => one != other && hits(one) && hits(other),
        Device::Pin(pin) => pin_holds(after, pin) && hits(pin.front),
        Device::Skewer { front, back } => pin_holds(after, Pin { by: step.piece, front, back }),
        Device::Discovered { by, target, also } => {
            attacks_on(after, by, target)
                && !attacks_on(before, by, target)
                && also.is_none_or(hits)
        }
        Device::Trapped { piece } | Device::Hunted { piece } => {
            let ways =
                step.after.legal_moves().into_iter().filter(|it| it.from() == Some(piece.square));
            let safe = ways.filter(|&way| pieces::see(step.after, way) >= 0).count();
            !step.after.is_check()
                && count(after, piece, !piece.color) > 0
                && safe == usize::from(device == Device::Hunted { piece })
        }
        Device::GuardTaken { guard, ward } => {
            step.victim == Some(guard) && guards(before, guard, ward)
        }
        Device::GuardChased { guard, ward } => hits(guard) && guards(after, guard, ward),
        Device::Overloaded { guard, ward } => {
            guards(before, guard, ward)
                && reply.is_some_and(|it| it.was == guard && it.victim == Some(step.piece))
        }
        Device::MateThreat { mater } => threatens_mate(step, mater),
        Device::InBetween => {
            step.ply > 0 && line.moves()[step.ply - 1].is_capture() && !line.is_taken(step.ply - 1)
        }
        Device::Promotion => step.played.is_promotion(),
        Device::Exposed(_) | Device::Sequence => false,
    }
}

pub(super) fn does(line: &Line, step: &Step, deed: Deed) -> bool {
    let (before, after, then) = (step.before.board(), step.after.board(), line.board(step.ply + 2));
    let (was, piece, color) = (step.was, step.piece, step.piece.color);
    let hits = |target| attacks_on(after, piece, target);
    let is_new =
        |target: Placed| hits(target) && !before.attacks_from(was.square).contains(target.square);
    let (reply, is_traded) =
        (line.step(step.ply + 1), step.victim.is_some() && line.is_taken(step.ply));
    let was_attacked = |ward: Placed| ward.stands_on(before) && count(before, ward, !color) > 0;
    let (is_pawn, height) = (was.role == Role::Pawn, rank(color, piece.square));
    let king_moves = reply.is_some_and(|it| it.was.role == Role::King);
    match deed {
        Deed::DrawsKingOut => is_traded && king_moves,
        Deed::DisplacesKing => {
            king_moves
                && step.before.castles().has_color(!color)
                && !line.at(step.ply + 2).castles().has_color(!color)
        }
        Deed::ThreatensMate { mater } => threatens_mate(step, mater),
        Deed::AttacksTwo { targets } => targets.into_iter().all(is_new),
        Deed::Traps { target } => {
            is_new(target) && shows(line, step, Device::Trapped { piece: target })
        }
        Deed::Chases { target } => is_new(target) && reply.is_some_and(|it| it.was == target),
        Deed::Attacks { target }
        | Deed::Breaks { target }
        | Deed::Challenges { target }
        | Deed::Presses { target } => is_new(target),
        Deed::Uncovers { by, target } => {
            attacks_on(after, by, target) && !attacks_on(before, by, target)
        }
        Deed::Pins(pin) => {
            pin.by == piece && pin_holds(after, pin) && !pin_holds(before, Pin { by: was, ..pin })
        }

        Deed::RemovesAttacker { ward } => {
            step.victim.is_some_and(|victim| attacks_on(before, victim, ward))
        }
        Deed::Liquidates => was_attacked(was) && step.victim.is_some(),
        Deed::TradesIntruder => is_traded && rank(!color, piece.square) > 4,
        Deed::KeepsPin(pin) => pin_holds(after, pin) && pin_holds(before, Pin { by: was, ..pin }),
        Deed::Denies { visitor } => after.attacks_from(piece.square).contains(visitor.square),
        Deed::ReadiesCastling => {
            rank(color, was.square) == 1 && step.after.castles().has_color(color)
        }
        Deed::TakesCentrePawn => st::centre_pawns(after, !color) < st::centre_pawns(before, !color),
        Deed::StripsKing => is_traded && st::shelter(before, !color) != st::shelter(then, !color),
        Deed::Doubles { pawn, isolated } => {
            let file = pawn.square.file();
            is_traded
                && st::is_doubled(then, !color, file)
                && isolated == st::is_isolated(then, !color, file)
        }
        Deed::Isolates { pawn } => is_traded && st::is_isolated(then, !color, pawn.square.file()),
        Deed::WinsBishopPair => {
            st::has_bishop_pair(then, color) && !st::has_bishop_pair(then, !color)
        }
        Deed::Simplifies => is_traded && balance(then, color) > 0,

        Deed::StopsMate => {
            pieces::mate_threat(step.before).is_some() && pieces::mate_in_one(step.after).is_none()
        }
        Deed::Rescues => was_attacked(was) && !pieces::hangs(after, piece),
        Deed::Guards { ward } | Deed::Supports { ward } => {
            was_attacked(ward) && count(after, ward, color) > count(before, ward, color)
        }
        Deed::Shields { ward } => {
            was_attacked(ward) && count(after, ward, !color) < count(before, ward, !color)
        }
        Deed::Unpins { piece } => {
            pieces::pin_on(before, piece).is_some() && pieces::pin_on(after, piece).is_none()
        }

        Deed::Castles => step.played.is_castle(),
        Deed::Develops => was.is_minor() && rank(color, was.square) == 1 && height > 1,
        Deed::Frees { bishop } => st::scope(after, bishop) > st::scope(before, bishop),
        Deed::Occupies | Deed::GainsSpace => is_pawn && Bitboard::CENTER.contains(piece.square),
        Deed::BuildsCentre => is_pawn && st::has_centre(after, color),
        Deed::Prepares { pawn } => {
            pieces::pass(step.after).is_some_and(|again| {
                again
                    .legal_moves()
                    .iter()
                    .any(|it| (it.role(), it.to()) == (Role::Pawn, pawn.square))
            }) && after.attacks_from(piece.square).contains(pawn.square)
        }
        Deed::HeadsFor { post } => {
            after.attacks_from(piece.square).contains(post.square)
                && st::is_hole(after, color, post.square)
        }
        Deed::Harries { bishop } => hits(bishop),
        Deed::Outpost => st::is_hole(after, color, piece.square),
        Deed::Invades | Deed::SeventhRank => height > 4,
        Deed::TakesFile => {
            was.role == Role::Rook
                && !st::pawns(after, color).intersects(Bitboard::from_file(piece.square.file()))
        }
        Deed::BarsCastling => st::barred_castling(step).is_some(),
        Deed::Storms => {
            is_pawn
                && after
                    .king_of(!color)
                    .is_some_and(|king| king.file().distance(piece.square.file()) <= 2)
        }
        Deed::JoinsAttack => {
            let raiders = st::around_king(after, !color, color);
            raiders.contains(piece.square) && raiders.more_than_one()
        }
        Deed::Activates => st::scope(after, piece) > st::scope(before, was),

        Deed::MakesPasser | Deed::PushesPasser => st::is_passed(after, piece),
        Deed::Blockades { pawn } => {
            st::is_passed(after, pawn) && pawn.square.file() == piece.square.file()
        }
        Deed::Opposition => {
            after.king_of(!color).is_some_and(|king| king.distance(piece.square) == 2)
        }
        Deed::Centralises => st::centre_distance(piece.square) < st::centre_distance(was.square),
    }
}

pub(super) fn has(line: &Line, step: &Step, flaw: Flaw) -> bool {
    let (before, after, then) = (step.before.board(), step.after.board(), line.board(step.ply + 2));
    let (was, piece, color) = (step.was, step.piece, step.piece.color);
    let (reply, is_traded) =
        (line.step(step.ply + 1), step.victim.is_some() && line.is_taken(step.ply));
    let lags = st::undeveloped(after, color).len() > 1;
    let is_next = |other: Placed| {
        other.square.file() == piece.square.file() && other.square.distance(piece.square) == 1
    };
    match flaw {
        Flaw::ForfeitsCastling => {
            step.before.castles().has_color(color) && !step.after.castles().has_color(color)
        }
        Flaw::OpensDiagonal { ply } => line.step(ply).is_some_and(|it| {
            was.role == Role::Pawn
                && it.after.board().attacks_from(it.piece.square).contains(was.square)
        }),
        Flaw::LoosensKing => st::shelter(before, color).contains(was.square),
        Flaw::BlocksPawn { pawn } | Flaw::Closes { pawn } => {
            pawn.role == Role::Pawn && is_next(pawn)
        }
        Flaw::ShutsIn { bishop } => st::scope(after, bishop) < st::scope(before, bishop),
        Flaw::TakesSquare { knight } => guards(after, knight, piece),
        Flaw::RimKnight => {
            was.role == Role::Knight && [0, 7].contains(&u32::from(piece.square.file()))
        }
        Flaw::Cramped => was.is_minor(),
        Flaw::Retreats => rank(color, piece.square) < rank(color, was.square),
        Flaw::Loosens { ward } => {
            guards(before, was, ward)
                && count(after, ward, color) == 0
                && reply.is_some_and(|it| attacks_on(then, it.piece, ward))
        }
        Flaw::EarlyQueen => lags && was.role == Role::Queen,
        Flaw::MovesAgain => lags && !st::is_undeveloped(was),
        Flaw::SlowPawn => lags && was.role == Role::Pawn,
        Flaw::Waits => lags && was.role == Role::Rook,
        Flaw::Greed => lags && step.victim.is_some(),
        Flaw::IdleCheck => step.after.is_check() && reply.is_some(),
        Flaw::HelpsDevelop => {
            is_traded && st::undeveloped(then, !color).len() < st::undeveloped(after, !color).len()
        }
        Flaw::HelpsCentre => {
            is_traded && st::centre_pawns(then, !color) > st::centre_pawns(before, !color)
        }
        Flaw::HelpsQueen => {
            is_traded && then.by_piece((!color).queen()).intersects(Bitboard::CENTER)
        }
        Flaw::GivesBishop => {
            st::has_bishop_pair(before, color) && !st::has_bishop_pair(then, color)
        }
        Flaw::TradesBehind => is_traded && balance(then, color) < 0,
        Flaw::GivesUpCentre => {
            st::centre_pawns(then, color) == 0 && st::centre_pawns(then, !color) > 0
        }
        Flaw::WeakensPawns { isolated: true } => st::is_isolated(after, color, piece.square.file()),
        Flaw::WeakensPawns { isolated: false } => st::is_doubled(after, color, piece.square.file()),
        Flaw::Hole { knight } => {
            st::is_hole(after, !color, knight.square)
                && after.by_piece(knight.role.of(!color)).any()
        }
        Flaw::GivesUpWedge => is_traded && rank(color, was.square) == 5,
        Flaw::LeavesKing => {
            st::around_king(before, color, color).contains(was.square)
                && !st::around_king(after, color, color).contains(piece.square)
        }
        Flaw::KingStrays => st::centre_distance(piece.square) > st::centre_distance(was.square),
    }
}
