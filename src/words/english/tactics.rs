//! Wins of material, mates and the counts behind them.

use shakmaty::{Position, Role};

use super::voice::{Level, Voice, material, moves, name, number, placed, roles, the};
use crate::base::phrase::list;
use crate::board::line::{Line, Step};
use crate::board::motifs::Mate;
use crate::board::pieces::Placed;
use crate::board::tactics::{Device, Exposure, Win};
use crate::words::account::{Claim, Debt, Part, Statement};

/// A mate of more half-moves than this is not written out.
const WRITTEN_OUT: usize = 7;

/// Moves, and what the last of them does.
pub(super) struct Blow {
    pub moves: String,
    pub does: String,
}

fn times(count: u8) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", number(count.into())),
    }
}

impl Voice {
    /// What follows "is": `attacked twice and defended only once`.
    pub(super) fn exposure(self, how: Exposure) -> String {
        match how {
            Exposure::Loose { by } => format!("attacked by the {} and undefended", name(by.role)),
            Exposure::Outranked { by } => format!("attacked by a {}", name(by.role)),
            Exposure::Outnumbered { attackers, defenders } => {
                format!("attacked {} and defended only {}", times(attackers), times(defenders))
            }
            Exposure::PinnedGuard(pin) => format!(
                "short of defence, as {} is pinned to the {}",
                the(pin.front),
                name(pin.back.role)
            ),
        }
    }

    /// The statements of one line as one blow. It is quoted from ply `from` on.
    pub(super) fn blow(
        self,
        said: &[&Statement],
        line: &Line,
        from: usize,
        known: Option<Placed>,
    ) -> Option<Blow> {
        let (mut does, mut to) = (Vec::new(), said.first()?.ply + 1);
        let has_device = said.iter().any(|it| matches!(it.claim, Claim::Shows(_)));
        for statement in said {
            let step = line.step(statement.ply)?;
            does.push(match statement.claim {
                Claim::Does(deed) => self.deed(&step, deed, known),
                Claim::Shows(Device::Promotion) => continue,
                Claim::Shows(device) => self.device(&step, device),
                Claim::Wins { win, debt } => {
                    // A long way of collecting is the line's to show.
                    let is_long = statement.part == Part::Parry && win.paid > from + 2;
                    to = if has_device {
                        to
                    } else if is_long {
                        from + 1
                    } else {
                        win.paid + 1
                    };
                    gain(line, &win, debt)
                }
                Claim::Mates(pattern) => {
                    let is_short = line.end().is_checkmate() && line.plies() - from <= WRITTEN_OUT;
                    to = if is_short { line.plies() } else { to };
                    self.mate(&step, pattern.filter(|_| is_short), is_short)
                }
                Claim::ChecksForever => "starts a run of checks that holds the draw".to_owned(),
                _ => continue,
            });
        }
        // A device has an "and" of its own.
        let does = match &does[..] {
            [device, gain] if has_device => format!("{device}, and {gain}"),
            all => list(all),
        };
        (!does.is_empty()).then(|| Blow { moves: moves(line, from, to), does })
    }

    fn mate(self, step: &Step, pattern: Option<Mate>, is_short: bool) -> String {
        let their = self.whose(!step.piece.color);
        match pattern {
            Some(Mate::BackRank) => {
                format!("ends the game, with {their} king shut in on the back rank")
            }
            Some(Mate::Smothered) => {
                format!("ends the game, with {their} king smothered by its own pieces")
            }
            Some(Mate::Scholars) => "is Scholar's Mate".to_owned(),
            None if is_short => "ends the game".to_owned(),
            None => "forces mate".to_owned(),
        }
    }

    fn device(self, step: &Step, device: Device) -> String {
        let term = |plain: String, term: &str, terse: String| match self.level {
            Level::Beginner => plain,
            Level::Novice => format!("{plain} (a {term})"),
            Level::Club => terse,
        };
        match device {
            Device::Fork { targets } => {
                let both = self.pair(targets);
                term(format!("attacks {both} at once"), "fork", format!("forks {both}"))
            }
            Device::Pin(pin) => {
                let (front, back) = (self.piece(pin.front), name(pin.back.role));
                let plain = format!("attacks {front}, which has to shield the {back}");
                match pin.by == step.piece {
                    true => term(plain, "pin", format!("pins {front} to the {back}")),
                    false => term(
                        plain,
                        "pin",
                        format!(
                            "attacks {} pinned {}",
                            self.whose(pin.front.color),
                            placed(pin.front)
                        ),
                    ),
                }
            }
            Device::Skewer { front, back } => term(
                format!("attacks {}, with {} behind it", self.piece(front), the(back)),
                "skewer",
                format!("skewers {}", self.pair([front, back])),
            ),
            Device::Discovered { by, target, also } => {
                let what = if target.role == Role::King {
                    "a check".to_owned()
                } else {
                    format!("an attack on {}", self.piece(target))
                };
                let also = also
                    .filter(|it| it.role != Role::King)
                    .map(|it| format!(" while it attacks {}", the(it)));
                format!("uncovers {what} from {}{}", the(by), also.unwrap_or_default())
            }
            Device::Trapped { piece } => format!("traps {}", self.piece(piece)),
            Device::Hunted { piece } => format!("leaves {} only one square", self.piece(piece)),
            Device::GuardTaken { ward, .. } => format!("removes the guard of {}", self.piece(ward)),
            Device::GuardChased { ward, .. } => {
                format!("drives off the guard of {}", self.piece(ward))
            }
            Device::Overloaded { guard, ward } => {
                format!("draws {} away from {}", self.kind(guard), the(ward))
            }
            Device::MateThreat { mater } => format!("threatens mate on {}", mater.square),
            Device::InBetween => "comes first, before the recapture".to_owned(),
            Device::Promotion | Device::Exposed(_) | Device::Sequence => String::new(),
        }
    }
}

/// `wins a knight for a pawn`.
fn gain(line: &Line, win: &Win, debt: Debt) -> String {
    let mut spoils = win.spoils;
    let is_either = (matches!(win.device, Device::Fork { targets } if targets.iter().all(|it| it.is_minor()))
        || win.victim.is_minor() && spoils.won() != [win.victim.role])
        && matches!(spoils.won()[..], [Role::Knight | Role::Bishop]);
    match debt {
        _ if win.device == Device::Promotion => {
            let role = line.moves()[win.paid].promotion().map_or("queen", name);
            format!("gets the pawn through for a new {role}")
        }
        _ if !win.is_exact => "wins material".to_owned(),
        Debt::All if spoils.given().is_empty() => format!("wins {} back", roles(&spoils.won())),
        Debt::Piece(role) => {
            spoils.add(role, false);
            format!("wins {}", material(spoils))
        }
        // Whether a knight or a bishop goes in the end is the loser's choice.
        _ if is_either && spoils.given().is_empty() => "wins a piece".to_owned(),
        _ => format!("wins {}", material(spoils)),
    }
}
