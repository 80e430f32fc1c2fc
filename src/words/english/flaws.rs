//! What a move spoils: as a phrase that has the move for its subject, and as a page's headline.

use shakmaty::Position;

use super::headline::{Headline, Terms, headline};
use super::voice::{Voice, bare, mv, name, short, the};
use crate::board::flaws::Flaw;
use crate::board::line::{Line, Step};
use crate::board::pieces::rank;

impl Voice {
    /// With `quotes`, it names the reply that shows the flaw.
    pub(super) fn flaw(self, line: &Line, step: &Step, flaw: Flaw, quotes: bool) -> String {
        let (color, mover) = (step.piece.color, name(step.piece.role));
        let (own, them, reply) = (self.whose(color), self.who(!color), mv(line, 1));
        let at_home = "while pieces are still at home";
        let quote = |text: String| if quotes { text } else { String::new() };
        match flaw {
            Flaw::ForfeitsCastling => "gives up the right to castle".to_owned(),
            Flaw::OpensDiagonal { ply } => {
                let is_check = line.at(ply + 1).is_check();
                let (way, side) = if is_check { ("to", "king") } else { ("into", "kingside") };
                format!(
                    "opens a diagonal {way} {own} {side}{}",
                    quote(format!(" for {}", bare(line, ply)))
                )
            }
            Flaw::LoosensKing => format!("loosens the pawns in front of {own} king"),
            Flaw::BlocksPawn { pawn } if flaw.is_vice() => {
                format!("blocks the {}, and with it the bishop behind", short(pawn))
            }
            Flaw::BlocksPawn { pawn } => format!("stands in the way of {own} {}", short(pawn)),
            Flaw::ShutsIn { bishop } => format!("shuts in {}", the(bishop)),
            Flaw::TakesSquare { knight } => {
                format!("takes the best square from {}", the(knight))
            }
            Flaw::RimKnight => "puts the knight on the edge, far from the centre".to_owned(),
            Flaw::Cramped => format!("leaves the {mover} with little room"),
            Flaw::Retreats => format!("takes the {mover} out of play"),
            Flaw::Loosens { ward } => {
                format!(
                    "leaves {} unguarded{}",
                    the(ward),
                    quote(format!(", for {reply} to attack"))
                )
            }
            Flaw::EarlyQueen => "brings the queen out too early".to_owned(),
            Flaw::MovesAgain => {
                format!("moves the {mover} again while other pieces are still at home")
            }
            Flaw::SlowPawn => format!("spends a move on a pawn {at_home}"),
            Flaw::Waits => format!("spends a move on the rook {at_home}"),
            Flaw::Greed => format!("costs time {at_home}"),
            Flaw::IdleCheck => {
                format!(
                    "is a check that only helps {them}{}",
                    quote(format!(", as {reply} is a useful move"))
                )
            }
            Flaw::HelpsDevelop => {
                format!(
                    "helps {them} to develop{}",
                    quote(format!(", as {reply} brings a new piece out"))
                )
            }
            Flaw::HelpsCentre => format!(
                "strengthens {} centre{}",
                self.whose(!color),
                quote(format!(" after {reply}"))
            ),
            Flaw::HelpsQueen => format!(
                "hands {} queen a fine post in the centre{}",
                self.whose(!color),
                quote(format!(" after {reply}"))
            ),
            Flaw::GivesBishop => format!("gives up {own} pair of bishops"),
            Flaw::TradesBehind => {
                format!("trades pieces while {} behind in material", self.does(color, "be"))
            }
            Flaw::GivesUpCentre => {
                format!("leaves the centre to {them}{}", quote(format!(" after {reply}")))
            }
            Flaw::Closes { pawn } if rank(color, step.piece.square) > 4 => {
                format!(
                    "takes the pressure off {} centre, and is blocked on {}",
                    self.whose(!color),
                    pawn.square
                )
            }
            Flaw::Closes { .. } => "locks the centre".to_owned(),
            Flaw::WeakensPawns { isolated } => {
                let doubled = crate::board::structure::is_doubled(
                    step.after.board(),
                    color,
                    step.piece.square.file(),
                );
                match (doubled, isolated) {
                    (true, true) => format!("doubles and isolates {own} {}s", short(step.piece)),
                    (true, false) => format!("doubles {own} {}s", short(step.piece)),
                    (false, _) => format!("isolates {own} {}", short(step.piece)),
                }
            }
            Flaw::Hole { knight } => {
                format!(
                    "gives up {} for good{}",
                    knight.square,
                    quote(format!(", as a post for {}", self.kind(knight)))
                )
            }
            Flaw::GivesUpWedge => format!("trades off the pawn that cramps {them}"),
            Flaw::LeavesKing => format!("takes a defender away from {own} king"),
            Flaw::KingStrays => "takes the king away from the play".to_owned(),
        }
    }
}

impl Terms<'_> {
    pub(super) fn flawed(&self, flaw: Flaw) -> Headline {
        let Self { played, reply, best, them, .. } = self;
        let (piece, kind, mover) = (the(self.subject), short(self.subject), short(self.mover));
        match flaw {
            Flaw::ForfeitsCastling => headline!(
                "{played} strands the king in the centre",
                "Keep the right to castle: play {best}",
                "A king that has moved can never castle. Look for another way first: here it is {best}."
            ),
            Flaw::OpensDiagonal { .. } | Flaw::LoosensKing => headline!(
                "{played} weakens your king",
                "Leave the {mover} at home, and play {best}",
                "A pawn cannot go back. Before you move one near your king, see which lines and squares it leaves open."
            ),
            Flaw::BlocksPawn { .. } | Flaw::ShutsIn { .. } | Flaw::TakesSquare { .. } => headline!(
                "{played} gets in the way of your {kind}",
                "Leave room for the {kind}: play {best}",
                "Develop so that your pieces and pawns do not hinder each other. Here {piece} needs its way clear."
            ),
            Flaw::Cramped | Flaw::RimKnight | Flaw::Retreats | Flaw::KingStrays => headline!(
                "{played} takes the {mover} out of play",
                "Stay active with {best}",
                "A piece is worth what it does. Before {played}, ask what the {mover} will do on its new square."
            ),
            Flaw::LeavesKing => headline!(
                "The {mover} is needed near your king",
                "Keep the {mover} close, and play {best}",
                "When enemy pieces gather around your king, count your defenders before you send one away."
            ),
            Flaw::Loosens { .. } => headline!(
                "{played} leaves {piece} loose",
                "Mind {reply} before you play {played}",
                "Before you move a piece, ask what it guards. Here {them} gains time by attacking {piece}."
            ),
            Flaw::EarlyQueen => headline!(
                "{played} brings the queen out too soon",
                "The queen can wait: play {best}",
                "An early queen is a target, and each attack on her gains a move. Let the smaller pieces do the job."
            ),
            Flaw::MovesAgain | Flaw::Waits | Flaw::SlowPawn | Flaw::Greed | Flaw::IdleCheck => {
                headline!(
                    "{played} loses time",
                    "Get on with the opening: {best}",
                    "In the opening each move should bring out a piece or fight for the centre. Here {best} does more for that than {played}."
                )
            }
            Flaw::HelpsDevelop
            | Flaw::HelpsQueen
            | Flaw::HelpsCentre
            | Flaw::GivesBishop
            | Flaw::TradesBehind => {
                headline!(
                    "The exchange {played} helps {them}",
                    "Do not trade by reflex: play {best}",
                    "Judge an exchange by what stays on the board. Picture it after {reply}, and ask who has gained."
                )
            }
            Flaw::GivesUpCentre | Flaw::GivesUpWedge | Flaw::Closes { .. } => headline!(
                "{played} lets {them} off in the centre",
                "Keep up the fight for the centre: {best}",
                "When centre pawns meet, weigh taking, pushing and waiting. Here {played} is the one that suits {them}."
            ),
            Flaw::WeakensPawns { .. } => headline!(
                "{played} spoils your pawns",
                "Take with {best}",
                "When you can take in two ways, picture your pawns and open lines after each. Here {best} leaves them better."
            ),
            Flaw::Hole { .. } => headline!(
                "{played} leaves a hole",
                "Keep the {mover} back, and play {best}",
                "A pawn cannot go back. Before you push the {mover}, ask which squares it will never guard again."
            ),
        }
    }
}
