//! The title, the one-pager's rule and the lesson: the page's idea at three lengths.

use shakmaty::Role;

use super::Page;
use super::topic::Topic;
use super::voice::{bare, material, mv, name, placed, the};
use crate::board::aims::Aim;
use crate::board::faults::{Flaw, Lapse};
use crate::board::gains::{Gain, GainKind};
use crate::board::tactics::{Motif, Win};
use crate::facts::Kind;

/// Wordings for each field, the best first.
pub struct Headline {
    pub titles: Vec<String>,
    pub rules: Vec<String>,
    pub lessons: Vec<String>,
}

/// A title, a rule, and the advice that carries over to other positions.
struct Idea(String, String, String);

/// The first wording that fits and that no earlier page has; failing that, a numbered one.
pub fn fresh(choices: &[String], limit: usize, taken: &[&String]) -> String {
    let stem: String = choices.last().map_or("", String::as_str).chars().take(limit - 8).collect();
    let numbered = (2..).map(|number| format!("{stem} ({number})"));
    let mut wordings = choices.iter().cloned().chain(numbered);
    wordings.find(|text| text.chars().count() <= limit && !taken.contains(&text)).unwrap_or(stem)
}

pub fn write(page: &Page) -> Headline {
    let (v, reading) = (page.voice, &page.reading);
    let (played, best) = (bare(&reading.bad, 0), bare(&reading.good, 0));
    let (numbered, system) = (mv(&reading.bad, 0), page.case.system);
    let Idea(title, rule, advice) = idea(page, &played, &best).unwrap_or_else(|| {
        Idea(
            format!("Prefer {best} to {played}"),
            format!("Play {best} here, not {played}"),
            format!(
                "Set up this position and play through both lines until {best} comes to mind first."
            ),
        )
    });
    let mut titles = vec![
        title.clone(),
        format!("{title}: {numbered}"),
        format!("{}, not {numbered}", mv(&reading.good, 0)),
    ];
    if page.case.kind == Kind::Drift {
        titles = vec![
            format!("{system}: a plan with {best}"),
            format!("A better plan: {}", mv(&reading.good, 0)),
        ];
    }
    let here = v.pick([
        format!("Here that means {best}, not {played}."),
        format!("So {best} comes before any thought of {played}."),
        format!("In this position the move is {best}."),
    ]);
    let with_move =
        if advice.contains(&best) { advice.clone() } else { format!("{advice} {here}") };
    // Advice that an earlier page gave is not given twice in the same words.
    let remember = format!("When you reach for {numbered}, stop and look at {best} first.");
    Headline {
        titles,
        rules: vec![
            rule,
            format!("Play {best}, not {played}"),
            format!("{}, not {numbered}", mv(&reading.good, 0)),
        ],
        lessons: vec![with_move, advice, remember],
    }
}

fn idea(page: &Page, played: &str, best: &str) -> Option<Idea> {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let them = page.voice.opponent;
    Some(match &page.topic {
        Topic::Mated => Idea(
            format!("{played} allows mate"),
            format!("Guard your king with {best}"),
            format!(
                "Before every move, look at each check that {them} could give. After {played}, {} is the one that decides.",
                bare(bad, 1)
            ),
        ),
        Topic::MissedMate => Idea(
            format!("{best} leads to mate"),
            format!("Checks first: {best} leads to mate"),
            format!(
                "When your pieces are near the king, go through every forcing move, such as {best}, before a quiet one."
            ),
        ),
        Topic::NoRecapture(taker) => Idea(
            format!("Take back on {}", taker.square),
            format!("Take back on {} before {played}", taker.square),
            format!(
                "When {them} captures, look at taking back first. Put it off only for a move that forces the reply."
            ),
        ),
        Topic::Loses(win, lapse) => loses(page, win, *lapse, played, best)?,
        Topic::Misses(win) => {
            let victim = good.at_start(win.victim, win.capture).unwrap_or(win.victim);
            let advice = match win.motif {
                Motif::Fork { .. } => format!("Look for a move that attacks two things at once. {} does, and {them} cannot save both.", bare(good, win.ply)),
                Motif::Pin(pin) => format!("A pinned piece cannot run, so attack it. The one to go for here is {}.", the(pin.front)),
                Motif::Trapped { man } => format!("When an enemy {} is short of squares, look for a way to attack it.", name(man.role)),
                _ if win.capture == 0 => page.voice.pick([
                    format!("Before you go on with your own plan, try each capture. {} can be taken.", capital(&the(victim))),
                    format!("After each of {them}'s moves, ask what is no longer safe. This time it is {}.", the(victim)),
                ]),
                _ => format!("Work out the forcing moves before a routine one such as {played}: {best} ends by winning {}.", material(&win.spoils)),
            };
            Idea(
                format!("{best} wins {}", material(&win.spoils)),
                format!("Win the {} with {best}", name(victim.role)),
                advice,
            )
        }
        Topic::Allows(gain) => allows(page, *gain, played, best)?,
        Topic::Neglects(aim) => neglects(page, *aim, played, best)?,
        Topic::Flawed(flaw) => flawed(page, *flaw, played, best)?,
        Topic::Choice => return None,
    })
}

fn capital(text: &str) -> String {
    super::voice::sentence(text).trim_end_matches('.').to_owned()
}

fn loses(page: &Page, win: &Win, lapse: Option<Lapse>, played: &str, best: &str) -> Option<Idea> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (them, blow, reply, step) = (v.opponent, bare(bad, win.ply), bare(bad, 1), bad.step(0)?);
    let (lost, moved, at) = (name(win.victim.role), name(step.man.role), win.victim.square);
    let rule = v.pick([
        format!("Not {played}, because of {reply}: play {best}"),
        format!("{played} loses to {reply}; play {best}"),
        format!("Play {best}; {played} runs into {reply}"),
    ]);
    let rule = rule.replace("loses to", "allows");
    let (title, advice) = match (win.motif, lapse) {
        (Motif::Fork { by, targets: [a, b] }, _) => (
            format!("The {} fork on {}", name(by.role), by.square),
            format!("Before {played}, ask where {them}'s {} could attack two things at once. From {} it hits {} and {}.", name(by.role), by.square, a.square, b.square),
        ),
        (Motif::Pin(pin) | Motif::PinnedDefender(pin), _) => (
            format!("The pinned {}", placed(pin.front)),
            format!("A pinned {} can neither run nor defend. With your {} behind it, check what {blow} does.", name(pin.front.role), name(pin.back.role)),
        ),
        (Motif::Skewer { front, back, .. }, _) => (
            format!("{played} allows the skewer {blow}"),
            format!("With your {} and {} on one line, look for a move like {blow} that attacks along it.", name(front.role), name(back.role)),
        ),
        (Motif::Discovered { by, target, .. }, _) => (
            format!("The hidden attack from {}", by.square),
            format!("When only one of {them}'s men stands between {} and your {}, check every move that it has.", the(by), name(target.role)),
        ),
        (Motif::Trapped { man }, _) => (
            format!("Your {} gets trapped on {}", name(man.role), man.square),
            format!("Count your {}'s safe squares before {played}. After {blow} it has none.", name(man.role)),
        ),
        (Motif::DefenderTaken { defender, ward } | Motif::DefenderChased { defender, ward } | Motif::Overloaded { defender, ward }, _) => (
            format!("{blow} undermines your {}", placed(ward)),
            format!("A man is only as safe as its defender. Ask what becomes of {} once {} is gone from there.", ward.square, the(defender)),
        ),
        (Motif::MateThreat { target, .. }, _) => (
            format!("{blow} makes two threats"),
            format!("A threat of mate leaves no time to save anything else, so keep your {} out of its way.", name(target.role)),
        ),
        (_, Some(Lapse::Ignores { by, ward })) => (
            v.pick([format!("Your {} is under attack", placed(ward)), format!("Meet the threat to {}", ward.square)]),
            v.pick([
                format!("Ask what {them} is threatening before you choose a move. {} is aimed at {}.", capital(&the(by)), ward.square),
                format!("Count the attackers and defenders of {} before you go on with your own plan.", ward.square),
                format!("A threat comes before a plan: {played} has to wait while {reply} is in the air."),
            ]),
        ),
        (_, Some(Lapse::Unguards(square))) => (
            format!("Your {moved} is needed to guard {square}"),
            v.pick([
                format!("Before you move a {moved}, ask what it is guarding. From {} this one holds {square}.", step.was.square),
                format!("Every move leaves something behind: {played} leaves {square}."),
            ]),
        ),
        (_, Some(Lapse::Blocks { guard, ward })) => (
            format!("{played} cuts off the defence of {}", ward.square),
            format!("Check which lines a move closes. Your {} needs a clear path to {}.", name(guard.role), ward.square),
        ),
        (_, Some(Lapse::Uncovers { by, ward })) => (
            format!("Your {moved} is shielding {}", ward.square),
            format!("Before a man moves, look along the line that it opens. This one runs from {} to {}.", by.square, ward.square),
        ),
        (_, Some(Lapse::WalksIn)) if win.capture == 1 => (
            v.pick([format!("{at} is no safe square for your {moved}"), format!("{played} gives away {}", material(&win.spoils))]),
            v.pick([
                format!("Before you put a {moved} on {at}, count who attacks that square and who defends it."),
                format!("Picture the {moved} on {at} and try each of {them}'s captures, starting with {reply}."),
            ]),
        ),
        _ => (
            v.pick([format!("{played} costs {}", material(&win.spoils)), format!("How {played} loses the {lost} on {at}")]),
            v.pick([
                format!("Before {played}, follow {them}'s reply {reply} to the end: it is your {lost} on {at} that falls."),
                format!("Look one move past {played}. Once {them} has {reply}, your {lost} is in trouble."),
            ]),
        ),
    };
    Some(Idea(title, rule, advice))
}

fn allows(page: &Page, gain: Gain, played: &str, best: &str) -> Option<Idea> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let them = v.opponent;
    // The move to fear is the opponent's, even where the damage shows in the player's answer.
    let blow = bare(bad, gain.ply.saturating_sub(1) | 1);
    let (title, advice) = match gain.kind {
        GainKind::Chase { by, target, .. } => (
            v.pick([format!("{blow} gains time on your {}", name(target.role)), format!("Your {} gets chased from {}", name(target.role), target.square)]),
            v.pick([
                format!("Before {played}, find a good square for your {} after {blow}. If there is none, change the move.", name(target.role)),
                format!("A {} that {them}'s {} can attack will have to move again, and that gives {them} a free move.", name(target.role), name(by.role)),
            ]),
        ),
        GainKind::KingMoved { .. } => (format!("{played} costs you the right to castle"), format!("While your king is in the centre, check how you would answer {blow} without moving it.")),
        GainKind::Sacrifice { victim, .. } => (format!("The sacrifice on {}", victim.square), format!("When {them}'s pieces point at {}, work out {blow} even though it gives up material.", victim.square)),
        GainKind::MateThreat { on } => (format!("{played} lets {them} aim at {on}"), format!("Count the men that can reach {on}, and keep enough at home to guard it.")),
        GainKind::Shelter { .. } => (format!("{played} opens up your king"), format!("With queens on the board, keep the pawns in front of your king. Check what {blow} does to them.")),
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

fn neglects(page: &Page, aim: Aim, played: &str, best: &str) -> Option<Idea> {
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
            format!("Look for a useful move that also makes a threat: {best} obliges {them} to think about {}.", the(target)),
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

fn flawed(page: &Page, flaw: Flaw, played: &str, best: &str) -> Option<Idea> {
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
