//! The pages that several pupils have.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::analysis::weakness::Topic;
use crate::facts::{Facts, WEAKNESS_PREFIX};
use crate::tutor::assignments::Homework;
use crate::words::Coach;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InCommon"))]
pub struct Shared {
    pub title: String,
    /// What all of them could be set.
    pub work: Homework,
    /// Their ids.
    pub players: Vec<String>,
    /// For so many of them it is a personal weakness.
    pub personal: usize,
}

/// Weaknesses count by their cause, and opening pages by their diagram. The commonest come first.
pub fn in_common<'a>(brochures: impl Iterator<Item = (&'a str, &'a Facts)>) -> Vec<Shared> {
    let mut all = BTreeMap::<String, Shared>::new();
    for (player, facts) in brochures {
        let weaknesses = facts.weaknesses.iter().filter_map(|it| {
            let topic =
                it.cause.as_ref().map_or(it.id.clone(), |it| format!("{WEAKNESS_PREFIX}{it}"));
            let title = Coach { scout: false }.title(Topic::named(&topic)?, &[]);
            Some((topic.clone(), title, Homework::Drill { topic }, it.personal))
        });
        let openings = facts.positions.iter().filter(|it| !it.moves_to_here.is_empty()).map(|it| {
            let position = Vec::from_iter(it.fen.split(' ').take(4)).join(" ");
            let title = format!("The position after {}", it.moves_to_here);
            (position, title, Homework::Position { fen: it.fen.clone() }, false)
        });
        for (key, title, work, is_personal) in weaknesses.chain(openings) {
            let shared =
                all.entry(key).or_insert(Shared { title, work, players: vec![], personal: 0 });
            if shared.players.last().is_none_or(|last| last != player) {
                shared.players.push(player.to_owned());
                shared.personal += usize::from(is_personal);
            }
        }
    }
    let mut shared = Vec::from_iter(all.into_values().filter(|it| it.players.len() > 1));
    shared.sort_by_key(|it| std::cmp::Reverse((it.players.len(), it.personal)));
    shared
}
