//! What the better move does, above all about the fault of the played one, and at what price.

use shakmaty::{Position, Role};

use super::Choice;
use crate::analysis::cause::{Branch, Oversight, Point};
use crate::board::contrast::{Act, Foiled, acts};
use crate::board::deeds::Deed;
use crate::board::line::Line;
use crate::board::pieces::{self, balance, see};
use crate::board::tactics::{Device, Win, wins};
use crate::chess::openings::Name;
use crate::words::account::{Claim, Debt, Part, Statement};
use crate::words::check::has_play;

/// More things than this that one move does are a list, not a reason.
const MOST: usize = 2;
/// A deed that weighs less is told only where there is nothing else.
const SECOND: i32 = 18;
/// What the next move does is told from this weight on.
const FOLLOWS: i32 = 40;

impl Choice<'_> {
    fn better(&mut self, claim: Claim) {
        self.say(Part::Better, Branch::Better, 0, claim);
    }

    pub(super) fn better_wins(&mut self, win: Win) {
        let debt = self.debt(&win);
        self.wins(Part::Better, Branch::Better, win, debt);
        if let Device::Exposed(how) = win.device
            && win.capture == 0
            && debt == Debt::None
        {
            self.better(Claim::Exposed { piece: win.victim, how });
        }
    }

    /// How it keeps what the played move loses.
    pub(super) fn remedy(&mut self, played: &Line, win: &Win, oversight: Oversight) {
        let better = &self.better.line;
        let Some((best, reply)) = better.step(0).zip(played.step(1)) else { return };
        let victim = played.at_start(win.victim, win.capture);
        let saves = acts(better, &[0]).into_iter().find(|act| match act.deed {
            Deed::Rescues | Deed::Liquidates => victim == Some(best.was),
            deed => deed.ward().is_some() && deed.ward() == victim,
        });
        let foils = self.foils(played);
        let stays = victim.filter(|it| it.stands_on(best.after.board()));
        match (saves, oversight, foils, stays) {
            (Some(act), ..) => self.better(Claim::Does(act.deed)),
            _ if self.line(Branch::Retort).is_some() => self.retort(),
            (_, Oversight::Threat, Some(how), _) if reply.victim.is_none() || stays.is_some() => {
                self.better(Claim::Foils(how));
            }
            (_, Oversight::Tactic, Some(Foiled::Unsafe), _) if reply.victim.is_none() => {
                self.better(Claim::Foils(Foiled::Unsafe))
            }
            (_, Oversight::Guard(_), _, Some(ward))
                if pieces::defenders(best.after.board(), ward).any() =>
            {
                self.better(Claim::KeepsGuard { ward });
            }
            _ => {}
        }
        self.better_deeds(&[]);
    }

    /// How it stops the reply, where that is more than taking the piece that would make it.
    pub(super) fn foils(&self, played: &Line) -> Option<Foiled> {
        let (best, reply) = (self.better.line.step(0)?, played.step(1)?);
        match pieces::same_move(best.after, reply.played) {
            _ if best.victim.is_some() => None,
            None => (!best.after.is_check()).then_some(Foiled::Illegal),
            Some(same) => (see(best.after, same) < 0 && see(reply.before, reply.played) >= 0)
                .then_some(Foiled::Unsafe),
        }
    }

    /// The engine's answer to the same reply after the better move, if the played move lacks it.
    pub(super) fn retort(&mut self) {
        let usual = self.line(Branch::Played).and_then(|line| line.moves().get(2));
        let is_new = |line: &&Line| line.moves().get(2).is_some_and(|it| Some(it) != usual);
        let Some(line) = self.line(Branch::Retort).filter(is_new) else { return };
        let won = wins(line, 0, line.at(0).turn()).into_iter().find(|win| {
            win.is_exact && win.device.is_named() && win.device != Device::InBetween && win.ply == 2
        });
        match won {
            Some(win) => self.wins(Part::Better, Branch::Retort, win, Debt::None),
            None => self.say(Part::Better, Branch::Retort, 2, Claim::Answers),
        }
    }

    /// Fills up with what it does: its answer to an attack, then `first`, then the weightiest.
    pub(super) fn better_deeds(&mut self, first: &[Act]) {
        let line = &self.better.line;
        let own = |it: &&Statement| it.part == Part::Better && it.branch == Branch::Better;
        let said = Vec::from_iter(self.statements.iter().filter(own).map(|it| it.claim.clone()));
        if said
            .iter()
            .any(|it| matches!(it, Claim::Wins { win, debt } if *debt != Debt::All || win.paid > 0))
        {
            return;
        }
        let takes_back = self
            .last_move
            .is_some_and(|last| last.is_capture() && last.to() == line.moves()[0].to());
        let (all, is_asked) = (acts(line, &[0]), self.count(Part::Asks) > 0);
        let answer = all.iter().filter(|act| is_asked && act.deed.is_defensive()).take(1);
        let later = acts(line, &[2]).into_iter().filter(|act| {
            line.takes_back(1) && !act.deed.is_defensive() && act.deed.weight() >= FOLLOWS
        });
        let later = Vec::from_iter(later.take(1));
        let mut told = Vec::from_iter(said.iter().filter_map(|claim| match claim {
            Claim::Does(deed) => Some(*deed),
            _ => None,
        }));
        let mut room = MOST.saturating_sub(said.len());
        for act in answer.chain(first).chain(&all).chain(&later) {
            let is_covered = act.deed.is_defensive()
                && !is_asked
                && said.iter().any(|it| matches!(it, Claim::Foils(_)));
            let repeats = |other: &Deed| {
                matches!(other, Deed::ThreatensMate { mater } if act.deed.pieces().iter().any(|it| it.square == mater.square))
                    || other.is_like(act.deed)
                    || other.is_defensive() && act.deed.is_defensive()
                    || other.pieces().iter().any(|piece| act.deed.pieces().contains(piece))
            };
            // Whatever the capture is for, it need not also be said to take something.
            let is_idle = act.deed == Deed::TakesCentrePawn && (takes_back || room < MOST)
                || act.ply > 0 && room < MOST && first.first() != Some(act)
                || (matches!(act.deed, Deed::Guards { .. })
                    || act.deed.weight() < Deed::Develops.weight())
                    && line.at(1).is_check()
                || act.deed == Deed::Rescues && act.by.role == Role::Pawn && !is_asked;
            if room > 0
                && !told.iter().any(repeats)
                && !is_idle
                && !is_covered
                && (room == MOST || act.deed.weight() >= SECOND)
            {
                self.say(Part::Better, Branch::Better, act.ply, Claim::Does(act.deed));
                told.push(act.deed);
                room -= 1;
            }
        }
        if self.count(Part::Better) == 0 {
            let has_lost = self.statements.iter().any(|it| matches!(it.claim, Claim::Wins { .. }));
            let loses = !wins(line, 0, !line.at(0).turn()).is_empty();

            self.better(match (has_lost, loses) {
                (true, false) => Claim::LosesNothing,
                _ if matches!(self.point, Some(Point::Flawed(_) | Point::Concedes(_))) => {
                    Claim::Avoids
                }
                _ => Claim::Continues,
            });
        }
        let name = Name::of(line.at(1)).filter(|name| Name::of(line.at(0)).as_ref() != Some(name));
        name.filter(Name::is_proper).into_iter().for_each(|name| self.better(Claim::Named(name)));
    }

    /// The material that it gives, or leaves to the opponent.
    pub(super) fn price(&mut self, played: Option<&Line>) {
        let (line, player) = (&self.better.line, self.better.line.at(0).turn());
        let is_free = |it: &Statement| {
            it.part == Part::Better
                && it.branch == Branch::Better
                && matches!(
                    it.claim,
                    Claim::Wins { .. }
                        | Claim::Mates(_)
                        | Claim::LosesNothing
                        | Claim::Does(Deed::DrawsKingOut)
                )
        };
        if self.statements.iter().any(is_free) {
            return;
        }
        let start = balance(line.board(0), player);
        let would_regain = played.is_some_and(|it| it.gained(player, 1) == 1 && !it.is_taken(0));
        let stays_down =
            (1..=line.plies().min(8)).all(|ply| line.settled(player, ply).is_none_or(|it| it == 0));
        if let Some(win) = wins(line, 0, !player).into_iter().next().filter(|win| win.capture <= 3)
        {
            let for_play = has_play(self.better, start - win.spoils.points(), win.spoils.points());
            let is_worse = self.better.score.clamped_cp(player.into()) < 0;
            let loses_more = self
                .statements
                .iter()
                .any(|it| it.part == Part::Punishment && matches!(it.claim, Claim::Wins { .. }));
            // A piece that is left to be taken is more often part of a tactic than a price.
            let is_meant = win.is_slight() || line.is_taken(0);
            if for_play && is_meant || !for_play && is_worse && loses_more && !win.is_slight() {
                self.say(Part::Price, Branch::Better, 0, Claim::GivesUp { win, for_play });
            }
        } else if start == -1 && would_regain && stays_down && has_play(self.better, start, 1) {
            self.say(Part::Price, Branch::Better, 0, Claim::StaysPawnDown);
        }
    }
}
