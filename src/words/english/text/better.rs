//! The sentences about the better move, or about a move that is good.

use shakmaty::Role;

use super::Teller;
use crate::analysis::cause::{Branch, Kind, Point};
use crate::base::phrase::list;
use crate::board::contrast::Foiled;
use crate::board::line::{Line, Step};
use crate::board::quiet_end;
use crate::board::tactics::Exposure;
use crate::words::account::{Claim, Part, Statement};
use crate::words::english::voice::{bare, material, moves, mv, name};

/// How far a line is quoted that has nothing else to show.
const QUOTED: usize = 5;

impl Teller<'_> {
    pub(super) fn better(&self) -> Option<String> {
        let (v, line) = (self.voice, self.account.line(Branch::Better)?);
        let (step, said) = (line.step(0)?, self.said(Part::Better, Branch::Better));
        let is_blow = |it: &&Statement| {
            matches!(it.claim, Claim::Shows(_) | Claim::Wins { .. } | Claim::Mates(_))
        };
        let blow = v.blow(&Vec::from_iter(said.iter().copied().filter(is_blow)), line, 0, None);
        let played = blow.as_ref().map_or_else(|| mv(line, 0), |it| it.moves.clone());
        let own =
            said.iter().filter(|it| it.ply == 0).filter_map(|it| self.remedy(&step, &it.claim));
        let does = list(&Vec::from_iter(blow.map(|it| it.does).into_iter().chain(own)));
        let tail = self.tail(line, &said).unwrap_or_default();
        let name = self.account.name_in(Part::Better);
        let named = name.map(|name| format!(" ({})", name.in_a_sentence())).unwrap_or_default();
        let goes_on = moves(line, 0, quiet_end(line.at(0), line.moves(), QUOTED).max(1));

        if self.account.point.is_none() {
            let subject = if played == mv(line, 0) { self.subject(line) } else { played };
            let told = self.in_favour(line, &step, format!("{subject}{named}"), &does, &tail);
            return told
                .or((!self.telling.goes_on).then(|| format!("the engine's line is {goes_on}")));
        }
        let lead = self.lead().filter(|_| !self.telling.hides_answer)?;
        Some(match (&*does, &*tail, name) {
            ("", "", None) => format!("{lead} {goes_on}"),
            ("", ..) => format!("{lead} {played}{named}{tail}"),
            _ => format!("{lead} {played}{named}, which {does}{tail}"),
        })
    }

    /// The one thing that is added to what the better move does.
    fn tail(&self, line: &Line, said: &[&Statement]) -> Option<String> {
        let later = Vec::from_iter(
            said.iter().copied().filter(|it| it.ply > 0 && matches!(it.claim, Claim::Does(_))),
        );
        let next = self.voice.blow(&later, line, 2, None);
        let next = next.map(|it| format!("; after {}, {} {}", mv(line, 1), it.moves, it.does));
        let late = self.judged().filter(|_| said.iter().any(|it| it.claim == Claim::IsNowOrNever));
        let late = late.map(|played| format!("; after {} the chance is gone", moves(played, 0, 2)));
        let is_merit =
            |only: &Statement| self.account.part(Part::Merit).any(|(it, _)| it.claim == only.claim);
        let is_alike = matches!(said, [only] if is_merit(only)) && self.played().is_some();
        let alike = is_alike.then(|| ", without that drawback".to_owned());
        self.count(said).or(next).or(self.retort()).or(late).or(alike)
    }

    /// Why what it takes could be taken.
    fn count(&self, said: &[&Statement]) -> Option<String> {
        let won = said.iter().find_map(|it| match it.claim {
            Claim::Wins { win, .. } => Some(win.spoils.points()),
            _ => None,
        });
        said.iter().find_map(|it| match it.claim {
            Claim::Exposed { piece, how: Exposure::Loose { .. } } => (won == Some(piece.value())
                && piece.role != Role::Queen)
                .then(|| " that has no defender".to_owned()),
            Claim::Exposed { how: Exposure::Outranked { .. }, .. } => None,
            Claim::Exposed { piece, how } => {
                Some(format!(": {} is {}", piece.square, self.voice.exposure(how)))
            }
            _ => None,
        })
    }

    /// What comes before the better move.
    fn lead(&self) -> Option<String> {
        let line = self.judged()?;
        let is_choice =
            self.account.has(Part::Theory) || self.account.point == Some(Point::Unknown);
        Some(match self.merit(&line.step(0)?) {
            _ if is_choice
                && !self.telling.goes_on
                && !self.account.has(Part::Theory)
                && self.played().is_none() =>
            {
                format!("instead of {} the engine prefers", self.subject(line))
            }
            _ if is_choice => "the engine prefers".to_owned(),
            _ if self.played().is_some() => "better is".to_owned(),
            Some(merit) => format!("{} {merit}, but better is", self.subject(line)),
            None if self.telling.goes_on => "better is".to_owned(),
            None => format!("better than {} is", self.subject(line)),
        })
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
                Some(Kind::WrongTrade) => "avoids that exchange",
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

    pub(super) fn price(&self) -> Option<String> {
        let (v, (statement, _)) = (self.voice, self.account.part(Part::Price).next()?);
        let (given, for_play) = match statement.claim {
            Claim::GivesUp { win, for_play } if win.is_exact => (material(win.spoils), for_play),
            Claim::GivesUp { for_play, .. } => ("material".to_owned(), for_play),
            Claim::StaysPawnDown => ("a pawn".to_owned(), true),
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
