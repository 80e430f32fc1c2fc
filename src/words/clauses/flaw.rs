//! What is wrong with the played move itself.

use shakmaty::Position;

use crate::board::flaws::Flaw;
use crate::board::line::Line;
use crate::board::structure::{is_undeveloped, undeveloped};
use crate::words::voice::{Voice, mv, name, number, the};

/// "puts the knight on the edge of the board".
pub fn flaw(v: Voice, line: &Line, flaw: Flaw) -> Option<String> {
    let played = line.step(0)?;
    let (moved, from, to) = (name(played.piece.role), played.was.square, played.piece.square);
    let (file, reply) = (from.file(), mv(line, 1));
    let waiting = match undeveloped(played.after.board(), v.player)[..] {
        [a, b] => format!("the pieces on {} and {} are still at home", a.square, b.square),
        ref all => format!(
            "{} of {} knights and bishops are still at home",
            number(all.len()),
            v.whose(v.player)
        ),
    };
    Some(match flaw {
        Flaw::ForfeitsCastling => "gives up the right to castle".to_owned(),
        Flaw::OpensDiagonal => format!("opens the diagonal to {} king", v.whose(v.player)),
        Flaw::LoosensKing => {
            format!("takes the {file}-pawn away from the cover of {} king", v.whose(v.player))
        }
        Flaw::Grab { .. } => "takes a pawn, but the gain does not last".to_owned(),
        Flaw::OtherCapture { victim } => format!("is the wrong way to take on {}", victim.square),
        Flaw::Loosens { ward } => format!("leaves {} without a defender", v.piece(ward)),
        Flaw::GivesBishop { asked: true } => {
            format!("gives the attacked bishop for the knight on {to}")
        }
        Flaw::GivesBishop { .. } => {
            format!("gives up a bishop for the knight on {to} without being forced to")
        }
        Flaw::HelpfulTrade { piece } => {
            let verb = if is_undeveloped(line.step(1)?.was) { "develops" } else { "brings out" };
            format!(
                "is an exchange that helps {}: {reply} takes back and {verb} the {} in one move",
                v.who(!v.player),
                name(piece.role)
            )
        }
        Flaw::ReleasesTension { frees: Some(bishop) } => {
            format!("swaps pawns on {to}, and {reply} opens a diagonal for {}", v.piece(bishop))
        }
        Flaw::ReleasesTension { .. } if v.novice => {
            format!("swaps off {} {file}-pawn", v.whose(v.player))
        }
        Flaw::ReleasesTension { .. } => {
            format!("ends the tension between the pawns on {from} and {to}")
        }
        Flaw::Trades { victim } if victim.role == played.was.role => {
            format!("trades {moved}s on {to}")
        }
        Flaw::Trades { victim } => format!("gives the {moved} for {}", the(victim)),
        Flaw::Closes { pawn } => {
            format!("pushes past {} and takes the pressure off it", v.piece(pawn))
        }
        Flaw::ShutsIn { bishop, room: 2.. } => {
            format!("cuts short the diagonal of {}", v.piece(bishop))
        }
        Flaw::ShutsIn { bishop, .. } => format!("shuts in {}", v.piece(bishop)),
        Flaw::BlocksPawn { pawn, bishop: Some(bishop) } => {
            format!("blocks the {}-pawn, and with it {}", pawn.square.file(), v.piece(bishop))
        }
        Flaw::BlocksPawn { pawn, .. } => {
            format!("puts the {moved} in the way of the {}-pawn", pawn.square.file())
        }
        Flaw::TakesSquare { knight } => {
            format!("takes the {to}-square away from {}", v.piece(knight))
        }
        Flaw::Unguards { square } => v.pick(texts![
            "gives up the {moved}'s control of {square} and lets in {reply}",
            "takes the {moved} away from guarding {square}, which makes {reply} possible",
        ]),
        Flaw::Hole { square, ply } => {
            let does =
                if line.step(ply)?.piece.square == square { "jumps in" } else { "heads for it" };
            format!(
                "leaves a hole on {square}, which no pawn can ever guard again, and with {} a knight {does}",
                mv(line, ply)
            )
        }
        Flaw::IdleCheck => format!("is a check that {reply} blocks with a useful move"),
        Flaw::RimKnight => "puts the knight on the edge of the board".to_owned(),
        Flaw::EarlyQueen => format!("spends a move on the queen while {waiting}"),
        Flaw::Retreats => format!("pulls the {moved} back from {from} before it has to go"),
        Flaw::MovesAgain => format!("moves the {moved} again while {waiting}"),
        Flaw::SlowPawn => v.pick(texts![
            "spends a move on the {file}-pawn while {waiting}",
            "brings no piece out, although {waiting}",
        ]),
        Flaw::Timid => format!("stops the {file}-pawn one square short"),
        Flaw::OtherSquare => v.pick(texts![
            "moves the right piece to the wrong square",
            "picks the wrong square for the {moved}",
        ]),
    })
}
