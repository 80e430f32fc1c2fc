//! Why a move is worse than the best one, with the lines that prove it.
//!
//! **Invariant:** a cause is absent after the better move, and material counts only if it is lost by
//! force and the score bears it out. Where nothing is proved the cause is [`Point::Unknown`].

mod kind;
mod lines;
mod material;
mod oversight;
mod quiet;
mod theme;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Move, Position};

pub use kind::Kind;
pub use lines::{Branch, Scored, Variation};
pub use oversight::{Opened, Oversight};
pub use theme::Theme;

use super::draw::Draw;
use super::weigh::{Assessment, Weighed, play};
use super::{Lacking, Oracle};
use crate::board::contrast::Act;
use crate::board::flaws::Flaw;
use crate::board::tactics::Win;
use crate::chess::{Score, replay};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub point: Point,
    /// The played line and the better one, and then those that were searched for proof.
    lines: Vec<(Branch, Variation)>,
}

/// Its plies are those of the played line, or of the better one where something is missed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Point {
    Mated,
    MissedMate,
    /// `missed` is what the better move would have won besides.
    Loses {
        win: Win,
        oversight: Oversight,
        missed: Option<Win>,
    },
    Misses(Win),
    Stalemate,
    PerpetualCheck,
    Drawn(Draw),
    Flawed(Flaw),
    Concedes(Act),
    Neglects(Act),
    Unknown,
}

/// A move that the engine faults.
pub struct Mistake {
    /// The opponent's last move, if it took something.
    pub last_capture: Option<Move>,
    pub played: Scored,
    pub better: Scored,
    /// The played move with the engine's other replies.
    pub others: Vec<Scored>,
}

impl Mistake {
    pub fn of(weighed: &Weighed, last_capture: Option<Move>) -> Self {
        let Weighed { position, played, before, after, .. } = weighed;
        let there = play(position, *played);
        let other = |line: &crate::engine::Line| {
            Scored::new(
                position,
                [vec![*played], replay(&there, &line.moves).1].concat(),
                line.score,
            )
        };
        Self {
            last_capture,
            played: Scored::new(position, weighed.line(), after.score),
            better: Scored::new(position, before.best_line(position), before.score),
            others: after.lines().iter().skip(1).map(other).collect(),
        }
    }
}

impl Cause {
    /// `pass` is that of the mistake's lines. Most proofs are searched at the one below it.
    pub fn find(oracle: &dyn Oracle, mistake: &Mistake, pass: Pass) -> Result<Self, Lacking> {
        let lines = vec![
            (Branch::Played, mistake.played.clone()),
            (Branch::Better, mistake.better.clone()),
        ];
        let mut inquiry = Inquiry { oracle, mistake, pass, lines };
        let point = inquiry.point()?;
        let lines = inquiry.lines.iter().map(|(branch, line)| (*branch, line.packed())).collect();
        Ok(Self { point, lines })
    }

    /// For a move that `draw` makes worse than the best.
    pub fn drawn(weighed: &Weighed, draw: Draw) -> Self {
        let played = Scored::new(&weighed.position, [weighed.played], weighed.after.score);
        let better = Mistake::of(weighed, None).better;
        let lines = vec![(Branch::Played, played.packed()), (Branch::Better, better.packed())];
        Self { point: Point::Drawn(draw), lines }
    }

    /// The reply that shows it, which need not be the engine's first choice.
    pub fn reply(&self) -> Option<crate::chess::PackedMove> {
        self.lines.first()?.1.second()
    }

    /// Its lines, played out from the position of the mistake.
    pub fn lines(&self, position: &Chess) -> Vec<(Branch, Scored)> {
        let unpack = |(branch, line): &(Branch, Variation)| {
            Some((*branch, line.unpacked(&branch.start(position)?)))
        };
        self.lines.iter().filter_map(unpack).collect()
    }
}

/// The search for one cause.
struct Inquiry<'a> {
    oracle: &'a dyn Oracle,
    mistake: &'a Mistake,
    pass: Pass,
    lines: Vec<(Branch, Scored)>,
}

impl Inquiry<'_> {
    /// What is lost outranks what is missed, but a pawn outranks no piece.
    fn point(&mut self) -> Result<Point, Lacking> {
        let Mistake { played, better, .. } = self.mistake;
        let (player, short) = (self.player(), self.oracle.count(T::CauseShortMate));
        let mate = |line: &Scored, by: Color| line.mate_for(by).map(usize::from);
        let mated = mate(played, !player).filter(|_| mate(better, !player).is_none());
        let missed_mate = mate(better, player).filter(|_| mate(played, player).is_none());
        if played.line.plies() == 0 || better.line.plies() == 0 {
            return Ok(Point::Unknown);
        } else if played.line.at(1).is_stalemate() {
            return Ok(Point::Stalemate);
        } else if mated.is_some_and(|moves| moves <= short) {
            return self.mated();
        } else if missed_mate.is_some_and(|moves| moves <= short) {
            return Ok(Point::MissedMate);
        }
        // Asked for together, so that their searches run side by side.
        let (missed, loss) = (self.missed(), self.loss());
        let (line, missed) = missed?.unzip();
        let better = line.filter(|_| missed_mate.is_none()).unwrap_or_else(|| better.clone());
        let missed = missed.filter(|_| missed_mate.is_none() || self.pass >= Pass::Confirm);
        self.keep(Branch::Better, better.clone());
        let is_grand = missed.is_some_and(|win| !win.is_slight());
        if let Some(loss) = loss?.filter(|loss| !(loss.win.is_slight() && is_grand)) {
            let (win, oversight) = (loss.win, self.oversight(&loss)?);
            self.parry(&loss.played, &win)?;
            self.keep(Branch::Played, loss.played);
            loss.retort.into_iter().for_each(|line| self.keep(Branch::Retort, line));
            let missed =
                missed.filter(|it| it.is_exact && it.ply <= if it.is_slight() { 0 } else { 2 });
            return Ok(Point::Loses { win, oversight, missed });
        }
        match missed {
            _ if mated.is_some() => self.mated(),
            None if missed_mate.is_some() => Ok(Point::MissedMate),
            Some(win) => self.parry(&better, &win).map(|()| Point::Misses(win)),
            None => self.quiet(),
        }
    }

    fn position(&self) -> &Chess {
        self.mistake.better.line.at(0)
    }

    fn player(&self) -> Color {
        self.position().turn()
    }

    /// The player's centipawns.
    fn cp(&self, score: Score) -> i32 {
        score.clamped_cp(self.player().into())
    }

    /// How many centipawns `line` is worse for the player than the better move.
    fn fall(&self, line: &Scored) -> i32 {
        self.cp(self.mistake.better.score) - self.cp(line.score)
    }

    /// Whether another reply than the engine's keeps most of what the mistake has given away.
    fn punishes(&self, line: &Scored) -> bool {
        let whole = f64::from(self.fall(&self.mistake.played));
        f64::from(self.fall(line)) >= whole * self.oracle.get(T::CauseReplyShare)
    }

    /// Adds a line to the evidence, or puts it in the place of that branch's.
    fn keep(&mut self, branch: Branch, line: Scored) {
        match self.lines.iter_mut().find(|(other, _)| *other == branch) {
            Some((_, old)) => *old = line,
            None => self.lines.push((branch, line)),
        }
    }

    /// `moves` from `start`, and how the engine goes on from there.
    fn probe(&self, start: &Chess, moves: &[Move]) -> Result<Scored, Lacking> {
        let pass = match self.pass {
            Pass::Publish => Pass::Confirm,
            Pass::Confirm if self.oracle.budget(Pass::Second).nodes > 0 => Pass::Second,
            _ => Pass::Screen,
        };
        self.probe_at(pass, start, moves)
    }

    fn probe_at(&self, pass: Pass, start: &Chess, moves: &[Move]) -> Result<Scored, Lacking> {
        let end = moves.iter().fold(start.clone(), |position, &next| play(&position, next));
        let found = Assessment::at(self.oracle, &end, pass)?;
        Ok(Scored::new(start, [moves, &found.best_line(&end)].concat(), found.score))
    }

    /// The better move with `reply` against it, unless that cannot be played.
    fn retort(&self, reply: Move) -> Result<Option<Scored>, Lacking> {
        let better = &self.mistake.better;
        let Some(same) = crate::board::pieces::same_move(better.line.at(1), reply) else {
            return Ok(None);
        };
        if better.line.moves().get(1) == Some(&same) {
            return Ok(Some(better.clone()));
        }
        self.probe(self.position(), &[better.line.moves()[0], same]).map(Some)
    }
}
