//! Starting the player's preparation from the one that a build proposes.

use crate::analysis::repertoire::prepared::FILE;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::steps::proposal_file;
use crate::pipeline::project::Project;

/// It never replaces one. `proposal` is called only if its text is needed.
pub fn adopt(
    project: &Project,
    inputs: &Inputs,
    proposal: impl FnOnce() -> Result<String>,
) -> Result<()> {
    if inputs.scout {
        return Err(Diagnostic::new(
            "these games are your opponent's, so they make no preparation of yours",
        )
        .hint(format!("copy {FILE} here from your own project")));
    }
    if project.path(FILE).metadata().is_ok_and(|file| file.len() > 0) {
        let proposal = proposal_file(&inputs.repertoire_name);
        return Err(Diagnostic::new(format!(
            "there is a {FILE} already, and it has been left as it is"
        ))
        .hint(format!("take what you like from {proposal}, which every build writes")));
    }
    let pgn = proposal()?;
    if pgn.is_empty() {
        return Err(Diagnostic::new("no line has come up often enough to make a preparation of")
            .hint(format!("add more games, or write {FILE} yourself")));
    }
    project.write(FILE, pgn.as_bytes())
}
