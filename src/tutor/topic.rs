//! What a mistake is an instance of: its principle, and where to practise it.

use serde::{Deserialize, Serialize};
use shakmaty::Position;

use crate::board::line::Line;
use crate::board::motifs::motifs;
use crate::board::principles::Principle;
use crate::explain::{Candidate, Out, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Mate,
    BackRank,
    LoosePieces,
    Forks,
    Pins,
    Skewers,
    DiscoveredAttacks,
    Counting,
    Opening,
    Plans,
}

/// How the tutor speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Register {
    /// Of pieces and squares only.
    Concrete,
    /// With each term explained.
    Introducing,
    Full,
}

impl Register {
    pub fn of(rating: u16) -> Self {
        match rating {
            ..600 => Self::Concrete,
            600..=1000 => Self::Introducing,
            _ => Self::Full,
        }
    }
}

pub struct About {
    pub name: &'static str,
    /// One for each register.
    principle: [&'static str; 3],
    pub theme: &'static str,
    pub lesson: &'static str,
}

impl Topic {
    /// `bad` and `good` are the lines of the played move and the best one.
    pub fn of(played: &Candidate, bad: &Line, good: &Line) -> Self {
        let is_concrete = matches!(played.reason, Some(Reason::Mate | Reason::Material));
        let loses =
            played.out == Some(Out::AllowsMate) || bad.gained(bad.at(0).turn(), bad.plies()) < 0;
        let shown = if loses {
            motifs(&bad.tail(1), bad.moves().first().copied())
        } else {
            motifs(good, None)
        };
        let named = [
            ("backRankMate", Self::BackRank),
            ("mate", Self::Mate),
            ("hangingPiece", Self::LoosePieces),
            ("fork", Self::Forks),
            ("skewer", Self::Skewers),
            ("discoveredAttack", Self::DiscoveredAttacks),
            ("pin", Self::Pins),
        ];
        let breaks_rule =
            played.principles.iter().any(|it| !it.kept && it.name != Principle::Centre);
        match named.into_iter().find(|(motif, _)| is_concrete && shown.contains(motif)) {
            Some((_, topic)) => topic,
            None if played.reason == Some(Reason::Mate) => Self::Mate,
            None if is_concrete => Self::Counting,
            None if breaks_rule => Self::Opening,
            None => Self::Plans,
        }
    }

    pub fn principle(self, register: Register) -> &'static str {
        self.about().principle[register as usize]
    }

    pub fn about(self) -> About {
        let about = |name, theme, lesson, principle| About { name, principle, theme, lesson };
        match self {
            Self::Mate => about(
                "mates",
                "mate",
                "mate",
                [
                    "Before each move, look at every check, for both sides.",
                    "Checks are forcing moves: they leave few answers. Look at all of them first, for both sides.",
                    "Forcing moves first: every check, for both sides.",
                ],
            ),
            Self::BackRank => about(
                "the back rank",
                "backRankMate",
                "back-rank",
                [
                    "A king behind its own pawns cannot run from a rook or a queen.",
                    "A king shut in behind its pawns can be mated along its row: a back-rank mate. Give it a way out.",
                    "Mind the back rank: keep a guard on it, or make air.",
                ],
            ),
            Self::LoosePieces => about(
                "loose pieces",
                "hangingPiece",
                "loose-pieces",
                [
                    "Before each move, ask what can be taken for nothing, of yours and of theirs.",
                    "A piece with no defender is called loose. Look for loose pieces on both sides before each move.",
                    "Loose pieces drop off: check both sides' before each move.",
                ],
            ),
            Self::Forks => about(
                "forks",
                "fork",
                "forks",
                [
                    "One man can attack two at once, and only one of them can get away.",
                    "One man that attacks two at once makes a fork. Look for it wherever two pieces are within one's reach.",
                    "Two targets within one piece's reach invite a fork.",
                ],
            ),
            Self::Pins => about(
                "pins",
                "pin",
                "pins",
                [
                    "A man that shields its king cannot step aside, so it cannot run or take.",
                    "A man that shields a dearer one is pinned. It cannot run, and it is a poor defender.",
                    "A pinned piece only seems to defend, and it is a target.",
                ],
            ),
            Self::Skewers => about(
                "skewers",
                "skewer",
                "skewers",
                [
                    "With two big pieces on one line, the one in front runs and the other is taken.",
                    "An attack through a dear piece to another behind it is a skewer. Keep yours off one line.",
                    "Heavy pieces on one line with the king invite a skewer.",
                ],
            ),
            Self::DiscoveredAttacks => about(
                "discovered attacks",
                "discoveredAttack",
                "discovered-attacks",
                [
                    "When one man steps aside, the one behind it may attack something.",
                    "A man that steps off a line and unmasks another makes a discovered attack: two threats in one move.",
                    "Look through the front piece: a battery threatens a discovered attack.",
                ],
            ),
            Self::Counting => about(
                "counting captures",
                "hangingPiece",
                "values",
                [
                    "Count who can take what, and what each man is worth.",
                    "In an exchange, count attackers and defenders, and what each side has taken when it is over.",
                    "Follow every capture to the end before you allow it or pass it up.",
                ],
            ),
            Self::Opening => about(
                "the opening's principles",
                "opening",
                "opening-principles",
                [
                    "First bring out your knights and bishops, and get your king safe.",
                    "Bringing pieces out is called development. Develop and castle before you go hunting.",
                    "Development, the centre and the king come before adventures.",
                ],
            ),
            Self::Plans => about(
                "piece play",
                "opening",
                "coordination",
                [
                    "Ask what the other side wants to do next.",
                    "With no tactic on the board, ask what your opponent threatens, then improve your worst piece.",
                    "Meet the opponent's plan, then improve your worst piece.",
                ],
            ),
        }
    }
}
