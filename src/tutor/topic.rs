//! What a mistake is an instance of: its principle, and where to practise it.

use serde::{Deserialize, Serialize};

use crate::analysis::cause::Kind;
use crate::board::motifs::Mate;
use crate::board::tactics::{Device, Exposure};
use crate::explain::Candidate;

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
    /// Where to practise against the cause of a move.
    pub fn of(played: &Candidate) -> Self {
        let Some(point) = played.point else { return Self::Plans };
        match (point.kind(), point.device()) {
            (kind, _) if kind.is_mate() && played.account.mate() == Some(Mate::BackRank) => {
                Self::BackRank
            }
            (kind, _) if kind.is_mate() => Self::Mate,
            (Kind::BadCapture, Some(Device::Exposed(_))) => Self::Counting,
            (_, Some(Device::Exposed(Exposure::Loose { .. }))) => Self::LoosePieces,
            (_, Some(Device::Fork { .. })) => Self::Forks,
            (_, Some(Device::Pin(_) | Device::Exposed(Exposure::PinnedGuard(_)))) => Self::Pins,
            (_, Some(Device::Skewer { .. })) => Self::Skewers,
            (_, Some(Device::Discovered { .. })) => Self::DiscoveredAttacks,
            (_, Some(_)) => Self::Counting,
            (Kind::Development | Kind::KingSafety, _) if !played.principles.is_empty() => {
                Self::Opening
            }
            _ => Self::Plans,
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
                    "One piece can attack two at once, and only one of them can get away.",
                    "One piece that attacks two at once makes a fork. Look for it wherever two pieces are within one's reach.",
                    "Two targets within one piece's reach invite a fork.",
                ],
            ),
            Self::Pins => about(
                "pins",
                "pin",
                "pins",
                [
                    "A piece that shields its king cannot step aside, so it cannot run or take.",
                    "A piece that shields a dearer one is pinned. It cannot run, and it is a poor defender.",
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
                    "When one piece steps aside, the one behind it may attack something.",
                    "A piece that steps off a line and unmasks another makes a discovered attack: two threats in one move.",
                    "Look through the front piece: a battery threatens a discovered attack.",
                ],
            ),
            Self::Counting => about(
                "counting captures",
                "hangingPiece",
                "values",
                [
                    "Count who can take what, and what each piece is worth.",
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
