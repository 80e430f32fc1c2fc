//! A page's other sentences: what to recognise at the board, its counts, and the drill's question.

use shakmaty::{Color, Move, Position, Role, Square};

use super::text::Telling;
use super::voice::{Voice, bare, count, moves, mv, name, number, sentence};
use crate::analysis::cause::Branch;
use crate::base::phrase::list;
use crate::board::line::Line;
use crate::board::pieces::Placed;
use crate::board::quiet_end;
use crate::chess::Side;
use crate::facts::Thread;
use crate::words::account::{Account, Claim, Debt, Part};

/// What a look-alike position lacks in which the played move was fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    Piece(Placed),
    /// The reply cannot be played there.
    Reply,
}

impl Voice {
    /// `cast` are the pieces of the diagram that the page turns on.
    pub(in crate::words) fn signal(self, account: &Account, cast: &[Placed]) -> Option<String> {
        let (played, better) = (account.line(Branch::Played)?, account.line(Branch::Better)?);
        let (own, reply, best) = (bare(played, 0), bare(played, 1), bare(better, 0));
        let then = match account.point?.branch() {
            _ if account.line(Branch::Pass).is_some() && account.has(Part::Asks) => {
                format!("{reply} is a threat")
            }
            Branch::Played if account.has(Part::Punishment) => format!("{own} runs into {reply}"),
            _ if self.is_scouting() => format!("hope for {own}"),
            _ => format!("think of {best} before {own}"),
        };
        let lead = if self.is_scouting() { "Aim for" } else { "Watch for" };
        Some(match self.group(cast) {
            pieces if pieces.is_empty() => format!("In this position {then}."),
            pieces => format!("{lead} {pieces}: then {then}."),
        })
    }

    /// `White's pawns on e4 and f4 against your knight on f6`.
    fn group(self, cast: &[Placed]) -> String {
        let side = |color: Color| {
            let kinds = Role::ALL.into_iter().rev().filter_map(|role| {
                let same = cast.iter().filter(|piece| (piece.color, piece.role) == (color, role));
                let mut same: Vec<Square> = same.map(|piece| piece.square).collect();
                same.sort_by_key(|square| square.file());
                let squares: Vec<String> = same.iter().map(Square::to_string).collect();
                let plural = if squares.len() > 1 { "s" } else { "" };
                (!squares.is_empty())
                    .then(|| format!("{}{plural} on {}", name(role), list(&squares)))
            });
            let kinds: Vec<String> = kinds.collect();
            (!kinds.is_empty()).then(|| format!("{} {}", self.whose(color), list(&kinds)))
        };
        [side(!self.player), side(self.player)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" against ")
    }

    pub(in crate::words) fn exception(self, played: &Line, exception: Exception) -> String {
        let own = bare(played, 0);
        match exception {
            Exception::Piece(piece) => {
                format!("In a similar position without {}, {own} was fine.", self.piece(piece))
            }
            Exception::Reply => format!(
                "In a similar position {own} was fine, as {} was not possible.",
                bare(played, 1)
            ),
        }
    }

    pub(in crate::words) fn similar(
        self,
        thread: Thread,
        [played, better]: [&Line; 2],
        positions: usize,
    ) -> String {
        let (who, positions) = (self.who(self.player), count(positions, "similar position"));
        sentence(&match thread {
            Thread::Played => {
                format!("{who} also went wrong with {} in {positions}", bare(played, 0))
            }
            _ => format!("{who} also missed {} in {positions}", bare(better, 0)),
        })
    }

    /// That the page's games share the missed move, not the played one.
    pub(in crate::words) fn other_moves(
        self,
        better: &Line,
        others: usize,
        games: usize,
    ) -> String {
        let (others, games, who) = (number(others), number(games), self.who(self.player));
        format!(
            "In {others} of the {games} games {who} chose some other move, and still missed {}.",
            bare(better, 0)
        )
    }

    pub(in crate::words) fn drift(self) -> String {
        sentence(&format!(
            "no single move spoils {} games in this line, but here they start to slide",
            self.whose(self.player)
        ))
    }

    pub(in crate::words) fn also_good(self, better: &Line, other: Move) -> String {
        format!("About as good is {}.", mv(&Line::new(better.at(0), [other]), 0))
    }

    /// The answer to a drill that asks for the page's own punishment, if that wins something.
    pub(in crate::words) fn punishment(self, account: &Account, answer: &Line) -> Option<String> {
        let line = account
            .line(Branch::Played)
            .filter(|it| it.at(1) == answer.at(0) && it.moves().get(1) == answer.moves().first())?;
        let voice = self.scouting();
        let said = Vec::from_iter(account.part(Part::Punishment).map(|(it, _)| it));
        let wins = said.iter().any(|it| it.claim.is_win());
        let blow = voice.blow(&said, line, 1, None).filter(|_| wins)?;
        let parry = voice.sentences(account, Telling::default());
        let parry =
            parry.into_iter().filter(|(part, _)| *part == Part::Parry).map(|(_, text)| text);
        Some(parry.fold(format!("{} {}.", blow.moves, blow.does), |text, parry| {
            format!("{text} {parry}")
        }))
    }

    /// The drill's answer, and how it goes on where that is not told already.
    pub(in crate::words) fn answer(self, answer: &Account) -> Option<String> {
        let line = answer.line(Branch::Better).filter(|line| line.plies() > 0)?;
        let text = self.for_side(line.at(0).turn()).tell(answer, Telling::default());
        let is_told = answer.part(Part::Better).any(|(it, _)| {
            matches!(it.claim, Claim::Wins { .. } | Claim::Mates(_) | Claim::Continues)
        });
        Some(match is_told || line.plies() == 1 {
            true => text,
            false => format!(
                "{text} The engine goes on {}.",
                moves(line, 1, quiet_end(line.at(0), line.moves(), 7).max(2))
            ),
        })
    }

    /// `answer` speaks for the drill's move, which punishes `played` if the opponent makes it.
    pub(in crate::words) fn question(self, played: &Line, answer: &Account) -> Option<String> {
        let mover = answer.line(Branch::Better)?.at(0).turn();
        let aim = answer.part(Part::Better).find_map(|(it, _)| match it.claim {
            Claim::Mates(_) => Some("Find the mate."),
            Claim::Wins { debt, .. } if debt != Debt::All => Some("How do you win material?"),
            _ => None,
        });
        let (own, side) = (bare(played, 0), Side::from(mover));
        let (scene, otherwise) = match (mover == self.player, self.is_scouting()) {
            (true, false) => {
                (format!("Another of your games, with {side} to move."), "What do you play?")
            }
            (true, true) => (
                format!("Another of your opponent's games, with {side} to move."),
                "Which move was missed?",
            ),
            (false, false) => {
                (format!("Take {side}'s side, after {own}."), "What is your strongest reply?")
            }
            (false, true) => {
                (format!("{} has just played {own}.", !side), "What is your strongest reply?")
            }
        };
        Some(format!("{scene} {}", aim.unwrap_or(otherwise)))
    }
}
