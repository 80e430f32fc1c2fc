//! Chooses the findings to print: the weightiest, yet unlike each other, and steadily.

mod picker;
mod tenure;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use self::picker::{Entrant, Picker};
use super::errors::{Errors, Games};
use super::findings::{Evidence, Finding};
use super::{group_by, share};
use crate::chess::{PositionKey, parse_fen};
use crate::content::Pin;
use crate::facts::{FindingId, Kind};
use crate::rules::{Rules, Threshold as T};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    pub finding: Finding,
    /// The `id` of the entry in `content/positions.json` that pins it.
    pub entry: Option<String>,
    /// Whether it would have had a page before the latest games.
    pub is_held: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// The picks, then the alternates.
    pub pool: Vec<Contender>,
    pub picks: usize,
    /// Each family's share of the games.
    shares: BTreeMap<String, f64>,
    /// Why each of the other candidates was not picked.
    pub passed_over: BTreeMap<FindingId, String>,
    /// The entries whose finding has gone.
    pub gone: Vec<String>,
    /// The entries that name a position and no finding, each with its FEN.
    pub chosen: Vec<(String, String)>,
    /// The lines that are to have no page.
    pub dropped: Vec<FindingId>,
}

impl Contender {
    /// What it is picked by.
    pub fn worth(&self, rules: &dyn Rules) -> f64 {
        tenure::worth(rules, self.finding.score.total, self.is_held)
    }
}

impl Selection {
    pub fn of(
        rules: &dyn Rules,
        games: Games,
        errors: &Errors,
        found: &[Finding],
        pins: &[Pin],
    ) -> Self {
        let evidence = Evidence { rules: rules.shared(), games, errors };
        let entries = &games.collection.entries;
        let shares = (group_by(entries, |entry| entry.family.name.clone()).into_iter())
            .filter_map(|(family, group)| Some((family, share(group.len(), entries.len())?)))
            .collect();
        let open = Vec::from_iter(found.iter().filter(|finding| finding.barred.is_none()));
        let held = tenure::held(evidence, &shares, &open);
        let field = open.iter().enumerate().map(|(at, &finding)| Contender {
            finding: finding.clone(),
            entry: None,
            is_held: held.contains(&at),
        });
        let barred = found.iter().filter_map(|it| Some((it.id.clone(), it.barred.clone()?)));
        let mut selection = Self {
            pool: field.collect(),
            picks: 0,
            shares,
            passed_over: barred.collect(),
            gone: Vec::new(),
            chosen: Vec::new(),
            dropped: Vec::new(),
        };
        selection.obey(evidence, found, pins);
        selection.narrow(rules);
        selection
    }

    /// Lays the player's entries over the field.
    fn obey(&mut self, evidence: Evidence, found: &[Finding], pins: &[Pin]) {
        // To resolve an id reads every lapse, which a long file of stale entries must not multiply.
        let known: LazyCell<BTreeSet<FindingId>, _> = LazyCell::new(|| {
            evidence
                .errors
                .lapses
                .iter()
                .map(|it| FindingId::new(Kind::Error, &it.choice))
                .collect()
        });
        for pin in pins {
            let saved = pin.finding.as_ref().filter(|it| known.contains(&it.of_kind(Kind::Error)));
            match saved.and_then(|saved| evidence.resolve(found, saved)) {
                Some(finding) if pin.drop => {
                    // The same games under another diagram go with it.
                    let is_same = |other: &Finding| {
                        other.head.choice == finding.head.choice
                            || finding.is_one_idea() && other.overlaps(evidence.rules, &finding)
                    };
                    self.pass_over(is_same, "you dropped it in content/positions.json");
                }
                Some(finding) => {
                    let is_same =
                        |it: &&mut Contender| it.entry.is_none() && it.finding.id == finding.id;
                    let entry = Some(pin.entry.clone());
                    match self.pool.iter_mut().find(is_same) {
                        Some(same) => same.entry = entry,
                        None => self.pool.push(Contender { finding, entry, is_held: false }),
                    }
                }
                None if pin.drop => self.dropped.extend(pin.finding.clone()),
                None => match pin.fen.as_ref().and_then(|fen| Some((fen, parse_fen(fen).ok()?))) {
                    Some((fen, position)) => {
                        let position = PositionKey::of(&position);
                        let reason = format!("your page {} shows its position", pin.entry);
                        self.pass_over(|it| it.head.choice.position == position, &reason);
                        self.chosen.push((pin.entry.clone(), fen.clone()));
                    }
                    // A line's page is printed for as long as the line scores poorly.
                    None if pin.finding.as_ref().is_some_and(|it| it.kind == Kind::Line) => {}
                    None => self.gone.push(pin.entry.clone()),
                },
            }
        }
    }

    fn pass_over(&mut self, is_meant: impl Fn(&Finding) -> bool, reason: &str) {
        let out = self.pool.extract_if(.., |it| it.entry.is_none() && is_meant(&it.finding));
        self.passed_over.extend(out.map(|it| (it.finding.id, reason.to_owned())));
    }

    /// Leaves the picks and their alternates of the whole field.
    fn narrow(&mut self, rules: &dyn Rules) {
        let picker = self.picker(rules, &[]);
        // To reword a page that is printed anyway must not change which others are.
        let mut pool = picker.fill(Vec::new());
        let pinned = Vec::from_iter(
            picker.field.iter().copied().filter(|it| self.pool[it.at].entry.is_some()),
        );
        if !pinned.iter().all(|pin| pool.contains(pin)) {
            pool = picker.fill(pinned);
        }
        let picks = pool.len();
        let others = picker.field.iter().filter(|other| !pool.contains(other));
        let reasons =
            Vec::from_iter(others.map(|&it| (it.finding.id.clone(), picker.reason(it, &pool))));
        for _ in 0..rules.count(T::SelectionAlternates) {
            pool.extend(picker.alternate(&pool));
        }
        let pool = pool.into_iter().map(|it| self.pool[it.at].clone()).collect();
        (self.pool, self.picks) = (pool, picks);
        self.passed_over.extend(reasons);
    }

    fn picker<'a>(&'a self, rules: &'a dyn Rules, failed: &[FindingId]) -> Picker<'a> {
        let sound = self.pool.iter().enumerate().filter(|(_, it)| !failed.contains(&it.finding.id));
        let field =
            sound.map(|(at, it)| Entrant { at, finding: &it.finding, worth: it.worth(rules) });
        let room = rules.count(T::SelectionMostPages).saturating_sub(self.chosen.len());
        let pages = rules.count(T::SelectionPages).min(room);
        Picker { rules, shares: &self.shares, pages, field: field.collect() }
    }

    /// The picks once some have failed and given way to alternates.
    pub fn without<'a>(&'a self, rules: &'a dyn Rules, failed: &[FindingId]) -> Vec<&'a Contender> {
        let picker = self.picker(rules, failed);
        let left = picker.field.iter().copied().filter(|it| it.at < self.picks).collect();
        picker.fill(left).into_iter().map(|it| &self.pool[it.at]).collect()
    }
}
