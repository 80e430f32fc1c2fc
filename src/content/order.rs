//! The order of the pages, as far as the player has chosen it.

use serde::Serialize;

/// The ids of the entries whose pages are printed in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(into = "Option<String>")]
pub struct Order(Vec<String>);

/// What an entry has to do with the order.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slot {
    pub id: String,
    /// Its place as `pirc draft` wrote it.
    pub drafted_as: Option<usize>,
    pub is_pinned: bool,
}

impl Order {
    /// Copies that stand as they were drafted follow the scores. Once one is moved, all keep their places.
    pub(super) fn of(slots: &[Slot]) -> Self {
        let places = slots.iter().filter(|it| it.is_pinned || it.drafted_as.is_some());
        let is_moved = !places.map(|it| it.drafted_as.unwrap_or(usize::MAX)).is_sorted();
        let chosen = slots.iter().filter(|it| is_moved || it.is_pinned);
        let ids = Vec::from_iter(chosen.map(|it| it.id.clone()));
        // One page is in order wherever it stands.
        Self(if ids.len() > 1 { ids } else { Vec::new() })
    }

    /// The chosen pages change places among themselves, and the others stay where they are.
    pub fn arrange<T: Clone>(&self, pages: &mut [T], id: impl Fn(&T) -> &str) {
        let rank = |page: &T| self.0.iter().position(|own| own == id(page));
        let places = Vec::from_iter((0..pages.len()).filter(|&at| rank(&pages[at]).is_some()));
        let mut chosen = Vec::from_iter(places.iter().map(|&at| pages[at].clone()));
        chosen.sort_by_key(rank);
        places.into_iter().zip(chosen).for_each(|(at, page)| pages[at] = page);
    }
}

impl From<Order> for Option<String> {
    fn from(order: Order) -> Self {
        Some(order.0.join(", ")).filter(|ids| !ids.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry is its id, its drafted place or `_`, and `!` if it is pinned.
    fn arranged(entries: &str) -> String {
        let slots = entries.split(' ').map(|entry| Slot {
            id: entry[..1].to_owned(),
            drafted_as: entry[1..2].parse().ok(),
            is_pinned: entry.ends_with('!'),
        });
        let mut pages = ["a", "b", "c", "d"];
        Order::of(&Vec::from_iter(slots)).arrange(&mut pages, |page| page);
        pages.concat()
    }

    #[test]
    fn only_a_choice_changes_the_order() {
        assert_eq!(arranged("d1 c2 b3 a4"), "abcd");
        assert_eq!(arranged("d4 a1 b2 c3"), "dabc");
        assert_eq!(arranged("d_! b_!"), "adcb");
        assert_eq!(arranged("d_! a1 b2 c3"), "dabc");
        assert_eq!(arranged("d_!"), "abcd");
    }
}
