//! `reports/errors.jsonl`: every error with its features.

use rayon::prelude::*;
use serde_json::{Value, json};
use shakmaty::Position;

use crate::analysis::cause::{Branch, Point};
use crate::analysis::collection::Collection;
use crate::analysis::errors::Lapse;
use crate::board::phase::Phase;
use crate::chess::notation::{san, sans};
use crate::words::{Account, Reader, Telling, Voice};

pub fn error_lines(collection: &Collection, errors: &[Lapse]) -> String {
    let hundredths = |value: f64| (value * 100.0).round() / 100.0;
    let lines = errors.par_iter().map(|error| {
        let (entry, verdict, position) = (&collection[error.game], &error.verdict, error.position());
        let last_move = entry.path(error.ply).1.pop();
        let account = verdict.cause.as_ref().map(|cause| Account::against(&position, last_move, cause, verdict.class));
        let voice = Voice::new(position.turn(), Reader::default());
        let line = json!({
            "game": entry.game.id,
            "date": entry.game.date(),
            "color": entry.game.side,
            "ply": error.ply,
            "phase": Phase::of(position.board(), error.ply),
            "epd": error.choice.position.epd(),
            "played": error.san,
            "best": verdict.best.to_move(&position).map(|best| san(&position, best)),
            "eval_before": verdict.before,
            "eval_after": verdict.after,
            "loss_wp": hundredths(verdict.loss),
            "class": verdict.class,
            "budget": verdict.pass,
            "provisional": verdict.is_provisional(),
            "depth": verdict.depth,
            "d_seen": verdict.d_seen,
            "d_stab": verdict.d_stab,
            "shallow": verdict.shallow,
            "think_s": error.think_s.map(hundredths),
            "premove": error.premove,
            "low_clock": error.low_clock,
            "familiar": error.familiar,
            "possible_mouseslip": error.possible_mouseslip,
            "punished": error.punished,
            "motif": {"best": verdict.best_motif.to_string(), "refutation": verdict.reply_motif.map(|reply| reply.to_string())},
            "cause": verdict.point().kind(),
            "evidence": account.as_ref().map(|account| evidence(account, verdict.point())),
            "text": account.as_ref().map(|account| voice.tell(account, Telling::default())),
            "theory": account.as_ref().and_then(Account::theory).map(ToString::to_string),
            "theme": verdict.point().theme(),
            "category": verdict.category,
            "family": entry.family.name,
            "system": entry.system.name,
            "setup": error.tokens,
            "line": error.line.epd(),
        });
        format!("{line}\n")
    });
    lines.collect()
}

fn evidence(account: &Account, point: Point) -> Value {
    let moves = |branch| account.line(branch).map(|line| sans(line.at(0), line.moves()));
    let win = match point {
        Point::Loses { win, .. } | Point::Misses(win) => Some(win),
        _ => None,
    };
    json!({
        "line": moves(Branch::Played),
        "better": moves(Branch::Better),
        "threat": moves(Branch::Pass),
        "material": win.filter(|win| win.is_exact).map(|win| win.spoils.points()),
        "square": win.map(|win| win.victim.square.to_string()),
        "tactic": win.filter(|win| win.device.is_named()).map(|win| <&str>::from(win.device)),
    })
}
