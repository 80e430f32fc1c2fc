//! What the played move is after, what it overlooks, and what comes of that.

use shakmaty::{Position, Role};

use super::{Choice, FORCING};
use crate::analysis::cause::{Branch, Opened, Oversight, Point};
use crate::analysis::scale;
use crate::board::contrast::{Act, Contrast, WORTH_TELLING, foiled, is_gone};
use crate::board::deeds::{Deed, deeds};
use crate::board::flaws::{Flaw, flaws};
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, attackers};
use crate::board::tactics::{Device, Exposure, Win};
use crate::chess::openings::Name;
use crate::facts::Class;
use crate::words::account::{Claim, Debt, Part};

impl Choice<'_> {
    pub(super) fn against(&mut self, played: &Line, point: Point, class: Class) {
        let Some(step) = played.step(0) else { return };
        let theory = scale::theory(step.after, class);
        let is_offer = theory.as_ref().is_some_and(Name::is_gambit)
            && played.gained(step.piece.color, 2) < 0
            && !played.is_taken(1)
            && point != Point::Mated;
        if let Some(name) = theory {
            self.say(Part::Theory, Branch::Played, 0, Claim::Named(name));
        }
        let better_mates = self.better.mate_for(step.piece.color).is_some();
        match point {
            _ if is_offer => self.fault(Claim::Offers),
            Point::Mated => {
                self.mated(&step);
                if !better_mates {
                    self.averts_mate();
                }
            }
            Point::MissedMate => self.fault(Claim::Misses { is_back: false }),
            Point::Loses { win, oversight, missed } => {
                self.loses(played, &step, win, oversight);
                match missed {
                    Some(missed) => self.better_wins(missed),
                    None if better_mates => {}
                    None => self.remedy(played, &win, oversight),
                }
                self.parry();
            }
            Point::Misses(win) => {
                self.fault(Claim::Misses { is_back: self.debt(&win) == Debt::All });
                self.better_wins(win);
                self.parry();
            }
            Point::Stalemate => self.fault(Claim::Stalemates),
            Point::Drawn(draw) => self.fault(Claim::Draws(draw)),
            Point::PerpetualCheck => {
                self.say(Part::Punishment, Branch::Played, 1, Claim::ChecksForever)
            }
            Point::Flawed(_) | Point::Concedes(_) | Point::Neglects(_) => self.quiet(played, point),
            // Of a small loss it is enough to say what the better move does.
            Point::Unknown if class < Class::Mistake && !deeds(&self.better.line, 0).is_empty() => {
            }
            Point::Unknown => self.fault(Claim::NoReason),
        }
        if self.count(Part::Better) == 0 {
            match better_mates {
                true => self.mates(Part::Better, Branch::Better, 0),
                false => self.better_deeds(&[]),
            }
        }
        self.known_line(played);
        self.price(Some(played));
    }

    fn fault(&mut self, claim: Claim) {
        self.say(Part::Fault, Branch::Played, 0, claim);
    }

    /// Only what anyone would see in the move.
    fn merit(&mut self, step: &Step) {
        let alone = Line::new(step.before, [step.played]);
        let is_plain = |deed: &Deed| {
            use Deed as D;
            !(*deed == D::Rescues && step.was.role == Role::Pawn)
                && matches!(
                    deed,
                    D::ThreatensMate { .. }
                        | D::AttacksTwo { .. }
                        | D::Attacks { .. }
                        | D::Pins(_)
                        | D::Rescues
                        | D::Guards { .. }
                        | D::StopsMate
                        | D::Develops
                )
        };
        let is_behind = pieces::balance(step.before.board(), step.piece.color) < 0;
        let takes_back = is_behind
            && self
                .last_move
                .is_some_and(|last| last.is_capture() && last.to() == step.played.to());
        let is_taken = self.line(Branch::Played).is_some_and(|line| line.is_taken(0));
        let is_trade =
            step.victim.is_some_and(|it| it.value() == step.was.value() && !step.is_safe());
        let claim = match step.victim {
            _ if step.before.is_check() => None,
            Some(victim)
                if is_behind && victim.role == Role::Pawn && step.is_safe() && !is_taken =>
            {
                Some(Claim::Grabs { victim, is_back: true })
            }
            Some(_) if takes_back || is_trade || is_behind && step.is_safe() && !is_taken => None,
            Some(victim) => Some(Claim::Grabs { victim, is_back: false }),
            None => deeds(&alone, 0).into_iter().find(is_plain).map(Claim::Does),
        };
        claim.into_iter().for_each(|claim| self.say(Part::Merit, Branch::Played, 0, claim));
    }

    fn mated(&mut self, step: &Step) {
        let target = |branch, ply| Some(self.line(branch)?.step(ply)?.played.to());
        let only_delays = target(Branch::Pass, 0) == target(Branch::Played, 1);
        if !(only_delays && self.stops_mate(Branch::Played)) {
            self.merit(step);
        }
        // A move that stops one mate and allows another has not overlooked the threat.
        if self.line(Branch::Pass).is_some() && !self.stops_mate(Branch::Played) {
            self.say(Part::Asks, Branch::Pass, 0, Claim::Threatens);
            self.fault(Claim::Overlooks);
        } else {
            self.unguards();
        }
        self.mates(Part::Punishment, Branch::Played, 1);
    }

    fn averts_mate(&mut self) {
        let has_tried = self.stops_mate(Branch::Played);
        let does = if self.stops_mate(Branch::Better) && !has_tried {
            Claim::Does(Deed::StopsMate)
        } else {
            Claim::AvoidsMate
        };
        self.say(Part::Better, Branch::Better, 0, does);
        if !has_tried {
            self.better_deeds(&[]);
        }
    }

    fn stops_mate(&self, branch: Branch) -> bool {
        self.line(branch).is_some_and(|line| deeds(line, 0).contains(&Deed::StopsMate))
    }

    /// That the move has left the square on which the reply lands.
    fn unguards(&mut self) {
        let Some((step, reply)) =
            self.line(Branch::Played).and_then(|it| it.step(0).zip(it.step(1)))
        else {
            return;
        };
        let guards = |position: &shakmaty::Chess| {
            attackers(position.board(), reply.piece.square, step.piece.color)
                & !position.board().kings()
        };
        if guards(step.before).contains(step.was.square)
            && guards(step.after).is_empty()
            && reply.victim != Some(step.piece)
        {
            self.fault(Claim::Unguards);
        }
    }

    fn loses(&mut self, played: &Line, step: &Step, win: Win, oversight: Oversight) {
        let exposure = |piece| {
            Exposure::of(step.after.board(), piece).map(|how| Claim::Exposed { piece, how })
        };
        let exposed = exposure(win.victim).filter(|_| win.capture == 1);
        let at_first =
            self.line(Branch::Pass).and_then(|_| Exposure::of(step.before.board(), win.victim));
        let opens = Flaw::OpensDiagonal { ply: 1 };
        let taker = played.step(1).map(|reply| reply.was).filter(|_| played.is_taken(0));
        let pin = taker.and_then(|taker| pieces::pin_on(step.after.board(), taker));
        let trusted = pin.filter(|pin| pin.back.role != Role::King && pin.by != step.piece);
        self.merit(step);
        // Beside the piece that is lost, another that is guarded only confuses.
        if oversight == Oversight::Threat {
            self.statements.retain(|it| !matches!(it.claim, Claim::Does(Deed::Guards { .. })));
        }
        match (oversight, exposed) {
            _ if let Some(pin) = trusted => self.fault(Claim::TrustsPin(pin)),
            (Oversight::Capture, _) => self.fault(Claim::IsRecaptured),
            (Oversight::Guard(how), exposed) => {
                self.fault(Claim::Opens { ward: win.victim, how });
                let counts = exposed.filter(|it| {
                    how == Opened::Left
                        && matches!(it, Claim::Exposed { how: Exposure::PinnedGuard(_), .. })
                });
                counts.into_iter().for_each(|it| self.say(Part::Fault, Branch::Played, 1, it));
            }
            (Oversight::Threat, Some(_)) if let Some(how) = at_first => {
                self.say(Part::Asks, Branch::Played, 0, Claim::Exposed { piece: win.victim, how });
                self.fault(Claim::Overlooks);
            }
            (_, Some(exposed)) => self.say(Part::Fault, Branch::Played, 1, exposed),
            (Oversight::Threat, None) => self.fault(Claim::Overlooks),
            (Oversight::Tactic, None) if flaws(played).contains(&opens) => {
                self.fault(Claim::Has(opens))
            }
            (Oversight::Square | Oversight::Tactic, None) => self.unguards(),
        }
        if self.line(Branch::Pass).is_some() && self.count(Part::Asks) == 0 {
            self.say(Part::Asks, Branch::Pass, 0, Claim::Threatens);
        }
        let lead = pieces::balance(step.before.board(), step.piece.color);
        let debt = if win.from == 0 && win.capture == 1 && lead == win.spoils.points() {
            Debt::All
        } else {
            Debt::None
        };
        self.wins(Part::Punishment, Branch::Played, win, debt);
        let besides = deeds(played, win.capture)
            .into_iter()
            .find(|it| it.weight() >= FORCING && !it.is_defensive());
        if let Some(deed) = besides.filter(|_| {
            win.paid == 1 && win.is_slight() && matches!(win.device, Device::Exposed(_))
        }) {
            self.say(Part::Punishment, Branch::Played, 1, Claim::Does(deed));
        }
    }

    fn quiet(&mut self, played: &Line, point: Point) {
        let Some(step) = played.step(0) else { return };
        let contrast = Contrast::of(played, &self.better.line);
        let weighty = |&(weight, _): &(i32, _)| weight >= WORTH_TELLING;
        let flaw = match point {
            Point::Flawed(flaw) => Some(flaw),
            _ => contrast
                .flaws
                .iter()
                .copied()
                .find(|&(weight, flaw)| {
                    weight >= WORTH_TELLING || matches!(flaw, Flaw::Waits | Flaw::Cramped)
                })
                .map(|(_, it)| it),
        };
        let is_told = |act: &Act| {
            matches!(
                flaw,
                Some(
                    Flaw::OpensDiagonal { .. }
                        | Flaw::Hole { .. }
                        | Flaw::Loosens { .. }
                        | Flaw::IdleCheck
                )
            ) && !matches!(act.deed, Deed::BarsCastling | Deed::HeadsFor { .. })
        };
        let follows = |act: &Act| {
            act.deed.pieces().contains(&step.piece)
                || matches!((flaw, act.deed), (Some(Flaw::Hole { knight }), Deed::HeadsFor { post }) if knight == post)
                || act.ply == 1
                    && (self.line(Branch::Retort).is_some()
                        || foiled(played, &self.better.line, act.deed).is_some())
        };
        let conceded = match point {
            Point::Concedes(act) => Some(act),
            _ => contrast
                .conceded
                .iter()
                .copied()
                .filter(weighty)
                .map(|(_, it)| it)
                .find(|it| follows(it) && !is_told(it)),
        };
        self.asks();
        self.merit(&step);
        let second = contrast
            .flaws
            .iter()
            .map(|&(_, it)| it)
            .find(|it| matches!(it, Flaw::TakesSquare { .. }) && Some(*it) != flaw);
        for flaw in flaw.into_iter().chain(second.filter(|_| flaw.is_some() && conceded.is_none()))
        {
            self.fault(Claim::Has(flaw));
        }
        if let Some(act) = conceded {
            self.say(Part::Punishment, Branch::Played, act.ply, Claim::Does(act.deed));
            // The better move is praised for stopping only what could have been played at once.
            let was_threatened =
                pieces::pass(step.before).is_some_and(|passed| passed.is_legal(played.moves()[1]));
            let is_own_doing = act.deed.pieces().contains(&step.piece) || played.is_taken(0);
            let is_lead = matches!(point, Point::Concedes(_)) && act.ply == 1;
            if let Some(how) =
                self.foils(played).filter(|_| is_lead && was_threatened && !is_own_doing)
            {
                self.say(Part::Better, Branch::Better, 0, Claim::Foils(how));
            }
            self.retort();
        }
        let own = Vec::from_iter(contrast.neglected.iter().map(|&(_, act)| act));
        let lead = match point {
            Point::Neglects(act) => vec![act],
            _ => Vec::new(),
        };
        self.better_deeds(&[lead, own].concat());
        if matches!(point, Point::Neglects(_))
            && conceded.is_none()
            && is_gone(played, &self.better.line)
        {
            self.say(Part::Better, Branch::Better, 0, Claim::IsNowOrNever);
        }
    }
}
