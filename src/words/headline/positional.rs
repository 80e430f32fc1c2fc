//! Headlines for a move that loses no material.

use super::Idea;
use crate::board::aims::Aim;
use crate::board::faults::Flaw;
use crate::board::gains::{Gain, GainKind};
use crate::words::Page;
use crate::words::topic::blow;
use crate::words::voice::{bare, name, the};
use shakmaty::Role;

pub(super) fn allows(page: &Page, gain: Gain, played: &str, best: &str) -> Option<Idea> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let them = v.opponent;
    let blow = bare(bad, blow(gain));
    let (title, advice) = match gain.kind {
        GainKind::Chase { by, target, .. } => (
            v.pick([format!("{blow} gains time on your {}", name(target.role)), format!("Your {} gets chased from {}", name(target.role), target.square)]),
            v.pick([
                format!("Before {played}, find a good square for your {} after {blow}. If there is none, change the move.", name(target.role)),
                format!("A {} that {them}'s {} can attack will have to move again, and that gives {them} a free move.", name(target.role), name(by.role)),
            ]),
        ),
        GainKind::Takes { victim } => (format!("{played} leaves your {} to be taken", name(victim.role)), format!("Before {played}, check what {blow} takes and what you would really get for it.")),
GainKind::KingMoved { .. } => (format!("{played} costs you the right to castle"), format!("While your king is in the centre, check how you would answer {blow} without moving it.")),
        GainKind::Sacrifice { victim, .. } => (format!("The sacrifice on {}", victim.square), format!("When {them}'s pieces point at {}, work out {blow} even though it gives up material.", victim.square)),
        GainKind::MateThreat { on } => (format!("{played} lets {them} aim at {on}"), format!("Count the men that can reach {on}, and keep enough at home to guard it.")),
        GainKind::Shelter => (format!("{played} opens up your king"), format!("With queens on the board, keep the pawns in front of your king. Check what {blow} does to them.")),
        GainKind::Fianchetto { .. } => ("Keep your fianchettoed bishop".to_owned(), format!("Once the pawn in front of it has moved, that bishop guards the holes. Do not let it go to {blow} lightly.")),
        GainKind::Storm { .. } => ("The h-pawn is coming".to_owned(), format!("When {them}'s h-pawn starts to run, decide how you will meet {blow} before you play anything slow.")),
        GainKind::Outpost { man } | GainKind::Post { man } => (
            format!("{them}'s {} lands on {}", name(man.role), man.square),
            format!("Before {played}, ask how you would get rid of a {} on {}.", name(man.role), man.square),
        ),
        GainKind::Space { pawn } | GainKind::Break { pawn, .. } => (
            v.pick([format!("{played} invites {blow}"), format!("Be ready for {blow}")]),
            v.pick([
                format!("When {them}'s {}-pawn is ready to advance, choose your move with {blow} in mind.", pawn.square.file()),
                format!("Ask which pawn move {them} wants next. If it is {blow}, {played} is no answer to it."),
            ]),
        ),
        GainKind::Pin(pin) => (format!("{played} allows the pin {blow}"), format!("With your {} in front of your {}, look for {blow} before you move.", name(pin.front.role), name(pin.back.role))),
        GainKind::Doubled { .. } | GainKind::Isolated { .. } => (format!("{played} spoils your pawns"), format!("Before you allow {blow}, picture your pawns once the captures are over.")),
        GainKind::BishopPair => (format!("{played} gives up the bishop pair"), "Part with a bishop only when you can name what you get for it.".to_owned()),
        GainKind::Centre => (format!("{played} hands over the centre"), format!("Do not let {them} put both centre pawns forward for free: keep {blow} in mind.")),
        _ => return None,
    };
    let rule = v.pick([
        format!("{played} allows {blow}; play {best}"),
        format!("Mind {blow}: play {best}, not {played}"),
        format!("Choose {best}, as {played} invites {blow}"),
    ]);
    Some(Idea(title, rule, advice))
}

pub(super) fn neglects(page: &Page, aim: Aim, played: &str, best: &str) -> Option<Idea> {
    let (v, good) = (page.voice, &page.reading.good);
    let (them, step) = (v.opponent, good.step(0)?);
    let moved = name(step.man.role);
    let (title, rule, advice) = match aim {
        Aim::Break { target } => (
            v.pick([format!("Strike at {} with {best}", target.square), format!("The moment for {best}")]),
            format!("Hit {} with {best} before {played}", target.square),
            v.pick([
                format!("Look at the pawn break before a slower move: {best} makes {them} decide about {} now.", target.square),
                format!("Left alone, {} only gets stronger. Challenge it with {best} while you can.", the(target)),
            ]),
        ),
        Aim::Castles => ("Castle first".to_owned(), format!("Castle before {played}"), format!("Get your king out of the centre with {best} before you start anything else.")),
        Aim::Occupies => (format!("Take the centre with {best}"), format!("Claim the centre: {best}, not {played}"), format!("When a centre pawn can safely go to {}, look at that before a move like {played}.", step.man.square)),
        Aim::Attacks { target } => (
            format!("{} the {} with {best}", if target.role == Role::Pawn { "Go after" } else { "Hit" }, name(target.role)),
            format!("Attack {} with {best}", the(target)),
            v.pick([
format!("Look for a useful move that also makes a threat: {best} obliges {them} to think about {}.", the(target)),
format!("An enemy piece that you can attack is a free move. Spot {} before you settle for {played}.", the(target)),
format!("Make {them} answer you: {best} gains the time that {played} gives away."),
]),
        ),
        Aim::Takes { victim } | Aim::Trades { victim } | Aim::Removes { victim } => {
            let same = page.reading.bad.step(0)?.victim == Some(victim);
            if same {
                (format!("Take on {} with the {moved}", victim.square), format!("On {}, take with {best}, not {played}", victim.square), format!("When two men can take on {}, picture the position after each before you choose.", victim.square))
            } else {
                (format!("The moment to take on {}", victim.square), format!("Take on {} first: {best}", victim.square), format!("Settle what happens on {} before a move like {played}: the capture may not be as good a move later.", victim.square))
            }
        }
        Aim::Develops => (format!("Bring out the {moved} first"), format!("Develop with {best} before {played}"), format!("While your {moved} is still on {}, getting it out is worth more than {played}.", step.was.square)),
        Aim::Rescues { man } => (format!("The right square for the {moved}"), format!("The attacked {moved} belongs on {}", step.man.square), format!("When {} is attacked, compare all its squares before you settle on a move.", v.man(man))),
        Aim::Protects { ward } => (format!("How to look after {}", ward.square), format!("Look after {} with {best}", ward.square), format!("When {} is attacked, list every way to meet the threat, and choose the most useful.", v.man(ward))),
        Aim::Prepares { ply } => (format!("{best} first, then {}", bare(good, ply)), format!("Prepare {} with {best}", bare(good, ply)), format!("Choose the move that serves your plan: {best} makes {} possible or stronger.", bare(good, ply))),
        Aim::Reroutes { ply } => {
            let goal = good.step(ply)?.man.square;
            (format!("The {moved} belongs on {goal}"), format!("Send the {moved} to {goal} with {best}"), format!("Find a piece its best square, then the route: {}, {}, {goal}.", step.was.square, step.man.square))
        }
        Aim::Prevents | Aim::Covers { .. } | Aim::KeepsGuard { .. } | Aim::Sidesteps { .. } => {
            let reply = bare(&page.reading.bad, 1);
            (format!("Think of {reply} first"), format!("Play {best} against {reply}"), format!("Ask what {them} wants to play next. It is {reply}, and {best} takes that into account."))
        }
        _ => return None,
    };
    Some(Idea(title, rule, advice))
}

pub(super) fn flawed(page: &Page, flaw: Flaw, played: &str, best: &str) -> Option<Idea> {
    let (v, step) = (page.voice, page.reading.bad.step(0)?);
    let (moved, to) = (name(step.man.role), step.man.square);
    let (title, rule, advice) = match flaw {
        Flaw::ForfeitsCastling => (
            "Keep the right to castle".to_owned(),
            "Leave the king".to_owned(),
            "A king that moves can never castle, so try every other move first.".to_owned(),
        ),
        Flaw::LoosensKing => (
            format!("{played} loosens your king"),
            "Keep the king's cover".to_owned(),
            format!(
                "A pawn cannot go back. Move the one on {} only for a clear gain.",
                step.was.square
            ),
        ),
        Flaw::HelpfulTrade { man } => (
            format!("The trade on {to} helps {}", v.opponent),
            format!("Do not trade on {to}"),
            format!("Before a trade, look at what takes back. This one improves {}.", v.kind(man)),
        ),
        Flaw::ReleasesTension | Flaw::Closes { .. } => (
            format!("Keep the tension: not {played}"),
            "Keep the tension".to_owned(),
            format!(
                "While two pawns attack each other, {} has to reckon with both the capture and the push. Do not decide too soon.",
                v.opponent
            ),
        ),
        Flaw::ShutsIn { bishop } => (
            format!("{played} shuts in your bishop"),
            "Keep the bishop free".to_owned(),
            format!("Before a pawn move, see what it does to the diagonal of {}.", v.man(bishop)),
        ),
        Flaw::BlocksPawn { pawn } => (
            format!("Do not block your {}-pawn", pawn.square.file()),
            format!("Keep the {}-pawn free", pawn.square.file()),
            format!(
                "Decide on your pawn moves first, then place the pieces around them. On {to} the {moved} is in the way."
            ),
        ),
        Flaw::RimKnight => (
            format!("The knight is offside on {to}"),
            format!("No knight on {to}"),
            format!(
                "From {to} a knight reaches four squares at most. Send it there only with a clear way back."
            ),
        ),
        Flaw::EarlyQueen { .. } => (
            format!("Too early for {played}"),
            "The queen can wait".to_owned(),
            format!(
                "While knights and bishops are at home, a queen move such as {played} needs a concrete reason."
            ),
        ),
        Flaw::Retreats => (
            format!("No need to retreat to {to}"),
            "Do not retreat".to_owned(),
            format!(
                "Your {moved} on {} is in no danger yet. Use the move for something else.",
                step.was.square
            ),
        ),
        Flaw::MovesAgain { .. } => (
            format!("One {moved} move too many"),
            format!("Leave the {moved}"),
            format!(
                "While other pieces are at home, move the same {moved} twice only for a concrete gain."
            ),
        ),
        Flaw::WingPawn { .. } => (
            format!("No time for {played}"),
            format!("Skip {played}"),
            format!(
                "A move like {played} takes a whole turn. Ask first whether the centre or your pieces need it more."
            ),
        ),
        Flaw::Trades { .. } => return None,
    };
    Some(Idea(title, format!("{rule}: play {best}"), advice))
}
