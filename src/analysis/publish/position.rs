//! The engine's checks on a page that is about a position, rather than about a finding: one that
//! the player has chosen, or the end of a line that scores poorly.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use super::checks::{Checks, Failure};
use super::moves::{self, Advised, Recommended, Refuted};
use super::{Brief, Stop};
use crate::analysis::repertoire::lines;
use crate::analysis::repertoire::tree::{self, Passage, Place};
use crate::analysis::verdict::Played;
use crate::analysis::weigh::{Assessment, Weighed};
use crate::analysis::{Oracle, trend};
use crate::chess::{Choice, PackedMove, Ply, PositionKey, notation, replay};
use crate::content::Claims;
use crate::facts::{Check, Kind, Trend};
use crate::rules::budgets::Pass;

/// So many of the player's moves there are tried as the page's mistake.
const TRIES: usize = 2;

/// A position that is to have a page.
pub struct Wish {
    pub id: String,
    pub kind: Kind,
    pub position: Chess,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PositionProof {
    pub id: String,
    pub kind: Kind,
    pub fen: String,
    /// The games in which the player had to move there, and their commonest way to it.
    pub passages: Vec<Passage>,
    pub route: Vec<PackedMove>,
    /// The move by which half of them have had an error.
    pub first_error_move: Option<u16>,
    pub advised: Advised,
    /// None unless the player goes wrong there, or has named a move to warn of.
    pub refuted: Option<Refuted>,
    pub trend: Trend,
    pub checks: Vec<Check>,
}

pub fn prove(
    oracle: &dyn Oracle,
    brief: Brief,
    wish: &Wish,
    claims: &Claims,
    judged: &mut Vec<(Choice, Pass)>,
) -> Result<PositionProof, Stop> {
    let mut checks = Checks { entry: &wish.id, done: Vec::new() };
    check(oracle, brief, wish, claims, judged, &mut checks).map_err(|failure| match failure {
        Failure::Stop(stop) => stop,
        Failure::Rejected => unreachable!("all that is drafted here is the engine's own choice"),
    })
}

fn check(
    oracle: &dyn Oracle,
    brief: Brief,
    wish: &Wish,
    claims: &Claims,
    judged: &mut Vec<(Choice, Pass)>,
    checks: &mut Checks,
) -> Result<PositionProof, Failure> {
    let (collection, key) = (brief.games.collection, PositionKey::of(&wish.position));
    let place = Place { side: wish.position.turn().into(), position: key.clone() };
    let passages = tree::search(collection, &place, Ply(u16::MAX));
    let route = tree::routes(collection, &passages).first().map_or(Vec::new(), |it| it.0.to_vec());
    let (mut path, way) = replay(&Chess::default(), &route);
    let position = &path.pop().filter(|_| !passages.is_empty()).unwrap_or(wish.position.clone());

    let look = Assessment::at(oracle, position, Pass::Publish)?;
    let Some(&best) = look.best_line(position).first() else {
        let message = "the game is over in this position".to_owned();
        return Err(checks.object("fen", message, "choose an earlier one"));
    };
    if claims.drill_fen.is_some() || claims.drill_answer.is_some() {
        let message = "only a finding's page has a drill".to_owned();
        return Err(checks.object("drill", message, "delete it, or give that position a page too"));
    }
    let recommended = Recommended::check(oracle, (position, &look), claims, best, checks)?;

    let typed = claims.habitual.as_deref().map(|it| checks.typed_line("habitual", position, it));
    let suspects: Vec<Move> = match typed.transpose()? {
        Some((typed, _)) => vec![typed],
        None => suspects(brief, &passages).filter_map(|it| it.to_move(position)).collect(),
    };
    let mut mistake = None;
    for played in suspects {
        let weighed = Weighed::new(oracle, position, played, Pass::Publish)?;
        let verdict =
            oracle.judge(&Played::new(position, played, way.last().copied()), Pass::Publish)?;
        let choice = Choice { position: key.clone(), played: played.into() };
        judged.push((choice.clone(), Pass::Publish));
        let found = moves::still_loses(oracle, &weighed, &verdict);
        if found.is_ok() || claims.habitual.is_some() {
            checks.note("habitual", found, Some("habitual"))?;
            let refuted = recommended.refuted(oracle, &weighed, verdict, way.last().copied())?;
            mistake = Some((played, choice, refuted));
            break;
        }
    }
    let advised =
        recommended.advised(oracle, (position, &look), mistake.as_ref().map(|it| it.0), checks)?;
    let (choice, refuted) = mistake.map(|(_, choice, refuted)| (choice, refuted)).unzip();
    checks.note("legal", moves::played_out(position, &advised, refuted.as_ref()), None)?;
    checks.claims(oracle, claims, advised.eval_line_end, None)?;

    let was_played = |it: &Choice| passages.iter().any(|passage| passage.next == Some(it.played));
    let trend = choice.filter(was_played).map(|it| trend::of_move(oracle, brief.encounters, &it));
    Ok(PositionProof {
        id: wish.id.clone(),
        kind: wish.kind,
        fen: notation::fen(position),
        trend: trend.transpose()?.unwrap_or_default(),
        first_error_move: lines::first_error_move(brief.errors, &passages),
        passages,
        route,
        advised,
        refuted,
        checks: std::mem::take(&mut checks.done),
    })
}

/// The player's commonest moves there, less those that the screening has found sound.
fn suspects(brief: Brief, passages: &[Passage]) -> impl Iterator<Item = PackedMove> {
    let is_sound = move |it: &Passage| {
        let screened =
            brief.games.collection.window.first..Ply(brief.errors.courses[it.game.0].screened);
        screened.contains(&it.ply) && brief.errors.at(it.game, it.ply).is_none()
    };
    let moves = tree::moves(passages).into_iter();
    moves.filter(move |(_, same)| !same.iter().any(is_sound)).map(|(played, _)| played).take(TRIES)
}
