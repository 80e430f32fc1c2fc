//! The title, the one-pager's rule and the lesson: the page's idea at three lengths.

mod allows;
mod flawed;
mod neglects;
mod scout;
mod tactical;

use crate::board::flaws::Flaw;
use crate::board::point::Point;
use crate::facts::Kind;
use crate::words::Page;
use crate::words::voice::{Voice, bare, mv};

/// Wordings for each field, the best first.
#[derive(Default)]
pub struct Headline {
    pub titles: Vec<String>,
    pub rules: Vec<String>,
    pub lessons: Vec<String>,
}

/// The wordings of one idea. Each page that has the idea starts one further down the lists.
#[track_caller]
fn offer(v: Voice, titles: Vec<String>, rules: Vec<String>, lessons: Vec<String>) -> Headline {
    let turn = v.turn();
    let [titles, rules, lessons] = [titles, rules, lessons].map(|mut wordings| {
        let first = turn % wordings.len().max(1);
        wordings.rotate_left(first);
        wordings
    });
    Headline { titles, rules, lessons }
}

/// The first wording that fits and that no earlier page has; failing that, a numbered one.
pub fn fresh(choices: &[String], limit: usize, taken: &[&String]) -> String {
    let stem: String = choices.last().map_or("", String::as_str).chars().take(limit - 8).collect();
    let numbered = (2..).map(|number| format!("{stem} ({number})"));
    let mut wordings = choices.iter().cloned().chain(numbered);
    wordings.find(|text| text.chars().count() <= limit && !taken.contains(&text)).unwrap_or(stem)
}

pub fn write(page: &Page) -> Headline {
    let mut headline = if page.voice.scout() { scout::write(page) } else { advice(page) };
    for text in headline.titles.iter_mut().chain(&mut headline.lessons) {
        *text = with_number(page, text);
    }
    headline
}

/// Gives a move that opens `text` its number, as "f4" or "...d5" is no way to begin a sentence.
fn with_number(page: &Page, text: &str) -> String {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let numbered = [(bad, 0), (good, 0), (bad, 1), (bad, 3)].into_iter().find_map(|(line, ply)| {
        let rest = text.strip_prefix(&bare(line, ply)).filter(|rest| rest.starts_with(' '))?;
        Some(mv(line, ply) + rest)
    });
    numbered.unwrap_or_else(|| text.to_owned())
}

fn advice(page: &Page) -> Headline {
    let (bad, good) = (&page.reading.bad, &page.reading.good);
    let (played, best) = (bare(bad, 0), bare(good, 0));
    let mut headline = (page.gambit.as_ref().map(|name| gambit(page, name)))
        .or_else(|| page.diagnosis.points.iter().find_map(|(_, point)| of_point(page, point)))
        .unwrap_or_default();
    if page.case.kind == Kind::Drift {
        let system = page.case.system;
        headline
            .titles
            .splice(..0, texts!["{system}: a plan with {best}", "A better plan with {best}"]);
    }
    // Advice that does not name the move is tied to the diagram, if there is room.
    let here = page.voice.pick(texts![
        "Here that means {best}.",
        "Here, play {best}.",
        "The move here is {best}."
    ]);
    let tied = |lesson: String| {
        (!lesson.contains(&best)).then(|| format!("{lesson} {here}")).into_iter().chain([lesson])
    };
    headline.lessons = headline.lessons.into_iter().flat_map(tied).collect();

    let numbered = format!("{}, not {}", mv(good, 0), mv(bad, 0));
    let dated = headline.titles.iter().map(|title| match title.contains(&best) {
        true => format!("{title}, instead of {}", mv(bad, 0)),
        false => format!("{title}: {}", mv(good, 0)),
    });
    let dated: Vec<String> = dated.collect();
    headline.titles.extend(dated.into_iter().chain([numbered.clone()]));
    headline.rules.extend([format!("Play {best}, not {played}"), numbered]);
    headline
        .lessons
        .push(format!("When you reach for {}, stop and look at {best} first.", mv(bad, 0)));
    headline
}

fn gambit(page: &Page, name: &str) -> Headline {
    let ((played, best), reply) = (page.moves(), bare(&page.reading.bad, 1));
    offer(
        page.voice,
        texts!["The price of the {name}", "Is the {name} worth it?"],
        texts!["{best} is sounder than {played}", "Know your gambit, or play {best}"],
        texts![
            "Offer a gambit only if you know what you get after {reply}. If you do not, play {best}.",
            "A gambit lives on preparation. Learn {played} {reply} by heart, or keep the material \
             with {best}.",
        ],
    )
}

fn of_point(page: &Page, point: &Point) -> Option<Headline> {
    match *point {
        Point::Mated => Some(tactical::mated(page)),
        Point::MissedMate => Some(tactical::missed_mate(page)),
        Point::NoRecapture(taker) => Some(tactical::no_recapture(page, taker)),
        // Whatever falls at the end of the checks, the thing to remember is the open diagonal.
        Point::Loses(ref win, None) if win.ply > 1 && page.flaw() == Some(Flaw::OpensDiagonal) => {
            flawed::write(page, Flaw::OpensDiagonal)
        }
        Point::Loses(ref win, lapse) => tactical::loses(page, win, lapse),
        Point::Misses(ref win) => Some(tactical::misses(page, win)),
        Point::Flawed(flaw) => flawed::write(page, flaw),
        Point::Allows(gain) => allows::write(page, gain),
        Point::Forgoes(gain) => allows::forgone(page, gain),
        Point::Neglects(aim) => neglects::write(page, aim),
    }
}
