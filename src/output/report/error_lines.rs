//! `reports/errors.jsonl`: every error with its features.

use rayon::prelude::*;
use serde_json::json;

use crate::analysis::collection::Collection;
use crate::analysis::errors::Errors;
use crate::chess::notation::san;

pub fn error_lines(collection: &Collection, errors: &Errors) -> String {
    let hundredths = |value: f64| (value * 100.0).round() / 100.0;
    let lines = errors.lapses.par_iter().filter(|lapse| lapse.is_error).map(|error| {
        let (entry, verdict, position) = (&collection[error.game], &error.verdict, error.position());
        let line = json!({
            "game": entry.game.id,
            "date": entry.game.date(),
            "color": entry.game.side,
            "ply": error.ply,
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
            "theme": verdict.theme,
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
