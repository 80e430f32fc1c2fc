//! Headlines where mate or material is at stake.

use super::{Headline, offer};
use crate::board::lapse::Lapse;
use crate::board::pieces::Placed;
use crate::board::tactics::{Motif, Win};
use crate::words::Page;
use crate::words::voice::{bare, material, name, placed, spot};

pub fn mated(page: &Page) -> Headline {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (them, (played, best), reply) = (v.opponent, page.moves(), bare(bad, 1));
    offer(
        v,
        texts!["{played} allows mate", "Your king comes before {played}"],
        texts!["Guard your king with {best}, not {played}"],
        texts![
            "Before every move, look at each check that {them} could give. After {played}, \
             {reply} decides the game.",
            "When enemy pieces point at your king, play through a move like {reply} before you \
             think of your own plans.",
        ],
    )
}

pub fn missed_mate(page: &Page) -> Headline {
    let (played, best) = page.moves();
    offer(
        page.voice,
        texts!["{best} leads to mate"],
        texts!["Look for mate: {best}, not {played}"],
        texts![
            "When your pieces are near the king, go through every check and threat, such as \
             {best}, before a move like {played}."
        ],
    )
}

pub fn no_recapture(page: &Page, taker: Placed) -> Headline {
    let (them, (played, best), at) = (page.voice.opponent, page.moves(), taker.square);
    let taker = name(taker.role);
    offer(
        page.voice,
        texts!["Do not leave the {taker} on {at}", "Unfinished business on {at}"],
        texts!["Settle {at} first: {best}, not {played}"],
        texts![
            "When {them} captures on {at}, see how you get the material back before you play \
             {played}.",
            "A {taker} that you leave on {at} may stay there. Put off taking it only if you can \
             see how you win it later.",
        ],
    )
}

pub fn misses(page: &Page, win: &Win) -> Headline {
    let (v, good) = (page.voice, &page.reading.good);
    let (them, (played, best), blow) = (v.opponent, page.moves(), bare(good, win.ply));
    let victim = good.at_start(win.victim, win.capture).unwrap_or(win.victim);
    let (won, prey, at) = (material(&win.spoils), placed(victim), victim.square);
    let lessons = match win.motif {
        Motif::Fork { targets: [a, b], .. } => {
            let (a, b) = (spot(a), spot(b));
            texts![
                "Look for one move that attacks two things. {blow} hits {a} and {b}, and {them} \
                 has only one move to answer."
            ]
        }
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => {
            let pinned = placed(pin.front);
            texts![
                "A pinned piece is a poor runner and a poor defender. With the {pinned} pinned, \
                 look at {blow}."
            ]
        }
        Motif::Trapped { .. } | Motif::Hunted { .. } => {
            texts![
                "When an enemy piece is short of squares, as the {prey} is, look for a way to \
                 attack it."
            ]
        }
        Motif::Discovered { by, .. } => {
            let by = placed(by);
            texts![
                "When one of your men stands in front of your {by}, try each of its moves: {blow} \
                 comes with two threats."
            ]
        }
        _ if win.capture == 0 => texts![
            "Before a routine move like {played}, try each capture. The {prey} can be taken.",
            "After each of {them}'s moves, ask what is no longer safe. This time it is the {prey}.",
            "Count attackers and defenders before you decide that {at} is protected.",
        ],
        _ => texts![
            "Work out captures and threats before a move like {played}: {best} ends by winning \
             {won}.",
            "Follow a forcing line to its end before you reject it. {best} looks like one move \
             among many, but the {prey} falls.",
        ],
    };
    offer(
        v,
        texts!["{best} wins {won}", "The {prey} is there for the taking"],
        texts!["Win {won} with {best}", "Go for the {prey}: {best}"],
        lessons,
    )
}

pub fn loses(page: &Page, win: &Win, lapse: Option<Lapse>) -> Option<Headline> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let ((played, best), reply) = (page.moves(), bare(bad, 1));
    let (titles, lessons) = by_device(page, win).or_else(|| by_lapse(page, win, lapse))?;
    let at = match win.victim.square {
        square if square == bad.step(0)?.piece.square => reply.clone(),
        square => square.to_string(),
    };
    let rules = texts![
        "{played} allows {reply}; play {best}",
        "Mind {at}: play {best}, not {played}",
        "Play {best}; {played} runs into {reply}",
    ];
    Some(offer(v, titles, rules, lessons))
}

/// Titles and lessons.
type Wordings = (Vec<String>, Vec<String>);

fn by_device(page: &Page, win: &Win) -> Option<Wordings> {
    let (them, played) = (page.voice.opponent, page.moves().0);
    let blow = bare(&page.reading.bad, win.ply);
    Some(match win.motif {
        Motif::Fork { by, targets: [a, b] } => {
            let (forker, on, a, b) = (name(by.role), by.square, spot(a), spot(b));
            (
                texts!["The {forker} fork on {on}", "{blow} hits {a} and {b} at once"],
                texts![
                    "Before {played}, ask where {them}'s {forker} could attack two things at \
                     once. From {on} it hits {a} and {b}.",
                    "You can answer one threat, but rarely two. Check that no {forker} move \
                     attacks both {a} and {b}.",
                ],
            )
        }
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => {
            let (pinned, front, back) =
                (placed(pin.front), name(pin.front.role), name(pin.back.role));
            (
                texts!["The pinned {pinned}"],
                texts![
                    "A pinned {front} is a poor runner and a poor defender. With your {back} \
                     behind it, check what {blow} does."
                ],
            )
        }
        Motif::Skewer { front, back, .. } => {
            let (front, back) = (name(front.role), name(back.role));
            (
                texts!["{played} allows the skewer {blow}"],
                texts![
                    "With your {front} and {back} on one line, look for a move like {blow} that \
                     attacks along it."
                ],
            )
        }
        Motif::Discovered { by, target, .. } => {
            let (by, target) = (placed(by), name(target.role));
            (
                texts!["The hidden attack of the {by}"],
                texts![
                    "When only one of {them}'s men stands between the {by} and your {target}, \
                     check every move that it has."
                ],
            )
        }
        Motif::Trapped { piece } | Motif::Hunted { piece, .. } => {
            let (noun, on) = (name(piece.role), piece.square);
            (
                texts!["Your {noun} runs out of squares on {on}"],
                texts![
                    "Before {played}, ask where your {noun} goes after {blow}. A piece needs a \
                     way back."
                ],
            )
        }
        Motif::DefenderTaken { defender, ward }
        | Motif::DefenderChased { defender, ward }
        | Motif::Overloaded { defender, ward } => {
            let (defender, ward) = (placed(defender), placed(ward));
            (
                texts!["{blow} undermines your {ward}"],
                texts![
                    "Your {ward} is only as safe as its defender. Ask whether the {defender} can \
                     be taken or driven off."
                ],
            )
        }
        Motif::MateThreat { target, mate } => {
            let (target, on) = (placed(target), mate.to());
            (
                texts!["{blow} threatens mate and your {target}"],
                texts![
                    "A threat of mate leaves no time to save anything else. While {on} is weak, \
                     do not leave your {target} loose."
                ],
            )
        }
        _ => return None,
    })
}

fn by_lapse(page: &Page, win: &Win, lapse: Option<Lapse>) -> Option<Wordings> {
    let (bad, them, played) = (&page.reading.bad, page.voice.opponent, page.moves().0);
    let (step, reply) = (bad.step(0)?, bare(bad, 1));
    let (moved, from, to) = (name(step.piece.role), step.was.square, step.piece.square);
    let (lost, at) = (name(win.victim.role), win.victim.square);
    Some(match lapse {
        Some(Lapse::Ignores { by, ward }) => {
            let (by, at) = (placed(by), ward.square);
            (
                texts![
                    "Your {lost} on {at} is under attack",
                    "Meet the threat to {at}",
                    "{played} forgets the {lost} on {at}"
                ],
                texts![
                    "Ask what {them} is threatening before you choose a move. The {by} is aimed \
                     at {at}.",
                    "Count the attackers and defenders of {at} before you go on with your own \
                     plan.",
                    "A threat comes before a plan: deal with the attack on {at} before you think \
                     of {played}.",
                ],
            )
        }
        Some(Lapse::Unguards(square)) => (
            texts!["Your {moved} is needed to guard {square}", "{played} lets go of {square}"],
            texts![
                "Before you move a {moved}, ask what it is guarding. From {from} this one holds \
                 {square}.",
                "Every move leaves something behind: {played} leaves {square}.",
            ],
        ),
        Some(Lapse::Blocks { guard, ward }) => {
            let (guard, at) = (name(guard.role), ward.square);
            (
                texts!["{played} cuts off the defence of {at}"],
                texts!["Check which lines a move closes. Your {guard} needs a clear path to {at}."],
            )
        }
        Some(Lapse::Uncovers { by, ward }) => {
            let (by, at) = (by.square, ward.square);
            (
                texts!["Your {moved} is shielding {at}"],
                texts![
                    "Before a piece moves, look along the line that it opens. This one runs from \
                     {by} to {at}."
                ],
            )
        }
        Some(Lapse::WalksIn) if win.capture == 1 => (
            texts!["Your {moved} is not safe on {to}", "Count before you go to {to}"],
            texts![
                "Before you put a {moved} on {to}, count who attacks that square and who defends \
                 it.",
                "Picture the {moved} on {to} and try each of {them}'s captures, starting with \
                 {reply}.",
            ],
        ),
        _ => (
            texts!["{played} costs the {lost} on {at}", "How {reply} wins your {lost}"],
            texts![
                "Before {played}, follow the reply {reply} to the end: it is your {lost} on {at} \
                 that falls.",
                "Look past {played} to {them}'s most forcing answer. After {reply} your {lost} is \
                 in trouble.",
            ],
        ),
    })
}
