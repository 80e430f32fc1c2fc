//! The headlines of what a move allows or neglects.

use shakmaty::Role;

use super::{Headline, Terms};
use crate::analysis::cause::{Kind, Point};
use crate::board::contrast::Act;
use crate::board::deeds::Deed;
use crate::words::english::voice::{bare, name, short, the};

impl Terms<'_> {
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
