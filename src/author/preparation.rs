//! Starting the player's preparation from the one that a build proposes.

use super::Desk;
use crate::analysis::repertoire::prepared::FILE;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::graph::steps::{Proposal, proposal_file};

impl Desk<'_> {
    /// It never replaces one.
    pub fn adopt_preparation(&mut self) -> Result<()> {
        let inputs = self.builder.graph.inputs();
        if inputs.scout {
            return Err(Diagnostic::new(
                "these games are your opponent's, so they make no preparation of yours",
            )
            .hint(format!("copy {FILE} here from your own project")));
        }
        if self.project.path(FILE).metadata().is_ok_and(|file| file.len() > 0) {
            let proposal = proposal_file(&inputs.repertoire_name);
            return Err(Diagnostic::new(format!(
                "there is a {FILE} already, and it has been left as it is"
            ))
            .hint(format!("take what you like from {proposal}, which every build writes")));
        }
        self.builder.settle(&[Proposal.into()], self.show)?;
        let pgn = self.builder.graph.value(Proposal)?;
        if pgn.is_empty() {
            return Err(Diagnostic::new(
                "no line has come up often enough to make a preparation of",
            )
            .hint(format!("add more games, or write {FILE} yourself")));
        }
        self.project.write(FILE, pgn.as_bytes())
    }
}
