//! Material that a move loses or misses.

use shakmaty::{Move, Position};

use super::{Branch, Inquiry, Mistake, Scored};
use crate::analysis::Lacking;
use crate::board::line::Line;
use crate::board::pieces::{self, Placed, see, value};
use crate::board::tactics::{Device, Win, rough_win, wins};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// Scores level off, so no more than a rook has to show in one.
const MOST_SHOWN: i32 = 5;
/// A score that bears out so many pawns leaves no doubt that a piece in its line is lost.
const NO_DOUBT: i32 = 4;

pub(super) struct Loss {
    pub win: Win,
    /// The played move, with the simplest reply that wins.
    pub played: Scored,
    pub retort: Option<Scored>,
}

impl Inquiry<'_> {
    /// Whether a score that differs by `cp` bears out so many pawns of material.
    pub(super) fn bears_out(&self, cp: i32, pawns: i32) -> bool {
        f64::from(cp) >= self.oracle.get(T::CauseBorneOutCp) * f64::from(pawns.min(MOST_SHOWN))
    }

    /// The first thing that falls, or the piece where that is only a pawn, or more that one blow wins.
    fn chief(wins: impl IntoIterator<Item = Win>) -> Option<Win> {
        wins.into_iter().reduce(|first, later| {
            let is_same_blow = later.device.is_named()
                && later.ply <= first.capture
                && later.is_exact
                && later.spoils.points() > first.spoils.points() + 1;
            if !later.is_slight() && (first.is_slight() || is_same_blow) { later } else { first }
        })
    }

    /// What the opponent wins in `line` from position `from` on, as far as its score bears that out.
    pub(super) fn lost_in(&self, line: &Scored, from: usize) -> Option<Win> {
        let is_borne_out =
            |win: &Win| self.bears_out(self.fall(line), to_show(win, win.spoils.points()));
        let rough = || {
            rough_win(&line.line, from, !self.player())
                .filter(|_| self.bears_out(self.fall(line), NO_DOUBT))
        };
        let sure =
            Self::chief(wins(&line.line, from, !self.player()).into_iter().filter(is_borne_out));
        sure.filter(|win| !win.is_slight()).or_else(rough).or(sure)
    }

    /// To take back wins nothing, so what follows is counted from after that.
    fn baseline(&self, line: &Line) -> usize {
        let Some(first) = line.step(0).filter(|_| !line.is_taken(0)) else { return 0 };
        let Mistake { last_capture, played, better, .. } = self.mistake;
        let [own, best] = [played, better].map(|it| it.line.step(0).and_then(|step| step.victim));
        let takes_back =
            first.victim.zip(*last_capture).is_some_and(|(it, last)| pieces::evens(last, it));
        usize::from(takes_back || own.is_some() && own == best)
    }

    pub(super) fn loss(&self) -> Result<Option<Loss>, Lacking> {
        let Some((played, win)) = self.simplest()? else { return Ok(None) };
        let Some((played, win)) = self.defended(played, win)? else { return Ok(None) };
        let (better, points) = (&self.mistake.better.line, win.spoils.points());
        let given = |line: &Line| wins(line, self.baseline(line), !self.player()).first().copied();
        let victim = |line: &Line, win: &Win| line.at_start(win.victim, win.capture);
        // The better move may give up as much, but then for something, and not the same piece.
        let is_lost_anyway = given(better).is_some_and(|other| {
            let is_as_much = other.spoils.points() >= points;
            victim(better, &other) == victim(&played.line, &win)
                && 2 * other.spoils.points() > points
                || is_as_much
                    && (win.is_slight() || !self.bears_out(self.fall(&played), 2 * points))
        });
        let keeps_more = better.outcome(self.player()) - played.line.outcome(self.player()) >= 2;
        if is_lost_anyway && (win.is_slight() || !keeps_more) {
            return Ok(None);
        }
        let reply = played.line.moves()[1];
        let looks_alike = pieces::same_move(better.at(1), reply).is_some_and(|same| {
            let targets = |line: &Line, ply| line.step(ply).map(|step| step.new_targets());
            let there = Line::new(better.at(1), [same]);
            match reply.capture() {
                Some(_) => {
                    same.is_capture()
                        && see(better.at(1), same) >= see(played.line.at(1), reply).min(1)
                }
                None => {
                    see(better.at(1), same) >= 0 && targets(&there, 0) == targets(&played.line, 1)
                }
            }
        });
        let retort = if looks_alike { self.retort(reply)? } else { None };
        let works_anyway = retort.as_ref().is_some_and(|retort| {
            !self.bears_out(self.fall(&played) - self.fall(retort), points)
                || win.is_slight() && given(&retort.line).is_some()
        });
        Ok((!works_anyway).then_some(Loss { win, played, retort }))
    }

    /// What is left of a win when the loser's defence gets a search of its own. A shallow line may
    /// hold a poor defence, or end just before a pawn comes back.
    fn defended(&self, scored: Scored, win: Win) -> Result<Option<(Scored, Win)>, Lacking> {
        if self.pass >= Pass::Confirm {
            return Ok(Some((scored, win)));
        }
        // A piece that is simply taken needs only a glance, unless that casts doubt on it.
        if win.capture <= 1 && !win.is_slight() {
            let glanced = self.defended_at(Pass::Screen, scored.clone(), win)?;
            if glanced.as_ref().is_some_and(|(_, left)| *left == win) {
                return Ok(glanced);
            }
        }
        self.defended_at(self.pass, scored, win)
    }

    fn defended_at(
        &self,
        pass: Pass,
        scored: Scored,
        win: Win,
    ) -> Result<Option<(Scored, Win)>, Lacking> {
        let winner = scored.line.at(win.paid).turn();
        let (until_defence, foil) = match winner == self.player() {
            true => (1, &self.mistake.played),
            false => (2, &self.mistake.better),
        };
        let again = self.probe_at(pass, self.position(), &scored.line.moves()[..until_defence])?;
        let gained = again.score.clamped_cp(winner.into()) - foil.score.clamped_cp(winner.into());
        let rough =
            rough_win(&again.line, win.from, winner).filter(|_| self.bears_out(gained, NO_DOUBT));
        let mut left = Vec::from_iter(wins(&again.line, win.from, winner).into_iter().chain(rough));
        left.retain(|other| self.bears_out(gained, to_show(other, other.spoils.points().min(3))));
        let least = if win.is_exact { (win.spoils.points() - 1).max(1) } else { 2 };
        let is_mate = again.mate_for(winner).is_some() && foil.mate_for(winner).is_none();
        Ok(match is_mate || left.iter().any(|other| other.spoils.points() >= least) {
            true => Some((scored, win)),
            false => Self::chief(left).map(|less| (Scored { score: scored.score, ..again }, less)),
        })
    }

    /// An engine that sees a piece hang may take its time over it. A person is shown the capture.
    fn simplest(&self) -> Result<Option<(Scored, Win)>, Lacking> {
        let Mistake { played, others, .. } = self.mistake;
        let read = |line: &Scored| {
            let win = self.lost_in(line, self.baseline(&line.line))?;
            Some((line.clone(), win))
        };
        let mut found =
            read(played).or_else(|| others.iter().filter(|it| self.punishes(it)).find_map(read));
        if found.is_none()
            && let Some(further) = self.further(played)?
        {
            found = read(&further).filter(|_| self.punishes(&further));
        }
        let is_plain = |win: &Win| win.ply == 1 && !win.is_slight() && win.is_exact;
        for (reply, gain) in self.plain_replies() {
            let so_far = found.as_ref().map(|(_, win)| *win);
            let least = so_far.map_or(1, |win| match win.is_slight() {
                true if win.capture == 1 => 2,
                true => 1,
                false if win.is_exact => (win.spoils.points() - 1).max(2),
                false => 2,
            });
            let is_known = played.line.moves().get(1) == Some(&reply);
            if so_far.as_ref().is_some_and(is_plain)
                || is_known
                || gain < least
                || !self.bears_out(self.fall(played), gain)
            {
                continue;
            }
            let known = others.iter().find(|it| it.line.moves().get(1) == Some(&reply)).cloned();
            let line = known.map_or_else(
                || self.probe(self.position(), &[played.line.moves()[0], reply]),
                Ok,
            )?;
            let is_enough =
                self.punishes(&line) || gain > 1 && self.bears_out(self.fall(&line), 2 * gain);
            let simple = read(&line)
                .filter(|(_, win)| is_enough && win.ply == 1 && win.spoils.points() >= least);
            found = simple.or(found);
        }
        Ok(found)
    }

    /// A shallow line, searched anew from its third move, if its score says that it hides something.
    fn further(&self, scored: &Scored) -> Result<Option<Scored>, Lacking> {
        let is_grave =
            self.pass < Pass::Confirm && self.bears_out(self.fall(&self.mistake.played), NO_DOUBT);
        let start = scored.line.moves().get(..2).filter(|_| is_grave);
        start.map(|start| self.probe_at(self.pass, self.position(), start)).transpose()
    }

    /// The capture and the fork that win most by count after the played move, each with what it wins.
    fn plain_replies(&self) -> Vec<(Move, i32)> {
        let played = &self.mistake.played.line;
        let there = played.at(1);
        let fork = |reply: Move| {
            let line = Line::new(there, [reply]);
            let step = line.step(0).filter(|step| step.is_safe())?;
            let second = *step.new_targets().get(1).filter(|it| it.is_piece())?;
            let is_guarded = pieces::defenders(step.after.board(), second).any();
            Some((reply, second.value() - if is_guarded { step.piece.value() } else { 0 }))
        };
        let forks = there.legal_moves().into_iter().filter_map(fork);
        let fork = forks.min_by_key(|&(reply, gain)| (-gain, pieces::order(there, reply)));
        let taken =
            played.moves()[0].capture().filter(|_| self.baseline(played) == 0).map_or(0, value);
        let replies = pieces::best_capture(there).into_iter().chain(fork);
        replies.map(|(reply, gain)| (reply, gain - taken)).collect()
    }

    /// What the better move wins, and the played one does not.
    pub(super) fn missed(&self) -> Result<Option<(Scored, Win)>, Lacking> {
        let (Mistake { played, better, .. }, player) = (self.mistake, self.player());
        let [first, best] = [played, better].map(|it| it.line.step(0).and_then(|step| step.victim));
        // What both moves take is not missed.
        let from = usize::from(first.is_some() && first == best && !better.line.is_taken(0));
        let shared = played.line.gained(player, from);
        let taken = first.filter(|_| !played.line.is_taken(0)).map_or(0, Placed::value);
        let own = wins(&played.line, 0, player).into_iter().map(|it| it.spoils.points());
        let own = own.fold(taken.max(played.line.outcome(player)).max(shared), i32::max) - shared;
        let is_missed = |win: &Win| {
            let more = win.spoils.points() - own;
            more > 0 && self.bears_out(self.fall(played), to_show(win, more))
        };
        let rough = || {
            let is_sure = self.bears_out(self.fall(played), NO_DOUBT)
                && better.line.outcome(player) >= shared + own + 2;
            rough_win(&better.line, from, player).filter(|win| is_sure && is_missed(win))
        };
        let all = Vec::from_iter(wins(&better.line, from, player).into_iter().filter(is_missed));
        // What can be had for certain teaches more than what might come of it.
        let sure = Self::chief(all.iter().copied().filter(|win| win.is_exact)).or(Self::chief(all));
        let Some(win) = sure.or_else(rough) else {
            return Ok(None);
        };
        Ok(self.defended(better.clone(), win)?.filter(|(_, win)| is_missed(win)))
    }

    /// Looks at the capture or the retreat with which the loser seems to answer the winning move.
    pub(super) fn parry(&mut self, scored: &Scored, win: &Win) -> Result<(), Lacking> {
        let (line, ply) = (&scored.line, win.ply + 1);
        let least = win.spoils.points().max(2);
        let there = line.at(ply);
        let tempting = match win.device {
            Device::Hunted { piece } => {
                let is_way_out =
                    |&it: &Move| it.from() == Some(piece.square) && see(there, it) >= 0;
                there.legal_moves().into_iter().find(is_way_out)
            }
            _ => pieces::best_capture(there).filter(|&(_, gain)| gain >= least).map(|(it, _)| it),
        };
        let Some(tempting) = tempting.filter(|_| win.ply <= 3) else { return Ok(()) };
        let parry = match line.moves().get(ply) == Some(&tempting) {
            true if ply < win.until => return Ok(()),
            true => scored.clone(),
            false => self.probe(line.at(0), &[&line.moves()[..ply], &[tempting]].concat())?,
        };
        if !parry.line.at(ply + 1).is_game_over() {
            self.keep(Branch::Parry { ply }, parry);
        }
        Ok(())
    }
}

/// How many pawns the score must bear out for a win of `pawns`: more, where the loser had a choice.
fn to_show(win: &Win, pawns: i32) -> i32 {
    if win.is_exact { pawns } else { pawns.max(NO_DOUBT) }
}
