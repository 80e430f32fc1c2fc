//! A page keeps its place until another finding is clearly ahead.
//!
//! Which findings have a page is not remembered, but worked out: the picking is replayed as the
//! games came in. So the same games give the same pages, whatever was built before.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::picker::{Entrant, Picker};
use crate::analysis::findings::score::Scorer;
use crate::analysis::findings::{Evidence, Finding};
use crate::rules::{Rules, Threshold as T};

/// The picking is replayed after so many games, and again whenever there are a twentieth more.
const FIRST: usize = 20;
/// Only so many of the leading findings can get a page then.
const LEADERS: usize = 60;

pub fn worth(rules: &dyn Rules, score: f64, is_held: bool) -> f64 {
    score * if is_held { rules.get(T::SelectionHold) } else { 1.0 }
}

/// The places in `field` of those that had a page at the last replay. A scout reads only once.
pub fn held(evidence: Evidence, shares: &BTreeMap<String, f64>, field: &[&Finding]) -> Vec<usize> {
    let (rules, games) = (evidence.rules, evidence.games);
    let stops = std::iter::successors(Some(FIRST), |known| Some(known + known / FIRST));
    let stops =
        Vec::from_iter(stops.take_while(|&it| it < games.collection.entries.len() && !games.scout));
    let scores = |it: &&Finding| {
        let scorer = Scorer::new(evidence, (it.id.kind, it.thread), &it.head, &it.members);
        // It takes a second game to repeat a mistake, and the diagram must have come up.
        let first = it.members.iter().find(|member| member.choice == it.head.choice);
        let from = it.members.get(1).zip(first).map(|(second, first)| second.game.max(first.game));
        let score =
            |&known: &usize| from.filter(|it| it.0 < known).map(|_| scorer.after(known).total);
        Vec::from_iter(stops.iter().map(score))
    };
    let scores: Vec<Vec<Option<f64>>> = field.par_iter().map(scores).collect();
    (0..stops.len()).fold(Vec::new(), |held, stop| {
        let mut field = Vec::from_iter(field.iter().enumerate().filter_map(|(at, &finding)| {
            Some(Entrant {
                at,
                finding,
                worth: worth(rules, scores[at][stop]?, held.contains(&at)),
            })
        }));
        field.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        field.truncate(LEADERS);
        let picker = Picker { rules, shares, pages: rules.count(T::SelectionPages), field };
        picker.fill(Vec::new()).into_iter().map(|pick| pick.at).collect()
    })
}
