//! "The idea": what the played move allows, what that costs, and what the better move does.

mod better;
mod tactical;

use shakmaty::Color;

use crate::board::faults::{Flaw, flaw, opened_square};
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::chess::notation::numbered;
use crate::facts::{Kind, limits};
use crate::words::clauses::{self};
use crate::words::topic::Topic;
use crate::words::voice::{Voice, bare, fit, material, moves, mv, name, sentence};
use crate::words::{Page, verdict};
use better::better;
use tactical::{loses, mated, missed_mate, misses};

/// Sentences, each with how readily it is left out when the text is too long.
type Text = Vec<(u8, String)>;

/// An idea shorter than this has room for the two verdicts.
const THIN: usize = 250;

pub fn write(page: &Page) -> String {
    let mut text = match &page.topic {
        Topic::Mated => mated(page),
        Topic::MissedMate => missed_mate(page),
        Topic::Loses(win, lapse) => {
            let lapse = lapse.and_then(|l| clauses::lapse(page.voice, &page.reading.bad, win, l));
            loses(page, win, lapse)
        }
        Topic::NoRecapture(taker) => {
            let (v, played) = (page.voice, played(page));
            let mut text = vec![(
                0,
                format!(
                    "{} has just captured on {}, and {played} does not take back.",
                    v.opponent, taker.square
                ),
            )];
            text.extend(page.reading.lost.iter().map(|win| {
                let line = moves(&page.reading.bad, 1, page.reading.bad.plies().min(4));
                (1, format!("After {line} {} is still {} up.", v.opponent, material(&win.spoils)))
            }));
            text.extend(better(page));
            text
        }
        Topic::Misses(win) => misses(page, win),
        _ => positional(page),
    };
    if let Some(also) = page.case.also_good {
        text.push((
            4,
            format!("{} is just as good.", numbered(page.case.mistake.position, &[also])),
        ));
    }
    if text.iter().map(|(_, sentence)| sentence.len()).sum::<usize>() < THIN {
        text.extend(stakes(page).map(|stakes| (5, stakes)));
    }
    fit(text, limits::IDEA)
}

/// `7...b5`, or `your usual 7...b5`.
fn played(page: &Page) -> String {
    let played = mv(&page.reading.bad, 0);
    if !page.case.usual {
        return played;
    }
    page.voice.pick([
        format!("your usual {played}"),
        format!("{played}, your usual choice,"),
        played,
    ])
}

fn positional(page: &Page) -> Text {
    let (v, reading) = (page.voice, &page.reading);
    let (bad, them, played) = (&reading.bad, v.opponent, played(page));
    let flaw = flaw(bad, &reading.good);
    let fault = match opened_square(bad) {
        Some(square) if !matches!(flaw, Some(Flaw::ForfeitsCastling)) => bad
            .step(0)
            .map(|step| format!("takes your {} away from guarding {square}", name(step.was.role))),
        _ => flaw.and_then(|flaw| clauses::flaw(v, bad, flaw)),
    };
    let mut gains = reading.conceded.clone();
    if let Topic::Allows(lead) = page.topic {
        gains.sort_by_key(|gain| *gain != lead);
    }
    gains.retain(|gain| gain.ply > 0);
    let mut told = story(v, bad, !v.player, &gains, 3);
    // The story starts with the reply, unless the played move's flaw has named it already.
    let reply = mv(bad, 1);
    let named = fault.iter().chain(&told).any(|clause| clause.contains(&reply));
    if let Some(purpose) = clauses::purpose(v, bad, 1).filter(|_| !named) {
        told.insert(0, format!("{reply} {purpose}"));
    }
    let weighty =
        gains.iter().any(|gain| gain.ply == 1 && suits(v, gain) && gain.kind != GainKind::Castled);
    let mut told = told.into_iter();
    let mut text = Text::new();
    if page.case.kind == Kind::Drift {
        text.push((
            2,
            v.pick([
                "No one move spoils these games, but this is where they start to slide.",
                "This set-up goes wrong slowly, and here is the fork in the road.",
            ])
            .to_owned(),
        ));
    }
    match (fault, told.next()) {
        (Some(fault), first) => {
            text.push((0, sentence(&format!("{played} {fault}"))));
            text.extend(
                first.map(|first| (0, onward(v.pick(["Then", "Now", "In reply,"]), &first))),
            );
        }
        (None, Some(first)) if weighty => text.push((0, objection(page, &played, &first))),
        (None, Some(first)) if first.starts_with(&reply) => text.push((
            0,
            sentence(&format!("{played} is answered by {}", first.replacen(' ', ", which ", 1))),
        )),
        (None, first) => {
            let follows = if bad.plies() > 1 {
                format!("leaves {them} free to play {reply}")
            } else {
                "is not the most useful move here".to_owned()
            };
            text.push((0, sentence(&format!("{played} {follows}"))));
            text.extend(first.map(|first| (1, onward("Later,", &first))));
        }
    }
    let rest: Vec<String> = told.collect();
    if !rest.is_empty() {
        text.push((2, onward(v.pick(["After that,", "Next,", "Soon"]), &rest.join(", and "))));
    }
    text.extend(reading.lost.iter().map(|win| {
        (1, format!("By the end of the line you have lost {}.", material(&win.spoils)))
    }));
    text.extend(better(page));
    text
}

/// Sets what the opponent does against the played move.
fn objection(page: &Page, played: &str, clause: &str) -> String {
    let plain = mv(&page.reading.bad, 0);
    sentence(&match page.case.kind {
        Kind::Drift => format!("{played} leaves {} a free hand: {clause}", page.voice.opponent),
        _ => page.voice.pick([
            format!("the trouble with {plain} is that {clause}"),
            format!("{played} has a price: {clause}"),
            format!("{played} has a concrete drawback: {clause}"),
        ]),
    })
}

/// A sentence that carries the story on. It takes a link word so as not to open with a move number.
fn onward(link: &str, clause: &str) -> String {
    if clause.starts_with(char::is_numeric) {
        format!("{link} {clause}.")
    } else {
        sentence(clause)
    }
}

/// The chief gains of a line as clauses, in the order in which they happen.
fn story(v: Voice, line: &Line, color: Color, gains: &[Gain], most: usize) -> Vec<String> {
    let mut chosen: Vec<Gain> = Vec::new();
    for gain in gains.iter().filter(|gain| suits(v, gain)) {
        let told = |other: &Gain| other.ply == gain.ply || other.kind.is_like(gain.kind);
        if chosen.len() < most && !chosen.iter().any(told) {
            chosen.push(*gain);
        }
    }
    chosen.sort_by_key(|gain| gain.ply);
    chosen.into_iter().map(|gain| clauses::gain(v, line, color, gain)).collect()
}

/// Whether the player's games are decided by such things.
fn suits(v: Voice, gain: &Gain) -> bool {
    match gain.kind {
        GainKind::Isolated { .. } | GainKind::OpenFile { .. } => v.strong,
        GainKind::BishopPair => !v.novice || gain.ply <= 2,
        _ => true,
    }
}

/// The two verdicts, if they differ.
fn stakes(page: &Page) -> Option<String> {
    let (v, mistake) = (page.voice, &page.case.mistake);
    let words = |score| match verdict(score) {
        level if level == "level" => "the game is level".to_owned(),
        other => other.replace(&format!("{} is", !v.opponent), "you are"),
    };
    let (best, played) = (words(mistake.best_score), words(mistake.played_score));
    let (good, bad) = (bare(&page.reading.good, 0), bare(&page.reading.bad, 0));
    (best != played && !good.is_empty()).then(|| {
        v.pick([
            format!("After {good} {best}; after {bad} {played}."),
            format!("With {bad} {played}, while with {good} {best}."),
        ])
    })
}
