//! The headlines of material that is lost or missed.

use super::{Headline, Terms};
use crate::analysis::cause::{Opened, Oversight};
use crate::board::tactics::{Device, Exposure, Win};
use crate::words::english::voice::{bare, placed, short, the};

impl Terms<'_> {
    pub(super) fn loses(&self, win: &Win, oversight: Oversight) -> Headline {
        let Self { played, reply, best, them, .. } = self;
        let (piece, mover) = (the(self.subject), short(self.mover));
        let square = self.line.step(0).map_or(self.mover.square, |step| step.piece.square);
        let (blow, device) = (bare(self.line, win.ply), noun(win.device));
        match oversight {
            Oversight::Square => headline!(
                "The {mover} is not safe on {square}",
                "No {played} while {reply} is possible",
                "Before you let go of a piece or pawn, count who attacks its new square and who defends it. On {square} the count is against you."
            ),
            Oversight::Capture if win.capture == 1 => headline!(
                "{played} loses more than it takes",
                "Count all the captures on {square} before {played}",
                "Before you take, follow the captures to the end and add up what each side gets. Here {reply} leaves {them} ahead."
            ),
            Oversight::Capture => headline!(
                "{played} walks into {reply}",
                "Look at the board after {played} {reply}",
                "An exchange is not over when both sides have taken. Picture the board after {reply}, and ask what {them} attacks then."
            ),
            Oversight::Threat if win.capture == 1 => headline!(
                "See to {piece} first",
                "Meet the threat of {reply} with {best}",
                "Before you go on with your own plan, ask what {them} can take. Here it is {piece}."
            ),
            Oversight::Threat => headline!(
                "{them} threatens {reply}",
                "Meet the threat of {reply} with {best}",
                "Before you go on with your own plan, ask what {them} would play if you passed. Here it is {reply}, with a {device}."
            ),
            Oversight::Guard(Opened::Left) => headline!(
                "The {mover} is needed to guard {piece}",
                "No {played} while {reply} is possible",
                "Before you move a piece or pawn, ask what job it is doing. Here the {mover} looks after {piece}."
            ),
            Oversight::Guard(_) => headline!(
                "{played} exposes {piece}",
                "No {played} while {reply} would follow",
                "Every move opens some lines and closes others. Check them before you play it: here {piece} pays."
            ),
            Oversight::Tactic if win.ply == 1 && matches!(win.device, Device::Trapped { .. }) => {
                let trapped = short(self.subject);
                headline!(
                    "{played} lets {blow} trap your {trapped}",
                    "Leave the {trapped} a way out: play {best}",
                    "Before you move, count the safe squares that your {trapped} will have if it is attacked. After {blow} there are none."
                )
            }
            Oversight::Tactic if win.ply == 1 && win.device.is_named() => headline!(
                "{played} allows the {device} {blow}",
                "Look for {blow} before you play {played}",
                "Picture the board after your move, and try each check, capture and threat for {them}. Here {blow} wins material."
            ),
            Oversight::Tactic => headline!(
                "{played} runs into {reply}",
                "Look for {reply} before you play {played}",
                "Picture the board after your move, and follow each forcing reply to its end. Here {reply} wins material for {them}."
            ),
        }
    }

    pub(super) fn misses(&self, win: &Win) -> Headline {
        let (Self { best, .. }, piece, device) = (self, placed(self.subject), noun(win.device));
        match win.device {
            Device::Exposed(_) if win.capture == 0 => headline!(
                "The {piece} is there to be taken",
                "Look at captures first: {best}",
                "Before a quiet move, count the attackers and defenders of everything that you can take. Here the {piece} falls."
            ),
            _ => headline!(
                "{best} wins material by a {device}",
                "Look at forcing moves first: {best}",
                "Before a quiet move, follow each of your checks, captures and threats to its end. Here {best} wins material."
            ),
        }
    }
}

fn noun(device: Device) -> &'static str {
    match device {
        Device::Fork { .. } => "fork",
        Device::Pin(_) | Device::Exposed(Exposure::PinnedGuard(_)) => "pin",
        Device::Skewer { .. } => "skewer",
        Device::Discovered { .. } => "discovered attack",
        Device::Trapped { .. } | Device::Hunted { .. } => "trap",
        Device::MateThreat { .. } => "mate threat",
        Device::Promotion => "promotion",
        _ => "combination",
    }
}
