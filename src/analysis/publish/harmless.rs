//! The look-alike positions in which a page's habitual move was played, and was fine.

use serde::{Deserialize, Serialize};

use super::Brief;
use crate::analysis::encounters::Encounter;
use crate::analysis::errors::Lapse;
use crate::analysis::weigh::Weighed;
use crate::analysis::{Lacking, Oracle, all};
use crate::chess::{Ply, PositionKey};
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// How many of them are checked again, so that the page can say what differs there.
const CHECKED: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Harmless {
    pub games: usize,
    /// The nearest few, confirmed.
    pub positions: Vec<(PositionKey, Ply)>,
}

impl Harmless {
    pub fn near(oracle: &dyn Oracle, brief: Brief, head: &Lapse) -> Result<Self, Lacking> {
        let Brief { errors, encounters, .. } = brief;
        let is_fine = |weighed: Weighed| weighed.loss() < oracle.get(T::SeverityOk);
        let mut candidates = Vec::new();
        for spot in encounters.near(&head.position(), oracle.count(T::PatternHarmlessPieces)) {
            let position = spot.position.position();
            let Some(habitual) = head.verdict.played_motif.in_position(&position) else { continue };
            let is_clean = |met: &&Encounter| {
                let lapses = encounters.games[met.game].entry.map(|game| errors.of_game(game));
                met.played == habitual.into()
                    && lapses.is_some_and(|lapses| lapses.iter().all(|lapse| lapse.ply != met.ply))
            };
            let clean: Vec<&Encounter> = spot.encounters.iter().filter(is_clean).collect();
            if !clean.is_empty() {
                candidates.push((position, habitual, clean));
            }
        }
        // A move that has no lapse may also lie in the part of a game that was never screened.
        let fine = all(candidates.iter().enumerate().map(|(nth, (position, habitual, _))| {
            let weighed = match nth {
                ..CHECKED => Weighed::new(oracle, position, *habitual, Pass::Confirm),
                _ => Weighed::screened(oracle, position, *habitual),
            };
            weighed.map(is_fine)
        }))?;
        let fine =
            || candidates.iter().zip(&fine).map(|(candidate, fine)| fine.then_some(candidate));
        let mut games: Vec<usize> =
            fine().flatten().flat_map(|(.., clean)| clean.iter().map(|met| met.game)).collect();
        games.sort_unstable();
        games.dedup();
        let positions = (fine().take(CHECKED).flatten())
            .map(|(position, _, clean)| (PositionKey::of(position), clean[0].ply))
            .collect();
        Ok(Self { games: games.len(), positions })
    }
}
