//! The cards: mistakes to be met again, each when it is due.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use shakmaty::Position;

use super::schedule::{Grade, Schedule};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::{PositionKey, notation, parse_fen};
use crate::replay::Replay;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    pub cards: Vec<Card>,
    /// Those whose page has been dropped. They come back with it, as they were.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    pub title: String,
    pub finding: Option<String>,
    /// The tutored game that it comes from.
    pub game: Option<String>,
    /// They take turns. There is one at least.
    pub prompts: Vec<Prompt>,
    #[serde(flatten)]
    pub schedule: Schedule,
    pub created: Timestamp,
    pub reviews: Vec<Review>,
    /// When the newest real game began, as the card was made. Only later ones can bring it back.
    pub known_until: Option<DateTime>,
    /// The real games that have.
    pub relapses: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub fen: String,
    /// In SAN, as is `played`.
    pub answer: String,
    /// The mistake.
    pub played: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub at: Timestamp,
    pub grade: Grade,
}

impl Prompt {
    fn key(&self) -> Option<PositionKey> {
        parse_fen(&self.fen).ok().map(|position| PositionKey::of(&position))
    }

    fn is_repeated_in(&self, game: &Replay) -> bool {
        let (key, (positions, moves)) = (self.key(), game.sheet.path());
        positions.iter().zip(moves).any(|(position, played)| {
            Some(position.turn().into()) == game.side
                && Some(PositionKey::of(position)) == key
                && Some(notation::san(position, played)) == self.played
        })
    }
}

impl Card {
    pub fn new(
        title: String,
        prompt: Prompt,
        now: Timestamp,
        known_until: Option<DateTime>,
    ) -> Self {
        Self {
            id: format!("card-{}", ContentHash::of(&prompt.key()).short(8)),
            title,
            finding: None,
            game: None,
            prompts: vec![prompt],
            schedule: Schedule::new(now),
            created: now,
            reviews: Vec::new(),
            known_until,
            relapses: BTreeSet::new(),
        }
    }

    /// The one whose turn it is. A file that someone has edited may have none.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompts.get(self.reviews.len().checked_rem(self.prompts.len())?)
    }

    pub fn review(&mut self, grade: Grade, now: Timestamp) {
        self.schedule = self.schedule.graded(grade, now);
        self.reviews.push(Review { at: now, grade });
    }

    /// Makes it due if it has come back in one of `games`, which are newest first.
    pub fn watch<'a>(
        &mut self,
        games: impl Iterator<Item = &'a Replay>,
        members: &[&str],
        now: Timestamp,
    ) {
        let known_until = self.known_until;
        for game in games.take_while(|game| game.started > known_until) {
            if game.ids().all(|id| !self.relapses.contains(id))
                && (members.contains(&&*game.id)
                    || self.prompts.iter().any(|it| it.is_repeated_in(game)))
            {
                self.relapses.insert(game.id.clone());
                self.schedule = self.schedule.relapsed(now);
            }
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let head = other.prompts.first().map(Prompt::key);
        self.id == other.id
            || self.finding.is_some() && self.finding == other.finding
            || self.prompts.iter().any(|prompt| Some(prompt.key()) == head)
    }
}

pub fn no_card() -> Diagnostic {
    Diagnostic::new("there is no card with that id").hint("`pirc cards` lists them")
}

impl Deck {
    /// The most overdue first.
    pub fn due(&self, now: Timestamp) -> Vec<&Card> {
        let is_due = |card: &&Card| card.schedule.due <= now && !card.prompts.is_empty();
        let mut due: Vec<&Card> = self.cards.iter().filter(is_due).collect();
        due.sort_by_key(|card| card.schedule.due);
        due
    }

    pub fn next_due(&self) -> Option<Timestamp> {
        self.cards.iter().map(|card| card.schedule.due).min()
    }

    pub fn get_mut(&mut self, id: &str) -> Option<&mut Card> {
        self.cards.iter_mut().find(|card| card.id == id)
    }

    /// The deck's card for that position, and whether it is this new one.
    pub fn add(&mut self, card: Card) -> (&mut Card, bool) {
        let known = self.cards.iter().position(|old| old.is_like(&card));
        let at = known.unwrap_or(self.cards.len());
        self.cards.extend(known.is_none().then_some(card));
        (&mut self.cards[at], known.is_none())
    }

    /// Puts away the cards of the findings that are dropped, and takes out the others.
    pub fn retire(&mut self, is_dropped: impl Fn(&str) -> bool) {
        let is_retired = |card: &mut Card| card.finding.as_deref().is_some_and(&is_dropped);
        self.retired.extend(self.cards.extract_if(.., is_retired));
        for card in Vec::from_iter(self.retired.extract_if(.., |card| !is_retired(card))) {
            // A tutored game may have given its position a card meanwhile.
            match self.cards.iter_mut().find(|other| other.id == card.id) {
                Some(other) => other.reviews.splice(..0, card.reviews).for_each(drop),
                None => self.cards.push(card),
            }
        }
    }

    /// A finding's card keeps its schedule when a build gives it other positions, words or id.
    pub fn follow(&mut self, finding: Card) {
        let (card, _) = self.add(finding.clone());
        if card.finding == finding.finding || card.id == finding.id || card.finding.is_none() {
            (card.title, card.finding, card.prompts) =
                (finding.title, finding.finding, finding.prompts);
        }
    }
}
