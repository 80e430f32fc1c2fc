//! What a move does, as a phrase that has the move for its subject.

use shakmaty::{Position, Role};

use super::voice::{Level, Voice, dots, name, placed, short, the};
use crate::board::deeds::Deed;
use crate::board::line::Step;
use crate::board::pieces::{self, Placed};

impl Voice {
    /// `your bishop on d6 and knight on f6`.
    pub(super) fn pair(self, [one, other]: [Placed; 2]) -> String {
        match one.role == other.role {
            true => format!(
                "{} {}s on {} and {}",
                self.whose(one.color),
                name(one.role),
                one.square,
                other.square
            ),
            false => format!("{} and {}", self.piece(one), placed(other)),
        }
    }

    /// `known` is the piece that the text has just named.
    pub(super) fn deed(self, step: &Step, deed: Deed, known: Option<Placed>) -> String {
        let (other, mover) = (!step.piece.color, name(step.piece.role));
        let (them, their) = (self.who(other), self.whose(other));
        let own = |piece: Placed| match known {
            Some(known) if known == piece => format!("the {}", name(piece.role)),
            _ => the(piece),
        };
        match deed {
            Deed::DrawsKingOut => {
                format!("gives up the {mover} to drag {their} king into the open")
            }
            Deed::DisplacesKing => format!("costs {them} the right to castle"),
            Deed::ThreatensMate { mater } => format!("threatens mate on {}", mater.square),
            Deed::AttacksTwo { targets } => format!("attacks {} at once", self.pair(targets)),
            Deed::Chases { target } if target.role == Role::Queen => {
                format!("gains time on {their} queen")
            }
            Deed::Chases { target } => {
                format!("drives {} from {}", self.kind(target), target.square)
            }
            Deed::Traps { target } => format!("leaves {} no safe square", self.piece(target)),
            Deed::Attacks { target } => format!("attacks {}", self.piece(target)),
            Deed::Uncovers { target, .. } => {
                format!("uncovers an attack on {}", self.piece(target))
            }
            Deed::Pins(pin) if self.level == Level::Beginner => {
                format!("ties {} to the {} behind it", self.piece(pin.front), name(pin.back.role))
            }
            Deed::Pins(pin) => {
                format!("pins {} to the {}", self.piece(pin.front), name(pin.back.role))
            }

            Deed::RemovesAttacker { ward } => format!("removes the attacker of {}", own(ward)),
            Deed::Liquidates => "meets the attack by taking first".to_owned(),
            Deed::TradesIntruder => format!(
                "gets rid of {their} advanced {}",
                step.victim.map_or("piece", |it| name(it.role))
            ),
            Deed::TakesCentrePawn
                if step
                    .victim
                    .is_some_and(|it| pieces::defenders(step.before.board(), it).is_empty()) =>
            {
                format!("picks off {their} undefended centre pawn")
            }
            Deed::TakesCentrePawn => format!("gets rid of {their} centre pawn"),
            Deed::KeepsPin(pin) => format!("keeps up the pin on {}", self.piece(pin.front)),
            Deed::Denies { visitor } => {
                format!("keeps {} out of {}", self.kind(visitor), visitor.square)
            }
            Deed::ReadiesCastling => "clears the way for castling".to_owned(),
            Deed::Challenges { target } => format!("challenges {}", self.piece(target)),
            Deed::StripsKing => format!("breaks up the pawns in front of {their} king"),
            Deed::Doubles { pawn, isolated } => {
                let how = if isolated { "doubled, isolated" } else { "doubled" };
                format!("leaves {them} with {how} {}s", short(pawn))
            }
            Deed::Isolates { pawn } => format!("leaves {them} with an isolated {}", short(pawn)),
            Deed::WinsBishopPair => "gains the pair of bishops".to_owned(),
            Deed::Simplifies => {
                format!("trades pieces while {} ahead in material", self.does(!other, "be"))
            }

            Deed::StopsMate => {
                let mate =
                    pieces::mate_threat(step.before).map(|mate| format!(" on {}", mate.to()));
                format!("stops the mate{}", mate.unwrap_or_default())
            }
            Deed::Rescues => format!("gets the {mover} out of the attack"),
            Deed::Guards { ward } => format!("guards {}", own(ward)),
            Deed::Shields { ward } => format!("blocks the attack on {}", own(ward)),
            Deed::Unpins { piece } => format!("breaks the pin on {}", own(piece)),

            Deed::Castles => "gets the king out of the centre".to_owned(),
            Deed::Develops if self.level == Level::Beginner => {
                "brings a new piece into play".to_owned()
            }
            Deed::Develops => "develops a piece".to_owned(),
            Deed::Frees { bishop } => format!("opens a path for {}", the(bishop)),
            Deed::Occupies => "claims a share of the centre".to_owned(),
            Deed::BuildsCentre => "sets up two pawns side by side in the centre".to_owned(),
            Deed::GainsSpace => "gains space in the centre".to_owned(),
            Deed::Breaks { target } => format!("strikes at {}", self.piece(target)),
            Deed::Prepares { pawn } => format!("prepares {}{}", dots(pawn.color), pawn.square),
            Deed::Supports { ward } => format!("backs up {}", own(ward)),
            Deed::Presses { target } => format!("puts pressure on {}", self.piece(target)),
            Deed::Outpost => format!("plants the {mover} where no pawn can drive it off"),
            Deed::HeadsFor { post } => format!("heads for the hole on {}", post.square),
            Deed::Harries { bishop } => format!("goes after {}", self.piece(bishop)),
            Deed::Invades => format!("finds the {mover} an active post"),
            Deed::TakesFile => {
                format!("puts the rook to work on the {}-file", step.piece.square.file())
            }
            Deed::SeventhRank => format!("gets the rook in among {their} pawns"),
            Deed::BarsCastling => format!("stops {them} from castling on the kingside"),
            Deed::Storms => format!("starts a pawn attack on {their} king"),
            Deed::JoinsAttack => format!("brings the {mover} into the attack on {their} king"),
            Deed::Activates => format!("gives the {mover} more room"),

            Deed::MakesPasser if self.level == Level::Club => "makes a passed pawn".to_owned(),
            Deed::MakesPasser => "makes a pawn that no enemy pawn can stop".to_owned(),
            Deed::PushesPasser => "sets the passed pawn running".to_owned(),
            Deed::Blockades { pawn } => format!("stops {their} passed {}", short(pawn)),
            Deed::Opposition => "takes the opposition".to_owned(),
            Deed::Centralises => "brings the king into play".to_owned(),
        }
    }
}
