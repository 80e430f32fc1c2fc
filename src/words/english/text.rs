//! An account as a few sentences: what is asked, what goes wrong, and what is better.

use shakmaty::{Position, Role};

use super::tactics::Blow;
use super::voice::{Level, Voice, bare, material, moves, mv, name, sentence, the};
use crate::analysis::cause::{Branch, Kind, Opened, Point};
use crate::base::phrase::list;
use crate::board::contrast::Foiled;
use crate::board::line::{Line, Step};
use crate::board::pieces::{self, Placed};
use crate::board::quiet_end;
use crate::board::tactics::Exposure;
use crate::chess::Score;
use crate::facts::Class;
use crate::words::account::{Account, Claim, Part, Statement};

/// How far a line is quoted that has nothing else to show.
const QUOTED: usize = 5;

/// Which statements are left out, and how the move is spoken of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Telling {
    /// Whether the sentence before has named the move and said what it is.
    pub goes_on: bool,
    /// Whether to keep the better move back, for someone who is to find it.
    pub hides_answer: bool,
    /// Whether the move is the one that the player usually makes.
    pub is_usual: bool,
}

/// A clause about a move.
enum Clause {
    /// It has the move for its subject.
    Does(String),
    Whole(String),
}

impl Voice {
    pub fn tell(self, account: &Account, telling: Telling) -> String {
        let sentences = self.sentences(account, telling).into_iter().map(|(_, text)| text);
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// The verdict on a move that is worse than the `best` score, in one sentence.
    pub fn verdict(self, account: &Account, class: Class, [own, best]: [Score; 2]) -> String {
        let played = account.line(Branch::Played).map_or_else(String::new, |line| mv(line, 0));
        let what = match account.theory() {
            Some(name) => format!("theory, {}", name.in_a_sentence()),
            None => class.words().unwrap_or("not the best move").to_owned(),
        };
        format!("{played} is {what}: after it {} ({own}, against {best}).", self.standing(own))
    }

    /// In order, each with the part that it chiefly tells.
    pub(in crate::words) fn sentences(
        self,
        account: &Account,
        telling: Telling,
    ) -> Vec<(Part, String)> {
        let is_left_out = |part| match part {
            Part::Better | Part::Price if telling.hides_answer && account.point.is_some() => true,
            Part::Asks if telling.hides_answer => {
                account.part(part).any(|(it, _)| it.branch == Branch::Better)
            }
            Part::Parry if telling.hides_answer => {
                account.point.is_some_and(|it| it.branch() == Branch::Better)
            }
            Part::Merit | Part::Parry | Part::Price | Part::Name => self.level == Level::Beginner,
            _ => false,
        };

        let is_told = |it: &&Statement| !is_left_out(it.part);
        let statements = account.statements.iter().filter(is_told).cloned().collect();
        let teller =
            Teller { voice: self, account: &Account { statements, ..account.clone() }, telling };
        let order = match account.point.map(|it| it.branch()) {
            Some(Branch::Played) => [
                Part::Theory,
                Part::Asks,
                Part::Fault,
                Part::Parry,
                Part::Name,
                Part::Better,
                Part::Price,
            ],
            _ => [
                Part::Theory,
                Part::Asks,
                Part::Fault,
                Part::Name,
                Part::Better,
                Part::Parry,
                Part::Price,
            ],
        };
        order.into_iter().filter_map(|part| Some((part, sentence(&teller.part(part)?)))).collect()
    }
}

struct Teller<'a> {
    voice: Voice,
    account: &'a Account,
    telling: Telling,
}

impl Teller<'_> {
    fn part(&self, part: Part) -> Option<String> {
        match part {
            Part::Theory if self.telling.goes_on => None,
            Part::Theory => Some(format!(
                "{} is theory, {}",
                mv(self.judged()?, 0),
                self.account.theory()?.in_a_sentence()
            )),
            // After a verdict, the question and the failure to answer it are one sentence.
            Part::Asks if self.telling.goes_on && self.played().is_some() => None,
            Part::Asks => self.asks(),
            Part::Fault => match self.asks().filter(|_| self.telling.goes_on) {
                Some(asks) => Some(format!("{asks}; {}", self.played()?)),
                None => self.played(),
            },
            Part::Name => Some(format!("that is {}", self.account.name_in(part)?.in_a_sentence())),
            Part::Parry => self.parry(),
            Part::Better => self.better(),
            Part::Price => self.price(),
            Part::Merit | Part::Punishment => None,
        }
    }

    fn judged(&self) -> Option<&Line> {
        self.account.line(Branch::Played).or(self.account.line(Branch::Better))
    }

    fn said(&self, part: Part, branch: Branch) -> Vec<&Statement> {
        self.account.part(part).map(|(it, _)| it).filter(|it| it.branch == branch).collect()
    }

    /// The piece under attack, once the text has named it.
    fn known(&self, parts: &[Part]) -> Option<Placed> {
        parts.iter().flat_map(|&part| self.account.part(part)).find_map(|(it, _)| match it.claim {
            Claim::Exposed { piece, .. } | Claim::Opens { ward: piece, .. } => Some(piece),
            _ => None,
        })
    }

    /// The judged move as the subject of its sentence.
    fn subject(&self, line: &Line) -> String {
        let (v, played) = (self.voice, mv(line, 0));
        let is_named = self.telling.goes_on || self.account.has(Part::Theory);
        match self.telling.is_usual {
            _ if is_named && !self.account.has(Part::Asks) => "it".to_owned(),
            true if !is_named => format!("{} usual {played}", v.whose(v.player)),
            _ => played,
        }
    }

    fn asks(&self) -> Option<String> {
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

    fn merit(&self, step: &Step) -> Option<String> {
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

    fn played(&self) -> Option<String> {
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

    fn parry(&self) -> Option<String> {
        let (first, line) = self.account.part(Part::Parry).next()?;
        let Branch::Parry { ply } = first.branch else { return None };
        let Blow { moves, does } =
            self.voice.blow(&self.said(Part::Parry, first.branch), line, ply + 1, None)?;
        Some(format!("if {}, then {moves} {does}", mv(line, ply)))
    }

    /// What the better move does by itself, short of winning anything.
    fn remedy(&self, step: &Step, claim: &Claim) -> Option<String> {
        let reply =
            self.account.line(Branch::Played).and_then(|line| Some((bare(line, 1), line.step(1)?)));
        let known = self.known(&[Part::Asks, Part::Fault]);
        Some(match *claim {
            Claim::Does(deed)
                if self.account.part(Part::Merit).any(|(it, _)| it.claim == *claim) =>
            {
                format!("also {}", self.voice.deed(step, deed, known))
            }
            Claim::Does(deed) => self.voice.deed(step, deed, known),
            Claim::Foils(Foiled::Illegal)
                if reply.as_ref().is_some_and(|(_, it)| it.piece.square == step.piece.square) =>
            {
                "gets there first".to_owned()
            }
            Claim::Foils(Foiled::Illegal) => format!("rules out {}", reply?.0),
            Claim::Foils(Foiled::Unsafe) => format!("covers {}", reply?.1.piece.square),
            Claim::Avoids => match self.account.point.map(|it| it.kind()) {
                Some(Kind::WrongTrade) if step.victim.is_none() => "keeps the pieces on the board",
                Some(Kind::PassivePiece) => "keeps the pieces in play",
                _ => "avoids that",
            }
            .to_owned(),
            Claim::KeepsGuard { ward } => format!("keeps the {} guarded", name(ward.role)),
            Claim::LosesNothing => "gives nothing away".to_owned(),
            Claim::AvoidsMate => "avoids the mate".to_owned(),
            Claim::Stalemates => "is stalemate, and saves the draw".to_owned(),
            _ => return None,
        })
    }

    fn better(&self) -> Option<String> {
        let (v, line) = (self.voice, self.account.line(Branch::Better)?);
        let (step, said) = (line.step(0)?, self.said(Part::Better, Branch::Better));
        let is_blow = |it: &&Statement| {
            matches!(it.claim, Claim::Shows(_) | Claim::Wins { .. } | Claim::Mates(_))
        };
        let (blows, rest): (Vec<&Statement>, Vec<_>) = said.iter().copied().partition(is_blow);
        let (now, later): (Vec<&Statement>, Vec<_>) = rest.into_iter().partition(|it| it.ply == 0);
        let blow = v.blow(&blows, line, 0, None);
        let is_one_move = blow.as_ref().is_none_or(|it| it.moves == mv(line, 0));
        let played = blow.as_ref().map_or_else(|| mv(line, 0), |it| it.moves.clone());
        let does = blow
            .map(|it| it.does)
            .into_iter()
            .chain(now.iter().filter_map(|it| self.remedy(&step, &it.claim)));
        let does = list(&does.collect::<Vec<_>>());

        let is_victim = |piece: Placed| {
            blows.iter().any(|it| matches!(it.claim, Claim::Wins { win, .. } if win.spoils.points() == piece.value()))
        };
        let count = now.iter().find_map(|it| match it.claim {
            Claim::Exposed { piece, how: Exposure::Loose { .. } }
                if is_victim(piece) && piece.role != Role::Queen =>
            {
                Some(" that has no defender".to_owned())
            }
            Claim::Exposed { how: Exposure::Loose { .. } | Exposure::Outranked { .. }, .. } => None,
            Claim::Exposed { piece, how } => {
                Some(format!(": {} is {}", piece.square, v.exposure(how)))
            }
            _ => None,
        });
        let next = v.blow(&later, line, 2, None);
        let next = next.map(|it| format!("; after {}, {} {}", mv(line, 1), it.moves, it.does));
        let late = self.judged().filter(|_| said.iter().any(|it| it.claim == Claim::IsNowOrNever));
        let late = late.map(|played| format!("; after {} the chance is gone", moves(played, 0, 2)));
        let is_alike = matches!(said[..], [only] if self.account.part(Part::Merit).any(|(it, _)| it.claim == only.claim));
        let alike =
            (is_alike && self.played().is_some()).then(|| ", without that drawback".to_owned());
        let tail = [count, next, self.retort(), late, alike]
            .into_iter()
            .flatten()
            .next()
            .unwrap_or_default();
        let named =
            self.account.name_in(Part::Better).map(|name| format!(" ({})", name.in_a_sentence()));
        let named = named.unwrap_or_default();
        let goes_on = moves(line, 0, quiet_end(line.at(0), line.moves(), QUOTED).max(1));
        let is_bare = does.is_empty() && tail.is_empty();
        if self.account.point.is_none() {
            let subject = if is_one_move { self.subject(line) } else { played };
            let told = self.in_favour(line, &step, format!("{subject}{named}"), &does, &tail);
            return told.or_else(|| {
                (!self.telling.goes_on).then(|| format!("the engine's line is {goes_on}"))
            });
        } else if self.telling.hides_answer {
            return None;
        }
        let played = if is_bare && named.is_empty() { goes_on } else { played };
        let does = if does.is_empty() { does } else { format!(", which {does}") };
        Some(format!("{} {played}{named}{does}{tail}", self.lead()?))
    }

    /// What comes before the better move.
    fn lead(&self) -> Option<String> {
        let line = self.judged()?;
        let is_choice =
            self.account.has(Part::Theory) || self.account.point == Some(Point::Unknown);
        Some(match self.merit(&line.step(0)?) {
            _ if is_choice => "the engine prefers".to_owned(),
            _ if self.played().is_some() => "better is".to_owned(),
            Some(merit) => format!("{} {merit}, but better is", self.subject(line)),
            None if self.telling.goes_on => "better is".to_owned(),
            None => format!("better than {} is", self.subject(line)),
        })
    }

    fn in_favour(
        &self,
        line: &Line,
        step: &Step,
        subject: String,
        does: &str,
        tail: &str,
    ) -> Option<String> {
        let vice = self.account.part(Part::Fault).find_map(|(it, _)| match it.claim {
            Claim::Has(flaw) => Some(self.voice.flaw(line, step, flaw, true)),
            _ => None,
        });
        Some(match (does, vice) {
            ("", Some(vice)) => format!("{subject} {vice}"),
            (_, Some(vice)) => format!("{subject} {does}, but it {vice}"),
            ("", None) if tail.is_empty() => return None,
            ("", None) => format!("{subject} forces matters{tail}"),
            (_, None) => format!("{subject} {does}{tail}"),
        })
    }

    fn retort(&self) -> Option<String> {
        let (line, said) =
            (self.account.line(Branch::Retort)?, self.said(Part::Better, Branch::Retort));
        let does = self.voice.blow(&said, line, 2, None).map(|it| format!(", which {}", it.does));
        (!said.is_empty()).then(|| {
            format!("; then {} is met by {}{}", mv(line, 1), mv(line, 2), does.unwrap_or_default())
        })
    }

    fn price(&self) -> Option<String> {
        let (v, (statement, _)) = (self.voice, self.account.part(Part::Price).next()?);
        let (given, for_play) = match statement.claim {
            Claim::GivesUp { win, for_play } if win.is_exact => (material(win.spoils), for_play),
            Claim::GivesUp { for_play, .. } => ("material".to_owned(), for_play),
            Claim::StaysPawnDown { for_play } => ("a pawn".to_owned(), for_play),
            _ => return None,
        };
        Some(match for_play {
            true => format!(
                "it gives up {given}, but {} enough play in return",
                v.does(v.player, "get")
            ),
            false => format!("it gives up {given}, but that is the lesser evil"),
        })
    }
}
