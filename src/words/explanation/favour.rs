//! What speaks for a move that is as good as any.

use shakmaty::{Move, Position};

use super::crowning;
use crate::base::phrase::list;
use crate::board::aims::{Aim, aims, aims_at};
use crate::board::gains::gains;
use crate::board::line::Line;
use crate::board::pieces;
use crate::board::reading::is_loan;
use crate::board::tactics::{Win, win};
use crate::chess::Score;
use crate::words::clauses;
use crate::words::idea::{collects, combination, mate, plan, regained, story};
use crate::words::voice::{Voice, material, moves, mv, name};

/// Material that falls after this ply owes too little to the first move.
const PROMPT: usize = 4;

/// It begins with the move. `foil` is a worse move's line, which may show what this one prevents.
pub(super) fn write(
    v: Voice,
    line: &Line,
    score: Score,
    last_move: Option<Move>,
    foil: Option<&Line>,
) -> String {
    let played = mv(line, 0);
    match score {
        Score::Mate { winner, .. } if winner != v.player.into() => {
            return format!("{played} cannot stop {}.", mate(v, line, 1, score));
        }
        Score::Mate { .. } => {
            let mate = mate(v, line, 0, score);
            return match mate.strip_prefix(&played) {
                Some(how) if line.plies() == 1 => format!("{played} is mate{how}."),
                Some(_) => format!("{played} forces mate, by {mate}."),
                None => format!("{played} leads to {mate}."),
            };
        }
        Score::Centipawns(_) if line.at(1).is_stalemate() => {
            return format!("{played} is stalemate.");
        }
        Score::Centipawns(_) => {}
    }
    if let Some(step) = crowning(line, v.player) {
        let noun = name(step.piece.role);
        return match step.ply {
            0 => format!("{played} makes a {noun}."),
            ply => {
                format!("{played} gets a pawn through: {} makes a {noun}.", moves(line, 1, ply + 1))
            }
        };
    }
    let Some(win) = gain(v, line, last_move) else { return quietly(v, line, last_move, foil) };
    let is_paid_for =
        pieces::balance(line.end().board(), v.player) > 0 && is_loan(line, &win, score);
    let wins =
        format!("{} {}", if is_paid_for { "picks up" } else { "wins" }, material(&win.spoils));
    let text = match clauses::bite(v, line, 0) {
        _ if win.ply == 0 => format!("{played} {wins}: it {}.", combination(v, line, &win)),
        Some(does) => format!("{played} {does}, and {wins}. {}", collects(v, line, 1, &win)),
        None => format!("{played} {wins}. {}", collects(v, line, 1, &win)),
    };
    let price = is_paid_for
        .then(|| format!("By the engine's score, {} compensation.", v.does(!v.player, "have")));
    let sentences = [Some(text), regained(v, line, win.capture), price];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Whether the first move evens an exchange that the opponent began.
fn takes_back(line: &Line, last_move: Option<Move>) -> bool {
    let Some(victim) = line.step(0).and_then(|step| step.victim) else { return false };
    match last_move {
        Some(last) => pieces::evens(last, victim),
        None => pieces::balance(line.board(0), !victim.color) == -victim.value(),
    }
}

fn gain(v: Voice, line: &Line, last_move: Option<Move>) -> Option<Win> {
    let mut spoils = line.spoils(v.player);
    if let Some(role) = line.moves().first()?.capture().filter(|_| takes_back(line, last_move)) {
        spoils.add(role, false);
    }
    win(line, v.player, spoils).filter(|win| win.settled && win.ply <= PROMPT)
}

fn quietly(v: Voice, line: &Line, last_move: Option<Move>, foil: Option<&Line>) -> String {
    let (played, alone) = (mv(line, 0), Line::new(line.at(0), []));
    let is_preventive =
        |aim: &Aim| matches!(aim, Aim::Prevents | Aim::Covers { .. } | Aim::Sidesteps { .. });
    let (foil, mut own) = (foil.unwrap_or(&alone), aims_at(line, 0));
    let prevents = aims(line, foil).into_iter().find(is_preventive).filter(|_| own.len() < 2);
    own.truncate(2);
    let does = own.into_iter().filter_map(|aim| clauses::aim(v, line, &alone, aim));
    let mut does: Vec<String> =
        does.chain(prevents.and_then(|aim| clauses::aim(v, line, foil, aim))).collect();
    if let Some(step) = line.step(0).filter(|_| last_move.is_some() && takes_back(line, last_move))
    {
        does = vec![format!("takes back with the {}", name(step.was.role))];
    }
    let given = || {
        let lost = win(line, !v.player, line.spoils(!v.player)).filter(|lost| lost.settled)?;
        Some(format!("Even so, the line costs {} {}.", v.who(v.player), material(&lost.spoils)))
    };
    let gained = || {
        let chosen = story::choose(v, line, v.player, &gains(line, v.player), 1, 1);
        story::tell(v, line, v.player, &chosen, 1).pop()
    };
    let sequel = regained(v, line, 0).or_else(given).or_else(gained);
    let sequel = sequel.or_else(|| plan(line).map(|plan| format!("The plan goes on with {plan}.")));
    let first = match does[..] {
        [] if line.at(0).legal_moves().len() == 1 => "is the only legal move".to_owned(),
        [] => "is a quiet move, whose point does not show on the board".to_owned(),
        _ => list(&does),
    };
    format!("{played} {first}. {}", sequel.unwrap_or_default()).trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use shakmaty::Color;

    use super::*;
    use crate::chess::sheet;
    use crate::words::voice::Turns;

    #[test]
    fn a_pawn_is_won_only_if_the_score_shows_it() {
        let (positions, moves) = sheet("", "e4 e5 f4 exf4 Nf3 d6").path();
        let (line, turns) =
            (Line::new(&positions[3], moves[3..].iter().copied()), Turns::default());
        let v = Voice::to(Color::Black, None, &turns).addressed(false);
        let [won, offered] = [-90, 0].map(|cp| write(v, &line, Score::Centipawns(cp), None, None));
        assert!(won.starts_with("2...exf4 wins a pawn") && !won.contains("compensation"), "{won}");
        assert!(offered.starts_with("2...exf4 picks up a pawn"), "{offered}");
        assert!(offered.ends_with("White has compensation."), "{offered}");
    }
}
