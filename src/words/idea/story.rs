//! Tells what a side gains along a line, in the order in which it happens.

use shakmaty::Color;

use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::words::clauses;
use crate::words::topic::suits;
use crate::words::voice::{Voice, moves, mv};

/// A reader can follow so many half-moves in the head; a longer way is left to the printed line.
const IN_THE_HEAD: usize = 4;
/// A gain that weighs less than this owes too little to the line's first move.
const WORTH_TELLING: i32 = 40;

/// The first `most` of `gains` that are worth telling from ply `from` on, in the line's order.
pub fn choose(
    v: Voice,
    line: &Line,
    color: Color,
    gains: &[Gain],
    from: usize,
    most: usize,
) -> Vec<Gain> {
    let mut chosen: Vec<Gain> = Vec::new();
    for gain in gains.iter().filter(|gain| gain.ply >= from && suits(v, gain.kind)) {
        let told = |other: &Gain| other.ply == gain.ply || other.kind.is_like(gain.kind);
        if chosen.len() < most
            && gain.weight(line, color) >= WORTH_TELLING
            && !chosen.iter().any(told)
        {
            chosen.push(*gain);
        }
    }
    chosen.sort_by_key(|gain| gain.ply);
    chosen
}

/// A sentence for each gain, with the moves that lead to it from ply `from`.
pub fn tell(v: Voice, line: &Line, color: Color, gains: &[Gain], mut from: usize) -> Vec<String> {
    let sentences = gains.iter().map(|&gain| {
        let (played, does) = (mv(line, gain.ply), clauses::gain(v, line, color, gain));
        let (way, gap) = (moves(line, from, gain.ply), gain.ply.saturating_sub(from));
        let whole = moves(line, from, gain.ply + 1);
        from = gain.ply + 1;
        match gain.kind {
            GainKind::Development { .. } => format!("Played to its end, the line {does}."),
            _ if gap == 0 => format!("{} {played} {does}.", v.pick(["Then", "Now"])),
            _ if gap > IN_THE_HEAD => {
                format!("{} {played} {does}.", v.pick(["Later in the line", "Further on,"]))
            }
            kind if kind.is_lasting() => {
                format!("{} {whole} {does}.", v.pick(["The sequence", "The continuation"]))
            }
            _ => v.pick(texts![
                "After {way} comes {played}, which {does}.",
                "If {way}, then {played} {does}."
            ]),
        }
    });
    sentences.collect()
}
