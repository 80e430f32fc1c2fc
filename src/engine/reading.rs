//! Turns what an engine prints during one search into an evaluation of finished depths only.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use super::uci::{Info, Report};
use super::{Budget, Evaluation, Fault, Iteration, Line, Search};
use crate::chess::PackedMove;

/// A search in progress. An engine prints its lines in blocks, each from the best line down.
pub struct Reading {
    position: Chess,
    budget: Budget,
    /// The moves that a line may start with.
    allowed: BTreeSet<PackedMove>,
    /// How many lines make a block complete.
    width: usize,
    /// The latest complete block of each depth.
    complete: BTreeMap<u8, Vec<Line>>,
    /// The depth of the latest block's first line.
    depth: u8,
    /// The latest block, for as long as it is exact and of one depth.
    block: Option<Vec<Line>>,
    nodes: Option<u64>,
}

impl Reading {
    /// `lines` is how many the engine was set to give.
    pub fn new(search: &Search, lines: u8) -> Self {
        let position = search.position.position();
        let allowed: BTreeSet<_> = (position.legal_moves().into_iter().map(PackedMove::from))
            .filter(|legal| search.only.is_empty() || search.only.contains(legal))
            .collect();
        Self {
            position,
            budget: search.budget,
            width: allowed.len().min(lines.into()),
            allowed,
            complete: BTreeMap::new(),
            depth: 0,
            block: None,
            nodes: None,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.unwrap_or(0)
    }

    pub fn add(&mut self, info: Info) -> Result<(), Fault> {
        self.nodes = self.nodes.max(info.nodes);
        let Some(Report { depth, rank, score, moves }) = info.line else { return Ok(()) };
        let moves = self.legal(&moves)?;
        if rank == 1 {
            (self.depth, self.block) = (depth, Some(Vec::new()));
        }
        let (Some(mut block), Some(score)) = (self.block.take(), score) else { return Ok(()) };
        let repeated = block.iter().any(|line| line.moves.first() == moves.first());
        if depth == self.depth && rank == block.len() + 1 && !repeated {
            block.push(Line { score: score.for_white(self.position.turn().into()), depth, moves });
            if block.len() == self.width {
                self.complete.insert(depth, block);
            } else {
                self.block = Some(block);
            }
        }
        Ok(())
    }

    /// Ends the search. The engine's `best` may come from an unfinished depth, so it is not kept.
    pub fn finish(mut self, best: Option<UciMove>) -> Result<Evaluation, Fault> {
        self.legal(&[best.ok_or(Fault::IllegalMove)?])?;
        // An engine that prints nothing but its final answer has reprinted nothing.
        let lone = self.depth > 1 && self.complete.keys().all(|&depth| depth == self.depth);
        if self.was_cut() && !lone {
            // A cut depth is printed like a finished one, often with the lines of the one before.
            // Its earlier blocks go too: Stockfish prints those only when it has run for 3 s.
            self.complete.retain(|&depth, _| depth < self.depth);
        }
        let history = (self.complete.values().filter_map(|block| block.first()))
            .map(|line| Iteration { depth: line.depth, score: line.score, best: line.moves[0] })
            .collect();
        let (_, lines) = self.complete.pop_last().ok_or(Fault::NoEvaluation)?;
        Ok(Evaluation { history, lines, nodes: self.nodes() })
    }

    /// A search that ends short of its depth was cut, by our node limit or by a wrapper's.
    fn was_cut(&self) -> bool {
        let short = self.budget.depth.is_none_or(|asked| self.depth < asked);
        self.nodes.is_some_and(|nodes| short || nodes >= self.budget.nodes)
    }

    fn legal(&self, line: &[UciMove]) -> Result<Vec<PackedMove>, Fault> {
        let mut position = self.position.clone();
        let mut moves = Vec::with_capacity(line.len());
        for uci in line {
            let played = uci.to_move(&position).map_err(|_| Fault::IllegalMove)?;
            position.play_unchecked(played);
            moves.push(played.into());
        }
        let allowed = moves.first().is_some_and(|first| self.allowed.contains(first));
        if allowed { Ok(moves) } else { Err(Fault::IllegalMove) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::PositionKey;
    use crate::chess::notation::after;
    use crate::engine::uci::Reply;

    const ONE: Budget = Budget { nodes: 1000, depth: None, lines: 1, hash_mb: 1 };
    const TWO: Budget = Budget { lines: 2, ..ONE };

    /// The finished depths and the final lines, or the fault.
    fn read(moves: &str, budget: Budget, replies: &str) -> Result<String, Fault> {
        let search = Search { position: PositionKey::of(&after(moves)), budget, only: Vec::new() };
        let mut reading = Reading::new(&search, budget.lines);
        for line in replies.lines() {
            match Reply::parse(line) {
                Reply::Info(info) => reading.add(info)?,
                Reply::BestMove(best) => {
                    let Evaluation { history, lines, .. } = reading.finish(best)?;
                    let depths: Vec<u8> = history.iter().map(|step| step.depth).collect();
                    let lines =
                        lines.iter().map(|line| format!(" {} {:?}", line.score, line.moves));
                    return Ok(format!("{depths:?}{}", lines.collect::<String>()));
                }
                _ => {}
            }
        }
        Err(Fault::Silent)
    }

    #[test]
    fn a_bound_is_never_an_evaluation() {
        for bound in ["upperbound", "lowerbound wdl 1 2 997", "wdl 1 2 997 upperbound"] {
            let replies = format!(
                "info depth 11 score cp -30 pv c7c5 g1f3 d7d6
                 info depth 12 score cp -260 {bound} pv c7c5
                 bestmove c7c5"
            );
            assert_eq!(read("e4", ONE, &replies).unwrap(), "[11] +0.30 [c7c5, g1f3, d7d6]");
        }
    }

    #[test]
    fn a_mate_names_its_winner() {
        let mates = "info depth 1 score mate 1 pv d8h4\nbestmove d8h4";
        assert_eq!(read("f3 e5 g4", ONE, mates).unwrap(), "[1] #-1 [d8h4]");
        let is_mated = "info depth 2 score mate -1 pv g2g4 d8h4\nbestmove g2g4";
        assert_eq!(read("f3 e5", ONE, is_mated).unwrap(), "[2] #-1 [g2g4, d8h4]");
    }

    #[test]
    fn a_cut_depth_is_dropped_whoever_set_the_limit() {
        let replies = "info depth 4 score cp 20 nodes 300 pv e2e4
            info depth 5 score cp 25 nodes 700 pv d2d4
            info depth 6 score cp 25 nodes 1001 pv d2d4
            bestmove c2c4";
        for (nodes, depth) in [(1000, None), (1000, Some(6)), (9000, None), (9000, Some(12))] {
            let budget = Budget { nodes, depth, ..ONE };
            assert_eq!(read("", budget, replies).unwrap(), "[4, 5] +0.25 [d2d4]", "{budget}");
        }
        let reached = Budget { nodes: 9000, depth: Some(6), ..ONE };
        assert_eq!(read("", reached, replies).unwrap(), "[4, 5, 6] +0.25 [d2d4]");
    }

    #[test]
    fn what_a_slow_machine_prints_in_mid_depth_changes_nothing() {
        let finished = "info depth 5 multipv 1 score cp 30 nodes 500 pv e2e4
            info depth 5 multipv 2 score cp 20 nodes 500 pv d2d4";
        let midway = "info depth 6 multipv 1 score cp 35 nodes 800 pv c2c4
            info depth 6 multipv 2 score cp 31 nodes 800 pv e2e4";
        let cut = "info depth 6 multipv 1 score cp 35 nodes 1000 pv c2c4
            info depth 5 multipv 2 score cp 30 nodes 1000 pv e2e4
            bestmove c2c4";
        for replies in [format!("{finished}\n{cut}"), format!("{finished}\n{midway}\n{cut}")] {
            assert_eq!(read("", TWO, &replies).unwrap(), "[5] +0.30 [e2e4] +0.20 [d2d4]");
        }
    }

    #[test]
    fn a_block_needs_every_line_that_the_position_has() {
        let replies = "info depth 3 multipv 1 score cp -90 pv g7g6\nbestmove g7g6";
        assert_eq!(read("e4 f5 Qh5+", TWO, replies).unwrap(), "[3] +0.90 [g7g6]");
        assert_eq!(read("e4", TWO, replies), Err(Fault::NoEvaluation));
    }

    #[test]
    fn the_score_of_a_cut_first_depth_is_a_placeholder() {
        let replies = "info depth 1 score cp 0 nodes 1000 pv a2a3\nbestmove a2a3";
        assert_eq!(read("", ONE, replies), Err(Fault::NoEvaluation));
    }

    #[test]
    fn an_illegal_move_anywhere_is_a_fault() {
        for replies in [
            "info depth 9 score cp 0 pv a1a1\nbestmove e2e4",
            "info depth 9 score cp 0 pv e2e4 e2e4\nbestmove e2e4",
            "info depth 9 score cp 0 pv e2e4\nbestmove e2e5",
            "info depth 0 score cp 0\nbestmove (none)",
        ] {
            assert_eq!(read("", ONE, replies), Err(Fault::IllegalMove), "{replies}");
        }
    }

    #[test]
    fn noise_is_skipped() {
        let replies = "\u{fffd} junk\ninfo depth x score\ninfo depth 7 score cp 9 pv e2e4\r
            info string depth 9 score cp 500 pv d2d4\ninfo depth 8 currmove d2d4\nbestmove e2e4\r";
        assert_eq!(read("", ONE, replies).unwrap(), "[7] +0.09 [e2e4]");
    }
}
