//! Proves each statement on its board and against the engine's score. What fails is left unsaid.
//!
//! It asks only who stands where, what attacks what and what is taken, so that a slip in the rules
//! that choose a statement does not pass here too.

mod moves;

use shakmaty::{Board, Color, Position, Role, attacks};

use self::moves::{attacks_on, count, guards, pin_holds};
use super::account::{Account, Claim, Debt, Part, Statement};
use crate::analysis::cause::{Branch, Opened, Point, Scored};
use crate::board::contrast::Foiled;
use crate::board::flaws::Flaw;
use crate::board::line::{Line, Step};
use crate::board::motifs::Mate;
use crate::board::pieces::{self, Placed, balance, value};
use crate::board::structure::scope;
use crate::board::tactics::{Exposure, Win};
use crate::chess::Score;
use crate::chess::openings::Name;

/// Whatever the rules allow, a pawn that shows less than this in the score is not spoken of as won.
const LEAST_CP: i32 = 40;
/// Scores level off, so no more than a rook has to show.
const MOST_SHOWN: i32 = 5;
/// A side that stands no worse than this has enough for what it gave.
const PLAYABLE_CP: i32 = -60;

/// The account with those of `statements` that hold.
pub(super) fn checked(
    point: Option<Point>,
    statements: Vec<Statement>,
    lines: Vec<(Branch, Scored)>,
) -> Account {
    let mut account = Account { point, lines, statements: Vec::new(), unsaid: 0 };
    let (mut held, failed): (Vec<_>, Vec<_>) =
        statements.iter().cloned().partition(|it| holds(&account, it));
    // What only leads up to a win, or follows from it, falls with it.
    for lost in failed.iter().filter(|it| it.claim.is_win()) {
        let is_point = point.is_some_and(|point| point.branch() == lost.branch);
        held.retain(|it| match it.part {
            Part::Theory | Part::Name | Part::Merit => true,
            Part::Asks | Part::Fault | Part::Parry if is_point => false,
            _ => it.branch != lost.branch,
        });
    }
    (account.unsaid, account.statements) = (statements.len() - held.len(), held);
    account
}

/// Whether the score of a line, with no other to compare it with, shows what `winner` wins in it.
pub(super) fn is_worth(scored: &Scored, win: &Win, winner: Color) -> bool {
    let before = balance(scored.line.board(win.from), winner);
    let expected =
        before * if before > 0 { 70 } else { 150 } + 50 * win.spoils.points().min(MOST_SHOWN) - 60;
    scored.score.clamped_cp(winner.into()) >= expected.min(400)
}

/// Whether the side that begins a line has enough for the `given` pawns that leave it at `material`.
pub(super) fn has_play(scored: &Scored, material: i32, given: i32) -> bool {
    let cp = scored.score.clamped_cp(scored.line.at(0).turn().into());
    material < 0 && cp >= PLAYABLE_CP.max(100 * material + LEAST_CP * given)
}

pub(super) fn holds(account: &Account, statement: &Statement) -> bool {
    let Statement { branch, ply, claim, .. } = statement;
    let Some((scored, step)) =
        account.scored(*branch).and_then(|it| Some((it, it.line.step(*ply)?)))
    else {
        return false;
    };
    let (line, before, after) = (&scored.line, step.before.board(), step.after.board());
    let (mover, reply) = (step.piece.color, line.step(ply + 1));
    let played_reply = account.line(Branch::Played).and_then(|played| played.step(1));
    let are_there =
        claim.pieces().iter().all(|piece| piece.stands_on(before) || piece.stands_on(after));
    are_there
        && match *claim {
            Claim::Named(ref name) => Name::of(step.after).as_ref() == Some(name),
            Claim::Threatens => {
                *branch == Branch::Pass && gains(account, scored, mover) >= LEAST_CP
            }
            Claim::MateLooms(next) => pieces::pass(step.before)
                .and_then(|passed| passed.play(next).ok())
                .is_some_and(|then| pieces::mate_threat(&then).is_some()),
            Claim::Exposed { piece, how } => {
                piece.stands_on(before) && is_exposed(before, piece, how)
            }
            Claim::Grabs { victim, .. } => step.victim == Some(victim),
            Claim::Does(deed) => moves::does(line, &step, deed),
            Claim::Has(Flaw::Cramped) => {
                account.line(Branch::Better).and_then(|it| it.step(0)).is_some_and(|best| {
                    best.was == step.was
                        && scope(after, step.piece) < scope(best.after.board(), best.piece)
                })
            }
            Claim::Has(flaw) => moves::has(line, &step, flaw),
            Claim::Overlooks => account
                .line(Branch::Pass)
                .is_some_and(|it| it.moves().first() == line.moves().get(1)),
            Claim::Opens { ward, how } => opens(&step, ward, how),
            Claim::Unguards => reply.is_some_and(|reply| {
                let covers = |board: &Board, piece: Placed| {
                    board.attacks_from(piece.square).contains(reply.piece.square)
                };
                covers(before, step.was) && !covers(after, step.piece)
            }),
            Claim::IsRecaptured => step.victim.is_some() && line.is_taken(*ply),
            Claim::TrustsPin(pin) => {
                pin_holds(after, pin) && reply.is_some_and(|it| it.was == pin.front)
            }
            Claim::Offers => {
                reply.is_some_and(|it| it.victim.is_some())
                    && line.gained(mover, 2) < 0
                    && !line.is_taken(1)
            }
            Claim::Misses { .. } => account.scored(Branch::Better).is_some_and(|better| {
                better.mate_for(mover).is_some() || gains(account, better, mover) >= LEAST_CP
            }),
            Claim::Stalemates => step.after.is_stalemate(),
            // The game's history proves it, and the judge has read that.
            Claim::Draws(draw) => account.point == Some(Point::Drawn(draw)),
            Claim::Avoids => matches!(account.point, Some(Point::Flawed(_) | Point::Concedes(_))),
            // These quote the engine's line, and claim nothing of it.
            Claim::NoReason | Claim::Continues | Claim::Answers => true,
            Claim::Shows(device) => moves::shows(line, &step, device),
            Claim::Wins { win, debt } => {
                let owed = match debt {
                    Debt::Piece(role) => value(role),
                    _ => 0,
                };
                let shown =
                    LEAST_CP * win.spoils.points().min(if win.is_exact { MOST_SHOWN } else { 3 });
                let is_shared = account
                    .line(Branch::Played)
                    .is_some_and(|it| *branch == Branch::Better && it.moves()[0].is_capture());
                let least = if is_shared || matches!(branch, Branch::Parry { .. }) {
                    LEAST_CP
                } else {
                    shown
                };
                changes_hands(line, &win, mover)
                    && win.spoils.points() > owed
                    && (gains(account, scored, mover) >= least || is_worth(scored, &win, mover))
            }
            Claim::Mates(pattern) => {
                scored.mate_for(mover).is_some()
                    && pattern.is_none_or(|it| {
                        line.steps().next_back().and_then(|last| Mate::of(&last)) == Some(it)
                    })
            }
            Claim::ChecksForever => {
                scored.score == Score::Centipawns(0)
                    && line.steps_of(mover).take(3).all(|it| it.after.is_check())
            }
            Claim::Foils(how) => played_reply.is_some_and(|reply| {
                match pieces::same_move(step.after, reply.played) {
                    None => how == Foiled::Illegal,
                    Some(same) => how == Foiled::Unsafe && pieces::see(step.after, same) < 0,
                }
            }),
            Claim::IsNowOrNever => account.line(Branch::Played).is_some_and(|played| {
                played.plies() > 1
                    && pieces::same_move(played.at(2), step.played)
                        .is_none_or(|late| pieces::see(played.at(2), late) < 0)
            }),
            Claim::KeepsGuard { ward } => {
                ward.stands_on(after) && count(after, ward, ward.color) > 0
            }
            Claim::LosesNothing => {
                (1..=line.plies().min(4)).all(|at| line.settled(mover, at).is_none_or(|it| it >= 0))
            }
            Claim::AvoidsMate => scored.mate_for(!mover).is_none(),
            Claim::GivesUp { win, for_play } => {
                let material = balance(line.board(win.until), mover);
                changes_hands(line, &win, !mover)
                    && (!for_play || has_play(scored, material, win.spoils.points()))
            }
            Claim::StaysPawnDown => balance(after, mover) == -1 && has_play(scored, -1, 1),
        }
}

/// How many centipawns a line is better for `winner` than the one in which he does not win.
fn gains(account: &Account, scored: &Scored, winner: Color) -> i32 {
    let is_player = account.line(Branch::Better).is_some_and(|line| line.at(0).turn() == winner);
    let foil = account.scored(if is_player { Branch::Played } else { Branch::Better });
    let cp = |it: &Scored| it.score.clamped_cp(winner.into());
    foil.map_or(0, |foil| cp(scored) - cp(foil))
}

/// Whether the boards show the spoils, and the line does not stop before they are taken back.
fn changes_hands(line: &Line, win: &Win, winner: Color) -> bool {
    let has = |ply, color: Color, role: Role| line.board(ply).by_piece(role.of(color)).count();
    let changed = |role, color: Color| {
        has(win.until, !color, role) < has(win.from, !color, role)
            || has(win.until, color, role) > has(win.from, color, role)
    };
    let gained = |ply| balance(line.board(ply), winner) - balance(line.board(win.from), winner);
    let is_cut_short = win.until == line.plies()
        && line.settled(winner, win.until) < Some(line.gained(winner, win.until));
    win.until <= line.plies()
        && gained(win.until) == win.spoils.points()
        && win.spoils.won().into_iter().all(|role| changed(role, winner))
        && win.spoils.given().into_iter().all(|role| changed(role, !winner))
        && !line.is_taken(win.until - 1)
        && !(is_cut_short && win.is_exact && win.is_slight())
}

fn is_exposed(board: &Board, piece: Placed, how: Exposure) -> bool {
    let [own, other] = [piece.color, !piece.color].map(|side| count(board, piece, side));
    match how {
        Exposure::Loose { by } => attacks_on(board, by, piece) && own == 0,
        Exposure::Outranked { by } => attacks_on(board, by, piece) && by.value() < piece.value(),
        Exposure::Outnumbered { attackers, defenders } => {
            (other, own) == (attackers.into(), defenders.into()) && other > own
        }
        Exposure::PinnedGuard(pin) => {
            other > 0 && guards(board, pin.front, piece) && pin_holds(board, pin)
        }
    }
}

fn opens(step: &Step, ward: Placed, how: Opened) -> bool {
    let (before, after) = (step.before.board(), step.after.board());
    let is_between =
        |other: Placed, square| attacks::between(other.square, ward.square).contains(square);
    ward.stands_on(after)
        && match how {
            Opened::Left => guards(before, step.was, ward) && !guards(after, step.piece, ward),
            Opened::Line { by } => attacks_on(after, by, ward) && !attacks_on(before, by, ward),
            Opened::Cut { guard } => {
                guards(before, guard, ward) && is_between(guard, step.piece.square)
            }
        }
}
