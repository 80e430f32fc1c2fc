//! Do the weaknesses of the older games hold in the later ones?

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Loss, Mistake};
use crate::analysis::collection::Collection;
use crate::analysis::survey::Survey;
use crate::analysis::weakness::ledger::{Record, shuffled};
use crate::analysis::weakness::{Comparison, Standing, Weaknesses, compare};
use crate::chess::Ply;
use crate::rules::Rules;

const SHUFFLES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WholeGames {
    pub later_lost_games: usize,
    /// The share of them whose turning point falls under an opening page.
    pub turned_by_openings: Option<f64>,
    /// The printed ones, and every other that the older games set apart from the opponents'.
    pub weaknesses: Vec<Tested>,
    /// How often all games were compared with the sides' labels shuffled, game by game...
    pub shuffles: usize,
    /// ...and how often that gave something personal, or a strength.
    pub shuffles_with_a_claim: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    pub id: String,
    pub printed: bool,
    pub personal: bool,
    pub strength: bool,
    pub rate: f64,
    pub opponents_rate: f64,
    pub later_errors: usize,
    pub later_rate: f64,
    pub later_opponents_rate: f64,
    /// Their difference, in standard errors.
    pub later_z: f64,
    /// Whether it lies the same way as in the older games. None where those made no claim.
    pub holds: Option<bool>,
    /// The later lost games that turned on it.
    pub turned: usize,
}

/// The lost games after the `older` ones, whose weaknesses are `found`.
pub fn later_losses(
    collection: &Collection,
    (records, surveys): (&[Record], &[Arc<Survey>]),
    older: usize,
    found: &Weaknesses,
) -> Vec<Loss> {
    let games = collection.entries.iter().zip(records).zip(surveys).skip(older);
    let lost = games.filter(|((_, record), _)| record.decider.is_some());
    lost.map(|((entry, record), survey)| {
        let turn = record.turning_point();
        let as_played = || {
            let error =
                survey.errors.iter().find(|it| Some(it.ply) == turn.map(|turn| turn.ply))?;
            let (mut path, mut moves) = entry.path(Ply(error.ply.0 + 1));
            let (position, played) = (path.swap_remove(error.ply.index()), moves.pop()?);
            let best = error.verdict.best.to_move(&position)?;
            Some(Mistake { position, played, best, loss: error.verdict.loss })
        };
        let is_on_a_weakness =
            turn.is_some_and(|turn| found.printed().any(|it| it.topic.holds(turn)));
        Loss { turning_point: as_played(), is_on_a_weakness }
    })
    .collect()
}

/// `found` knows the `older` of `records` alone.
pub fn test(
    rules: &dyn Rules,
    records: &[Record],
    older: usize,
    found: &Weaknesses,
    turned_by_openings: Option<f64>,
) -> WholeGames {
    let is_claim = |it: &Comparison| it.standing != Standing::Unproved;
    let listed = found.all.iter().filter(|(it, fate)| fate.is_printed() || is_claim(it));
    let tested = listed.map(|(then, fate)| {
        let now = Comparison::of(then.topic, &records[older..]);
        Tested {
            id: then.topic.to_string(),
            printed: fate.is_printed(),
            personal: then.standing == Standing::Personal,
            strength: then.standing == Standing::Strength,
            rate: then.own.value(),
            opponents_rate: then.opponents.value(),
            later_errors: now.own.errors,
            later_rate: now.own.value(),
            later_opponents_rate: now.opponents.value(),
            later_z: now.z,
            holds: is_claim(then).then_some(now.z * then.z > 0.0),
            turned: now.turned,
        }
    });
    let claims = |&seed: &u64| compare(rules, &shuffled(records, seed)).iter().any(is_claim);
    WholeGames {
        later_lost_games: records[older..].iter().filter(|it| it.decider.is_some()).count(),
        turned_by_openings,
        weaknesses: tested.collect(),
        shuffles: SHUFFLES,
        shuffles_with_a_claim: (0..SHUFFLES as u64).filter(claims).count(),
    }
}
