//! "The idea": what the played move allows, what that costs, and what the better move does.

mod better;
mod positional;
pub(super) mod story;
mod tactical;

pub(super) use better::plan;
pub(super) use tactical::{collects, combination, mate, regained};

use crate::board::line::Line;
use crate::board::point::Point;
use crate::chess::{Score, Side};
use crate::facts::{Kind, limits};
use crate::words::reason::Reason;
use crate::words::voice::{Voice, bare, fit, mv, number, sentence};
use crate::words::{Page, clauses, verdict};

/// Sentences, each with how readily it is left out when the text is too long.
type Text = Vec<(u8, String)>;

/// An idea shorter than this has room for the two verdicts.
const THIN: usize = 200;

/// The idea, and by itself the sentence for it that counts games.
pub fn write(page: &Page) -> (String, Option<String>) {
    let mut text = Text::from_iter(opening(page).map(|opening| (2, opening)));
    text.extend(match page.story() {
        _ if let Some(gambit) = &page.gambit => tactical::gambit(page, gambit),
        Some(Point::Mated) => tactical::mated(page),
        Some(Point::MissedMate) => tactical::missed_mate(page),
        Some(Point::Loses(win, lapse)) => tactical::loses(page, win, *lapse),
        Some(Point::NoRecapture(taker)) => tactical::no_recapture(page, *taker),
        Some(Point::Misses(win)) => tactical::misses(page, win),
        _ => positional::write(page),
    });
    // Without the moves' numbers, which are longer for Black.
    let letters = text.iter().flat_map(|(_, sentence)| sentence.chars());
    if letters.filter(|&it| it != '.' && !it.is_ascii_digit()).count() < THIN {
        text.extend(stakes(page).map(|stakes| (5, stakes)));
    }
    text.extend(also_good(page).map(|also| (1, also)));
    let counted = other_moves(page);
    text.extend(counted.clone().map(|others| (2, others)));
    (fit(text, limits::IDEA), counted)
}

/// What the idea gives against the played move.
pub fn reason(page: &Page) -> Reason {
    match page.story() {
        Some(Point::Mated | Point::MissedMate) => Reason::Mate,
        Some(Point::Loses(..) | Point::NoRecapture(_) | Point::Misses(_)) => Reason::Material,
        _ => positional::reason(page),
    }
}

/// The played move as the subject of a sentence: `7...b5`, or `your usual 7...b5`.
fn played(page: &Page) -> String {
    let (v, played) = (page.voice, mv(&page.reading.bad, 0));
    let whose = v.whose(v.player);
    match page.case.usual {
        true if v.scout() => {
            v.pick(texts!["{whose} usual {played}", "{played}, {whose} usual choice,"])
        }
        true => v.pick(texts!["your usual {played}", "{played}", "{played}, your usual choice,"]),
        false if v.scout() => format!("{whose} {played}"),
        false => played,
    }
}

/// What sets the scene, where the page is not simply about one move of the reader's.
fn opening(page: &Page) -> Option<String> {
    let v = page.voice;
    let whose = v.whose(v.player);
    (page.case.kind == Kind::Drift).then(|| {
        sentence(&v.pick(texts![
            "no single move spoils {whose} games in this line, but here they start to slide",
            "{whose} set-up goes wrong slowly, and this is where it can be put right",
        ]))
    })
}

fn also_good(page: &Page) -> Option<String> {
    let (v, other) = (page.voice, page.case.also_good?);
    let line = Line::new(page.case.mistake.position, [other]);
    let also = line.step(0).map(|_| mv(&line, 0))?;
    let does = clauses::purpose(v, &line, 0).map(|does| format!(", which {does}"));
    Some(format!("About as good is {also}{}.", does.unwrap_or_default()))
}

/// Says that the page's games share the missed move, not the played one.
fn other_moves(page: &Page) -> Option<String> {
    let (v, case) = (page.voice, page.case);
    let (who, (played, best)) = (v.who(v.player), page.moves());
    let (others, games) = (number(case.other_moves), number(case.games));
    ((2..case.games).contains(&case.other_moves) && 4 * case.other_moves >= case.games).then(|| {
        v.pick(texts![
            "In {others} of the {games} games {who} chose some other move, and still missed {best}.",
            "The missed {best} is the common thread: in {others} of the {games} games {who} played \
             something else.",
            "It is not only {played}: {who} passed over {best} for other moves in {others} of the \
             {games} games.",
        ])
    })
}

/// A score as a clause: `you are slightly better`.
pub(super) fn standing(v: Voice, score: Score) -> String {
    match verdict(score) {
        level if level == "level" => "the game is level".to_owned(),
        other if v.is_you(v.reader) => {
            let side = Side::from(v.reader);
            other
                .replace(&format!("{side} is"), "you are")
                .replace(&format!("{side} mates"), "you mate")
        }
        other => other,
    }
}

/// The two verdicts, if they differ.
fn stakes(page: &Page) -> Option<String> {
    let (v, mistake) = (page.voice, &page.case.mistake);
    let (best, played) = (standing(v, mistake.best_score), standing(v, mistake.played_score));
    let (good, bad) = (bare(&page.reading.good, 0), bare(&page.reading.bad, 0));
    (best != played && !good.is_empty()).then(|| {
        v.pick(texts![
            "After {good} {best}; after {bad} {played}.",
            "With {bad} {played}, while with {good} {best}.",
        ])
    })
}
