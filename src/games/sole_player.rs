//! Tells whose games these are, where nobody has said.

use std::collections::{BTreeMap, BTreeSet};

use super::{GameFile, Name};

/// The share of games, in percent, that counts as nearly all.
const NEARLY_ALL: usize = 80;

/// The one name that is in nearly every game that has names.
pub fn sole_player(files: &[&GameFile]) -> Option<Name> {
    let mut counts: BTreeMap<String, (usize, &Name)> = BTreeMap::new();
    let mut games = 0;
    for record in files.iter().flat_map(|file| &file.records) {
        let mut keys = BTreeSet::new();
        for name in record.seats.iter().map(|seat| &seat.name) {
            let key = name.key();
            if !key.is_empty() && keys.insert(key.clone()) {
                let (count, spelling) = counts.entry(key).or_insert((0, name));
                *count += 1;
                *spelling = name.min(spelling);
            }
        }
        games += usize::from(!keys.is_empty());
    }
    let mut frequent = counts.into_values().filter(|(count, _)| count * 100 >= games * NEARLY_ALL);
    match (frequent.next(), frequent.next()) {
        (Some((_, name)), None) => Some(name.clone()),
        _ => None,
    }
}
