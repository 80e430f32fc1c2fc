//! One move that someone tries: its verdict, the reason and the reply.

use std::sync::Arc;

use shakmaty::{Chess, Move, Position};

use super::searches::Searcher;
use crate::analysis::Lacking;
use crate::analysis::judge::Judge;
use crate::analysis::verdict::{Played, Verdict};
use crate::chess::{Ply, Score, Scoresheet, notation};
use crate::rules::Threshold;
use crate::rules::budgets::Pass;
use crate::words::{Account, Reader, Telling, Voice};

/// A loss is too close to call from so many points under a line to so many over it.
const DOUBT: (f64, f64) = (1.5, 3.0);
/// Nobody waits at the board for a search of more nodes.
const PATIENCE: u64 = 2_000_000;

pub struct Attempt {
    position: Chess,
    pub verdict: Arc<Verdict>,
    /// The move, and how the engine goes on from it.
    pub line: Vec<Move>,
    pub account: Account,
    /// Seen from before the move, as the best move's is.
    score: Score,
}

impl Attempt {
    /// At once: with whatever verdict there is, or else a provisional one.
    pub fn glanced(judge: Judge, sheet: &Scoresheet, played: Move) -> Result<Self, Lacking> {
        let has_second = judge.oracle.budget(Pass::Second).nodes > 0;
        Self::at(judge, sheet, played, if has_second { Pass::Second } else { Pass::Screen })
    }

    /// With the verdict that `explain` gives.
    pub fn confirmed(judge: Judge, sheet: &Scoresheet, played: Move) -> Result<Self, Lacking> {
        let pass = searcher(judge, sheet).known_pass(&[played]);
        Self::at(judge, sheet, played, pass.unwrap_or(Pass::Confirm))
    }

    /// Deeper still, if a little more or less of a loss would put it on the other side of `line`.
    pub fn against(
        judge: Judge,
        sheet: &Scoresheet,
        played: Move,
        line: Threshold,
    ) -> Result<Self, Lacking> {
        let (attempt, line) = (Self::confirmed(judge, sheet, played)?, judge.oracle.get(line));
        let is_close = (line - DOUBT.0..line + DOUBT.1).contains(&attempt.verdict.loss);
        match is_close && judge.oracle.budget(Pass::Publish).nodes <= PATIENCE {
            true => Self::at(judge, sheet, played, Pass::Publish),
            false => Ok(attempt),
        }
    }

    fn at(judge: Judge, sheet: &Scoresheet, played: Move, least: Pass) -> Result<Self, Lacking> {
        let (path, moves) = sheet.with(played).path();
        let verdict =
            judge.verdict(&Played::in_game(&path, &moves, Ply(sheet.plies() as u16)), least)?;
        let (searcher, position) = (searcher(judge, sheet), sheet.position());
        let found = searcher.judged(played, verdict.clone())?;
        let account = match &verdict.cause {
            Some(cause) => Account::against(position, searcher.last_move, cause, verdict.class),
            None => Account::in_favour(
                found.scored(position),
                searcher.last_move,
                verdict.best == played.into(),
            ),
        };
        Ok(Self {
            position: position.clone(),
            verdict,
            line: found.moves,
            account,
            score: found.score,
        })
    }

    pub fn best(&self) -> Move {
        self.verdict.best.to_move(&self.position).unwrap_or(self.line[0])
    }

    /// None if the game is over.
    pub fn reply(&self) -> Option<Move> {
        self.line.get(1).copied()
    }

    /// The verdict, and then the reason.
    pub fn text(&self, reader: Reader, hides_answer: bool) -> String {
        let (voice, Verdict { class, before, as_good, .. }) = (self.voice(reader), &*self.verdict);
        let played = notation::numbered(&self.position, &self.line[..1]);
        let verdict = match as_good {
            true if self.best() == self.line[0] => format!("{played} is the best move."),
            true => format!("{played} is as good as the best move."),
            false => voice.verdict(&self.account, *class, [self.score, *before]),
        };
        let telling = Telling { goes_on: true, hides_answer, ..Telling::default() };
        format!("{verdict} {}", voice.tell(&self.account, telling)).trim_end().to_owned()
    }

    /// The reason alone.
    pub fn reason(&self, reader: Reader) -> String {
        self.voice(reader).tell(&self.account, Telling::default())
    }

    /// After the move: `you are slightly better`.
    pub fn standing(&self, reader: Reader) -> String {
        self.voice(reader).standing(self.verdict.after)
    }

    fn voice(&self, reader: Reader) -> Voice {
        Voice::new(self.position.turn(), reader)
    }
}

fn searcher<'a>(judge: Judge<'a>, sheet: &'a Scoresheet) -> Searcher<'a> {
    Searcher { judge, position: sheet.position(), last_move: sheet.path().1.pop() }
}
