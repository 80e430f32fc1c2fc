//! The title, the one-pager's rule and the lesson: the page's idea at three lengths.

mod positional;
mod tactical;

use crate::board::tactics::Motif;
use crate::facts::Kind;
use crate::words::Page;
use crate::words::topic::Topic;
use crate::words::voice::{bare, material, mv, name, the};
use positional::{allows, flawed, neglects};
use tactical::loses;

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
        format!("Here, play {best}."),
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
    crate::words::voice::sentence(text).trim_end_matches('.').to_owned()
}
