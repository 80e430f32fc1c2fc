//! The headlines of what a move spoils, allows or neglects.

use shakmaty::Role;

use super::{Headline, Terms};
use crate::analysis::cause::{Kind, Point};
use crate::board::contrast::Act;
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::words::english::voice::{bare, name, short, the};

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

    pub(super) fn concedes(&self, act: Act) -> Headline {
        let Self { played, best, them, .. } = self;
        let (blow, kind) = (bare(self.line, act.ply), short(self.subject));
        match (act.deed, Point::Concedes(act).kind()) {
            (
                Deed::Traps { .. }
                | Deed::Chases { .. }
                | Deed::Attacks { .. }
                | Deed::AttacksTwo { .. },
                _,
            ) => headline!(
                "{played} lets {blow} hit your {kind}",
                "Be ready for {blow}: play {best}",
                "Before you move, ask what {them} can attack next. Each time your {kind} is hit, {them} gains a move."
            ),
            (_, Kind::KingSafety) => headline!(
                "{played} lets {blow} get at your king",
                "Mind {blow}: play {best}",
                "Until your king is safe, look at every check and capture near it before you move. Here it is {blow}."
            ),
            (_, Kind::Centre) => headline!(
                "{played} leaves the centre to {them}",
                "Be ready for {blow}: play {best}",
                "Ask which pawn move {them} wants in the centre, and choose your move with it in mind. Here it is {blow}."
            ),
            _ => headline!(
                "{played} allows {blow}",
                "Be ready for {blow}: play {best}",
                "Before you move, ask what {them} would most like to play next. Here it is {blow}."
            ),
        }
    }

    pub(super) fn neglects(&self, act: Act) -> Headline {
        let Self { played, best, them, .. } = self;
        let (piece, kind) = (the(self.subject), name(self.subject.role));
        match (act.deed, Point::Neglects(act).kind()) {
            (Deed::Liquidates | Deed::RemovesAttacker { .. }, _) => headline!(
                "Take with {best}, rather than defend",
                "Under attack, look at {best} first",
                "When {piece} is attacked, you need not prop it up. A capture meets the threat and costs no time."
            ),
            // Whoever moved the piece that is attacked has seen to it.
            (Deed::Rescues, _) if self.mover == self.subject => self.plain(),
            (deed, _) if deed.is_defensive() && act.ply == 0 && deed != Deed::StopsMate => {
                headline!(
                    "See to {piece} first",
                    "Look after the {kind} with {best}",
                    "Before you go on with your own plan, ask what {them} is pressing. Here it is {piece}."
                )
            }
            (Deed::Breaks { .. }, _) => headline!(
                "The moment for {best}",
                "Strike at {piece} with {best}",
                "A pawn centre grows stronger with every move that you leave it alone. Challenge {piece} as soon as you can."
            ),
            (Deed::Pins(_), _) => headline!(
                "Pin {piece} with {best}",
                "Look for the pin: {best}",
                "A pinned piece guards less than it seems to. Look for a pin before a routine move: here the {kind} is the target."
            ),
            (Deed::JoinsAttack | Deed::ThreatensMate { .. } | Deed::Storms, _) => headline!(
                "Go for the king with {best}",
                "Keep up the attack: {best}",
                "An attack lives on time. Bring more force towards the enemy king before you play a move like {played}."
            ),
            (Deed::Harries { .. }, _) => headline!(
                "Go after {piece} with {best}",
                "While the bishop can be hit, play {best}",
                "A pair of bishops works well together. When you can trade one of them off, look at that before a routine move."
            ),
            (Deed::Castles, _) => headline!(
                "Castle before {played}",
                "The king first: {best}",
                "Get your king out of the centre before the lines open. {played} can wait."
            ),
            (_, Kind::Centre) => headline!(
                "Play in the centre with {best}",
                "The centre first: {best}",
                "When the centre is there for the taking, other moves can wait. Look at {best} before {played}."
            ),
            (_, Kind::Initiative)
                if act.ply == 0
                    && self.subject.role != Role::King
                    && self.subject.color != self.mover.color =>
            {
                headline!(
                    "{best} comes with a threat to {piece}",
                    "Look for a move with a threat: {best}",
                    "A useful move that also attacks something is a free one. Here {piece} is the target."
                )
            }
            _ => self.plain(),
        }
    }
}
