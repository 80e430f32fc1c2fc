//! What sets two moves apart where no material does: what one spoils and permits, and the other does.

use serde::{Deserialize, Serialize};
use shakmaty::{Position, Role};

use super::deeds::{Deed, deeds};
use super::flaws::{Flaw, flaws};
use super::line::{Line, Step};
use super::pieces::{self, Placed};
use super::structure::scope;

/// A flaw or a concession that is not the cause is told too if it weighs this much.
pub const WORTH_TELLING: i32 = 42;
/// What a deed weighs less for coming a move later.
const LATER: i32 = 12;
/// What it weighs more if the worse move has set up its target, or has made it possible.
const INVITED: i32 = 8;
/// What taking weighs more where the worse move guards the same piece: both answer one question.
const INSTEAD: i32 = 22;
/// What a deed weighs more where the lines show its need: the piece that it would have saved is
/// taken, the chance of it goes, the king never castles, or the pinned piece cannot be held.
const NEEDED: i32 = 14;

/// A deed of the move at `ply` of a line, which leaves its piece as `by`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    pub ply: usize,
    pub by: Placed,
    pub deed: Deed,
}

/// Why a reply does not work after another move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foiled {
    Illegal,
    /// It would lose material by count.
    Unsafe,
    /// It would not do the same.
    Pointless,
}

/// Each with its weight, the weightiest first.
pub struct Contrast {
    /// Those of the worse move that the better one does not share.
    pub flaws: Vec<(i32, Flaw)>,
    /// What the opponent does after the worse move, and not after the better one.
    pub conceded: Vec<(i32, Act)>,
    /// What the better move does, and the worse one neither does nor makes up for.
    pub neglected: Vec<(i32, Act)>,
}

/// The deeds of the moves at `plies`.
pub fn acts(line: &Line, plies: &[usize]) -> Vec<Act> {
    let steps = plies.iter().filter_map(|&ply| line.step(ply));
    let of = |ply, by| deeds(line, ply).into_iter().map(move |deed| Act { ply, by, deed });
    steps.flat_map(|step| of(step.ply, step.piece)).collect()
}

impl Contrast {
    pub fn of(worse: &Line, better: &Line) -> Self {
        let mut neglected = ranked(neglected(worse, better));
        // A move that does two things is worth more than either.
        if let [(first, _), (second, _), ..] = &mut neglected[..] {
            *first += *second / 3;
        }
        // A chance that goes with an exchange is the exchange's fault.
        if let Some((first, _)) = neglected.first_mut().filter(|(_, act)| {
            act.deed.weight() > Deed::Develops.weight()
                && !worse.is_taken(0)
                && is_gone(worse, better)
        }) {
            *first += NEEDED;
        }
        let shared = flaws(better);
        let own =
            flaws(worse).into_iter().filter(|it| !shared.iter().any(|other| it.is_like(*other)));
        let own = own.chain(cramped(worse, better));
        let own = own.filter_map(|flaw| Some((weigh_flaw(flaw, worse, better)?, flaw)));
        Self { flaws: ranked(own), conceded: ranked(conceded(worse, better)), neglected }
    }
}

/// A later move belongs to an earlier one only if the answer between them, at `ply`, was forced.
fn is_forced(line: &Line, ply: usize) -> bool {
    let flees = line
        .step(ply)
        .is_some_and(|it| it.was.is_piece() && pieces::hangs(it.before.board(), it.was));
    line.takes_back(ply) || line.at(ply).is_check() || flees && ply > 1
}

/// The same knight or bishop has far less room than where the better move puts it.
fn cramped(worse: &Line, better: &Line) -> Option<Flaw> {
    let (played, best) = (worse.step(0)?, better.step(0)?);
    let room = |step: &Step| scope(step.after.board(), step.piece);
    let is_quiet = played.victim.is_none() && best.victim.is_none();
    (played.was == best.was && played.was.is_minor() && is_quiet && room(&played) + 2 < room(&best))
        .then_some(Flaw::Cramped)
}

fn ranked<T>(weighed: impl IntoIterator<Item = (i32, T)>) -> Vec<(i32, T)> {
    let mut all = Vec::from_iter(weighed);
    all.sort_by_key(|(weight, _)| -weight);
    all
}

/// A rule of thumb is no reason where the better move breaks it in its own way.
fn weigh_flaw(flaw: Flaw, worse: &Line, better: &Line) -> Option<i32> {
    let (played, best) = (worse.step(0)?, better.step(0)?);
    let builds = deeds(better, 0).iter().any(|deed| {
        use Deed::{Breaks, BuildsCentre, Castles, Develops, Frees, Occupies};
        matches!(deed, Develops | Castles | Occupies | BuildsCentre | Breaks { .. } | Frees { .. })
    });
    let moves = |piece: Placed| better.steps().take(6).any(|step| step.was == piece);
    let holds = match flaw {
        Flaw::Greed if played.was.role == Role::Queen => true,
        Flaw::EarlyQueen | Flaw::MovesAgain | Flaw::Waits | Flaw::SlowPawn | Flaw::Greed => builds,
        Flaw::BlocksPawn { pawn } => flaw.is_vice() || moves(pawn),
        Flaw::ShutsIn { bishop: piece } => {
            moves(piece) && !worse.step(2).is_some_and(|next| next.was == piece)
        }
        Flaw::WeakensPawns { .. } => best.victim == played.victim,
        Flaw::HelpsDevelop
        | Flaw::HelpsCentre
        | Flaw::HelpsQueen
        | Flaw::GivesBishop
        | Flaw::TradesBehind => {
            best.victim != played.victim
                && better.step(2).is_none_or(|next| next.played != played.played)
        }
        _ => true,
    };
    holds.then_some(flaw.weight())
}

fn conceded(worse: &Line, better: &Line) -> Vec<(i32, Act)> {
    let anyway = acts(better, &[1, 3, 5]);
    let is_own = |act: &Act| {
        let is_same = |other: &Act| {
            other.deed.is_like(act.deed) && (other.by == act.by || act.deed.pieces().is_empty())
        };
        // Anyone may develop and castle. That is no concession.
        let is_routine = act.deed.weight() <= Deed::Develops.weight()
            && !matches!(act.deed, Deed::Doubles { .. } | Deed::Isolates { .. })
            || matches!(act.deed, Deed::Castles | Deed::Simplifies)
            || act.deed == Deed::TakesCentrePawn && worse.is_taken(act.ply);
        // Any piece can be attacked. It costs time only if the attacker is cheaper, or is coming out.
        let gains_time = match act.deed {
            Deed::Chases { target } => {
                act.by.value() < target.value() || deeds(worse, act.ply).contains(&Deed::Develops)
            }
            Deed::Attacks { target } => act.by.value() < target.value(),
            Deed::Uncovers { target, .. } => target.is_piece(),
            _ => true,
        };
        // What else a move does that takes a piece for nothing is beside the point.
        let takes_piece =
            worse.step(act.ply).and_then(|it| it.victim).is_some_and(Placed::is_piece)
                && worse.gained(act.by.color, act.ply + 2) >= 2;
        !act.deed.is_defensive()
            && !is_routine
            && !takes_piece
            && gains_time
            && !anyway.iter().any(is_same)
    };
    let moved = worse.step(0).map(|step| step.piece);
    let weigh = |act: Act| {
        let is_invited = moved.is_some_and(|piece| act.deed.pieces().contains(&piece))
            || act.ply == 1 && foiled(worse, better, act.deed).is_some();
        let bites = matches!(act.deed, Deed::Pins(pin) if pieces::hangs(worse.board(act.ply + 1), pin.front));
        let more = INVITED * i32::from(is_invited) + NEEDED * i32::from(bites);
        (act.deed.weight() + more - LATER * i32::from(act.ply > 1), act)
    };
    acts(worse, if is_forced(worse, 2) { &[1, 3] } else { &[1] })
        .into_iter()
        .filter(is_own)
        .map(weigh)
        .collect()
}

fn neglected(worse: &Line, better: &Line) -> Vec<(i32, Act)> {
    let anyway = acts(worse, &[0, 2]);
    let takes_instead = |act: &Act| {
        act.ply == 0
            && act.deed == Deed::Liquidates
            && anyway.iter().any(|it| it.ply == 0 && matches!(it.deed, Deed::Guards { .. }))
    };
    let is_own = |act: &Act| {
        !anyway.iter().any(|other| {
            other.deed.is_like(act.deed) && other.ply <= act.ply
                || other.deed.is_defensive()
                    && act.deed.is_defensive()
                    && other.ply == 0
                    && !takes_instead(act)
        })
    };

    let own =
        acts(better, if is_forced(better, 1) { &[0, 2] } else { &[0] }).into_iter().filter(is_own);
    let own = own.filter(|act| act.ply == 0 || !act.deed.is_defensive());
    let taken = worse.step(1).and_then(|reply| reply.victim);
    let weigh = |act: Act| {
        let ward = better
            .step(0)
            .map(|it| it.was)
            .filter(|_| matches!(act.deed, Deed::Rescues | Deed::Liquidates));
        let is_needed = taken.is_some() && ward.or(act.deed.ward()) == taken
            || act.deed == Deed::Castles
                && !worse.steps_of(act.by.color).any(|it| it.played.is_castle());
        let more = if takes_instead(&act) { INSTEAD } else { NEEDED * i32::from(is_needed) };
        (act.deed.weight() + more - LATER * i32::from(act.ply > 0), act)
    };
    own.map(weigh).collect()
}

/// Whether the reply to the worse move, and nothing else, makes the better one impossible or unsafe.
pub fn is_gone(worse: &Line, better: &Line) -> bool {
    let (Some(best), then) = (better.step(0), worse.at(2)) else { return false };
    let was_left = pieces::pass(worse.at(1))
        .is_some_and(|again| again.is_legal(best.played) && pieces::see(&again, best.played) >= 0);
    let is_lost = match pieces::same_move(then, best.played) {
        None => !then.is_check() && worse.follow(best.was.square, 0, 2).is_some(),
        Some(late) => pieces::see(then, late) < 0,
    };
    worse.plies() > 1 && was_left && is_lost
}

/// Why the reply that does `deed` after the worse move would plainly not work after the better one.
pub fn foiled(worse: &Line, better: &Line, deed: Deed) -> Option<Foiled> {
    let (reply, there) = (worse.step(1)?, better.at(1));
    let Some(same) = pieces::same_move(there, reply.played) else {
        return (!there.is_check()).then_some(Foiled::Illegal);
    };
    if pieces::see(there, same) < pieces::see(reply.before, reply.played).min(0) {
        return Some(Foiled::Unsafe);
    }
    let next = pieces::after(there, same);
    let answer = worse.step(2).and_then(|answer| pieces::same_move(&next, answer.played));
    let again = Line::new(there, [same].into_iter().chain(answer));
    let hits = |other: &Deed| {
        other.is_like(deed) || !deed.pieces().is_empty() && other.pieces() == deed.pieces()
    };
    (!deeds(&again, 0).iter().any(hits)).then_some(Foiled::Pointless)
}
