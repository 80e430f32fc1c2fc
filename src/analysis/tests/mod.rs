//! Causes, grouping, scoring, selection and confirming, on small archives with a scripted engine.

mod causes;
mod confirming;
mod grouping;
mod scoring;
mod screening;
mod selection;

use std::io::Cursor;
use std::sync::Arc;

use super::collection::Collection;
use super::confirm::Deepened;
use super::errors::{Errors, Games};
use super::findings::{self, Finding};
use super::game_errors::{self, Depth};
use super::positions::Positions;
use super::repertoire::prepared::Prepared;
use super::repertoire::tree::Tree;
use super::screen::{GameStart, Table};
use super::scripted::Scripted;
use super::{Lacking, all};
use crate::games::{self, Library, Name};
use crate::rules::Defaults;
use crate::rules::budgets::Pass;
use crate::rules::repertoire::Repertoire;
use crate::rules::settings::Settings;

/// A game of Black's, which ends with a move that the engine dislikes.
#[derive(Clone, Copy)]
struct Played {
    moves: &'static str,
    better: &'static str,
    /// White's answer to the last move, and the centipawns that it then has.
    answer: (&'static str, i32),
    date: &'static str,
    result: &'static str,
}

const fn played(moves: &'static str, better: &'static str, answer: (&'static str, i32)) -> Played {
    Played { moves, better, answer, date: "2025.06.01", result: "1-0" }
}

const DAMIANO: Played = played("e4 e5 Nf3 f6", "Nc6", ("Nxe5", 150));
const SICILIAN: Played = played("e4 c5 Nf3 h5", "d6", ("d4", 150));
const FRENCH: Played = played("e4 e6 d4 h6", "d5", ("c4", 110));

struct Archive {
    oracle: Scripted,
    collection: Collection,
    positions: Positions,
    tree: Tree,
    prepared: Prepared,
    repertoire: Repertoire,
}

impl Archive {
    /// Every other move is the engine's own, in a level position.
    fn new(thresholds: &str, all: &[Played]) -> Self {
        let mut oracle = Scripted::new(Defaults::with(thresholds));
        oracle.is_level_elsewhere = true;
        for game in all {
            let moves = Vec::from_iter(game.moves.split(' '));
            for at in 0..moves.len() {
                let best = if at + 1 == moves.len() { game.better } else { moves[at] };
                // Two games may part at a move of White's, which is never judged.
                oracle.set(&moves[..at].join(" "), Pass::Screen, &[(best, 0)]);
                oracle.set(&moves[..at].join(" "), Pass::Second, &[(best, 0)]);
            }
            oracle.set(game.moves, Pass::Screen, &[game.answer]);
            oracle.set(game.moves, Pass::Second, &[game.answer]);
        }
        let pgn = String::from_iter(all.iter().enumerate().map(|(number, Played { moves, date, result, .. })| {
            format!("[White \"Guest{number}\"]\n[Black \"Ann\"]\n[Date \"{date}\"]\n[TimeControl \"600\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n")
        }));
        let file = games::read("games/x", Cursor::new(pgn)).unwrap();
        let (library, repertoire) =
            (Library::merge(&[&file], &[Name::new("Ann")]), Repertoire::default());
        let collection = Collection::pick(&library, &repertoire, &Settings::default().filter());
        assert_eq!(collection.entries.len(), all.len());
        let positions = Positions::index(&collection);
        let tree = Tree::grow(&oracle, &collection);
        Self { oracle, collection, positions, tree, prepared: Prepared::default(), repertoire }
    }

    fn games(&self) -> Games<'_> {
        let Self { collection, positions, tree, prepared, repertoire, .. } = self;
        Games { collection, positions, tree, prepared, setup: &repertoire.setup, scout: false }
    }

    fn errors_with(&self, deepened: &Deepened) -> Result<Errors, Lacking> {
        let judged = |game, depth: &Depth| {
            let start = GameStart::of(&self.collection[game].game, self.collection.window);
            game_errors::judge(&self.oracle, &start, &Table::screen(&self.oracle, &start)?, depth)
                .map(Arc::new)
        };
        let screened =
            all(self.collection.iter().map(|(game, _)| judged(game, &Depth::default())))?;
        let deeper =
            all(deepened.games.iter().map(|(&game, depth)| Ok((game, judged(game, depth)?))))?;
        let screened = Errors::of(&self.oracle, self.games(), &screened);
        Ok(screened.with(&self.oracle, self.games(), deeper.into_iter().collect()))
    }

    fn errors(&self) -> Errors {
        self.errors_with(&Deepened::default()).unwrap()
    }

    fn found(&self) -> Vec<Finding> {
        findings::find(&self.oracle, self.games(), &self.errors())
    }
}

/// `error f6 x3`
fn told<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<String> {
    let told =
        |it: &Finding| format!("{} {} x{}", it.id.kind.name(), it.head.san, it.members.len());
    findings.into_iter().map(told).collect()
}
