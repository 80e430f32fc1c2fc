//! How a move came to lose material, or to allow mate.

use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position};

use super::material::Loss;
use super::{Branch, Inquiry, Point, Scored};
use crate::analysis::Lacking;
use crate::board::line::Step;
use crate::board::pieces::{self, Placed, attackers, defenders, hangs, pieces_on, see};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Oversight {
    /// The mover is lost where it lands.
    Square,
    /// The move takes something, and the recapture wins.
    Capture,
    /// The reply was threatened already.
    Threat,
    Guard(Opened),
    /// The reply works only now.
    Tactic,
}

/// How a move has left another piece open to capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opened {
    /// The mover was its guard.
    Left,
    /// The mover stood in the way of `by`.
    Line { by: Placed },
    /// The mover now stands in the way of `guard`.
    Cut { guard: Placed },
}

impl Opened {
    fn of(step: &Step, ward: Placed) -> Option<Self> {
        let (before, after) = (step.before.board(), step.after.board());
        let fresh = attackers(after, ward.square, !ward.color)
            & !attackers(before, ward.square, !ward.color);
        let gone = defenders(before, ward) & !defenders(after, ward);
        let has_left =
            (gone & !after.occupied()).any() && !defenders(after, ward).contains(step.piece.square);
        let cut = pieces_on(after, gone).first().map(|&guard| Self::Cut { guard });
        let line = pieces_on(after, fresh).first().map(|&by| Self::Line { by });
        line.or(has_left.then_some(Self::Left)).or(cut).filter(|_| ward.stands_on(before))
    }
}

impl Inquiry<'_> {
    pub(super) fn oversight(&mut self, loss: &Loss) -> Result<Oversight, Lacking> {
        let (line, win) = (&loss.played.line, &loss.win);
        let Some((played, reply)) = line.step(0).zip(line.step(1)) else {
            return Ok(Oversight::Tactic);
        };
        if line.is_taken(0) {
            return Ok(match played.victim {
                Some(_) => Oversight::Capture,
                None if win.capture == 1 => Oversight::Square,
                None => Oversight::Tactic,
            });
        }
        let (before, is_direct) = (played.before.board(), win.capture == 1);
        let victim = line.at_start(win.victim, win.capture);
        let opened = Opened::of(&played, win.victim).filter(|_| is_direct);
        let hung = is_direct && win.victim.stands_on(before) && hangs(before, win.victim);
        // In check nobody can pass.
        if played.before.is_check() && hung {
            return Ok(Oversight::Threat);
        }
        let is_new = victim == Some(played.was)
            || opened.is_some() && !hung && see(reply.before, reply.played) > 0;
        let threat = if is_new { None } else { self.after_pass(reply.played)? };
        let is_same = |threat: &Scored| {
            hung && self.punishes(threat)
                || self.lost_in(threat, 0).is_some_and(|other| {
                    threat.line.at_start(other.victim, other.capture) == victim
                        && 2 * other.spoils.points() >= win.spoils.points()
                })
        };
        Ok(match threat.filter(is_same) {
            Some(threat) => {
                self.keep(Branch::Pass, threat);
                Oversight::Threat
            }
            None => opened.map_or(Oversight::Tactic, Oversight::Guard),
        })
    }

    pub(super) fn mated(&mut self) -> Result<Point, Lacking> {
        let reply = self.mistake.played.line.moves().get(1);
        let threat = reply.map(|&reply| self.after_pass(reply)).transpose()?.flatten();
        if let Some(threat) = threat.filter(|it| it.mate_for(!self.player()).is_some()) {
            self.keep(Branch::Pass, threat);
        }
        Ok(Point::Mated)
    }

    /// What comes of `reply` if the player passes, where it is the same move then.
    fn after_pass(&self, reply: Move) -> Result<Option<Scored>, Lacking> {
        let passed = pieces::pass(self.position()).filter(|passed| passed.is_legal(reply));
        passed.map(|passed| self.probe(&passed, &[reply])).transpose()
    }
}
