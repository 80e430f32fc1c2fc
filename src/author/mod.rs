//! What the brochure's author does, at the command line, in the browser or through an assistant: draft a page, write
//! one, and hear what a build has changed.
//!
//! **Invariant:** `content/positions.json` changes only by text that has passed the checks.

mod draft;
mod mentions;
pub mod news;
mod preparation;
pub mod printed;
pub mod sheets;
mod upgrade;
mod writing;

pub use upgrade::upgrade;
pub use writing::{Failure, Hand, Writing};

use self::news::News;
use crate::base::diagnostic::Result;
use crate::content::{self, Content};
use crate::pipeline::build::progress::Update;
use crate::pipeline::build::{Builder, Summary, Target};
use crate::pipeline::project::Project;
use crate::rules::source::Source;

/// Its caller holds the project's `BuildLock`.
pub struct Desk<'a> {
    pub project: &'a Project,
    pub builder: &'a mut Builder,
    pub show: &'a mut dyn FnMut(Update),
}

impl Desk<'_> {
    /// There is news only where the fact table has changed.
    pub fn build(&mut self, targets: &[Target]) -> Result<(Summary, News)> {
        let repertoire = self.builder.graph.inputs().repertoire_name.clone();
        let before = printed::begin(self.project, &repertoire);
        let mut summary = self.builder.build(targets, self.show)?;
        if !summary.has_written("-facts.json") {
            return Ok((summary, News::default()));
        }
        summary
            .warnings
            .extend(before.and_then(|()| printed::add(self.project, &repertoire)).err());
        let news = News::of(self.builder, &mut summary.engine)?;
        Ok((summary, news))
    }

    fn source(&self) -> Result<Source> {
        source(self.project)
    }

    /// Lets the graph go on as if the file held this.
    fn suppose(&mut self, content: Content) {
        let inputs = self.builder.graph.inputs().clone().with_content(content);
        self.builder.graph.update(inputs);
    }
}

fn source(project: &Project) -> Result<Source> {
    let source = project.source(content::FILE)?;
    Ok(source.unwrap_or_else(|| Source::new(content::FILE, content::EMPTY)))
}
