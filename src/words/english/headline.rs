//! A page's title, rule and lesson. They speak of moves, and of no piece but the moral's.

use shakmaty::Role;

use super::voice::{Voice, bare, name, placed, short, the};
use crate::analysis::cause::{Branch, Kind, Opened, Oversight, Point};
use crate::board::contrast::Act;
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::line::Line;
use crate::board::pieces::Placed;
use crate::board::tactics::{Device, Exposure, Win};
use crate::chess::Side;
use crate::facts::limits;
use crate::words::account::{Account, Claim, Part};

/// What a page teaches.
pub struct Moral<'a> {
    pub account: &'a Account,
    pub point: Point,
    /// The piece that it turns on, and the one that the played move moves. Both are on the diagram.
    pub subject: Placed,
    pub mover: Placed,
}

pub struct Headline {
    pub title: String,
    pub rule: String,
    pub lesson: String,
}

macro_rules! headline {
    ($title:literal, $rule:literal, $lesson:literal $(,)?) => {
        Headline { title: format!($title), rule: format!($rule), lesson: format!($lesson) }
    };
}

/// The words that all headlines are made of.
struct Terms<'a> {
    line: &'a Line,
    /// The played move, its reply and the better move.
    played: String,
    reply: String,
    best: String,
    them: Side,
    subject: Placed,
    mover: Placed,
}

impl Voice {
    pub(in crate::words) fn headline(self, moral: &Moral) -> Option<Headline> {
        let &Moral { account, point, subject, mover } = moral;
        let (line, better) = (account.line(Branch::Played)?, account.line(Branch::Better)?);
        let (played, reply, best) = (bare(line, 0), bare(line, 1), bare(better, 0));
        let terms =
            Terms { line, played, reply, best, them: (!self.player).into(), subject, mover };
        let trusts_pin =
            account.part(Part::Fault).any(|(it, _)| matches!(it.claim, Claim::TrustsPin(_)));
        let Terms { played, reply, best, them, .. } = &terms;
        let mut headline = match point {
            _ if self.is_scouting() => terms.scouting(account.has(Part::Punishment)),
            _ if account.theory().is_some() => headline!(
                "{played} is a choice, and it has a price",
                "Learn the lines after {played}, or play {best}",
                "{played} is theory, not a slip. Judge it by your results: if they stay poor, {best} is the safer way."
            ),
            Point::Loses { .. } if trusts_pin => {
                let piece = placed(subject);
                headline!(
                    "The {piece} only looks pinned",
                    "No {played}: the {piece} can take back",
                    "Only a pin to the king forbids a move. Before you trust any other, look at the checks that follow if you take what stands behind."
                )
            }
            Point::Loses { win, oversight, .. } => terms.loses(&win, oversight),
            Point::Mated if account.has(Part::Asks) => headline!(
                "{them} threatens mate with {reply}",
                "Stop {reply} first, with {best}",
                "Before you go on with your own plan, look at every check that {them} has. Here {reply} decides the game."
            ),
            Point::Mated => headline!(
                "{played} allows mate",
                "No {played}, because of {reply}",
                "Before you move, look at every check that {them} will have afterwards. Here {reply} decides the game."
            ),
            Point::MissedMate => headline!(
                "There is a mate with {best}",
                "Checks first: {best} mates",
                "When the enemy king is short of squares, look at every check before anything else. Here {best} decides the game."
            ),
            Point::Misses(win) => terms.misses(&win),
            Point::Flawed(flaw) => terms.flawed(flaw),
            Point::Concedes(act) => terms.concedes(act),
            Point::Neglects(act) => terms.neglects(act),
            Point::Stalemate | Point::PerpetualCheck => headline!(
                "{played} lets {them} escape with a draw",
                "Keep the win with {best}",
                "When you are winning, ask how {them} could still draw. After {played} there is a way."
            ),
            Point::Unknown => terms.plain(),
        };
        let name = account.theory().or(account.name_in(Part::Name));
        let named = name.map(|name| format!("{name}: {}", headline.title));
        headline.title =
            named.filter(|it| it.chars().count() <= limits::TITLE).unwrap_or(headline.title);
        Some(headline)
    }
}

impl Terms<'_> {
    fn plain(&self) -> Headline {
        let Self { played, best, .. } = self;
        headline!(
            "{best} rather than {played}",
            "Here, play {best}",
            "Play through both lines on a board, and remember {best} for this position."
        )
    }

    fn scouting(&self, is_punished: bool) -> Headline {
        let Self { played, reply, best, .. } = self;
        match is_punished {
            true => headline!(
                "Punish {played} with {reply}",
                "If {played}, play {reply}",
                "Steer for this position and have {reply} ready. Know what you would do against {best} too."
            ),
            false => headline!(
                "Your opponent misses {best}",
                "Expect {played}, but be ready for {best}",
                "Steer for this position: with {played} your opponent gets less from it than {best} would give."
            ),
        }
    }

    fn loses(&self, win: &Win, oversight: Oversight) -> Headline {
        let Self { played, reply, best, them, .. } = self;
        let (piece, mover) = (the(self.subject), short(self.mover));
        let square = self.line.step(0).map_or(self.mover.square, |step| step.piece.square);
        let (blow, device) = (bare(self.line, win.ply), noun(win.device));
        match oversight {
            Oversight::Square => headline!(
                "The {mover} is not safe on {square}",
                "No {played} while {reply} is possible",
                "Before you let go of a piece or pawn, count who attacks its new square and who defends it. On {square} the count is against you."
            ),
            Oversight::Capture if win.capture == 1 => headline!(
                "{played} loses more than it takes",
                "Count all the captures on {square} before {played}",
                "Before you take, follow the captures to the end and add up what each side gets. Here {reply} leaves {them} ahead."
            ),
            Oversight::Capture => headline!(
                "{played} walks into {reply}",
                "Look at the board after {played} {reply}",
                "An exchange is not over when both sides have taken. Picture the board after {reply}, and ask what {them} attacks then."
            ),
            Oversight::Threat if win.capture == 1 => headline!(
                "See to {piece} first",
                "Meet the threat of {reply} with {best}",
                "Before you go on with your own plan, ask what {them} can take. Here it is {piece}."
            ),
            Oversight::Threat => headline!(
                "{them} threatens {reply}",
                "Meet the threat of {reply} with {best}",
                "Before you go on with your own plan, ask what {them} would play if you passed. Here it is {reply}, with a {device}."
            ),
            Oversight::Guard(Opened::Left) => headline!(
                "The {mover} is needed to guard {piece}",
                "No {played} while {reply} is possible",
                "Before you move a piece or pawn, ask what job it is doing. Here the {mover} looks after {piece}."
            ),
            Oversight::Guard(_) => headline!(
                "{played} exposes {piece}",
                "No {played} while {reply} would follow",
                "Every move opens some lines and closes others. Check them before you play it: here {piece} pays."
            ),
            Oversight::Tactic if win.ply == 1 && win.device.is_named() => headline!(
                "{played} allows the {device} {blow}",
                "Look for {blow} before you play {played}",
                "Picture the board after your move, and try each check, capture and threat for {them}. Here {blow} wins material."
            ),
            Oversight::Tactic => headline!(
                "{played} runs into {reply}",
                "Look for {reply} before you play {played}",
                "Picture the board after your move, and follow each forcing reply to its end. Here {reply} wins material for {them}."
            ),
        }
    }

    fn misses(&self, win: &Win) -> Headline {
        let (Self { best, .. }, piece, device) = (self, placed(self.subject), noun(win.device));
        match win.device {
            Device::Exposed(_) if win.capture == 0 => headline!(
                "The {piece} is there to be taken",
                "Look at captures first: {best}",
                "Before a quiet move, count the attackers and defenders of everything that you can take. Here the {piece} falls."
            ),
            _ => headline!(
                "{best} wins material by a {device}",
                "Look at forcing moves first: {best}",
                "Before a quiet move, follow each of your checks, captures and threats to its end. Here {best} wins material."
            ),
        }
    }

    fn flawed(&self, flaw: Flaw) -> Headline {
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
            Flaw::RimKnight | Flaw::Retreats | Flaw::KingStrays => headline!(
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
                    "In the opening each move should bring out a piece or fight for the centre. {best} does, and {played} does not."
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

    fn concedes(&self, act: Act) -> Headline {
        let Self { played, best, them, .. } = self;
        let (blow, kind) = (bare(self.line, act.ply), short(self.subject));
        match (act.deed, Point::Concedes(act).kind()) {
            (Deed::Chases { .. } | Deed::Attacks { .. } | Deed::AttacksTwo { .. }, _) => headline!(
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

    fn neglects(&self, act: Act) -> Headline {
        let Self { played, best, them, .. } = self;
        let (piece, kind) = (the(self.subject), name(self.subject.role));
        match (act.deed, Point::Neglects(act).kind()) {
            (Deed::Liquidates | Deed::RemovesAttacker { .. }, _) => headline!(
                "Take with {best}, rather than defend",
                "Under attack, look at {best} first",
                "When {piece} is attacked, you need not prop it up. A capture meets the threat and costs no time."
            ),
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
                if self.subject.role != Role::King && self.subject.color != self.mover.color =>
            {
                headline!(
                    "{best} gains time on {piece}",
                    "Look for a move with a threat: {best}",
                    "A useful move that also attacks something is a free one. Here {piece} is the target."
                )
            }
            _ => self.plain(),
        }
    }
}

fn noun(device: Device) -> &'static str {
    match device {
        Device::Fork { .. } => "fork",
        Device::Pin(_) | Device::Exposed(Exposure::PinnedGuard(_)) => "pin",
        Device::Skewer { .. } => "skewer",
        Device::Discovered { .. } => "discovered attack",
        Device::Trapped { .. } | Device::Hunted { .. } => "trap",
        Device::MateThreat { .. } => "mate threat",
        Device::Promotion => "promotion",
        _ => "combination",
    }
}
