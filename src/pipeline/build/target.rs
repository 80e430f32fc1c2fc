//! What `pirc build` can be asked for.

use clap::ValueEnum;

use crate::pipeline::graph::Node;
use crate::pipeline::graph::steps::{
    Brochure, Exercises, Facts, Positions, Proposal, Publish, Report, Scope, Selection, Study,
    Weaknesses,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// Read and classify the games; needs no engine
    Games,
    /// reports/errors.jsonl
    Errors,
    /// The candidates report
    Findings,
    /// The verified fact table
    Facts,
    /// The PDF, its pages and its charts
    Brochure,
    /// The PGN for a Lichess study, and a first preparation
    Study,
    /// Every report
    Reports,
}

impl Target {
    /// The steps that make `targets`; with none, those that make everything.
    pub fn roots(targets: &[Self]) -> Vec<Node> {
        let targets = if targets.is_empty() { Self::value_variants() } else { targets };
        let mut roots: Vec<Node> = targets.iter().flat_map(|target| target.own_roots()).collect();
        roots.sort();
        roots.dedup();
        roots
    }

    /// The last step before rendering, for each of `targets`.
    pub fn sources(targets: &[Self], whole_games: bool) -> Vec<Node> {
        let targets = if targets.is_empty() { Self::value_variants() } else { targets };
        let source = |target: &Self| match target {
            Self::Games => Positions(Scope::default()).into(),
            Self::Errors => Publish(Scope::default()).into(),
            Self::Findings => Selection(Scope::default()).into(),
            Self::Facts | Self::Brochure | Self::Study | Self::Reports => Facts.into(),
        };
        let of_whole_games = |target: &Self| match target {
            Self::Errors if whole_games => Some(Exercises.into()),
            Self::Findings if whole_games => Some(Weaknesses(Scope::default()).into()),
            _ => None,
        };
        targets.iter().map(source).chain(targets.iter().filter_map(of_whole_games)).collect()
    }

    pub fn is_everything(targets: &[Self]) -> bool {
        Self::roots(targets) == Self::roots(&[])
    }

    fn own_roots(self) -> Vec<Node> {
        use Report::{Candidates, Errors, FlaggedGames, Overview, Repertoire, Verification};
        match self {
            Self::Games => vec![FlaggedGames.into()],
            Self::Errors => vec![Errors.into()],
            Self::Findings => vec![Candidates.into()],
            Self::Facts => vec![Facts.into()],
            Self::Brochure => vec![Brochure.into()],
            Self::Study => vec![Study.into(), Proposal.into()],
            Self::Reports => [FlaggedGames, Errors, Candidates, Overview, Repertoire, Verification]
                .map(Node::from)
                .into(),
        }
    }
}
