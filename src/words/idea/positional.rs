//! The idea where no material is at stake: the cause, the reply, and what that leads to.

use shakmaty::Position;

use super::better::better;
use super::tactical::objection;
use super::{Text, played, regained, story};
use crate::base::phrase::list;
use crate::board::aims::Aim;
use crate::board::features::{Contrast, contrast};
use crate::board::flaws::Flaw;
use crate::board::gains::{Gain, GainKind};
use crate::board::lapse::lapse;
use crate::board::point::{Point, TELLING};
use crate::board::tactics::explain;
use crate::board::timing::Window;
use crate::words::reason::Reason;
use crate::words::voice::{bare, material, moves, mv, name, sentence, which};
use crate::words::{Page, clauses};

/// A flaw of this weight is told even on a page that is about the better move.
const WORTH_ADDING: i32 = 50;

pub fn write(page: &Page) -> Text {
    let (v, reading) = (page.voice, &page.reading);
    let (bad, opponent) = (&reading.bad, !v.player);
    let (played, reply) = (played(page), mv(bad, 1));
    let mut gains = conceded(page);
    let at_once = gains.first().copied().filter(|gain| gain.ply == 1);
    gains.retain(|gain| gain.ply > 1);
    let blow = at_once.map(|gain| {
        match explain(bad, 1).filter(|_| matches!(gain.kind, GainKind::Takes { .. })) {
            Some(capture) => clauses::tactic(v, bad, &capture),
            None => clauses::gain(v, bad, opponent, gain),
        }
    });

    let mut text = Text::new();
    let bite = blow.clone().or_else(|| clauses::bite(v, bad, 1).filter(|_| !bad.takes_back(1)));
    let bite_is_told = bite.is_some();
    match (cause(page, at_once), bite) {
        (Some(cause), bite) => {
            text.push((0, sentence(&format!("{played} {cause}"))));
            let answer = match cause.contains(&reply) {
                true => blow.map(|blow| format!("That move also {blow}.")),
                false => answer(page, bite),
            };
            text.extend(answer.map(|answer| (0, answer)));
        }
        (None, Some(bite)) => text.push((0, objection(page, &played, &bite))),
        (None, None) => {
            let merit = clauses::merit(v, bad, &page.diagnosis.merits);
            let does = merit.map(|merit| format!("{merit}, but ")).unwrap_or_default();
            let leaves = match bad.step(1) {
                Some(_) if bad.takes_back(1) => format!("is simply met by {reply}"),
                Some(step) if step.after.is_check() => format!("allows {reply}"),
                Some(_) => format!("leaves {} time for {reply}", v.who(opponent)),
                None => "is not the most useful move here".to_owned(),
            };
            text.push((0, sentence(&format!("{played} {does}{leaves}"))));
        }
    }
    let trick = regained(v, bad, 1).filter(|_| bite_is_told);
    text.extend(trick.map(|told| (0, told)));
    let named = |text: &Text| text.iter().any(|(_, told)| told.contains(&reply));
    text.extend(too_late(page, named(&text)).map(|late| (1, late)));
    let told = story::tell(v, bad, opponent, &gains, if named(&text) { 2 } else { 1 });
    if told.is_empty() && !text.iter().any(|(_, told)| names_a_reply(page, told)) {
        text.extend(free_hand(page).map(|plan| (3, plan)));
    }
    let is_topic = |gain: &Gain| page.topic() == Some(&Point::Allows(*gain));
    text.extend(gains.iter().map(|gain| if is_topic(gain) { 0 } else { 3 }).zip(told));
    if let Some(&Point::Flawed(Flaw::Grab { ply })) = page.topic()
        && !text.iter().any(|(_, told)| told.contains(&mv(bad, ply)))
    {
        text.push((0, format!("With {} the pawn is won back.", mv(bad, ply))));
    }
    text.extend(reading.lost.iter().map(|win| {
        (
            1,
            format!(
                "By the end of the line {} lost {}.",
                v.does(v.player, "have"),
                material(&win.spoils)
            ),
        )
    }));
    let (worse, gained) = match difference(page) {
        Some(Contrast::Worse(feature)) => {
            let way = (!text.iter().any(|(_, told)| told.contains(&mv(bad, bad.plies() - 1))))
                .then(|| format!("After {}", moves(bad, 1, bad.plies())));
            let way = way.filter(|_| bad.plies() <= 5).unwrap_or("Where the line ends,".to_owned());
            (Some(format!("{way} {}.", clauses::feature(v, &feature))), None)
        }
        Some(Contrast::Better(feature)) => {
            (None, Some(format!("Where that line ends, {}.", clauses::feature(v, &feature))))
        }
        Some(Contrast::Room { bad: [less, against], good: [more, theirs] }) => {
            let (whose, other, played) = (v.whose(v.player), v.whose(opponent), bare(bad, 0));
            let room = format!(
                "Where that line ends, {whose} pieces have {more} squares to {other} {theirs}; \
                 after {played} it is {less} to {against}."
            );
            (None, Some(room))
        }
        None => (None, None),
    };
    text.extend(worse.map(|worse| (1, worse)));
    text.extend(better(page));
    text.extend(gained.map(|gained| (1, gained)));
    text
}

pub fn reason(page: &Page) -> Reason {
    let is_flawed = page.flaw().is_some_and(|flaw| flaw != Flaw::OtherSquare);
    let is_gained = matches!(page.topic(), Some(Point::Forgoes(_)));
    if page.reading.lost.is_some()
        || page.reading.won.as_ref().is_some_and(|it| it.spoils.given.is_empty())
    {
        Reason::Material
    } else if is_flawed || is_gained || !conceded(page).is_empty() || difference(page).is_some() {
        Reason::Position
    } else if page.diagnosis.points.iter().any(|(weight, _)| *weight >= TELLING) {
        Reason::Purpose
    } else {
        Reason::None
    }
}

/// The opponent's gains that are told.
fn conceded(page: &Page) -> Vec<Gain> {
    let (v, mut gains) = (page.voice, page.reading.conceded.clone());
    gains.sort_by_key(|&gain| page.topic() != Some(&Point::Allows(gain)));
    story::choose(v, &page.reading.bad, !v.player, &gains, 1, if v.novice { 2 } else { 3 })
}

/// How the ends of the two lines differ, where the moves in them show too little.
fn difference(page: &Page) -> Option<Contrast> {
    let (reading, gains) = (&page.reading, conceded(page));
    let is_plain = reading.lost.is_some()
        || reading.won.is_some()
        || gains.len() > 1
        || gains.iter().any(|gain| gain.kind.is_lasting());
    let found = contrast(&reading.bad, &reading.good).filter(|_| !is_plain)?;
    let is_needed = match found {
        Contrast::Worse(_) => true,
        Contrast::Better(_) => !reading.forgone.iter().any(|gain| gain.kind.is_lasting()),
        // Counting squares is the last resort.
        Contrast::Room { .. } => gains.is_empty(),
    };
    is_needed.then_some(found)
}

fn names_a_reply(page: &Page, text: &str) -> bool {
    let bad = &page.reading.bad;
    [1, 3].into_iter().any(|ply| ply < bad.plies() && text.contains(&mv(bad, ply)))
}

/// How the opponent goes on, where that gains nothing with a name.
fn free_hand(page: &Page) -> Option<String> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let is_free = |ply: &usize| bad.step(*ply).is_some_and(|step| step.is_unforced());
    let plies: Vec<usize> = [1, 3].into_iter().take_while(is_free).collect();
    let plan = list(&plies.iter().map(|&ply| mv(bad, ply)).collect::<Vec<_>>());
    let does = clauses::purpose(v, bad, *plies.last()?).map(|does| format!(", which {does}"));
    let (them, does) = (v.opponent, does.unwrap_or_default());
    Some(v.pick(texts![
        "{them} is free to go on with {plan}{does}.",
        "{them} uses the time for {plan}{does}.",
    ]))
}

/// What the played move does wrong or leaves undone, unless the reply says it all.
fn cause(page: &Page, at_once: Option<Gain>) -> Option<String> {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let by_reply = matches!(
        page.topic(),
        Some(Point::Allows(_) | Point::Neglects(Aim::Prevents | Aim::Covers { .. }))
    );
    if at_once.is_some_and(|gain| {
        matches!(gain.kind, GainKind::Takes { .. }) && page.topic() == Some(&Point::Allows(gain))
    }) {
        let win = explain(bad, 1)?;
        return clauses::lapse(v, bad, &win, lapse(bad, &win)?);
    }
    page.diagnosis.points.iter().find_map(|(weight, point)| match *point {
        Point::Flawed(Flaw::OtherSquare) if by_reply => None,
        Point::Flawed(flaw) => clauses::flaw(v, bad, flaw),
        Point::Neglects(aim) if !by_reply && *weight >= TELLING => {
            let neglect = clauses::neglect(v, good, bad, aim)?;
            let flaw = page
                .flaw()
                .filter(|flaw| flaw.weight() >= WORTH_ADDING)
                .and_then(|flaw| clauses::flaw(v, bad, flaw));
            let is_slow =
                matches!(page.flaw(), Some(Flaw::EarlyQueen | Flaw::MovesAgain | Flaw::SlowPawn));
            Some(match flaw {
                // One that names a reply is too long to share a sentence, and says more.
                Some(flaw) if names_a_reply(page, &flaw) => flaw,
                // Both would say that pieces are still at home.
                Some(flaw) if aim == Aim::Develops && is_slow => flaw,
                Some(flaw) => format!("{flaw}, and {neglect}"),
                None => match clauses::merit(v, bad, &page.diagnosis.merits) {
                    Some(merit) => format!("{merit}, but {neglect}"),
                    None => neglect,
                },
            })
        }
        _ => None,
    })
}

/// The reply and what it does. An idle reply is told only to a scout, who has to play it.
fn answer(page: &Page, bite: Option<String>) -> Option<String> {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (reply, them) = (bad.step(1).map(|_| mv(bad, 1))?, v.opponent);
    Some(match bite.or_else(|| clauses::purpose(v, bad, 1).filter(|_| v.scout())) {
        Some(does) if v.scout() => {
            let told = which(&reply, &does);
            v.pick(texts!["Answer {told}.", "Your move is {reply}: it {does}."])
        }
        None if v.scout() => format!("Answer {reply}."),
        Some(does) => {
            let told = which(&reply, &does);
            v.pick(texts![
                "{them} answers {told}.",
                "In reply, {reply} {does}.",
                "Now {reply} {does}."
            ])
        }
        None => return None,
    })
}

/// What the reply, which the text may have `named` already, does to the better move.
fn too_late(page: &Page, named: bool) -> Option<String> {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let (best, square, reply) = (bare(good, 0), good.step(0)?.piece.square, mv(bad, 1));
    let it = if named { "That move also".to_owned() } else { format!("The reply {reply}") };
    Some(match page.diagnosis.window? {
        Window::Escapes { piece } => {
            let (after, at) = (
                if named { "With that".to_owned() } else { format!("After {reply}") },
                piece.square,
            );
            format!(
                "{after} the {} has left {at}, and the moment for {best} has passed.",
                name(piece.role)
            )
        }
        Window::Guarded if named => {
            format!("With {square} covered, {best} is no longer as easy.")
        }
        Window::Guarded => format!("{it} covers {square}, so that {best} is no longer as easy."),
        Window::Occupied => {
            let noun = name(good.step(0)?.piece.role);
            format!("{it} takes {square} away from {} {noun}.", v.whose(v.player))
        }
        Window::Late if named => return None,
        Window::Late => {
            let has = v.does(!v.player, "have");
            v.pick(texts![
                "Playing {best} a move later is not the same, as by then {has} got in {reply}.",
                "The line goes on with {best} anyway, but only after {reply}.",
            ])
        }
    })
}
