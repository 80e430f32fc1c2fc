//! Headlines for a move that loses material.

use super::{Idea, capital};
use crate::board::faults::Lapse;
use crate::board::tactics::{Motif, Win};
use crate::words::Page;
use crate::words::voice::{bare, material, name, placed, the};

pub(super) fn loses(
    page: &Page,
    win: &Win,
    lapse: Option<Lapse>,
    played: &str,
    best: &str,
) -> Option<Idea> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (them, blow, reply, step) = (v.opponent, bare(bad, win.ply), bare(bad, 1), bad.step(0)?);
    let (lost, moved, at) = (name(win.victim.role), name(step.man.role), win.victim.square);
    let rule = v.pick([
        format!("Not {played}, because of {reply}: play {best}"),
        format!("{played} allows {reply}; play {best}"),
        format!("Play {best}; {played} runs into {reply}"),
    ]);

    let (title, advice) = match (win.motif, lapse) {
        (Motif::Fork { by, targets: [a, b] }, _) => (
            format!("The {} fork on {}", name(by.role), by.square),
            format!("Before {played}, ask where {them}'s {} could attack two things at once. From {} it hits {} and {}.", name(by.role), by.square, a.square, b.square),
        ),
        (Motif::Pin(pin) | Motif::PinnedDefender(pin), _) => (
            format!("The pinned {}", placed(pin.front)),
            format!("A pinned {} can neither run nor defend. With your {} behind it, check what {blow} does.", name(pin.front.role), name(pin.back.role)),
        ),
        (Motif::Skewer { front, back, .. }, _) => (
            format!("{played} allows the skewer {blow}"),
            format!("With your {} and {} on one line, look for a move like {blow} that attacks along it.", name(front.role), name(back.role)),
        ),
        (Motif::Discovered { by, target, .. }, _) => (
            format!("The hidden attack from {}", by.square),
            format!("When only one of {them}'s men stands between {} and your {}, check every move that it has.", the(by), name(target.role)),
        ),
        (Motif::Trapped { man }, _) => (
            format!("Your {} gets trapped on {}", name(man.role), man.square),
            format!("Count your {}'s safe squares before {played}. After {blow} it has none.", name(man.role)),
        ),
        (Motif::DefenderTaken { defender, ward } | Motif::DefenderChased { defender, ward } | Motif::Overloaded { defender, ward }, _) => (
            format!("{blow} undermines your {}", placed(ward)),
            format!("A man is only as safe as its defender. Ask what becomes of {} once {} is gone from there.", ward.square, the(defender)),
        ),
        (Motif::MateThreat { target, .. }, _) => (
            format!("{blow} makes two threats"),
            format!("A threat of mate leaves no time to save anything else, so keep your {} out of its way.", name(target.role)),
        ),
        (_, Some(Lapse::Ignores { by, ward })) => (
            v.pick([format!("Your {} is under attack", placed(ward)), format!("Meet the threat to {}", ward.square)]),
            v.pick([
                format!("Ask what {them} is threatening before you choose a move. {} is aimed at {}.", capital(&the(by)), ward.square),
                format!("Count the attackers and defenders of {} before you go on with your own plan.", ward.square),
                format!("A threat comes before a plan: {played} has to wait until your {} is safe.", name(ward.role)),
            ]),
        ),
        (_, Some(Lapse::Unguards(square))) => (
            format!("Your {moved} is needed to guard {square}"),
            v.pick([
                format!("Before you move a {moved}, ask what it is guarding. From {} this one holds {square}.", step.was.square),
                format!("Every move leaves something behind: {played} leaves {square}."),
            ]),
        ),
        (_, Some(Lapse::Blocks { guard, ward })) => (
            format!("{played} cuts off the defence of {}", ward.square),
            format!("Check which lines a move closes. Your {} needs a clear path to {}.", name(guard.role), ward.square),
        ),
        (_, Some(Lapse::Uncovers { by, ward })) => (
            format!("Your {moved} is shielding {}", ward.square),
            format!("Before a man moves, look along the line that it opens. This one runs from {} to {}.", by.square, ward.square),
        ),
        (_, Some(Lapse::WalksIn)) if win.capture == 1 => (
            v.pick([format!("{at} is no safe square for your {moved}"), format!("{played} gives away {}", material(&win.spoils))]),
            v.pick([
                format!("Before you put a {moved} on {at}, count who attacks that square and who defends it."),
                format!("Picture the {moved} on {at} and try each of {them}'s captures, starting with {reply}."),
            ]),
        ),
        _ => (
            v.pick([format!("{played} costs {}", material(&win.spoils)), format!("How {played} loses the {lost} on {at}")]),
            v.pick([
                format!("Before {played}, follow {them}'s reply {reply} to the end: it is your {lost} on {at} that falls."),
                format!("Look past {played} to {them}'s most forcing answer. After {reply} your {lost} is in trouble."),
            ]),
        ),
    };
    Some(Idea(title, rule, advice))
}
