//! The sentences about the position and the played move.

use shakmaty::{Position, Role};

use super::Teller;
use crate::analysis::cause::{Branch, Opened, Point};
use crate::analysis::draw::{Draw, Rule};
use crate::board::line::{Line, Step};
use crate::board::pieces;
use crate::board::tactics::Exposure;
use crate::words::account::{Claim, Part};
use crate::words::english::tactics::Blow;
use crate::words::english::voice::{bare, mv, name, the};

/// A clause about a move.
enum Clause {
    /// It has the move for its subject.
    Does(String),
    Whole(String),
}

impl Teller<'_> {
    pub(super) fn asks(&self) -> Option<String> {
        let (v, them) = (self.voice, !self.voice.player);
        let clauses = self.account.part(Part::Asks).filter_map(|(it, line)| match it.claim {
            Claim::Threatens if line.at(1).is_checkmate() => {
                Some(format!("{} mate on {}", v.does(them, "threaten"), line.moves()[0].to()))
            }
            Claim::Threatens => Some(format!("{} {}", v.does(them, "threaten"), bare(line, 0))),
            Claim::Exposed { piece, how: Exposure::Loose { by } | Exposure::Outranked { by } } => {
                Some(format!("{} attacks {}", v.kind(by), v.piece(piece)))
            }
            Claim::Exposed { piece, how } => {
                Some(format!("{} is {}", v.piece(piece), v.exposure(how)))
            }
            Claim::MateLooms(next) => {
                let line = Line::new(&pieces::pass(line.at(0))?, [next]);
                let mate = pieces::mate_threat(line.end())?;
                Some(format!("{} would threaten mate on {}", bare(&line, 0), mate.to()))
            }
            _ => None,
        });
        Some(clauses.collect::<Vec<_>>().join(", and ")).filter(|it| !it.is_empty())
    }

    pub(super) fn merit(&self, step: &Step) -> Option<String> {
        self.account.part(Part::Merit).find_map(|(it, _)| match it.claim {
            Claim::Grabs { is_back: true, .. } => Some("gets a pawn back".to_owned()),
            Claim::Grabs { victim, .. } if victim.role == Role::Pawn => {
                Some("goes after a pawn".to_owned())
            }
            Claim::Grabs { .. } => Some("goes after material".to_owned()),
            Claim::Does(deed) => Some(self.voice.deed(step, deed, self.known(&[Part::Asks]))),
            _ => None,
        })
    }

    pub(super) fn played(&self) -> Option<String> {
        let (v, line) = (self.voice, self.account.line(Branch::Played)?);
        let (step, subject) = (line.step(0)?, self.subject(line));
        if self.account.part(Part::Fault).any(|(it, _)| it.claim == Claim::NoReason) {
            return Some(format!("no simple reason shows against {subject}"));
        }
        let faults =
            self.account.part(Part::Fault).filter_map(|(it, _)| self.fault(line, &step, &it.claim));
        let fault = faults.reduce(|one, other| match (one, other) {
            (Clause::Does(one), Clause::Does(other)) => Clause::Does(format!("{one} and {other}")),
            (one, _) => one,
        });
        let blow = v.blow(&self.said(Part::Punishment, Branch::Played), line, 1, None);
        let head = match (self.merit(&step), fault, &blow) {
            (Some(merit), Some(Clause::Does(fault)), _) => {
                format!("{subject} {merit}, but it {fault}")
            }
            (Some(merit), Some(Clause::Whole(fault)), _) => {
                format!("{subject} {merit}, but {fault}")
            }
            (None, Some(Clause::Does(fault)), _) => format!("{subject} {fault}"),
            (None, Some(Clause::Whole(fault)), _) => format!("{subject} fails because {fault}"),
            (Some(merit), None, Some(Blow { moves, does })) => {
                return Some(format!("{subject} {merit}, but {moves} {does}"));
            }
            (None, None, Some(Blow { moves, does })) => {
                return Some(format!("{subject} allows {moves}, which {does}"));
            }

            (_, None, None) => return None,
        };
        let joint = if self.account.point.is_some_and(|it| it.kind().is_concrete()) {
            ":"
        } else {
            ", and"
        };
        Some(
            blow.map_or(head.clone(), |Blow { moves, does }| {
                format!("{head}{joint} {moves} {does}")
            }),
        )
    }

    fn fault(&self, line: &Line, step: &Step, claim: &Claim) -> Option<Clause> {
        let v = self.voice;
        Some(Clause::Does(match *claim {
            Claim::Has(flaw) => v.flaw(line, step, flaw, !self.account.has(Part::Punishment)),
            Claim::Exposed { piece, how: Exposure::Loose { by } | Exposure::Outranked { by } }
                if piece == step.piece =>
            {
                format!("puts the {} where {} can take it", name(piece.role), v.kind(by))
            }
            Claim::Exposed { piece, how } if piece == step.piece => {
                format!("puts the {} where it is {}", name(piece.role), v.exposure(how))
            }
            Claim::Exposed { piece, how } => {
                format!("leaves {} {}", v.piece(piece), v.exposure(how))
            }
            Claim::Overlooks if let Some(piece) = self.known(&[Part::Asks]) => {
                format!("does not save the {}", name(piece.role))
            }
            Claim::Overlooks => "does not meet the threat".to_owned(),
            Claim::Opens { ward, how } => match how {
                Opened::Left => format!("takes a guard off {}", v.piece(ward)),
                Opened::Line { by } => {
                    format!("opens the line from {} to {}", v.piece(by), v.piece(ward))
                }
                Opened::Cut { guard } => format!("cuts {} off from {}", v.kind(guard), the(ward)),
            },
            Claim::Unguards => format!("leaves {} unguarded", line.step(1)?.piece.square),
            Claim::IsRecaptured if step.victim?.value() < step.was.value() => {
                return Some(Clause::Whole(format!(
                    "the {} is protected",
                    name(step.victim?.role)
                )));
            }
            Claim::IsRecaptured => "walks into the recapture".to_owned(),
            Claim::TrustsPin(pin) => {
                return Some(Clause::Whole(format!("{} only looks pinned", v.piece(pin.front))));
            }
            Claim::Misses { is_back: true } => {
                "misses the chance to get the material back".to_owned()
            }
            Claim::Misses { .. } => self.missed(),
            Claim::Stalemates => {
                format!("leaves {} no move, so the game is drawn by stalemate", v.who(!v.player))
            }
            Claim::Draws(Draw { rule, by_reply }) => {
                let rule = match rule {
                    Rule::Repetition => "repetition",
                    Rule::FiftyMoves => "the fifty-move rule",
                };
                match by_reply {
                    true => format!("lets {} draw by {rule}", v.who(!v.player)),
                    false => format!("draws by {rule}"),
                }
            }
            Claim::Offers => format!(
                "offers a {}, which {} takes",
                name(line.moves().get(1)?.capture()?),
                mv(line, 1)
            ),
            _ => return None,
        }))
    }

    fn missed(&self) -> String {
        let better = self.account.scored(Branch::Better);
        let mate = better.and_then(|it| it.mate_for(self.voice.player));

        match (self.account.point, mate) {
            (Some(Point::MissedMate), Some(1)) => "misses mate in one".to_owned(),
            (Some(Point::MissedMate), _) => "misses a forced mate".to_owned(),

            (Some(Point::Misses(win)), _) if win.is_slight() && win.capture == 0 => {
                "passes up a pawn".to_owned()
            }
            _ => "misses a win of material".to_owned(),
        }
    }

    pub(super) fn parry(&self) -> Option<String> {
        let (first, line) = self.account.part(Part::Parry).next()?;
        let Branch::Parry { ply } = first.branch else { return None };
        let Blow { moves, does } =
            self.voice.blow(&self.said(Part::Parry, first.branch), line, ply + 1, None)?;
        Some(format!("if {}, then {moves} {does}", mv(line, ply)))
    }
}
