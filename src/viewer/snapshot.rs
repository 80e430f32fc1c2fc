//! The project as it was at one moment: its games, its model games and its last findings.
//!
//! It does not keep the store open, so that may be repaired, shrunk or deleted meanwhile.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::explorer::{Explorer, Junction};
use super::{Filter, Review};
use crate::analysis::judge::Judge;
use crate::analysis::{Lacking, review};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::chess::{Scoresheet, Side};
use crate::facts::{Facts, GameReview, Page, Weakness};
use crate::games::{Game, Library, Name};
use crate::output::compose;
use crate::output::print::Pagination;
use crate::pipeline::build::{self, Engines};
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::graph::{Graph, Purpose, history, steps};
use crate::pipeline::project::Project;
use crate::pipeline::store::Access;
use crate::play::Person;
use crate::replay::{Catalogue, Origin, Replay};
use crate::rules::budgets::Effort;
use crate::storage::tutor::Files;
use crate::storage::{self, Kept, archive};
use crate::words::Coach;

pub struct ProjectSnapshot {
    pub project: Project,
    pub inputs: Inputs,
    /// From the game files, and those that have been finished with the tutor.
    pub imported: Arc<Catalogue<Replay>>,
    pub models: Catalogue<Replay>,
    /// The same from the game files, as the analysis takes them.
    library: Arc<Library>,
    /// Of the last build that made them.
    pub facts: Option<Facts>,
    /// Of the last brochure.
    pub pagination: Pagination,
    /// The model games and the tutor's that cannot be read. Those among the game files are the
    /// build's to tell.
    pub problems: Vec<Diagnostic>,
    /// Those of the tutor's.
    damaged: Vec<Diagnostic>,
    /// From the command line.
    pub effort: Option<Effort>,
    /// Of the tutor's saved games, as `imported` was read.
    tutored: ContentHash,
    /// The game files outside the project.
    elsewhere: Vec<PathBuf>,
}

impl ProjectSnapshot {
    pub fn read(project: &Project, effort: Option<Effort>) -> Result<Self> {
        Self::read_after(None, project, effort)
    }

    pub fn read_again(&self) -> Result<Self> {
        Self::read_after(Some(self), &self.project, self.effort)
    }

    fn read_after(last: Option<&Self>, project: &Project, effort: Option<Effort>) -> Result<Self> {
        let (mut settings, player) = (project.settings()?, project.player()?);
        settings.effort = effort.unwrap_or(settings.effort);
        let inputs = project.inputs(&settings, &player)?;
        let graph = build::last_built(project, inputs.clone())?;
        let files = Files::new(storage::Folder::of(project));
        let tutored = stamp(&files.pgn_folder());
        let same_games = |last: &&Self| {
            (&last.inputs.files, &last.inputs.player, last.tutored)
                == (&inputs.files, &inputs.player, tutored)
        };
        let (library, imported, damaged) = match last.filter(same_games) {
            Some(last) => (last.library.clone(), last.imported.clone(), last.damaged.clone()),
            None => {
                let library = graph.value(steps::Games)?;
                let games: Vec<Replay> = library.games.par_iter().map(Replay::imported).collect();
                let (finished, damaged) = files.finished()?;
                (library, Arc::new(games.into_iter().chain(finished).collect()), damaged)
            }
        };
        let traces = &graph.store().traces;
        let facts = history::outlines(traces).find_map(|build| build.value(traces, steps::Facts));
        let pagination = history::outlines(traces).find_map(|it| it.value(traces, steps::Brochure));
        let (models, problems) = archive::read(&storage::Folder::of(project))?;
        let project = project.clone();
        Ok(Self {
            project,
            inputs,
            imported,
            models,
            library,
            facts,
            pagination: pagination.unwrap_or_default(),
            problems: [problems, damaged.clone()].concat(),
            damaged,
            effort,
            tutored,
            elsewhere: player.games,
        })
    }

    /// Changes when reading again might give something else. It opens no file.
    pub fn stamp(&self, with_store: bool) -> ContentHash {
        let project = &self.project;
        let own = ["pirc.toml", "player.toml", "games", "rules", "content", "brochure"];
        let own = own.into_iter().chain(with_store.then_some("store/project.redb"));
        let folder = storage::Folder::of(project);
        let kept = [archive::path(&folder), Files::new(folder).pgn_folder()];
        let others = self.elsewhere.iter().cloned().chain(kept);
        let stamps: Vec<_> =
            own.map(|name| project.path(name)).chain(others).map(|it| stamp(&it)).collect();
        ContentHash::of(&stamps)
    }

    /// With the store as it is now.
    pub fn graph(&self) -> Result<Graph> {
        build::last_built(&self.project, self.inputs.clone())
    }

    pub fn for_judging(&self, access: Access) -> Result<Graph> {
        build::for_judging(&self.project.store(), access, self.inputs.clone(), self.effort)
    }

    /// By one engine: the one that would make the searches that are lacking.
    pub fn review(&self, game: &Replay, engines: &Engines) -> Result<Review> {
        let mut graph = self.for_judging(Access::Read)?;
        graph.set_engine(engines.known(graph.store(), Purpose::Plan));
        let own = self.library.games.iter().find(|it| it.id.0 == game.id);
        let (review, lacking) = graph.consult(|judge| {
            let turns = own.and_then(|own| self.known_turning_points(judge, own));
            Review { turns, ..Review::of(judge, &game.sheet) }
        });
        Ok(Review { lacking, ..review })
    }

    /// In the games with `side`, or else with the colour that the repertoire has first.
    pub fn explore(&self, side: Option<Side>, sheet: &Scoresheet) -> Result<Junction> {
        let graph = self.graph()?;
        let collection = graph.value(steps::Repertoire(steps::Scope::default()))?;
        let first = collection.entries.iter().map(|entry| entry.game.side).min();
        let (side, prepared) =
            (side.or(first).unwrap_or(Side::White), Some(&*self.inputs.prepared));
        let (collection, prepared, pages) =
            (&*collection, prepared.filter(|_| !self.inputs.scout), self.findings());
        Ok(graph.consult(|judge| Explorer { collection, prepared, pages, judge }.at(side, sheet)).0)
    }

    /// It makes the searches that are lacking.
    pub fn turning_points(&self, game: &Game, engines: &mut Engines) -> Result<GameReview> {
        engines.answer(&mut self.for_judging(Access::Write)?, |judge| {
            review::search(judge, game)?;
            self.known_turning_points(judge, game).ok_or(Lacking)
        })
    }

    fn known_turning_points(&self, judge: Judge, game: &Game) -> Option<GameReview> {
        let coach = Coach { scout: self.inputs.scout };
        Some(compose::review(game, &review::known(judge, game)?, self.facts.as_ref(), coach))
    }

    /// One from the game files, by the first digits of its id, or else the last that has a move.
    pub fn own_game(&self, id: Option<&str>) -> Result<&Game> {
        let mut games = self.library.games.iter();
        let Some(id) = id else {
            return games.rfind(|game| !game.moves.is_empty()).ok_or_else(|| {
                Diagnostic::new("there are no games of yours yet")
                    .hint("run `pirc fetch`, or put PGN files in games/")
            });
        };
        let played = Catalogue::default();
        let (found, _) = self.find(&played, id)?;
        games.find(|game| game.id.0 == found.id).ok_or_else(|| {
            Diagnostic::new("only a game from your game files can be reviewed")
                .hint("`pirc games` lists those")
        })
    }

    /// How many games its files have.
    pub fn games(&self) -> usize {
        self.library.games.len()
    }

    /// The last brochure, if it is there.
    pub fn pdf(&self) -> Option<PathBuf> {
        let file = steps::brochure_file(&self.facts.as_ref()?.repertoire);
        Some(self.project.path(&file)).filter(|path| path.is_file())
    }

    /// The PNG of a weakness's or a position's page in it.
    pub fn picture(&self, id: &str) -> Option<PathBuf> {
        Some(self.project.path(&steps::page_file(*self.pagination.numbers.get(id)?)))
    }

    pub fn weaknesses(&self) -> &[Weakness] {
        self.facts.as_ref().map_or(&[], |facts| &facts.weaknesses)
    }

    pub fn findings(&self) -> &[Page] {
        self.facts.as_ref().map_or(&[], |facts| &facts.positions)
    }

    /// The findings that an imported game is in, each with the ply before its move.
    pub fn findings_in<'a>(&'a self, game: &'a str) -> impl Iterator<Item = (&'a Page, u16)> {
        self.findings().iter().flat_map(move |page| {
            page.members.iter().filter(move |it| it.game.0 == game).map(move |it| (page, it.ply))
        })
    }

    /// The owner's games and the model games, each with the owner's side.
    pub fn listed<'a>(
        &'a self,
        played: &'a Catalogue<Kept>,
    ) -> impl Iterator<Item = (&'a Replay, Option<Side>)> {
        let own = Filter::NONE.own(&Person::Owner, (Some(&self.imported), played), None);
        own.chain(self.models.iter().map(|game| (&**game, None)))
    }

    /// By the first digits of its id. Another person's game takes all of them, as in the browser.
    pub fn find<'a>(
        &'a self,
        played: &'a Catalogue<Kept>,
        id: &str,
    ) -> Result<(&'a Replay, Option<Side>)> {
        let id = id.trim().to_lowercase();
        let mut alike =
            self.listed(played).filter(|(game, _)| game.ids().any(|it| it.starts_with(&id)));
        let unlisted = || {
            let game = played
                .get(&id)
                .map(|kept| Kept::as_ref(kept))
                .or(self.imported.get(&id).map(|it| &**it))?;
            Some((game, game.side))
        };
        match (alike.next(), alike.next()) {
            (Some(found), None) => Ok(found),
            (Some(_), Some(_)) => Err(Diagnostic::new("several games' ids begin like that")
                .hint("give more of its digits")),
            (None, _) => unlisted().ok_or_else(|| {
                Diagnostic::new("there is no game with that id")
                    .hint("`pirc games` lists the ids, and `pirc replay` alone lets you choose")
            }),
        }
    }

    /// The name under which the project knows its owner.
    pub fn owner(&self) -> Option<Name> {
        let latest = self.imported.iter().find(|game| game.origin == Origin::Imported);
        let spelt = latest.and_then(|game| game.player(game.side?).name.clone());
        spelt.or_else(|| self.inputs.player.first().cloned())
    }
}

fn stamp(path: &Path) -> ContentHash {
    let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let stamps =
        entries.flatten().filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
            let file = entry.metadata().ok()?;
            Some((
                entry.path().as_os_str().as_encoded_bytes().to_vec(),
                file.len(),
                file.modified().ok(),
            ))
        });
    ContentHash::of(&stamps.collect::<Vec<_>>())
}
