//! Reads a project's files into the graph's inputs. A missing file takes the built-in default.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Player, Project, TEMPLATE_FOLDER, upgrade};
use crate::analysis::repertoire::prepared::{self, Prepared};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::content::{self, Content};
use crate::output::print;
use crate::pipeline::graph::input::{Inputs, Template};
use crate::rules::budgets::{self, Budgets};
use crate::rules::repertoire::{self, Repertoire};
use crate::rules::rubric::{self, Rubric};
use crate::rules::settings::{self, Settings};
use crate::rules::source::Source;
use crate::rules::thresholds::{self, Thresholds};
use crate::{demo, games};

impl Project {
    pub fn inputs(&self, settings: &Settings, player: &Player) -> Result<Inputs> {
        let content = self
            .source(content::FILE)?
            .map_or_else(|| Ok(Content::default()), |source| Content::read(&source))?;
        let prepared = self.bytes(prepared::FILE)?.unwrap_or_default();
        let prepared = games::read_tree(prepared::FILE, &prepared)?;
        let (repertoire, files) = (self.repertoire(settings)?, self.game_files(player)?);
        let demo = ContentHash::of_bytes(demo::PGN.as_bytes());
        Ok(Inputs {
            filter: settings.filter(),
            whole_games: settings.whole_games.unwrap_or(repertoire.has_whole_games()),
            scout: settings.scout,
            links: settings.privacy.links,
            appearance: settings.brochure,
            repertoire_name: repertoire.name.clone(),
            setup: repertoire.setup.clone(),
            repertoire: Arc::new(repertoire),
            is_synthetic: files.values().any(|file| file.hash == demo),
            prepared: Arc::new(Prepared::new(&prepared.branches)),
            template: Arc::new(self.template()?),
            player: Arc::new(player.names.clone()),
            files: Arc::new(files),
            warnings: prepared.warnings,
            ..self.rules_alone(settings)?.with_content(content)
        })
    }

    pub fn rubric(&self) -> Result<Rubric> {
        let source = self.source(rubric::FILE)?;
        Rubric::read(source.as_ref().and_then(upgrade::rubric::current).or(source).as_ref())
    }

    /// As much as it takes to judge a move, so that no fault in another file stands in the way.
    pub fn rules_alone(&self, settings: &Settings) -> Result<Inputs> {
        let thresholds = Thresholds::read(self.source(thresholds::FILE)?.as_ref())?;
        let budgets = Budgets::read(self.source(budgets::FILE)?.as_ref())?;
        Ok(Inputs { effort: settings.effort, ..Inputs::of_rules(thresholds, budgets) })
    }

    /// The built-in repertoires and the project's own.
    pub(super) fn repertoire_names(&self) -> BTreeSet<String> {
        let own = std::fs::read_dir(self.path(repertoire::FOLDER)).into_iter().flatten().flatten();
        (own.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned())))
            .chain(repertoire::BUILT_IN.iter().map(|(name, _)| (*name).to_owned()))
            .collect()
    }

    /// The name and the title of each that can be read.
    pub fn repertoire_titles(&self) -> Vec<(String, String)> {
        let titled = |name: String| {
            let repertoire = toml::Spanned::new(0..0, name.clone());
            Some((
                name,
                self.repertoire(&Settings { repertoire, ..Settings::default() }).ok()?.title,
            ))
        };
        self.repertoire_names().into_iter().filter_map(titled).collect()
    }

    pub(super) fn repertoire(&self, settings: &Settings) -> Result<Repertoire> {
        let (typed, names) = (settings.repertoire.get_ref(), self.repertoire_names());
        if let Some(name) =
            names.get(typed).or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(typed)))
            && let Some(source) =
                self.source(&Repertoire::file_of(name))?.or_else(|| Repertoire::built_in(name))
        {
            return Repertoire::read(name, &source);
        }
        let file = self.source(settings::FILE)?.unwrap_or_else(|| Source::new(settings::FILE, ""));
        Err(file
            .error(settings.repertoire.span().start, format!("unknown repertoire `{typed}`"))
            .hint(format!(
                "use one of: {}; or write {}",
                Vec::from_iter(names).join(", "),
                Repertoire::file_of("NAME")
            )))
    }

    /// The project's template over the built-in one, so that an unedited copy changes nothing.
    fn template(&self) -> Result<Template> {
        let mut template: Template =
            print::TEMPLATE.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect();
        let folder = self.path(TEMPLATE_FOLDER);
        if !folder.is_dir() {
            return Ok(template);
        }
        for entry in walkdir::WalkDir::new(&folder) {
            let entry =
                entry.map_err(|error| Diagnostic::io("read", TEMPLATE_FOLDER, &error.into()))?;
            let name = entry
                .path()
                .strip_prefix(&folder)
                .unwrap_or(entry.path())
                .to_string_lossy()
                .replace('\\', "/");
            let is_editors_own = name.starts_with(['.', '#']) || name.ends_with('~');
            if entry.path().is_file() && !is_editors_own {
                template.extend(
                    self.bytes(&format!("{TEMPLATE_FOLDER}/{name}"))?.map(|bytes| (name, bytes)),
                );
            }
        }
        Ok(template)
    }
}
