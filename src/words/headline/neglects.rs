//! Headlines for a page whose point is the better move.

use super::{Headline, offer};
use crate::board::aims::Aim;
use crate::board::tactics::explain;
use crate::words::Page;
use crate::words::voice::{bare, name, placed, spot};

pub fn write(page: &Page, aim: Aim) -> Option<Headline> {
    let (v, good) = (page.voice, &page.reading.good);
    let (them, (played, best), step) = (v.opponent, page.moves(), good.step(0)?);
    let (moved, from, to) = (name(step.piece.role), step.was.square, step.piece.square);
    let (file, reply) = (from.file(), bare(&page.reading.bad, 1));
    let threatens = page.reading.bad.step(0).is_some_and(|played| !played.new_targets().is_empty());
    Some(match aim {
        Aim::Regains { ply } => {
            let point = explain(good, ply).map(|win| win.ply).filter(|&ply| ply > 0);
            let back = bare(good, point.unwrap_or(ply));
            offer(
                v,
                texts!["The trick with {best}", "The guard of {to} is an illusion"],
                texts!["{best} works, because {back} follows"],
                texts![
                    "Do not reject a capture just because {to} is protected. Look one move \
                     further: after {best} comes {back}.",
                    "Before {played}, see whether a {moved} can take on {to} and be won back. \
                     Here {best} works because of {back}."
                ],
            )
        }
        Aim::Sacrifices { .. } => offer(
            v,
            texts!["The sacrifice on {to}"],
            texts!["Dare {best}, not {played}"],
            texts![
                "Look at every capture, even one that gives up a {moved}. Play through the line \
                 after {best} until you trust it."
            ],
        ),
        Aim::Takes { victim }
        | Aim::Recaptures { victim }
        | Aim::Trades { victim }
        | Aim::Removes { victim } => {
            let (prey, at) = (placed(victim), victim.square);
            offer(
                v,
                texts![
                    "Take the {prey} now",
                    "The moment to take on {at}",
                    "{best} before anything else"
                ],
                texts!["Take on {at} first: {best}", "{best} now, not {played}"],
                texts![
                    "Work out the capture on {at} before a move like {played}: it may not be as \
                     good a move later.",
                    "When you can take, as on {at}, look at that first, and play {played} only if \
                     you see why it is better.",
                    "Leaving the {prey} alone gives {them} the choice. With {best} you make it \
                     yourself.",
                ],
            )
        }
        Aim::Break { target } => {
            let at = target.square;
            offer(
                v,
                texts![
                    "Strike at {at} with {best}",
                    "The moment for {best}",
                    "Do not let {at} stand"
                ],
                texts!["Hit {at} with {best} before {played}", "Challenge {at} at once: {best}"],
                texts![
                    "Look at the pawn break before a move like {played}: {best} makes {them} \
                     decide about {at} now.",
                    "A pawn on {at} that nobody challenges leaves {them} a free hand. When {best} \
                     is possible, work it out first.",
                    "Pieces alone seldom shift a pawn like the one on {at}. It takes a pawn, so \
                     look at {best} first.",
                ],
            )
        }
        Aim::Forks { targets: [a, b] } => {
            let (a, b) = (spot(a), spot(b));
            offer(
                v,
                texts!["{best} hits {a} and {b}"],
                texts!["Attack {a} and {b} with {best}"],
                texts![
                    "Before {played}, look for a move that attacks two things. {best} makes \
                     {them} think of both {a} and {b}."
                ],
            )
        }
        Aim::Drives { target } | Aim::Attacks { target } if threatens => {
            let (prey, at) = (placed(target), target.square);
            offer(
                v,
                texts!["The right target is on {at}", "Attack {at} first"],
                texts!["Hit {at} with {best}, not {played}"],
                texts![
                    "When you can make a threat in two ways, work out {them}'s answer to each. \
                     Here the {prey} is the better target.",
                    "A threat is only worth a move if the answer costs something. Compare \
                     {played} with {best}, which hits {at}."
                ],
            )
        }
        Aim::Drives { target } | Aim::Attacks { target } => {
            let (prey, at) = (placed(target), target.square);
            offer(
                v,
                texts![
                    "Go after the {prey}",
                    "{best} comes with a threat",
                    "Make {them} think about {at}"
                ],
                texts!["Attack the {prey} with {best}", "Hit {at} with {best}, not {played}"],
                texts![
                    "Of two useful moves, prefer the one that makes a threat: {best} obliges \
                     {them} to think about {at}.",
                    "Before you settle for {played}, look for a target. The {prey} is one.",
                    "A move that attacks limits {them}'s choice. {best} does, by hitting the \
                     {prey}.",
                ],
            )
        }
        Aim::Castles => offer(
            v,
            texts!["Castle before {played}", "King safety first, then {played}"],
            texts!["Castle before {played}"],
            texts![
                "Get your king off {from} with {best} before you start anything else.",
                "When you can castle and nothing is more urgent, do it: {played} leaves king and \
                 rook out of play.",
            ],
        ),
        Aim::Occupies | Aim::Advances => offer(
            v,
            texts![
                "Take the centre with {best}",
                "The {file}-pawn belongs on {to}",
                "{best} while you can"
            ],
            texts!["Claim the centre: {best}, not {played}", "Push {best} before {played}"],
            texts![
                "When the {file}-pawn can go to {to}, look at that before a move like {played}.",
                "Pawns first claim the centre, then pieces use it. If {them} allows {best}, take \
                 the chance.",
                "Ground in the centre goes to whoever takes it first, so do not put off {best} \
                 for {played}.",
            ],
        ),
        Aim::Develops => offer(
            v,
            texts!["Bring the {moved} to {to} first", "The {moved} on {from} is waiting"],
            texts!["Develop with {best} before {played}"],
            texts![
                "While your {moved} is still on {from}, getting it out is worth more than \
                 {played}.",
                "Play the move that you will need in any case first. The {moved} wants {to}; \
                 {played} can be decided later.",
            ],
        ),
        Aim::Rescues { piece } | Aim::Protects { ward: piece, .. } => {
            let (ward, at) = (placed(piece), piece.square);
            offer(
                v,
                texts!["Look after the {ward}", "The threat to {at}"],
                texts!["Meet the threat to {at} with {best}"],
                texts![
                    "When your {ward} is attacked, list every way to meet the threat, and choose \
                     the most useful.",
                    "Ask what {them} is attacking before you play {played}. It is your {ward}.",
                ],
            )
        }
        Aim::Pins(pin) => {
            let (front, back) = (placed(pin.front), name(pin.back.role));
            offer(
                v,
                texts!["Pin the {front}"],
                texts!["Pin with {best} before {played}"],
                texts![
                    "When the {front} stands in front of {them}'s {back}, a pin ties it down \
                     while you bring a piece into play."
                ],
            )
        }
        Aim::Unpins { piece } => {
            let piece = placed(piece);
            offer(
                v,
                texts!["Free the {piece}"],
                texts!["Break the pin with {best}"],
                texts![
                    "While your {piece} is pinned it does only half its job. Free it before \
                     {played}."
                ],
            )
        }
        Aim::Prepares { ply, .. } => {
            let next = bare(good, ply);
            offer(
                v,
                texts!["{best} first, then {next}", "Prepare {next}"],
                texts!["Prepare {next} with {best}"],
                texts![
                    "Decide what you want to play next, then choose the move that helps it: \
                     {best} serves {next}."
                ],
            )
        }
        Aim::Reroutes { ply } => {
            let goal = good.step(ply)?.piece.square;
            offer(
                v,
                texts!["The {moved} belongs on {goal}"],
                texts!["Send the {moved} to {goal} with {best}"],
                texts!["Find a piece its best square, then the route: {from}, {to}, {goal}."],
            )
        }
        Aim::ThreatensMate { on } => offer(
            v,
            texts!["{best} threatens mate on {on}"],
            texts!["Aim at {on} with {best}"],
            texts![
                "Before {played}, look for a move that {them} cannot ignore. A threat of mate on \
                 {on} is one."
            ],
        ),
        Aim::Prevents | Aim::Covers { .. } | Aim::KeepsGuard { .. } | Aim::Sidesteps { .. } => {
            offer(
                v,
                texts!["Think of {reply} first", "{best} takes the sting out of {reply}"],
                texts!["Play {best} against {reply}"],
                texts![
                    "Ask what {them} wants to play next. It is {reply}, and {best} takes that \
                     into account."
                ],
            )
        }
        Aim::OffersTrade { victim } => {
            let prey = placed(victim);
            offer(
                v,
                texts!["Challenge the {prey}"],
                texts!["Challenge the {prey} with {best}"],
                texts![
                    "One way to deal with an enemy piece is to exchange it. {best} offers that to \
                     the {prey}."
                ],
            )
        }
        Aim::Presses { pawn: piece } | Aim::Supports { ward: piece } => {
            let at = piece.square;
            offer(
                v,
                texts!["The fight for {at}"],
                texts!["Fight for {at} with {best}"],
                texts![
                    "When play turns on one centre square, as here on {at}, count the forces on \
                     it and add one of yours."
                ],
            )
        }
        Aim::Denies { piece, square } => {
            let noun = name(piece.role);
            offer(
                v,
                texts!["Keep the {noun} out of {square}"],
                texts!["Guard {square} with {best}"],
                texts![
                    "Ask where {them}'s pieces would like to go. {best} takes {square} from the \
                     {noun}."
                ],
            )
        }
        Aim::Frees { bishop } => {
            let bishop = placed(bishop);
            offer(
                v,
                texts!["Let the {bishop} out"],
                texts!["Free the bishop with {best}"],
                texts![
                    "Find your worst piece before you move. The {bishop} needs {best} to get out."
                ],
            )
        }
        Aim::Expands { kingside } => {
            let wing = if kingside { "kingside" } else { "queenside" };
            offer(
                v,
                texts!["Play on the {wing} with {best}"],
                texts!["Gain space with {best}, not {played}"],
                texts![
                    "Choose a side of the board and gain ground there: {best} starts on the \
                     {wing}."
                ],
            )
        }
        Aim::StopsMate
        | Aim::Checks
        | Aim::Controls { .. }
        | Aim::Activates
        | Aim::BarsCastling { .. }
        | Aim::Opposes
        | Aim::Runs
        | Aim::Centralises
        | Aim::TakesFile { .. }
        | Aim::MakesAir
        | Aim::Parries => return None,
    })
}
