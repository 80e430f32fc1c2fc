//! Keeps a sample of the boards that agree with what it has heard, and plays what does best on them.

mod belief;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use fastrand::Rng;
use shakmaty::{Chess, Move, Position, Role};

use self::belief::Belief;
use super::casual::{Casual, habit, recent, squeeze};
use super::{Bot, Decision};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::blind::{Thought, Try, View, rule};
use crate::board::pieces::{self, Placed, value};
use crate::chess::PositionKey;
use crate::engine::{Budget, Pool, Search};

/// Each try is weighed on so many different boards, and the engine is asked about the first few.
const WEIGHED: usize = 40;
const SEARCHED: usize = 6;
const GLANCE: Budget = Budget { nodes: 3_000, depth: Some(5), lines: 3, hash_mb: 1 };
/// In hundredths of a pawn: what the engine's first choice on every board would add, and a mate.
const ADVICE: i32 = 90;
const MATE: i32 = 3_000;
/// A missed mate comes again, and a stalemate is for good.
const STALEMATE: i32 = -5 * MATE;

pub struct Tracker {
    rng: Rng,
    pool: Arc<Mutex<Pool>>,
    /// With how much of the view it has heard.
    belief: Option<(Belief, usize)>,
    /// For this ply.
    advice: Option<(usize, HashMap<Try, i32>)>,
}

impl Tracker {
    pub fn new(rng: Rng, pool: Arc<Mutex<Pool>>) -> Self {
        Self { rng, pool, belief: None, advice: None }
    }

    /// The engine thinks that the opponent can see, so its word is only one voice.
    fn advise(&self, boards: &[Chess], weight: i32) -> Result<HashMap<Try, i32>> {
        let boards = &boards[..boards.len().min(SEARCHED)];
        let search =
            |it: &Chess| Search { position: PositionKey::of(it), budget: GLANCE, only: Vec::new() };
        let found = self
            .pool
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .answer(boards.iter().map(search))
            // The engine's own error quotes the position, and so the bot's hidden pieces.
            .map_err(|_| {
                Diagnostic::new("the engine failed while the bot was thinking")
                    .hint("`pirc doctor` checks the engine")
            })?;
        let mut advice = HashMap::new();
        for board in boards {
            for (place, line) in (1..).zip(&found[&search(board)].lines) {
                let played = line.moves[0].to_move(board).map(Try::from);
                played.into_iter().for_each(|it| {
                    *advice.entry(it).or_default() += weight / place / boards.len() as i32
                });
            }
        }
        Ok(advice)
    }
}

impl Bot for Tracker {
    fn choose(&mut self, view: &View) -> Result<(Decision, Thought)> {
        let (mut boards, mut thought) = (Vec::from_iter(view.whole.clone()), Thought::default());
        if view.whole.is_none() {
            let (belief, known) = self.belief.get_or_insert_with(|| (Belief::new(view.color()), 0));
            view.heard[*known..].iter().for_each(|&heard| belief.hear(heard, &mut self.rng));
            (*known, boards, thought.belief) =
                (view.heard.len(), belief.boards(), Some(belief.likeliest().to_string()));
        }
        boards.retain(|board| !board.legal_moves().is_empty());
        if boards.is_empty() {
            return Ok((Casual(self.rng.fork()).choose(view)?.0, thought));
        }
        let advice = match self.advice.take().filter(|(ply, _)| *ply == view.ply()) {
            Some((_, advice)) => advice,
            None => self.advise(&boards, if view.whole.is_some() { 100 * MATE } else { ADVICE })?,
        };
        let (recent, sample) = (recent(view), tally(&boards));
        let score = |&tried: &Try| {
            // A refusal costs nothing, so only the boards count on which the try can be played.
            let (sum, count) = sample
                .iter()
                .filter_map(|&(it, times)| Some((worth(it, rule(it, tried).ok()?), times)))
                .fold((0, 0), |(sum, count), (worth, times)| (sum + worth * times, count + times));
            let mean = i32::checked_div(sum, count);
            let unseen =
                if view.pieces.role_at(tried.from) == Some(Role::Pawn) && tried.is_diagonal() {
                    100
                } else {
                    -10_000
                };
            mean.unwrap_or(unseen)
                + habit(view, &recent, tried)
                + advice.get(&tried).unwrap_or(&0)
                + self.rng.i32(0..6)
        };
        let best = view.candidates().into_iter().max_by_key(score);
        self.advice = Some((view.ply(), advice));
        Ok((best.map_or(Decision::Resign, Decision::Try), thought))
    }
}

/// The first different boards, each with how often it occurs. With few pieces left that is all of them.
fn tally(boards: &[Chess]) -> Vec<(&Chess, i32)> {
    let mut sample: Vec<(&Chess, i32)> = Vec::new();
    for board in boards {
        match sample.iter().position(|(it, _)| it.board() == board.board()) {
            Some(at) => sample[at].1 += 1,
            None if sample.len() < WEIGHED => sample.push((board, 1)),
            None => break,
        }
    }
    sample
}

/// What a move brings on one board, against an opponent who cannot see it.
fn worth(position: &Chess, played: Move) -> i32 {
    let (next, color) = (pieces::after(position, played), position.turn());
    let replies = next.legal_moves();
    if replies.is_empty() {
        return if next.is_check() { MATE } else { STALEMATE };
    }
    let risk = |reply: &Move| {
        let lost = pieces::victim(&next, *reply).map_or(0, Placed::value);
        // A capture gives the taker away, and a pawn or a king feels what stands beside it.
        let percent = match reply.role() {
            _ if played.is_capture() && reply.to() == played.to() => 95,
            Role::Pawn => 70,
            _ => (150 / replies.len() as i32).clamp(8, 90),
        };
        let back = i32::from(pieces::attackers(next.board(), reply.to(), color).any())
            * value(reply.role());
        percent * (lost - back).max(0)
    };
    let risked = replies.iter().filter(|reply| reply.is_capture()).map(risk).max().unwrap_or(0);
    // Against a bare king there is nothing to win but time, so no risk pays.
    let caution = if next.us().count() == 1 { 8 } else { 1 };
    100 * played.capture().map_or(0, value) - caution * risked + squeeze(&next)
        - squeeze(&pieces::pass(position).unwrap_or_else(|| next.clone()))
}
