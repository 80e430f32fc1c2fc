//! The idea where mate or material is at stake.

use shakmaty::{Board, Position, Role};

use super::better::{better, regain};
use super::{Text, played, story};
use crate::board::aims::{Aim, aims_at};
use crate::board::flaws::Flaw;
use crate::board::gains::GainKind;
use crate::board::lapse::Lapse;
use crate::board::line::{Line, Step};
use crate::board::motifs::Mate;
use crate::board::pieces::{self, Placed};
use crate::board::tactics::{Win, explain};
use crate::chess::Score;
use crate::words::voice::{Voice, capital, material, moves, mv, name, sentence, the, which};
use crate::words::{Page, clauses};

/// A mate of more half-moves than this is left to the printed line.
const LONGEST_MATE: usize = 7;

pub fn mated(page: &Page) -> Text {
    let (v, bad, played) = (page.voice, &page.reading.bad, played(page));
    let mate = mate(v, bad, 1, page.case.mistake.played_score);
    let cause = match pieces::mate_threat(bad.at(0)) {
        Some(threat) => {
            Some(format!("does not stop the attack on {}, where mate is threatened", threat.to()))
        }
        None => opens_king(page),
    };
    let mut text = match cause {
        Some(cause) => {
            vec![(0, sentence(&format!("{played} {cause}"))), (0, format!("There follows {mate}."))]
        }
        None => vec![(0, sentence(&format!("{played} allows {mate}")))],
    };
    text.extend(better(page));
    text
}

pub fn missed_mate(page: &Page) -> Text {
    let (v, played) = (page.voice, played(page));
    let mate = mate(v, &page.reading.good, 0, page.case.mistake.best_score);
    vec![
        (0, sentence(&format!("{played} lets {} king off the hook", v.whose(!v.player)))),
        (0, sentence(&format!("{} {mate}", v.does(v.player, "have")))),
    ]
}

/// What the played move does that has a bearing on its own king.
fn opens_king(page: &Page) -> Option<String> {
    let (played, reply) = (page.reading.bad.step(0)?, page.reading.bad.step(1)?);
    let covers = |board: &Board, piece: Placed| {
        board.attacks_from(piece.square).contains(reply.piece.square)
    };
    if played.was.role != Role::King
        && covers(played.before.board(), played.was)
        && !covers(played.after.board(), played.piece)
        && reply.victim != Some(played.piece)
    {
        return Some(format!(
            "takes the {} away from guarding {}",
            name(played.was.role),
            reply.piece.square
        ));
    }
    flaw(page).filter(|_| matches!(page.flaw(), Some(Flaw::OpensDiagonal | Flaw::LoosensKing)))
}

/// The mate that `line` gives from ply `from` on, as a noun phrase.
pub fn mate(v: Voice, line: &Line, from: usize, score: Score) -> String {
    let is_short = |last: &Step| last.after.is_checkmate() && last.ply < from + LONGEST_MATE;
    let Some(last) = line.steps().next_back().filter(is_short) else {
        let length = match score {
            Score::Mate { moves, .. } => format!(" in {moves}"),
            Score::Centipawns(_) => String::new(),
        };
        let start =
            (line.plies() > from).then(|| format!(", beginning {}", moves(line, from, from + 3)));
        return format!("a forced mate{length}{}", start.unwrap_or_default());
    };
    let (board, loser) = (last.after.board(), !last.piece.color);
    let beside = board.king_of(loser).is_some_and(|king| king.distance(last.piece.square) == 1);
    let guards = pieces::pieces_on(board, pieces::defenders(board, last.piece));
    let how = match (Mate::of(&last), guards.first().filter(|_| beside)) {
        (Some(Mate::BackRank), _) => {
            format!("{} king is shut in on the back rank by its own men", v.whose(loser))
        }
        (Some(Mate::Smothered), _) => {
            format!("{} king is smothered by its own men", v.whose(loser))
        }
        (None, Some(&guard)) => format!(
            "{} king cannot take the {}, which {} protects",
            v.whose(loser),
            name(last.piece.role),
            the(guard)
        ),
        (None, None) => format!("{} king has no way out of the check", v.whose(loser)),
    };
    format!("{}: {how}", moves(line, from, line.plies()))
}

/// The chief flaw of the played move, as a predicate.
fn flaw(page: &Page) -> Option<String> {
    clauses::flaw(page.voice, &page.reading.bad, page.flaw()?)
}

/// What the reply to the played move gains at once.
fn reply_gain(page: &Page) -> Option<String> {
    let gain = page.reading.conceded.iter().find(|gain| gain.ply == 1)?;
    Some(clauses::gain(page.voice, &page.reading.bad, !page.voice.player, *gain))
}

/// The reply with what it gains, or else with what it is for.
fn reply_does(page: &Page) -> Option<String> {
    let bad = &page.reading.bad;
    let does = reply_gain(page).or_else(|| clauses::bite(page.voice, bad, 1))?;
    Some(which(&mv(bad, 1), &does))
}

/// What the move at `win.ply` does, up to the capture that pays.
pub fn combination(v: Voice, line: &Line, win: &Win) -> String {
    let blow = clauses::tactic(v, line, win);
    if win.capture == win.ply {
        return blow;
    }
    let (rest, victim) = (moves(line, win.ply + 1, win.capture + 1), name(win.victim.role));
    format!("{blow}, and after {rest} the {victim} {}", v.pick(["is gone", "has fallen"]))
}

/// The combination as a sentence, with the moves that lead to it from ply `from`.
pub fn collects(v: Voice, line: &Line, from: usize, win: &Win) -> String {
    let (blow, does) = (mv(line, win.ply), combination(v, line, win));
    match moves(line, from, win.ply) {
        way if way.is_empty() => format!("{} {blow} {does}.", v.pick(["Now", "Then"])),
        way => format!("After {way} comes {}.", which(&blow, &does)),
    }
}

/// Why a capture that looks impossible works, as in the fork trick.
pub fn regained(v: Voice, line: &Line, capture: usize) -> Option<String> {
    aims_at(line, capture).into_iter().find_map(|aim| match aim {
        Aim::Regains { ply } => Some(regain(v, line, capture, &explain(line, capture + ply)?)),
        _ => None,
    })
}

/// Sets what the reply does against the played move.
pub fn objection(page: &Page, played: &str, blow: &str) -> String {
    let (v, reply) = (page.voice, mv(&page.reading.bad, 1));
    let told = which(&reply, blow);
    sentence(&match clauses::merit(v, &page.reading.bad, &page.diagnosis.merits) {
        Some(merit) if v.scout() => format!("{played} {merit}, but gives you {told}"),
        None if v.scout() => format!("{played} gives you {told}"),
        Some(merit) => v.pick(texts![
            "{played} {merit}, but allows {told}",
            "{played} {merit}, but {reply} {blow}"
        ]),
        None => v.pick(texts!["{played} allows {told}", "{played} runs into {told}"]),
    })
}

/// A gambit is a choice, so the page says only what the engine makes of it.
pub fn gambit(page: &Page, gambit: &str) -> Text {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (way, verdict) =
        (moves(bad, 1, bad.plies()), super::standing(v, page.case.mistake.played_score));
    let mut text = vec![
        (0, format!("{} is the {gambit}, so the material may be given on purpose.", mv(bad, 0))),
        (0, format!("The engine finds too little for it, and after {way} {verdict}.")),
    ];
    text.extend(better(page));
    text
}

pub fn loses(page: &Page, win: &Win, lapse: Option<Lapse>) -> Text {
    let (v, bad, played) = (page.voice, &page.reading.bad, played(page));
    let cause = lapse.and_then(|lapse| clauses::lapse(v, bad, win, lapse)).or_else(|| flaw(page));
    // Where the win comes later, what the first blow does is part of the explanation.
    let first = match win.ply {
        1 => Some(combination(v, bad, win)),
        _ if bad.takes_back(1) => None,
        _ => reply_gain(page).or_else(|| clauses::bite(v, bad, 1)),
    };
    let reply = mv(bad, 1);
    let mut text = Text::new();
    match (cause, &first) {
        (Some(cause), first) => {
            text.push((0, sentence(&format!("{played} {cause}"))));
            text.extend(first.iter().map(|does| match v.scout() {
                _ if cause.contains(&reply) => (0, format!("That move also {does}.")),
                true => (0, format!("Punish it with {}.", which(&reply, does))),
                false => (0, format!("{} {reply} {does}.", v.pick(["Now", "Then", "In reply,"]))),
            }));
        }
        (None, Some(does)) => text.push((0, objection(page, &played, does))),
        (None, None) => text.push((0, sentence(&format!("{played} allows {reply}")))),
    }
    if win.ply > 1 {
        let from = if text.iter().any(|(_, told)| told.contains(&reply)) { 2 } else { 1 };
        text.push((0, collects(v, bad, from, win)));
    }
    text.extend(regained(v, bad, win.capture).map(|told| (0, told)));
    text.push((1, toll(page, win)));
    let later = story::choose(v, bad, !v.player, &page.reading.conceded, 2, usize::MAX);
    text.extend(
        later
            .into_iter()
            .find(|gain| {
                gain.kind.is_lasting()
                    && gain.kind != GainKind::BishopPair
                    && gain.ply <= win.capture + 2
            })
            .map(|gain| {
                (
                    4,
                    format!(
                        "What is more, {} {}.",
                        mv(bad, gain.ply),
                        clauses::gain(v, bad, !v.player, gain)
                    ),
                )
            }),
    );
    text.extend(better(page));
    text
}

/// What the line costs in all.
fn toll(page: &Page, win: &Win) -> String {
    let (v, lost) = (page.voice, material(&win.spoils));
    let had_extra = pieces::balance(page.reading.bad.board(0), v.player) >= win.spoils.points();
    let (has, wins) = (v.does(v.player, "have"), v.does(!v.player, "win"));
    sentence(&match page.reading.good_points {
        ..0 => format!("in all, {wins} {lost}, which is more than the better line gives up"),
        _ if !win.settled => format!("where the line stops, {has} lost {lost}"),
        _ if win.spoils.won == [win.victim.role] && win.spoils.given.is_empty() => {
            let (victim, whose) = (name(win.victim.role), v.whose(v.player));
            match had_extra {
                true => format!("so much for {whose} extra {victim}"),
                false => v.pick(texts![
                    "the line shows no way to get the {victim} back",
                    "{wins} {lost}",
                    "where the line ends, the {victim} is still missing"
                ]),
            }
        }
        _ => {
            v.pick(texts!["when the captures are over, {has} lost {lost}", "in all, {wins} {lost}"])
        }
    })
}

pub fn no_recapture(page: &Page, taker: Placed) -> Text {
    let (v, played) = (page.voice, played(page));
    let has = capital(&v.does(!v.player, "have"));
    let mut text = vec![(
        0,
        format!("{has} just captured on {}, and {played} does not take back.", taker.square),
    )];
    text.extend(reply_does(page).map(|does| (1, format!("That gives time for {does}."))));
    text.extend(page.reading.lost.iter().map(|win| {
        (
            1,
            format!(
                "At the end of the line {} still won {}.",
                v.does(!v.player, "have"),
                material(&win.spoils)
            ),
        )
    }));
    text.extend(better(page));
    text
}

pub fn misses(page: &Page, win: &Win) -> Text {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let (played, won, best) = (played(page), material(&win.spoils), mv(good, 0));
    let mut text = vec![(
        0,
        sentence(
            &v.pick(texts!["{played} misses the chance to win {won}", "{played} passes up {won}"]),
        ),
    )];
    let first = match win.ply {
        0 => Some(combination(v, good, win)),
        _ => page.diagnosis.aims.first().and_then(|&aim| clauses::aim(v, good, bad, aim)),
    };
    let lead = match v.scout() {
        true => format!("The danger for you is {best}"),
        false => v.pick(texts!["The way to do it is {best}", "The move is {best}"]),
    };
    text.push((0, first.map_or(format!("{lead}."), |does| format!("{lead}: it {does}."))));
    if win.ply > 0 {
        text.push((0, collects(v, good, 1, win)));
    }
    let trick = regained(v, good, win.capture);
    let later = story::choose(
        v,
        good,
        v.player,
        &page.reading.forgone,
        win.capture + 1,
        usize::from(trick.is_none()),
    );
    text.extend(trick.map(|told| (0, told)));
    text.extend(
        story::tell(v, good, v.player, &later, win.capture + 1).into_iter().map(|told| (4, told)),
    );

    let (instead, reply) = (mv(bad, 0), mv(bad, 1));
    let target = good.at_start(win.victim, win.capture);
    let escape = bad.step(1).filter(|reply| Some(reply.was) == target && reply.victim.is_none());
    let sequel = match (escape, &page.reading.lost) {
        (_, Some(lost)) => Some(format!(
            "Worse, {instead} loses {} to {}.",
            material(&lost.spoils),
            moves(bad, 1, lost.capture + 1)
        )),
        (Some(step), _) => {
            Some(format!("After {instead} the {} gets away with {reply}.", name(step.was.role)))
        }
        _ if bad.takes_back(1) || bad.is_taken(1) => None,
        _ => reply_does(page).map(|does| format!("After {instead} there is time for {does}.")),
    };
    text.extend(sequel.map(|sequel| (1, sequel)));
    text
}
