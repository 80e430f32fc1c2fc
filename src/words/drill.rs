//! The drill's question and its answer.

use shakmaty::Position;

use super::voice::{bare, material, moves, mv};
use super::{DrillCase, Page, clauses};

use crate::board::gains::{GainKind, gains};
use crate::board::line::Line;
use crate::board::men::balance;
use crate::board::quiet_end;
use crate::board::tactics::win;

/// The half-moves of an answer that wins nothing, and so has no end to reach.
const SHORT: usize = 5;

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
    let first = mv(&line, 0);
    let answer = if line.end().is_checkmate() {
        format!("{}, with mate.", moves(&line, 0, line.plies()))
    } else if let Some(win) = &won {
        let settled = |&ply: &usize| {
            line.gained(mover, ply) == line.gained(mover, line.plies())
                && !line.moves()[ply].is_capture()
        };
        let end = (win.capture + 1..line.plies()).find(settled).unwrap_or(line.plies());
        let (why, gain) = (
            clauses::tactic(v, &line, win),
            format!("{} won {}", v.does(mover, "have"), material(&win.spoils)),
        );
        match (win.ply, end) {
            (_, 1) => format!("{first} {why}."),
            (0, _) => format!("{first} {why}, and after {} {gain}.", moves(&line, 1, end)),
            _ => format!(
                "{}. Here {} {why}, and {gain}.",
                moves(&line, 0, end),
                bare(&line, win.ply)
            ),
        }
    } else {
        let gain = gains(&line, mover).into_iter().find(|gain| gain.ply == 0);
        // A chase names the retreat, which the answer is about to print.
        let gain = gain.filter(|gain| !matches!(gain.kind, GainKind::Chase { .. }));
        let why = (gain
            .map(|gain| clauses::gain(v, &line, mover, gain))
            .filter(|clause| clause.starts_with(&first)))
        .or_else(|| Some(format!("{first} {}", clauses::purpose(v, &line, 0)?)));
        let end = quiet_end(drill.position, line.moves(), SHORT);
        match why {
            Some(why) if end > 1 => format!("{why}; then {}.", moves(&line, 1, end)),
            Some(why) => format!("{why}."),
            None => format!("{}.", moves(&line, 0, end)),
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

    Some((question, answer))
}
