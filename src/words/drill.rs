//! The drill's question and its answer.

use shakmaty::Position;

use super::voice::{bare, material, moves, mv};
use super::{DrillCase, Page, clauses};

use crate::board::gains::{GainKind, gains};
use crate::board::line::Line;
use crate::board::pieces::balance;
use crate::board::quiet_end;
use crate::board::tactics::win;
use crate::chess::Side;

/// The half-moves of an answer that wins nothing, and so has no end to reach.
const SHORT: usize = 5;

pub fn write(page: &Page, drill: DrillCase) -> Option<(String, String)> {
    let (v, mover) = (page.voice, drill.position.turn());
    let line = Line::new(drill.position, drill.line.iter().copied());
    line.step(0)?;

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
        format!("{} ends the game.", moves(&line, 0, line.plies()))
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
        let does = gain.map(|gain| match gain.kind {
            // A chase would name the retreat, which the answer is about to print.
            GainKind::Chase { target, .. } => format!("attacks {}", v.piece(target)),
            _ => clauses::gain(v, &line, mover, gain),
        });
        let why =
            does.or_else(|| clauses::purpose(v, &line, 0)).map(|does| format!("{first} {does}"));
        let end = quiet_end(drill.position, line.moves(), SHORT);
        match why {
            Some(why) if end > 1 => format!("{why}; then {}.", moves(&line, 1, end)),
            Some(why) => format!("{why}."),
            None => format!("{}.", moves(&line, 0, end)),
        }
    };

    let question = match line.end().is_checkmate() {
        true => format!("{} to move. Find the mate.", Side::from(mover)),
        false => question(page, drill.punish, won.is_some()),
    };
    Some((question, answer))
}

fn question(page: &Page, punish: bool, wins: bool) -> String {
    let (v, played) = (page.voice, page.moves().0);
    let (them, player) = (v.opponent, !v.opponent);
    match (punish, wins) {
        (true, true) if v.scout() => {
            format!("{player} has just played {played}. How do you win material?")
        }
        (true, false) if v.scout() => v.pick(texts![
            "{player} has just played {played}. What is your strongest reply?",
            "How do you make use of {played}?",
        ]),
        (false, _) if v.scout() => {
            format!("Another of your opponent's games. Which move did {player} miss here?")
        }
        (true, true) => v.pick(texts![
            "You have just played {played}. How does {them} win material?",
            "Take {them}'s side. What does {played} lose, and how?",
        ]),
        (true, false) => v.pick(texts![
            "You have just played {played}. What is {them}'s strongest reply?",
            "Take {them}'s side. How do you make use of {played}?",
        ]),
        (false, true) => {
            format!("Another of your games, with {player} to move. How do you win material?")
        }
        (false, false) => v.pick(texts![
            "Another of your games, with {player} to move. What do you play?",
            "{player} to move, in a position that you have had. Which move fits this page's idea?",
        ]),
    }
}
