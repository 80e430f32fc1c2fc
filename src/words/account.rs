//! Typed statements about a move, with the lines that they speak of.

use serde::Serialize;
use shakmaty::{Move, Role};

use crate::analysis::cause::{Branch, Opened, Point, Scored};
use crate::analysis::draw::Draw;
use crate::board::contrast::Foiled;
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::line::Line;
use crate::board::motifs::Mate;
use crate::board::pieces::{Pin, Placed};
use crate::board::tactics::{Device, Exposure, Win};
use crate::chess::openings::Name;

/// The place of a statement in a text, in the order in which they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Theory,
    /// What the position asks.
    Asks,
    /// What the played move is after.
    Merit,
    Fault,
    Punishment,
    /// Why the obvious answer to the winning move fails.
    Parry,
    Name,
    Better,
    Price,
}

/// Something about the move at a statement's ply, or the board before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// The position after it has this name.
    Named(Name),
    /// It would win if the player passed.
    Threatens,
    /// The opponent could threaten mate on the weak square beside the king with this move.
    MateLooms(Move),
    Exposed {
        piece: Placed,
        how: Exposure,
    },

    /// It takes something, perhaps to make good an earlier loss.
    Grabs {
        victim: Placed,
        is_back: bool,
    },
    /// It lets the reply take something, as a gambit does.
    Offers,
    Does(Deed),
    Has(Flaw),
    /// It does not meet the threat.
    Overlooks,
    Opens {
        ward: Placed,
        how: Opened,
    },
    /// It no longer guards the square of the reply.
    Unguards,
    /// It is a capture, and is taken back.
    IsRecaptured,
    /// It is taken by a piece that seems unable to move.
    TrustsPin(Pin),
    /// It passes up what the better line wins.
    Misses {
        is_back: bool,
    },
    Stalemates,
    Draws(Draw),
    /// No reason against it has been proved.
    NoReason,

    Shows(Device),
    Wins {
        win: Win,
        debt: Debt,
    },
    Mates(Option<Mate>),
    ChecksForever,

    /// The reply to the played move would not work after it.
    Foils(Foiled),
    /// It is the engine's answer to the move before.
    Answers,
    KeepsGuard {
        ward: Placed,
    },
    LosesNothing,
    /// It can no longer be played after the played move and its reply.
    IsNowOrNever,
    /// It does not have the fault of the played move.
    Avoids,
    AvoidsMate,
    /// The line goes on like this.
    Continues,

    /// The line gives material. `for_play` says that the score makes up for it.
    GivesUp {
        win: Win,
        for_play: bool,
    },
    /// It does not take back the pawn that the played move would, and the score makes up for that.
    StaysPawnDown,
}

/// What the winner of material was owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    None,
    /// At least as much as is won.
    All,
    /// The piece that was taken just before the line.
    Piece(Role),
}

impl Claim {
    /// Whether it says that material is won, or the game.
    pub fn is_win(&self) -> bool {
        matches!(self, Self::Wins { .. } | Self::Mates(_))
    }

    /// The pieces that it names, the chief one first.
    pub fn pieces(&self) -> Vec<Placed> {
        let of_exposure = |how| match how {
            Exposure::Loose { by } | Exposure::Outranked { by } => vec![by],
            Exposure::PinnedGuard(pin) => vec![pin.front, pin.by, pin.back],
            Exposure::Outnumbered { .. } => Vec::new(),
        };
        match *self {
            Self::Exposed { piece, how } => [vec![piece], of_exposure(how)].concat(),
            Self::Grabs { victim: piece, .. } | Self::KeepsGuard { ward: piece } => vec![piece],
            Self::Does(deed) => deed.pieces(),
            Self::Has(flaw) => flaw.piece().into_iter().collect(),
            Self::Opens { ward, how } => match how {
                Opened::Left => vec![ward],
                Opened::Line { by: other } | Opened::Cut { guard: other } => vec![ward, other],
            },
            Self::TrustsPin(pin) => vec![pin.front, pin.by, pin.back],
            Self::Shows(device) => match device {
                Device::Exposed(how) => of_exposure(how),
                Device::Fork { targets } => targets.to_vec(),
                Device::Pin(pin) => vec![pin.front, pin.back, pin.by],
                Device::Skewer { front, back } => vec![back, front],
                Device::Discovered { by, target, also } => {
                    [target, by].into_iter().chain(also).collect()
                }
                Device::Trapped { piece } | Device::Hunted { piece } => vec![piece],
                Device::GuardTaken { guard, ward }
                | Device::GuardChased { guard, ward }
                | Device::Overloaded { guard, ward } => vec![ward, guard],
                Device::MateThreat { .. }
                | Device::InBetween
                | Device::Promotion
                | Device::Sequence => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub part: Part,
    pub branch: Branch,
    pub ply: usize,
    pub claim: Claim,
}

/// All that is said against a move, or for it. The move that is spoken for is on the better branch.
#[derive(Clone, Debug)]
pub struct Account {
    pub(super) point: Option<Point>,
    pub(super) lines: Vec<(Branch, Scored)>,
    pub(super) statements: Vec<Statement>,
    /// How many were chosen and failed the check.
    pub(super) unsaid: usize,
}

/// What a text gives against a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Mate,
    /// It loses some, or misses some.
    Material,
    /// A flaw of the move, or something that one line brings and the other does not.
    Position,
    /// Only what the better move is for.
    Purpose,
    None,
}

impl Account {
    pub(super) fn scored(&self, branch: Branch) -> Option<&Scored> {
        self.lines.iter().find(|(own, _)| *own == branch).map(|(_, scored)| scored)
    }

    pub fn line(&self, branch: Branch) -> Option<&Line> {
        self.scored(branch).map(|scored| &scored.line)
    }

    #[cfg(test)]
    pub fn boards(&self) -> Vec<Line> {
        self.lines.iter().map(|(_, scored)| scored.line.clone()).collect()
    }

    /// The statements of one part, each with its line.
    pub(super) fn part(&self, part: Part) -> impl Iterator<Item = (&Statement, &Line)> {
        let own = self.statements.iter().filter(move |it| it.part == part);
        own.filter_map(|it| Some((it, self.line(it.branch)?)))
    }

    pub(super) fn has(&self, part: Part) -> bool {
        self.part(part).next().is_some()
    }

    /// The opening that the judged move makes, if it is theory.
    pub fn theory(&self) -> Option<&Name> {
        self.name_in(Part::Theory)
    }

    pub(super) fn name_in(&self, part: Part) -> Option<&Name> {
        self.part(part).find_map(|(it, _)| match &it.claim {
            Claim::Named(name) => Some(name),
            _ => None,
        })
    }

    /// Whether it tells of a fault that is against principles wherever it is made.
    pub fn has_vice(&self) -> bool {
        self.part(Part::Fault).any(|(it, _)| matches!(it.claim, Claim::Has(flaw) if flaw.is_vice()))
    }

    /// The pattern of the mate that it tells of.
    pub fn mate(&self) -> Option<Mate> {
        self.statements.iter().find_map(|it| match it.claim {
            Claim::Mates(pattern) => pattern,
            _ => None,
        })
    }

    /// Whether it quotes the opponent's reply.
    pub fn names_reply(&self) -> bool {
        self.has(Part::Punishment)
    }

    /// None if it speaks for the move.
    pub fn reason(&self) -> Option<Reason> {
        let kind = self.point?.kind();
        let has_purpose = self.part(Part::Better).any(|(it, _)| matches!(it.claim, Claim::Does(_)));
        Some(match self.point? {
            _ if kind.is_mate() => Reason::Mate,
            _ if kind.is_concrete() => Reason::Material,
            Point::Unknown if has_purpose => Reason::Purpose,
            Point::Unknown => Reason::None,
            _ => Reason::Position,
        })
    }
}
