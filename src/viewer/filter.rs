//! Which games a list shows.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::SignedDuration;

use crate::chess::{Outcome, Side};
use crate::play::Person;
use crate::replay::{Catalogue, Cursor, Replay};
use crate::storage::Kept;

#[derive(Default)]
pub struct Filter {
    pub result: Option<Outcome>,
    pub color: Option<Side>,
    pub finished: Option<bool>,
    /// The start of an opening's name, or of its ECO code.
    pub opening: Option<String>,
    /// The ids of one finding's games.
    pub among: Option<HashSet<String>>,
}

impl Filter {
    pub const NONE: &Self =
        &Self { result: None, color: None, finished: None, opening: None, among: None };

    /// `side` is that of whoever asks.
    pub fn admits(&self, game: &Replay, side: Option<Side>) -> bool {
        let is_opening = |typed: &String| {
            let mut names = game.opening.iter().flat_map(|opening| [&opening.name, &opening.eco]);
            names.any(|name| {
                name.get(..typed.len()).is_some_and(|it| it.eq_ignore_ascii_case(typed))
            })
        };
        let outcome = side.map(|side| Outcome::of(game.ending, side));
        self.result.is_none_or(|result| outcome == Some(result))
            && self.color.is_none_or(|color| side == Some(color))
            && self.finished.is_none_or(|finished| finished == game.ending.is_some())
            && self.opening.as_ref().is_none_or(is_opening)
            && self.among.as_ref().is_none_or(|ids| ids.contains(&game.id))
    }

    /// One person's games after `cursor`, newest first, each with their side in it.
    ///
    /// The imported games are those of their project, if they have one.
    pub fn own<'a>(
        &'a self,
        person: &'a Person,
        (imported, played): (Option<&'a Catalogue<Replay>>, &'a Catalogue<Kept>),
        cursor: Option<&Cursor>,
    ) -> impl Iterator<Item = (&'a Replay, Option<Side>)> + use<'a> {
        let seated = |kept: &'a Arc<Kept>| {
            Some((Kept::as_ref(kept), Some(kept.game.sides_of(person).next()?)))
        };
        let mut from_here = played.after(cursor).filter_map(seated).peekable();
        // A game that feeds the analysis is among the files too, but only a finding lists that copy.
        let is_listed = move |game: &&Arc<Replay>| self.among.is_some() || !is_copy(game, played);
        let files = imported.map(|it| it.after(cursor)).into_iter().flatten();
        let mut from_files = files.filter(is_listed).map(|game| (&**game, game.side)).peekable();
        let merged = std::iter::from_fn(move || {
            let age = |(game, _): &(&'a Replay, _)| (game.started, &game.id);
            if from_here.peek().map(age) > from_files.peek().map(age) {
                from_here.next()
            } else {
                from_files.next()
            }
        });
        merged.filter(|&(game, side)| self.admits(game, side))
    }
}

/// A copy began in the same second as its game, which is as much as PGN tells.
fn is_copy(game: &Replay, played: &Catalogue<Kept>) -> bool {
    let Some(started) = game.started.filter(|_| game.link.is_none()) else { return false };
    let next = Cursor::at(started.saturating_add(SignedDuration::from_secs(1)));
    let since =
        played.after(Some(&next)).take_while(|it| Kept::as_ref(it).started >= Some(started));
    since.into_iter().any(|kept| kept.game.is_fed)
}
