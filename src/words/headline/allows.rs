//! Headlines for a gain that the played move hands over or passes up.

use shakmaty::Role;

use super::{Headline, offer, tactical};
use crate::board::gains::{Gain, GainKind};
use crate::board::lapse::lapse;
use crate::board::tactics::explain;
use crate::words::Page;
use crate::words::voice::{bare, name, placed, spot};

pub fn write(page: &Page, gain: Gain) -> Option<Headline> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (them, (played, best)) = (v.opponent, page.moves());
    let blow = bare(bad, gain.blow(bad, !v.player));
    let first = bare(bad, 1);
    let reply = if first == blow { first } else { format!("{first} and {blow}") };
    let rules = v.rotate(texts![
        "{played} allows {reply}; play {best}",
        "Mind {reply}: play {best}, not {played}",
        "Choose {best}, as {played} invites {reply}",
    ]);
    Some(match gain.kind {
        GainKind::Chase { by, target, .. } => {
            let (noun, on, chaser) = (name(target.role), target.square, name(by.role));
            let lessons = if target.role == Role::Queen {
                texts![
                    "Your queen has to run from every attack, and each run is a free move for \
                     {them}. Before {played}, look for {blow}.",
                    "Put the queen where {them}'s useful moves do not hit her. On {on} she is a \
                     target for {blow}.",
                ]
            } else {
                texts![
                    "A {noun} is only well placed on {on} if it can stay there. Before {played}, \
                     ask where it goes after {blow}.",
                    "When {them}'s {chaser} can attack your {noun} with a useful move, you lose \
                     a turn. Check {blow} before {played}.",
                    "Look one move ahead for {them}: if {blow} makes your {noun} move again, \
                     {played} has cost you time.",
                ]
            };
            offer(
                v,
                texts![
                    "{blow} chases your {noun} from {on}",
                    "Your {noun} cannot stay on {on}",
                    "{played} loses time to {blow}"
                ],
                rules,
                lessons,
            )
        }
        GainKind::Takes { victim } => {
            let win = explain(bad, gain.ply)?;
            let (prey, at) = (placed(victim), victim.square);
            match lapse(bad, &win) {
                Some(cause) if gain.ply == 1 => tactical::loses(page, &win, Some(cause))?,
                _ => offer(
                    v,
                    texts!["{played} lets {them} take on {at}", "The loose {prey}"],
                    rules,
                    texts![
                        "Before {played}, check who looks after {at}, and what you would really \
                         get in return for {blow}."
                    ],
                ),
            }
        }
        GainKind::Double { targets: [a, b] } => {
            let (a, b) = (spot(a), spot(b));
            offer(
                v,
                texts!["{blow} hits {a} and {b}", "Two targets for {blow}"],
                rules,
                texts![
                    "One move that attacks two things takes the choice out of your hands. Before \
                     {played}, see what {blow} does to {a} and {b}.",
                    "Keep an eye on what is loosely guarded: after {played}, one move attacks \
                     both {a} and {b}.",
                ],
            )
        }
        GainKind::KingMoved { to } => offer(
            v,
            texts!["{played} costs you the right to castle", "Your king ends up on {to}"],
            rules,
            texts![
                "While your king is in the centre, check how you would answer {blow} without \
                 moving it."
            ],
        ),
        GainKind::BarsCastling { square } => offer(
            v,
            texts!["{blow} keeps your king in the centre"],
            rules,
            texts![
                "Before {played}, ask how you will castle once a bishop is looking at {square}."
            ],
        ),
        GainKind::Sacrifice { victim, .. } => {
            let at = victim.square;
            offer(
                v,
                texts!["The sacrifice on {at}"],
                rules,
                texts![
                    "When {them}'s pieces point at {at}, work out {blow} even though it gives up \
                     material."
                ],
            )
        }
        GainKind::MateThreat { on } => offer(
            v,
            texts!["{played} lets {them} aim at {on}"],
            rules,
            texts!["Count the pieces that can reach {on}, and keep enough at home to guard it."],
        ),
        GainKind::Shelter => offer(
            v,
            texts!["{blow} opens up your king"],
            rules,
            texts![
                "With queens on the board, keep the pawns in front of your king. Check what \
                 {blow} does to them."
            ],
        ),
        GainKind::Fianchetto { bishop } => {
            let at = bishop.square;
            offer(
                v,
                texts!["Keep your bishop on {at}"],
                rules,
                texts![
                    "Once the g-pawn has moved, the bishop on {at} guards the holes beside it. Do \
                     not let it go to {blow} lightly."
                ],
            )
        }
        GainKind::Storm { target, .. } => {
            let at = target.square;
            offer(
                v,
                texts!["The h-pawn is coming for {at}"],
                rules,
                texts![
                    "When {them}'s h-pawn can run, decide how you will meet {blow} before you \
                     spend a move on {played}."
                ],
            )
        }
        GainKind::Outpost { piece } | GainKind::Post { piece } => {
            let (noun, on) = (name(piece.role), piece.square);
            offer(
                v,
                texts!["{them}'s {noun} settles on {on}"],
                rules,
                texts!["Before {played}, ask how you would get rid of a {noun} on {on}."],
            )
        }
        GainKind::Space { pawn } | GainKind::Break { pawn, .. } => {
            let file = pawn.square.file();
            offer(
                v,
                texts!["{played} lets the {file}-pawn advance", "Be ready for {blow}"],
                rules,
                texts![
                    "When {them}'s {file}-pawn is ready to advance, choose your move with {blow} \
                     in mind.",
                    "Ask which pawn move {them} wants next. If it is {blow}, {played} is no \
                     answer to it.",
                ],
            )
        }
        GainKind::Pin(pin) => {
            let (front, back) = (name(pin.front.role), name(pin.back.role));
            offer(
                v,
                texts!["{blow} pins your {front}"],
                rules,
                texts![
                    "With your {front} in front of your {back}, look for {blow} before you play \
                     {played}."
                ],
            )
        }
        GainKind::Doubled { file, .. } => offer(
            v,
            texts!["{played} lets {them} double your {file}-pawns"],
            rules,
            texts![
                "Before you allow {blow}, see what you would take back with, and picture your \
                 pawns afterwards."
            ],
        ),
        GainKind::Isolated { pawn } => {
            let file = pawn.square.file();
            offer(
                v,
                texts!["{blow} isolates your {file}-pawn"],
                rules,
                texts![
                    "A pawn without neighbours needs pieces to guard it. Picture your {file}-pawn \
                     after {blow} before you allow it."
                ],
            )
        }
        GainKind::BishopPair => offer(
            v,
            texts!["{blow} takes your bishop pair"],
            rules,
            texts!["Let a bishop go to {blow} only when you can name what you get for it."],
        ),
        GainKind::Centre => offer(
            v,
            texts!["{played} hands {them} the centre", "{blow} comes for free"],
            rules,
            texts![
                "Two pawns side by side in the centre take the best squares from your pieces. \
                 Have an answer to {blow} before you play {played}.",
                "If {them} is ready for {blow}, fight for the centre now: {played} leaves it to \
                 both of {them}'s pawns.",
            ],
        ),
        GainKind::Pressure { target, .. } => {
            let target = placed(target);
            offer(
                v,
                texts!["{blow} goes after your {target}"],
                rules,
                texts![
                    "Before {played}, look for the reply that makes a threat: {blow} attacks your \
                     {target}."
                ],
            )
        }
        GainKind::OpenFile { .. } | GainKind::Development { .. } => return None,
    })
}

/// For a lasting gain that only the better line brings.
pub fn forgone(page: &Page, gain: Gain) -> Option<Headline> {
    let (v, good) = (page.voice, &page.reading.good);
    let (them, (played, best)) = (v.opponent, page.moves());
    let prize = match gain.kind {
        GainKind::KingMoved { .. } => format!("stop {them} from castling"),
        GainKind::Shelter => format!("open up {them}'s king"),
        GainKind::Fianchetto { bishop } => format!("remove the {}", placed(bishop)),
        GainKind::Outpost { piece } => format!("get a knight to {}", piece.square),
        GainKind::Doubled { file, .. } => format!("double {them}'s {file}-pawns"),
        GainKind::Isolated { pawn } => format!("isolate {them}'s {}-pawn", pawn.square.file()),
        GainKind::BishopPair => "win the bishop pair".to_owned(),
        GainKind::Centre => "take the whole centre".to_owned(),
        _ => return None,
    };
    let way = match gain.blow(good, v.player) {
        0 => best.clone(),
        ply => format!("{best} and then {}", bare(good, ply)),
    };
    Some(offer(
        v,
        texts!["A chance to {prize}", "How to {prize}"],
        texts!["Play {best} to {prize}"],
        texts![
            "Before {played}, look for a gain that lasts. With {way} you can {prize}.",
            "A move like {played} can often wait, but the chance to {prize} with {way} may not.",
        ],
    ))
}
