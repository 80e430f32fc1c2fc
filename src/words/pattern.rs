//! What to recognise at the board: the men that matter, in words and as marks on the diagram.

use shakmaty::{Board, Chess, Position, Role, Square};

use super::Page;
use super::topic::{Topic, blow};
use super::voice::{Voice, bare, count, fit, list, name, sentence};
use crate::board::aims::{Aim, aims};
use crate::board::faults::{Flaw, Lapse};
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::board::men::{self, Man};
use crate::board::tactics::{Motif, Win};
use crate::facts::limits;

pub fn write(page: &Page) -> String {
    let (v, cast) = (page.voice, cast(page));
    let men = group(v, &cast);
    let cue = cue(page);
    let mut text = vec![(
        0,
        v.pick([
            format!("Look for {men}: {cue}."),
            format!("With {men}, {cue}."),
            format!("The signal is {men}: {cue}."),
        ]),
    )];
    text.extend(shared(page, &cast).map(|shared| (2, shared)));
    text.extend(exception(page).map(|exception| (1, exception)));
    fit(text, limits::PATTERN)
}

/// What follows from those men standing there.
fn cue(page: &Page) -> String {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let (played, best, reply) = (bare(bad, 0), bare(good, 0), bare(bad, 1));
    let then = |line: &Line, first: usize, ply: usize| match ply {
        _ if ply <= first => bare(line, first),
        _ => format!("{} and later {}", bare(line, first), bare(line, ply)),
    };
    match &page.topic {
        Topic::Loses(_, Some(Lapse::Ignores { ward, .. })) => {
            format!("the capture on {} is already a threat", ward.square)
        }
        Topic::Loses(win, _) => format!("{played} runs into {}", then(bad, 1, win.ply)),
        Topic::Allows(gain) => {
            format!("{played} is met by {}", then(bad, 1, blow(*gain)))
        }
        Topic::Misses(win) => format!("there is material to be won by {}", then(good, 0, win.ply)),
        Topic::Mated if bad.plies() > 1 => format!("{played} lets {reply} decide the game"),
        Topic::Neglects(Aim::Attacks { .. }) => format!("{best} comes with gain of time"),
        Topic::Neglects(Aim::Takes { victim } | Aim::Removes { victim }) => {
            format!("the capture on {} is the first thing to work out", victim.square)
        }
        Topic::Neglects(Aim::Break { .. }) => format!("the break {best} is ready"),
        _ => page.voice.pick([
            format!("think of {best} before {played}"),
            format!("the position calls for {best}"),
        ]),
    }
}

/// The men on the diagram that the page's idea turns on, the chief one first.
fn cast(page: &Page) -> Vec<Man> {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let mover = |line: &Line, ply| line.step(ply).and_then(|step| line.at_start(step.was, ply));
    let mut cast: Vec<Man> = match &page.topic {
        Topic::Loses(win, lapse) => {
            let mut cast = of_win(bad, win);
            match *lapse {
                Some(Lapse::Blocks { guard, .. }) => cast.push(guard),
                Some(Lapse::Ignores { .. }) | None => {}
                Some(_) => cast.extend(mover(bad, 0)),
            }
            cast
        }
        Topic::Misses(win) => of_win(good, win),
        Topic::Allows(gain) => of_gain(bad, *gain),
        Topic::NoRecapture(taker) => vec![*taker],
        Topic::Mated => {
            [mover(bad, 1), mover(bad, 3)].into_iter().flatten().chain(king(bad, 0)).collect()
        }
        Topic::MissedMate => mover(good, 0).into_iter().chain(king(good, 1)).collect(),
        Topic::Flawed(
            Flaw::ShutsIn { bishop: man }
            | Flaw::BlocksPawn { pawn: man }
            | Flaw::Closes { pawn: man },
        ) => mover(bad, 0).into_iter().chain([*man]).collect(),
        Topic::Flawed(_) => bad
            .step(0)
            .into_iter()
            .flat_map(|step| [Some(step.was), step.victim])
            .flatten()
            .collect(),
        Topic::Neglects(aim) => of_aim(*aim).into_iter().chain(mover(good, 0)).collect(),
        Topic::Choice => Vec::new(),
    };
    let spare = aims(good, bad).into_iter().filter_map(of_aim);
    for man in mover(good, 0).into_iter().chain(spare).chain(mover(bad, 1)).chain(mover(bad, 0)) {
        if cast.len() < 3 && !cast.contains(&man) {
            cast.push(man);
        }
    }
    let mut distinct = Vec::new();
    for man in cast {
        if man.stands_on(bad.board(0)) && !distinct.contains(&man) && distinct.len() < 4 {
            distinct.push(man);
        }
    }
    distinct
}

/// The king of the side to move at `ply`, on the diagram.
fn king(line: &Line, ply: usize) -> Option<Man> {
    Man::at(line.board(0), line.board(0).king_of(line.at(ply).turn())?)
}

fn of_win(line: &Line, win: &Win) -> Vec<Man> {
    let others = match win.motif {
        Motif::Fork { targets, .. } => targets.to_vec(),
        Motif::Pin(pin) | Motif::PinnedDefender(pin) => vec![pin.by, pin.front, pin.back],
        Motif::Skewer { front, .. } => vec![front],
        Motif::Discovered { by, target, .. } => vec![by, target],
        Motif::DefenderTaken { defender, .. }
        | Motif::DefenderChased { defender, .. }
        | Motif::Overloaded { defender, .. } => vec![defender],
        _ => Vec::new(),
    };
    let movers = [win.ply, win.capture]
        .map(|ply| line.step(ply).and_then(|step| line.at_start(step.was, ply)));
    let others = others
        .into_iter()
        .map(|man| line.at_start(man, win.ply + 1).or(line.at_start(man, win.ply)));
    [line.at_start(win.victim, win.capture), movers[0]]
        .into_iter()
        .chain(others)
        .chain([movers[1]])
        .flatten()
        .collect()
}

fn of_gain(line: &Line, gain: Gain) -> Vec<Man> {
    let ply = blow(gain);
    let Some(step) = line.step(ply) else {
        return Vec::new();
    };
    let mut cast = match gain.kind {
        GainKind::Chase { target, .. }
        | GainKind::Break { target, .. }
        | GainKind::Storm { target, .. } => vec![target],
        GainKind::Pin(pin) => vec![pin.front, pin.back],
        _ => step.victim.into_iter().collect(),
    };
    cast.push(step.was);
    // A push is only as strong as the pawns that back it.
    let board = step.before.board();
    if step.is_push() {
        cast.extend(men::men(
            board,
            men::attackers(board, step.man.square, step.man.color) & board.pawns(),
        ));
    }
    cast.into_iter().filter_map(|man| line.at_start(man, ply)).collect()
}

fn of_aim(aim: Aim) -> Option<Man> {
    match aim {
        Aim::Removes { victim }
        | Aim::Trades { victim }
        | Aim::Takes { victim }
        | Aim::OffersTrade { victim } => Some(victim),
        Aim::Break { target } | Aim::Attacks { target } => Some(target),
        Aim::Rescues { man } | Aim::Unpins { man } | Aim::Protects { ward: man } => Some(man),
        Aim::Presses { pawn } | Aim::Supports { pawn } => Some(pawn),
        Aim::Pins(pin) => Some(pin.front),
        Aim::Frees { bishop } => Some(bishop),
        _ => None,
    }
}

/// "White's pawns on e4 and f4 against your knight on f6".
fn group(v: Voice, cast: &[Man]) -> String {
    let side = |color| {
        let kinds = Role::ALL.into_iter().rev().filter_map(|role| {
            let mut same: Vec<Square> = cast
                .iter()
                .filter(|man| (man.color, man.role) == (color, role))
                .map(|man| man.square)
                .collect();
            same.sort_by_key(|square| square.file());
            let squares: Vec<String> = same.iter().map(Square::to_string).collect();
            let plural = if squares.len() > 1 { "s" } else { "" };
            (!squares.is_empty()).then(|| format!("{}{plural} on {}", name(role), list(&squares)))
        });
        let kinds: Vec<String> = kinds.collect();
        (!kinds.is_empty()).then(|| format!("{} {}", v.whose(color), list(&kinds)))
    };
    [side(!v.player), side(v.player)].into_iter().flatten().collect::<Vec<_>>().join(" against ")
}

fn shared(page: &Page, cast: &[Man]) -> Option<String> {
    let related = page.case.related;
    let common: Vec<Man> = cast
        .iter()
        .copied()
        .filter(|man| related.iter().all(|other| man.stands_on(other.board())))
        .collect();
    let others = count(related.len(), "similar position");
    (!related.is_empty()).then(|| match common.len() {
        0 => format!("The same advice holds in {others} of yours."),
        all if all == cast.len() => format!("They stand just so in {others} of yours."),
        _ => {
            let squares: Vec<String> = common.iter().map(|man| man.square.to_string()).collect();
            format!("It recurs in {others}, with {} unchanged.", list(&squares))
        }
    })
}

/// What differs in the nearest position in which the move was fine. That it is the reason is not claimed.
fn exception(page: &Page) -> Option<String> {
    let (v, here) = (page.voice, page.reading.bad.board(0));
    let only_in = |a: &Board, b: &Board| -> Vec<Man> {
        men::men(a, a.occupied()).into_iter().filter(|man| !man.stands_on(b)).collect()
    };
    let distance =
        |other: &&Chess| only_in(other.board(), here).len() + only_in(here, other.board()).len();
    let there =
        page.case.harmless.iter().filter(|other| distance(other) > 0).min_by_key(distance)?.board();
    let (mut came, gone, cast) = (only_in(there, here), only_in(here, there), cast(page));
    let former =
        |man: &Man| gone.iter().find(|old| (old.color, old.role) == (man.color, man.role)).copied();
    came.sort_by_key(|man| !former(man).is_some_and(|old| cast.contains(&old)));
    let changes: Vec<String> = match came.first() {
        Some(_) => {
            came.iter().take(2).map(|&man| format!("{} on {}", v.kind(man), man.square)).collect()
        }
        None => gone
            .iter()
            .take(2)
            .map(|man| format!("no {} on {}", name(man.role), man.square))
            .collect(),
    };
    Some(sentence(&format!(
        "but {} was fine in a similar position with {}",
        bare(&page.reading.bad, 0),
        list(&changes)
    )))
}

pub fn key_squares(page: &Page) -> Vec<Square> {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let landing = |line: &Line, ply| line.step(ply).map(|step| step.man.square);
    let focus = match &page.topic {
        Topic::Loses(win, _) => landing(bad, win.ply),
        Topic::Allows(gain) => landing(bad, blow(*gain)),
        Topic::Mated => landing(bad, 1),
        Topic::Misses(win) => landing(good, win.ply),
        _ => landing(good, 0),
    };
    let chief = cast(page).first().map(|man| man.square).filter(|&square| Some(square) != focus);
    focus.into_iter().chain(chief).collect()
}

/// The opponent's moves that the text is about, where the man that makes them is on the diagram.
pub fn threats(page: &Page) -> Vec<(Square, Square)> {
    let bad = &page.reading.bad;
    let plies = match &page.topic {
        Topic::Loses(win, _) => vec![1, win.ply],
        Topic::Allows(gain) => vec![blow(*gain)],
        Topic::Mated => vec![1],
        Topic::Misses(_) | Topic::MissedMate | Topic::NoRecapture(_) => Vec::new(),
        _ => page
            .reading
            .conceded
            .iter()
            .map(|gain| gain.ply)
            .filter(|ply| [1, 3].contains(ply))
            .take(1)
            .collect(),
    };
    let mut arrows: Vec<(Square, Square)> = Vec::new();
    for step in plies.into_iter().filter_map(|ply| bad.step(ply)) {
        let arrow = (step.was.square, step.man.square);
        let goes_on = arrows.last().is_some_and(|last| last.1 == arrow.0);
        if (step.was.stands_on(bad.board(0)) || goes_on) && !arrows.contains(&arrow) {
            arrows.push(arrow);
        }
    }
    arrows
}
