//! "The idea": what the played move allows, what that costs, and what the better move does.

use shakmaty::{Color, Position};

use super::clauses::{self, lead_in};
use super::topic::Topic;
use super::voice::{Voice, bare, fit, list, material, moves, mv, name, sentence, the};
use super::{Page, verdict};
use crate::board::aims::{Aim, aims};
use crate::board::faults::{Flaw, flaw, opened_square};
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::board::men;
use crate::board::tactics::Win;
use crate::chess::Score;
use crate::chess::notation::numbered;
use crate::facts::{Kind, limits};

/// Sentences, each with how readily it is left out when the text is too long.
type Text = Vec<(u8, String)>;

/// An idea shorter than this has room for the two verdicts.
const THIN: usize = 330;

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

fn mated(page: &Page) -> Text {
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

fn missed_mate(page: &Page) -> Text {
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
    format!("{blow}, and after {rest} the {} is gone", name(win.victim.role))
}

fn loses(page: &Page, win: &Win, lapse: Option<String>) -> Text {
    let (v, bad) = (page.voice, &page.reading.bad);
    let (played, lost, them) = (played(page), material(&win.spoils), v.opponent);
    let mut text = Text::new();
    let cause = lapse.or_else(|| clauses::flaw(v, bad, flaw(bad, &page.reading.good)?));
    text.push((
        0,
        sentence(&match &cause {
            Some(cause) => format!("{played} {cause}"),
            None if page.case.kind == Kind::Drift => {
                format!("{played} lets {them} start collecting")
            }
            None => v.pick([
                format!("{played} runs into {}", mv(bad, 1)),
                format!("the trouble with {} is {}", mv(bad, 0), mv(bad, 1)),
            ]),
        }),
    ));
    // Where the win has no name, what the first blow does is the explanation.
    let first = page.reading.conceded.iter().find(|gain| gain.ply == 1 && win.ply > 1);
    let from = match first {
        Some(&gain) => {
            text.push((0, sentence(&clauses::gain(v, bad, !v.player, gain))));
            if matches!(gain.kind, GainKind::Chase { .. }) { 3 } else { 2 }
        }
        None => 1,
    };
    text.push((0, sentence(&combination(v, bad, from, win))));
    text.push((
        1,
        match page.reading.good_points {
            ..0 => format!("In all you lose {lost}, more than you need to."),
            _ if win.spoils.won == [win.victim.role] && win.spoils.given.is_empty() => v.pick([
                "You get no material back.".to_owned(),
                format!("That is {lost} lost."),
                format!("{them} keeps the extra {}.", name(win.victim.role)),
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

fn misses(page: &Page, win: &Win) -> Text {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let won = material(&win.spoils);
    let mut text = vec![(
        0,
        v.pick([
            format!("You can win {won} here."),
            format!("There is material to be won: {won}."),
        ]),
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
    let played = played(page);
    let target = good.at_start(win.victim, win.capture);
    let escape = bad.step(1).filter(|reply| Some(reply.was) == target);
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
        text.extend(told.first().map(|clause| (3, format!("In that line {clause}."))));
    }
    text
}

fn positional(page: &Page) -> Text {
    let (v, reading) = (page.voice, &page.reading);
    let (bad, them, played) = (&reading.bad, v.opponent, played(page));
    let flaw = flaw(bad, &reading.good);
    let fault = match opened_square(bad) {
        Some(square) if !matches!(flaw, Some(Flaw::ForfeitsCastling)) => {
            Some(format!("gives up a guard of {square}"))
        }
        _ => flaw.and_then(|flaw| clauses::flaw(v, bad, flaw)),
    };
    let mut gains = reading.conceded.clone();
    if let Topic::Allows(lead) = page.topic {
        gains.sort_by_key(|gain| *gain != lead);
    }
    gains.retain(|gain| gain.ply > 0);
    let mut told = story(v, bad, !v.player, &gains, 3).into_iter();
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
    let opening = match (fault, told.next()) {
        (Some(fault), Some(first)) => {
            text.push((0, sentence(&format!("{played} {fault}"))));
            if first.starts_with(char::is_numeric) {
                format!("{} {first}", v.pick(["then", "now", "in the main line"]))
            } else {
                first
            }
        }
        (Some(fault), None) => format!("{played} {fault}"),
        (None, Some(first)) if page.case.kind == Kind::Drift => {
            format!("{played} leaves {them} a free hand: {first}")
        }
        (None, Some(first)) => v.pick([
            format!("{played} lets {them} take over: {first}"),
            format!("the drawback of {} is that {first}", mv(bad, 0)),
            format!("{played} has a price: {first}"),
        ]),
        (None, None) if bad.plies() > 1 => {
            format!(
                "{played} gives {them} time for {}",
                list(
                    &bad.steps_of(!v.player)
                        .take(2)
                        .map(|step| mv(bad, step.ply))
                        .collect::<Vec<_>>()
                )
            )
        }
        (None, None) => format!("{played} is not the most useful move here"),
    };
    text.push((0, sentence(&opening)));
    let rest: Vec<String> = told.collect();
    if !rest.is_empty() {
        text.push((2, sentence(&rest.join(", and "))));
    }
    text.extend(reading.lost.iter().map(|win| {
        (1, format!("By {} you have lost {}.", mv(bad, win.capture), material(&win.spoils)))
    }));
    text.extend(better(page));
    text
}

/// The better move, what it does at once, and what it leads to.
fn better(page: &Page) -> Text {
    let (v, reading) = (page.voice, &page.reading);
    let (good, bad) = (&reading.good, &reading.bad);
    let Some(step) = good.step(0) else {
        return Text::new();
    };
    let best = mv(good, 0);
    let mut aims = aims(good, bad);
    if let Topic::Neglects(lead) = page.topic {
        aims.sort_by_key(|aim| *aim != lead);
    }
    aims.truncate(2);
    let does: Vec<String> =
        aims.iter().filter_map(|&aim| clauses::aim(v, good, bad, aim)).collect();
    let does = list(&does);
    let mut text = vec![(
        0,
        match page.case.kind {
            _ if does.is_empty() => format!("Better is {best}, with {} to follow.", plan(good))
                .replace(", with  to follow", ""),
            Kind::Drift => format!("The better plan starts with {best}, which {does}."),
            _ => v.pick([
                format!("Instead, {best} {does}."),
                format!("The right move is {best}, which {does}."),
                format!("Play {best}: it {does}."),
                format!("Compare {best}, which {does}."),
            ]),
        },
    )];
    let same_reply = bad.step(1).zip(good.step(1)).is_some_and(|(a, b)| a.played == b.played);
    let mut gains = reading.forgone.clone();
    let attacked = |gain: &Gain| {
        aims.iter().any(|aim| matches!(aim, Aim::Attacks { .. }))
            && matches!(gain.kind, GainKind::Chase { .. })
    };
    let retreat = gains.iter().find(|gain| gain.ply == 0 && attacked(gain)).and(good.step(1));
    gains.retain(|gain| gain.ply > 0);
    let told = story(v, good, v.player, &gains, if retreat.is_some() { 1 } else { 2 });
    if let Some(retreat) = retreat {
        text.push((
            2,
            format!(
                "The {} moves to {}, and you keep the move.",
                name(retreat.man.role),
                retreat.man.square
            ),
        ));
    }
    if same_reply && good.plies() > 2 && step.victim.is_none() {
        text.push((1, format!("If {} comes anyway, you have {}.", bare(good, 1), mv(good, 2))));
    }
    match &told[..] {
        [] if !does.is_empty()
            && !same_reply
            && good.plies() > 2
            && !aims
                .iter()
                .any(|aim| matches!(aim, Aim::Prepares { .. } | Aim::Reroutes { .. })) =>
        {
            text.push((
                4,
                v.pick([
                    format!("After {} you go on with {}.", mv(good, 1), plan(good)),
                    format!("The follow-up to {} is {}.", mv(good, 1), plan(good)),
                ]),
            ));
        }
        [] => {}
        _ => text.push((
            2,
            format!(
                "{} {}.",
                v.pick(["In that line", "Further on,", "As play goes on,"]),
                told.join(", and ")
            ),
        )),
    }
    text.extend(
        reading
            .won
            .iter()
            .map(|win| (3, format!("You even come out {} ahead.", material(&win.spoils))))
            .filter(|_| reading.won.as_ref().is_some_and(|win| win.spoils.given.is_empty())),
    );
    text
}

/// The player's next two moves.
fn plan(good: &Line) -> String {
    list(
        &[2, 4]
            .into_iter()
            .filter(|&ply| ply < good.plies())
            .map(|ply| bare(good, ply))
            .collect::<Vec<_>>(),
    )
}

/// The chief gains of a line as clauses, in the order in which they happen.
pub fn story(v: Voice, line: &Line, color: Color, gains: &[Gain], most: usize) -> Vec<String> {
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

fn is_lasting(gain: GainKind) -> bool {
    matches!(
        gain,
        GainKind::KingMoved { .. }
            | GainKind::Shelter { .. }
            | GainKind::Fianchetto { .. }
            | GainKind::Doubled { .. }
    )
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
