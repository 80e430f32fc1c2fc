//! What the benchmarks need to see of a built project. It starts no engine and writes nothing.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::analysis::errors;
use crate::analysis::findings::{Evidence, Finding};
use crate::base::diagnostic::Result;
use crate::base::hash::ContentHash;
pub use crate::chess::Outcome;
use crate::chess::{PackedMove, PositionKey};
use crate::engine::Search;
use crate::facts::FindingId;
pub use crate::games::{Game, Speed};
use crate::output::print;
use crate::pipeline::build::{Target, last_built};
use crate::pipeline::graph::Graph;
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::steps::{
    Errors, Facts, Findings, Games, Positions, Preparation, Publish, Repertoire, Scope, Tree,
};
use crate::pipeline::project::Project;
use crate::rules::Rules;

pub struct Built {
    graph: Graph,
    inputs: Inputs,
}

/// A printed page's moves.
pub struct Page {
    pub id: FindingId,
    pub position: PositionKey,
    pub habitual: PackedMove,
    pub recommended: PackedMove,
    /// Its position and its answer.
    pub drill: Option<(PositionKey, PackedMove)>,
}

impl Built {
    pub fn open(folder: &Path) -> Result<Self> {
        let project = Project::find(folder)?;
        let inputs = project.inputs(&project.settings()?, &project.player()?)?;
        Ok(Self { graph: last_built(&project, inputs.clone())?, inputs })
    }

    pub fn games(&self) -> Result<Vec<Game>> {
        Ok(self.graph.value(Games)?.games.clone())
    }

    /// The repertoire's games, each cut at the end of its window.
    pub fn window(&self) -> Result<Vec<Game>> {
        let collection = self.graph.value(Repertoire(Scope::default()))?;
        let mut games: Vec<Game> = collection.entries.iter().map(|it| it.game.clone()).collect();
        games.iter_mut().for_each(|game| game.moves.truncate(collection.window.last.index()));
        Ok(games)
    }

    /// The searches that a build from an empty store makes, each with its nodes.
    pub fn searches(&self) -> Vec<(Search, u64)> {
        let steps = self.graph.reachable(&Target::roots(&[]));
        let used: HashSet<_> = (steps.values().flat_map(|step| &step.trace.searches))
            .flat_map(|((_, budget), positions)| positions.iter().map(|&it| (*budget, it)))
            .collect();
        let mut searches = Vec::new();
        self.graph.store().evaluations.each(|search, evaluation| {
            if used.contains(&(search.budget, ContentHash::of(&search.position).as_u64())) {
                searches.push((search, evaluation.nodes));
            }
        });
        searches
    }

    pub fn pages(&self) -> Result<Vec<Page>> {
        let published = self.graph.value(Publish(Scope::default()))?;
        let pages = published.proofs.iter().map(|proof| Page {
            id: proof.finding.id.clone(),
            position: proof.finding.head.choice.position.clone(),
            habitual: proof.finding.head.choice.played,
            recommended: proof.advised.line[0],
            drill: proof.drill.as_ref().map(|drill| (drill.position.clone(), drill.line[0])),
        });
        Ok(pages.collect())
    }

    /// The score that this project gives each of `pages`, which may be another's.
    ///
    /// A page is worth nothing if its move is no mistake here, if its finding is barred or failed
    /// the checks, or if an earlier page shows the same mistake.
    pub fn worth(&self, pages: &[Page]) -> Result<Vec<f64>> {
        let (graph, all) = (&self.graph, Scope::default());
        let (collection, positions) = (graph.value(Repertoire(all))?, graph.value(Positions(all))?);
        let (prepared, errors) = (graph.value(Preparation)?, graph.value(Errors(all))?);
        let (found, published) =
            (graph.value(Findings(all))?.among(&errors), graph.value(Publish(all))?);
        let setup = &self.inputs.repertoire.setup;
        let games = errors::Games {
            collection: &collection,
            positions: &positions,
            tree: &*graph.value(Tree(all))?,
            prepared: &prepared,
            setup,
            scout: self.inputs.scout,
        };
        let cx = graph.rules();
        let evidence = Evidence { rules: cx.shared(), games, errors: &errors };
        let mut shown: Vec<Finding> = Vec::new();
        let worth = pages.iter().map(|page| {
            let finding = evidence.resolve(&found, &page.id).filter(|finding| {
                finding.barred.is_none()
                    && published.rejections.iter().all(|failed| failed.finding != finding.id)
                    && !shown.iter().any(|earlier| finding.repeats(&cx, earlier))
            });
            let score = finding.as_ref().map_or(0.0, |finding| finding.score.total);
            shown.extend(finding);
            score
        });
        Ok(worth.collect())
    }

    /// The brochure as a folder that Typst can compile by itself, with its fonts in `fonts/`.
    pub fn document(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        Ok(print::Files::new(&*self.graph.value(Facts)?, &self.inputs.template)?.into_folder())
    }
}
