//! What a move gains, short of winning material.

use shakmaty::{Color, Position};

use super::tactic::double_attack;
use crate::base::phrase::list;
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::board::pieces::rank;
use crate::board::structure::is_soft_spot;
use crate::words::voice::{Voice, name, number, placed, the};

/// What the move at `gain.ply` brings `color`: "drives your knight back to d7".
pub fn gain(v: Voice, line: &Line, color: Color, gain: Gain) -> String {
    let (other, theirs, board) = (!color, v.whose(!color), line.board(gain.ply + 1));
    let (winner, loser) = (v.who(color), v.who(other));
    match gain.kind {
        GainKind::KingMoved { .. } => format!("costs {loser} the right to castle"),
        GainKind::BarsCastling { square } => {
            format!("bears down on {square}, which keeps {loser} from castling on that side")
        }
        GainKind::Sacrifice { piece, victim } => {
            format!("gives a {} for {} to get at {theirs} king", name(piece.role), the(victim))
        }
        GainKind::MateThreat { on } => format!("threatens mate on {on}"),
        GainKind::Takes { victim } => {
            let check = if line.at(gain.ply + 1).is_check() { " with check" } else { "" };
            format!("takes {}{check}", v.piece(victim))
        }
        GainKind::Double { targets } => double_attack(v, targets),
        GainKind::Shelter => format!("leaves {theirs} king with a pawn fewer in front of it"),
        GainKind::Chase { target, to, .. } => {
            let back = if rank(other, to) < rank(other, target.square) { "back " } else { "" };
            let (kind, piece, from) = (v.kind(target), v.piece(target), target.square);
            if line.at_start(target, gain.ply).is_some_and(|start| start.square == to) {
                return format!("sends {kind} straight back to {to}");
            }
            v.pick(texts![
                "drives {kind} from {from} {back}to {to}",
                "attacks {piece} and makes it move",
                "chases {piece} {back}to {to}",
            ])
        }
        GainKind::Fianchetto { bishop } => {
            let shade = if bishop.square.is_dark() { "dark" } else { "light" };
            format!("removes the bishop that guards {theirs} {shade} squares on the kingside")
        }
        GainKind::Storm { target, .. } => {
            format!("strikes at {} to open lines on the kingside", v.piece(target))
        }
        GainKind::Outpost { piece } => {
            format!("plants a knight on {}, where no pawn can attack it", piece.square)
        }
        GainKind::Space { pawn } => {
            let denied = (board.attacks_from(pawn.square) & !board.occupied()).into_iter();
            match denied.map(|square| square.to_string()).collect::<Vec<_>>() {
                squares if squares.is_empty() => "gains space".to_owned(),
                squares => format!("gains space, taking {} from {theirs} pieces", list(&squares)),
            }
        }
        GainKind::Break { target, .. } => {
            format!("{} {}", v.pick(["strikes at", "challenges"]), v.piece(target))
        }
        GainKind::Pin(pin) => format!("pins {} to {}", v.piece(pin.front), the(pin.back)),
        GainKind::Doubled { file, isolated: true } if v.novice => {
            format!(
                "leaves {loser} with two pawns on the {file}-file that no other pawn can protect"
            )
        }
        GainKind::Doubled { file, isolated } => {
            format!(
                "leaves {loser} with doubled{} {file}-pawns",
                if isolated { ", isolated" } else { "" }
            )
        }
        GainKind::Isolated { pawn } => {
            format!("leaves {loser} with an isolated {}-pawn", pawn.square.file())
        }
        GainKind::BishopPair => format!("leaves {winner} with the only pair of bishops"),
        GainKind::Centre => {
            let pawns = color.fold_wb("d4 and e4", "d5 and e5");
            v.pick(texts![
                "gives {winner} the whole centre, with pawns on {pawns}",
                "leaves {winner} alone in the centre with pawns on {pawns}"
            ])
        }
        GainKind::Post { piece } => format!("sets up a {}", placed(piece)),
        GainKind::Pressure { target, .. } if is_soft_spot(board, target) => {
            format!("attacks {}, which only the king defends", target.square)
        }
        GainKind::Pressure { target, .. } => {
            format!("{} {}", v.pick(["attacks", "threatens"]), v.piece(target))
        }
        GainKind::OpenFile { rook } => format!("takes the open {}-file", rook.square.file()),
        GainKind::Development { own, other: behind } => {
            let pieces = if v.novice { "knights and bishops" } else { "minor pieces" };
            let own = if own == 0 { "none".to_owned() } else { number(own) };
            format!(
                "leaves {loser} with {} {pieces} still at home, while {} {own}",
                number(behind),
                v.does(color, "have")
            )
        }
    }
}
