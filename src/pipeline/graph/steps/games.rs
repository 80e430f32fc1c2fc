//! From game files to the games of a repertoire.

use std::io::Seek;

use super::{Scope, Stage, Step, step};
use crate::analysis::collection::Collection;
use crate::analysis::positions;
use crate::analysis::repertoire::prepared::Prepared;
use crate::analysis::repertoire::tree;
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::base::phrase::count;
use crate::games::{self, GameFile, Library, Mask, Skip};
use crate::pipeline::graph::input::GameSource;
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};

step! {
    /// One file's games, whoever played them.
    struct Parse { pub file: String }
}

impl Step for Parse {
    type Output = GameFile;
    const STAGE: Stage = Stage::Parse;

    fn run(&self, cx: &Cx) -> Result<(GameFile, Summary), Halt> {
        let Some(source) = cx.game_file(&self.file) else {
            return Ok(Default::default());
        };
        if source.hash == GameSource::dangling() {
            return Ok((GameFile::dangling(&self.file), Summary::sized(0, "game")));
        }
        let read = || {
            let mut file = source.contents.open()?;
            let games = games::read_for(&self.file, &mut file, || cx.player().to_vec())?;
            file.rewind()?;
            Ok((games, ContentHash::of_reader(file)?))
        };
        let (games, hash) =
            read().map_err(|error| Diagnostic::io("read", "a game file", &error))?;
        if hash != source.hash {
            return Err(Diagnostic::new(format!("{} changed while it was read", games.label))
                .hint("build again")
                .into());
        }
        let summary =
            Summary { label: Some(games.label.clone()), ..Summary::sized(games.len(), "game") };
        Ok((games, summary))
    }
}

step! {
    /// All of the player's games, each once.
    struct Games;
}

impl Step for Games {
    type Output = Library;
    const STAGE: Stage = Stage::Games;

    fn run(&self, cx: &Cx) -> Result<(Library, Summary), Halt> {
        let files = cx.ask_all(cx.game_files().map(|file| Parse { file: file.clone() }))?;
        let files: Vec<&GameFile> = files.iter().map(|file| &**file).collect();
        let player = match &cx.player()[..] {
            [] => games::sole_player(&files).into_iter().collect(),
            names => names.to_vec(),
        };
        let mut library = Library::merge(&files, &player);
        if !library.problems.is_empty() || !library.doubts.is_empty() {
            // A file that cannot be read may be named after someone who is only in the others.
            let mask = Mask::new(files.iter().flat_map(|file| file.names()).chain(&player));
            for place in library
                .problems
                .iter_mut()
                .chain(&mut library.doubts)
                .filter_map(|problem| problem.place.as_mut())
            {
                place.file = mask.apply(&place.file);
            }
        }
        library
            .doubts
            .iter()
            .chain(&library.problems)
            .cloned()
            .for_each(|problem| cx.warn(problem));
        let mut summary = Summary::sized(library.games.len(), "game");
        summary.counts.extend(
            library.skipped.iter().map(|(reason, &games)| (format!("skipped {reason}"), games)),
        );
        summary.counts.insert("duplicates".to_owned(), library.duplicates);
        summary.counts.insert("respelt".to_owned(), library.respelt);
        Ok((library, summary))
    }
}

step! {
    /// The games that belong to the repertoire, classified. There may be none.
    struct Repertoire(pub Scope);
}

impl Step for Repertoire {
    type Output = Collection;
    const STAGE: Stage = Stage::Repertoire;

    fn run(&self, cx: &Cx) -> Result<(Collection, Summary), Halt> {
        // It holds the name, under which a change of repertoire is told.
        cx.repertoire_name();
        let mut collection = Collection::pick(&*cx.ask(Games)?, cx.repertoire(), cx.filter());
        collection.truncate(self.0.oldest.unwrap_or(usize::MAX));
        let mut summary = Summary::sized(collection.entries.len(), "game");
        summary.counts.insert("rescued".to_owned(), collection.rescued());
        Ok((collection, summary))
    }
}

/// The repertoire's games, or a failure that says what was read and what removed it.
pub fn some_games(cx: &Cx, scope: Scope) -> Result<std::sync::Arc<Collection>, Halt> {
    let collection = cx.ask(Repertoire(scope))?;
    if !collection.entries.is_empty() {
        return Ok(collection);
    }
    Err(why_no_games(cx.game_files().count(), &*cx.ask(Games)?, &collection).into())
}

pub fn why_no_games(files: usize, library: &Library, collection: &Collection) -> Diagnostic {
    let list = |parts: Vec<String>| parts.join(", ");
    let is_all_faults = library.games.is_empty()
        && library.skipped.keys().all(|why| why == Skip::Unreadable.name());
    if files == 0 {
        Diagnostic::new("there are no games yet")
            .hint("put PGN files in games/, or name an account in player.toml")
    } else if let Some(fault) = library.problems.first().filter(|_| is_all_faults) {
        Diagnostic { message: format!("no game could be read: {}", fault.message), ..fault.clone() }
    } else if let Some(doubt) = library.doubts.first().filter(|_| library.games.is_empty()) {
        Diagnostic {
            message: format!("no games of yours were found: {}", doubt.message),
            ..doubt.clone()
        }
    } else if library.games.is_empty() {
        let skipped = library
            .skipped
            .iter()
            .map(|(reason, games)| format!("{games} skipped as {}", reason.replace('_', " ")));
        let skipped = Some(list(skipped.collect()))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| "they hold no game".to_owned());
        Diagnostic::new(format!(
            "no games of yours were found in {}: {skipped}",
            count(files, "file")
        ))
        .hint("check that player.toml has your name as the files spell it")
    } else {
        let removed = list(
            collection.left_out.iter().map(|(reason, games)| format!("{games} {reason}")).collect(),
        );
        Diagnostic::new(format!("no games fit the repertoire {}: of {} read, {removed}", collection.name, library.games.len()))
            .hint("in pirc.toml, try speeds = \"all\" or repertoire = \"auto\", or widen `since` and `until`")
    }
}

step! {
    /// The positions that came up more than once.
    struct Positions(pub Scope);
}

impl Step for Positions {
    type Output = positions::Positions;
    const STAGE: Stage = Stage::Positions;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let index = positions::Positions::index(&*some_games(cx, self.0)?);
        let summary = Summary::sized(index.repeated(), "repeated position");
        Ok((index, summary))
    }
}

step! {
    /// The games' openings, merged by position.
    struct Tree(pub Scope);
}

impl Step for Tree {
    type Output = tree::Tree;
    const STAGE: Stage = Stage::Tree;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let tree = tree::Tree::grow(cx.oracle(), &*some_games(cx, self.0)?);
        let summary = Summary::sized(tree.iter().count(), "repeated position");
        Ok((tree, summary))
    }
}

step! {
    /// The lines that the player means to play. They can be long, so only this step's trace has them.
    struct Preparation;
}

impl Step for Preparation {
    type Output = Prepared;
    const STAGE: Stage = Stage::Preparation;

    fn run(&self, cx: &Cx) -> Result<(Prepared, Summary), Halt> {
        let prepared = cx.prepared();
        Ok(((**prepared).clone(), Summary::sized(prepared.moves().count(), "prepared move")))
    }
}
