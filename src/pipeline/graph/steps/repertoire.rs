//! The repertoire as a tree, and the preparation.

use super::errors::Scoped;
use super::findings::told_errors;
use super::{Preparation, Publish, Scope, Stage, Step, some_games, step};
use crate::analysis::repertoire::{adherence, lines, proposal};
use crate::chess::{Ply, PositionKey, parse_fen};
use crate::facts;
use crate::output::print;
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};

pub fn proposal_file(repertoire: &str) -> String {
    format!("results/{repertoire}-repertoire.pgn")
}

step! {
    /// The main lines, with their figures.
    struct Lines;
}

impl Step for Lines {
    type Output = facts::Outline;
    const STAGE: Stage = Stage::Lines;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, Scope::default())?;
        let outline = lines::outline(cx.oracle(), scoped.games(), &told_errors(cx)?)?;
        let summary = Summary::sized(outline.lines.len(), "line");
        Ok((outline, summary))
    }
}

step! {
    /// Where each game left the preparation. A scout's is not that of these games.
    struct Departures;
}

impl Step for Departures {
    type Output = Option<facts::Adherence>;
    const STAGE: Stage = Stage::Departures;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let (collection, prepared) = (some_games(cx, Scope::default())?, cx.ask(Preparation)?);
        let found = adherence::of(&collection, &prepared).filter(|_| !cx.scout());
        Ok((found, Summary::default()))
    }
}

step! {
    /// A first preparation file, as PGN.
    struct Proposal;
}

impl Step for Proposal {
    type Output = String;
    const STAGE: Stage = Stage::Proposal;

    fn run(&self, cx: &Cx) -> Result<(String, Summary), Halt> {
        if *cx.scout() {
            return Ok(Default::default());
        }
        let (scoped, published) =
            (Scoped::ask(cx, Scope::default())?, cx.ask(Publish(Scope::default()))?);
        let findings = published.proofs.iter().map(|proof| {
            let head = &proof.finding.head;
            (head.choice.position.clone(), (head.ply, proof.advised.line[0]))
        });
        let others = published.positions.iter().filter_map(|proof| {
            let position = parse_fen(&proof.fen).ok()?;
            Some((PositionKey::of(&position), (Ply::of(&position), proof.advised.line[0])))
        });
        let corrections = findings.chain(others).collect();
        let chapters =
            proposal::chapters(cx.oracle(), scoped.games(), &told_errors(cx)?, &corrections)?;
        let pgn = print::preparation(&chapters);
        cx.emit(proposal_file(cx.repertoire_name()), pgn.clone());
        Ok((pgn, Summary::sized(chapters.len(), "chapter")))
    }
}
