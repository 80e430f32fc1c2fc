//! The drill's question and its answer.

use shakmaty::Position;

use super::idea::story;
use super::voice::{bare, material, moves, mv};
use super::{DrillCase, Page, clauses};
use crate::board::aims::aims;
use crate::board::gains::gains;
use crate::board::line::Line;
use crate::board::men::balance;
use crate::board::quiet_end;
use crate::board::tactics::win;
use crate::facts::limits;

/// The half-moves of an answer that wins nothing, and so has no end to reach.
const SHORT: usize = 4;

pub fn write(page: &Page, drill: DrillCase) -> Option<(String, String)> {
    let (v, mover) = (page.voice, drill.position.turn());
    let line = Line::new(drill.position, drill.line.iter().copied());
    line.step(0)?;
    let (them, played) = (v.opponent, bare(&page.reading.bad, 0));

    // A side that is behind may only be taking back what it has just lost.
    let behind = balance(line.board(0), mover) < 0;
    let won = if drill.punish {
        page.reading
            .lost
            .as_ref()
            .filter(|_| page.reading.bad.moves().get(1..) == Some(line.moves()))
            .and_then(|lost| win(&line, mover, lost.spoils.clone()))
    } else {
        win(&line, mover, line.spoils(mover)).filter(|_| !behind)
    };
    let short = || moves(&line, 0, quiet_end(drill.position, line.moves(), SHORT));
    let answer = if line.end().is_checkmate() {
        format!("{}, with mate.", moves(&line, 0, line.plies()))
    } else if let Some(win) = &won {
        let end = (win.capture + 1..line.plies()).find(|&ply| {
            line.gained(mover, ply) == line.gained(mover, line.plies())
                && !line.moves()[ply].is_capture()
        });
        let shown = moves(&line, 0, end.unwrap_or(line.plies()));
        let why = clauses::tactic(v, &line, win);
        let gain = format!("{} {}", v.does(mover, "win"), material(&win.spoils));
        if end == Some(1) {
            format!("{shown} {why}.")
        } else {
            format!("{shown}: {} {why}, and {gain}.", bare(&line, win.ply))
        }
    } else {
        let nothing = Line::new(drill.position, []);
        let mut early = gains(&line, mover);
        early.retain(|gain| gain.ply < if drill.punish { SHORT } else { 1 });
        let aim =
            aims(&line, &nothing).into_iter().find_map(|aim| clauses::aim(v, &line, &nothing, aim));
        match (story(v, &line, mover, &early, 1).first(), aim) {
            (Some(gain), _) => match gain.strip_prefix(&mv(&line, 0)) {
                Some(rest) => format!("{}. The first move{rest}.", short()),
                None => format!("{}: {gain}.", short()),
            },
            (None, Some(aim)) => format!("{}. The first move {aim}.", short()),
            (None, None) => format!("{}.", short()),
        }
    };

    let question = match (drill.punish, won.is_some()) {
        (true, true) => v.pick([
            format!("You have just played {played}. How does {them} win material?"),
            format!("Take {them}'s side. What does {played} lose, and how?"),
        ]),
        (true, false) => v.pick([
            format!("You have just played {played}. What is {them}'s strongest reply?"),
            format!("Take {them}'s side. How do you make use of {played}?"),
        ]),
        (false, true) => {
            format!("Another of your games, with {} to move. How do you win material?", !them)
        }
        (false, false) => v.pick([
            format!("Another of your games, with {} to move. What do you play?", !them),
            format!(
                "{} to move, in a position that you have had. Which move fits this page's idea?",
                !them
            ),
        ]),
    };
    debug_assert!(question.len() <= limits::QUESTION);
    Some((question, answer))
}
