//! An account as a few sentences: what is asked, what goes wrong, and what is better.

mod better;
mod played;

use super::voice::{Level, Voice, mv, sentence};
use crate::analysis::cause::Branch;
use crate::board::line::Line;
use crate::board::pieces::Placed;
use crate::chess::Score;
use crate::facts::Class;
use crate::words::account::{Account, Claim, Part, Statement};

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
}
