//! One position of the repertoire's tree: its games, and what was played next.

use serde::Serialize;
use shakmaty::{Chess, Move};

use crate::analysis::collection::Collection;
use crate::analysis::judge::Judge;
use crate::analysis::repertoire::prepared::Prepared;
use crate::analysis::repertoire::results;
use crate::analysis::repertoire::tree::{self, Passage, Place};
use crate::analysis::verdict::Played;
use crate::analysis::weigh::{Assessment, play};
use crate::chess::openings::Opening;
use crate::chess::{GameId, PackedMove, Ply, PositionKey, Scoresheet, Side, Step, notation};
use crate::facts::{Class, Page, Results};

/// A game may get to a position so many half-moves later than the line that is looked at.
const DETOUR: u16 = 8;
/// So many of its latest games are named.
const GAMES: usize = 5;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Junction {
    /// The player's.
    color: Side,
    moves: Vec<Step>,
    fen: String,
    name: Option<String>,
    results: Results,
    /// None where it has not been searched.
    eval: Option<String>,
    /// The id of the page that has it as its diagram.
    page: Option<String>,
    /// The commonest first, and then the prepared ones that were never played.
    branches: Vec<Branch>,
    /// The latest first, each with the ply at which it got here.
    games: Vec<(GameId, u16)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Branch {
    san: String,
    uci: String,
    results: Results,
    eval: Option<String>,
    /// For a move that a deep search faults: its class, and the better move.
    class: Option<Class>,
    better: Option<String>,
    prepared: bool,
}

pub struct Explorer<'a> {
    pub collection: &'a Collection,
    pub prepared: Option<&'a Prepared>,
    pub pages: &'a [Page],
    pub judge: Judge<'a>,
}

impl Explorer<'_> {
    pub fn at(&self, side: Side, sheet: &Scoresheet) -> Junction {
        let (collection, position) = (self.collection, sheet.position());
        let place = Place { side, position: PositionKey::of(position) };
        let passages =
            tree::search(collection, &place, Ply(Ply::of(position).0.saturating_add(DETOUR)));
        let prepared = self.prepared.map(|it| it.at(side, position)).unwrap_or_default();
        let mut moves = tree::moves(&passages);
        let unplayed = prepared.iter().map(|&it| PackedMove::from(it));
        let unplayed =
            Vec::from_iter(unplayed.filter(|it| moves.iter().all(|played| played.0 != *it)));
        moves.extend(unplayed.into_iter().map(|it| (it, Vec::new())));
        let branches = moves.iter().filter_map(|(played, games)| {
            let played = played.to_move(position)?;
            Some(Branch {
                prepared: prepared.contains(&played),
                ..self.branch(position, played, games)
            })
        });
        let is_diagram =
            |page: &&Page| page.color == side && page.fen.starts_with(&place.position.epd());
        let latest = passages.iter().rev().take(GAMES);
        Junction {
            color: side,
            moves: sheet.steps(),
            fen: notation::fen(position),
            name: Opening::deepest(&sheet.path().0).map(|opening| opening.name),
            results: results::along(collection, &passages),
            eval: self.eval(position),
            page: self.pages.iter().find(is_diagram).map(|page| page.id.clone()),
            branches: branches.collect(),
            games: latest.map(|it| (collection[it.game].game.id.clone(), it.ply.0)).collect(),
        }
    }

    fn branch(&self, position: &Chess, played: Move, games: &[Passage]) -> Branch {
        let verdict = self.judge.known(&Played::new(position, played, None));
        let fault = verdict.as_ref().filter(|it| !it.is_provisional() && it.class >= Class::Slip);
        Branch {
            san: notation::san(position, played),
            uci: PackedMove::from(played).to_string(),
            results: results::along(self.collection, games),
            eval: verdict
                .as_ref()
                .map(|it| it.after.to_string())
                .or_else(|| self.eval(&play(position, played))),
            class: fault.map(|it| it.class),
            better: fault
                .and_then(|it| it.best.to_move(position))
                .map(|it| notation::san(position, it)),
            prepared: false,
        }
    }

    fn eval(&self, position: &Chess) -> Option<String> {
        self.judge
            .deepest(|oracle, pass| Assessment::at(oracle, position, pass))
            .map(|it| it.score.to_string())
    }
}
