//! What a step leaves in the store: all that it read, and what came of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Node;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::engine::Budget;
use crate::rules::budgets::Pass;

/// Hashes of the positions that were searched, by pass.
pub type Searches = Vec<((Pass, Budget), Vec<u64>)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub node: Node,
    /// The artefact that holds the inputs that it read, with their values.
    pub inputs: ContentHash,
    /// The steps that it read, with the hashes of their results, in that order. Checking them so never
    /// asks for a step that running this one would not ask for.
    pub steps: Vec<(Node, ContentHash)>,
    /// The searches that it used. They need no checking, since the engine and the budget are among
    /// the reads, and the same search always gives the same.
    pub searches: Searches,
    /// The artefact that holds its result.
    pub result: ContentHash,
    /// The files that it puts in the project, by path.
    pub files: BTreeMap<String, ContentHash>,
    pub warnings: Vec<Diagnostic>,
    pub summary: Summary,
}

/// Enough about a result to describe it, and a change to it, without decoding it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// What to call the step, if not by its name. It holds no person's name.
    pub label: Option<String>,
    /// How many of something the result holds, and that thing in the singular.
    pub size: Option<(usize, String)>,
    /// The ids in a small set, so that a change can be told as so many in and so many out.
    pub members: BTreeSet<String>,
    /// Further counts by name.
    pub counts: BTreeMap<String, usize>,
}

impl Summary {
    pub fn sized(count: usize, noun: &str) -> Self {
        Self { size: Some((count, noun.to_owned())), ..Self::default() }
    }

    pub fn of_set(noun: &str, members: impl IntoIterator<Item = String>) -> Self {
        let members: BTreeSet<String> = members.into_iter().collect();
        Self { members: members.clone(), ..Self::sized(members.len(), noun) }
    }

    pub fn count(&self) -> usize {
        self.size.as_ref().map_or(0, |size| size.0)
    }
}

impl Trace {
    pub fn label(&self) -> &str {
        self.summary.label.as_deref().unwrap_or(self.node.name())
    }

    pub fn steps(&self) -> impl Iterator<Item = (&Node, ContentHash)> {
        self.steps.iter().map(|(node, result)| (node, *result))
    }
}
