//! Sets a mistake's two lines side by side, and keeps what tells them apart.

use std::iter::once;

use shakmaty::{Color, Position, Role};

use super::Mistake;
use super::gains::{Gain, gains};
use super::line::{Line, Spoils};
use super::pieces::{self, Placed};
use super::tactics::{Win, explain, win};
use crate::chess::{Score, Side};

/// The least fall of the score, in centipawns, that a pawn's worth of material must show.
///
/// Below it the engine sees the material coming back, or full value for it, past the line's end.
const CP_PER_POINT: i32 = 35;
/// A pawn that falls later than this ply is a result of the trouble and not its cause. For more
/// than a pawn, two more moves are allowed.
const PROMPT: usize = 3;

/// The main thing that is wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Mated,
    MissedMate,
    Loses(Win),
    /// The opponent has just taken, and the move does not take `taker` back.
    NoRecapture {
        taker: Placed,
    },
    Misses(Win),
    /// See the gains.
    Positional,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub player: Color,
    /// The played move and its refutation.
    pub bad: Line,
    pub good: Line,
    pub cause: Cause,
    /// What the opponent wins in `bad` beyond what it wins in `good`; for the player, the reverse.
    pub lost: Option<Win>,
    pub won: Option<Win>,
    /// What the player is ahead by at the end of `good`, in pawns.
    pub good_points: i32,
    /// The opponent's gains in `bad` that `good` does not concede.
    pub conceded: Vec<Gain>,
    /// The player's gains in `good` that `bad` does not bring.
    pub forgone: Vec<Gain>,
}

impl Reading {
    pub fn of(mistake: &Mistake) -> Self {
        let player = mistake.position.turn();
        let moves = once(mistake.played).chain(mistake.refutation.iter().copied());
        let bad = Line::new(mistake.position, moves);
        let good = Line::new(mistake.position, mistake.best_line.iter().copied());

        let taker = open_exchange(mistake, &bad, &good);
        let spoils = |line: &Line, color: Color| -> Spoils {
            let mut spoils = line.spoils(color);
            if let Some(role) = taker.and_then(|_| owed(mistake)).or_else(|| shared(&bad, &good)) {
                spoils.add(role, color != player);
            }
            spoils
        };
        let (bad_points, good_points) =
            (spoils(&bad, player).points(), spoils(&good, player).points());
        let side = Side::from(player);
        let fall = mistake.best_score.clamped_cp(side) - mistake.played_score.clamped_cp(side);
        let shows = |points: i32| good_points > bad_points && fall >= points.min(6) * CP_PER_POINT;
        let lost = win(&bad, !player, spoils(&bad, !player))
            .filter(|_| shows(good_points.min(0) - bad_points))
            // What the better line gives up too is not lost by the move.
            .filter(|_| bad_points <= 2 * good_points || good_points - bad_points >= 2)
            .map(|win| own_loss(&bad, &good, win));
        let won = win(&good, player, spoils(&good, player))
            .filter(|_| shows(good_points - bad_points.max(0)))
            .filter(|win| !is_loan(&good, win, mistake.best_score));

        let mates = |score, color: Color| match score {
            Score::Mate { winner, .. } => winner == color.into(),
            Score::Centipawns(_) => false,
        };
        let prompt = |win: &&Win| win.ply <= PROMPT + if win.spoils.points() > 1 { 4 } else { 0 };
        let takes_back = |line: &Line| line.steps().any(|step| step.victim == taker);
        let cause = if mates(mistake.played_score, !player) && !mates(mistake.best_score, !player) {
            Cause::Mated
        } else if mates(mistake.best_score, player) && !mates(mistake.played_score, player) {
            Cause::MissedMate
        } else if let Some(taker) =
            taker.filter(|_| bad_points < good_points.min(0) && !takes_back(&bad))
        {
            Cause::NoRecapture { taker }
        } else {
            let plain = |win: &&Win| win.ply <= if win.spoils.points() > 1 { 4 } else { 2 };
            match (lost.as_ref().filter(prompt), won.as_ref().filter(plain)) {
                (Some(lost), Some(won)) if won.spoils.points() > lost.spoils.points() => {
                    Cause::Misses(won.clone())
                }
                (Some(lost), _) => Cause::Loses(lost.clone()),
                (None, Some(won)) => Cause::Misses(won.clone()),
                (None, None) => Cause::Positional,
            }
        };
        let conceded = only_in(&bad, &good, !player);
        let forgone = only_in(&good, &bad, player);
        Self { player, bad, good, cause, lost, won, good_points, conceded, forgone }
    }
}

/// Whether the side to move's haul in `line` is small, and does not show in the line's score.
pub fn is_loan(line: &Line, win: &Win, score: Score) -> bool {
    let player = line.at(0).turn();
    let ahead = pieces::balance(line.end().board(), player);
    let least = if ahead > 0 { ahead.min(3) * CP_PER_POINT } else { ahead * 100 - 30 };
    win.spoils.points() <= 2 && score.clamped_cp(player.into()) < least
}

/// Where the chief victim falls in `good` as well, an earlier piece is what `bad` really loses.
fn own_loss(bad: &Line, good: &Line, win: Win) -> Win {
    let falls_anyway = |piece: Placed, ply| {
        bad.at_start(piece, ply)
            .is_some_and(|piece| good.follow(piece.square, 0, good.plies()).is_none())
    };
    let earlier =
        bad.steps_of(!win.victim.color).take_while(|step| step.ply < win.capture).find(|step| {
            step.victim.is_some_and(|piece| piece.is_piece() && !falls_anyway(piece, step.ply))
                && !bad.is_taken(step.ply)
        });
    match earlier
        .filter(|_| falls_anyway(win.victim, win.capture))
        .and_then(|step| explain(bad, step.ply))
    {
        Some(own) => Win { spoils: win.spoils, settled: win.settled, ..own },
        None => win,
    }
}

/// The piece that has just taken something, if the position is in the middle of that exchange.
fn open_exchange(mistake: &Mistake, bad: &Line, good: &Line) -> Option<Placed> {
    let (board, player) = (mistake.position.board(), mistake.position.turn());
    let last = mistake.last_move.filter(|last| last.is_capture())?;
    let taker = Placed::at(board, last.to())?;
    let retaken = |line: &Line| line.steps().take(5).any(|step| step.victim == Some(taker));
    // With level material, the last move was itself the recapture.
    (pieces::balance(board, player) < 0 && (retaken(bad) || retaken(good))).then_some(taker)
}

/// What the opponent is up by in that exchange, as its last capture may itself have taken back.
fn owed(mistake: &Mistake) -> Option<Role> {
    let behind = -pieces::balance(mistake.position.board(), mistake.position.turn());
    let taken = mistake.last_move?.capture()?;
    Some(if behind == 1 { Role::Pawn } else { taken })
}

/// What both first moves take. Neither wins it from the other, and most likely both take back.
fn shared(bad: &Line, good: &Line) -> Option<Role> {
    let victim =
        bad.step(0)?.victim.filter(|&it| good.step(0).and_then(|best| best.victim) == Some(it))?;
    (pieces::balance(bad.board(0), victim.color) >= victim.value()).then_some(victim.role)
}

fn only_in(line: &Line, other: &Line, color: Color) -> Vec<Gain> {
    let anyway = gains(other, color);
    let mut gains = gains(line, color);
    gains.retain(|gain| !anyway.iter().any(|other| gain.kind.is_like(other.kind)));
    gains
}
