//! Makes an exercise of a moment, if a deep search shows that it has a clear answer.

use shakmaty::{Chess, Move, Position};

use super::{Form, Moment};
use crate::analysis::Lacking;
use crate::analysis::cause::{Branch, Point};
use crate::analysis::collection::Collection;
use crate::analysis::judge::Judge;
use crate::analysis::survey::is_short;
use crate::analysis::weakness::clarity::{LEAST_MOVES, PLAYABLE, has_one_answer, plain_gain};
use crate::analysis::weigh::{Assessment, Weighed};
use crate::board::line::Line;
use crate::board::pieces;
use crate::chess::{Ply, Score, Scoresheet, Side, notation};
use crate::explain::{Attempt, Reader};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;
use crate::tutor::exercise::{Exercise, Task};
use crate::words::Voice;

/// So many moves are played out against the engine.
const PLAY_OUT: usize = 5;
/// A mate is played to its end if that takes no more half-moves.
const MATE_PLIES: usize = 5;

type Posed = Result<Option<Exercise>, Lacking>;

pub fn pose(judge: Judge, collection: &Collection, moment: Moment, reader: Reader) -> Posed {
    let (entry, at) = (&collection[moment.game], moment.ply.index());
    let ((path, moves), from) = (entry.path(Ply(moment.ply.0 + 1)), at.saturating_sub(1));
    let sheet = Scoresheet::of(path[from].clone(), &entry.game.moves[from..at]);
    let turn = Turn { judge, sheet, played: moves[at], reader };
    match moment.form {
        _ if turn.position().legal_moves().len() < LEAST_MOVES => Ok(None),
        Form::Safe => turn.safe(),
        Form::NoThreat => turn.no_threat(),
        form => turn.mistake(form),
    }
}

struct Turn<'a> {
    judge: Judge<'a>,
    sheet: Scoresheet,
    played: Move,
    reader: Reader,
}

impl Turn<'_> {
    fn position(&self) -> &Chess {
        self.sheet.position()
    }

    fn side(&self) -> Side {
        self.sheet.turn()
    }

    fn numbered(&self) -> String {
        notation::numbered(self.position(), &[self.played])
    }

    fn look(&self, position: &Chess) -> Result<Assessment, Lacking> {
        Assessment::at(self.judge.oracle, position, Pass::Confirm)
    }

    /// The best move, if no other comes near it.
    fn only_move(&self, position: &Chess) -> Result<Option<Move>, Lacking> {
        let look = self.look(position)?;
        let is_clear = has_one_answer(self.judge.oracle, position, &look);
        Ok(look.best_line(position).first().copied().filter(|_| is_clear))
    }

    fn mistake(&self, form: Form) -> Posed {
        // Most fall here, which spares the other searches.
        if matches!(form, Form::Win | Form::Best) && self.only_move(self.position())?.is_none() {
            return Ok(None);
        }
        let old = Attempt::confirmed(self.judge, &self.sheet, self.played)?;
        let (verdict, point) = (&old.verdict, old.verdict.point());
        let is_clear = verdict.loss >= self.judge.oracle.get(T::SeverityMistake)
            && verdict.before.wp(self.side()) >= PLAYABLE
            && point != Point::Unknown
            && (is_short(point) || !point.kind().is_concrete());
        let exercise = match form {
            _ if !is_clear => None,
            Form::PlayOut if matches!(verdict.before, Score::Mate { .. }) => None,
            Form::PlayOut => Some(self.play_out(&old)),
            _ if form != Form::of(point.kind()) => None,
            Form::Threat => self.threat(&old)?,
            Form::Unsafe => self.unsafe_move(&old)?,
            Form::Win | Form::Best => self.best(&old)?,
            Form::Safe | Form::NoThreat => None,
        };
        let why = format!("From your game: {}", old.text(self.reader, false));
        Ok(exercise.map(|it| Exercise { why, ..it }))
    }

    /// An exercise in which the move of the game is refused.
    fn instead(&self, task: Task, solution: Vec<Move>, ask: &str) -> Exercise {
        let mistake = Some(notation::san(self.position(), self.played));
        Exercise { mistake, ..Exercise::of(self.sheet.clone(), task, solution, ask.to_owned()) }
    }

    fn best(&self, old: &Attempt) -> Posed {
        let look = self.look(self.position())?;
        let line = old.account.line(Branch::Better).map_or(&[][..], Line::moves);
        if line.first().map(|&it| it.into()) != look.best()
            || plain_gain(self.position(), &look).is_none()
        {
            return Ok(None);
        }
        let (plies, ask) = match old.verdict.point() {
            Point::Misses(win) => (win.capture + 1, "Find the move that wins material."),
            Point::MissedMate if line.len() <= MATE_PLIES => (line.len(), "Find the mate."),
            Point::MissedMate => (1, "Find the move that leads to mate."),
            _ => (1, "Find the best move."),
        };
        let own = (plies.min(line.len()) - 1) / 2 * 2;
        Ok(Some(self.instead(Task::Best, line[..=own].to_vec(), ask)))
    }

    fn play_out(&self, old: &Attempt) -> Exercise {
        let standing = Voice::new(self.position().turn(), self.reader).standing(old.verdict.before);
        let ask =
            format!("Here {standing}. Play {PLAY_OUT} moves against the engine without an error.");
        self.instead(Task::Sound(PLAY_OUT), vec![old.best()], &ask)
    }

    fn threat_question(&self, passed: Chess, threat: Option<Move>) -> Exercise {
        let (own, other) = (self.side(), !self.side());
        let last = notation::numbered(self.sheet.start(), &self.sheet.path().1);
        let ask = format!(
            "{other} has just played {last}. If it were {other}'s move again, what would win material or mate?"
        );
        let exercise =
            Exercise::of(Scoresheet::new(passed), Task::Threat, Vec::from_iter(threat), ask);
        Exercise { side: own, ..exercise }
    }

    fn threat(&self, old: &Attempt) -> Posed {
        let Some(passed) = pieces::pass(self.position()).filter(|_| self.sheet.plies() > 0) else {
            return Ok(None);
        };
        let told = old.account.line(Branch::Pass).and_then(|line| line.moves().first().copied());
        let Some(threat) = self.only_move(&passed)?.filter(|&it| Some(it) == told) else {
            return Ok(None);
        };
        let then = self.instead(
            Task::Sound(1),
            vec![old.best()],
            "Now it is your move. What do you play?",
        );
        Ok(Some(Exercise { then: Some(then.into()), ..self.threat_question(passed, Some(threat)) }))
    }

    fn no_threat(&self) -> Posed {
        let Some(passed) = pieces::pass(self.position()) else { return Ok(None) };
        let (rules, board) = (self.judge.oracle, self.position().board());
        let before = Assessment::at(rules, self.position(), Pass::Screen)?.score;
        if !self.is_open(before) || !pieces::hanging(board, self.position().turn()).is_empty() {
            return Ok(None);
        }
        let look = self.look(&passed)?;
        let line = Line::new(&passed, look.best_line(&passed));
        if before.loss_to(look.score, self.side()) >= rules.get(T::SeveritySlip)
            || line.outcome(passed.turn()) > 0
        {
            return Ok(None);
        }
        let why = format!(
            "Nothing is threatened. {}",
            self.temptation(&Scoresheet::new(passed.clone()))?
        );
        Ok(Some(Exercise { why, ..self.threat_question(passed, None) }))
    }

    fn safety_question(&self, is_safe: bool) -> Exercise {
        let ask = format!("You are thinking of {}. Is it safe?", self.numbered());
        Exercise::of(
            self.sheet.clone(),
            Task::Safety { shown: self.played, is_safe },
            Vec::new(),
            ask,
        )
    }

    fn unsafe_move(&self, old: &Attempt) -> Posed {
        let after = self.sheet.with(self.played);
        let told = old.account.line(Branch::Played).and_then(|line| line.moves().get(1).copied());
        let then = self.only_move(after.position())?.filter(|&it| Some(it) == told).map(|reply| {
            let ask = format!(
                "You play {}. With which move does {} punish it?",
                self.numbered(),
                after.turn()
            );
            Exercise { side: self.side(), ..Exercise::of(after, Task::Best, vec![reply], ask) }
                .into()
        });
        Ok(Some(Exercise { then, ..self.safety_question(false) }))
    }

    fn safe(&self) -> Posed {
        let screened = Weighed::screened(self.judge.oracle, self.position(), self.played)?;
        if screened.loss() >= self.judge.oracle.get(T::SeverityOk)
            || !self.is_open(screened.before.score)
        {
            return Ok(None);
        }
        let own = Attempt::confirmed(self.judge, &self.sheet, self.played)?;
        let kept =
            Line::new(self.position(), own.line.iter().copied()).outcome(self.position().turn());
        if !own.verdict.as_good || kept < 0 {
            return Ok(None);
        }
        let temptation = self.temptation(&self.sheet.with(self.played))?;
        let why = format!("You played it in your game, and it loses nothing. {temptation}");
        Ok(Some(Exercise { why, ..self.safety_question(true) }))
    }

    /// Whether neither side has won yet, so that what is lost shows in the score.
    fn is_open(&self, score: Score) -> bool {
        (PLAYABLE..100.0 - PLAYABLE / 2.0).contains(&score.wp(self.side()))
    }

    /// The answer to the opponent's greatest capture, which is their move at the end of `sheet`.
    fn temptation(&self, sheet: &Scoresheet) -> Result<String, Lacking> {
        let captures = sheet.position().capture_moves();
        let Some(capture) = captures.into_iter().max_by_key(|it| it.capture()) else {
            return Ok(String::new());
        };
        let tried = Attempt::confirmed(self.judge, sheet, capture)?;
        let [own, after] = [sheet.clone(), sheet.with(capture)];
        let met = tried.reply().map(|reply| {
            let [capture, reply] = [(own, capture), (after, reply)]
                .map(|(at, it)| notation::numbered(at.position(), &[it]));
            format!("{capture} is met by {reply}.")
        });
        Ok(met.unwrap_or_default())
    }
}
