//! Headlines for a move that is wrong in itself.

use super::{Headline, offer};
use crate::board::flaws::Flaw;
use crate::board::timing::postponed;
use crate::words::Page;
use crate::words::voice::{bare, name, piece_name, placed};

pub fn write(page: &Page, flaw: Flaw) -> Option<Headline> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (step, better) = (bad.step(0)?, page.reading.good.step(0)?);
    let (them, (played, best), reply) = (v.opponent, page.moves(), bare(bad, 1));
    let (moved, from, to) = (name(step.piece.role), step.was.square, step.piece.square);
    let (file, goal) = (from.file(), better.piece.square);
    Some(match flaw {
        Flaw::ForfeitsCastling => offer(
            v,
            texts!["{played} gives up castling"],
            texts!["Keep the right to castle: play {best}"],
            texts![
                "A king that has moved can never castle, so try every other move before {played}."
            ],
        ),
        Flaw::OpensDiagonal => offer(
            v,
            texts!["{played} opens the way for {reply}"],
            texts!["Leave the f-pawn at home: play {best}"],
            texts![
                "Until you have castled, the f-pawn shields your king. Before it moves, look at \
                 {reply}."
            ],
        ),
        Flaw::LoosensKing => offer(
            v,
            texts!["{played} loosens your king"],
            texts!["Keep the {file}-pawn on {from}: play {best}"],
            texts![
                "A pawn cannot go back. Move the one on {from}, in front of your king, only for a \
                 clear gain."
            ],
        ),
        Flaw::Grab { .. } => offer(
            v,
            texts!["The pawn on {to} is no real gain"],
            texts!["Leave the pawn on {to}: play {best}"],
            texts![
                "Before you take on {to}, see what {them} takes in return, and who is better \
                 placed afterwards."
            ],
        ),
        Flaw::OtherCapture { .. } => {
            let other = if better.was.is_piece() && better.was.role == step.was.role {
                "other "
            } else {
                ""
            };
            let right = format!("{other}{}", piece_name(better.was));
            offer(
                v,
                texts!["Take on {to} with the {right}", "Two ways to take on {to}"],
                texts!["On {to}, take with {best}, not {played}"],
                texts![
                    "When you can take on {to} in two ways, picture {them}'s best reply to each \
                     before you choose.",
                    "A capture is still a choice. Compare where {played} and {best} leave your \
                     pieces and pawns.",
                ],
            )
        }
        Flaw::GivesBishop { .. } if postponed(&page.reading.good, step.played).is_none() => offer(
            v,
            texts![
                "Keep the bishop: no need for {played}",
                "The knight on {to} is not worth your bishop"
            ],
            texts!["Do not take on {to} yet: play {best}"],
            texts![
                "Give a bishop for a knight only when you can name what you get for it on {to}.",
                "An exchange cannot be taken back. While {played} is not forced, look for a move \
                 that keeps the choice.",
            ],
        ),
        Flaw::HelpfulTrade { piece } => {
            let taker = name(piece.role);
            offer(
                v,
                texts!["{played} brings out {them}'s {taker}", "The exchange on {to} helps {them}"],
                texts!["Do not exchange on {to}: play {best}"],
                texts![
                    "Before an exchange, look at what takes back. On {to} it is {them}'s {taker}, \
                     which gets into play for free.",
                    "Whoever takes back gains a move. After {played} your {moved} is gone and \
                     {them}'s {taker} stands on {to}.",
                ],
            )
        }
        Flaw::ReleasesTension { .. } | Flaw::Trades { .. } | Flaw::GivesBishop { .. } => offer(
            v,
            texts!["No hurry to take on {to}", "{played} makes it easy for {them}"],
            texts!["Do not take on {to} yet: play {best}"],
            texts![
                "That you can take on {to} does not mean that you must. Exchange only if you like \
                 the position after {reply}.",
                "While {played} is in the air, {them} has to reckon with it on every move. Once \
                 you play it, that is over.",
            ],
        ),
        Flaw::Closes { pawn } => {
            let at = pawn.square;
            offer(
                v,
                texts!["{played} takes the pressure off {at}", "Do not push past {at}"],
                texts!["Do not push past {at}: play {best}"],
                texts![
                    "A pawn that pushes past {at} can never take there. Close the position with \
                     {played} only when you know your next step."
                ],
            )
        }
        Flaw::ShutsIn { bishop, room } => {
            let shuts = if room < 2 { "shuts" } else { "hems" };
            let at = bishop.square;
            offer(
                v,
                texts!["{played} {shuts} in the bishop on {at}", "Think of the bishop on {at}"],
                texts!["Keep the {at}-bishop free: play {best}"],
                texts![
                    "Before you put a {moved} on {to}, ask how the bishop on {at} will get out.",
                    "Order your moves so that no piece is locked in: {played} closes the diagonal \
                     from {at}.",
                ],
            )
        }
        Flaw::BlocksPawn { pawn, .. } => {
            let file = pawn.square.file();
            offer(
                v,
                texts!["Your {moved} blocks the {file}-pawn", "The {file}-pawn needs to move"],
                texts!["Keep the {file}-pawn free: play {best}"],
                texts![
                    "Decide on your pawn moves first, then place the pieces around them. On {to} \
                     the {moved} is in the way.",
                    "A {moved} in front of the {file}-pawn has to move again before that pawn can \
                     join in.",
                ],
            )
        }
        Flaw::TakesSquare { knight } => {
            let knight = placed(knight);
            offer(
                v,
                texts!["Leave {to} for the knight"],
                texts!["Keep {to} for the knight: play {best}"],
                texts!["Before you put a {moved} on {to}, ask where the {knight} will go."],
            )
        }
        Flaw::Unguards { square } => offer(
            v,
            texts!["{played} gives up {square}", "Your {moved} has a job on {from}"],
            texts!["Keep {square} covered: play {best}"],
            texts![
                "Before a {moved} moves, ask what it is preventing. From {from} this one stops \
                 {reply}.",
                "Every move leaves something behind: {played} leaves {square}, and {reply} \
                 follows.",
            ],
        ),
        Flaw::Hole { square, .. } => offer(
            v,
            texts!["{played} leaves a hole on {square}", "The weak square on {square}"],
            texts![
                "Keep {square} out of a knight's reach: {best}",
                "{played} gives up {square}; play {best}"
            ],
            texts![
                "A pawn cannot go back. Before {played}, ask which pawn will guard {square}, and \
                 whether a knight can get there.",
                "Every pawn move gives up squares for good. {played} gives up {square}, where a \
                 knight is hard to shift.",
            ],
        ),
        Flaw::Loosens { ward } => {
            let (ward, at) = (placed(ward), ward.square);
            offer(
                v,
                texts!["{played} leaves {at} loose", "Your {moved} is guarding {at}"],
                texts!["Mind {at}: play {best}, not {played}"],
                texts![
                    "Before the {moved} leaves {from}, see who will look after the {ward} when \
                     {reply} comes.",
                    "An undefended {ward} invites an attack. Check {reply} before you play \
                     {played}."
                ],
            )
        }
        Flaw::IdleCheck => offer(
            v,
            texts!["The check on {to} achieves nothing"],
            texts!["Save the check: play {best}"],
            texts!["A check is only good if the answer hurts. {them} is glad to play {reply}."],
        ),
        Flaw::RimKnight => offer(
            v,
            texts!["The knight is offside on {to}"],
            texts!["No knight on {to}: play {best}"],
            texts![
                "From {to} a knight reaches four squares at most. Send it there only with a clear \
                 way back."
            ],
        ),
        Flaw::EarlyQueen => offer(
            v,
            texts!["Too early for {played}", "The queen can wait on {from}"],
            texts!["The queen can wait: play {best}"],
            texts![
                "While knights and bishops are at home, a queen move such as {played} needs a \
                 concrete reason.",
                "You will know the queen's best square once the other pieces are out. Until then, \
                 {played} is a guess.",
            ],
        ),
        Flaw::Retreats => offer(
            v,
            texts!["No need to retreat to {to}"],
            texts!["Do not retreat to {to}: play {best}"],
            texts![
                "Your {moved} on {from} cannot be won yet. Retreat when you must, and until then \
                 use the move."
            ],
        ),
        Flaw::MovesAgain => offer(
            v,
            texts!["{played} is one {moved} move too many", "The {moved} has had its turn"],
            texts!["Play {best} before {played}"],
            texts![
                "While other pieces are at home, move the {moved} a second time only for a \
                 concrete gain.",
                "One {moved} achieves little alone. Before {played}, count the pieces that have \
                 not moved yet.",
            ],
        ),
        Flaw::SlowPawn => offer(
            v,
            texts!["No time for {played}", "The {file}-pawn can wait"],
            texts!["Skip {played} and play {best}", "{best} matters more than {played}"],
            texts![
                "{played} takes a whole turn. Ask first whether the centre or your pieces need it \
                 more.",
                "Play {played} when it stops something that you can name, not out of habit.",
            ],
        ),
        Flaw::Timid => offer(
            v,
            texts!["The {file}-pawn can go all the way to {goal}", "Two squares, not one: {best}"],
            texts!["Go two squares: {best}, not {played}"],
            texts![
                "Before you settle for {played}, check whether anything really stops {best}.",
                "On {goal} the pawn fights for the centre; on {to} it needs another move to do so.",
            ],
        ),
        Flaw::OtherSquare => offer(
            v,
            texts!["The {moved} belongs on {goal}", "{played} or {best}?"],
            texts!["Put the {moved} on {goal}, not {to}"],
            texts![
                "Once you know which piece to move, compare its squares. Ask what the {moved} \
                 does on {goal} that it cannot do on {to}.",
                "Choose the {moved}'s square with {them}'s next move in mind: on {to} it is met \
                 by {reply}.",
            ],
        ),
    })
}
