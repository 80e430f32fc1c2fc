//! The idea where mate or material is at stake.

use super::{Text, better, objection, onward, played, story, suits};
use crate::board::aims::aims;
use crate::board::faults::flaw;
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::board::men;
use crate::board::tactics::Win;
use crate::chess::Score;
use crate::words::Page;
use crate::words::clauses::{self, lead_in};
use crate::words::voice::{Voice, material, moves, mv, name, sentence, the};
use shakmaty::Position;

pub(super) fn mated(page: &Page) -> Text {
    let (v, bad) = (page.voice, &page.reading.bad);
    let mut text = Text::new();
    if let Some(mate) = men::mate_threat(bad.at(0)) {
        text.push((1, format!("{} is threatening mate on {}.", v.opponent, mate.to())));
    }
    text.push((
        0,
        sentence(&mate(
            v,
            bad,
            1,
            page.case.mistake.played_score,
            &format!("{} allows", played(page)),
        )),
    ));
    text.extend(better(page));
    text
}

pub(super) fn missed_mate(page: &Page) -> Text {
    let found = mate(page.voice, &page.reading.good, 0, page.case.mistake.best_score, "you have");
    vec![(0, sentence(&found)), (0, sentence(&format!("{} lets the chance go", played(page))))]
}

fn mate(v: Voice, line: &Line, from: usize, score: Score, lead: &str) -> String {
    let Some(last) = line.steps().next_back().filter(|last| last.after.is_checkmate()) else {
        let length = match score {
            Score::Mate { moves, .. } => format!(" in {moves}"),
            Score::Centipawns(_) => String::new(),
        };
        let start = if line.plies() > from {
            format!(", beginning {}", moves(line, from, from + 3))
        } else {
            String::new()
        };
        return format!("{lead} a forced mate{length}{start}");
    };
    let board = last.after.board();
    let support = men::men(board, men::defenders(board, last.man))
        .first()
        .map(|&man| format!(", backed by {},", the(man)));
    format!(
        "{lead} {}: the {}{} gives mate to {} king",
        moves(line, from, line.plies()),
        name(last.man.role),
        support.unwrap_or_default(),
        v.whose(!last.man.color)
    )
}

/// How the winner collects, from ply `from` of `line` on.
fn combination(v: Voice, line: &Line, from: usize, win: &Win) -> String {
    let blow = format!(
        "{}{} {}",
        lead_in(line, from, win.ply),
        mv(line, win.ply),
        clauses::tactic(v, line, win)
    );
    if win.capture == win.ply {
        return blow;
    }
    let rest = moves(line, win.ply + 1, win.capture + 1);
    format!(
        "{blow}, and after {rest} the {} {}",
        name(win.victim.role),
        v.pick(["is gone", "has fallen", "is lost"])
    )
}

pub(super) fn loses(page: &Page, win: &Win, lapse: Option<String>) -> Text {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (played, lost, them) = (played(page), material(&win.spoils), v.opponent);
    let mut text = Text::new();
    let cause = lapse.or_else(|| clauses::flaw(v, bad, flaw(bad, &page.reading.good)?));
    // Where the win comes later, what the first blow does is part of the explanation.
    let first = page.reading.conceded.iter().find(|gain| gain.ply == 1 && win.ply > 1);
    let mut blows: Vec<String> =
        first.iter().map(|&&gain| clauses::gain(v, bad, !v.player, gain)).collect();
    blows.push(combination(v, bad, 1 + blows.len(), win));
    match cause {
        Some(cause) => {
            text.push((0, sentence(&format!("{played} {cause}"))));
            text.push((0, onward(v.pick(["Now", "Then"]), &blows[0])));
        }
        None => text.push((0, objection(page, &played, &blows[0]))),
    }
    text.extend(blows.get(1).map(|blow| (0, onward("Next,", blow))));
    text.push((
        1,
        match page.reading.good_points {
            ..0 => format!("In all you lose {lost}; the better line gives up less."),
            _ if win.spoils.won == [win.victim.role] && win.spoils.given.is_empty() => v.pick([
                format!("You end the line {lost} worse off."),
                format!("That is {lost} lost."),
                format!("{them} has won {lost}."),
            ]),
            _ => v.pick([
                format!("When the captures are over, you have lost {lost}."),
                format!("In all, {them} wins {lost}."),
            ]),
        },
    ));
    let later = page
        .reading
        .conceded
        .iter()
        .find(|gain| is_lasting(gain.kind) && suits(v, gain) && gain.ply != 1);
    text.extend(
        later
            .map(|&gain| (4, format!("What is more, {}.", clauses::gain(v, bad, !v.player, gain)))),
    );
    text.extend(better(page));
    text
}

pub(super) fn misses(page: &Page, win: &Win) -> Text {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let won = material(&win.spoils);
    let mut text = vec![(
        0,
        v.pick([format!("You can win {won} here."), format!("The position offers you {won}.")]),
    )];
    let first = aims(good, bad).into_iter().find_map(|aim| clauses::aim(v, good, bad, aim));
    let from = match first.filter(|_| win.ply > 0) {
        Some(aim) => {
            text.push((0, format!("{} {aim}.", mv(good, 0))));
            1
        }
        None => 0,
    };
    text.push((0, sentence(&combination(v, good, from, win))));
    let later: Vec<Gain> =
        page.reading.forgone.iter().copied().filter(|gain| gain.ply > win.capture).collect();
    text.extend(
        story(v, good, v.player, &later, 1).first().map(|clause| (4, onward("Later", clause))),
    );
    let played = played(page);
    let target = good.at_start(win.victim, win.capture);
    let escape = bad.step(1).filter(|reply| Some(reply.was) == target && reply.victim.is_none());
    text.push((
        0,
        sentence(&match (escape, &page.reading.lost) {
            (_, Some(lost)) => format!(
                "{played} instead loses {}: {}",
                material(&lost.spoils),
                combination(v, bad, 1, lost)
            ),
            (Some(reply), _) => format!(
                "{played} gives the {} time to get away with {}",
                name(reply.was.role),
                mv(bad, 1)
            ),
            _ if bad.gained(v.player, bad.plies()) > 0 => format!("{played} settles for less"),
            _ => {
                v.pick([format!("{played} lets the chance go"), format!("{played} passes this up")])
            }
        }),
    ));
    if page.reading.lost.is_none() {
        let told = story(v, bad, !v.player, &page.reading.conceded, 1);
        text.extend(told.first().map(|clause| (3, onward("In that line", clause))));
    }
    text
}

fn is_lasting(gain: GainKind) -> bool {
    matches!(
        gain,
        GainKind::KingMoved { .. }
            | GainKind::Shelter
            | GainKind::Fianchetto { .. }
            | GainKind::Doubled { .. }
    )
}
